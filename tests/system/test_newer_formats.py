"""What release 0.3.0 stores and 0.2.0 did not, which every later release must open. The files are never made again.

They are from one evening of `family`. Ada beat Rude, whom the host then renamed Ben. Hana took over Ada's tablet, lost
to Ben, and is two reveals into another match with him, while Cy waits in line. Di sits at a private table with a house
bot. All are on the class list, which is closed, and a knockout's sign-up is open. Each browser's cookie is its first
player's name.
"""

import shutil
import sqlite3
from hashlib import sha256
from pathlib import Path

import pytest

from devices import Tablet, matches_played
from virtual_gateway import VirtualGateway
from war_client.presenter import requests as r
from war_client.runner.replay_files import list_replays
from war_client.session import files, replays
from war_client.session.profile_store import ProfileStore
from war_client.session.profiles import Profile
from war_client.web.browsers import BrowserStore, browser_id
from war_protocol import host_commands as h
from war_protocol.encryption import fingerprint
from war_server.storage.migrations import MIGRATIONS, migrate
from war_server.table.saving import read_row
from world import World

DATA = Path(__file__).parents[1] / "data"
SERVER_KEY = sha256(b"key").digest()
ADA, CY, HANA = "9615067917814198", "32a8fc27ce5892b0", "8e07b19140b6a41a"
TABLE = "53521c6566ba"
BROWSERS = {"Ada": "browser-1-shared", "Cy": "browser-1-line", "Di": "browser-1-private"}


def put(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(DATA / name, path)


def database(name):
    db = sqlite3.connect(":memory:")
    db.executescript((DATA / name).read_text("utf-8"))
    return db


def schema(db):
    return sorted(db.execute("SELECT name, sql FROM sqlite_master"))


@pytest.fixture
def world():
    return World(db=database("store-4-evening.sql"))


@pytest.fixture
def gateway(world, tmp_path):
    put("browser-key-1", tmp_path / "browsers" / "key")
    for cookie, name in BROWSERS.items():
        put(name, tmp_path / "browsers" / browser_id(cookie) / "browser")
    return VirtualGateway(world, tmp_path, server_key=SERVER_KEY)


def come_back(gateway, cookie):
    tab = gateway.open(cookie, afresh=False)
    return tab.until(lambda: tab.table and (tab.table.felt or tab.table.room))


def test_a_new_database_has_the_pinned_schema():
    migrate(new := sqlite3.connect(":memory:"))
    assert schema(new) == schema(database(f"store-{len(MIGRATIONS)}.sql"))


def test_the_scores_the_closed_list_the_sign_up_and_the_key_are_kept(world):
    assert matches_played(world) == {"Ada": 1, "Ben": 2, "Cy": 0, "Di": 0, "Hana": 1}
    assert Tablet(world).faces.closed
    knockout = world.obey(h.ShowStandings()).tournament
    assert (knockout.id, knockout.stage) == ("6a7c8be5", "signing_up")
    assert world.store.key_fingerprint() == fingerprint(SERVER_KEY)


def test_a_table_keeps_its_line_and_its_tally(world):
    table = read_row(world.store.load(TABLE))
    assert (table.room.line, table.room.tally) == ([CY], {ADA: 1})
    assert [(seat.name, seat.wins, seat.host) for seat in table.seats] == [("Ben", 1, True), ("Hana", 0, False)]


def test_a_shared_tablet_goes_back_to_its_latest_players_match(gateway):
    tablet = come_back(gateway, "Ada")
    tablet.until(lambda: [seat.count for seat in tablet.table.felt.seats] == [29, 23], 10)
    assert [(seat.name, seat.you) for seat in tablet.table.felt.seats] == [("Ben", False), ("Hana", True)]


def test_a_shared_tablet_keeps_each_players_seat_and_replays_apart(gateway, tmp_path):
    store = BrowserStore(tmp_path / "browsers")
    kept = store.read(browser_id("Ada"))
    assert [[ticket.name for ticket in kept.tickets_of(player)] for player in (ADA, HANA)] == [["Ada"], ["Hana"]]
    folders = [store.replays_of("any", kept.shelf_of(player)).name for player in (ADA, HANA)]
    assert folders == ["replays", "replays-e1659beccf82ef31"]


def test_a_browser_goes_back_to_its_place_in_line(gateway):
    cy = come_back(gateway, "Cy")
    cy.do("not_now").until(lambda: cy.table.prompt.text.startswith("You are in line"))


def test_a_private_table_that_was_never_dealt_comes_back(gateway):
    room = come_back(gateway, "Di").table.room
    assert (room.code, [chair.name for chair in room.chairs if chair.taken]) == ("UYZK3G", ["Di", "Smart Bot"])


def test_a_profiles_seat_keeps_its_player_and_that_it_was_taken_over():
    [held] = files.read(DATA / "profile-1-players", Profile).seats
    assert (held.ticket.player, held.ticket.taken_over) == (HANA, True)


def test_the_choice_of_language_is_kept(tmp_path):
    store = ProfileStore(tmp_path)
    put("preferences-1", store.root / "preferences")
    assert store.language() == "de"


def test_a_replay_shows_the_name_that_the_host_gave(tmp_path):
    put("replay-1-family.war", tmp_path / "a.war")
    put("replay-names-1", tmp_path / "names")
    assert replays.check(tmp_path / "a.war")[0].record.names == ["Ada", "Rude"]
    assert list_replays(tmp_path, r.ListReplays(1)).latest_first[0].names == ["Ada", "Ben"]


@pytest.mark.parametrize(
    ("kind", "code", "counts", "points"),
    [
        ("family", "E826-BDBA-0E02-8FBE", [36, 16], []),
        ("rescue", "DB19-C429-BA88-AF85", [16, 0], []),
        ("times", "D82D-B4C7-0607-D390", [14, 26], [0, 6]),
    ],
)
def test_replays_still_verify_with_the_same_record_code(kind, code, counts, points):
    record = replays.check(DATA / f"replay-1-{kind}.war")[0].record
    assert (record.code, record.result.counts, record.result.points) == (code, counts, points)


def test_a_replay_keeps_who_passed():
    record = replays.check(DATA / "replay-1-times.war")[0].record
    assert [list(move.passed) for move in record.moves] == [[0], [], []]
