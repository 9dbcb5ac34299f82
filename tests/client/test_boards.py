"""Boards of figures, as they are made and as the terminal and plain mode draw them."""

import pytest

from war_client.plain.narrator import Narrator
from war_client.presenter.boards import standings_boards, tournament_boards, tournament_state
from war_client.presenter.view import Item, MenuView, View
from war_client.terminal.screen import draw
from war_protocol.club import Entrant, Pairing, Standing, Standings, Tally, Tournament

BEST = [Standing(f"長い名前 Child {n}", Tally(50, 50 - n), Tally(500, 400 - n), str(n), n + 1) for n in range(40)]
ADA = Standing("Ada", Tally(3, 1, 1), Tally(9, 2, 1), "ada")


def standings_view():
    boards = tuple(standings_boards(Standings(BEST, BEST, 41, [ADA]), player_id="ada"))
    items = tuple(Item(str(n), f"Item {n}") for n in range(4))
    return View(1, "", (MenuView("Standings", ("Some words.",), items, 0, False, "", boards=boards),), True)


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (132, 42)])
@pytest.mark.parametrize("scrolled", [0, 100])
def test_long_boards_leave_the_items_and_your_own_row_in_sight(size, scrolled):
    screen = "\n".join(map("".join, draw(standings_view(), *size, scrolled=scrolled).text))
    assert all(words in screen for words in ("Today", "All time", "Some words.", "Item 0", "Item 3"))
    assert screen.count("Ada") == 2
    assert ("400" in screen, "361" in screen) == (not scrolled, bool(scrolled))


def test_plain_mode_reads_the_top_of_a_board_and_your_own_row():
    said = []
    Narrator(said.append).tell_prompt(standings_view())
    assert "Today, 10 of 41:\n  number 1, 長い名前 Child 0, won 50, played 50, streak 0\n" in said[0]
    assert "  Ada, won 1, played 3, streak 1 (you)\nAll time" in said[0]


def test_a_knockouts_round_reads_as_sentences():
    entrants = [Entrant(name, id=name.lower()) for name in ("Ada", "Ben", "Cy", "Di", "Ed")]
    pairings = [Pairing(1, [0], "bye", 0), Pairing(1, [1, 2], "played", 2), Pairing(1, [3, 4])]
    tournament = Tournament("playing", "knockout", "quick", 1, 3, 0, entrants, pairings)
    [board] = tournament_boards(tournament, player_id="ben")
    assert board.rows == (("Ada", "has a bye", ""), ("Cy", "beat", "Ben"), ("Di", "plays", "Ed"))
    assert board.yours == 1
    assert tournament_state(tournament) == "The quarter-finals: 1 match to finish."


def test_places_are_the_servers_own():
    rows = [Standing("Ada", Tally(2, 1), Tally(), "a", 1), Standing("Ben", Tally(9, 1), Tally(), "b", 1)]
    [today] = standings_boards(Standings(today=rows))
    assert [row[0] for row in today.rows] == ["1", "1"]


def test_a_name_made_of_digits_is_not_read_as_a_figure():
    [board] = tournament_boards(Tournament("signing_up", entrants=[Entrant("007")]))
    assert board.figure_names == ("number", "")
