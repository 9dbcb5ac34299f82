"""Whatever a table's screen says belongs to the reveal on show, however far ahead the session is."""

import re
from random import Random

import pytest

from person import seated
from war_client.presenter import intents, sentences, sums, verdict
from war_client.presenter.card_names import card_sign
from war_client.presenter.clock import Clock
from war_client.presenter.rules_summary import surprise
from war_client.presenter.table.felt_view import felt_view
from war_client.presenter.table.playback import LANDED, TIME_TO_READ, Playback
from war_game.events import Move, Reveal
from war_game.match import Match
from war_game.rules import VARIANTS, parse_rules
from war_game.war.rescue import before_rescues
from war_protocol.fairness import Record
from world import World

NAMES = ["Ada", "Ben", "Cy", "Di"]


def party(world, rules, count=2, **fields):
    people = [seated(world, name, rules, count, **fields) for name in NAMES[:count]]
    people[0].until(lambda: all(person.table.felt for person in people))
    return people


def scene_of(person):
    return person.presenter._context.page.scene


def own_seat(person):
    return next(seat for seat in person.table.felt.seats if seat.you)


def round_shown(table):
    return int(re.match(r"Round ([\d,]+)", table.facts[-1])[1].replace(",", ""))


def make_a_move(person):
    """Do the next thing that the table waits for, which for a sum may be only to turn it up."""
    choice = person.table.choice
    if choice and choice.kind == "answer":
        person.type("1")
    elif "flip" in person.actions:
        person.do("flip")


def play_one_round(people):
    match = people[0].session.match
    while not match.now.n or match.now.at_war:
        for person in people:
            if person.table.awaits_you:
                make_a_move(person)
        people[0].world.run(4)


# Your own move


def test_after_answering_a_sum_you_see_your_answer_and_whom_you_wait_for():
    ada, ben = party(World(), "sums")
    play_one_round([ada, ben])
    ada.do("flip")
    question = ada.table.choice.question
    ada.type("99").until(lambda: ada.prompt == "Waiting for Ben.")
    own, rival = ada.table.felt.seats
    assert f"{own.sum.fact} =" == question
    assert own.sum.remark == "you said 99"
    assert len(own.laid) == 2
    assert rival.sum is None
    assert rival.laid == ()
    assert ada.table.felt.pot is None
    assert ada.table.prompt.spoken == "You said 99. Waiting for Ben."


def test_after_playing_a_card_you_see_it_and_your_rival_does_not():
    ada, ben = party(World(), "original")
    play_one_round([ada, ben])
    card = ada.table.choice.options[1].card
    ada.act(intents.Numbers, [2])
    assert [seat.laid for seat in ada.table.felt.seats] == [(card,), ()]
    assert not any(seat.won for seat in ada.table.felt.seats)
    assert card not in ben.table.felt.seats[0].laid


def test_after_playing_a_prisoner_you_see_it():
    ada, ben = party(World(), "classic prisoners=yes")
    while not (ada.session.match.ask and ada.session.match.ask.kind == "prisoner"):
        for person in (ada, ben):
            if person.table.choice:
                person.act(intents.Numbers, [2])
            elif person.table.awaits_you and not ada.session.match.ask:
                person.do("flip")
        ada.world.run(4)
    prisoner = ada.table.choice.options[1].card
    ada.act(intents.Numbers, [2])
    assert own_seat(ada).laid[-1] == prisoner


def test_after_betting_you_see_your_bet_and_no_old_cards():
    ada, ben = party(World(), "casino")
    play_one_round([ada, ben])
    ada.act(intents.Numbers, [6])
    assert own_seat(ada).gain.text == "bet 6"
    assert not ada.table.felt.house.card
    assert not any(seat.laid for seat in ada.table.felt.seats)


@pytest.mark.parametrize(
    ("rules", "kind"), [("prisoners", "prisoner"), ("classic hand=3 deck=skat face-down=5", "play")]
)
def test_rivals_see_the_same_round_number_when_only_one_of_them_is_asked(rules, kind):
    asked_alone = 0
    for seed in range(2):
        people = party(World(seed), rules)
        match = people[0].session.match
        random = Random(seed)
        while match.now.round < 30 and not match.record:
            assert round_shown(people[0].table) == round_shown(people[1].table)
            asks = [person.session.match.evidence.asks.get(match.now.n + 1) for person in people]
            asked_alone += [ask.kind for ask in asks if ask] == [kind]
            person = random.choice(people)
            if person.table.choice and kind == "prisoner":
                person.act(intents.Numbers, [2])
            else:
                make_a_move(person)
            person.world.run(4)
    assert asked_alone


# Casino War


def casino_round(bets, wanted):
    """Find a deal whose first reveal has the wanted kinds of note, in order."""
    for key in range(1000):
        match = Match(parse_rules("casino"), 2, key.to_bytes(32))
        match.run()
        reveal = match.move(Move(1, [[bet, 0] for bet in bets]))
        if [note.kind for note in reveal.notes] == wanted:
            return match, reveal
    raise AssertionError("No deal fits.")


