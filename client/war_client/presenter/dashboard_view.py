"""The view of the host's dashboard, which only a browser draws."""

from typing import Literal

from msgspec import Struct

from war_client.presenter.view import Item, MenuView

Filter = Literal["everyone", "here", "help", "missing"]


class PersonTile(Struct, frozen=True):
    """One person at a glance."""

    id: str
    """The id to pick, which opens their menu. It stays the same while they come, go and are renamed."""
    name: str
    animal: str
    presence: str
    """Whether they are here, and whether they are a guest or the like."""
    entry: str
    """Whether they have signed up, while there is a tournament."""
    table: int
    """The number that the dashboard gives to their table, or 0 if they are at none."""
    place: str
    """Their table, and who else is at it."""
    sums: str
    warning: str
    filters: tuple[Filter, ...]
    """The filters that let this tile through."""


class FilterButton(Struct, frozen=True):
    id: Filter
    label: str


class Switch(Struct, frozen=True):
    """A setting that is on or off. Picking its item changes it."""

    item: Item
    on: bool


class RequestRow(Struct, frozen=True):
    """Something that waits for the host's word: the item that agrees to it, and any that turns it down."""

    agree: Item
    refuse: Item | None = None


class DashboardView(MenuView, frozen=True, kw_only=True):
    """The whole room on one screen.

    As a menu, its `text` says how the tournament stands, and its `items` are the `steps` and then the `tools`.
    """

    steps: tuple[Item, ...]
    """What can be done about the tournament. The first is the next step."""
    tools: tuple[Item, ...]
    address: str
    call: str
    """What to do with the QR code."""
    projector: str
    switches: tuple[Switch, ...]
    requests: tuple[RequestRow, ...]
    limits: Item | None
    games_off: str
    filters: tuple[FilterButton, ...]
    tiles: tuple[PersonTile, ...]
    """The class by name, and then everyone else. The page keeps a tile where it first put it."""
    sortings: int
    """When this goes up, the page sorts its tiles afresh."""
    alert: str
    """Why the dashboard is not live, if it is not."""
