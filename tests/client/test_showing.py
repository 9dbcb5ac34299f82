"""Pacing, choosing and drawing, without a terminal."""

import asyncio
from random import Random

import pytest
from prompt_toolkit.utils import get_cwidth

from stories import Story, text
from war_client.session.profiles import Homes
from war_client.session.session import Session, Ticket
from war_client.terminal import screen
from war_client.ui import words
from war_client.ui.choosing import chooser
from war_client.ui.front import Front, Quit
from war_client.ui.show import Show
from war_client.ui.sitting import Sitting
from war_client.ui.visit import Visit
from war_game.bots import Haphazard
from war_game.cards import parse_card
from war_game.errors import BadInput
from war_game.events import Ask
from war_game.rules import CLASSIC, VARIANTS
from war_protocol import messages as m
from war_protocol.fairness import Commit
from world import Robot, World, bot_join


class Blind(Front):
    animated = True

    async def run(self, flow):
        await flow

    def changed(self):
        self.changes = getattr(self, "changes", 0) + 1


async def test_a_war_is_chanted_then_turned_then_shown_and_a_key_skips_to_its_end():
    game, beats = Story("7S 2S 3S 4S AS | 7H 5H 6H 8H KH"), []

    def look():
        beats.append((show.chant, " ".join(text([card]) if card else "#" for card in show.laid[0])))

    first, tie, war = game.match.opening(), game.step(), game.step()
    done = asyncio.Event()
    show = Show(first, True, lambda reveal: reveal is war and done.set(), look)
    show.dwell = 0.11
    show.push(tie), show.push(war)
    await done.wait()
    assert [beat for beat in dict.fromkeys(beats) if "#" in beat[1]] == [
        ("One, two,", "7S # #"),
        ("One, two, three,", "7S # # #"),
        ("One, two, three, four,", "7S # # #"),
        ("One, two, three, four, I declare war!", "7S # # #"),
        ("", "7S # # # AS"),
    ]
    show.jump(tie)
    show.push(war)
    assert (show.chant, show.now, show.hurry()) == ("One,", tie, True)
    assert (text(show.laid[0]), show.now, show.hurry()) == ("7S 2S 3S 4S AS", war, False)


def test_sentences():
    game = Story("7S JS 3S | 7H AH", "face-down=1 underdog=yes")
    told = [" ".join(words.narrate(game.step(), ["Ada", "Ben"], spoken=True)) for _ in range(2)]
    assert told == [
        "Ada: seven of spades. Ben: seven of hearts. A tie. War! "
        "Ben has only 1 card left, so the last one goes face up.",
        "One, two, three, four, I declare war! Ada: three of spades. Ben: ace of hearts. "
        "Ada had laid face down: jack of spades. Ada had a jack face down, and steals the war from Ben! "
        "Ada wins the war and takes 5 cards. Ben has no cards left, and is out.",
    ]


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        (["enter"], None),
        (["4", "3"], "2S 9H AS"),
        (["left", "enter", "1"], "2S AS 9H"),
        (["2", "backspace", "3", "2"], "9H AS 2S"),
    ],
)
def test_ordering_a_pot(keys, order):
    answers = []
    picker = chooser(Ask(1, "pickup", tuple(map(parse_card, ["2S", "9H", "AS"]))), CLASSIC, answers.append)
    assert all(map(picker.press, keys))
    assert [answer and text(answer) for answer in answers] == [order]
    with pytest.raises(BadInput):
        picker.type([2, 2])


async def test_auto_play_stays_a_few_flips_ahead_of_the_screen_and_a_pause_withdraws_them():
    sent, session = [], Session(Random(0).randbytes)
    sitting = Sitting(Blind(False), session)
    session.listener = sitting.hear
    session.connected(sent.append)
    game = Story("AS AS AS AS AS AS | 2H 2H 2H 2H 2H 2H")
    session.receive(m.Welcome(1, "", [], False))
    session.receive(m.Snapshot("id", "classic", ["Ada", "Ben"], [game.match.opening()], 0))
    sitting.press("a")
    for _ in range(3):
        session.receive(game.step())
    sitting.press("A")
    assert (sent[1:], sitting.show.now.n) == ([m.Flip(3), m.Flip(4), m.Pause()], 1)


async def test_quitting_on_the_way_back_to_a_seat_keeps_it(tmp_path):
    sent, session, front = [], Session(Random(0).randbytes), Blind(False)
    session.connected(sent.append)
    session.receive(m.Welcome(1, "den", [], False))
    home = Homes(tmp_path).claim(None)
    ticket = Ticket("den", b"token", commit=Commit("classic", ["Ada"], bytes(32), [], []))
    front.interrupt(Quit())
    with pytest.raises(Quit):
        await Visit(front, session, home, "Ada").sit(None, ticket)
    assert (type(sent[-1]), home.profile.seats[0].ticket) == (m.Resume, ticket)


@pytest.mark.parametrize("variant", VARIANTS)
async def test_every_moment_of_every_variant_fits_the_smallest_screen(variant):
    world, front = World(), Blind(False)
    seats = VARIANTS[variant].rules.seats[-1]
    robots = [Robot(world, bot_join(f"{variant} max-rounds=25", seats), Haphazard) for _ in range(seats)]
    session, bot = robots[0].session, robots[0].bot
    sitting = front.scene = Sitting(front, session)

    def look(event):
        sitting.hear(event)
        while sitting.show and sitting.show.hurry():
            pass
        sitting.results_up = isinstance(event, m.End)
        rows = ["".join(row) for row in screen.draw(front, 60, 18, print).text]
        assert {get_cwidth(row) for row in rows} == {60}
        assert "Q" in rows[-1]
        page = "\n".join(rows)
        if sitting.stage == "table":
            for name, count in zip(sitting.names, session.match.now.counts, strict=True):
                assert name in page
                assert words.counted(count, words.unit(sitting.rules)) in page
        if sitting.chooser:
            assert sitting.chooser.prompt in page
            assert "▶" in page
        bot.hear(event)

    session.listener = look
    assert world.run(60, lambda: robots[0].matches)
