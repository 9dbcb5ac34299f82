"""Playing and finding games on a LAN."""

import shutil
import socket

import pytest

from processes import Server, results, run, wait_for


def invitations(server):
    return [line for line in server.process.stdout if not line.startswith("Fingerprint: ")]


def test_a_link_is_pulled_mid_match_and_put_back(lan, serve, spawn):
    server = serve(prefix=lan.on(1), host=None)
    assert server.process.stdout.readline() == f"Others join with: war-client 10.77.0.1:{server.port}\n"
    game = [f"10.77.0.1:{server.port}", "--rule", "face-down=0", "--rule", "max-rounds=25", "--games", 2, "--json"]
    bots = [spawn(*lan.on(machine), "war-bot", *game, "--pace", 0.06) for machine in (2, 3)]
    wait_for(lambda: " rounds\n" in server.log)
    bots[0].stdout.readline(), bots[1].stdout.readline()
    wait_for(lambda: run(*lan.on(1), "ss", "-tnH", "state", "established").stdout.count("\n") == 2)
    lan.ip(0, "link set port3 down")
    wait_for(lambda: "lost the connection" in server.log)
    lan.ip(0, "link set port3 up")
    [steady], [pulled] = map(results, bots)
    assert (steady["match"], steady["verified"], pulled["verified"]) == (pulled["match"], True, True)
    assert "is back" in server.log


def test_a_match_goes_on_where_its_server_turns_up_and_not_with_another_key(lan, serve, spawn, client, tmp_path):
    server = serve(prefix=lan.on(1), host=None)
    game = [f"10.77.0.1:{server.port}", "--table", "den", "--players", 3, "--rule", "max-rounds=3"]
    bots = spawn(*lan.on(2), "war-bot", *game, "--count", 2, "--json")
    ada = client(*game, "--name", "Ada", prefix=lan.on(2))
    ada.expect("Press Space")
    server.kill()
    ada.expect("Reconnecting")

    # Its old address goes to a server with the same id, and a key of its own.
    shutil.copytree(server.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("key.pem"))
    copy = Server(spawn, tmp_path / "copy", [], prefix=lan.on(3), host=None)
    copy.kill()
    copy.port = server.port
    copy.start()
    lan.move(1, 11)
    server.port = 0
    server.start()
    lan.move(3, 1)
    lan.ip(2, "neigh flush all")

    ada.expect("Verified", pressing=" ")
    assert [(line["verified"], line["reconnects"]) for line in results(bots)] == [(True, 1)] * 2
    assert (server.log.count("is back"), copy.log.count("is back")) == (3, 0)


def test_a_server_lost_on_loopback_is_not_searched_for(lan, serve, spawn):
    server = serve(prefix=lan.on(1))
    bot = spawn(*lan.on(1), "war-bot", f"localhost:{server.port}", "--patience", 1)
    wait_for(lambda: "sat down" in server.log)
    server.kill()
    assert bot.wait() == 1
    _, counts = [line for line in run(*lan.on(1), "cat", "/proc/net/snmp").stdout.splitlines() if line[:4] == "Udp:"]
    assert set(counts.split()[1:]) == {"0"}


def test_a_host_is_found_joined_and_offered_to_keep_hosting(lan, client, tmp_path):
    ada = client("--name", "Ada", prefix=lan.on(1))
    ada.expect("Host a game")
    ada.click("Host a game").expect("Which game")
    ada.press("enter").expect("Tell the others: war-client 10.77.0.1:7727")
    lan.move(1, 11)
    ada.expect("Tell the others: war-client 10.77.0.11:7727")
    ben = client("--name", "Ben", "--data-dir", tmp_path / "ben", prefix=lan.on(2))
    ben.expect(r"1 Join Ada +10.77.0.11:7727")
    ben.press("enter").expect("Join Ada +Family game")
    ben.press("enter").expect("free seat")
    ada.expect("Ben")
    ada.press("\x03").expect("Others are still playing")
    ada.press("2").expect("Host's menu")
    ada.click("Host's menu").expect("Open a sign-up")
    ada.click("Players").expect("Ben .*at a table")
    ada.click("Ben").expect("Rename")
    ada.click("Remove").expect("Yes: Remove Ben")
    ada.press("2").expect("Removed Ben")
    ben.expect("The host has removed you")
    assert ada.press("\x03").wait() == 0


