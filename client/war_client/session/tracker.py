"""One match, as a client follows it."""

from collections.abc import Sequence

from war_game.cards import Card, rank
from war_game.errors import BadInput
from war_game.events import Ask, Reveal
from war_game.options import ROUND_LIMIT
from war_game.rules import parse_rules
from war_protocol.fairness import Record
from war_protocol.messages import Defaulted, Snapshot, Table, Waiting
from war_protocol.verify import Evidence, verify
from war_protocol.wire import pack
from war_words import tr

MAX_REVEALS = 10 * ROUND_LIMIT


def require(condition: object, message_type: str) -> None:
    """Raise BadInput unless the condition holds. `message_type` is the name on the wire of what the server sent."""
    if not condition:
        raise BadInput(tr("It sent a message of type '{type}' that does not fit the match.", type=message_type))


class MatchTracker:
    """The state of one match at a client, and the evidence that it gathers to verify the match at its end."""

    def __init__(self, snapshot: Snapshot, evidence: Evidence) -> None:
        self.id, self.names, self.you = snapshot.match, snapshot.names, snapshot.you
        self.seat_ids = snapshot.ids  # to find each seat in a `table` message
        self.rules = parse_rules(snapshot.rules)
        self.evidence = evidence
        require(self.you is None or self.you < len(self.names), "snapshot")
        self.now = snapshot.reveals[0]
        self.ask: Ask | None = None  # the question that we have yet to answer
        self.waiting: Waiting | None = None
        self.flipped = 0  # the number of the last reveal that we have flipped for
        self.would_finish = False  # whether our offer to finish early stands
        self.reconnects = 0
        self.present = 0  # the number of the latest reveal in the last snapshot. Those up to it are old news
        self.players = [""] * len(self.names)  # each seat's player id, if it has one
        self.latest_names = list(self.names)  # `names` are those of the deal, which the record must keep
        self.record: Record | None = None  # this, the history and the problems are set when the match ends
        self.history: list[Reveal] = []
        self.problems: list[str] = []

    @property
    def in_play(self) -> bool:
        """Whether we have a seat in this match, are not out, and the match is still going on."""
        return self.record is None and self.you is not None and self.you not in self.now.out

    @property
    def moved(self) -> bool:
        """Whether we have flipped or chosen for the next reveal, and so are waiting for others."""
        return self.ask is None and (self.flipped > self.now.n or self.now.n + 1 in self.evidence.choices)

    @property
    def verified(self) -> bool:
        return self.record is not None and not self.problems

    def note_players(self, table: Table) -> None:
        """Learn who has each seat, and what they are called now."""
        for sitter in table.seats:
            if self.record is None and sitter.id in self.seat_ids:
                seat = self.seat_ids.index(sitter.id)
                self.players[seat] = sitter.player
                self.latest_names[seat] = sitter.name

    def see(self, reveal: Reveal) -> None:
        """Take the next reveal, and keep it as evidence. Its shape is checked here, so later code can trust it."""
        seats = len(self.names)
        require(len(reveal.counts) == seats and reveal.n < MAX_REVEALS, "reveal")
        tallies = (reveal.scores, reveal.wars_won, reveal.points)
        by_seat = (reveal.cards, reveal.down, reveal.stakes, reveal.prisoners, *tallies)
        require(set(map(len, by_seat)) <= {0, seats}, "reveal")
        if reveal.second:
            require(len(reveal.cards) == len(reveal.second) == len(reveal.answers) == seats, "reveal")
            pairs = zip(reveal.cards, reveal.second, strict=True)
            require(all(self._is_pair(pair) for pair in pairs if any(pair)), "reveal")
        named = [reveal.winner or 0, *reveal.out, *reveal.sitting_out]
        for note in reveal.notes:
            named += [note.seat or 0, note.other or 0]
        require(max(named) < seats and len(named) < 100, "reveal")
        packed = pack(reveal)
        if self.evidence.reveals.setdefault(reveal.n, packed) != packed:
            self.problems.append(tr("Reveal {number} was shown twice, differently.", number=reveal.n))
        self.now, self.ask, self.waiting = reveal, None, None

    def _is_pair(self, cards: Sequence[Card]) -> bool:
        """Whether these are two cards that a sum of this game could be made from."""
        rules = self.rules
        if not rules.is_maths or len(cards) != 2:
            return False
        return rank(cards[0]) in rules.ranks and rank(cards[1]) in (rules.tables or rules.ranks)

    def has_answered(self, ask: Ask) -> bool:
        """Whether this question repeats one that we have already answered."""
        return ask.n == self.now.n + 1 and self.evidence.asks.get(ask.n) == ask and ask.n in self.evidence.choices

    def hear(self, message: Ask | Waiting | Defaulted) -> None:
        """Take a question or a notice about the next reveal."""
        require(message.n == self.now.n + 1, str(message.__struct_config__.tag))
        if isinstance(message, Waiting):
            require(all(seat < len(self.names) for seat in message.seats), "waiting")
            self.waiting = message
        elif isinstance(message, Defaulted):
            self.ask = None
            self.evidence.doubtful.add(message.n)
        else:
            require(self.in_play and (message.kind in ("bet", "war") or 0 < len(message.cards) < 64), "ask")
            require(message.kind != "answer" or self._is_pair(message.cards), "ask")
            self.ask = self.evidence.asks[message.n] = message

    def end(self, record: Record) -> None:
        """Take the record of the finished match, and verify it against what we were shown."""
        result, seats = record.result, len(self.names)
        require(result and len(result.places) == len(result.counts) == seats > (result.winner or 0), "end")
        require(result and len(result.points) in (0, seats), "end")
        history, problems = verify(record, self.evidence)
        self.record, self.ask, self.waiting = record, None, None
        as_shown = record.names == self.names and record.rules == self.rules.text
        self.history = history if as_shown else []
        self.problems += problems
        if not as_shown and not problems:
            self.problems.append(tr("The record has other rules or seats than were shown."))
