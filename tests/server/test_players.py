"""Identities, names, standings, and the host's powers over them."""

import csv
import logging

import pytest

from war_game.events import Ask
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.wire import pack, unpack
from war_server.club import register
from war_server.club.players import Player
from war_server.club.records import decode_rows
from war_server.club.sums import Sums
from war_shell.spreadsheet import as_text
from world import Raw, World


def player(world, name, secret=None, **fields):
    return Raw(world).identify(name, secret, **fields)


def name_of(client):
    return client.last(club.You).name


def sit(*clients, rules="classic"):
    for client in clients:
        client.join("Anything", rules=rules, players=len(clients))
    return [client.open() for client in clients]


def beat(winner, loser):
    for client in sit(winner, loser):
        client.flip()
    loser.send(m.Resign())
    for client in (winner, loser):
        client.send(m.Leave())


def standing(world, name):
    rows = Raw(world).send(club.Follow()).last(club.Standings).ever
    return next((row for row in rows if row.name == name), None)


def sheet(world):
    content = world.obey(h.Export()).csv
    assert content.startswith(b'\xef\xbb\xbf"name",')
    return {row["name"]: row for row in csv.DictReader(content.decode("utf-8-sig").splitlines())}


def test_a_secret_is_the_same_player_after_a_restart_whatever_name_it_gives():
    world = World()
    ada = player(world, "Ada")
    world.restart()
    assert name_of(player(world, "Someone else", ada.secret)) == "Ada"
    assert ada.secret not in world.store.db.serialize()


@pytest.mark.parametrize("name", ["Ada", " ada ", "\u0410da", "A\xadda"])
def test_a_name_belongs_to_one_player(name):
    world = World()
    player(world, "Ada")
    second = player(world, name)
    free = second.last(club.Taken).free
    assert (second.got(club.You), free[-4:]) == ([], " (2)")
    assert name_of(second.identify(free, second.secret)) == free


def test_a_guest_cannot_sit_under_a_players_name_and_a_player_sits_under_their_own():
    world = World()
    ada, guest = player(world, "Ada"), Raw(world)
    guest.join("Ada", code="one")
    ada.join("Imposter", code="two")
    assert [client.last(m.Table).seats[0].name for client in (ada, guest)] == ["Ada", "Ada (2)"]


def test_a_finished_bots_name_goes_to_the_next_bot_and_never_to_a_person():
    world = World()
    player(world, "Robo", bot=True).wire.cut()
    assert player(world, "Robo").got(club.Taken)
    assert name_of(player(world, "Robo", bot=True)) == "Robo"


def test_a_player_can_change_name_until_the_host_has():
    world = World()
    ada = player(world, "Ada")
    assert name_of(ada.identify("Rude", ada.secret, rename=True)) == "Rude"
    ada.join(code="den")
    assert world.console("rename RUDE=Ada L") == "Rude is now called Ada L."
    assert (name_of(ada), ada.last(m.Table).seats[0].name) == ("Ada L", "Ada L")
    assert ada.identify("Rude", ada.secret, rename=True).errors == ["name_refused"]
    assert name_of(player(world, "Ada")) == "Ada"


def test_standings_count_streaks_for_today_and_all_time():
    world = World()
    ada, ben = player(world, "Ada"), player(world, "Ben").send(club.Follow())
    for winner, loser in [(ada, ben), (ada, ben), (ben, ada)]:
        beat(winner, loser)
    world.today = "2030-01-02"
    for client in sit(ada, ben):
        client.flip()
    ben.send(m.Resign())
    near = ben.last(club.Standings).near  # with the end, and not a second later
    assert near[1] == club.Standing(
        "Ada", club.Tally(1, 1, 1, 1), club.Tally(4, 3, 1, 2), ada.last(club.You).id, 0, ada.last(club.You).animal
    )
    assert near[0] == club.Standing(
        "Ben", club.Tally(1, 0, 0, 0), club.Tally(4, 1, 0, 1), ben.last(club.You).id, 0, ben.last(club.You).animal
    )


def test_the_best_streak_outlasts_losses_and_of_equal_wins_fewer_matches_is_ahead():
    world = World()
    ada, ben = player(world, "Ada"), player(world, "Ben")
    for winner, loser in [(ada, ben), (ben, ada), (ben, ada)]:
        beat(winner, loser)
    beat(player(world, "Cy"), ada)
    assert standing(world, "Ada").ever == club.Tally(4, 1, 0, 1)
    assert [row.name for row in world.obey(h.ShowStandings()).standings.ever] == ["Ben", "Cy", "Ada"]


