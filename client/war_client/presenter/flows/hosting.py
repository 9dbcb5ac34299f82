"""Hosting a game for others, and the host's powers."""

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow, Quitting
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.seating import connect
from war_client.presenter.menu import pick
from war_client.presenter.requests import ListPlayers, OwnServer, RemovePlayer, StartServer, StopServer
from war_client.presenter.view import Item
from war_game.rules import VARIANTS
from war_protocol.host_commands import Player
from war_shell import Failure


def host(context: Context, name: str) -> Flow[None]:
    if (request := (yield from _choose_options())) is None:
        return
    server: OwnServer = yield request
    context.notice = server.warning
    context.lan = server.lan
    try:
        while True:
            quitting = yield from _play_as_host(context, server, name)
            if not (yield from _keep_hosting(server, name)):
                break
    finally:
        context.post(StopServer())
    if quitting:
        raise Quitting


def _choose_options() -> Flow[StartServer | None]:
    off: set[str] = set()
    free_chat, picked = False, None
    while True:
        items = [
            Item("go", "Start hosting"),
            Item("chat", f"chat: {'any text' if free_chat else 'set phrases'}", "set phrases are safer for children"),
            *(Item(name, f"{name}: {'off' if name in off else 'on'}", v.meaning) for name, v in VARIANTS.items()),
        ]
        picked = yield pick("Host a game", items, "Pick a line to change it.", selected=picked)
        if picked is None:
            return None
        if picked == "go":
            return StartServer(free_chat=free_chat, variants_off=tuple(sorted(off)))
        if picked == "chat":
            free_chat = not free_chat
        else:
            off ^= {picked}


def _play_as_host(context: Context, server: OwnServer, name: str) -> Flow[bool]:
    """Return whether the host wants to close the whole program."""
    try:
        with (yield from connect(context, server)) as connection:
            connection.invitation = lambda: [*_invitation(context), f"Fingerprint: {server.fingerprint}"]
            yield from Lobby(connection, name, _remove_player).run()
    except Quitting:
        return True
    except Failure as error:
        context.notice = str(error)
    return False


def _invitation(context: Context) -> list[str]:
    if context.lan:
        return [f"Tell the others: war-client {' or '.join(context.lan[:2])}"]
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
