"""Choosing a replay, and watching it."""

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.dialogs import choose_action, show_help
from war_client.presenter.flows.items import BACK
from war_client.presenter.menu import pick
from war_client.presenter.requests import ListReplays, ReadReplay, SavedReplay, SavedReplays
from war_client.presenter.table.replay import ReplayTable
from war_client.presenter.view import Item

PAGE = 200


def watch_replay(context: Context, path: str) -> Flow[None]:
    table = ReplayTable(context.settings, context.clock, context.story, (yield ReadReplay(path)))
    with context.showing(table):
        table.restart()
        while True:
            yield Until(lambda: table.wanted_dialog)
            if (dialog := table.take_dialog()) == "leave":
                return
            if dialog == "menu":
                yield from choose_action(table)
            else:
                table.set_auto(False)
                yield from show_help(table)


def choose_replay(context: Context, skip: int = 0) -> Flow[None]:
    saved: SavedReplays = yield ListReplays(PAGE, skip)
    items = [Item(str(index), replay.date, _summary(replay)) for index, replay in enumerate(saved.latest_first)]
    where = f"They are kept in {saved.folder}" if saved.folder else "Your latest matches are kept."
    if not items:
        where = "Finish a match, and it will be here."
    if saved.has_older:
        items.append(Item("older", "Older replays"))
    picked = yield pick("Replays", [*items, BACK], where)
    if picked == "older":
        yield from choose_replay(context, skip + PAGE)
    elif picked not in (None, "back"):
        yield from watch_replay(context, saved.latest_first[int(picked)].path)


def _summary(replay: SavedReplay) -> str:
    record = replay.record
    if not (record and record.result and record.rules.split() and (record.result.winner or 0) < len(record.names)):
        return "cannot be read"
    headline = sentences.headline(record.result, record.names, replay.you)
    return f"{record.rules.split()[0]}: {sentences.listed(record.names)}. {headline}"