def test_the_menu_follows_a_server_that_comes_late_moves_is_cut_off_and_is_killed(lan, serve, client):
    lan.ip(1, "link set eth0 down")
    lan.ip(2, "-4 addr flush dev eth0")
    server, ben = serve(prefix=lan.on(1), host=None), client("--name", "Ben", prefix=lan.on(2))
    wait_for(lambda: "until its network is up" in server.log)
    ben.expect("No games found")
    lan.move(2, 2)
    lan.ip(1, "link set eth0 up")
    ben.expect(f"Join .* 10.77.0.1:{server.port}")
    lan.move(1, 11)
    ben.expect(f"Join .* 10.77.0.11:{server.port}")
    assert "10.77.0.1:" not in ben.text
    lan.ip(0, "link set port1 nomaster")  # beyond its own cable, so neither end sees a change
    ben.expect("No games found")
    lan.ip(0, "link set port1 master lan")
    ben.expect("Join .* 10.77.0.11")
    server.kill()
    ben.expect("No games found")
    lines = [f"Others join with: war-client 10.77.0.{host}:{server.port}\n" for host in (1, 11)]
    assert (invitations(server), "Traceback" in server.log) == (lines, False)


@pytest.mark.parametrize(("host", "shown"), [(None, "10.77.0.1"), ("::", "[fd77::1]")])
def test_only_addresses_that_work_are_shown(lan, serve, host, shown):
    if host and not socket.has_dualstack_ipv6():
        pytest.skip("this system has no IPv6")
    lan.ip(1, "link add off type veth peer name unplugged")
    lan.ip(1, "link set unplugged up")
    lan.ip(1, "addr add 10.88.0.1/24 dev off")
    lan.ip(1, "addr add 10.99.0.1/24 dev unplugged label unplugged:1")
    if host:
        lan.ip(1, "addr add fd77::1/64 dev eth0 nodad")
    server = serve(prefix=lan.on(1), host=host)
    server.process.terminate()
    assert invitations(server) == [f"Others join with: war-client {shown}:{server.port}\n"]
    assert server.process.wait() == 0


def test_where_multicast_is_blocked_the_screen_says_so_and_typing_works(lan, serve, client):
    for port in ("port1", "port2"):
        lan.ip(0, f"link set {port} type bridge_slave mcast_flood off")
    server = serve(prefix=lan.on(1), host=None)
    ben = client("--name", "Ben", prefix=lan.on(2))
    ben.expect("Some networks block the search")
    ben.click("Type an address").expect("What address")
    ben.press(f"war-client 10.77.0.1:{server.port}", "enter").expect("Open a table")


def test_the_menu_leads_to_replays_and_to_a_solo_game(lan, client):
    run("war-client", "--solo", "--name", "Ada", "--variant", "bettelmann", input="a\n")
    ada = client(prefix=lan.on(1))
    ada.expect("Replays")
    ada.click("Replays").expect("German game: Ada and Smart Bot")
    ada.press("enter").expect("Playing the replay")
    ada.press("q").expect("Play alone")
    ada.expect("Round", pressing="enter")


def test_a_solo_game_listens_on_loopback_only(lan, client):
    ada = client("--solo", prefix=lan.on(1))
    ada.expect("What is your name")
    ada.press("enter").expect("Press Space")
    listening = run(*lan.on(1), "ss", "-tulnH").stdout.splitlines()
    assert [line.split()[4].split(":")[0] for line in listening] == ["127.0.0.1"]


def test_host_and_guest_are_each_offered_their_unfinished_match(lan, client, tmp_path):
    def start(machine, name):
        return client("--name", name, "--data-dir", tmp_path / name, prefix=lan.on(machine))

    ada = start(1, "Ada")
    ada.expect("Host a game")
    ada.click("Host a game").expect("Which game")
    ada.press("enter").expect("Tell the others")
    ben = start(2, "Ben")
    ben.expect("Join Ada")
    ben.press("enter").expect("Join Ada +Family game")
    ben.press("enter").expect("free seat")
    ada.expect("Ben")
    ada.press("enter").expect("Round 1")
    ben.expect("Round 1")
    ben.press("\x03").wait()
    ada.expect("away")
    ada.press("\x03").wait()
    lan.move(1, 11)
    ada, ben = start(1, "Ada"), start(2, "Ben")
    ada.expect("1 Continue hosting +Family game: Ada and Ben")
    ada.press("enter").expect("Round 1")
    ben.expect("1 Continue our match +Family game: Ada and Ben\n.*Join Ada")
    ben.press("enter")
    ada.expect("Ben is back")


def test_a_server_is_seen_by_the_name_that_it_is_given_and_can_be_watched(lan, serve, client):
    server = serve("--name", "Room 4", prefix=lan.on(1), host=None)
    client("--name", "Ben", prefix=lan.on(2)).expect("Join Room 4")
    watch = ["war-client", f"10.77.0.1:{server.port}", "--watch"]
    assert "no such table" in run(*lan.on(3), *watch, "--table", "den").stderr
    assert "cannot choose the game" in run(*lan.on(3), *watch, "--players", 2).stderr
    assert "sat down" not in server.log
