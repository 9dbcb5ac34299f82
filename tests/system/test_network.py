"""The real server and bots over real sockets, on both event loops."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from random import Random
from types import SimpleNamespace

import pytest

from in_process import call
from processes import ANY_KEY, STARTTLS, Proxy, results, run, server_in_process, wait_for
from terminal import Terminal
from war_game.rules import VARIANTS
from war_protocol import messages as m
from war_protocol.wire import encode
from war_shell.event_loop import run_loop


def agreed(lines, seats):
    """Every match was seen, and verified alike, by all its seats."""
    views = Counter((line["match"], line["winner"], line["rounds"], tuple(line["cards"])) for line in lines)
    return set(views.values()) == {seats} and all(line["verified"] for line in lines)


def test_bots_play_every_variant_at_every_size(either_loop, serve):
    server = serve()
    for index, (name, variant) in enumerate(VARIANTS.items()):
        seats = variant.rules.seats[index % len(variant.rules.seats)]
        options = ["--variant", name, "--players", seats, "--count", seats, "--games", 2, "--strategy", "smart,random"]
        done = call("war-bot", server.address, *options, "--rule", "max-rounds=20", "--json")
        assert done.returncode == 0, done.stderr
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        assert len(lines) == 2 * seats
        assert agreed(lines, seats)
    assert "was won by" in server.log


def test_the_json_line(serve, spawn):
    first, second = results(spawn("war-bot", serve().address, "--count", 2, "--json"))
    assert list(first) == ["match", "seat", "winner", "rounds", "cards", "reconnects", "verified", "names"]
    assert sorted(first["names"]) == ["Bot 1", "Bot 2"]
    assert {first["seat"], second["seat"]} == {1, 2}
    assert first["winner"] is None or first["cards"][first["winner"] - 1] == 52


def test_a_bot_that_has_finished_keeps_no_seat(serve, spawn):
    server = serve()
    results(spawn("war-bot", server.address, "--count", 40, "--players", 4, "--variant", "quick", "--json"))
    assert run("war-host", "--data-dir", server.folder, "who").stdout == "Nobody is seated.\n"


def test_ipv6(serve, spawn):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    server = serve(host="::1")
    assert agreed(results(spawn("war-bot", f" [::1]:{server.port} ", "--count", 2, "--json")), 2)


@pytest.mark.parametrize("variant", ["automatic", "prisoners"])
async def test_cuts_in_the_middle_of_frames_lose_and_repeat_nothing(either_loop, serve, spawn, variant):
    server, random = serve(), Random(1)

    def cut(data, upstream):
        at_war = b"at_war" in data or b"stakes" in data
        return data[: random.randrange(len(data))] if random.random() < (0.3 if at_war else 0.02) else data

    async with Proxy(server, cut) as proxy:
        options = ["--variant", variant, "--rule", "max-rounds=40", "--games", 2, "--table", "den", "--json"]
        steady = spawn("war-bot", server.address, *options, "--strategy", "random")
        # The first hello must get through: a server that was never reached is not tried again.
        proxy.tamper = lambda data, upstream: data if len(proxy.links) == 1 and b"reveal" not in data else cut(data, 0)
        shaky = spawn("war-bot", proxy.address, *options, "--strategy", "random", "--pace", 0.001)
        lines = await asyncio.to_thread(results, shaky)
    assert agreed(lines + results(steady), 2)
    assert sum(line["reconnects"] for line in lines) > 0


async def test_a_link_that_swallows_traffic_mid_war_is_noticed_and_replaced(serve, spawn):
    server = serve()

    def swallow_a_war(data, upstream):
        if b"at_war" in data and not proxy.swallowed:
            proxy.swallow()
        return data

    async with Proxy(server, swallow_a_war) as proxy:
        options = ["--variant", "automatic", "--json"]
        steady, shaky = spawn("war-bot", server.address, *options), spawn("war-bot", proxy.address, *options)
        [line] = await asyncio.to_thread(results, shaky)
    assert agreed([line, *results(steady)], 2)
    assert line["reconnects"] == 1


def test_kill_9_under_load_loses_no_match(either_loop, serve, spawn):
    server = serve()
    options = ["--rule", "max-rounds=60", "--rule", "face-down=0", "--strategy", "random", "--pace", 0.005, "--json"]
    groups = [
        spawn(
            "war-bot",
            server.address,
            "--variant",
            variant,
            *options,
            "--count",
            10,
            "--games",
            4,
            stderr=subprocess.PIPE,
        )
        for variant in ("classic", "original")
    ]
    with ThreadPoolExecutor() as reader:  # or the bots would stop at a full pipe, which on Windows is 4 KiB
        played = [reader.submit(results, bots) for bots in groups]
        wait_for(lambda: server.log.count("sat down") >= 20)  # a bot that has never reached its server gives up
        for finished in (3, 12, 21):
            wait_for(
                lambda finished=finished: server.log.count(" rounds\n") >= finished or all(map(Future.done, played))
            )
            server.kill()
            server.start()
    lines = [line for group in played for line in group.result()]
    assert (len(lines), agreed(lines, 2)) == (80, True)
    assert sum(line["reconnects"] for line in lines) > 0
    assert not any("no longer held" in bots.communicate()[1] for bots in groups)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_tells_the_clients_and_exits_cleanly(either_loop, serve, spawn):
    server = serve()
    bot = spawn("war-bot", server.address, "--patience", 0, stderr=subprocess.PIPE)
    wait_for(lambda: "sat down" in server.log)
    server.process.send_signal(signal.SIGINT)
    assert (server.process.wait(30), bot.wait(30)) == (0, 1)
    assert "The server has stopped" in bot.stderr.read()
    assert "Traceback" not in server.log


def test_a_child_server_stops_when_its_input_closes(tmp_path):
    done = run(
        "war-server", "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path, "--exit-with-stdin", input="who"
    )
    assert (done.returncode, "Nobody is seated" in done.stdout, "Others join" in done.stdout) == (0, True, False)


def test_honest_matches_finish_beside_200_peers_that_send_nonsense_or_nothing(either_loop, serve, spawn):
    server, random = serve(), Random(0)
    hello = encode(m.Hello(1, 1))
    kinds = [
        b"",
        b"\0\0\x0f\xff" + bytes(4000),
        b"GET / HTTP/1.1\r\n\r\n",
        hello + encode(m.Ping()) * 5000,
        b"\xff" * 60_000,
    ]
    with ExitStack() as stack:
        pests = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30)) for _ in range(200)]
        bots = spawn("war-bot", server.address, "--count", 4, "--games", 3, "--json")
        for pest in pests:
            with suppress(ConnectionError):
                pest.sendall(random.choice(kinds))
        assert agreed(results(bots), 2)
        for pest in pests:  # each is hung up on, or this times out
            with suppress(ConnectionError):
                while pest.recv(65536):
                    pass
    assert "Traceback" not in server.log


def slow_reader(server, encrypted):
    peer = socket.socket()
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    if sys.platform == "linux":  # as on a LAN, since with loopback's large segments it buffers megabytes for us
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    peer.connect(("127.0.0.1", server.port))
    if not encrypted:
        return peer
    peer.sendall(STARTTLS)
    assert peer.recv(100) == STARTTLS
    return ANY_KEY.wrap_socket(peer)


@pytest.mark.parametrize("encrypted", [False, True])
def test_a_spectator_that_reads_nothing_is_dropped(either_loop, serve, spawn, encrypted):
    server = serve("--max-watchers", 1)
    bots = spawn("war-bot", server.address, "--count", 2, "--games", 10**6, "--table", "den", stdout=subprocess.DEVNULL)
    wait_for(lambda: "was won by" in server.log)
    with slow_reader(server, encrypted) as deaf:
        deaf.sendall(encode(m.Hello(1, 1)) + encode(m.Watch(code="den")))

        def dropped():
            try:
                deaf.sendall(encode(m.Pong()) * (next(beats) % 20 == 0))  # alive, and well under the rate limit
            except OSError:
                return True

        beats = iter(range(10**6))
        wait_for(dropped)
    assert bots.poll() is None


@pytest.mark.parametrize("run_on", [run_loop, asyncio.run])
@pytest.mark.parametrize("encrypted", [False, True])
def test_a_peer_that_half_closes_and_reads_nothing_loses_its_socket(tmp_path, run_on, encrypted):
    async def check():
        async with server_in_process(tmp_path) as server:
            address = SimpleNamespace(port=server.acceptor.listener.getsockname()[1])
            with await asyncio.to_thread(slow_reader, address, encrypted) as deaf:
                deaf.sendall(encode(m.Hello(1, 1)))
                await asyncio.to_thread(deaf.recv, 1)
                [connection] = [peer.link for peer in server.hub.peers.by_id.values()]
                ours = connection.transport.get_extra_info("socket")
                while not connection.transport.get_write_buffer_size():
                    connection.write(bytes(10_000))
                deaf.shutdown(socket.SHUT_WR)
                await asyncio.to_thread(wait_for, lambda: ours.fileno() == -1)
                assert not server.hub.peers.by_id

    run_on(check())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals of this kind")
def test_matches_go_on_while_the_servers_terminal_is_paused(spawn, tmp_path):
    import termios

    with closing(Terminal(["war-server", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path])) as host:
        address = host.expect(r"(?s)Listening on (\S+).*Type 'who'")[1]
        termios.tcflow(host.slave, termios.TCOOFF)
        assert agreed(results(spawn("war-bot", address, "--count", 2, "--json")), 2)
        termios.tcflow(host.slave, termios.TCOON)
        host.expect(r"(?s)match\s+\w+,\s+classic")
        host.process.terminate()
        assert (host.wait(), "Stopped" in host.text) == (0, True)


def test_a_reader_that_has_seen_enough_gets_no_traceback(serve, spawn):
    bots = spawn("war-bot", serve().address, "--count", 2, "--games", 10**6, stderr=subprocess.PIPE)
    bots.stdout.readline()
    bots.stdout.close()
    assert (bots.wait(60), bots.stderr.read()) == (1, "")
