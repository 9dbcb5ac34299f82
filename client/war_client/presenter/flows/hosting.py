"""Hosting a game for others, and the host's powers."""

from war_client.presenter.context import Context, Flow, Quitting
from war_client.presenter.flows.browsers import browsers_invitation
from war_client.presenter.flows.dialogs import offer_unfinished_match
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.host_menu import HostMenu, some_of
from war_client.presenter.flows.host_orders import who
from war_client.presenter.flows.host_people import each_once
from war_client.presenter.flows.host_settings import change_settings
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.seating import connect
from war_client.presenter.menu import pick
from war_client.presenter.requests import OwnServer, StartServer, StopServer
from war_client.presenter.view import Item
from war_game.rules import VARIANTS, Rules
from war_protocol import host_commands
from war_shell import Failure


def host(context: Context, name: str) -> Flow[None]:
    """Ask which game, and seat the host at a table for it; or else open a tournament."""
    request, picked, game = StartServer(name=name), None, None
    tournament = Item("tournament", "A tournament", "for a class or a club")
    settings = Item("settings", "Settings", "chat, turn time, and games to switch off")
    while game is None and picked != tournament.id:
        picker = GamePicker([variant for variant in VARIANTS if variant not in request.variants_off])
        picked = yield pick("Which game will you host?", [*picker.items(), tournament, settings], selected=picked)
        if picked is None:
            return
        if picked == settings.id:
            request, picked = (yield from change_settings(request)), None
        elif picked != tournament.id:
            game = yield from picker.follow(picked)
    yield from _serve(context, request, game, for_tournament=game is None)


def host_again(context: Context, name: str) -> Flow[None]:
    """Go back to the unfinished match that this player was hosting."""
    yield from _serve(context, StartServer(name=name), None)


def _serve(context: Context, request: StartServer, game: Rules | None, for_tournament: bool = False) -> Flow[None]:
    server: OwnServer = yield request
    context.notice = server.warning
    context.lan = server.lan
    try:
        quitting = yield from _play_as_host(context, server, request.name, game, for_tournament)
        while (yield from _keep_hosting(context, server, request.name)):
            quitting = yield from _play_as_host(context, server, request.name)
    finally:
        context.web_port = 0
        context.post(StopServer())
    if quitting:
        raise Quitting


def _play_as_host(
    context: Context, server: OwnServer, name: str, game: Rules | None = None, for_tournament: bool = False
) -> Flow[bool]:
    """Return whether the host wants to close the whole program."""
    try:
        with (yield from connect(context, server)) as connection:
            connection.hosting = True
            connection.invitation = lambda: [*_invitation(context), f"Fingerprint: {server.fingerprint}"]
            if game and (yield from connection.ticket_for(None)) and (yield from offer_unfinished_match()) == "old":
                game = None
            menu, lobby = HostMenu(connection), Lobby(connection, name)
            connection.host_menu = menu.run
            if for_tournament:
                yield from lobby.attend(_menu_then_lobby(menu, lobby))
            else:
                yield from lobby.run(game)
    except Quitting:
        return True
    except Failure as error:
        context.notice = str(error)
    return False


def _menu_then_lobby(menu: HostMenu, lobby: Lobby) -> Flow[None]:
    yield from menu.run(opening_a_sign_up=True)
    yield from lobby.browse(None)


def _invitation(context: Context) -> list[str]:
    if context.lan:
        return [f"Tell the others: war-client {' or '.join(context.lan[:2])}", browsers_invitation(context)]
    return ["You are hosting, but this computer is not on a network."]


def _would_be_cut_off(person: host_commands.Person, server: OwnServer, name: str) -> bool:
    """The server may not have noticed yet that the host has gone. A guest here who has no seat is the host's screen."""
    is_the_hosts = person.name == name or (person.guest and person.doing != "seated")
    return person.address is not None and not (is_the_hosts and person.address == server.address.host)


def _keep_hosting(context: Context, server: OwnServer, name: str) -> Flow[bool]:
    """If others are here, stay until the host stops. Return whether the host wants to play again."""
    items = [
        Item("stay", "Keep hosting", "leave this window open"),
        Item("back", "Back to the lobby"),
        Item("stop", "Stop hosting", "their matches are saved"),
    ]
    while True:
        everyone = yield from who(context)
        people = each_once(everyone.people) if everyone else []
        others = [person.name for person in people if _would_be_cut_off(person, server, name)]
        if not others:
            return False
        text = f"Still here: {some_of(others)}."
        picked: str | None = yield pick("Others are still playing", items, text)
        if picked == "stay":
            picked = yield pick("You are hosting", items[1:], "The games go on while this window is open.")
        if picked:
            return picked == "back"
