"""A player's way through a tournament: signing up, waiting, each match, and the podium."""

from msgspec import structs

from war_client.presenter import boards, club_words, sentences
from war_client.presenter.context import Flow
from war_client.presenter.flows.dialogs import confirm_withdrawing
from war_client.presenter.flows.new_table import choose_solo_game
from war_client.presenter.flows.seating import Connection
from war_client.presenter.menu import Menu
from war_client.presenter.requests import ListTickets
from war_client.presenter.tournament_call import STILL_IN
from war_client.presenter.view import Board, Item
from war_client.session.ticket import Ticket
from war_protocol import messages as m

PODIUM = 3


def play_the_house(connection: Connection) -> Flow[m.Error | None]:
    blank = structs.replace(connection.blank_join, open="private")
    if join := (yield from choose_solo_game(blank, connection.welcome.variants)):
        return (yield from connection.sit_or_watch(join))
    return None


class TournamentScreen:
    def __init__(self, connection: Connection, only_watching: bool) -> None:
        self.connection, self.only_watching = connection, only_watching
        self.context, self.tournament_call, self.membership = (
            connection.context,
            connection.tournament_call,
            connection.session.club,
        )

    def lobby_item(self) -> Item | None:
        state, tournament = self.membership.entry.state, self.membership.tournament
        if tournament.stage == "none":
            return None
        if state == "open" and not self.only_watching:
            return Item("sign_up", "Sign up for the tournament", boards.tournament_title(tournament))
        return Item("tournament", "The tournament", boards.tournament_state(tournament))

    def visit(self) -> Flow[None]:
        """Until the player goes back to the lobby."""
        while True:
            self.tournament_call.has_news = False
            if self.tournament_call.on_duty and (table := self.tournament_call.next_table):
                refusal = yield from self._play(table)
            else:
                picked = yield Menu(self._title, self._text, self._items, boards=self._boards)
                if picked in (None, "lobby"):
                    return
                refusal = yield from self._go(picked)
            if refusal and refusal.message != club_words.CALLED_OFF:  # the screen says that itself
                self.context.notice = refusal.message

    def _play(self, table: str) -> Flow[m.Error | None]:
        """A ticket has what we need to verify a match that we began before the client was last closed."""
        tickets: list[Ticket] = yield ListTickets()
        ours = [each for each in tickets if each.server == self.connection.server_id and each.commit]
        ticket = next((each for each in ours if each.token.hex().startswith(table)), None)
        join = structs.replace(self.connection.blank_join, table=table)
        return (yield from self.connection.sit(join, ticket, pairing=table))

    def _go(self, picked: str) -> Flow[m.Error | None]:
        if picked == "sign_up":
            self.membership.enter(True)
        elif picked == "withdraw":
            yield from confirm_withdrawing(self.membership)
        elif picked == "house":
            return (yield from play_the_house(self.connection))
        elif table := (yield Menu("Watch a match", self._none_to_watch, self._matches)):
            return (yield from self.connection.sit(m.Watch(table, name=self.connection.name), watch_only=True))
        return None

    # What is shown

    @property
    def _title(self) -> str:
        tournament = self.membership.tournament
        return boards.tournament_title(tournament) if tournament.rules else "The tournament"

    def _text(self) -> list[str]:
        entry, tournament = self.membership.entry, self.membership.tournament
        if not self.connection.session.online:
            return [sentences.RECONNECTING]
        if tournament.stage == "none":
            return ["The tournament is over." if self.tournament_call.ran_to_its_end else club_words.CALLED_OFF]
        own = club_words.own_part(self.membership)
        if entry.seconds and self.context.settings.pace.counts_down:
            own = f"{own} It starts in {sentences.counted(entry.seconds, 'second')}."
        elif entry.state == "open" and tournament.stage == "playing":
            own = "You can still join, from the next round."
        return list(filter(None, [boards.tournament_state(tournament), self._runners_up(), own]))

    def _runners_up(self) -> str:
        tournament = self.membership.tournament
        if tournament.stage != "over":
            return ""
        places = {place: [e.name for e in tournament.entrants if e.place == place] for place in range(2, PODIUM + 1)}
        return " ".join(
            f"{sentences.ordinal(place)}: {sentences.listed(names[:PODIUM])}."
            for place, names in places.items()
            if names
        )

    def _boards(self) -> list[Board]:
        return boards.tournament_boards(self.membership.tournament, self.membership.name)

    def _items(self) -> list[Item]:
        state, items = self.membership.entry.state, []
        lobby = Item("lobby", "Back to the lobby")
        if self.membership.tournament.stage in ("none", "over"):
            return [lobby]
        if state == "open" and not self.only_watching:
            items.append(Item("sign_up", "Sign up"))
        if self._matches():
            items.append(Item("watch", "Watch a match"))
        if not self.only_watching:
            items.append(Item("house", "Play the house"))
        if state in STILL_IN:
            items.append(Item("withdraw", "Withdraw"))
        return [*items, lobby]

    def _matches(self) -> list[Item]:
        tournament = self.membership.tournament
        return [
            Item(pairing.table, sentences.listed([tournament.entrants[side].name for side in pairing.sides]))
            for pairing in tournament.pairings
            if pairing.table
        ]

    def _none_to_watch(self) -> list[str]:
        return [] if self._matches() else ["No match is being played just now."]
