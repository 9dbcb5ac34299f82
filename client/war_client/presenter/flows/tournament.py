"""A player's way through a tournament: signing up, waiting, each match, and the podium."""

from msgspec import structs

from war_client.presenter import boards, club_words, sentences
from war_client.presenter.context import Flow
from war_client.presenter.flows.dialogs import confirm_withdrawing
from war_client.presenter.flows.new_table import choose_solo_game
from war_client.presenter.flows.seating import Connection
from war_client.presenter.leaders import PODIUM, leading_entrants
from war_client.presenter.menu import Menu
from war_client.presenter.requests import ListTickets
from war_client.presenter.tournament_call import STILL_IN
from war_client.presenter.view import Board, Item
from war_client.session.ticket import Ticket
from war_protocol import messages as m
from war_protocol.club import Entrant
from war_protocol.reasons import Reason
from war_words import listed, ordinal, tr, trn


def play_the_house(connection: Connection) -> Flow[m.Error | None]:
    """Ask which game, and play it against the server's bots at a private table. Return any refusal."""
    blank = structs.replace(connection.blank_join, open="private")
    if join := (yield from choose_solo_game(blank, connection.welcome.variants)):
        return (yield from connection.sit_or_watch(join))
    return None


class TournamentScreen:
    """The menu that shows a player the tournament, and takes them to each of their matches when it is ready."""

    def __init__(self, connection: Connection, only_watching: bool) -> None:
        self.connection = connection
        self.only_watching = only_watching
        self.context = connection.context
        self.tournament_call = connection.tournament_call
        self.membership = connection.session.club

    def lobby_item(self) -> Item | None:
        """The lobby's item that leads here, or None if there is no tournament."""
        tournament = self.membership.tournament
        if tournament.stage == "none":
            return None
        if self._can_sign_up:
            return Item("sign_up", tr("Sign up for the tournament"), boards.tournament_title(tournament), icon="🙋")
        return Item("tournament", tr("The tournament"), boards.tournament_state(tournament), icon="🏆")

    @property
    def _can_sign_up(self) -> bool:
        return self.membership.entry.state == "open" and not self.only_watching

    def visit(self) -> Flow[None]:
        """Show the tournament, and play each match as it comes, until the player goes back to the lobby."""
        while True:
            self.tournament_call.has_news = False
            if self.tournament_call.on_duty and (table := self.tournament_call.next_table):
                refusal = yield from self._play(table)
            else:
                picked = yield Menu(self._title(), self._text, self._items, boards=self._boards, live_title=self._title)
                if picked in (None, "lobby"):
                    self.tournament_call.note_answer()
                    return
                refusal = yield from self._go(picked)
            if refusal and refusal.reason != Reason.tournament_called_off.name:  # the screen says that itself
                self.context.notice = refusal.text

    def _play(self, table: str) -> Flow[m.Error | None]:
        """Play our match at this table.

        If it began before the client was last closed, its saved ticket is used, so that it can still be verified.
        """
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
        elif table := (yield Menu(tr("Watch a match"), self._watch_text, self._match_items)):
            return (yield from self.connection.sit(m.Watch(table, name=self.connection.name), watch_only=True))
        return None

    # What is shown

    def _title(self) -> str:
        tournament = self.membership.tournament
        return boards.tournament_title(tournament) if tournament.rules else tr("The tournament")

    def _text(self) -> list[str]:
        entry = self.membership.entry
        tournament = self.membership.tournament
        if not self.connection.session.online:
            return [sentences.why_offline(self.connection.session)]
        if tournament.stage == "none":
            return [tr("The tournament is over.") if self.tournament_call.ran_to_its_end else club_words.called_off()]
        own = club_words.own_part(self.membership)
        if entry.seconds and self.context.settings.pace.counts_down:
            own = own + " " + trn("It starts in {count} second.", "It starts in {count} seconds.", entry.seconds)
        elif entry.state == "open" and tournament.stage == "playing":
            own = tr("You can still join, from the next round.")
        return list(filter(None, [boards.tournament_state(tournament), self._runners_up(), own]))

    def _runners_up(self) -> str:
        tournament = self.membership.tournament
        if not tournament.winners:
            return ""
        lines = []
        for place in range(2, PODIUM + 1):
            names = [entrant.name for entrant in self._public_entrants() if entrant.place == place]
            if 0 < len(names) <= PODIUM:
                lines.append(tr("{place}: {names}.", place=ordinal(place), names=listed(names)))
        return " ".join(lines)

    def _public_entrants(self) -> list[Entrant]:
        tournament = self.membership.tournament
        return tournament.entrants if self.context.settings.scripted else leading_entrants(tournament)

    def _boards(self) -> list[Board]:
        leaders_only = not self.context.settings.scripted
        return boards.tournament_boards(self.membership.tournament, self.membership.player_id, leaders_only)

    def _items(self) -> list[Item]:
        items = []
        lobby = Item("lobby", tr("Back to the lobby"), icon="↩️")
        if self.membership.tournament.stage in ("none", "over"):
            return [lobby]
        if self._can_sign_up:
            items.append(Item("sign_up", tr("Sign up"), icon="🙋"))
        if self._match_items():
            items.append(Item("watch", tr("Watch a match"), icon="👀"))
        if not self.only_watching:
            items.append(Item("house", tr("Play the house"), icon="🤖"))
        if self.membership.entry.state in STILL_IN:
            items.append(Item("withdraw", tr("Withdraw"), icon="🚪"))
        return [*items, lobby]

    def _match_items(self) -> list[Item]:
        tournament = self.membership.tournament
        return [
            Item(pairing.table, listed(tournament.entrants[side].name for side in pairing.sides), icon="👀")
            for pairing in tournament.pairings
            if pairing.table
        ]

    def _watch_text(self) -> list[str]:
        return [] if self._match_items() else [tr("No match is being played just now.")]
