"""Everything that a player reads can be translated: it is in the catalogue, and is looked up when it is shown."""

import ast
import re
from pathlib import Path

import pytest
from msgspec import to_builtins

from catalogues import forms, placeholders, template
from person import Person, against_the_house
from pseudo_language import Marking, texts
from war_client.presenter import intents
from war_words import speaking
from world import World

ROOT = Path(__file__).parents[2]
LITERALS_TAKEN = {"tr": 1, "trn": 2, "tr_as": 2, "Phrase": 1, "Plural": 2}
LOOK_UPS = {"tr", "trn", "tr_as", "listed", "ordinal"}
FRONT_ENDS = {"presenter", "terminal", "plain", "web"}
PROSE = re.compile(r"[A-Za-z]{2,},? [A-Za-z]+|[A-Za-z]{2,}[.!?,]( |$)|^ [a-z]{2,} |^[A-Z][a-z]+$")
FOR_MACHINES = re.compile(r"^<|#[0-9a-f]{6}|'(self|none)'")
"""Markup, a terminal's styles, and a content security policy."""
NOT_SHOWN = re.compile(r"(log|re)\..*|TypeError|ValueError|TypeVar|.*(headers\.\w+|set_cookie|\.remove(pre|suf)fix)")
"""Calls whose arguments no player reads."""


@pytest.fixture(scope="module")
def catalogue():
    return [message for message in template() if message.id]


@pytest.fixture(scope="module")
def sources():
    """The syntax tree of each module, apart from `war_words` itself."""
    paths = [path for path in ROOT.glob("*/war_*/**/*.py") if "war_words" not in path.parts]
    return {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in paths}


def called(node):
    return ast.unparse(node.func).removeprefix("war_words.") if isinstance(node, ast.Call) else ""


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def test_the_catalogue_has_sentences_plurals_and_contexts(catalogue):
    assert len(catalogue) > 500
    assert any(message.pluralizable for message in catalogue)
    assert any(message.context for message in catalogue)


def test_every_placeholder_is_named(catalogue):
    sentences = [form for message in catalogue for form in forms(message.id)]
    assert [each for each in sentences if not all(map(str.isidentifier, placeholders(each)))] == []


def test_both_forms_of_a_plural_take_the_same_placeholders(catalogue):
    plurals = [message.id for message in catalogue if message.pluralizable]
    assert [one for one, many in plurals if (placeholders(one) ^ placeholders(many)) - {"count"}] == []


def test_sentences_are_given_as_literals(sources):
    faults = [
        f"{path}:{node.lineno}"
        for path, tree in sources.items()
        for node in ast.walk(tree)
        if (taken := LITERALS_TAKEN.get(called(node))) and sum(map(is_text, node.args[:taken])) < taken
    ]
    assert faults == []


def run_on_import(node):
    """Yield the nodes that are not in a function's body."""
    yield node
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    children = [node.args, *getattr(node, "decorator_list", [])] if is_function else ast.iter_child_nodes(node)
    for child in children:
        yield from run_on_import(child)


def test_nothing_is_translated_on_import(sources):
    faults = [
        f"{path}:{node.lineno}"
        for path, tree in sources.items()
        for node in run_on_import(tree)
        if called(node) in LOOK_UPS
    ]
    assert faults == []


def exempt_parts(node):
    """The children of a node that are translated, or are docstrings, types, logs or HTTP headers."""
    if taken := LITERALS_TAKEN.get(called(node)):
        return node.args[:taken]
    if NOT_SHOWN.fullmatch(called(node)):
        return [*node.args, *node.keywords]
    match node:
        case ast.Expr(value=ast.Constant()) | ast.keyword(arg="headers"):
            return [node.value]
        case ast.Assign(targets=[target]) if "headers" in ast.unparse(target).lower():
            return [target, node.value]
        case ast.Subscript():
            return [node.slice]
    return [getattr(node, "annotation", None), getattr(node, "returns", None)]


def bare_literals(node):
    if is_text(node):
        yield node
    exempt = exempt_parts(node)
    for child in ast.iter_child_nodes(node):
        if child not in exempt:
            yield from bare_literals(child)


def test_no_front_end_has_prose_outside_the_catalogue(sources):
    faults = [
        f"{path}:{node.lineno}: {node.value}"
        for path, tree in sources.items()
        if path.parts[1] == "war_client" and path.parts[2] in FRONT_ENDS
        for node in bare_literals(tree)
        if PROSE.search(node.value) and not FOR_MACHINES.search(node.value)
    ]
    assert faults == []


def test_a_match_and_the_lobby_show_no_untranslated_word():
    views = []
    with speaking(Marking()):
        world = World()
        ada = against_the_house(world, "quick")
        ada.on_view = views.append
        ada.play_to_the_results()
        names = [placing.name for placing in ada.table.results.placings]
        for first in range(len(Person(world, "Ben").menu.items)):
            ben = Person(world, "Ben")
            views.append(ben.view)
            ben.on_view = views.append
            if ben.menu.items[first].id != "someone_else":  # which needs an outer flow to sign in again
                ben.act(intents.Pick, ben.menu.items[first].id)
    shown = set(texts(to_builtins(views)))
    allowed = re.compile("|".join(map(re.escape, [*names, "Ben"])))
    assert len(shown) > 100
    assert sorted(text for text in shown if re.search("[A-Za-z][a-z]", allowed.sub("", text))) == []


def test_babel_finds_every_sentence(sources, catalogue):
    """It misses one inside an f-string or another look-up, which would stay in English and never be reported."""
    found = {(message.context, forms(message.id)[0]) for message in catalogue}
    missed = []
    for path, tree in sources.items():
        for node in ast.walk(tree):
            if called(node) in LITERALS_TAKEN:
                first = node.args[0].value
                key = (first, node.args[1].value) if called(node) == "tr_as" else (None, first)
                if key not in found:
                    missed.append(f"{path}:{node.lineno}: {key}")
    assert missed == []
