"""The flows that `war-client` starts with: finding out who is playing, then playing alone, hosting or joining."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from war_client.presenter.context import Context, Flow, Quitting, SwitchPlayer
from war_client.presenter.flows.dialogs import offer_unfinished_match
from war_client.presenter.flows.first_screen import FirstScreen
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.hosting import host, host_again
from war_client.presenter.flows.identity import ask_name
from war_client.presenter.flows.language import choose_language, language_hint
from war_client.presenter.flows.lobby import Lobby, LobbyOptions
from war_client.presenter.flows.new_table import choose_solo_game
from war_client.presenter.flows.replays import choose_replay
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.menu import ask, pick
from war_client.presenter.requests import (
    ClaimProfile,
    FindProfiles,
    FoundProfiles,
    ListSeats,
    OwnServer,
    SaveName,
    StartServer,
    StopServer,
)
from war_client.presenter.settings import OWN_MENU_KEY
from war_client.presenter.view import Item
from war_client.session.profiles import Profile
from war_game.errors import BadInput
from war_game.names import name_if_known
from war_game.rules import VARIANTS
from war_protocol.messages import Join, Watch
from war_protocol.text import Address, parse_address
from war_shell import Failure
from war_words import listed, tr


class Launcher:
    """Takes a player from the command line to a server. Its flows are `main_menu`, `alone` and `guest`."""

    def __init__(self, context: Context, join: Join, login: str) -> None:
        """`join` is what the command line asked for, and `login` is what to call a player who gives no name."""
        self.context = context
        self.join = join
        self.login = login
        self.given_name = join.name

    # Who is playing

    @property
    def name(self) -> str:
        return self.given_name or self.login

    def _claim_profile(self, search: FindProfiles, must_have_name: bool, at: Connection | None = None) -> Flow[None]:
        """Find or make this player's profile, and settle their name.

        With `must_have_name`, ask if none is known, unless the server that we are `at` will offer only its class list.
        """
        found: FoundProfiles = yield search
        self.context.notice = " ".join([*found.unreadable, self.context.notice]).strip()
        index = 0 if found.profiles else None
        if len(found.profiles) > 1:
            index = yield from self._choose_profile(search, found)
        saved_name = yield ClaimProfile(index)
        self.given_name = self.given_name or saved_name
        lacks_name = must_have_name and not self.given_name and not self.context.settings.scripted
        if lacks_name and not (at and (yield from at.is_for_the_class_only())):
            yield from self._ask_name()
        if self.given_name != saved_name:
            # A profile with no name has been playing under the login name, which may be a parent's. Someone who
            # gives another name must not inherit that record.
            yield SaveName(self.given_name, afresh=not saved_name and self.given_name != self.login)

    def _choose_profile(self, search: FindProfiles, found: FoundProfiles) -> Flow[int | None]:
        """Ask which profile is the player's. Return its index, or None for a new one."""
        if self.context.settings.scripted and not self.given_name:
            names = listed(sorted({profile.name or tr("someone") for profile in found.profiles}))
            raise BadInput(tr("This account has profiles for {names}. Say who is playing with --name.", names=names))
        items = [_profile_item(str(index), profile, search) for index, profile in enumerate(found.profiles)]
        picked = yield pick(tr("Who is playing?"), [*items, Item("new", tr("Someone else"))])
        if picked is None:
            raise Quitting
        return None if picked == "new" else int(picked)

    def _ask_name(self) -> Flow[None]:
        while True:
            hint = language_hint(self.context.settings)
            name = yield from ask_name(
                self.context, tr("Welcome to War"), tr("What is your name?"), *hint, default=self.name
            )
            if not (hint and name == OWN_MENU_KEY):
                break
            yield from self._change_language()
        if not (name or self.given_name):
            raise Quitting
        self.given_name = name or self.name

    def _change_language(self) -> Flow[None]:
        if change := (yield from choose_language(self.context)):
            yield change

    # Ways to play

    def alone(self, join: Join | None) -> Flow[None]:
        """Play against the house. Without a `join`, ask what to play."""
        yield from self._on_solo_server(partial(self._play_the_house, join=join))

    def _on_solo_server(self, play: Callable[[Connection], Flow[None]]) -> Flow[None]:
        """Start a server that is closed to the network, and run `play` on a connection to it."""
        yield from self._claim_profile(FindProfiles(self.given_name, solo=True), must_have_name=True)
        server: OwnServer = yield StartServer(solo=True)
        try:
            reach = partial(connect, self.context, server, solo=True)
            yield from _for_each_player(reach, lambda connection: connection.identify(self.name), play)
        finally:
            self.context.post(StopServer())

    def _play_together(self, connection: Connection) -> Flow[None]:
        """Seat two players at this keyboard. They share a screen, so games with secret choices are not offered."""
        picker = GamePicker(VARIANTS, lambda rules: not rules.has_choices, seats=2)
        if rules := (yield from picker.choose()):
            join = structs.replace(self.join, name=connection.name, rules=rules.text, open="private", host=True)
            yield from connection.sit(join, share=True)

    def _play_the_house(self, connection: Connection, join: Join | None) -> Flow[None]:
        ticket = yield from connection.ticket_for(join)
        if join is None and ticket:
            picked = yield from offer_unfinished_match()
            if picked is None:
                return
            if picked == "new":
                ticket = None
        if not (join or ticket):
            join = yield from choose_solo_game(self.join)
        if join:
            if join.rules is None and not self.context.settings.scripted:  # a script still gets `classic`
                join = structs.replace(join, rules=VARIANTS["family"].rules.text)
            players = join.players or 2
            house = join.house or ["smart"] * (players - 1)
            join = structs.replace(join, name=connection.name, players=players, house=house, code=None, open="private")
        if join or ticket:
            yield from connection.sit_or_fail(join, ticket)

    def guest(self, address: Address, straight: bool, fingerprint: str = "", only_watching: bool = False) -> Flow[None]:
        """Go to that server's lobby or, with `straight`, to the table that the command line asked for."""

        def sign_in(connection: Connection) -> Flow[None]:
            search = FindProfiles(self.given_name, server=connection.welcome.server)
            yield from self._claim_profile(search, must_have_name=not straight, at=connection)
            yield from connection.identify(self.name, only_watching)

        def play(connection: Connection) -> Flow[None]:
            if not straight:
                yield from Lobby(connection, self.name, LobbyOptions(only_watching=only_watching)).run()
            elif not only_watching:
                yield from Lobby(connection, self.name).run_with(self._go_straight(connection))
            else:
                watch = Watch(code=self.join.code, name=connection.name)
                if refusal := (yield from connection.sit(watch, watch_only=True)):
                    raise Failure(refusal.text)

        yield from _for_each_player(partial(connect, self.context, address, expected=fingerprint), sign_in, play)

    def _go_straight(self, connection: Connection) -> Flow[None]:
        join = structs.replace(self.join, name=connection.name)
        yield from connection.sit_or_fail(join, (yield from connection.ticket_for(join)))

    # The first screen

    def main_menu(self) -> Flow[None]:
        """Show the first screen, and come back to it after each game, until the player quits."""
        yield from self._claim_profile(FindProfiles(self.given_name), must_have_name=True)
        while True:
            screen = FirstScreen(self.context, self.name, (yield ListSeats()))
            try:
                picked = yield from screen.choose()
                if picked is None or picked == "quit":
                    return
                yield from self._go(picked)
            except (Failure, BadInput) as error:
                self.context.notice = str(error)

    def _go(self, picked: Address | str) -> Flow[None]:
        match picked:
            case Address():
                yield from self.guest(picked, straight=False)
            case "address":
                if typed := (yield ask(tr("Join a game"), tr("What address did the host give you?"))):
                    yield from self.guest(parse_address(typed.removeprefix("war-client")), straight=False)
            case "alone":
                yield from self.alone(None)
            case "alone-again":
                yield from self.alone(self.join)
            case "together":
                yield from self._on_solo_server(self._play_together)
            case "host":
                yield from host(self.context, self.name)
            case "host-again":
                yield from host_again(self.context, self.name)
            case "replays":
                yield from choose_replay(self.context)
            case "language":
                yield from self._change_language()
            case "name":
                yield from self._ask_name()
                yield from self._claim_profile(FindProfiles(self.given_name), must_have_name=False)


def _for_each_player(
    reach: Callable[[], Flow[Connection]],
    sign_in: Callable[[Connection], Flow[None]],
    play: Callable[[Connection], Flow[None]],
) -> Flow[None]:
    """Connect, sign in and play, and start over whenever someone else takes the keyboard.

    Each player has a new connection, since closing the old one is what keeps a seat in a running match.
    """
    while True:
        try:
            with (yield from reach()) as connection:
                yield from sign_in(connection)
                yield from play(connection)
            return
        except SwitchPlayer:
            sign_in = partial(Connection.sign_in, someone_else=True)


def _profile_item(id: str, profile: Profile, search: FindProfiles) -> Item:
    """The item for a profile, which mentions its unfinished match if it has one that the search wants."""
    for held in filter(search.wants, profile.seats):
        if commit := held.ticket.commit:
            names = listed(commit.names)
            return Item(
                id, held.ticket.name, tr("back to {game}: {names}", game=name_if_known(commit.rules), names=names)
            )
    return Item(id, profile.name)
