import pytest

from war_game.events import Ask, Reveal
from war_protocol import messages as m
from war_protocol.wire import encode
from war_server.table.checkpoint import Mark
from war_server.table.saving import Saving
from world import Raw, World, dealt

LONG = "classic face-down=0"
DAY = 24 * 3600


def rows(world, table):
    return world.store.db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_a_match_goes_on_from_the_highest_claim_with_fresh_deadlines():
    world = World()
    ada, ben = dealt(world, LONG)
    ada.flip(5), ben.flip(5)
    world.restart()
    world.run(100)
    behind = ada.again(seen=4)
    assert (behind.seen, behind.last(m.Table).seats[1].grace) == (4, 60)
    ben.again()
    assert behind.last(Reveal) == ada.last(Reveal)


def test_a_claim_past_the_stored_bound_is_cut_down():
    world = World()
    ada, _ = dealt(world, LONG)
    world.restart()
    assert ada.again(seen=10_000).seen == 16


def test_a_claim_about_another_match_counts_for_nothing():
    world = World()
    ada, _ = dealt(world, LONG)
    world.restart()
    assert Raw(world).send(m.Resume(ada.last(m.Seated).token, "another", 9)).seen == 0


def test_a_claim_still_counts_after_a_clean_stop_that_followed_the_crash():
    world = World()
    ada, ben = dealt(world, LONG)
    ada.flip(5), ben.flip(5)
    world.restart()
    ada.again(seen=0)
    world.stop()
    world.restart()
    assert ben.again().seen == 5


def test_flips_stop_at_the_stored_bound():
    world = World()
    ada, ben = dealt(world, LONG)
    ada.flip(17), ben.flip(17)  # from here the table works further ahead than at first
    world.break_disk()
    checkpoint = world.tables[0].play.checkpoint
    checkpoint.mark, checkpoint.safe = Mark(17, 20), 20
    world.run(0.2)
    for _ in range(6):
        ada.flip(), ben.flip()
    assert ada.seen == 20


def test_a_seat_left_after_a_match_stays_left():
    world = World()
    ada, _ = dealt(world)
    ada.send(m.Resign()).send(m.Leave())
    world.restart()
    assert ada.again().errors == ["no_seat"]


def age(world, days):
    """As if the server had run that much longer, up to its hourly clearing."""
    hub = world.hub
    hub.now.__self__._offset += days * DAY
    hub.archive.expire()
    world.run()


def test_a_table_that_is_awake_does_not_expire():
    world = World()
    dealt(world)
    age(world, 31)
    assert rows(world, "tables") == 1


@pytest.mark.parametrize("days", [-400, -31, 31, 400])
def test_neither_a_wrong_clock_nor_a_long_sleep_deletes_anything(days):
    world = World()
    ada, _ = dealt(world)
    world.stop()
    world.clock = lambda: world.now + days * DAY
    world.start()
    world.run(1)
    world.stall(abs(days) * DAY)
    world.now = world.stalled_until
    world.hub.archive.expire()
    world.run(1)
    assert ada.again().last(m.Table).phase == "playing"


def test_flips_alone_cost_no_write():
    world = World()
    ada, ben = dealt(world, LONG)
    before = world.store.db.total_changes
    for _ in range(11):
        ada.flip(), ben.flip()
    assert (ada.seen, world.store.db.total_changes) == (11, before)


def test_leaving_after_a_crash_cannot_unsay_what_another_saw():
    world = World()
    ada, ben, cy = dealt(world, LONG, seats=3)
    for player in (ada, ben, cy):
        player.send(m.Flip(6))
    world.restart()
    ada.again(seen=0).send(m.Leave())
    world.restart()  # the wish to leave is stored too
    back = [ben.again(seen=0), cy.again(seen=0)]
    for player in back:
        player.send(m.Flip(17))
    assert back[0].got(Reveal)[:6] == ben.got(Reveal)
    assert [(note.kind, note.seat) for note in back[0].last(Reveal).notes] == [("resigned", 0)]


