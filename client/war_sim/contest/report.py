"""A contest's results, as text and as rows."""

from collections.abc import Iterator, Sequence

from war_shell.spreadsheet import as_text
from war_sim.contest.entries import FileNote
from war_sim.contest.scores import Results, Score

HOW_TO_READ = "A draw is half a win. Where two intervals overlap, more --games may change the order."


def marks(score: Score) -> str:
    """The warnings to show beside an entry in the ranking."""
    found = ["never made a move of its own"] if score.never_moved else []
    if score.errors:
        found.append(f"errors: {score.errors:,}")
    return "; ".join(found)


def ranking(scores: Sequence[Score]) -> Iterator[str]:
    width = max(len(each.entry) for each in scores)
    yield f"    {'Entry':{width}}   Score  95% interval      Won    Drawn     Lost"
    for each in scores:
        score = "{:5.1f}%  {:4.1f} to {:4.1f}".format(*each.score)
        counts = f"{each.wins:8,} {each.draws:8,} {each.losses:8,}"
        yield f"{each.place:2}. {each.entry:{width}}  {score} {counts}  {marks(each)}".rstrip()
    yield ""
    yield HOW_TO_READ


def notes(all_notes: Sequence[FileNote]) -> Iterator[str]:
    """Lines on the files that need a remark, under a heading for each status."""
    headings = {"left out": "Left out", "ranked": "Ranked, but", "not an entry": "Not entries", "used": "Used"}
    for status, heading in headings.items():
        if lines := [_note(note) for note in all_notes if note.status == status and note.detail]:
            yield from ("", f"{heading}:", *(f"  {line}" for line in lines))


def _note(note: FileNote) -> str:
    """One note as a line. If the detail begins with the file's name, the name is not repeated."""
    file, _, strategy = note.name.rpartition(":")
    if not note.detail.startswith(file or note.name):
        return f"{note.name}: {note.detail}"
    return f"{note.detail} ({strategy})" if file else note.detail


def check(all_notes: Sequence[FileNote]) -> Iterator[str]:
    """The lines that `--check` prints."""
    sound = [note.name for note in all_notes if note.status == "ranked" and not note.detail]
    yield from ("Working:" if sound else "No entry is without a fault.", *(f"  {name}" for name in sound))
    yield from notes(all_notes)


def rows(results: Results) -> Iterator[list[object]]:
    """The rows of the CSV: a heading, the ranked entries, and then those that were left out."""
    yield ["entry", "place", "score", "low", "high", "wins", "draws", "losses", "errors", "status", "notes"]
    details = {note.name: as_text(note.detail) for note in results.notes}
    for each in results.scores:
        figures = [each.place, *(round(percent, 2) for percent in each.score), each.wins, each.draws, each.losses]
        yield [as_text(each.entry), *figures, each.errors, "ranked", details[each.entry]]
    for note in results.notes:
        if note.status == "left out":
            yield [as_text(note.name), *[""] * 8, note.status, details[note.name]]