def test_a_surrender_that_was_not_chosen_says_why():
    match, reveal = casino_round([2, 60], ["won", "surrendered"])
    told = list(sentences.narrate(match.game.rules, reveal, NAMES, spoken=False))
    assert told[-1] == "Ben ties, but has too few chips for a war, and so surrenders 30 chips."


def test_a_chosen_surrender_gives_no_such_reason():
    match, _ = casino_round([2, 6], ["won", "tied"])
    match.run()
    reveal = match.move(Move(2, [None, 0]))
    assert list(sentences.narrate(match.game.rules, reveal, NAMES, spoken=False)) == ["Ben surrenders 3 chips."]


def test_your_result_stays_beside_the_card_that_you_played_against():
    match, first = casino_round([4, 2], ["won", "tied"])
    match.run()
    war = match.move(Move(2, [None, 1]))
    playback = Playback(match.game.rules, first, False, Clock(), lambda reveal: None)
    playback.push(war)
    adas, bens = (felt_view(playback, match.game.rules, NAMES[:2], you, lambda seat: None) for you in (0, 1))
    assert adas.house.card == first.house
    assert adas.seats[0].gain.text == "+4"
    assert adas.seats[1].gain.text.endswith(f"vs {card_sign(war.house)}")
    assert bens.house.card == war.house
    assert bens.seats[0].gain.text == f"+4 vs {card_sign(first.house)}"


# Leaving, and being out


def test_a_resigners_cards_are_in_the_pot_at_once():
    ada, ben, cy = party(World(), "classic", 3)
    play_one_round([ada, ben, cy])
    held = own_seat(cy).count
    cy.session.resign()
    ada.until(lambda: ada.table.felt.seats[2].out)
    assert ada.table.felt.pot.text == f"{held} cards in the pot"
    assert ada.story[-1] == f"Cy resigns. The pot now holds {held} cards."


def test_a_resigner_is_told_their_place_and_then_the_result():
    ada, ben, cy = party(World(), "classic max-rounds=5", 3)
    play_one_round([ada, ben, cy])
    cy.session.resign()
    cy.until(lambda: cy.prompt.startswith("You resigned, and came 3rd."))
    ada.do("auto")
    ben.do("auto")
    cy.until(lambda: "results" in cy.actions).do("results")
    assert cy.table.results.placings[-1].name == "Cy"
    assert cy.table.results.placings[-1].place == "3rd"


def test_a_resignation_that_ends_the_match_leads_straight_to_its_results():
    _, ben = party(World(), "classic")
    ben.session.resign()
    ben.until(lambda: ben.table.results, 1)
    assert ben.table.results.headline == "Ada wins!"


def test_a_player_who_is_out_sees_no_clock_and_no_idle_action():
    ada, _, cy = party(World(), "classic", 3)
    cy.session.resign()
    cy.world.run(5)
    ada.do("flip").until(lambda: ada.table.countdown)
    assert cy.table.countdown == ""
    assert not {"flip", "auto", "faster", "slower", "finish"}.intersection(cy.actions)


def test_nobody_has_left_until_the_last_round_is_shown():
    ada, ben = party(World(), "classic face-down=0 max-rounds=3")
    ada.session.flip(100)
    ben.session.flip(100)
    ben.until(lambda: ben.session.match.record)
    ben.session.leave()
    ada.until(lambda: len(ada.session.table.seats) == 1 or ada.session.table.seats[1].state == "gone")
    assert not scene_of(ada).caught_up
    assert ada.table.felt.seats[1].status.kind != "left"
    assert "Ben has left." not in ada.story
    ada.until(lambda: scene_of(ada).caught_up)
    assert ada.table.felt.seats[1].status.kind == "left"
    assert "Ben has left." in ada.story


@pytest.mark.parametrize("rounds", [5, 150])
def test_coming_back_after_a_stand_in_shows_the_present_and_what_was_missed(rounds):
    world = World(grace=1)
    ada, ben = party(world, "classic face-down=0")
    connect = ben._connect
    ben._connect = lambda session: None
    ben.wire.cut()
    ada.session.flip(rounds)
    ada.until(lambda: ada.session.match.now.n == rounds)
    present = ada.session.match.now
    connect(ben.session)
    world.run(0.1)
    assert round_shown(ben.table) == present.round
    assert [seat.count for seat in ben.table.felt.seats] == present.counts
    assert sum(f"You missed {present.round} rounds." in line for line in ben.story) == 1
    assert sum(" takes " in line for line in ben.story) <= 1


# Smaller things


@pytest.mark.parametrize(("count", "times"), [(2, 0), (3, 1), (4, 0)])
def test_a_card_that_is_put_aside_is_mentioned_once(count, times):
    ada, *_ = party(World(), "classic", count)
    assert sum("1 card is put aside" in line for line in ada.story) == times


def test_a_restarted_deal_is_told_plainly():
    record = Record(1, "classic", NAMES[:2], bytes(32), [b"", b""], [None], [], None)
    assert "The server shuffled again before the deal" in verdict.verdict(record, [])


# Every view of random matches


