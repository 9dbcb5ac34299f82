"""Hosting from `war-client`: starting a server, playing on it, and stopping it."""

from dataclasses import dataclass
from functools import partial

from war_client.presenter.context import Context, Flow, Quitting, SwitchPlayer
from war_client.presenter.flows.browsers import browsers_invitation
from war_client.presenter.flows.dialogs import offer_unfinished_match
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.host_menu import HostMenu
from war_client.presenter.flows.host_orders import list_people
from war_client.presenter.flows.host_people import in_order, sentence_naming
from war_client.presenter.flows.host_settings import change_settings
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.menu import pick
from war_client.presenter.requests import OwnServer, StartServer, StopServer
from war_client.presenter.table.company import asking_to_be_let_in
from war_client.presenter.view import Item
from war_game.rules import VARIANTS, Rules
from war_protocol import host_commands
from war_shell import Failure
from war_words import Phrase, Plural, tr


def host(context: Context, name: str) -> Flow[None]:
    """Ask what to host, then start a server with a table for that game, or with a tournament."""
    request = StartServer(name=name)
    picked = None
    game = None
    tournament = Item("tournament", tr("A tournament"), tr("for a class or a club"))
    settings = Item("settings", tr("Settings"), tr("chat, turn time, and games to switch off"))
    while game is None and picked != tournament.id:
        picker = GamePicker([variant for variant in VARIANTS if variant not in request.variants_off])
        picked = yield picker.first_menu(tr("Which game will you host?"), [tournament, settings], selected=picked)
        if picked is None:
            return
        if picked == settings.id:
            request = yield from change_settings(request)
            picked = None
        elif picked != tournament.id:
            game = yield from picker.follow(picked)
    yield from _serve(context, request, game, for_tournament=game is None)


def host_again(context: Context, name: str) -> Flow[None]:
    """Go back to the unfinished match that this player was hosting."""
    yield from _serve(context, StartServer(name=name), None)


@dataclass
class _Host:
    """Who is playing at the hosting terminal."""

    name: str
    player_id: str = ""  # set once someone else has taken over from the player who started the server


def _serve(context: Context, request: StartServer, game: Rules | None, for_tournament: bool = False) -> Flow[None]:
    """Run a server until the host has left it and no longer wants to keep it up for the others."""
    server: OwnServer = yield request
    context.notice = server.warning
    context.lan = server.lan
    who = _Host(request.name)
    try:
        quitting = yield from _play_as_host(context, server, who, game, for_tournament)
        while (yield from _keep_hosting(context, server, who.name)):
            quitting = yield from _play_as_host(context, server, who)
    finally:
        context.web_port = 0
        context.post(StopServer())
    if quitting:
        raise Quitting


def _play_as_host(
    context: Context, server: OwnServer, who: _Host, game: Rules | None = None, for_tournament: bool = False
) -> Flow[bool]:
    """Join our own server, and stay until the host leaves. Return whether they want to close the whole program.

    Someone else who takes over gets a new connection, since the last player's seat in a match is kept for them.
    """
    someone_else = False
    while True:
        try:
            with (yield from connect(context, server)) as connection:
                connection.hosting = True
                connection.invitation = partial(_invitation, connection, server)
                yield from _sign_in(connection, who, someone_else)
                someone_else = False
                yield from _menu_or_table(connection, who.name, game, for_tournament)
        except SwitchPlayer:
            someone_else = True
            game = None
            for_tournament = False
            continue
        except Quitting:
            return True
        except Failure as error:
            if someone_else:  # nobody else signed in, so the last player carries on
                someone_else = False
                continue
            context.notice = str(error)
        return False


def _sign_in(connection: Connection, who: _Host, someone_else: bool) -> Flow[None]:
    if someone_else or who.player_id:
        yield from connection.sign_in(again="" if someone_else else who.player_id, someone_else=someone_else)
        who.player_id = connection.session.club.player_id
    else:
        yield from connection.identify(who.name)
    who.name = connection.name


def _menu_or_table(connection: Connection, name: str, game: Rules | None, for_tournament: bool) -> Flow[None]:
    """Go to the host's menu for a tournament, or to a table for the game. The lobby follows either."""
    if game and (yield from connection.ticket_for(None)) and (yield from offer_unfinished_match()) == "old":
        game = None
    menu = HostMenu(connection)
    lobby = Lobby(connection, name)
    connection.host_menu = menu.run
    if for_tournament:
        yield from lobby.run_with(_menu_then_lobby(menu, lobby))
    else:
        yield from lobby.run(game)


def _menu_then_lobby(menu: HostMenu, lobby: Lobby) -> Flow[None]:
    yield from menu.run(opening_a_sign_up=True)
    yield from lobby.browse()


def _invitation(connection: Connection, server: OwnServer) -> list[str]:
    """The lines for the host's lobby and waiting room: how others can join, and whether any are asking to be let in."""
    lines = _ways_to_join(connection.context, server)
    if count := connection.session.club.standings.requests:
        lines.append(asking_to_be_let_in(count))
    return lines


def _ways_to_join(context: Context, server: OwnServer) -> list[str]:
    fingerprint = tr("Fingerprint: {fingerprint}", fingerprint=server.fingerprint)
    match context.lan:
        case [address]:
            command = tr("Tell the others: war-client {address}", address=address)
        case [address, other, *_]:
            command = tr("Tell the others: war-client {address} or {other}", address=address, other=other)
        case _:
            return [tr("You are hosting, but this computer is not on a network."), fingerprint]
    return [command, browsers_invitation(context), fingerprint]


def _would_be_cut_off(person: host_commands.Person, server: OwnServer, host_name: str) -> bool:
    """Whether this is someone other than the host, who is here and would lose their connection if the server stopped.

    The server may still list the host, who has only just left. A guest on this computer who has no seat is taken to be
    the host's own page or projector.
    """
    on_this_computer = person.address == server.address.host
    is_the_hosts = person.name == host_name or (person.guest and person.doing != "seated")
    return person.here and not (on_this_computer and is_the_hosts)


def _keep_hosting(context: Context, server: OwnServer, name: str) -> Flow[bool]:
    """If others are still here, ask before stopping the server. Return whether the host goes back to the lobby."""
    stay = Item("stay", tr("Keep hosting"), tr("leave this window open"))
    back = Item("back", tr("Back to the lobby"))
    stop = Item("stop", tr("Stop hosting"), tr("their matches are saved"))
    while True:
        everyone = yield from list_people(context)
        people = in_order(everyone.people) if everyone else []
        others = [person.name for person in people if _would_be_cut_off(person, server, name)]
        if not others:
            return False
        some_of_them = Plural("Still here: {names} and {count} more.", "Still here: {names} and {count} more.")
        text = sentence_naming(others, Phrase("Still here: {names}."), some_of_them)
        picked: str | None = yield pick(tr("Others are still playing"), [stay, back, stop], text)
        if picked == stay.id:
            picked = yield pick(tr("You are hosting"), [back, stop], tr("The games go on while this window is open."))
        if picked:
            return picked == back.id
