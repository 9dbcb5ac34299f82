"""What a part of a table's page can add to it."""

from collections.abc import Callable, Collection

from msgspec import Struct, structs

from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.choices import ChoiceForm
from war_client.presenter.view import ActionId, Status, TableView, Wording
from war_client.session.session import Event
from war_game.events import Reveal


class Offer(Struct, frozen=True):
    """Something that the person can do now. If it is `main`, it is kept in sight where there is room."""

    id: ActionId
    label: str
    do: Callable[[], object]
    main: bool = True
    leads: bool = False
    """Whether it is the way to be playing soonest. If so, it is listed first, and takes Enter and the gold button."""
    once: bool = False
    """Whether it needs a press of its own just now, although people may drum on this action at other times."""
    icon: str = ""
    """An emoji in place of the action's usual one, for when it means something else."""

    def leading(self) -> "Offer":
        return structs.replace(self, main=True, leads=True)


def plainly(text: str) -> Wording:
    """Words that are the same whether they are shown or spoken."""
    return Wording(text, text)


class Part:
    """One concern of a table, such as chat or a second player. It overrides only the methods that it needs."""

    # Every part takes its turn at these

    def hear(self, event: Event | ToCompanion) -> None:
        """Take in news from the server, other than a reveal."""

    def see(self, reveal: Reveal) -> None:
        """Take in a reveal as it arrives, which may be some time before it is shown."""

    def settle(self) -> None:
        """Work out what follows from the last intent, event or wake."""

    def wake_at(self) -> float | None:
        """When the page should next be settled and drawn, though nothing else has happened."""
        return None

    def offers(self) -> list[Offer]:
        """The actions that this part adds now."""
        return []

    def add_to(self, view: TableView) -> TableView:
        """Return the view with this part's details filled in."""
        return view

    def delays_next_match(self) -> bool:
        """Whether a tournament must wait before it takes the player to their next match."""
        return False

    # For these, the first part that does not answer None decides

    def only_actions(self) -> Collection[ActionId] | None:
        """The only actions that would work now, whatever else the parts offer."""
        return None

    def prompt(self) -> Wording | None:
        """What happens next, or what to do."""
        return None

    def form(self) -> ChoiceForm | None:
        """The question that the person is answering."""
        return None

    def status(self, seat: int) -> Status | None:
        """The badge beside a seat."""
        return None

    def awaits_person(self) -> bool | None:
        """Whether nothing will happen until this person acts."""
        return None

    def delays_news(self) -> bool | None:
        """Whether a tournament's other news must wait. At a table it does, unless a part says otherwise."""
        return None
