"""The part for agreeing to finish a match early."""

from functools import partial

from msgspec import structs

from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.gathering import has_company
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.part import Offer, Part
from war_client.presenter.table.second_player import SecondPlayer
from war_client.presenter.view import TableView
from war_client.session.session import Event
from war_game.events import Reveal
from war_protocol import messages as m
from war_words import listed, tr, tr_as, trn

LAST_ROUND_NOTES = ("finish_early", "time_called")


class FinishingEarly(Part):
    """Offers to finish early, and keeps anyone's offer in sight until it is answered.

    Two players at one screen give one answer.
    """

    def __init__(self, feed: LiveFeed, players: SecondPlayer) -> None:
        self.feed = feed
        self.scene = feed.scene
        self.players = players
        self._settled_match = ""  # the id of a match that is known to be in its last round
        self._is_declined = False

    def hear(self, event: Event | ToCompanion) -> None:
        if isinstance(event, m.Table):
            self._notice_a_refusal(event)

    def see(self, reveal: Reveal) -> None:
        for note in reveal.notes:
            if note.kind in LAST_ROUND_NOTES and self.feed.match:
                self._settled_match = self.feed.match.id

    def _notice_a_refusal(self, table: m.Table) -> None:
        """Forget our votes once the offer has been turned down, so that they are not sent again after a drop."""
        was_declined = self._is_declined
        self._is_declined = any(sitter.declined for sitter in table.seats)
        for session in self.players.sessions_in_play:
            if session.match and self._is_declined and not was_declined:
                session.match.would_finish = False

    @property
    def _is_open(self) -> bool:
        """Whether the match could still be finished early."""
        match = self.feed.match
        return bool(match and match.id != self._settled_match and not (self.scene.outcome or self.feed.is_cut_off))

    def _voters(self) -> list[m.Sitter]:
        """The players who are still in, while the question is open. Bots of the house have no say."""
        if not ((match := self.feed.match) and self._is_open):
            return []
        sitters = [self.scene.sitter(seat) for seat in range(len(match.names)) if seat not in match.now.out]
        return [sitter for sitter in sitters if sitter and sitter.state not in ("house", "gone")]

    @property
    def _anyone_would_finish(self) -> bool:
        return self.scene.seating is not None and self.scene.seating.anyone_would_finish

    @property
    def is_proposed(self) -> bool:
        return self._anyone_would_finish and any(map(self._is_willing, self._voters()))

    @property
    def _we_agree(self) -> bool:
        return any(session.match and session.match.would_finish for session in self.players.sessions_in_play)

    def _is_willing(self, sitter: m.Sitter) -> bool:
        """Whether a player would finish. The seating may be some rounds old, but we know our own answer now."""
        is_ours = any(sitter is self.scene.sitter(seat) for seat in self.scene.own_seats)
        return sitter.finish and (self._we_agree or not is_ours)

    @property
    def _awaits_our_answer(self) -> bool:
        return self.is_proposed and bool(self.players.sessions_in_play) and not self._we_agree

    def answer(self, agree: bool) -> None:
        """Make an offer or agree to one. To disagree takes our own offer back, or turns another's down."""
        for session in self.players.sessions_in_play:
            session.agree_to_finish(agree)

    def how_it_stands(self) -> str:
        """Say who offers to finish, and ask the reader or name those awaited. It is "" if no offer is waiting."""
        voters = self._voters()
        willing = [sitter.name for sitter in voters if self._is_willing(sitter)]
        awaited = [sitter.name for sitter in voters if not self._is_willing(sitter) and sitter.state != "stand_in"]
        if not (willing and awaited):
            return ""
        offer = trn(
            "{names} offers to finish early.", "{names} offer to finish early.", len(willing), names=listed(willing)
        )
        if self._awaits_our_answer:
            return " ".join([offer, tr("Do you agree?")])
        wait = trn("{names} has yet to answer.", "{names} have yet to answer.", len(awaited), names=listed(awaited))
        return f"{offer} {wait}"

    def offers(self) -> list[Offer]:
        scene = self.scene
        if not (scene.table and self._is_open and self.players.sessions_in_play):
            return []
        if self._we_agree:
            return [Offer("finish", tr_as("action", "play on"), partial(self.answer, False))]
        if self.is_proposed:
            return [scene.dialog_offer("finish", tr_as("action", "answer the offer"))]
        keeps_someone_waiting = bool(scene.table.next) and not has_company(scene.table)
        return [scene.dialog_offer("finish", tr_as("action", "finish early"), main=keeps_someone_waiting)]

    def add_to(self, view: TableView) -> TableView:
        """Show the offer, and keep the way to answer it in sight, however many other actions there are."""
        if not (self._anyone_would_finish and (text := self.how_it_stands())):
            return view
        if self._awaits_our_answer:
            how = self.scene.settings.instruction(
                keys=tr("Press F to answer."), lines=tr("Type F to answer."), touch=""
            )
            text = f"{text} {how}".strip()
        actions = tuple(structs.replace(each, main=True) if each.id == "finish" else each for each in view.actions)
        return structs.replace(view, holdup=text, actions=actions)