@pytest.mark.parametrize("steps", range(1, 30))
def test_a_match_is_recorded_once_wherever_the_server_is_killed(steps):
    world = World()
    ada, ben = sit(player(world, "Ada"), player(world, "Ben"))
    ada.flip()
    ben.flip()
    ben.wire.send(m_resign := b"\x00\x00\x00\x0d\x81\xa4type\xa6resign")
    world.run(steps / 10_000 * 1.5)
    world.restart()
    ada, ben = ada.again(), ben.again()
    if not ada.got(m.End):
        assert standing(world, "Ada") is None
        ben.send(m_resign, m.Flip(999))
        ada.flip(999)
    world.restart()
    assert ada.again().got(m.End)
    assert standing(world, "Ada").ever == club.Tally(1, 1, 1, 1)


def test_nothing_is_shown_before_it_is_stored():
    world = World()
    ada, ben = sit(player(world, "Ada").send(club.Follow()), player(world, "Ben"))
    ada.flip()
    ben.flip()
    world.break_disk()
    ben.send(m.Resign())
    world.run(3)
    assert ada.last(club.Standings).total == 0
    assert "cannot save" in world.console("lock")
    world.break_disk(False)
    world.run(3)
    assert ada.last(club.Standings).total == 2


def test_a_patient_follower_gets_the_results_of_other_tables_after_its_own_match():
    world = World()
    ada = player(world, "Ada").send(club.Follow(patient=True))
    ben = player(world, "Ben").send(club.Follow())
    for client in sit(ada, ben):
        client.flip()
    world.run(2)
    beat(player(world, "Cy"), player(world, "Di"))
    world.run(2)
    assert ben.last(club.Standings).total == 2
    assert ada.last(club.Standings).total == 0
    world.console("rename Ben = Bo")
    world.run(2)
    assert [row.name for row in ada.last(club.Standings).near] == ["Ada", "Bo"]
    beat(player(world, "Eve"), player(world, "Finn"))
    ada.send(m.Leave())
    world.run(2)
    assert ada.last(club.Standings).total == 6


def test_a_patient_follower_hears_at_once_of_a_new_name_for_someone_who_has_gone():
    world = World()
    rude = player(world, "Rude")
    beat(rude, player(world, "Di"))
    rude.wire.cut()
    ada = player(world, "Ada").send(club.Follow(patient=True))
    sit(ada, player(world, "Ben"))
    world.run(2)
    world.console("rename Rude = Cy")
    world.run(2)
    assert [row.name for row in ada.last(club.Standings).ever] == ["Cy", "Di"]


def test_guests_and_bots_are_not_recorded():
    world = World()
    ada = player(world, "Ada")
    beat(ada, Raw(world))
    beat(player(world, "Robo", bot=True), ada)
    standings = Raw(world).send(club.Follow()).last(club.Standings)
    assert [(row.name, row.ever.played) for row in standings.ever] == [("Ada", 2)]


def test_a_ban_covers_the_identity_and_the_name_and_survives_a_restart(caplog):
    caplog.set_level(logging.INFO)
    world = World()
    rude, ben = sit(player(world, "Rude"), player(world, "Ben"))
    assert world.console("ban rude").startswith("Banned Rude.")
    assert (rude.errors, ben.last(m.End).record.result.reason) == (["removed"], "forfeited")
    assert "Rude against Ben (Rude was removed by the host), was awarded to Ben in 0 rounds" in caplog.text
    world.restart()
    assert player(world, "Angel", rude.secret).errors == ["removed"]
    assert player(world, "RUDE").errors == ["name_refused"]
    assert Raw(world).join("Rude").errors == ["removed"]
    assert standing(world, "Rude") is None
    assert "Banned: Rude" in world.console("who")
    world.console("unban Rude")
    assert name_of(player(world, "Angel", rude.secret)) == "Rude"


def test_a_guest_who_is_banned_while_their_table_sleeps_cannot_resume():
    world = World()
    rude = Raw(world).join("Rude", players=2)
    Raw(world).join("Ben", players=2).open()
    rude.open()
    world.restart()
    assert "only that name" in world.console("ban Rude")
    assert rude.again().errors == ["removed"]


