"""Choosing a replay, and watching it."""

from war_client.presenter import endings
from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.dialogs import choose_action, show_help
from war_client.presenter.flows.items import back_item
from war_client.presenter.menu import pick
from war_client.presenter.requests import ListReplays, ReadReplay, SavedReplay, SavedReplays
from war_client.presenter.table.replay import ReplayFeed
from war_client.presenter.table.scene import Scene
from war_client.presenter.table.table_page import TablePage
from war_client.presenter.view import Item
from war_game.names import name_if_known
from war_words import listed, tr

REPLAYS_PER_PAGE = 200


def watch_replay(context: Context, path: str) -> Flow[None]:
    scene = Scene(context.settings, context.clock, context.story)
    feed = ReplayFeed(scene, (yield ReadReplay(path)))
    table = TablePage(scene, [feed])
    with context.showing(table):
        feed.restart()
        while True:
            yield Until(lambda: scene.wanted_dialog)
            if (dialog := scene.take_dialog()) == "leave":
                return
            if dialog == "menu":
                yield from choose_action(table)
            else:
                feed.set_auto(False)
                yield from show_help(table)


def choose_replay(context: Context, skip: int = 0) -> Flow[None]:
    saved: SavedReplays = yield ListReplays(REPLAYS_PER_PAGE, skip)
    items = [Item(str(index), replay.date, _summary(replay)) for index, replay in enumerate(saved.latest_first)]
    where = (
        tr("They are kept in {folder}", folder=saved.folder) if saved.folder else tr("Your latest matches are kept.")
    )
    if not items:
        where = tr("Finish a match, and it will be here.")
    if saved.has_older:
        items.append(Item("older", tr("Older replays")))
    picked = yield pick(tr("Replays"), [*items, back_item()], where)
    if picked == "older":
        yield from choose_replay(context, skip + REPLAYS_PER_PAGE)
    elif picked not in (None, "back"):
        yield from watch_replay(context, saved.latest_first[int(picked)].path)


def _summary(replay: SavedReplay) -> str:
    record = replay.record
    if not (record and record.result and record.rules.split() and (record.result.winner or 0) < len(record.names)):
        return tr("cannot be read")
    names = replay.names or record.names
    headline = endings.headline(record.result, names, replay.you)
    return " ".join([tr("{game}: {names}.", game=name_if_known(record.rules), names=listed(names)), headline])
