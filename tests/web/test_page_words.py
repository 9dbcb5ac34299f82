"""The page's own words come from the catalogue."""

import re
from gettext import NullTranslations

from war_client.web.assets import index_page, load_assets
from war_words import speaking


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def pgettext(self, context, message):
        return f"<{message}>"


def test_every_text_in_the_html_is_translated_and_escaped():
    with speaking(Bracketed()):
        html = index_page().body.decode().partition('<template id="languages">')[0]
    texts = [text for text in re.findall(r">([^<]+)<", html) if text.strip()]
    assert "&lt;Sound&gt;" in texts
    assert all(text.startswith("&lt;") for text in texts)


def test_every_word_that_the_scripts_ask_for_is_there():
    assets = load_assets()
    asked = {id for asset in assets.values() for id in re.findall(r'word\("(\w+)"', asset.body.decode())}
    given = re.findall(r'<p id="(\w+)"', index_page().body.decode())
    assert asked == set(given)