def test_a_crash_that_rewinds_a_match_does_not_make_it_wait_for_someone_who_went_out_and_left():
    for seed in range(100):
        world = World(seed)
        players = dealt(world, "classic deck=skat face-down=5 short=lose", seats=3)
        for player in players:
            player.send(m.Flip(8))
        last = players[0].last(Reveal)
        if len(last.out) == 1 and not players[0].got(m.End):
            break
    players.pop(*last.out).send(m.Leave())
    world.restart()
    back = [player.again(seen=0) for player in players]
    assert back[0].seen == 0
    for player in back:
        player.send(m.Flip(last.n))
    assert back[0].last(Reveal) == last


def test_leaving_after_a_crash_takes_effect_at_an_open_question():
    world = World()
    ada, _ = dealt(world, "original")
    world.restart()
    assert ada.again().send(m.Resign()).last(m.End).record.result.rounds == 0


def test_a_leader_who_resigns_after_a_crash_near_the_end_does_not_win():
    for seed in range(20):
        world = World(seed)
        players = dealt(world, f"{LONG} max-rounds=12")
        for player in players:
            player.send(m.Flip(9))
        counts = players[0].last(Reveal).counts
        leader = counts.index(max(counts))
        world.restart()
        back = [player.again() for player in players]
        back[leader].send(m.Resign())
        result = back[1 - leader].flip(60).last(m.End).record.result
        assert (result.winner, result.reason) == (1 - leader, "resigned")


def test_the_last_reveal_waits_for_the_result_to_be_stored():
    world = World()
    ada, ben = dealt(world, f"{LONG} max-rounds=3")
    world.break_disk()
    ada.flip(60), ben.flip(60)
    before = ada.seen
    world.break_disk(False)
    assert world.run(2, lambda: ada.got(m.End))
    assert ada.seen == before + 1


def test_a_table_that_cannot_be_turned_into_a_row_does_not_keep_the_others_from_being_saved(monkeypatch):
    world = World()
    (ada, ben), (cy, di) = dealt(world, "original"), dealt(world, "original")
    doomed, save = ada.last(m.Table).table, Saving.save

    def fail_for_one(saving, setup, *rest):
        assert setup.id != doomed
        save(saving, setup, *rest)

    ada.send(m.Choose(1)), cy.send(m.Choose(1))
    monkeypatch.setattr(Saving, "save", fail_for_one)
    ben.wire.send(encode(m.Choose(1)))  # in the same commit
    di.send(m.Choose(1))
    world.restart()
    assert (ada.errors, cy.errors, cy.again(seen=0).seen) == (["table_closed"], [], 1)


def test_leaving_after_a_clean_stop_takes_effect_at_once():
    world = World()
    ada, ben = dealt(world, LONG)
    ada.flip(3), ben.flip(3)
    world.stop()
    world.run()
    world.restart()
    assert (ada.errors, ada.again(seen=0).send(m.Resign()).seen) == (["shutdown"], 4)


def test_choices_and_results_survive():
    world = World()
    ada, ben = dealt(world, "original")
    ada.send(m.Choose(1, ada.last(Ask).cards[2])), ben.send(m.Choose(1))
    world.restart()
    assert ada.again(seen=0).last(m.Snapshot).reveals == ada.got(Reveal)
    ben.again().send(m.Resign())
    record = ada.again().send(m.Flip(30)).last(m.End).record
    world.restart()
    back = ada.again()
    assert (back.last(m.End).record, back.last(m.Table).seats[0].wins) == (record, 1)


def test_nothing_is_shown_that_could_not_be_stored():
    world = World(turn_time=1)
    ada, ben = dealt(world, "original")
    world.break_disk()
    ada.send(m.Choose(1)), ben.send(m.Choose(1))
    world.run(10)
    assert (ada.seen, ada.errors, ada.again().seen) == (0, ["storage"], 0)
    world.break_disk(False)
    world.run(1.1)
    assert ben.seen == 1


def test_a_leave_is_neither_answered_nor_shown_until_it_is_on_the_disk():
    world = World()
    ada, ben, _ = dealt(world, LONG, seats=3)
    world.sync_time, heard = lambda: 1, len(ben.inbox)
    ada.send(m.Leave(), m.Browse())
    assert (ada.got(m.Left | m.Tables), ben.inbox[heard:]) == ([], [])
    world.run(2.1)
    assert (list(map(type, ada.inbox[-2:])), ben.last(m.Table).seats[0].state) == ([m.Left, m.Tables], "gone")


