"""The pace at which reveals are shown, and the words for them."""

import pytest

from stories import Story, text
from war_client.presenter import sentences
from war_client.presenter.clock import Clock
from war_client.presenter.table.playback import Playback

WAR = "7S 2S 3S 4S AS | 7H 5H 6H 8H KH"


def playback_of(game, dwell, acts_out_wars=True):
    playback = Playback(game.match.game.rules, game.match.opening(), acts_out_wars, Clock(), lambda reveal: None)
    playback.dwell = dwell
    return playback


def wake(playback):
    playback.clock.now = playback.due
    playback.wake()


def laid(playback):
    return " ".join(text([card]) if card else "#" for card in playback.laid[0])


def test_a_war_is_chanted_then_turned_then_shown():
    game, beats = Story(WAR), []
    playback = playback_of(game, dwell=0.5)
    playback.push(game.step()), playback.push(game.step())
    while not playback.caught_up:
        wake(playback)
        beats.append((round(playback.clock.now, 3), playback.chant, laid(playback)))
    assert beats == [
        (1.0, "One,", "7S #"),
        (1.275, "One, two,", "7S # #"),
        (1.55, "One, two, three,", "7S # # #"),
        (1.825, "One, two, three, four,", "7S # # # #"),
        (2.1, "One, two, three, four, I declare war!", "7S # # # #"),
        (2.75, "", "7S # # # AS"),
        (3.4, "", "7S 2S 3S 4S AS"),
    ]


@pytest.mark.parametrize(
    ("rules", "laid_by_beat", "words"),
    [
        ("face-down=1", [1, 2, 2], "One, two, I declare war!"),
        ("face-down=2", [1, 2, 3, 3], "One, two, three, I declare war!"),
        ("face-down=4", [1, 2, 3, 5, 5], "One, two, three, 5 in all, I declare war!"),
        ("face-down=rank", [1, 2, 3, 7, 7], "One, two, three, 7 in all, I declare war!"),
        ("face-down=0", [1], "I declare war!"),
    ],
)
def test_the_chant_counts_the_cards_that_are_laid(rules, laid_by_beat, words):
    game = Story("7S 2S 3S 4S 5S 6S 8S 9S TS JS | 7H 3H 4H 5H 6H 8H 9H TH JH QH", rules)
    playback = playback_of(game, dwell=0.5)
    playback.jump(game.step())
    playback.push(game.step())
    counts = []
    while playback.chant:
        called = playback.chant
        counts.append(laid(playback).count("#"))
        wake(playback)
    assert counts == laid_by_beat
    assert called == words
    assert len(playback.laid[0]) == 1 + laid_by_beat[-1]


def test_a_key_skips_to_the_end_of_a_war():
    game = Story(WAR)
    playback, tie, war = playback_of(game, dwell=0.5), game.step(), game.step()
    playback.jump(tie)
    playback.push(war)
    assert (playback.chant, playback.now, playback.hurry()) == ("One,", tie, True)
    assert (laid(playback), playback.now, playback.hurry()) == ("7S 2S 3S 4S AS", war, False)


def test_an_unanimated_war_is_shown_whole():
    game = Story(WAR)
    playback = playback_of(game, dwell=0.5, acts_out_wars=False)
    playback.jump(game.step())
    playback.push(game.step())
    assert (playback.caught_up, laid(playback)) == (True, "7S 2S 3S 4S AS")


def test_each_reveal_has_its_time_unless_many_are_waiting():
    game = Story(f"{'AS ' * 70}| {'2H ' * 70}")
    playback = playback_of(game, dwell=0.5)
    for _ in range(62):
        playback.push(game.step())
    playback.clock.now = 0.49
    playback.wake()
    assert (playback.now.n, playback.due) == (1, 0.5)
    wake(playback)
    assert (playback.now.n, playback.due) == (2, 0.6)
    playback.hurry()
    assert playback.now.n == 62


def test_sentences():
    game = Story("7S JS 3S | 7H AH", "face-down=1 underdog=yes")
    told = [" ".join(sentences.narrate(game.game.rules, game.step(), ["Ada", "Ben"], spoken=True)) for _ in range(2)]
    assert told == [
        "Ada: seven of spades. Ben: seven of hearts. A tie. War! "
        "Ben has only 1 card left, so the last one goes face up.",
        "One, two, I declare war! Ada: three of spades. Ben: ace of hearts. "
        "Ada had laid face down: jack of spades. Ada had a jack face down, and steals the war from Ben! "
        "Ada wins the war and takes 5 cards. Ben has no cards left, and is out.",
    ]
