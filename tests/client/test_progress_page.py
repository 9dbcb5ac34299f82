"""The page of a player's progress: what it says, who can open it, and how terminals and plain mode show it."""

from datetime import date, timedelta
from functools import partial

import pytest

from person import SCREEN, SERVER, Person, Teacher
from school_year import progress_of, store_pupils
from war_client.plain.narrator import Narrator
from war_client.presenter import intents
from war_client.presenter.context import SwitchPlayer
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.progress import show_progress
from war_client.presenter.flows.seating import connect
from war_client.presenter.progress_days import MOST_PERIODS, days_board
from war_client.presenter.progress_page import progress_view
from war_client.presenter.progress_view import ProgressView
from war_client.presenter.view import View
from war_client.terminal import keys, screen
from war_protocol import messages as m
from war_protocol.progress import MOST_DAYS, Day, Fact, Progress
from world import World

ADA = Progress(
    "Ada",
    days=[Day("2027-01-04", 1, 1, 4, 3), Day("2027-01-05", 2, 0, 6, 4)],
    facts=[
        Fact("difference", 2, 5, right=1, missed=4, latest=(False, True)),
        Fact("product", 2, 3, right=3, latest=(True,)),
        Fact("product", 3, 7, missed=1, latest=(False,)),
    ],
)


def shown(progress):
    return View(1, "", (progress_view(progress),), True)


@pytest.fixture
def world():
    """A server on which Ada has played for three days."""
    world = World()
    store_pupils(world.store, ["Ada"], days=3)
    world.restart()
    return world


def at_a_tablet(context):
    someone_else = False
    while True:
        try:
            with (yield from connect(context, SERVER)) as connection:
                yield from connection.sign_in(someone_else=someone_else)
                yield from Lobby(connection, connection.name).run()
        except SwitchPlayer:
            someone_else = True


def open_own(person):
    return person.act(intents.Me).act(intents.Pick, "progress").view.top


def test_a_product_is_in_the_grid_both_ways_round_and_a_difference_once():
    differences, products = progress_view(ADA).grids
    assert products.rows[2][6] == products.rows[6][2] == "missed"
    assert products.rows[0][0] == "new"
    assert differences.rows[4][1] == "shaky"
    assert differences.rows[1][4] == "none"


def test_missed_facts_are_to_be_practised_before_shaky_ones():
    assert progress_view(ADA).to_practise == ("3 \N{MULTIPLICATION SIGN} 7 = 21", "5 - 2 = 3")


def test_days_are_listed_latest_first_with_their_total():
    assert days_board(ADA).rows == (
        ("5 Jan 2027", "2", "0", "6", "4", "66%"),
        ("4 Jan 2027", "1", "1", "4", "3", "75%"),
        ("Total", "3", "1", "10", "7", "70%"),
    )


@pytest.mark.parametrize("every", [1, 2, 7, 30])
def test_many_days_make_few_rows_that_add_up(every):
    *periods, earlier, total = days_board(progress_of("Ada", MOST_DAYS, every)).rows
    assert len(periods) <= MOST_PERIODS
    assert periods[0][0] == "31 Jan 2027"
    assert earlier[0] == "Earlier"
    assert sum(int(row[3]) for row in [*periods, earlier]) == int(total[3])


def test_a_date_that_makes_no_sense_is_only_in_the_total():
    assert days_board(Progress(days=[Day("soon", 2, 1)])).rows == (("Total", "2", "1"),)


def test_the_host_opens_a_childs_progress(world):
    teacher = Teacher(world, flow=partial(show_progress, name="ada"), settings=SCREEN)
    assert len(teacher.view.top.grids) == 4
    assert teacher.act(intents.Back).exit


def test_the_next_child_at_a_tablet_sees_nothing_of_the_first_ones(world):
    tablet = Person(world, flow=at_a_tablet).type("Ada").pick("Yes")
    assert open_own(tablet).grids
    tablet.act(intents.Back).act(intents.Me).act(intents.Pick, "someone_else")
    views = []
    tablet.on_view = views.append
    if not tablet.menu.typed:
        tablet.act(intents.Pick, tablet.menu.items[-1].id)
    assert open_own(tablet.type("Ben")).title == "Progress: Ben"
    assert not any(page.grids or page.days for view in views if (page := view.find(ProgressView)))


def test_it_is_asked_for_again_after_a_drop(world):
    ada = Person(world, flow=at_a_tablet).type("Ada").pick("Yes").act(intents.Me)
    ada.wire.cut()
    assert not ada.act(intents.Pick, "progress").view.top.grids
    ada.until(lambda: ada.view.top.grids, 5)


def test_a_server_of_the_last_release_is_not_asked(monkeypatch):
    monkeypatch.delitem(m.TO_SERVER, "device")
    assert [item.id for item in Person(World()).act(intents.Me).menu.items] == ["name"]


def against_the_house(rules):
    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from connection.sign_in()
            yield from connection.sit(m.Join("Ada", bytes(32), rules, 2, house=["smart"], open="private"))

    ada = Person(World(), flow=flow).type("Ada")
    return ada.until(lambda: ada.table and ada.table.felt)


def test_the_results_of_a_maths_match_lead_to_it_and_back():
    ada = against_the_house("sums max-rounds=1")
    assert "progress" not in ada.actions
    while not ada.table.results:
        ada.type("99") if ada.table.choice else ada.do(ada.actions[0])
    assert ada.do("progress").view.top.to_practise
    assert ada.act(intents.Back).view.top.results


def test_the_results_of_another_game_do_not():
    assert "progress" not in against_the_house("classic max-rounds=1").play_to_the_results().actions


def test_a_week_that_began_in_a_month_with_its_own_row_is_named_from_the_first():
    dates = [date(2026, 3, 30) + timedelta(days) for days in range(60)]  # from a Monday
    board = days_board(Progress("Ada", days=[Day(each.isoformat(), played=1) for each in dates]))
    assert [row[:2] for row in board.rows[-3:]] == [("Week of 1 Apr 2026", "5"), ("Mar 2026", "2"), ("Total", "60")]


@pytest.mark.parametrize(("ascii_only", "tick"), [(False, "✓"), (True, "+")])
def test_the_smallest_terminal_scrolls_through_all_of_it(ascii_only, tick):
    view = shown(progress_of("Ada", MOST_DAYS))
    last = screen.draw(view, *screen.LEAST).overflow
    pages = [screen.draw(view, *screen.LEAST, ascii_only, scrolled=at) for at in (*range(0, last, 10), last)]
    text = "\n".join("".join(row) for page in pages for row in page.text)
    for words in (f"{tick}  Known", "Adding", "Fractions", "10 11 12", "Week of", "Total"):
        assert words in text
    assert keys.intent_for(view, "escape") == intents.Back(view.id)


def test_plain_mode_names_what_to_practise_and_reads_a_part_when_asked():
    said = []
    narrator = Narrator(said.append)
    view = shown(ADA)
    narrator.tell_prompt(view)
    assert "To practise: 3 times 7 is 21, 5 minus 2 is 3." in said[0]
    narrator.take(view, "2")
    assert said[1] == "Missed last time: 3 times 7 is 21.\nKnown: 2 times 3 is 6."
    narrator.take(view, "3")
    assert "Total, Played 3, Won 1, Sums 10, Right 7, Score 70%" in said[3]
    assert narrator.take(view, "q") == intents.Back(view.id)
