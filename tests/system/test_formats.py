"""What release 0.2.0 stores, which every later release must open. The files are never made again.

They are from one lesson, in the first round of a league of `sums`. Di has beaten Cy, Eve is banned, and the server is
locked. Ada, who has a profile, and Ben, who has a browser, have answered two sums each, and Ada's first was wrong.
In `store-4.sql`, Yan and Zoe have since been put on the class list, and have shared a tablet.
It also has a row of Di's history, and one of a past league in which Cy beat her.
"""

import shutil
import sqlite3
from hashlib import sha256
from pathlib import Path

import pytest

from devices import SECRET, Tablet
from war_client.session import files, replays
from war_client.session.membership import secret_for
from war_client.session.pins import Change, Contact
from war_client.session.profile_store import ProfileStore
from war_client.session.profiles import Profile
from war_client.web.browsers import BrowserStore, browser_id
from war_game.events import Ask
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.progress import Day, Fact
from war_protocol.verify import Evidence, verify
from war_server.settings import ROUND_BREAK
from war_server.storage.migrations import MIGRATIONS
from world import Raw, World

DATA = Path(__file__).parents[1] / "data"
SERVER_KEY, ADDRESS = sha256(b"key").digest(), "192.168.1.20:7727"
BROWSER = browser_id("cookie")


def put(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(DATA / name, path)


@pytest.fixture(params=["store-3.sql", "store-4.sql"])
def world(request):
    db = sqlite3.connect(":memory:")
    db.executescript((DATA / request.param).read_text("utf-8"))
    return World(db=db)


@pytest.fixture
def profile():
    return files.read(DATA / "profile-1-secret", Profile)


@pytest.fixture
def browsers(tmp_path):
    put("browser-key-1", tmp_path / "key")
    put("browser-1", tmp_path / BROWSER / "browser")
    return BrowserStore(tmp_path)


def come_back(world, secret, ticket):
    client = Raw(world).identify("Anyone", secret_for(secret, SERVER_KEY))
    return client.send(m.Resume(ticket.token, ticket.commit.id, ticket.seen))


def test_the_latest_formats_are_pinned():
    assert (DATA / f"store-{len(MIGRATIONS)}.sql").exists()
    assert (DATA / f"replay-{files.FORMAT}.war").exists()


def test_players_keep_their_scores_sums_and_bans(world):
    assert world.obey(h.Export()).csv.decode().splitlines()[3:6] == [
        '"Cy",1,0,0,0,1,0,4,0,6,6,"100%","100%","","no","no"',
        '"Di",1,1,1,1,1,1,1,2,6,5,"83%","83%","4 + 4 = 8","no","no"',
        '"Eve",0,0,0,0,0,0,"","",0,0,"","","","no","yes"',
    ]


def test_players_have_animals_that_last_and_keep_their_devices(world, profile):
    animals = {person.name: person.animal for person in world.obey(h.Who()).people}
    assert len(set(animals.values()) - {""}) == len(animals)
    world.restart()
    faces = Tablet(world, secret_for(profile.secret, SERVER_KEY)).faces
    assert faces.played_here == [club.Face(faces.own, "Ada", animals["Ada"], open=True)]


@pytest.mark.parametrize("world", ["store-4.sql"], indirect=True)
def test_the_class_list_its_pictures_and_a_shared_tablet_are_kept(world):
    tablet = Tablet(world, b"tablet".ljust(32))
    assert [face.name for face in tablet.faces.played_here] == ["Yan", "Zoe"]
    assert world.obey(h.ShowClass()).pupils[1] == h.Pupil("Zoe", "owl", SECRET)
    assert tablet.sign_in(tablet.faces.own, SECRET) == "Zoe"


@pytest.mark.parametrize("world", ["store-3.sql"], indirect=True)
def test_the_last_releases_totals_and_misses_become_progress(world):
    progress = world.obey(h.ShowProgress("Di"))
    assert progress.days == [Day("2030-01-01", played=1, won=1, answered=6, right=5)]
    assert progress.earlier == Day()
    assert progress.facts == [Fact("sum", 4, 4, missed=1)]


@pytest.mark.parametrize("world", ["store-4.sql"], indirect=True)
def test_a_history_is_kept(world):
    progress = world.obey(h.ShowProgress("Di"))
    assert progress.days == [Day("2030-01-01", played=1, won=1, answered=6, right=5)]
    assert progress.facts == [
        Fact("sum", 1, 5, right=3, latest=(True, True, True)),
        Fact("sum", 2, 3, right=2, latest=(True, True)),
        Fact("sum", 4, 4, missed=1, latest=(False,)),
    ]


@pytest.mark.parametrize("world", ["store-4.sql"], indirect=True)
def test_a_past_tournament_is_kept(world):
    [past] = world.obey(h.ShowPast()).tournaments
    assert past.kind == "league"
    assert past.ended_on == "2029-12-18"
    assert [(each.name, each.place, each.points) for each in past.entrants] == [("Cy", 1, 4), ("Di", 2, 0)]


def test_the_server_is_still_locked(world):
    assert Raw(world).identify("Newcomer").errors == ["locked"]


def test_a_profile_and_a_browser_are_known_again_and_their_league_goes_on(world, profile, browsers):
    ticket = profile.seats[0].ticket
    ada = come_back(world, profile.secret, ticket)
    ben = come_back(world, browsers.secret_of(BROWSER), browsers.read(BROWSER).ticket)
    assert [(each.last(club.You).name, each.seen) for each in (ada, ben)] == [("Ada", 2), ("Ben", 2)]
    while not ada.got(m.End):
        assert not ada.errors + ben.errors
        for each in (ada, ben):
            each.send(m.Choose(each.last(Ask).n))
    assert verify(ada.last(m.End).record, Evidence(ticket.commit.id))[1] == []

    world.run(ROUND_BREAK)
    league = world.obey(h.ShowStandings()).tournament
    assert (league.kind, league.round, league.rounds) == ("league", 2, 3)
    row = world.obey(h.Export()).csv.decode().splitlines()[1]
    assert ',4,1,"25%","25%","2 + 4 = 6 |' in row  # one right and one wrong were stored, and she has passed twice since


def test_a_profile_and_a_browser_keep_their_names_and_addresses(profile, browsers):
    assert (profile.name, profile.seats[0].address) == ("Ada", ADDRESS)
    assert (browsers.read(BROWSER).name, browsers.read(BROWSER).address) == ("Ben", "192.168.1.31")


def test_pins_still_tell_one_key_from_another(tmp_path, profile):
    store, server = ProfileStore(tmp_path), profile.seats[0].ticket.server
    put("pins-1", store.root / "pins")
    assert store.pin(Contact(server, bytes(32), ADDRESS), replace=False) == Change(same_server=True)
    assert store.pin(Contact("another", bytes(32), ADDRESS), replace=False) == Change(same_server=False)
    assert store.pin(Contact(server, SERVER_KEY, ADDRESS), replace=False) is None
    assert store.pin(Contact("own", sha256(b"own").digest(), ADDRESS), replace=False) is None


@pytest.mark.parametrize(
    ("kind", "code", "counts"),
    [
        ("called", "5E03-B15B-F59E-78EC", (20, 20)),
        ("maths", "E3A8-C6AB-EFF7-1D5D", (12, 28)),
        ("simulated", "E3A8-F07F-2BE4-FDCA", (24, 28)),
    ],
)
def test_replays_still_verify_with_the_same_record_code(kind, code, counts):
    replay, history = replays.check(DATA / f"replay-1-{kind}.war")
    assert (replay.record.code, history[-1].counts) == (code, counts)
