"""The player who is signed in: how they are shown, when they are offered secret pictures, and when they change."""

from war_client.presenter.clock import Clock
from war_client.presenter.tournament_call import STILL_IN
from war_client.presenter.view import PlayerView
from war_client.session.session import Session
from war_protocol import club
from war_protocol.pictures import emoji_of
from war_words import tr

TIME_FOR_RESULTS = 6.0
"""Seconds after a match before its player is made into someone else, so that they see how it ended."""


class OwnPlayer:
    """Follows the player of one connection, whichever page is up."""

    def __init__(self, session: Session, clock: Clock) -> None:
        self.session = session
        self.membership = session.club
        self.clock = clock
        self.signed_in = False  # False while a flow is still finding out who is playing
        self.offers_pictures = False
        self._has_offered = False
        self._in_a_match = False
        self._free_at = 0.0

    def view(self) -> PlayerView | None:
        if not (self.signed_in and self.membership.name):
            return None
        offer = tr("Choose secret pictures?") if self.offers_pictures else ""
        return PlayerView(self.membership.name, emoji_of(self.membership.animal), offer)

    @property
    def awaits_a_break(self) -> bool:
        """Whether there is anything for `settle` to time."""
        membership = self.membership
        to_offer = membership.you.offer_pictures and not self._has_offered
        return bool(self.signed_in and (to_offer or self.offers_pictures or membership.asking_to_be or self.let_in_as))

    def settle(self, match_on_screen: bool) -> None:
        """Keep up with the screen. Pictures are offered beside the page, from the end of one match until the next."""
        in_a_match = self.is_playing or (match_on_screen and self.session.ticket is not None)
        if self._in_a_match and not in_a_match:
            self._free_at = self.clock.now + TIME_FOR_RESULTS
        self._in_a_match = in_a_match
        if in_a_match:
            self.offers_pictures = False
        elif self.membership.you.offer_pictures and not self._has_offered:
            self._has_offered = self.offers_pictures = True
            self.session.send(club.Edit(declines_pictures=True))  # so that no other device offers them again

    @property
    def is_playing(self) -> bool:
        """Whether the player, or a second one at this screen, has a match to finish."""
        ticket = self.session.ticket
        return self.session.committed or bool(ticket and ticket.companion and ticket.companion.commit)

    @property
    def is_in_a_tournament(self) -> bool:
        return self.membership.entry.state in STILL_IN

    @property
    def let_in_as(self) -> club.Face | None:
        """The player whom the host has agreed that this person is."""
        answer = self.membership.host_answer
        return self.membership.latest(answer.face) if self.signed_in and isinstance(answer, club.LetIn) else None

    @property
    def switch_at(self) -> float | None:
        """When to become `let_in_as`. It is None while that would leave a match or a tournament."""
        if not self.let_in_as or self._in_a_match or self.is_playing or self.is_in_a_tournament:
            return None
        return self._free_at
