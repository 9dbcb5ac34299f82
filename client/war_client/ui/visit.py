"""A visit to one server: its lobby, and the tables joined from there."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from msgspec import structs

from war_client.session import replays
from war_client.session.connection import stay_connected
from war_client.session.hosting import Child
from war_client.session.profiles import Home
from war_client.session.session import Dropped, Event, Session, Ticket
from war_client.ui import dialogs, words
from war_client.ui.front import Front, Item, Menu, Quit
from war_client.ui.sitting import Sitting
from war_game.errors import BadInput
from war_game.events import Reveal
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.fairness import SECRET_SIZE
from war_protocol.text import Address, table_code
from war_shell import Failure

SAVE_EVERY = 0.2


@asynccontextmanager
async def connected(front: Front, address: Address) -> AsyncIterator[Session]:
    """A session that has been welcomed. If its connection later fails for good, the front end is interrupted."""
    session, welcomed = Session(os.urandom), asyncio.Event()
    session.listener = lambda event: welcomed.set() if isinstance(event, m.Welcome) else None

    async def keep_up() -> None:
        try:
            await stay_connected(session, address)
        except Exception as error:
            front.interrupt(error)

    async def greet() -> None:
        await welcomed.wait()
        front.resolve(None)

    front.notice, notice = f"Connecting to {address}...", front.notice
    tasks = [asyncio.create_task(keep_up()), asyncio.create_task(greet())]
    try:
        await front.wait()
        front.notice = notice
        yield session
    finally:
        session.listener = lambda event: None
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


class Visit:
    def __init__(self, front: Front, session: Session, home: Home, name: str, solo: bool = False) -> None:
        self.front, self.session, self.home, self.name, self.solo = front, session, home, name, solo
        self.child: Child | None = None  # the server, if we are hosting it
        self.sitting: Sitting | None = None
        self.saving: asyncio.TimerHandle | None = None
        session.listener, session.on_ticket = self.hear, self.save_ticket

    def hear(self, event: Event) -> None:
        if self.sitting:
            self.sitting.hear(event)
        elif isinstance(event, m.Error):
            self.front.notice = event.message
        if isinstance(event, Reveal) and not self.saving:  # how far we saw matters if the server crashes with us
            self.saving = asyncio.get_running_loop().call_later(SAVE_EVERY, self.save_ticket)
        elif isinstance(event, m.End) and self.session.match and self.session.match.you is not None:
            try:
                replays.keep(self.home.replays, self.session.match)
            except Failure as error:
                self.hear(m.Error("storage", str(error)))
        elif isinstance(event, m.Tables | m.Welcome | m.Error | Dropped):
            self.front.changed()

    def save_ticket(self) -> None:
        if self.saving:
            self.saving.cancel()
        self.saving = None
        try:
            if self.session.ticket:
                self.home.hold(self.session.ticket, self.solo)
        except Failure as error:
            self.hear(m.Error("storage", str(error)))

    def ticket_for(self, join: m.Join | None) -> Ticket | None:
        """Our latest unfinished match on this server, unless the player has asked for something else."""
        for held in self.home.profile.seats:
            ticket, commit = held.ticket, held.ticket.commit
            if commit and self.session.welcome and ticket.server == self.session.welcome.server:
                same_rules = not join or join.rules is None or parse_rules(join.rules) == parse_rules(commit.rules)
                same_table = not join or (join.code in (None, ticket.code) and join.players in (0, len(commit.names)))
                if same_rules and same_table:
                    return ticket
        return None

    @property
    def invitation(self) -> list[str]:
        if self.child is None:
            return []
        if not self.child.lan:
            return ["You are hosting, but this computer is not on a network."]
        return [f"Tell the others: war-client {' or '.join(self.child.lan[:2])}"]

    # At a table

    async def sit(self, wish: m.Join | m.Watch | None, ticket: Ticket | None = None) -> m.Error | None:
        """Stay at a table until the player leaves it. Return the server's refusal, if that is what ended it."""
        front, session = self.front, self.session
        sitting = self.sitting = front.scene = Sitting(front, session)
        sitting.invitation = self.invitation
        session.seek(wish, ticket)
        try:
            while not sitting.refusal:
                errand = await front.wait()
                if paused := sitting.auto:
                    sitting.toggle_auto()
                if errand == "leave" and (not session.committed or await dialogs.confirm_leaving(front, self.solo)):
                    session.leave()
                    break
                await dialogs.run_errand(errand, sitting)
                if paused and not sitting.auto:
                    sitting.toggle_auto()
        finally:
            self.save_ticket()
            sitting.close()
            self.sitting = front.scene = None
            if session.table and not session.committed:  # quitting, with no match to come back to
                session.leave()
        session.wish = None
        return sitting.refusal

    async def sit_or_watch(self, join: m.Join | None, ticket: Ticket | None = None) -> m.Error | None:
        """Go back to the ticket's seat, or else where the `join` says."""
        refusal = await self.sit(None if ticket else join, ticket)
        if refusal and refusal.code == "no_seat" and ticket and join:
            if self.front.interactive and not await self.front.pick(
                "Your last match is over", [Item(True, "Play a new one"), Item(False, "Leave")], refusal.message
            ):
                return None
            refusal = await self.sit(join)
        if refusal and refusal.code == "table_full" and join and self.front.interactive:
            items = [Item(True, "Watch it"), Item(False, "Never mind")]
            if await self.front.pick("That table is taken", items, refusal.message):
                return await self.sit(m.Watch(join.table, join.code))
        return refusal

    # In the lobby

    async def lobby(self) -> None:
        front, session = self.front, self.session
        blank = m.Join(self.name, bytes(SECRET_SIZE))
        refusal = await self.sit(None, ticket) if (ticket := self.ticket_for(None)) else None
        if ticket and not refusal and not front.interactive:
            return
        while True:
            front.notice = refusal.message if refusal else front.notice
            session.seek(m.Browse())
            picked = await front.show(Menu("Lobby", self._lobby_text, self._lobby_items))
            refusal, join = None, None
            if picked is None or picked == "leave":
                return
            if picked == "quick":
                offered = session.welcome.variants if session.welcome else []
                join = structs.replace(blank, rules=next(iter(offered), None))
            elif picked == "open":
                join = await dialogs.design_table(front, blank, session.welcome.variants if session.welcome else [])
            elif picked == "code" and (code := await front.type("Join a private table", "What is its code?")):
                try:
                    join = structs.replace(blank, code=table_code(code))
                except BadInput as error:
                    front.notice = str(error)
            elif picked == "remove" and self.child:
                await dialogs.remove_player(front, self.child)
            elif isinstance(picked, m.Watch):
                refusal = await self.sit(picked)
            elif isinstance(picked, tuple):
                join = structs.replace(blank, table=picked[0])
            if join:
                refusal = await self.sit_or_watch(join)
                if not front.interactive and not refusal:
                    raise Quit

    def _lobby_text(self) -> Sequence[str]:
        tables = self.session.tables
        if not self.session.online:
            return ["The connection was lost. Reconnecting..."]
        more = tables and tables.total > len(tables.tables) and f"There are {tables.total:,} tables; here are some."
        return [f"Hello, {self.name}.", *self.invitation, *([more] if more else [])]

    def _lobby_items(self) -> list[Item[object]]:
        items: list[Item[object]] = [
            Item("quick", "Quick match", "the next free seat"),
            Item("open", "Open a table", "choose the game and who may join"),
            Item("code", "Join a private table", "with its code"),
        ]
        for table in self.session.tables.tables if self.session.tables and self.session.online else ():
            game, names = parse_rules(table.rules).title, words.listed(table.names)
            if table.phase == "waiting" and len(table.names) < table.size:
                items.append(Item((table.table,), f"Join {game}", f"{len(table.names)} of {table.size}: {names}"))
            else:
                items.append(Item(m.Watch(table.table), f"Watch {game}", names))
        return [*items, *([Item[object]("remove", "Remove a player")] if self.child else []), Item("leave", "Leave")]
