"""The parts that a tournament adds to a table: one for its own matches, and one for news of it at other tables."""

from functools import partial

from msgspec import structs

from war_client.presenter import boards, club_words, endings
from war_client.presenter.clock import earliest
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.table.second_player import SecondPlayer
from war_client.presenter.tournament_call import ENTERED, TournamentCall
from war_client.presenter.view import Chair, TableView, WaitingRoomView, Wording
from war_client.session.session import Event
from war_protocol import messages as m
from war_words import tr, tr_as

RESULT_TIME = 4.0
"""Seconds for which results stay up, although the next match is waiting."""
LAST_RESULT_TIME = 10.0
"""Seconds for which a player's own results stay up, although the standings or the podium are waiting."""


class TournamentMatch(Part):
    """The part for a tournament's own table. Without a `table_id`, it waits for the server to say that this is one."""

    def __init__(self, feed: LiveFeed, call: TournamentCall, table_id: str) -> None:
        self.feed = feed
        self.scene = feed.scene
        self.club = feed.session.club
        self.call = call
        self.table_id = table_id  # empty unless the table is a tournament's
        self.is_ours = bool(table_id)  # whether we play in it

    def hear(self, event: Event | ToCompanion) -> None:
        if isinstance(event, m.Table) and event.tournament:
            self.table_id = event.table
            self.is_ours = event.you is not None

    def settle(self) -> None:
        if self.is_ours and self.scene.outcome and self.call.next_table and self.scene.caught_up:
            self.scene.show_results()
        if self._has_nothing_to_show:
            self._go_to_the_tournament()

    @property
    def _has_nothing_to_show(self) -> bool:
        """Whether we came to this table after its one match was over, as when an old ticket is resumed."""
        table = self.scene.table
        if not (table and table.tournament and table.phase == "waiting") or self.scene.playback:
            return False
        return self.club.entry.table != table.table

    def _go_to_the_tournament(self) -> None:
        """Leave with no question asked, for the screen that says how the player stands, if they have a part."""
        self.is_ours = False
        self.call.has_news |= self.club.entry.state in (*ENTERED, "over")
        self.scene.want_dialog("leave")

    def _results_were_up_for(self, seconds: float) -> bool:
        return self.scene.results_up and self.scene.results_older_at(seconds) is None

    def delays_next_match(self) -> bool:
        return self.is_ours and self.feed.match is not None and not self._results_were_up_for(RESULT_TIME)

    def delays_news(self) -> bool | None:
        if not self.table_id:
            return None
        return not self._results_were_up_for(LAST_RESULT_TIME if self.is_ours else RESULT_TIME)

    def wake_at(self) -> float | None:
        if not self.table_id:
            return None
        return earliest(*map(self.scene.results_older_at, (RESULT_TIME, LAST_RESULT_TIME)))

    def prompt(self) -> Wording | None:
        scene = self.scene
        if self.table_id and scene.results_up:
            own_part = club_words.own_part(self.club) or tr("That match is over.")
            text = f"{self._place_in_last_match()} {own_part}".strip()
            how = scene.settings.instruction(
                keys=tr("Press Enter to carry on."), touch=tr("Tap the gold button to carry on.")
            )
            return Wording(text, f"{text} {how}")
        if self.is_ours and self.club.tournament.on_hold and self._waits_for_an_absent_rival:
            return plainly(boards.on_hold())
        if self.is_ours and scene.playback is None and scene.table and len(scene.table.seats) < 2:
            if rival := self.club.entry.rival:
                return plainly(tr("Waiting for {name} to come.", name=rival))
            return plainly(tr("Waiting for your rival to come."))
        return None

    def _place_in_last_match(self) -> str:
        """Say that the places on show are only the match's, once a league's own places are known. Otherwise ""."""
        scene = self.scene
        league_is_over = self.club.tournament.kind == "league" and self.club.entry.state == "over"
        if not (league_is_over and scene.outcome) or scene.you is None:
            return ""
        result = scene.outcome.result
        if result.winner is None and result.reason != "house":
            return tr("This match was a draw.")
        return tr("You came {place} in this match.", place=endings.place(result, scene.you))

    @property
    def _waits_for_an_absent_rival(self) -> bool:
        if self.scene.playback is None:
            return self.scene.table is not None and len(self.scene.table.seats) < 2
        awaited = [self.scene.sitter(seat) for seat in self.feed.awaited_seats]
        return bool(awaited) and all(sitter and sitter.state == "away" for sitter in awaited)

    def offers(self) -> list[Offer]:
        if self.table_id and self.scene.results_up and not self.scene.results_are_fresh:
            return [Offer("carry_on", tr_as("action", "carry on"), partial(self.scene.want_dialog, "leave"))]
        return []

    def add_to(self, view: TableView) -> TableView:
        if self._has_nothing_to_show:
            return structs.replace(view, room=None)
        if self.is_ours and view.room:
            rival = Chair(self.club.entry.rival, taken=False, state=tr_as("seat", "on the way"))
            chairs = tuple(chair if chair.taken else rival for chair in view.room.chairs)
            title = boards.tournament_title(self.club.tournament)
            return structs.replace(view, room=WaitingRoomView(view.room.about, (title,), chairs))
        if self.table_id and view.results:
            # The table has only this one match, so there is no tally of wins.
            placings = tuple(structs.replace(each, wins_text="", stars="") for each in view.results.placings)
            seconds = self.club.entry.seconds
            countdown = tr("{seconds}s", seconds=seconds) if seconds else ""
            spoken = tuple(line for line in view.results.spoken if line != view.results.tally)
            results = structs.replace(view.results, placings=placings, tally="", spoken=spoken)
            return structs.replace(view, results=results, countdown=countdown)
        return view