def test_the_lock_keeps_out_newcomers_alone_and_survives_a_restart():
    world = World()
    ada = player(world, "Ada")
    world.console("lock")
    world.restart()
    ada = player(world, "Ada", ada.secret).join(open="public")
    table = ada.last(m.Table).table
    strangers = player(world, "New"), Raw(world).join("New"), Raw(world).send(m.Watch(table, name="New"))
    assert [stranger.errors for stranger in strangers] == [["locked"]] * 3
    projector = Raw(world).send(m.Watch(table), m.Say("Wow!"))
    assert (len(projector.got(m.Table)), projector.errors, ada.got(m.Said)) == (1, ["locked"], [])
    world.console("unlock")
    assert name_of(player(world, "New")) == "New"


def test_a_seats_token_lets_no_new_player_through_the_lock():
    world = World()
    ada, _ = sit(player(world, "Ada"), player(world, "Ben"))
    world.console("lock")
    assert ada.again().identify("Sock").errors == ["locked"]


def test_a_ban_finds_a_player_who_sat_down_as_a_guest():
    world = World()
    ada = Raw(world).join("Guest", code="den").identify("Ada")
    world.console("ban Ada")
    assert ada.errors == ["removed"]


def test_a_watcher_who_changes_name_does_not_get_a_guests_seat():
    world = World()
    zed, ben = Raw(world).join("Zed", players=2), Raw(world).join("Ben", players=2)
    zed.open(), ben.open()
    eve = player(world, "Zed").send(m.Watch(zed.last(m.Table).table))
    eve.identify("Eve", eve.secret, rename=True)
    ben.send(m.Resign())
    assert ([seat.name for seat in ben.last(m.Table).seats], standing(world, "Eve")) == (["Zed", "Ben"], None)


def test_the_host_sees_and_can_remove_watchers_and_those_in_the_lobby():
    world = World()
    table = Raw(world).join("Ada", open="public").last(m.Table).table
    fan, ben = Raw(world).send(m.Watch(table, name="Fan")), player(world, "Ben")
    assert world.console("who").splitlines() == [
        f"Ada @{table}  10.0.0.1",
        f"Fan @{table}  10.0.0.1  watching",
        "Ben  10.0.0.1  in the lobby  (fox)",
    ]
    assert [world.console(f"remove {name}") for name in ("fan", "ben")] == ["Removed Fan.", "Removed Ben."]
    assert (fan.errors, ben.errors) == (["removed"], ["removed"])


def test_a_name_and_its_record_go_to_a_new_device():
    world = World()
    old, ben, new = player(world, "Ada"), player(world, "Ben"), player(world, "Ada (2)")
    beat(old, ben)
    beat(new, ben)
    assert world.console("give ada = ada (2)") == "Ada (2) is now Ada, with that record."
    assert (name_of(new), old.errors, standing(world, "Ada").ever) == ("Ada", ["removed"], club.Tally(2, 2, 2, 2))
    assert player(world, "Ada", old.secret).got(club.Taken)
    world.console("lock")
    world.console("give Ada")
    assert name_of(player(world, "ADA")) == "Ada"
    assert standing(world, "Ada").ever.won == 2


def test_the_host_can_forget_a_player_or_start_afresh():
    world = World()
    ada, ben, cy = (player(world, name) for name in ("Ada", "Ben", "Cy"))
    beat(ada, ben)
    beat(ada, cy)
    world.console("ban Rude")
    assert world.console("forget Ben") == "Forgot Ben."
    assert list(sheet(world)) == ["Ada", "Cy"]
    cy.wire.cut()
    assert "reset everything" in world.console("reset")
    assert standing(world, "Ada")
    world.console("reset everything")
    world.restart()
    assert [(name, row["played"]) for name, row in sheet(world).items()] == [("Ada", "0")]
    assert "Banned: Rude" in world.console("who")


def test_when_the_register_is_full_only_those_who_never_played_give_way(monkeypatch):
    monkeypatch.setattr(register, "MAX_PLAYERS", 3)
    world = World()
    beat(*(known := [player(world, "Ada"), player(world, "Ben")]))
    for client in [*known, player(world, "Idle")]:
        client.wire.cut()
    assert [name_of(player(world, name)) for name in ("New", "Late")] == ["New", ""]
    assert list(sheet(world)) == ["Ada", "Ben", "New"]


def test_a_ban_never_gives_way_to_a_newcomer(monkeypatch):
    monkeypatch.setattr(register, "MAX_PLAYERS", 1)
    world = World()
    rude = player(world, "Rude")
    world.console("ban Rude")
    assert name_of(player(world, "New")) == ""
    assert player(world, "Angel", rude.secret).errors == ["removed"]