class Onlooker:
    """Checks each of a person's views against the one reveal that it shows."""

    def __init__(self, person):
        self.person = person
        self.match = person.session.match
        self.reveals = {0: self.match.now}
        self.out_since = None  # when the reveal that put them out went up
        self.out_for = None  # how long it stayed
        self.checked = 0
        person.tamper = self.note
        person.on_view = self.check

    def note(self, message):
        if isinstance(message, Reveal):
            self.reveals[message.n] = message
        return message

    def check(self, view):
        table = view.top
        if not (table and table.felt):
            return
        playback = scene_of(self.person).playback
        shown = self.reveals[playback.now.n]
        self.time_being_out(shown, playback.war)
        if playback.rescue and playback.rescue_step < LANDED:
            shown = before_rescues(shown)
        assert [seat.count for seat in table.felt.seats] == list(shown.counts)
        assert [seat.out for seat in table.felt.seats] == [seat in shown.out for seat in range(len(shown.counts))]
        assert not any(seat.out and seat.status.kind == "stand_in" for seat in table.felt.seats)
        assert ("You are out" in table.prompt.text) <= (self.match.you in shown.out)
        if playback.war:
            assert round_shown(table) == playback.war.round
            assert table.felt.pot.kind in ("war", "stakes")
        elif shown.n + 1 in self.match.evidence.choices:
            self.check_own_move(table, shown)
        else:
            self.check_cards(table, shown, playback)
        self.checked += 1

    def begins_a_round(self, shown):
        return self.match.evidence.asks[shown.n + 1].turns_cards and not shown.at_war

    def is_numbered_ahead(self, shown):
        """Whether the heading has the next round's number, because all who play have been asked about it."""
        has_last_card = self.match.rules.hand and 1 in shown.counts
        return self.begins_a_round(shown) and not (self.match.rules.prisoners or has_last_card)

    def check_own_move(self, table, shown):
        assert round_shown(table) == shown.round + self.is_numbered_ahead(shown)
        assert not any(seat.sum and seat.sum.right for seat in table.felt.seats)
        if self.begins_a_round(shown):
            assert not any(seat.laid or seat.won or seat.gain for seat in table.felt.seats if not seat.you)
            assert not table.felt.pot or table.felt.pot.kind == "held"

    def check_cards(self, table, shown, playback):
        rules = self.match.rules
        felt = table.felt
        assert round_shown(table) == max(1, shown.round + bool(table.choice and self.is_numbered_ahead(shown)))
        if not shown.cards:
            return
        for index, seat in enumerate(felt.seats):
            assert not shown.cards[index] or shown.cards[index] in seat.laid[-rules.cards_up :]
            assert seat.sum == sums.sum_view(rules, shown, index, index in playback.standing, not seat.you)
            assert seat.won == (shown.winner == index and not playback.rescues_on_show)
        if felt.house and shown.cards[self.match.you]:
            assert felt.house.card == shown.house
        if playback.rescues_on_show:
            assert felt.pot.kind == "rescue"
        elif felt.pot and felt.pot.count:
            assert f"{shown.pot} card" in felt.pot.text
            assert felt.pot.why == surprise(rules, shown)
            assert (felt.pot.kind == "taken") == (shown.winner is not None)

    def time_being_out(self, shown, war):
        now = self.person.world.now
        last = next((reveal for reveal in self.reveals.values() if self.match.you in reveal.out), None)
        if last is shown and not war:
            self.out_since = self.out_since or now
        elif last and shown.n >= last.n and self.out_for is None:
            assert self.out_since, "The reveal that put them out was skipped."
            self.out_for = now - self.out_since
            assert self.out_for >= TIME_TO_READ - 1e-6


def play_at_random(rules, count, seed, seconds):
    world = World(seed)
    people = party(world, rules, count)
    onlookers = [Onlooker(person) for person in people]
    random = Random(seed)
    world.latency = lambda: random.choice([0.001, 0.02, 0.2])
    for person in people:
        if random.random() < 0.7:
            scene_of(person).speed = random.choice(["slow", "steady", "fast"])
            person.do("auto")
    end = world.now + seconds
    while world.now < end and not all(scene_of(person).outcome and scene_of(person).caught_up for person in people):
        person = random.choice(people)
        if person.table.choice or not person.table.auto:
            make_a_move(person)
        world.run(random.choice([0, 0.05, 0.3]))
    return onlookers


def most_seats(rules):
    return next(count for count in (4, 3, 2) if fits(rules, count))


def fits(rules, count):
    try:
        rules.check_seats(count)
    except ValueError:
        return False
    return True


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_view_agrees_with_the_reveal_on_show(variant):
    onlookers = play_at_random(variant, most_seats(VARIANTS[variant].rules), len(variant), seconds=45)
    assert all(onlooker.checked and len(onlooker.reveals) > 3 for onlooker in onlookers)


@pytest.mark.parametrize("seed", range(4))
def test_everyone_has_time_to_read_that_they_are_out(seed):
    onlookers = play_at_random("classic face-down=5 max-rounds=60", 4, seed, seconds=150)
    assert any(onlooker.out_for for onlooker in onlookers)
