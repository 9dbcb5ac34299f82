"""The language that `war-client` speaks, in a terminal and through a pipe."""

from virtual_pipe import piped

QUICK = ["--solo", "--name", "Ada", "--variant", "quick", "--rule", "max-rounds=2"]


def test_a_pipe_gets_english_unless_it_asks(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    assert "Verified" in piped(*QUICK, input="a\n").stdout
    german = piped(*QUICK, "--language", "DE_de", "--ascii", input="a\n").stdout
    assert "Karten" in german
    assert german.isascii()


def test_an_unknown_language_is_refused_with_the_list():
    done = piped("--solo", "--language", "xx")
    assert done.returncode == 2
    assert "de (Deutsch), en (English)" in done.stderr


def test_a_terminal_follows_the_system_until_a_language_is_picked(client):
    ada = client("--solo", env={"LANGUAGE": "de_DE"})
    ada.expect("@ = English, Español, Français")
    ada.press("@", "\r")
    ada.expect("Deutsch")
    ada.click("Français")
    ada.expect("@ = Deutsch, English, Español")
    ada.press("Ada", "\r")
    ada.expect("cartes")

    ada.press("@")
    ada.expect("Deutsch, English, Español")
    ada.click("Langue")
    ada.expect("Français")
    ada.click("Español")
    ada.expect("cartas")

    client("--solo", "--name", "Ben", env={"LANGUAGE": "de_DE"}).expect("cartas")