def test_flips_do_not_wait_for_a_slow_disk():
    world = World()
    ada, ben = dealt(world, LONG)
    world.sync_time = lambda: 0.2
    for n in range(1, 80):
        world.run(0.2)
        ada.flip()
        assert ben.flip().seen == n


def test_whoever_missed_the_end_gets_it_although_the_others_have_played_on():
    world = World(grace=1)
    ada, ben, cy = dealt(world, "original max-rounds=2", seats=3)
    cy.wire.cut()
    while not ada.got(m.End):
        ada.send(m.Choose(ada.seen + 1)).flip(), ben.send(m.Choose(ben.seen + 1)).flip()
    first = ada.last(m.End)
    ada.ready(), ben.ready(), world.run(2), ada.send(m.Invite()), ada.open(), ben.open()
    ada.send(m.Leave()), ben.send(m.Leave())
    world.restart()
    assert Raw(world).send(m.Resume(cy.last(m.Seated).token)).errors == ["no_seat"]
    back = cy.again()
    assert (back.last(m.End), back.last(m.Snapshot).you, back.last(m.Table).phase) == (first, 2, "waiting")
    assert Raw(world).join(table=back.last(m.Table).table).errors == ["no_table"]
    back = back.ready().again()  # with the token that playing on brought
    assert back.last(m.Table).seats == [m.Sitter("Cy", wins=int(first.record.result.winner == 2), id=3)]
    back.send(m.Leave())
    assert rows(world, "tables") == rows(world, "moves") == world.store.table_count() == 0


def test_a_full_disk_holds_back_the_deal():
    world = World()
    world.store.db.execute("PRAGMA max_page_count = 1")
    tables = [dealt(world) for _ in range(30)]
    stuck = tables[-1][0]
    world.run(1.1)
    assert (stuck.got(m.Snapshot), stuck.errors) == ([], ["storage"])
    assert "full" in stuck.last(m.Error).message
    world.store.db.execute("PRAGMA max_page_count = 10000")
    world.run(1.1)
    assert stuck.got(m.Snapshot)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = substr(state, 1, length(state) - 1) WHERE id = ?",
        "UPDATE tables SET shown = 'x' WHERE id = ?",
        "UPDATE tables SET shown = 5000 WHERE id = ?",
        "UPDATE moves SET move = 7 WHERE id = ?",
    ],
)
def test_one_bad_record_costs_only_its_own_match(damage):
    world = World()
    (ada, ben), (cy, _) = dealt(world, "original"), dealt(world)
    ada.send(m.Choose(1)), ben.send(m.Choose(1))
    world.crash()
    world.store.db.execute(damage, [ada.last(m.Table).table])
    world.start()
    assert "damaged" in ada.again().last(m.Error).message
    assert (cy.again().last(m.Table).phase, rows(world, "tables")) == ("playing", 2)


def test_an_idle_table_sleeps_wakes_and_at_last_expires():
    world = World()
    ada, ben = dealt(world, "original")
    ada.send(m.Choose(1)), ben.send(m.Choose(1))
    ada.wire.cut(), ben.wire.cut()
    world.run(590)
    assert world.tables
    world.run(11)
    assert not world.tables
    assert ada.again().seen == 1
    world.stop()
    world.start()
    for days, left in ((29, 1), (2, 0)):
        age(world, days)
        assert rows(world, "tables") == rows(world, "moves") == left


def test_a_table_that_everyone_leaves_is_deleted_and_a_rematch_drops_the_old_moves():
    world = World()
    ada, ben = dealt(world)
    ben.send(m.Resign())
    ada.ready(), ben.ready(), ada.open(), ben.open()
    assert (rows(world, "tables"), rows(world, "moves")) == (1, 0)
    ada.send(m.Leave()), ben.send(m.Leave())
    assert (rows(world, "tables"), rows(world, "moves")) == (0, 0)


def test_tokens_are_stored_hashed_and_never_logged(caplog):
    caplog.set_level("INFO", "war")
    world = World()
    secret = dealt(world)[0].again().last(m.Seated).token[6:]
    assert secret not in world.store.db.serialize()
    assert secret.hex() not in caplog.text
