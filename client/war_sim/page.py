"""Results as one web page that needs no other file, large enough for a projector."""

import secrets
from collections.abc import Iterable, Sequence
from html import escape

from war_sim import report
from war_sim.tally import Tally, percent_with_interval

STYLE = """
:root { color-scheme: light dark; --bar: #1f6fd0; --faint: #8884; }
body { font: clamp(16px, 1.7vw, 30px) / 1.35 system-ui, sans-serif; margin: 1em auto; max-width: 56em; padding: 0 1em; }
h1 { margin: 0; } h2 { margin: 1.2em 0 .3em; } p { margin: .3em 0; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .15em .45em; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--faint); }
.text { text-align: left; white-space: normal; overflow-wrap: anywhere; }
th.text { min-width: 11em; } .bar + td { width: 4em; }
.bar { position: relative; width: 38%; min-width: 8em; }
.bar > * { position: absolute; top: calc(50% - .5em); height: 1em; left: 0; background: var(--bar); }
.bar > i { top: calc(50% - .1em); height: .2em; min-width: 2px; background: CanvasText; }
td.text { overflow-wrap: break-word; }
@media (max-width: 40em) { th.text { min-width: 5em; } .bar { min-width: 2em; }
  .ranking :is(td, th):is(:nth-child(3), :nth-child(5)) { display: none; } }
.scroll { overflow-x: auto; }
.grid { font-size: .7em; } .grid td, .grid thead th { text-align: center; padding: .15em .2em; }
.grid td[style], .grid a { color: #000; } .grid a { display: block; } .grid .text { min-width: 7em; }
.grid a { padding: .3em; }
"""


def whole(title: str, about: str, *parts: str, style: str = "", script: str = "") -> str:
    """A whole page round these parts. Whatever an entry's name holds, nothing can load, and only `script` can run."""
    nonce = secrets.token_hex(16)
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-{nonce}'"
    module = f'<script type="module" nonce="{nonce}">{script}</script>' if script else ""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(title)}</title>
<style>{STYLE}{style}</style>
<main>
<h1>{escape(title)}</h1>
<p>{escape(about)}</p>
{"".join(parts)}
</main>
{module}
</html>
"""


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """A table under a heading. `headings` and `rows` are made of cells' markup, and `kind` is a CSS class."""
    lines = "\n".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    markup = f'<table class="{kind}">\n<thead><tr>{"".join(headings)}</tr></thead>\n{lines}\n</table>'
    return f'<h2>{title}</h2>\n<section class="scroll" tabindex="0" aria-label="{title}">{markup}</section>\n'


def text(words: str, tag: str = "td") -> str:
    """A cell of text, which is escaped."""
    return f'<{tag} class="text"><bdi>{escape(words)}</bdi></{tag}>'


def figures(*each: object, tag: str = "td") -> list[str]:
    """A cell for each value. They are not escaped, so they must be our own."""
    return [f"<{tag}>{figure}</{tag}>" for figure in each]


def bar(percent: float, low: float | None = None, high: float = 0) -> str:
    """A cell with a bar of this length, and a line from `low` to `high` if they are given."""
    interval = "" if low is None else f'<i style="left: {low:.1f}%; width: {high - low:.1f}%"></i>'
    return f'<td class="bar"><b style="width: {percent:.1f}%"></b>{interval}</td>'


def score(percent: float, low: float, high: float) -> list[str]:
    """Three cells for a score and its interval: a bar, the percentage and the range."""
    return [bar(percent, low, high), *figures(f"{percent:.1f}%", f"{low:.1f} to {high:.1f}")]


def simulation(title: str, about: str, tally: Tally, seats: Sequence[str]) -> str:
    """The page for an ordinary simulation: who won, and how long the matches lasted."""
    wins = [
        [text(label, "th"), *score(*percent_with_interval(count, tally.games)), *figures(f"{count:,}")]
        for label, count in report.wins(tally, seats).items()
    ]
    bars = report.histogram(tally)
    lengths = [
        [*figures(label, tag="th"), bar(100 * games / max(bars.values())), *figures(f"{games / tally.games:.1%}")]
        for label, games in bars.items()
    ]
    drawn = [f"{count:,} drawn: {report.WHY_DRAWN.get(why, why)}." for why, count in tally.draw_reasons.most_common()]
    return whole(
        title,
        about,
        table("Wins", [text("Who", "th"), "<td></td>", *figures("Share", "95% interval", "Matches", tag="th")], wins),
        *(f"<p>{escape(line)}</p>" for line in (*drawn, *report.averages(tally, len(seats)))),
        table("How long they lasted", ["<th>Rounds</th><td></td><th>Share</th>"], lengths),
    )