@pytest.mark.parametrize("damage", [lambda row: b"\0", lambda row: row.replace(b"Ben", b"Bon")])
def test_a_damaged_record_costs_only_that_player(caplog, damage):
    world = World()
    ada, ben = player(world, "Ada"), player(world, "Ben")
    world.store.db.create_function("damaged", 1, damage)
    world.store.db.execute("UPDATE records SET value = damaged(value) WHERE instr(value, CAST('Ben' AS BLOB))")
    world.restart()
    assert [name_of(player(world, "New", each.secret)) for each in (ada, ben)] == ["Ada", "New"]
    assert "damaged" in caplog.text


@pytest.mark.parametrize(
    ("known", "given", "errors"),
    [("s" * 64, "s" * 64, []), ("s" * 64, "é", ["not_allowed"]), ("", "", ["not_allowed"])],
)
def test_commands_need_the_secret_even_from_loopback(known, given, errors):
    world = World(host_secret=known)
    host = Raw(world, address="127.0.0.1").send(m.Host(given, h.Lock(True)))
    assert (host.errors, len(host.got(m.Answered)), world.obey(h.Who()).locked) == (errors, 1 - len(errors), not errors)


def test_the_sheet_has_accuracy_and_the_facts_missed_even_across_a_crash():
    world = World()
    ada, ben = sit(player(world, "=1+1"), player(world, 'Мария, "M"'), rules="products max-rounds=4")
    missed = []
    while not ada.got(m.End):
        for client in (ada, ben):
            ask = client.last(Ask)
            low, high = sorted(card // 4 for card in ask.cards)
            slips = client is ada and not missed
            missed += [f"{low} × {high} = {low * high}"] * slips
            client.send(m.Choose(ask.n, low * high + slips))
        if ada.seen == 2:
            world.restart()
            ada, ben = ada.again(), ben.again()
    rows, asked = sheet(world), ada.seen
    assert [(row["sums_answered"], row["most_missed"]) for row in rows.values()] == [
        (str(asked), *missed),
        (str(asked), ""),
    ]
    assert (rows["'=1+1"]["accuracy"], rows['Мария, "M"']["accuracy"]) == (f"{1 - 1 / asked:.0%}", "100%")


def test_the_sheet_does_not_count_yesterday_as_today():
    world = World()
    beat(player(world, "Ada"), player(world, "Ben"))
    assert sheet(world)["Ada"]["won_today"] == "1"
    world.today = "2030-01-02"
    assert [sheet(world)["Ada"][column] for column in ("won", "won_today", "played_today")] == ["1", "0", "0"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-x", "@me", "＝A1", "007", "3/4", "TRUE", "April 2", "'quoted"])
def test_a_name_that_a_spreadsheet_would_change_stays_text(name):
    assert as_text(name) == f"'{name}"
    assert [as_text(plain) for plain in ("April", "Ada 2", "李")] == ["April", "Ada 2", "李"]


def test_an_export_replaces_only_an_earlier_one(tmp_path):
    world, path, marks = World(), tmp_path / "class  4.csv", tmp_path / "marks.csv"
    player(world, "Ada")
    marks.write_text("pupil,mark\n")
    assert [world.console(f'Export "{path}"') for _ in range(2)] == ["Exported 1 player."] * 2
    assert path.read_bytes() == world.obey(h.Export()).csv
    assert ("Choose another name" in world.console(f"export {marks}"), marks.read_text()) == (True, "pupil,mark\n")
    assert "Cannot write" in world.console(f"export {tmp_path}/nowhere/x.csv")
    assert all("control character" in world.console(f"export {tmp_path}/x{key}.csv") for key in ("\0", "\x1b[D"))


def test_stored_sums_never_give_a_count_below_zero():
    assert Sums(1, (("2 + 2 = 4", 3),)).right == 0
    for row in ([-1, []], [1, [["2 + 2 = 4", -1]]]):
        with pytest.raises(ValueError, match=">= 0"):
            unpack(pack(row), Sums)


def test_a_record_under_the_wrong_key_is_left_out():
    values, warnings = decode_rows({"a1": pack(Player("a1", "Ada")), "b2": pack(Player("", "Ben"))})
    assert list(values) == ["a1"]
    assert warnings == ["The record 'b2' is damaged, and is left out: it holds another player's id"]
