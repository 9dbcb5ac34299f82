"""From the command line to a server: who is playing, and alone, hosting or as a guest."""

import asyncio
import getpass
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from msgspec import structs

from war_client.session import files
from war_client.session.discovery import Discovery
from war_client.session.hosting import Child, child_server
from war_client.session.profiles import Held, Home, Homes
from war_client.session.replays import Replay
from war_client.ui import dialogs, words
from war_client.ui.front import Front, Item, Menu, Quit
from war_client.ui.viewing import Viewing
from war_client.ui.visit import Visit, connected
from war_game.errors import BadInput
from war_game.rules import parse_rules
from war_protocol.messages import Join
from war_protocol.text import MAX_NAME, Address, clean, parse_address
from war_shell import Failure

MOST_REPLAYS = 200


class Start:
    def __init__(self, front: Front, homes: Homes, join: Join) -> None:
        self.front, self.homes, self.join = front, homes, join
        self.home: Home | None = None
        self.name = join.name

    # Who is playing

    async def identify(self, wanted: Callable[[Held], bool], ask_name: bool) -> Home:
        """Lock this player's profile, preferring one that holds a wanted seat."""
        if self.home:
            self.home.release()
        found = self.homes.candidates(self.name, wanted)
        self.front.notice = " ".join([*self.homes.unreadable, self.front.notice]).strip()
        home = found[0] if found else None
        if len(found) > 1 and not (self.name or self.front.interactive):
            names = words.listed(sorted({each.profile.name or "someone" for each in found}))
            raise BadInput(f"This account has profiles for {names}. Say who is playing with --name.")
        if len(found) > 1:
            items = [Item(index, *_describe(each, wanted)) for index, each in enumerate(found)]
            if (index := await self.front.pick("Who is playing?", [*items, Item(-1, "Someone else")])) is None:
                raise Quit
            home = found[index] if index >= 0 else None
        home = self.home = self.homes.claim(home)
        self.name = self.name or home.profile.name
        if ask_name and not self.name and self.front.interactive:
            await self.ask_name()
        if self.name != home.profile.name:
            home.profile.name = self.name
            home.save()
        return home

    async def ask_name(self) -> None:
        typed = await self.front.type("Welcome to War", "What is your name?", default=self.name or _login())
        if typed is None and not self.name:
            raise Quit
        self.name = clean(typed or "", MAX_NAME) or self.name or _login()

    # Three ways to play

    async def alone(self, join: Join | None) -> None:
        """Play against the house. Without a `join`, ask what to play."""
        home = await self.identify(lambda held: held.solo, ask_name=False)
        options = ["--host", "127.0.0.1", "--port", "0", "--turn-time", "0"]
        async with (
            child_server(home.folder / "solo", options) as child,
            connected(self.front, child.address) as session,
        ):
            visit = Visit(self.front, session, home, self.name or _login(), solo=True)
            ticket = visit.ticket_for(join)
            if join is None and ticket:
                items = [Item(True, "Continue my match"), Item(False, "Start a new one")]
                if (go_on := await self.front.pick("Welcome back", items)) is None:
                    return
                ticket = ticket if go_on else None
            if not (join or ticket or (join := await self._choose_solo_game())):
                return
            if join:
                players = join.players or 2
                house = ["smart"] * (players - 1)
                join = structs.replace(join, name=visit.name, players=players, house=house, code=None, open="private")
            if refusal := await visit.sit_or_watch(join, ticket):
                raise Failure(refusal.message)

    async def _choose_solo_game(self) -> Join | None:
        if (rules := await dialogs.choose_variant(self.front)) is None:
            return None
        items = [Item(size, words.counted(size - 1, "bot") if size > 1 else "Only the house") for size in rules.seats]
        players = await self.front.pick("Against how many?", items) if len(items) > 1 else rules.seats[0]
        return structs.replace(self.join, rules=rules.text, players=players) if players else None

    async def guest(self, address: Address, straight: bool) -> None:
        async with connected(self.front, address) as session:
            server = session.welcome.server if session.welcome else ""
            home = await self.identify(lambda held: held.ticket.server == server, ask_name=not straight)
            visit = Visit(self.front, session, home, self.name or _login())
            join = structs.replace(self.join, name=visit.name)
            if not straight:
                await visit.lobby()
            elif refusal := await visit.sit_or_watch(join, visit.ticket_for(join)):
                raise Failure(refusal.message)

    async def host(self, home: Home) -> None:
        if (options := await dialogs.hosting_options(self.front)) is None:
            return
        async with AsyncExitStack() as stack:
            try:
                child = await stack.enter_async_context(child_server(home.folder / "hosted", options))
            except Failure:  # most likely the usual port is taken
                child = await stack.enter_async_context(child_server(home.folder / "hosted", [*options, "--port", "0"]))
            while True:
                quitting = await self._play_as_host(home, child)
                if not await dialogs.keep_hosting(self.front, child, self.name or _login()):
                    break
        if quitting:
            raise Quit

    async def _play_as_host(self, home: Home, child: Child) -> bool:
        """Return whether the host wants to close the whole program."""
        try:
            async with connected(self.front, child.address) as session:
                visit = Visit(self.front, session, home, self.name or _login())
                visit.child = child
                await visit.lobby()
        except Quit:
            return True
        except Failure as error:
            self.front.notice = str(error)
        return False

    # The first screen

    async def main_menu(self) -> None:
        front, discovery = self.front, Discovery(self.front.changed)
        await self.identify(lambda held: True, ask_name=True)

        def text() -> list[str]:
            if discovery.servers or discovery.searching:
                return [f"Hello, {self.name or _login()}.", *["Looking for games nearby..."] * (not discovery.servers)]
            return ["No games found nearby. Some networks block the search: ask the host for the address, and type it."]

        def items() -> list[Item[object]]:
            found = [
                Item[object](address, f"Join {name}", str(address)) for name, address in discovery.servers.values()
            ]
            return [
                Item("alone", "Play alone", "against the house's bots"),
                *found,
                Item("host", "Host a game", "for others on this network"),
                Item("address", "Type an address", "to join a game"),
                Item("replays", "Replays", "watch your finished matches"),
                Item("name", "Someone else is playing"),
                Item("quit", "Quit"),
            ]

        while True:
            search = asyncio.create_task(discovery.run())
            try:
                picked = await front.show(Menu("", text, items))
            finally:
                search.cancel()
                await asyncio.wait([search])
            if picked in (None, "quit"):
                return
            try:
                await self._go(picked)
            except (Failure, BadInput) as error:
                front.notice = str(error)

    async def _go(self, picked: object) -> None:
        assert self.home
        if isinstance(picked, Address):
            await self.guest(picked, straight=False)
        elif picked == "alone":
            await self.alone(None)
        elif picked == "host":
            await self.host(self.home)
        elif picked == "address":
            if typed := await self.front.type("Join a game", "What address did the host give you?"):
                await self.guest(parse_address(typed.strip().removeprefix("war-client")), straight=False)
        elif picked == "name":
            await self.ask_name()
            await self.identify(lambda held: True, ask_name=False)
        else:
            paths = sorted(self.home.replays.glob("*.war"), reverse=True)[:MOST_REPLAYS]
            items = [Item[Path | str](path, path.stem[:10], _summary(path)) for path in paths] + [Item("", "Back")]
            where = f"They are kept in {self.home.replays}" if paths else "Finish a match, and it will be here."
            if path := await self.front.pick("Replays", items, where):
                await Viewing(self.front, Path(path)).attend()


def _login() -> str:
    with suppress(OSError, KeyError):
        return clean(getpass.getuser(), MAX_NAME).capitalize()
    return "Player"


def _describe(home: Home, wanted: Callable[[Held], bool]) -> tuple[str, str]:
    for held in filter(wanted, home.profile.seats):
        if commit := held.ticket.commit:
            return held.ticket.name, f"back to {parse_rules(commit.rules).variant}: {words.listed(commit.names)}"
    return home.profile.name, ""


def _summary(path: Path) -> str:
    with suppress(Failure, IndexError):
        replay = files.read(path, Replay)
        if result := replay.record.result:
            names = replay.record.names
            return (
                f"{replay.record.rules.split()[0]}: {words.listed(names)}. {words.headline(result, names, replay.you)}"
            )
    return "cannot be read"
