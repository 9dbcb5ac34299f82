"""What a host may set before the server starts: chat, the turn time, and which games are on."""

from msgspec import structs

from war_client.presenter.context import Flow
from war_client.presenter.games import GROUPS, Group, game_name, games_among, is_ungrouped
from war_client.presenter.menu import pick
from war_client.presenter.requests import StartServer
from war_client.presenter.view import Item
from war_game.rules import VARIANTS, Variant

TURN_TIMES = (30, 60, 120, 0, 15)
_GAMES = games_among(VARIANTS)


def change_settings(request: StartServer) -> Flow[StartServer]:
    picked, off = None, set(request.variants_off)
    while True:
        chat = "any text" if request.free_chat else "set phrases"
        turn_time = f"{request.turn_time} seconds" if request.turn_time else "no limit"
        items = [
            Item("done", "Done"),
            Item("chat", f"chat: {chat}", "set phrases are safer for children"),
            Item("time", f"turn time: {turn_time}", "to move while others wait"),
            *(_switch(game, off) for game in _GAMES if is_ungrouped(game.rules)),
            *(_group_item(group, off) for group in GROUPS.values()),
        ]
        picked = yield pick("Settings", items, "Pick a line to change it.", selected=picked)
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


def _switch_games(group: Group, off: set[str]) -> Flow[set[str]]:
    """Return all the variants that are then off."""
    picked, names = None, _variants_in(group)
    while True:
        all_off = names <= off
        items = [
            Item("done", "Done"),
            *(_switch(game, off) for game in _GAMES if group.has(game.rules)),
            Item("all", "Switch them all on" if all_off else "Switch them all off"),
        ]
        picked = yield pick(group.label, items, "Pick a game to switch it on or off.", selected=picked)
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


def _switch(game: Variant, off: set[str]) -> Item:
    state = "off" if game.rules.variant in off else "on"
    return Item(game.rules.variant, f"{game_name(game.rules)}: {state}", game.meaning)


def _group_item(group: Group, off: set[str]) -> Item:
    names = _variants_in(group)
    return Item(group.label, group.label, f"{len(names - off)} of {len(names)} on")
