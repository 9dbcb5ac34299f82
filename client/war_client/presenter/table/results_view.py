"""The view of a match's end: places, the running score, and a chart of how it went."""

from collections.abc import Sequence

from war_client.presenter import sentences, verdict
from war_client.presenter.table.practice import practice
from war_client.presenter.view import Chart, Placing, ResultsView, Wording
from war_game.events import Reveal
from war_game.marking import mark
from war_game.rules import Rules, parse_rules
from war_protocol.fairness import Record
from war_protocol.messages import Table

MOST_SAMPLES = 256


class Ending:
    """What takes the whole history to work out is worked out once."""

    def __init__(
        self,
        record: Record,
        names: Sequence[str],
        history: Sequence[Reveal],
        problems: Sequence[str],
        checked_by_host: bool,
        player: int | None = None,
    ) -> None:
        """`player` is the seat whose own sums are told."""
        assert record.result
        self.result, self.names, self.verified = record.result, names, not (problems or record.is_newer)
        self.verdict, self.code = verdict.verdict(record, problems, checked_by_host), verdict.record_code(record)
        self.biggest_war = sentences.biggest_war(history, names)
        self.finished_early = any(move.finish for move in record.moves)
        self.chart = _chart(history) if len(history) > 1 else None
        self.practice: list[Wording] = []
        if history and player is not None and (rules := parse_rules(record.rules)).is_maths:
            self.practice = practice(rules, mark(record.played(), player))

    def is_worth_celebrating(self, you: int | None, table: Table | None) -> bool:
        """Nobody cheers for the house."""
        if self.result.winner is None:
            return False
        people = [sitter.name for sitter in table.seats if sitter.state != "house"] if table else []
        return self.result.winner == you or self.names[self.result.winner] in people

    def view(self, rules: Rules, you: int | None, table: Table | None) -> ResultsView:
        result = self.result
        sitters = {sitter.name: sitter for sitter in table.seats} if table else {}
        headline, summary = sentences.headline(result, self.names, you), sentences.summary(result)
        if self.finished_early:
            summary = f"Finished early, by agreement. {summary}"
        placings, spoken = [], [f"{headline} {summary}"]
        for seat in sorted(range(len(self.names)), key=result.places.__getitem__):
            name, place = self.names[seat], sentences.place(result, seat)
            held = sentences.counted(result.counts[seat], sentences.unit(rules))
            if sitter := sitters.get(name):
                wins = sentences.counted(sitter.wins, "win")
                placings.append(Placing(seat, place, name, held, wins, "rematch?" if sitter.ready else ""))
                spoken.append(f"{place}: {name}, with {held} and {wins} at this table.")
            else:
                placings.append(Placing(seat, place, name, held, "left" if table else "", ""))
                spoken.append(f"{place}: {name}, with {held}.")
        spoken += [line.spoken for line in self.practice]
        spoken += filter(None, [self.biggest_war, self.verdict, self.code])
        facts = tuple(filter(None, [summary, self.biggest_war]))
        return ResultsView(
            headline=headline,
            placings=tuple(placings),
            facts=facts,
            verdict=self.verdict,
            verified=self.verified,
            code=self.code,
            chart=self.chart,
            spoken=tuple(spoken),
            practice=tuple(line.text for line in self.practice),
        )


def _chart(history: Sequence[Reveal]) -> Chart:
    count, last = min(len(history), MOST_SAMPLES), history[-1]
    reveals = [history[(len(history) - 1) * index // (count - 1)] for index in range(count)]
    if last.scores:
        samples = tuple(tuple(reveal.scores or [0] * len(reveal.counts)) for reveal in reveals)
    else:
        samples = tuple(tuple(reveal.counts) for reveal in reveals)
    title = "cards won" if last.scores else "chips" if any(reveal.house for reveal in reveals) else "cards held"
    return Chart(samples, zero_is_out=not last.scores, axis=f"round {last.round:,}", title=title)
