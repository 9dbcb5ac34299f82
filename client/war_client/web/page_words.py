"""The page's own few words: those on its controls, and those that it needs while it has no connection."""

from html import escape
from string import Template

from war_client.presenter.card_names import corner_letters
from war_game.cards import ACE, JACK, KING, QUEEN
from war_shell import languages
from war_words import language_code, tr, tr_as


def _words() -> dict[str, str]:
    """Give each text the id by which the page's `word()` finds it. The page fills in the placeholders."""
    letters = corner_letters()
    return {
        "name": tr_as("the name of the game", "War"),
        "offline": tr("Not connected. Trying again…"),
        "reconnect": tr("Play here"),
        "sound": tr("Sound"),
        "back": tr("Back"),
        "ok": tr("OK"),
        "how": tr("Pick one, then press OK."),
        "undo": tr("Undo"),
        "erase": tr("Erase"),
        "slash": tr("Fraction bar"),
        "less": tr("Less: {amount}"),
        "more": tr("More: {amount}"),
        "you": tr("you"),
        "me": tr("{name}: change player, name or animal"),
        "taps": tr("Pictures so far: {taps}"),
        "find": tr("Find a name"),
        "by_table": tr("Sort by table"),
        "nobody": tr("Nobody to show."),
        "people": tr("Players"),
        "tournament": tr("Tournament"),
        "requests": tr("Asking to be let in"),
        "no_requests": tr("Nobody is asking."),
        "jack": letters[JACK],
        "queen": letters[QUEEN],
        "king": letters[KING],
        "ace": letters[ACE],
        "language": tr("Language"),
        "qr": tr("QR code of this game's address"),
    }


def fill_in(html: str) -> str:
    """Put the words into index.html, in the language that is being spoken."""
    words = _words()
    return Template(html).substitute(
        language=_tag(language_code()),
        languages="".join(_option(code, name) for code, name in languages.names().items()),
        name=escape(words["name"]),
        needs_javascript=escape(tr("War needs JavaScript.")),
        words="".join(f'<p id="{id}">{escape(text)}</p>' for id, text in words.items()),
    )


def _option(code: str, name: str) -> str:
    return f'<option lang="{_tag(code)}" value="{_tag(code)}">{escape(name)}</option>'


def _tag(code: str) -> str:
    """A language's code as HTML writes it."""
    return escape(code.replace("_", "-"))
