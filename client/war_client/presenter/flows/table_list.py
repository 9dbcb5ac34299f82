"""The menu of a server's public tables."""

from war_client.presenter.context import Flow
from war_client.presenter.flows.items import back_item
from war_client.presenter.flows.table_finder import TableFinder
from war_client.presenter.menu import Menu
from war_client.presenter.view import Item
from war_game.names import name_if_known
from war_protocol import messages as m
from war_words import listed, tr, trn

MOST_LINES = 100
"""How many tables, open or closed, one showing of the menu can list."""


class TableList:
    """One showing of the menu. No line moves: a new table goes at the end, and a closed one keeps its place."""

    def __init__(self, finder: TableFinder) -> None:
        self.finder = finder
        self._listed: list[str] = []  # the ids of the tables, in the order of their lines

    def choose(self) -> Flow[m.Error | None]:
        """Show the menu, and go to the table that is picked. Return the refusal, if there was one."""
        picked = yield Menu(tr("All tables"), self._text, self._items)
        if picked not in self._listed:
            return None
        if table := self._open_tables().get(picked):
            return (yield from self.finder.go_to_listed(table))
        return m.Error("no_table", tr("That table has closed."))

    def _open_tables(self) -> dict[str, m.Listing]:
        return {table.table: table for table in self.finder.tables}

    def _text(self) -> list[str]:
        tables = self.finder.session.tables
        if tables and tables.total > len(tables.tables):
            return [trn("There is {count} table.", "There are {count} tables; here are some.", tables.total)]
        return [trn("{count} table is open.", "{count} tables are open.", len(self.finder.tables))]

    def _items(self) -> list[Item]:
        tables = self._open_tables()
        self._listed = [*self._listed, *(id for id in tables if id not in self._listed)][:MOST_LINES]
        lines = [self._item(tables[id]) if id in tables else Item(id, tr("Closed"), icon="🚫") for id in self._listed]
        return [back_item(), *lines]

    def _item(self, table: m.Listing) -> Item:
        game = name_if_known(table.rules)
        names = listed(table.names)
        if not self.finder.can_join(table):
            return Item(table.table, tr("Watch {game}", game=game), names, icon="👀")
        detail = tr("{seated} of {seats}: {names}", seated=len(table.names), seats=table.size, names=names)
        return Item(table.table, tr("Join {game}", game=game), detail, icon="▶️")
