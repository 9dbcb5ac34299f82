"""A whole evening on a LAN, through the real client."""

import re
import time

PATIENCE = 180
GAMES = ["peace", "Short game", "casino"]
GUESTS = ["Ben", "Cy", "Di"]
RECORD_CODE = r"\b[0-9A-F]{4}(?:-[0-9A-F]{4}){3}\b(?!-)"


def press_enter_until(players, pattern):
    """Each presses Enter until their own screen matches. Return those screens."""
    screens, deadline = {}, time.monotonic() + PATIENCE
    while len(screens) < len(players):
        assert time.monotonic() < deadline, "\n".join(player.text for player in players)
        for player in players:
            player.read(0.005)
            if re.search(pattern, player.text):
                screens.setdefault(player, player.text)
            elif player not in screens:
                player.press("enter")
    return list(screens.values())


def open_three_rounds_of_peace(host):
    """Only two games for four have a limit on their rounds, so the host makes a third before the guests come."""
    host.press("q").expect("Open a table")
    host.click("Open a table").expect("Which game")
    host.click("peace").expect("max-rounds")
    host.click("max-rounds").expect("From ")
    host.press("3", "enter").expect("max-rounds: 3")
    host.click("Open the table").expect("free seat")


def test_a_host_and_three_who_only_press_enter_play_three_games_at_one_table(lan, client, tmp_path):
    def start(machine, name):
        return client("--name", name, "--data-dir", tmp_path / name, prefix=lan.on(machine), size=(100, 30))

    ada = start(1, "Ada")
    ada.expect("Host a game")
    ada.click("Host a game").expect("Which game")
    ada.press("enter").expect("Tell the others")
    open_three_rounds_of_peace(ada)
    guests = [start(machine, name) for machine, name in enumerate(GUESTS, 2)]
    for guest in guests:
        guest.expect("Join Ada")
    press_enter_until(guests, "free seat|you, ready")
    for name in GUESTS:
        ada.expect(name)
    codes = []
    for game in GAMES:
        if codes:
            press_enter_until(guests, "Waiting for Ada")
            ada.press("g").expect("Which game")
            ada.click(game)
            for player in [ada, *guests]:
                player.expect(rf"(?s)\A[^\n]*{game}.*Round 1")
        screens = press_enter_until([ada, *guests], f"(?s)Verified.*{RECORD_CODE}")
        assert all(name in screen for screen in screens for name in ["Ada", *GUESTS])
        [code] = {re.search(RECORD_CODE, screen)[0] for screen in screens}
        codes.append(code)
    assert len(set(codes)) == len(GAMES)
    [log] = (tmp_path / "Ada").glob("profiles/*/hosted.log")
    moves = re.findall(r"(\w+) (sat down|left)", log.read_text())[2:]  # after the host's first table
    assert sorted(moves) == [(name, "sat down") for name in ["Ada", *GUESTS]]