class TournamentNews(Part):
    """Tells someone at a casual table about the tournament, and offers a way to it."""

    def __init__(self, here: TournamentMatch, players: SecondPlayer) -> None:
        self.here = here
        self.players = players
        self.scene = here.scene
        self.club = here.club
        self.call = here.call
        self.session = here.feed.session
        self._told = ""
        self._could_deal_instead = False

    @property
    def _leads(self) -> bool:
        """Whether the sign-up takes Enter and the gold button. It never does so in the person's own match."""
        table = self.scene.table
        if not (table and self.call.leads_to_sign_up):
            return False
        is_free = table.you is None or (table.phase == "waiting" and self.scene.stage != "playing")
        return is_free and self.session.online and not (self.here.table_id or self.scene.settings.scripted)

    def settle(self) -> None:
        if self._could_deal_instead and self.session.consents:  # which is a way of saying no
            self.call.note_answer()
        self._could_deal_instead = self._leads and not self.session.consents
        if self.scene.table and self.call.on_duty and not self.here.table_id and (news := self._news()) != self._told:
            self._told = news
            if news:
                self.scene.story.say(news)

    def _news(self) -> str:
        entry = self.club.entry
        if entry.state == "open":
            return self.scene.settings.instruction(
                keys=tr("A tournament is open! Press E to join in."),
                lines=tr("A tournament is open! Type E to join in."),
                touch=tr('A tournament is open! Tap "sign up" to join in.'),
            )
        if self.call.has_news and entry.state == "none":
            return "" if self.call.ran_to_its_end else club_words.called_off()
        if self.call.has_news and self.club.tournament.stage == "over":
            return f"{boards.tournament_state(self.club.tournament)} {club_words.own_part(self.club)}"
        if entry.rival:
            return tr("The tournament needs you in a moment, to play {name}.", name=entry.rival)
        if club_words.has_matches_left(self.club):
            return tr("You are in the tournament, and will be called to your match.")
        return ""

    def offers(self) -> list[Offer]:
        if self.here.table_id:
            return []
        if self._leads:
            return [
                Offer("tournament", tr_as("action", "sign up"), self._sign_up).leading(),
                Offer("not_now", tr_as("action", "later"), self.call.note_answer),
            ]
        if self.call.on_duty and self.club.entry.state == "open":
            return [Offer("tournament", tr_as("action", "sign up"), self._sign_up)]
        if self.call.has_news and not self.players.committed:
            return [Offer("tournament", tr_as("action", "tournament"), partial(self.scene.want_dialog, "leave"))]
        return []

    def add_to(self, view: TableView) -> TableView:
        if not self._leads or self.scene.results_are_fresh:
            return view
        text = self.scene.settings.instruction(
            keys=tr("A tournament is open! Press Enter to sign up."),
            touch=tr("A tournament is open! Tap the gold button to sign up."),
        )
        return structs.replace(view, prompt=plainly(text))

    def _sign_up(self) -> None:
        """Enter the tournament, and go to its screen. A match in progress goes on until the tournament calls."""
        self.club.enter(True)
        if not self.players.committed:
            self.call.has_news = True
            self.scene.want_dialog("leave")
