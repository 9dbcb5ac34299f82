"""Finished matches, kept as files that can be watched and checked offline."""

import re
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from war_client.session import files, replay_names
from war_client.session.newer_rules import are_known
from war_client.session.tracker import MatchTracker
from war_game.deals import parse_piles
from war_game.events import Reveal, SeatIndex
from war_game.match import ENGINE, Match
from war_game.rules import parse_rules
from war_protocol.fairness import Record, hashed
from war_protocol.names import clean_name, free_name
from war_protocol.text import Text
from war_protocol.verify import Evidence, verify
from war_protocol.wire import pack
from war_shell import Failure
from war_words import Phrase, tr


class Simulated(Struct):
    """How the simulator dealt a match: from a key of its own, or from given piles.

    Its hash takes the place of the seed in the record, so that the match's id covers it.
    """

    key: bytes
    piles: str

    @property
    def seed(self) -> bytes:
        return hashed(b"war simulated" + pack(self))

    def deal(self, record: Record) -> Match:
        rules = parse_rules(record.rules)
        piles = parse_piles(self.piles, rules) if self.piles else None
        if record.seed != self.seed or (piles and len(piles) != len(record.names)):
            raise ValueError(tr("Its deal is not the one that it was played with."))
        return Match(rules, len(record.names), self.key, piles)


class Replay(Struct, omit_defaults=True):
    """What a replay file holds."""

    match: Text
    you: SeatIndex | None
    record: Record
    problems: list[Text]
    """How the record differed from what this client saw, which the record alone cannot show."""
    simulated: Simulated | None = None


def keep(folder: Path, match: MatchTracker) -> Path:
    """Save a finished match in this folder, and return the new file."""
    assert match.record
    serial = 1 + max(map(_serial, folder.glob("*.war")), default=0)
    # Nothing that a peer wrote goes into the file's name.
    path = folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{match.record.commit().id[:8]}-{serial}.war"
    problems = [problem[:500] for problem in match.problems[:20]]
    if match.record.engine > ENGINE:  # we could not check it, so it has not failed: it will open after an upgrade
        problems = []
    files.write(path, Replay(match.id, match.you, match.record, problems))
    replay_names.add(folder, match)
    return path


def keep_simulated(path: Path, simulated: Simulated, strategies: list[str], match: Match) -> None:
    """Save a match that the simulator played, with each seat named after its strategy."""
    names: list[str] = []
    for strategy in strategies:
        names.append(free_name(clean_name(strategy) or "Bot", names.__contains__))
    game, values = match.game, [b""] * len(names)
    record = Record(ENGINE, game.rules.text, names, simulated.seed, values, [], match.moves, game.result)
    files.write(path, Replay(record.commit().id, None, record, [], simulated))


def latest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.war"), key=lambda path: (_serial(path), path.name), reverse=True)


def _serial(path: Path) -> int:
    """Return the number at the end of a replay's name, or 0 for the first release's, which have none.

    Replays are ordered by it and not by date, since the clock may be wrong.
    """
    found = re.search(r"-\d{6}-[0-9a-f]{8}-(\d+)$", path.stem)
    return int(found[1]) if found else 0


def check(path: Path) -> tuple[Replay, list[Reveal]]:
    """Read and verify a replay, and return it with its reveals. Raises Failure if anything is wrong."""
    replay = files.read(path, Replay, Phrase("{path} is damaged, or is not a War replay."))
    if _is_from_newer_release(replay):
        raise Failure(files.FROM_NEWER_RELEASE(path=path))
    deal = replay.simulated.deal if replay.simulated else Record.deal
    history, problems = verify(replay.record, Evidence(replay.match), deal)
    if replay.problems:
        raise Failure(
            tr(
                "{path} failed verification when it was played. {problems}",
                path=path,
                problems=" ".join(replay.problems),
            )
        )
    if problems or (replay.you or 0) >= len(replay.record.names):
        raise Failure(tr("{path} has been altered. {problems}", path=path, problems=" ".join(problems)))
    return replay, history


def conflicts(replay: Replay, own_files: list[Path]) -> list[str]:
    """Compare a replay with this account's own copies of the match. Return a sentence for each that disagrees.

    A copy that is itself damaged or altered is ignored.
    """
    found = []
    for path in own_files:
        with suppress(Failure):
            own = files.read(path, Replay)
            if own.match != replay.match:
                continue
            if own.problems:
                found.append(
                    tr(
                        "Your own copy failed verification when it was played. {problem} See {path}",
                        problem=own.problems[0],
                        path=path,
                    )
                )
            elif (code := own.record.code) != replay.record.code:
                if not _is_from_newer_release(own):
                    check(path)
                found.append(
                    tr(
                        "Your own copy of this match differs: it has the record code {code}. See {path}",
                        code=code,
                        path=path,
                    )
                )
    return found


def _is_from_newer_release(replay: Replay) -> bool:
    """Whether the replay needs an engine or rules that this release lacks.

    The match's id covers the rules. If it does not fit them, they are not new: the file has been altered.
    """
    record = replay.record
    return record.engine > ENGINE or (not are_known(record.rules) and record.commit().id == replay.match)
