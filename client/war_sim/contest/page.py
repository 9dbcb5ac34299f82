"""A contest's results, as a page."""

from html import escape

from war_game.rules import Rules
from war_sim.contest import report, watching
from war_sim.contest.scores import Results, Score
from war_sim.page import figures, score, table, text, whole


def results_page(about: str, results: Results, rules: Rules) -> str:
    scores = results.scores
    watched = watching.choose_matches(results)
    ids = {pairing: f"match-{number}" for number, pairing in enumerate(watched, 1)}
    ranking = [
        [*figures(each.place), text(each.entry, "th"), *score(*each.score), text(report.marks(each))] for each in scores
    ]
    grid = [
        [
            text(f"{number}. {each.entry}", "th"),
            *(_head_to_head_cell(each, rival, ids) for rival in scores),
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
            "ranking",
        ),
        f"<p>{report.HOW_TO_READ}</p>",
        table("Head to head", ["<td></td>", *figures(*range(1, len(scores) + 1), tag="th")], grid, "grid"),
        "<p>Each row's score against each column, in percent. Blue is ahead, and orange behind. "
        "<b>Pick any underlined score to watch one of that pair's matches.</b></p>",
        table("Every file", [text("File", "th"), "<th>Status</th>", text("Notes", "th")], statuses),
        watching.markup(),
        *(
            f'<script type="text/plain" id="packed-{ids[pairing]}">{watching.packed(recording, rules)}</script>\n'
            for pairing, recording in watched.items()
        ),
        style=watching.style(),
        script=watching.script(),
    )


def _head_to_head_cell(row: Score, rival: Score, ids: dict[frozenset[str], str]) -> str:
    """A cell with one entry's score against another, coloured by how far it is ahead or behind. It leads to a match."""
    if row is rival:
        return "<td></td>"
    percent = row.against[rival.entry]
    shown = f"{percent:.0f}"
    if id := ids.get(frozenset([row.entry, rival.entry])):
        shown = f'<a href="#{id}" title="Watch {escape(row.entry)} against {escape(rival.entry)}">{shown}</a>'
    hue = 210 if percent > 50 else 28
    lightness = 97 - 0.7 * abs(percent - 50)
    return f'<td style="background: hsl({hue} 90% {lightness:.0f}%)">{shown}</td>'
