"""What a host may set before the server starts: chat, the turn time, and which games are on."""

from msgspec import structs

from war_client.presenter.context import Flow
from war_client.presenter.games import GROUPS, Group, games_among, is_ungrouped
from war_client.presenter.menu import pick
from war_client.presenter.requests import StartServer
from war_client.presenter.view import Item
from war_game.names import game_name
from war_game.rules import VARIANTS, Variant
from war_words import tr, trn

TURN_TIMES = (30, 60, 120, 0, 15)
"""The seconds for a turn that the menu steps through. 0 means no limit."""
_GAMES = games_among(VARIANTS)


def change_settings(request: StartServer) -> Flow[StartServer]:
    """Let the host change the settings, and return the request with them."""
    off = set(request.variants_off)
    picked = None
    while True:
        chat = tr("chat: any text") if request.free_chat else tr("chat: set phrases")
        items = [
            Item("done", tr("Done")),
            Item("chat", chat, tr("set phrases are safer for children")),
            Item("time", _turn_time_label(request.turn_time), tr("to move while others wait")),
            *(_game_item(game, off) for game in _GAMES if is_ungrouped(game.rules)),
            *(_group_item(group, off) for group in GROUPS.values()),
        ]
        picked = yield pick(tr("Settings"), items, tr("Pick a line to change it."), selected=picked)
        if picked in (None, "done"):
            return structs.replace(request, variants_off=tuple(sorted(off)))
        if picked == "chat":
            request = structs.replace(request, free_chat=not request.free_chat)
        elif picked == "time":
            following = (TURN_TIMES.index(request.turn_time) + 1) % len(TURN_TIMES)
            request = structs.replace(request, turn_time=TURN_TIMES[following])
        elif picked in GROUPS:
            off = yield from _switch_games(GROUPS[picked], off)
        else:
            off ^= {picked}


def _turn_time_label(seconds: int) -> str:
    if not seconds:
        return tr("turn time: no limit")
    return trn("turn time: {count} second", "turn time: {count} seconds", seconds)


def _switch_games(group: Group, off: set[str]) -> Flow[set[str]]:
    """Let the host switch a group's games on and off. Return every variant that is then off, in any group."""
    names = _variants_in(group)
    picked = None
    while True:
        all_off = names <= off
        items = [
            Item("done", tr("Done")),
            *(_game_item(game, off) for game in _GAMES if group.has(game.rules)),
            Item("all", tr("Switch them all on") if all_off else tr("Switch them all off")),
        ]
        picked = yield pick(group.label(), items, tr("Pick a game to switch it on or off."), selected=picked)
        if picked in (None, "done"):
            return off
        if picked != "all":
            off = off ^ {picked}
        elif all_off:
            off = off - names
        else:
            off = off | names


def _variants_in(group: Group) -> set[str]:
    return {game.rules.variant for game in _GAMES if group.has(game.rules)}


def _game_item(game: Variant, off: set[str]) -> Item:
    name = game_name(game.rules)
    label = tr("{game}: off", game=name) if game.rules.variant in off else tr("{game}: on", game=name)
    return Item(game.rules.variant, label, game.about(), alias=game.rules.variant)


def _group_item(group: Group, off: set[str]) -> Item:
    names = _variants_in(group)
    how_many = trn("{count} of {total} on", "{count} of {total} on", len(names - off), total=len(names))
    return Item(group.id, group.label(), how_many)
