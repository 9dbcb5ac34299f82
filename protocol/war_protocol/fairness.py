"""The shuffle that players can check: everyone commits to randomness, and only then does anyone open it."""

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
"""A seat's randomness, or its hash. Empty for a house bot."""
Names = Annotated[list[Text], Meta(min_length=1, max_length=4)]


def hashed(secret: bytes) -> bytes:
    return sha256(secret).digest() if secret else b""


def _digest(*parts: bytes) -> bytes:
    return sha256(b"".join([len(part).to_bytes(4) + part for part in parts])).digest()


class Commit(Struct, tag="commit", frozen=True):
    """The server's promise, made before it knows any seat's randomness."""

    rules: Text
    names: Names
    seed_hash: Secret
    hashes: list[Share]
    restarts: list[Text]
    """The ids of the commitments that were abandoned on the way to this one."""

    @property
    def id(self) -> str:
        """Names the match, and covers everything above."""
        texts = [text.encode() for text in (self.rules, *self.names, *self.restarts)]
        return _digest(b"war commit", self.seed_hash, *self.hashes, *texts)[:12].hex()


def _spelled_out(move: Move) -> list[object]:
    if move.finish:
        return [move.n, "called"] if move.called else [move.n]
    return [move.n, move.choices] if move.seat is None else [move.n, move.seat, move.why]


class Record(Struct, omit_defaults=True):
    """A whole match. It stays on the server until the match is over."""

    engine: int
    rules: Text
    names: Names
    seed: Secret
    values: list[Share]
    restarts: list[Text]
    moves: list[Move] = []
    result: Result | None = None

    def commit(self) -> Commit:
        return Commit(self.rules, self.names, hashed(self.seed), list(map(hashed, self.values)), self.restarts)

    @property
    def is_newer(self) -> bool:
        """Whether a later engine played it, so that this one can neither verify its cards nor fault them."""
        return self.engine > ENGINE

    @property
    def code(self) -> str:
        """For people to compare. The match's id covers only the deal: this covers the moves and the result too.

        It names each field, so that it stays the same when a later release adds one.
        """
        end = self.result
        moves = list(map(_spelled_out, self.moves))
        result = [end.winner, end.places, end.reason, end.rounds, end.wars, end.counts] if end else None
        whole = [self.engine, self.commit().id, len(self.names), moves, result]
        digits = sha256(json.encode(whole)).hexdigest().upper()
        return "-".join(digits[at : at + 4] for at in range(0, 16, 4))

    def played(self) -> Match:
        """The match as it stood at its end."""
        match = self.deal()
        for _ in match.replay(self.moves):
            pass
        return match

    def deal(self) -> Match:
        """The match as it stood before its first reveal."""
        if self.engine != ENGINE:
            raise ValueError(
                tr("It was played by engine version {theirs}, and this is {ours}.", theirs=self.engine, ours=ENGINE)
            )
        if len(self.values) != len(self.names):
            raise ValueError(tr("Its seats and their randomness differ in number."))
        return Match(parse_rules(self.rules), len(self.names), _digest(b"war deal", self.seed, *self.values))
