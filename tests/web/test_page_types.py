"""The page is type-checked against types.js, so that file must say what the gateway really sends and takes."""

from page_types import TYPES_JS, generate


def test_types_js_matches_the_structs():
    assert TYPES_JS.read_text(encoding="utf-8") == generate(), "To bring it up to date: python tests/page_types.py"
