"""From the command line to a server: who is playing, and alone, hosting or as a guest."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow, Quitting
from war_client.presenter.flows.dialogs import offer_unfinished_match
from war_client.presenter.flows.first_screen import FirstScreen, describe_match
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.hosting import host, host_again
from war_client.presenter.flows.lobby import Lobby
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
from war_client.presenter.view import Item
from war_client.session.newer_rules import needs_newer_release
from war_client.session.profiles import Profile
from war_game.errors import BadInput
from war_game.rules import VARIANTS
from war_protocol.messages import Join, Watch
from war_protocol.names import clean_name
from war_protocol.text import Address, parse_address
from war_shell import Failure


class Start:
    def __init__(self, context: Context, join: Join, login: str) -> None:
        """`join` is what the command line asked for, and `login` is what to call a player who gives no name."""
        self.context, self.join, self.login = context, join, login
        self.given_name = join.name

    # Who is playing

    @property
    def name(self) -> str:
        return self.given_name or self.login

    def _identify(self, search: FindProfiles, ask_name: bool) -> Flow[None]:
        """Claim this player's profile."""
        found: FoundProfiles = yield search
        self.context.notice = " ".join([*found.unreadable, self.context.notice]).strip()
        index = 0 if found.profiles else None
        if len(found.profiles) > 1:
            index = yield from self._choose_profile(search, found)
        saved_name = yield ClaimProfile(index)
        self.given_name = self.given_name or saved_name
        if ask_name and not self.given_name and not self.context.settings.scripted:
            yield from self._ask_name()
        if self.given_name != saved_name:
            # Servers know a profile that had no name by the login's, which may be a parent's.
            yield SaveName(self.given_name, afresh=not saved_name and self.given_name != self.login)

    def _choose_profile(self, search: FindProfiles, found: FoundProfiles) -> Flow[int | None]:
        if self.context.settings.scripted and not self.given_name:
            names = sentences.listed(sorted({profile.name or "someone" for profile in found.profiles}))
            raise BadInput(f"This account has profiles for {names}. Say who is playing with --name.")
        items = [Item(str(index), *_describe(profile, search)) for index, profile in enumerate(found.profiles)]
        picked = yield pick("Who is playing?", [*items, Item("new", "Someone else")])
        if picked is None:
            raise Quitting
        return None if picked == "new" else int(picked)

    def _ask_name(self) -> Flow[None]:
        typed = yield ask("Welcome to War", "What is your name?", default=self.name)
        if typed is None and not self.given_name:
            raise Quitting
        self.given_name = clean_name(typed or "") or self.name

    # Ways to play

    def alone(self, join: Join | None) -> Flow[None]:
        """Play against the house. Without a `join`, ask what to play."""
        yield from self._at_own_server(partial(self._play_the_house, join=join))

    def _at_own_server(self, play: Callable[[Connection], Flow[None]]) -> Flow[None]:
        yield from self._identify(FindProfiles(self.given_name, solo=True), ask_name=True)
        server: OwnServer = yield StartServer(solo=True)
        try:
            with (yield from connect(self.context, server, solo=True)) as connection:
                yield from connection.identify(self.name)
                yield from play(connection)
        finally:
            self.context.post(StopServer())

    def _play_together(self, connection: Connection) -> Flow[None]:
        without_secrets = GamePicker(VARIANTS, lambda rules: not rules.has_choices)
        if rules := (yield from without_secrets.choose()):
            join = structs.replace(self.join, name=self.name, rules=rules.text, open="private", host=True)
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
            players = join.players or 2
            house = join.house or ["smart"] * (players - 1)
            join = structs.replace(join, name=self.name, players=players, house=house, code=None, open="private")
        if join or ticket:
            yield from connection.sit_or_fail(join, ticket)

    def guest(self, address: Address, straight: bool, fingerprint: str = "", only_watching: bool = False) -> Flow[None]:
        """Go to that server's lobby or, with `straight`, to the table that the command line asked for."""
        with (yield from connect(self.context, address, expected=fingerprint)) as connection:
            search = FindProfiles(self.given_name, server=connection.welcome.server)
            yield from self._identify(search, ask_name=not straight)
            yield from connection.identify(self.name, only_watching)
            if not straight:
                yield from Lobby(connection, self.name, only_watching=only_watching).run()
            elif not only_watching:
                yield from Lobby(connection, self.name).attend(self._go_straight(connection))
            else:
                watch = Watch(code=self.join.code, name=connection.name)
                if refusal := (yield from connection.sit(watch, watch_only=True)):
                    raise Failure(refusal.message)

    def _go_straight(self, connection: Connection) -> Flow[None]:
        join = structs.replace(self.join, name=connection.name)
        yield from connection.sit_or_fail(join, (yield from connection.ticket_for(join)))

    # The first screen

    def main_menu(self) -> Flow[None]:
        yield from self._identify(FindProfiles(self.given_name), ask_name=True)
        while True:
            screen = FirstScreen(self.context, self.name, (yield ListSeats()))
            if (picked := (yield from screen.choose())) in (None, "quit"):
                return
            try:
                yield from self._go(picked)
            except (Failure, BadInput) as error:
                self.context.notice = str(error)

    def _go(self, picked: str) -> Flow[None]:
        verb, _, address = picked.partition(" ")
        if verb == "alone":
            yield from self.alone(None)
        elif verb == "together":
            yield from self._at_own_server(self._play_together)
        elif verb == "alone-again":
            yield from self.alone(self.join)
        elif verb in ("join", "join-again"):
            yield from self.guest(parse_address(address), straight=False)
        elif verb == "host":
            yield from host(self.context, self.name)
        elif verb == "host-again":
            yield from host_again(self.context, self.name)
        elif verb == "address":
            if typed := (yield ask("Join a game", "What address did the host give you?")):
                yield from self.guest(parse_address(typed.removeprefix("war-client")), straight=False)
        elif verb == "newer":
            self.context.notice = needs_newer_release(picked.removeprefix("newer ")).message
        elif verb == "replays":
            yield from choose_replay(self.context)
        else:
            yield from self._ask_name()
            yield from self._identify(FindProfiles(self.given_name), ask_name=False)


def _describe(profile: Profile, search: FindProfiles) -> tuple[str, str]:
    for held in filter(search.wants, profile.seats):
        if commit := held.ticket.commit:
            return held.ticket.name, f"back to {describe_match(commit)}"
    return profile.name, ""
