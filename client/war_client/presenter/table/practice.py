"""How one player's sums went, for that player alone."""

from war_client.presenter import sums
from war_client.presenter.view import Wording
from war_game.marking import Marks
from war_game.rules import Rules
from war_words import tr, trn

MOST_FACTS = 5


def practice(rules: Rules, marks: Marks) -> list[Wording]:
    """Give the score, and a heading for `facts_to_practise` if there are any. Aloud, the heading includes them."""
    if not (marks.answered or marks.unanswered):
        return []
    score = _score(marks)
    lines = [Wording(score, score)]
    if spoken := facts_to_practise(rules, marks, spoken=True):
        lines.append(Wording(tr("To practise:"), tr("To practise: {facts}.", facts=", ".join(spoken))))
    return lines


def facts_to_practise(rules: Rules, marks: Marks, spoken: bool = False) -> tuple[str, ...]:
    """The facts that were missed most often."""
    return tuple(sums.fact(rules, cards, spoken) for cards, _ in marks.missed.most_common(MOST_FACTS))


def _score(marks: Marks) -> str:
    right = marks.right
    answered = marks.answered
    tried = answered - marks.passed
    if not tried:
        return tr("The cards did the sums this time. Try some next game!")
    if not right:
        return tr("You had a go at {number}. These take practice, so keep going!", number=tried)
    lines = [tr("You had {right} of {answered} right.", right=right, answered=answered)]
    if marks.unanswered:
        lines.append(trn("{count} more went by.", "{count} more went by.", marks.unanswered))
    if right == answered:
        lines.append(tr("Well done!"))
    return " ".join(lines)
