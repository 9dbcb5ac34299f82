"""Hosting a game for others, and the host's powers."""

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow, Quitting
from war_client.presenter.flows.browsers import browsers_invitation
from war_client.presenter.flows.dialogs import offer_unfinished_match
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.host_settings import change_settings
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.seating import connect
from war_client.presenter.menu import pick
from war_client.presenter.requests import Order, OwnServer, StartServer, StopServer
from war_client.presenter.view import Item
from war_game.rules import VARIANTS, Rules
from war_protocol import host_commands, host_words
from war_shell import Failure


def host(context: Context, name: str) -> Flow[None]:
    """Ask which game, and seat the host at a table for it."""
    request, picked, game = StartServer(name=name), None, None
    settings = Item("settings", "Settings", "chat, turn time, and games to switch off")
    while game is None:
        picker = GamePicker([variant for variant in VARIANTS if variant not in request.variants_off])
        picked = yield pick("Which game will you host?", [*picker.items(), settings], selected=picked)
        if picked is None:
            return
        if picked == settings.id:
            request, picked = (yield from change_settings(request)), None
        else:
            game = yield from picker.follow(picked)
    yield from _serve(context, request, game)


def host_again(context: Context, name: str) -> Flow[None]:
    """Go back to the unfinished match that this player was hosting."""
    yield from _serve(context, StartServer(name=name), None)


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
            connection.host_menu = lambda: _remove_player(context)
            yield from Lobby(connection, name).run(game)
    except Quitting:
        return True
    except Failure as error:
        context.notice = str(error)
    return False


def _invitation(context: Context) -> list[str]:
    if context.lan:
        return [f"Tell the others: war-client {' or '.join(context.lan[:2])}", browsers_invitation(context)]
    return ["You are hosting, but this computer is not on a network."]


def _seated() -> Flow[list[host_commands.Person]]:
    answer = yield Order(host_commands.Who())
    people = answer.people if isinstance(answer, host_commands.People) else []
    return [person for person in people if person.doing == "seated"]


def _remove_player(context: Context) -> Flow[None]:
    players = yield from _seated()
    items = [Item(str(index), player.name, player.address or "away") for index, player in enumerate(players)]
    picked = yield pick("Remove whom?", [Item("nobody", "Nobody"), *items], "They forfeit their match.")
    if picked not in (None, "nobody"):
        command = host_commands.Remove(players[int(picked)].name, players[int(picked)].table)
        context.notice = host_words.spell(command, (yield Order(command)))


def _keep_hosting(server: OwnServer, name: str) -> Flow[bool]:
    """If others are playing, stay until the host stops. Return whether the host wants to play again."""
    own = (name, server.address.host)  # the server may not have noticed yet that the host has gone
    items = [
        Item("stay", "Keep hosting", "leave this window open"),
        Item("back", "Back to the lobby"),
        Item("stop", "Stop hosting", "their matches are saved"),
    ]
    while True:
        players = yield from _seated()
        others = [player.name for player in players if player.address and (player.name, player.address) != own]
        if not others:
            return False
        text = f"At your tables: {sentences.listed(others[:8])}."
        picked: str | None = yield pick("Others are still playing", items, text)
        if picked == "stay":
            picked = yield pick("You are hosting", items[1:], "The games go on while this window is open.")
        if picked:
            return picked == "back"
