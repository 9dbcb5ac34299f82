"""The line-by-line client, through a real pipe and at a real terminal."""

from processes import run
from spoken import CARD


def test_the_end_of_the_input_keeps_the_match():
    run("war-client", "--solo", "--rule", "face-down=0", input="\n\n\n")
    assert "It is round" in run("war-client", "--solo").stdout
    assert "The cards are dealt" in run("war-client", "--solo", "--variant", "peace").stdout


def test_the_lobby_works_in_plain_mode_at_a_terminal(client, serve, spawn):
    server = serve()
    ada = client(server.address, "--plain", "--name", "Ada", size=(200, 50))
    ada.expect("3. Join a private table")
    ada.press("3", "enter").expect("What is its code")
    ada.press("den", "enter").expect("No table has the code DEN")
    ada.press("2", "enter").expect("Its code is DEN")
    spawn("war-bot", server.address, "--table", "Den")
    ada.expect("Bot sits down")
    ada.press("enter").expect("Press Enter to flip")
    ada.press("enter").expect(f"Bot: {CARD}")
    ada.press("?", "enter").expect("The highest takes them all")
    ada.expect(r"Keys: Enter flip.*S standings\.\n.*\nPress Enter for: Back to the table")
    ada.press("enter", "quit", "enter").expect("Resign")
    ada.press("resign", "enter").expect("Bot wins")
    ada.press("q", "enter").expect(r"(?s)Bot wins.*Open a table")
    assert ada.press("q", "enter").wait() == 0
