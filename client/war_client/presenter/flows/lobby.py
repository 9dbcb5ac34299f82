"""A server's lobby. From here on, nothing needs profiles, discovery or a server of our own."""

from collections.abc import Callable

from msgspec import structs

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow, Quitting
from war_client.presenter.flows.new_table import design_table
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.menu import Menu, ask
from war_client.presenter.view import Item
from war_game.errors import BadInput
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.fairness import SECRET_SIZE
from war_protocol.text import Address, table_code


def enter_lobby(context: Context, address: Address, name: str) -> Flow[None]:
    """A whole flow, for a front end that already knows the server and the player."""
    with (yield from connect(context, address)) as connection:
        yield from Lobby(connection, name).run()


class Lobby:
    def __init__(
        self, connection: Connection, name: str, remove_player: Callable[[Context], Flow[None]] | None = None
    ) -> None:
        self.connection, self.context, self.session = connection, connection.context, connection.session
        self.name, self.remove_player = name, remove_player

    def run(self) -> Flow[None]:
        connection, context = self.connection, self.context
        refusal = None
        if ticket := (yield from connection.ticket_for(None)):
            refusal = yield from connection.sit(None, ticket)
            if context.settings.scripted and not refusal:
                return
        while True:
            if refusal:
                context.notice = refusal.message
            self.session.seek(m.Browse())
            picked = yield Menu("Lobby", self._text, self._items)
            if picked in (None, "leave"):
                return
            refusal = yield from self._go(picked)

    def _go(self, picked: str) -> Flow[m.Error | None]:
        verb, _, table = picked.partition(" ")
        if verb == "watch":
            return (yield from self.connection.sit(m.Watch(table)))
        if verb == "remove" and self.remove_player:
            yield from self.remove_player(self.context)
        elif join := (yield from self._join_for(verb, table)):
            refusal = yield from self.connection.sit_or_watch(join)
            if self.context.settings.scripted and not refusal:
                raise Quitting
            return refusal
        return None

    def _join_for(self, verb: str, table: str) -> Flow[m.Join | None]:
        blank, offered = m.Join(self.name, bytes(SECRET_SIZE)), self.connection.welcome.variants
        if verb == "quick":
            return structs.replace(blank, rules=next(iter(offered), None))
        if verb == "join":
            return structs.replace(blank, table=table)
        if verb == "open":
            return (yield from design_table(self.context, blank, offered))
        if code := (yield ask("Join a private table", "What is its code?")):
            try:
                return structs.replace(blank, code=table_code(code))
            except BadInput as error:
                self.context.notice = str(error)
        return None

    def _text(self) -> list[str]:
        if not self.session.online:
            return [sentences.RECONNECTING]
        tables, text = self.session.tables, [f"Hello, {self.name}.", *self.connection.invitation()]
        if tables and tables.total > len(tables.tables):
            text.append(f"There are {tables.total:,} tables; here are some.")
        return text

    def _items(self) -> list[Item]:
        items = [
            Item("quick", "Quick match", "the next free seat"),
            Item("open", "Open a table", "choose the game and who may join"),
            Item("code", "Join a private table", "with its code"),
        ]
        if self.session.tables and self.session.online:
            items += map(_table_item, self.session.tables.tables)
        if self.remove_player:
            items.append(Item("remove", "Remove a player"))
        return [*items, Item("leave", "Leave")]


def _table_item(table: m.Listing) -> Item:
    game, names = parse_rules(table.rules).title, sentences.listed(table.names)
    if table.phase == "waiting" and len(table.names) < table.size:
        return Item(f"join {table.table}", f"Join {game}", f"{len(table.names)} of {table.size}: {names}")
    return Item(f"watch {table.table}", f"Watch {game}", names)
