"""A contest's results, as a page."""

from war_sim.contest import report
from war_sim.contest.scores import Results
from war_sim.page import figures, score, table, text, whole


def results_page(about: str, results: Results) -> str:
    scores = results.scores
    ranking = [
        [*figures(each.place), text(each.entry, "th"), *score(*each.score), text(report.marks(each))] for each in scores
    ]
    grid = [
        [
            text(f"{number}. {each.entry}", "th"),
            *(_head_to_head_cell(each.against.get(rival.entry)) for rival in scores),
        ]
        for number, each in enumerate(scores, 1)
    ]
    statuses = [[text(note.name, "th"), *figures(note.status), text(note.detail)] for note in results.notes]
    return whole(
        "War contest",
        about,
        table(
            "Ranking",
            ["<th>#</th>", text("Entry", "th"), "<td></td><th>Score</th><th>95% interval</th><td></td>"],
            ranking,
        ),
        f"<p>{report.HOW_TO_READ}</p>",
        table("Head to head", ["<td></td>", *figures(*range(1, len(scores) + 1), tag="th")], grid, "grid"),
        "<p>Each row's score against each column, in percent. Blue is ahead, and orange behind.</p>",
        table("Every file", [text("File", "th"), "<th>Status</th>", text("Notes", "th")], statuses),
    )


def _head_to_head_cell(percent: float | None) -> str:
    """A cell with one entry's score against another, coloured by how far it is ahead or behind."""
    if percent is None:
        return "<td></td>"
    hue = 210 if percent > 50 else 28
    lightness = 97 - 0.7 * abs(percent - 50)
    return f'<td style="background: hsl({hue} 90% {lightness:.0f}%)">{percent:.0f}</td>'
