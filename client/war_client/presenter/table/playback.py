"""Puts reveals on show one at a time, in order, at a pace that people can follow."""

from collections import deque
from collections.abc import Callable, Sequence

from war_client.presenter import sums
from war_client.presenter.clock import Clock
from war_client.presenter.sentences import chant
from war_game.cards import NO_CARD, Card
from war_game.events import Note, Reveal
from war_game.rules import Rules
from war_game.war.rescue import before_rescues, rescues

TURN = 5
"""The beat of a war on which the last cards turn. The chant ends just before it, so a short one starts after 0."""
STAKES = TURN + 1
"""The beat on which the face-down cards are shown."""
TIME_TO_READ = 3.0
"""Seconds for which a reveal stays up if it corrects the person's sum, or puts them out."""
LANDED = 5
"""The step of a rescue on which its cards arrive. Step 0 shows the empty pile, and between the two the cards cross."""
RESCUE_STEPS = (1.2, 0.2, 0.2, 0.2, 0.2, 1.4)
"""The seconds that each step of a rescue lasts. At a fast pace they are shorter."""
QUICKEST = 0.5
"""The least share of its time that a rescue is given."""


class Playback:
    """The reveal on show, this round's cards as they lie, and the reveals that are waiting for their turn."""

    def __init__(
        self, rules: Rules, first: Reveal, acts_out_wars: bool, clock: Clock, shown: Callable[[Reveal], None]
    ) -> None:
        self.rules = rules
        self.acts_out_wars = acts_out_wars
        self.clock = clock
        self.shown = shown  # called with each reveal once it is fully on show
        self.queue: deque[Reveal] = deque()
        self.dwell = 0.0  # seconds that a reveal stays up before the next
        self.live = True  # False for a replay
        self.held = False  # True while a replay is paused
        self.yours: set[int] = set()  # the seats that are played at this screen
        self.keeps_up = False  # whether to skip old rounds once none of `yours` is still in, in the reveal on show
        self.went_out: dict[int, Reveal] = {}  # by seat, for those that we saw go out
        self._read_until = 0.0  # until then, nothing replaces the reveal that has put one of `yours` out
        self.due: float | None = None  # when the reveal or the beat on show has had its time
        self.war: Reveal | None = None  # the reveal being acted out
        self.beat = 0
        self.rescue: Reveal | None = None  # the reveal whose rescues are being acted out
        self.rescue_step = 0
        self._calls: tuple[str, ...] = ()  # the whole chant for `war`
        self._before_war: list[list[Card]] = []  # `laid` as it was when `war` began
        self.jump(first)

    def jump(self, reveal: Reveal) -> None:
        """Start afresh from this reveal."""
        self.queue.clear()
        self.now = self.turned = reveal  # `turned` is the latest reveal with cards
        self.war = self.rescue = self.due = None
        self._read_until = 0.0
        self._clear_the_table()
        self._turn(reveal)
        self._show_stakes(reveal)

    def _clear_the_table(self) -> None:
        seats = self.now.counts
        self.laid: list[list[Card]] = [[] for _ in seats]  # this round's cards; NO_CARD lies face down
        self.staked = [0] * len(seats)  # top cards that prisoners have replaced this round
        self.against = [NO_CARD] * len(seats)  # in Casino War, the house's card that each seat last played against
        self.standing: set[int] = set()  # the seats that had nothing to lay in `turned`, and show an earlier card
        self.notes: list[Note] = []  # of all this round's reveals so far

    @property
    def caught_up(self) -> bool:
        """Whether every reveal has been put on show. A rescue may still be going on, which need not delay a flip."""
        return not self.queue and self.war is None

    @property
    def has_more_to_show(self) -> bool:
        """Whether anything waits for `due`. If not, nobody need be woken for it."""
        return bool(self.queue or self.war or self.rescue)

    @property
    def latest(self) -> Reveal:
        """The last reveal that has arrived, whether or not it has been shown."""
        return self.queue[-1] if self.queue else self.war or self.now

    @property
    def chant(self) -> str:
        return " ".join(self._calls[: self._calls_made]) if self.war and self.beat < TURN else ""

    @property
    def _calls_made(self) -> int:
        return len(self._calls) - (TURN - 1 - self.beat)

    def push(self, reveal: Reveal) -> None:
        self.wake()
        self.queue.append(reveal)
        self.resume()

    def wake(self) -> None:
        if self.due is not None and self.due <= self.clock.now:
            self.due = None
            if self.war:
                self._next_beat()
            elif self.rescue:
                self._next_rescue_step()
            self.resume()

    def resume(self) -> None:
        """Put up the next reveal, unless the last has yet to have its time."""
        if self._is_being_read:
            return
        if self.keeps_up and self.queue and self.yours.issubset(self.now.out):
            self._skip_to_round(self.queue[-1].round - 1)
        while self.queue and not self.war and not (self.queue[0].cards and (self.due is not None or self.held)):
            self._begin(self.queue.popleft(), act_out=True)
            if self._is_being_read:
                return

    @property
    def _is_being_read(self) -> bool:
        return self.rescue is not None or self.clock.now < self._read_until

    def _backlog(self) -> int:
        """How many reveals are waiting, as far as the first that puts one of `yours` out."""
        if not self.queue:
            return 0
        still_in = self.yours.difference(self.now.out)
        if not (still_in.intersection(self.queue[-1].out)):
            return len(self.queue)
        return next(count for count, reveal in enumerate(self.queue, 1) if still_in.intersection(reveal.out))

    def hurry(self) -> bool:
        """A key was pressed: skip to the end of what is being shown. Return whether there was anything to skip."""
        behind = not self.caught_up
        if self.rescue and not self.live:  # in a replay, the rescue is a step of its own
            had_landed = self.rescue_step == LANDED
            self.finish_rescue()
            if not had_landed:
                self.due = self.clock.now + self._seconds_each()
                return True
        if self._is_being_read:
            return behind
        self.due = None
        if self.war:
            self._finish_war()
        elif backlog := self._backlog():
            self.step(backlog if backlog > 8 and not self.held else 1, act_out=self.held)
        self.resume()
        return behind

    def skip_all(self) -> None:
        """Go straight to the latest reveal."""
        self._finish_war()
        self.step(len(self.queue))
        self.finish_rescue()
        self._read_until = 0.0
        self.due = None

    def step(self, count: int, act_out: bool = False) -> None:
        for _ in range(count):
            self._begin(self.queue.popleft(), act_out)

    def _skip_to_round(self, number: int) -> None:
        while not self.caught_up and (self.war or self.now).round < number:
            if self.war:
                self._finish_war()
            else:
                self.step(1, act_out=True)

    def _seconds_each(self) -> float:
        """How long each reveal stays up. It is less when a live match has run ahead of what is shown."""
        return min(self.dwell, 6 / max(1, self._backlog())) if self.live else self.dwell

    def _begin(self, reveal: Reveal, act_out: bool) -> None:
        self.finish_rescue()
        if reveal.cards and reveal.round != self.turned.round:
            self._clear_the_table()
        if not reveal.down:
            self._turn(reveal)
            self._end(reveal)
            return
        self.war = reveal
        self._calls = chant(self.rules, reveal)
        self._before_war = self.laid
        self.beat = TURN - 1 - len(self._calls)
        self._next_beat()
        if not (act_out and self.acts_out_wars and self._seconds_each() > 0.1):
            self._finish_war()

    def _finish_war(self) -> None:
        while self.war:
            self._next_beat()

    def _next_beat(self) -> None:
        war, self.beat = self.war, self.beat + 1
        assert war
        if self.beat < TURN:
            self._lay_face_down([self._counted_out(war, seat) for seat in range(len(war.down))])
        elif self.beat == TURN:
            self._lay_face_down(war.down)
            self._turn(war)
        if self.beat == STAKES or (self.beat == TURN and not war.stakes):
            self._show_stakes(war)
            self._end(war)
        else:
            self.due = self.clock.now + min(self._seconds_each(), 0.7) * (0.55 if self.beat < TURN - 1 else 1.3)

    def _counted_out(self, war: Reveal, seat: int) -> int:
        """How many cards a seat has laid so far in the chant: one to each number, and any others on the last number."""
        turns_cards = war.cards and war.cards[seat] and not self._stands(war, seat)
        in_all = war.down[seat] + (self.rules.cards_up if turns_cards else 0)
        return in_all if self.beat >= TURN - 2 else min(in_all, self._calls_made)

    def _lay_face_down(self, counts: Sequence[int]) -> None:
        self.laid = [cards + [NO_CARD] * count for cards, count in zip(self._before_war, counts, strict=True)]

    def _turn(self, reveal: Reveal) -> None:
        if reveal.cards:
            self.standing = {seat for seat in range(len(reveal.cards)) if self._stands(reveal, seat)}
        for seat, card in enumerate(reveal.cards):
            if card and seat not in self.standing:
                pair = sums.pair(reveal, seat)
                self.laid[seat] += sums.own_cards(self.rules, pair) if pair else [card]
                self.against[seat] = reveal.house
        self.notes += reveal.notes
        for note in reveal.notes:
            if note.kind == "prisoner" and note.seat is not None and self.now.prisoners:
                laid_down = reveal.down[note.seat] if reveal.down else 0
                if self.pile(note.seat) > laid_down:
                    self.staked[note.seat] += 1
        if reveal.cards:
            self.turned = reveal

    def _stands(self, reveal: Reveal, seat: int) -> bool:
        """Whether the seat had nothing to lay in this war, so that what it turned before still counts."""
        before = self.now
        return reveal is not before and before.at_war and before.counts[seat] == self.staked[seat]

    def pile(self, seat: int) -> int:
        """How many cards a seat has to turn, prisoners aside."""
        prisoners = len(self.now.prisoners[seat]) if self.now.prisoners else 0
        staked = self.staked[seat] if self.now.at_war else 0
        return self.now.counts[seat] - prisoners - staked

    def _show_stakes(self, reveal: Reveal) -> None:
        for seat, stakes in enumerate(reveal.stakes):
            hidden = list(stakes)
            older_first = [card or (hidden.pop() if hidden else card) for card in reversed(self.laid[seat])][::-1]
            self.laid[seat] = hidden + older_first  # any left over were laid before we arrived

    def _end(self, reveal: Reveal) -> None:
        leaving = [seat for seat in reveal.out if seat not in self.now.out]
        self.went_out.update(dict.fromkeys(leaving, reveal))
        self.now = reveal
        self.war = None
        if reveal.cards:
            self.due = self.clock.now + self._seconds_each() * (2 if reveal.wars else 1)
        if self.due and self.acts_out_wars and reveal.second and self._has_own_mistake(reveal):
            self.due = max(self.due, self.clock.now + TIME_TO_READ)
        if self.acts_out_wars and self.yours.intersection(leaving):
            self.due = self._read_until = self.clock.now + TIME_TO_READ
        if reveal.notes and rescues(reveal):
            self._begin_rescue(reveal)
        else:
            self.shown(reveal)

    def _has_own_mistake(self, reveal: Reveal) -> bool:
        return any(reveal.answers[seat] != reveal.values[seat] for seat in self.yours)

    def _begin_rescue(self, reveal: Reveal) -> None:
        """Show the round's outcome first, with the piles as they were before anyone was rescued."""
        self.rescue = reveal
        self.now = before_rescues(reveal)
        self.shown(self.now)
        self.rescue_step = -1
        self._next_rescue_step()
        if not self.acts_out_wars:
            self.finish_rescue()

    def finish_rescue(self) -> None:
        while self.rescue:
            self._next_rescue_step()

    def _next_rescue_step(self) -> None:
        reveal = self.rescue
        assert reveal
        self.rescue_step += 1
        if self.rescue_step > LANDED:
            self.rescue = None
            self.due = self._read_until if self._is_being_read else None
            return
        share = min(1, max(QUICKEST, 2 * self._seconds_each()))
        self.due = self.clock.now + RESCUE_STEPS[self.rescue_step] * share
        if self.rescue_step == LANDED:
            self.now = reveal
            notes = [note for note in reveal.notes if note.kind == "rescue"]
            self.shown(Reveal(reveal.n, reveal.round, (), reveal.counts, notes=notes))

    @property
    def rescues_on_show(self) -> list[tuple[int, int, int]]:
        """The rescues whose cards are crossing the table, or have just arrived."""
        reveal = self.rescue if self.rescue and self.rescue_step else self.now
        return rescues(reveal) if reveal.notes else []
