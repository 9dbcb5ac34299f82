"""The shuffle that players can check.

Each player sends the hash of a random value. The server commits to those hashes and to the hash of its own seed. Only
then do the players open their values. The deal comes from the seed and all the values, so nobody can choose it.
"""

from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct, json

from war_game.events import Move, Result
from war_game.match import ENGINE, Match
from war_game.rules import parse_rules
from war_protocol.text import Text
from war_words import tr

SECRET_SIZE = 32
Secret = Annotated[bytes, Meta(min_length=SECRET_SIZE, max_length=SECRET_SIZE)]
Share = Annotated[bytes, Meta(max_length=SECRET_SIZE)]
"""A seat's random value, or the hash of that value. Empty for a house bot."""
Names = Annotated[list[Text], Meta(min_length=1, max_length=4)]


def hashed(secret: bytes) -> bytes:
    """Return the hash of a random value. A house bot's empty value stays empty."""
    return sha256(secret).digest() if secret else b""


def _digest(*parts: bytes) -> bytes:
    """Hash several parts, each with its length, so that no two lists of parts run together the same way."""
    return sha256(b"".join([len(part).to_bytes(4) + part for part in parts])).digest()


class Commit(Struct, tag="commit", frozen=True):
    """The server's commitment to a deal, which it makes before it knows any seat's random value."""

    rules: Text
    names: Names
    seed_hash: Secret
    hashes: list[Share]
    restarts: list[Text]
    """The ids of the commitments that were abandoned on the way to this one."""

    @property
    def id(self) -> str:
        """The match's id: a hash of every field of the commitment."""
        texts = [text.encode() for text in (self.rules, *self.names, *self.restarts)]
        return _digest(b"war commit", self.seed_hash, *self.hashes, *texts)[:12].hex()


def _spelled_out(move: Move) -> list[object]:
    """Return the fields of a move that go into the record code."""
    if move.finish:
        return [move.n, "called"] if move.called else [move.n]
    return [move.n, move.choices] if move.seat is None else [move.n, move.seat, move.why]


class Record(Struct, omit_defaults=True):
    """Everything that is needed to replay a match. It stays on the server until the match is over."""

    engine: int
    rules: Text
    names: Names
    seed: Secret
    values: list[Share]
    restarts: list[Text]
    moves: list[Move] = []
    result: Result | None = None

    def commit(self) -> Commit:
        """Return the commitment that the server must have made for this match."""
        return Commit(self.rules, self.names, hashed(self.seed), list(map(hashed, self.values)), self.restarts)

    @property
    def code(self) -> str:
        """A short hash for people to compare. Unlike the match's id, it covers the moves and the result too.

        The fields are listed one by one, so that the code stays the same when a later release adds a field.
        """
        end = self.result
        moves = list(map(_spelled_out, self.moves))
        result = [end.winner, end.places, end.reason, end.rounds, end.wars, end.counts] if end else None
        whole = [self.engine, self.commit().id, len(self.names), moves, result]
        digits = sha256(json.encode(whole)).hexdigest().upper()
        return "-".join(digits[at : at + 4] for at in range(0, 16, 4))

    def played(self) -> Match:
        """Replay the match, and return it as it stood at its end."""
        match = self.deal()
        for _ in match.replay(self.moves):
            pass
        return match

    def deal(self) -> Match:
        """Return the match as it stood before its first reveal. Raises ValueError if it cannot be dealt."""
        if self.engine != ENGINE:
            raise ValueError(
                tr("It was played by engine version {theirs}, and this is {ours}.", theirs=self.engine, ours=ENGINE)
            )
        if len(self.values) != len(self.names):
            raise ValueError(tr("Its seats and their randomness differ in number."))
        return Match(parse_rules(self.rules), len(self.names), _digest(b"war deal", self.seed, *self.values))
