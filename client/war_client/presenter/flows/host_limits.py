"""The host's list of the limits that people have met, and clearing abandoned tables from a full store."""

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_orders import carry_out_if_sure, fetch, list_people
from war_client.presenter.flows.items import back_item
from war_client.presenter.menu import pick
from war_client.presenter.view import Item
from war_protocol import host_commands as h
from war_protocol.limits import Limit, LimitMet
from war_words import listed, tr, trn


def limits_item(latest: LimitMet) -> Item:
    """The item that leads to `show_limits`."""
    return Item("limits", tr("Someone met a limit"), tr("lately {names}", names=listed(latest.who)))


def show_limits(context: Context) -> Flow[None]:
    if not (everyone := (yield from list_people(context))):
        return
    items = [back_item()]
    if any(met.limit == Limit.store_full.name for met in everyone.limits):
        items.append(Item("clear", tr("Clear abandoned tables"), tr("see whose they are first")))
    text = [met.text for met in everyone.limits] or [tr("Nobody has met a limit in the last hour.")]
    if (yield pick(tr("Limits"), items, *text)) == "clear":
        yield from _clear_tables(context)


def _clear_tables(context: Context) -> Flow[None]:
    if not (abandoned := (yield from fetch(context, h.ShowAbandoned(), h.Abandoned))):
        return
    if not abandoned.total:
        context.notice = tr("No table is abandoned.")
        return
    choices = {_opener_item(opener): opener.address for opener in abandoned.openers if opener.address}
    choices[Item("all", trn("All {count} table", "All {count} tables", abandoned.total))] = ""
    picked = yield pick(tr("Clear which tables?"), [back_item(), *choices])
    cost = tr("Their matches can never be finished. Tables in use and a tournament's stay, and so do all records.")
    for item, whose in choices.items():
        if item.id == picked:
            yes = tr("Yes: Erase them")
            yield from carry_out_if_sure(context, h.Clear(whose), item.label, yes, cost)


def _opener_item(opener: h.Opener) -> Item:
    label = trn("{count} table from {address}", "{count} tables from {address}", opener.tables, address=opener.address)
    return Item(f"from {opener.address}", label, listed(opener.names))
