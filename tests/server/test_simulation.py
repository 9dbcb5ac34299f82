import pytest

from simulation import is_a_tournament, storm
from war_protocol.host_commands import Who
from war_server.club import rounds
from war_server.club.commands import MatchDecided, Order, Saved
from war_server.club.effects import Save
from war_server.hub import clock
from war_server.hub.router import Router
from war_server.storage.store import Store
from war_server.table import giving_way, news
from war_server.table.checkpoint import Checkpoint
from war_server.table.play import Play


@pytest.mark.parametrize("seed", [*range(39), 108, 5339])
def test_a_storm_of_faults(seed):
    counts, _ = storm(seed)
    assert counts["crash"] > 0


def forget_what_may_have_been_seen(init):
    def planted(checkpoint, *args, **more):
        init(checkpoint, *args, **more)
        checkpoint.unsure = 0

    return planted


def ask_everyone(_):
    def planted(_news, play, step):
        for seat in play.seats.values():
            for ask in play.feed.asks.values():
                step.send(seat.owner, ask)

    return planted


def sync_nothing(init):
    def planted(store, db):
        init(store, db)
        db.execute("PRAGMA synchronous = NORMAL")

    return planted


def always_wait_for_the_bound(may_interrupt):
    def planted(play):
        return may_interrupt(play) and (play.feed.asks or play.feed.shown >= play.checkpoint.unsure)

    return planted


PLANTED = {
    "commits are not synced": (Store, "__init__", sync_nothing),
    "a departure can come too late": (Play, "_may_interrupt", always_wait_for_the_bound),
    "a stall uses up turns": (clock, "LONGEST_STEP", lambda _: 10**6),
    "a table forgets those who missed its end": (giving_way, "keep_ending", lambda _: lambda *_: None),
    "departures ignore the bound": (Checkpoint, "__init__", forget_what_may_have_been_seen),
    "moves are shown before they are stored": (Checkpoint, "hold_for_move", lambda _: Checkpoint.renew),
    "a missed end is not sent again": (news, "send_end", lambda _: lambda *_: None),
    "questions go to the wrong seat": (news.News, "_ask", ask_everyone),
}


def score_later(tell_club):
    def planted(router, command):
        if isinstance(command, MatchDecided):
            tell_club(router, Order(Who(), lambda _: tell_club(router, command)))
        else:
            tell_club(router, command)

    return planted


def show_before_it_is_stored(do_for_club):
    def planted(router, effect):
        do_for_club(router, effect)
        if isinstance(effect, Save):
            router.tell_club(Saved(effect.number))

    return planted


PLANTED_IN_TOURNAMENTS = {
    "a result is scored in a later commit": (Router, "tell_club", score_later),
    "pairings are shown before they are stored": (Router, "_do_for_club", show_before_it_is_stored),
    "a tournament misses results": (rounds, "note_result", lambda _: lambda *_: None),
}

FIRST_SEEDS = {"a departure can come too late": 22, "a stall uses up turns": 2, "questions go to the wrong seat": 7}
"""Where to begin, for the bugs that the earliest storms miss. Later seeds are tried if that one comes to miss too."""


@pytest.mark.parametrize("bug", PLANTED | PLANTED_IN_TOURNAMENTS)
def test_the_storm_finds_planted_bugs_and_names_the_seed(bug, monkeypatch):
    owner, name, plant = (PLANTED | PLANTED_IN_TOURNAMENTS)[bug]
    monkeypatch.setattr(owner, name, plant(getattr(owner, name)))
    first = FIRST_SEEDS.get(bug, 0)
    with pytest.raises(Exception, match="Repeat it with"):
        for seed in range(first, first + 70):
            if is_a_tournament(seed) == (bug in PLANTED_IN_TOURNAMENTS):
                storm(seed)
