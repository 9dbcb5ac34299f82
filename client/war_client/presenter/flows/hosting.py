"""Hosting a game for others, and the host's powers."""

from msgspec import structs

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow, Quitting
from war_client.presenter.flows.browsers import browsers_invitation
from war_client.presenter.flows.dialogs import offer_unfinished_match
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.new_table import game_items
from war_client.presenter.flows.seating import connect
from war_client.presenter.games import game_name, games_among
from war_client.presenter.menu import pick
from war_client.presenter.requests import ListPlayers, OwnServer, RemovePlayer, StartServer, StopServer
from war_client.presenter.view import Item
from war_game.rules import VARIANTS, Rules, parse_rules
from war_protocol.host_commands import Player
from war_shell import Failure

TURN_TIMES = (30, 60, 120, 0, 15)


def host(context: Context, name: str) -> Flow[None]:
    """Ask which game, and seat the host at a table for it."""
    request = StartServer(name=name)
    while True:
        games = game_items([variant for variant in VARIANTS if variant not in request.variants_off])
        settings = Item("settings", "Settings", "chat, turn time, and games to switch off")
        picked = yield pick("Which game will you host?", [*games, settings])
        if picked != "settings":
            break
        request = yield from _change_settings(request)
    if picked:
        yield from _serve(context, request, parse_rules(picked))


def host_again(context: Context, name: str) -> Flow[None]:
    """Go back to the unfinished match that this player was hosting."""
    yield from _serve(context, StartServer(name=name), None)


def _change_settings(request: StartServer) -> Flow[StartServer]:
    picked = None
    while True:
        chat, off = "any text" if request.free_chat else "set phrases", set(request.variants_off)
        turn_time = f"{request.turn_time} seconds" if request.turn_time else "no limit"
        items = [
            Item("done", "Done"),
            Item("chat", f"chat: {chat}", "set phrases are safer for children"),
            Item("time", f"turn time: {turn_time}", "to move while others wait"),
        ]
        for game in games_among(VARIANTS):
            state = "off" if game.rules.variant in off else "on"
            items.append(Item(game.rules.variant, f"{game_name(game.rules)}: {state}", game.meaning))
        picked = yield pick("Settings", items, "Pick a line to change it.", selected=picked)
        if picked in (None, "done"):
            return request
        if picked == "chat":
            request = structs.replace(request, free_chat=not request.free_chat)
        elif picked == "time":
            following = (TURN_TIMES.index(request.turn_time) + 1) % len(TURN_TIMES)
            request = structs.replace(request, turn_time=TURN_TIMES[following])
        else:
            request = structs.replace(request, variants_off=tuple(sorted(off ^ {picked})))


def _serve(context: Context, request: StartServer, game: Rules | None) -> Flow[None]:
    server: OwnServer = yield request
    context.notice = server.warning
    context.lan = server.lan
    try:
        quitting = yield from _play_as_host(context, server, request.name, game)
        while (yield from _keep_hosting(server, request.name)):
            quitting = yield from _play_as_host(context, server, request.name, None)
    finally:
        context.web_port = 0
        context.post(StopServer())
    if quitting:
        raise Quitting


def _play_as_host(context: Context, server: OwnServer, name: str, game: Rules | None) -> Flow[bool]:
    """Return whether the host wants to close the whole program."""
    try:
        with (yield from connect(context, server)) as connection:
            connection.hosting = True
            connection.invitation = lambda: [*_invitation(context), f"Fingerprint: {server.fingerprint}"]
            if game and (yield from connection.ticket_for(None)) and (yield from offer_unfinished_match()) == "old":
                game = None
            yield from Lobby(connection, name, _remove_player).run(game)
    except Quitting:
        return True
    except Failure as error:
        context.notice = str(error)
    return False


def _invitation(context: Context) -> list[str]:
    if context.lan:
        return [f"Tell the others: war-client {' or '.join(context.lan[:2])}", browsers_invitation(context)]
    return ["You are hosting, but this computer is not on a network."]


def _remove_player(context: Context) -> Flow[None]:
    players: list[Player] = yield ListPlayers()
    items = [Item(str(index), player.name, player.address or "away") for index, player in enumerate(players)]
    picked = yield pick("Remove whom?", [Item("nobody", "Nobody"), *items], "They forfeit their match.")
    if picked not in (None, "nobody"):
        context.notice = yield RemovePlayer(players[int(picked)])


def _keep_hosting(server: OwnServer, name: str) -> Flow[bool]:
    """If others are playing, stay until the host stops. Return whether the host wants to play again."""
    own = (name, server.address.host)  # the server may not have noticed yet that the host has gone
    items = [
        Item("stay", "Keep hosting", "leave this window open"),
        Item("back", "Back to the lobby"),
        Item("stop", "Stop hosting", "their matches are saved"),
    ]
    while True:
        players: list[Player] = yield ListPlayers()
        others = [player.name for player in players if player.address and (player.name, player.address) != own]
        if not others:
            return False
        text = f"At your tables: {sentences.listed(others[:8])}."
        picked: str | None = yield pick("Others are still playing", items, text)
        if picked == "stay":
            picked = yield pick("You are hosting", items[1:], "The games go on while this window is open.")
        if picked:
            return picked == "back"
