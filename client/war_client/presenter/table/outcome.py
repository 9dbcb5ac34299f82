"""How a match ended, and the view of its results: places, highlights, wins at this table, and a chart."""

from collections.abc import Callable, Sequence
from functools import partial

from war_client.presenter import endings, verdict
from war_client.presenter.faces import animal_of
from war_client.presenter.highlights import Highlight, highlights
from war_client.presenter.results_view import Chart, Placing, ResultsView
from war_client.presenter.table.felt_view import holding
from war_client.presenter.table.practice import facts_to_practise, practice
from war_client.presenter.view import Wording
from war_game.events import Reveal
from war_game.marking import mark
from war_game.rules import Rules, parse_rules
from war_protocol.fairness import Record
from war_protocol.messages import LONGEST_MATCH, Sitter
from war_words import cached_per_language, tr, tr_as, trn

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
        # The verdict and the warning take the names.
        self.verdict = cached_per_language(partial(verdict.verdict, record, problems, checked_by_host, taken_over))
        self.code = verdict.record_code(record)
        self._last_move = record.moves[-1] if record.moves else None
        self._early_finish = next((move for move in record.moves if move.finish), None)
        self._warning = cached_per_language(partial(verdict.warning, record, problems))
        self._tells_the_check = not checked_by_host
        self._last_reveal = history[-1] if history else None
        self._highlights: dict[int, Highlight] = {}
        self._chart: Callable[[], Chart | None] = lambda: None
        self._practice: Callable[[], list[Wording]] = list
        self._to_practise: tuple[str, ...] = ()
        if len(history) < 2:
            return
        rules = parse_rules(record.rules)
        self._highlights = highlights(rules, history, self.result.winner)
        self._chart = cached_per_language(partial(_chart, rules, tuple(history)))
        if player is not None and rules.is_maths:
            marks = mark(record.played(), player)
            self._practice = cached_per_language(partial(practice, rules, marks))
            self._to_practise = facts_to_practise(rules, marks)

    def is_worth_celebrating(self, you: int | None, sitter_at: FindSitter) -> bool:
        """Whether a person won. A win for one of the house's bots is not celebrated."""
        if self.result.winner is None:
            return False
        sitter = sitter_at(self.result.winner)
        return self.result.winner == you or (sitter is not None and sitter.state != "house")

    def _summary(self, names: Sequence[str], you: int | None) -> str:
        summary = endings.summary(
            self.result, endings.why_it_ended(self.result, self._last_move, self._last_reveal, names, you)
        )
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
        seats = sorted(range(len(names)), key=result.places.__getitem__)
        sitters = {seat: sitter for seat in range(len(names)) if sitter_at and (sitter := sitter_at(seat))}
        placings = [self._placing(rules, seat, names[seat], sitters.get(seat), sitter_at is not None) for seat in seats]
        headline = endings.headline(result, names, you)
        summary = self._summary(names, you)
        tally = endings.who_leads({names[seat]: sitter.wins for seat, sitter in sitters.items()})
        checked = self.verdict(tuple(names))
        warning = self._warning(tuple(names))
        spoken = [
            f"{headline} {summary}",
            *(_spoken_place(placing, sitters.get(placing.seat)) for placing in placings),
            *(self._spoken_highlight(rules, seat, names[seat]) for seat in seats if seat in self._highlights),
            tally,
            *(line.spoken for line in self._practice()),
            *((checked, self.code) if self._tells_the_check else (warning,)),
        ]
        return ResultsView(
            headline=headline,
            placings=tuple(placings),
            facts=(summary,),
            verdict=checked,
            verified=self.verified,
            code=self.code,
            chart=self._chart(),
            spoken=tuple(filter(None, spoken)),
            practice=tuple(line.text for line in self._practice()),
            to_practise=self._to_practise,
            picture=endings.picture(result, next((each.animal for each in placings if each.won), "")),
            tally=tally,
            warning=warning,
        )

    def _placing(self, rules: Rules, seat: int, name: str, sitter: Sitter | None, is_live: bool) -> Placing:
        wins = ""
        if sitter:
            wins = trn("{count} win", "{count} wins", sitter.wins)
        elif is_live:
            wins = tr_as("seat", "left")
        highlight = self._highlights.get(seat)
        return Placing(
            seat=seat,
            place=endings.place(self.result, seat),
            name=name,
            count_text=self._figure(rules, seat),
            wins_text=wins,
            rematch_text=tr("rematch?") if sitter and sitter.ready else "",
            animal=animal_of(sitter) if sitter else "",
            stars=endings.stars(sitter.wins) if sitter else "",
            highlight=highlight.sentence(rules) if highlight else "",
            highlight_picture=highlight.picture if highlight else "",
            won=seat == self.result.winner,
            has_left=is_live and not sitter,
        )

    def _figure(self, rules: Rules, seat: int) -> str:
        """What a seat is placed by. Cards are given beside points only where two seats have the same points."""
        result = self.result
        held = holding(rules, result.counts[seat])
        if not result.points:
            return held
        points = trn("{count} point", "{count} points", result.points[seat])
        is_level = result.points.count(result.points[seat]) > 1
        return tr("{points}, {cards}", points=points, cards=held) if is_level else points

    def _spoken_highlight(self, rules: Rules, seat: int, name: str) -> str:
        return tr("{name}: {highlight}.", name=name, highlight=self._highlights[seat].sentence(rules, spoken=True))


def _spoken_place(placing: Placing, sitter: Sitter | None) -> str:
    values = {"place": placing.place, "name": placing.name, "held": placing.count_text}
    if not sitter:
        # Translators: {held} is a label such as "12 cards". It cannot be inflected, so put it after a colon or a comma.
        return tr("{place}: {name}, with {held}.", **values)
    # Translators: {held} is a label such as "12 cards". It cannot be inflected, so put it after a colon or a comma.
    return trn(
        "{place}: {name}, with {held} and {count} win at this table.",
        "{place}: {name}, with {held} and {count} wins at this table.",
        sitter.wins,
        **values,
    )


def _chart(rules: Rules, history: Sequence[Reveal]) -> Chart:
    """Chart whatever the seats are placed by. The middle of a war is left out, as its cards are nobody's yet."""
    history = [*(reveal for reveal in history[:-1] if not reveal.at_war), history[-1]]
    count = min(len(history), MOST_SAMPLES)
    reveals = [history[(len(history) - 1) * index // (count - 1)] for index in range(count)]
    axis = tr("round {number}", number=history[-1].round)
    if rules.for_points:
        return Chart(tuple(tuple(reveal.points) for reveal in reveals), False, axis, tr("points"))
    if rules.winnings == "scored":
        scores = tuple(tuple(reveal.scores or [0] * len(reveal.counts)) for reveal in reveals)
        return Chart(scores, False, axis, tr("cards won"))
    title = tr("chips") if rules.game == "casino" else tr("cards held")
    return Chart(tuple(tuple(reveal.counts) for reveal in reveals), not rules.rescue, axis, title)
