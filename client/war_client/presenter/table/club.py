"""A live table on a server that knows its players: their scores, a tournament's match, and news of one elsewhere."""

from msgspec import structs

from war_client.presenter import boards, club_words
from war_client.presenter.clock import earliest
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.base import Offer
from war_client.presenter.table.shared import SharedTable
from war_client.presenter.tournament_call import STILL_IN, TournamentCall
from war_client.presenter.view import Chair, ResultsView, TableView, WaitingRoomView, Wording
from war_client.session.session import Event
from war_protocol import club
from war_protocol import messages as m

RESULT_TIME, LAST_RESULT_TIME = 4.0, 10.0
"""Seconds for which results stay up, though the next match or the podium is waiting."""
SCORES_WITHIN = 1.0
"""Standings that have not changed this long after a match are not going to."""
_CASUAL = ("clocks", "rematch", "change_game", "add_bot", "remove_bot", "share", "start", "take_seat", "invite")


class ClubTable(SharedTable):
    tournament_call: TournamentCall
    pairing = ""  # this table's id, if it is a tournament's
    is_own_pairing = False
    _results_since: float | None = None
    _scores_due: float | None = None  # set while the standings may lack the match just ended
    _scores_told: object = None  # for which ending
    _news_told = ""

    # Events

    def hear(self, event: Event | ToCompanion) -> None:
        super().hear(event)
        match event:
            case m.Table(tournament=True):
                self.pairing, self.is_own_pairing = event.table, event.you is not None
            case m.End() if self.session.club.name:
                self._scores_due = self.clock.now + SCORES_WITHIN
                self.session.club.follow()  # which brings them at once
            case club.Standings():
                self._scores_due = None

    def settle(self) -> None:
        if self.is_own_pairing and self.ending and self.tournament_call.next_table and not self.results_up:
            self.show_results()
        if self._scores_due and self._scores_due <= self.clock.now:
            self._scores_due = None
        super().settle()
        self._tell_scores()
        if (
            self.table
            and self.tournament_call.on_duty
            and not self.pairing
            and (news := self._news()) != self._news_told
        ):
            self._news_told = news
            if news:
                self.story.say(news)

    def _tell_scores(self) -> None:
        """They are drawn with the results, but come too late to be read out with them."""
        if self.results_up and not (self._scores_due or self._scores_told is self.ending or self.settings.scripted):
            self._scores_told = self.ending
            if lines := [f"{name}: {score}" for name in self.names if (score := self._score_of(name))]:
                self.story.say("", " ".join(lines))

    def _news(self) -> str:
        """Of the tournament, for someone at another table."""
        membership = self.session.club
        if membership.entry.state == "open":
            return f"A tournament is open! {self.settings.to_sign_up} to join in."
        if self.tournament_call.has_news and membership.entry.state == "none":
            return "" if self.tournament_call.ran_to_its_end else club_words.CALLED_OFF
        if self.tournament_call.has_news and membership.tournament.stage == "over":
            return f"{boards.tournament_state(membership.tournament)} {club_words.own_part(membership)}"
        if membership.entry.rival:
            return f"The tournament needs you in a moment, to play {membership.entry.rival}."
        if membership.entry.state in STILL_IN:
            return "You are in the tournament, and will be called to your match."
        return ""

    # State

    def show_results(self) -> None:
        super().show_results()
        self._results_since = self.clock.now

    def _results_end(self, seconds: float) -> float | None:
        """When they will have been up for so long, if that is still to come."""
        since = self._results_since
        return since + seconds if self.pairing and since and since + seconds > self.clock.now else None

    @property
    def delays_next_match(self) -> bool:
        seen = self.results_up and not self._results_end(RESULT_TIME)
        return self.is_own_pairing and self.match is not None and not seen

    @property
    def delays_news(self) -> bool:
        seconds = LAST_RESULT_TIME if self.is_own_pairing else RESULT_TIME
        return not (self.pairing and self.results_up and not self._results_end(seconds))

    @property
    def wake_at(self) -> float | None:
        return earliest(super().wake_at, self._scores_due, *map(self._results_end, (RESULT_TIME, LAST_RESULT_TIME)))

    # What is shown

    def _score_of(self, name: str) -> str:
        return "" if self._scores_due else club_words.score_of(self.session.club, name)

    def view(self) -> TableView:
        view = super().view()
        return structs.replace(view, results=self._with_scores(view.results)) if view.results else view

    def _with_scores(self, results: ResultsView) -> ResultsView:
        placings = [structs.replace(each, score_text=self._score_of(each.name)) for each in results.placings]
        if self.pairing:  # it has one match, so no tally
            placings = [structs.replace(each, wins_text="") for each in placings]
        return structs.replace(results, placings=tuple(placings))

    def room(self) -> WaitingRoomView | None:
        room = super().room()
        if not (room and self.is_own_pairing):
            return room
        rival = Chair(self.session.club.entry.rival, taken=False, state="on the way")
        chairs = tuple(chair if chair.taken else rival for chair in room.chairs)
        return WaitingRoomView(room.about, (boards.tournament_title(self.session.club.tournament),), chairs)

    def prompt(self) -> Wording:
        membership = self.session.club
        if not self.pairing or self.alert:
            return super().prompt()
        if self.results_up:
            text = club_words.own_part(membership) or "That match is over."
            return Wording(text, f"{text} {self.settings.to_be_ready} to carry on.")
        if self.is_own_pairing and self.playback is None and self.table and len(self.table.seats) < 2:
            text = f"Waiting for {membership.entry.rival or 'your rival'} to come."
            return Wording(text, text)
        return super().prompt()

    def countdown(self) -> str:
        seconds = self.session.club.entry.seconds
        return f"{seconds}s" if self.pairing and self.results_up and seconds else super().countdown()

    # What can be done

    def offers(self) -> list[Offer]:
        offers = super().offers()
        if self.pairing:
            offers = [offer for offer in offers if offer.id not in _CASUAL]
            if self.results_up and not self.results_are_fresh:
                offers.insert(0, Offer("carry_on", "carry on", self._leave))
        elif self.tournament_call.on_duty and self.session.club.entry.state == "open":
            offers.insert(1, Offer("tournament", "sign up", self._sign_up))
        elif self.tournament_call.has_news and not self.committed:
            offers.insert(1, Offer("tournament", "tournament", self._leave))
        return offers

    def _sign_up(self) -> None:
        """A match goes on until the tournament calls."""
        self.session.club.enter(True)
        if not self.committed:
            self.tournament_call.has_news = True
            self._leave()

    def _leave(self) -> None:
        self.wanted_dialog = "leave"
