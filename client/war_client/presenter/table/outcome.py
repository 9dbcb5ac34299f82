"""How a match ended, and the view of its results: places, wins at this table, and a chart."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from war_client.presenter import endings, verdict
from war_client.presenter.results_view import Chart, Placing, ResultsView
from war_client.presenter.table.felt_view import holding
from war_client.presenter.table.practice import facts_to_practise, practice
from war_client.presenter.view import Wording
from war_game.events import Reveal
from war_game.marking import mark
from war_game.rules import Rules, parse_rules
from war_protocol.fairness import Record
from war_protocol.messages import LONGEST_MATCH, Sitter
from war_protocol.pictures import emoji_of
from war_words import tr, tr_as, trn

MOST_SAMPLES = 256

FindSitter = Callable[[int], Sitter | None]
"""Finds who has a seat of the match, if they are still at the table."""


class Outcome:
    """A finished match. Whatever takes its whole history to work out is worked out once, here."""

    def __init__(
        self,
        record: Record,
        history: Sequence[Reveal],
        problems: Sequence[str],
        checked_by_host: bool,
        player: int | None = None,
        taken_over: bool = False,
    ) -> None:
        """`player` is the seat that is told how its own sums went."""
        assert record.result
        self.result = record.result
        self.verified = not problems
        self.verdict = cache(partial(verdict.verdict, record, problems, checked_by_host, taken_over))  # takes the names
        self.code = verdict.record_code(record)
        self._last_move = record.moves[-1] if record.moves else None
        self._early_finish = next((move for move in record.moves if move.finish), None)
        wars = [reveal for reveal in history if reveal.wars and reveal.winner is not None]
        self._biggest_war = sorted(wars, key=lambda reveal: -reveal.pot)[:1]
        self._chart = _chart(history) if len(history) > 1 else None
        self._practice: list[Wording] = []
        self._to_practise: tuple[str, ...] = ()
        if history and player is not None and (rules := parse_rules(record.rules)).is_maths:
            marks = mark(record.played(), player)
            self._practice = practice(rules, marks)
            self._to_practise = facts_to_practise(rules, marks)

    def is_worth_celebrating(self, you: int | None, sitter_at: FindSitter) -> bool:
        """Whether a person won. A win for one of the house's bots is not celebrated."""
        if self.result.winner is None:
            return False
        sitter = sitter_at(self.result.winner)
        return self.result.winner == you or (sitter is not None and sitter.state != "house")

    def _summary(self, names: Sequence[str], you: int | None) -> str:
        summary = endings.summary(self.result, endings.why_it_ended(self.result, self._last_move, names, you))
        if self._early_finish is None:
            return summary
        if not self._early_finish.called:
            why = tr("Finished early, by agreement.")
        elif self.result.rounds >= LONGEST_MATCH:
            why = tr("Finished at the round limit.")
        else:
            why = tr("Finished early: the host called time.")
        return f"{why} {summary}"

    def view(self, rules: Rules, names: Sequence[str], you: int | None, sitter_at: FindSitter | None) -> ResultsView:
        """Make the results. `sitter_at` is None when there is no live table, as in a replay."""
        result = self.result
        headline = endings.headline(result, names, you)
        summary = self._summary(names, you)
        biggest_war = endings.biggest_war(self._biggest_war, names)
        checked = self.verdict(tuple(names))
        placings = []
        spoken = [f"{headline} {summary}"]
        for seat in sorted(range(len(names)), key=result.places.__getitem__):
            name = names[seat]
            place = endings.place(result, seat)
            held = holding(rules, result.counts[seat])
            if sitter := sitter_at(seat) if sitter_at else None:
                wins = trn("{count} win", "{count} wins", sitter.wins)
                rematch = tr("rematch?") if sitter.ready else ""
                placings.append(Placing(seat, place, name, held, wins, rematch, animal=emoji_of(sitter.animal)))
                spoken.append(
                    tr(
                        "{place}: {name}, with {held} and {wins} at this table.",
                        place=place,
                        name=name,
                        held=held,
                        wins=wins,
                    )
                )
            else:
                placings.append(Placing(seat, place, name, held, tr_as("seat", "left") if sitter_at else "", ""))
                spoken.append(tr("{place}: {name}, with {held}.", place=place, name=name, held=held))
        spoken += [line.spoken for line in self._practice]
        spoken += filter(None, [biggest_war, checked, self.code])
        return ResultsView(
            headline=headline,
            placings=tuple(placings),
            facts=tuple(filter(None, [summary, biggest_war])),
            verdict=checked,
            verified=self.verified,
            code=self.code,
            chart=self._chart,
            spoken=tuple(spoken),
            practice=tuple(line.text for line in self._practice),
            to_practise=self._to_practise,
        )


def _chart(history: Sequence[Reveal]) -> Chart:
    count = min(len(history), MOST_SAMPLES)
    last = history[-1]
    reveals = [history[(len(history) - 1) * index // (count - 1)] for index in range(count)]
    if last.scores:
        samples = tuple(tuple(reveal.scores or [0] * len(reveal.counts)) for reveal in reveals)
    else:
        samples = tuple(tuple(reveal.counts) for reveal in reveals)
    title = (
        tr("cards won") if last.scores else tr("chips") if any(reveal.house for reveal in reveals) else tr("cards held")
    )
    return Chart(samples, zero_is_out=not last.scores, axis=tr("round {number}", number=last.round), title=title)
