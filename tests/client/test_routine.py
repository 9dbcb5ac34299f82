"""The presenter does not settle after a flip or a plain reveal. These tests show that settling would change nothing."""

from math import inf

import pytest

from evening import Evening
from person import seated
from war_client.presenter.presenter import Presenter
from war_client.presenter.settings import TOUCH
from war_game.rules import VARIANTS
from world import World

NAMES = ["Ada", "Ben", "Cy"]


@pytest.fixture
def routine_steps(monkeypatch):
    """Settle after each routine step after all, and check that it made no difference. The list gathers those steps."""
    steps = []
    is_routine = Presenter._is_routine

    def check(presenter, step):
        if not is_routine(presenter, step):
            return False
        steps.append(step)
        view = presenter.view()
        requests = presenter._context.outbox.copy()
        wake_at = min(presenter.wake_at or inf, presenter._context.autosave.due or inf)
        presenter._run()
        assert presenter._settle() == requests
        assert presenter.view() == view
        assert (presenter.wake_at or inf) >= wake_at
        presenter._context.outbox = requests
        return True

    monkeypatch.setattr(Presenter, "_is_routine", check)
    return steps


@pytest.mark.parametrize("variant", VARIANTS)
def test_in_every_variant(variant, routine_steps):
    world = World()
    people = [seated(world, name, f"{variant} max-rounds=12", 2, TOUCH) for name in NAMES[:2]]
    people[0].until(lambda: all(person.table.felt for person in people))
    while not people[0].table.results:
        person = world.random.choice(people)
        if person.table.choice and person.table.choice.kind == "answer":
            person.type("1")
        elif "flip" in person.actions:
            person.do("flip")
        world.run(world.random.choice([0, 0.2, 5]))
    assert bool(routine_steps) != VARIANTS[variant].rules.has_choices


def test_when_a_player_runs_out_of_cards_and_the_others_play_on(routine_steps):
    world = World()
    people = [seated(world, name, "classic", len(NAMES), TOUCH) for name in NAMES]
    people[0].until(lambda: all(person.table.felt for person in people))
    match = people[0].session.match
    while not match.now.out:
        for person in people:
            person.do("flip")
    assert match.record is None
    assert len(routine_steps) > 10


def test_when_the_others_have_agreed_to_finish(routine_steps):
    world = World()
    ada, ben = (seated(world, name, "classic face-down=0", 2, TOUCH) for name in NAMES[:2])
    ada.until(lambda: ada.table.felt and ben.table.felt)
    for person in (ada, ben):
        person.do("flip")
        person.session.agree_to_finish(True)
    ada.until(lambda: ada.table.results)
    assert routine_steps


def test_through_an_evening_of_faults(routine_steps):
    assert Evening(8).play()["matches"] >= 2
    assert len(routine_steps) > 100
