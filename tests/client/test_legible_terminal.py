"""In a small terminal, every screen shows its words whole: none is cut short or printed over."""

import re

import pytest

from person import SCREEN
from sights import sights
from war_client.presenter.view import MenuView
from war_client.terminal import screen
from war_shell import languages
from war_words import speaking


@pytest.fixture(scope="module", params=["en", "de"])
def catalogue(request):
    return languages.load(request.param)


@pytest.fixture(scope="module")
def views(catalogue):
    with speaking(catalogue):
        return sights(SCREEN)


def words_of(page):
    """Yield the texts that a page must show, however small the window."""
    if isinstance(page, MenuView):
        yield page.title
        for item in page.items[page.cursor : page.cursor + 1]:  # the others are shown whole once they are marked
            yield from (item.label, item.detail)
        return
    yield from (page.prompt.text, page.countdown, page.holdup, *page.facts[-1:])
    if page.choice:
        yield from (option.label for option in page.choice.options if not option.card)
        yield page.choice.warning
    if page.felt and not (page.choice and page.choice.kind == "answer"):
        for seat in page.felt.seats:
            yield from (seat.name[:8], seat.status and seat.status.text, seat.gain and seat.gain.text, seat.laid_when)
            yield from (seat.sum.fact, seat.sum.remark) if seat.sum else ()
        yield from (page.felt.pot.text, page.felt.pot.why) if page.felt.pot else ()
        yield page.felt.house and page.felt.house.banner
    if page.room:
        yield from (page.room.about, *page.room.invitation, page.room.code)
        yield from (word for chair in page.room.chairs for word in f"{chair.name} {chair.state}".split())
    if page.results:
        yield from (page.results.headline, page.results.verdict, page.results.code, *page.results.practice)
        for placing in page.results.placings:
            yield from (placing.name, placing.count_text, placing.stars, placing.rematch_text)


def squeezed(text):
    """Drop spaces, frames and isolates, so that a text is found however it was wrapped."""
    return re.sub(r"[\s│\u2066-\u2069]", "", text)


@pytest.mark.parametrize("size", [screen.LEAST, (80, 24)])
def test_every_screen_shows_its_words_whole(catalogue, views, size):
    missing = []
    for name, view in views.items():
        with speaking(catalogue):
            drawn = squeezed("".join(map("".join, screen.draw(view, *size).text)))
        missing += [f"{name}: {text}" for text in words_of(view.top) if text and squeezed(text) not in drawn]
    assert not missing, "\n".join(missing)
