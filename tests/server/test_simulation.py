import pytest

from simulation import is_a_tournament, storm
from war_server.hub import clock
from war_server.hub.committer import Committer
from war_server.hub.director import Director
from war_server.hub.hub import Hub
from war_server.storage.store import Store
from war_server.table import news, waiting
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
    "a table forgets those who missed its end": (waiting, "keep_ending", lambda _: lambda *_: None),
    "departures ignore the bound": (Checkpoint, "__init__", forget_what_may_have_been_seen),
    "moves are shown before they are stored": (Checkpoint, "hold_for_move", lambda _: Checkpoint.renew),
    "a missed end is not sent again": (news, "send_end", lambda _: lambda *_: None),
    "questions go to the wrong seat": (news.News, "_ask", ask_everyone),
}


def score_later(note_result):
    def planted(hub, table, decided):
        hub.committer.after_saving(lambda: note_result(hub, table, decided))

    return planted


def show_the_latest(init):
    def planted(committer, store, dispatcher, background):
        init(committer, store, dispatcher, background)
        committer.stored = dispatcher.records

    return planted


PLANTED_IN_TOURNAMENTS = {
    "a result is scored in a later commit": (Hub, "_note_result", score_later),
    "pairings are shown before they are stored": (Committer, "__init__", show_the_latest),
    "a tournament misses results": (Director, "note_result", lambda _: lambda *_: None),
}


@pytest.mark.parametrize("bug", PLANTED | PLANTED_IN_TOURNAMENTS)
def test_the_storm_finds_planted_bugs_and_names_the_seed(bug, monkeypatch):
    owner, name, plant = (PLANTED | PLANTED_IN_TOURNAMENTS)[bug]
    monkeypatch.setattr(owner, name, plant(getattr(owner, name)))
    with pytest.raises(Exception, match="Repeat it with"):
        for seed in range(70):
            if is_a_tournament(seed) == (bug in PLANTED_IN_TOURNAMENTS):
                storm(seed)
