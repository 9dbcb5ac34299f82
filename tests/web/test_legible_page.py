"""Every screen can be read on a small phone and with large text. The real page is fed prepared views."""

from pathlib import Path

import pytest
from msgspec import structs

from looks import faults, misfits
from sights import HOLDUP, out_of_time, sights, with_earlier_cards, with_longer_labels
from stage import as_update
from war_client.presenter.settings import TOUCH
from war_client.presenter.view import SumView
from war_shell import languages
from war_words import speaking

UNREADABLE = (Path(__file__).parents[1] / "unreadable.js").read_text("utf-8").rstrip(";\n")
PHONES = [(320, 568), (568, 320), (390, 720), (720, 390)]
TABLE_SCROLLS_BY = """() => {
    const table = document.querySelector(".table");
    return table && table.scrollHeight - table.clientHeight;
}"""
SCROLLS_OR_UNREADABLE = f"() => ({TABLE_SCROLLS_BY})() || ({UNREADABLE})()"
WORDS_ALONE = """() => [...document.querySelectorAll("button:not(.icon, .pile)")]
    .map(button => button.textContent).filter(text => !/\\p{Extended_Pictographic}|⌫/u.test(text)).join()"""
HAND_WAITS = """Object.fromEntries(document.querySelector(".pile .hand").getAnimations()
    .map(each => [each.animationName, each.effect.getTiming().delay]))"""
NARROWEST_LAST_CARD = "Math.min(...[...document.querySelectorAll('.laid > :last-child')].map(card => card.offsetWidth))"
UNREADABLE_RANKS = """() => [...document.querySelectorAll(".seat .laid [data-earlier]")].filter(card => {
    if (!card.checkVisibility()) return false;
    const rank = card.querySelector(".art-rank").getBoundingClientRect();
    const room = card.closest(".cards").getBoundingClientRect();
    const next = card.nextElementSibling.getBoundingClientRect();
    const isCovered = next.left < rank.right - 1 && next.right > rank.left && next.top < rank.bottom - 1;
    return rank.height < 9 || isCovered || rank.top < room.top || rank.bottom > room.bottom;
}).length"""
DRUM_INTO_KEYPAD = """data => {
    const sent = [];
    socket.send = text => sent.push(JSON.parse(text));
    const pile = document.querySelector("[data-pile]");
    const seat = pile.closest(".seat").getBoundingClientRect();
    const tap = (button, across) => button.dispatchEvent(
        new PointerEvent("pointerdown", {bubbles: true, clientX: seat.left + across, clientY: seat.top + 20})
    );
    tap(pile, 20);
    socket.onmessage({data});
    tap(document.querySelector("[data-digit='2']"), 120);
    tap(document.querySelector("[data-digit='1']"), 20);
    return sent.map(message => message.intent ?? message);
}"""
PLANTED = """
    .heading { height: 8px; overflow: hidden }
    .count { translate: 0 -20px }
    .prompt { margin-top: -45px }
    .icon { width: 30px }
"""


@pytest.fixture(scope="module")
def views():
    return sights(TOUCH)


@pytest.mark.parametrize("text_size", [16, 24, 32])
async def test_nothing_is_cut_overprinted_or_too_small(stage, views, text_size):
    longer = {name: with_longer_labels(view) for name, view in views.items()}
    for phone in PHONES:
        await stage.set_up(phone, text_size)
        assert await stage.page.evaluate(f"parseFloat(getComputedStyle(document.body).fontSize) > {text_size * 0.87}")
        assert await stage.measure(longer, UNREADABLE) == {}, phone


async def test_every_control_on_the_way_to_a_match_and_back_has_a_picture(stage, views):
    names = (
        "name",
        "lobby",
        "secret pictures",
        "waiting room",
        "watching",
        "rescue",
        "results of 2",
        "actions",
        "help",
    )
    assert await stage.measure({name: views[name] for name in names}, WORDS_ALONE) == {}


async def test_the_hand_points_at_once_until_the_third_flip_and_then_only_after_a_wait(own_stage, views):
    view = views["2 seats"]
    waits = []
    for number in range(5):
        table = structs.replace(view.top, awaits_you=True, felt=structs.replace(view.top.felt, round=number))
        await own_stage.show(structs.replace(view, pages=(table,)))
        waits.append(await own_stage.page.evaluate(HAND_WAITS))
        await own_stage.show(structs.replace(view, pages=(structs.replace(table, awaits_you=False),)))
        assert await own_stage.page.locator(".hand").count() == 0
    assert waits == [{"appear": 600}] * 3 + [{"appear": 5000}] * 2  # with reduced motion, so it does not bob


async def test_german_fits_the_smallest_phone(stage):
    with speaking(languages.load("de")):
        german = sights(TOUCH)
    for phone in PHONES[:2]:
        await stage.set_up(phone)
        assert await stage.measure(german, SCROLLS_OR_UNREADABLE) == {}, phone


async def test_at_the_ordinary_size_a_table_needs_no_scrolling(stage, views):
    for phone in PHONES:
        await stage.set_up(phone)
        assert await stage.measure(views, TABLE_SCROLLS_BY) == {}, phone


@pytest.mark.parametrize(("name", "ranks"), [("a pot of 11 ranks", 11), ("a pot of every rank", 13)])
async def test_a_wars_pot_can_be_put_in_order_with_every_seat_in_sight(stage, views, name, ranks):
    await stage.show(views[name])
    assert await stage.page.locator(".playable").count() == ranks
    assert await misfits(stage) == []


async def test_the_results_of_a_match_that_ended_in_a_war_leave_the_buttons_in_sight(stage, views):
    await stage.show(views["results after a war of sums"])
    assert "1 war" in await stage.page.inner_text(".small-print")
    assert await misfits(stage) == []


async def test_the_cards_that_decide_a_double_war_stay_large(stage, views):
    await stage.set_up(PHONES[0])
    await stage.show(views["double war"])
    assert await stage.page.evaluate(NARROWEST_LAST_CARD) >= 50


async def test_the_earlier_cards_of_a_double_war_can_be_read_in_a_narrow_seat(stage, views):
    names = ("3 seats", "4 seats", "products", "a pot of every rank")
    wars = {name: with_earlier_cards(views[name]) for name in names}
    await stage.set_up(PHONES[0])
    await stage.show(wars["4 seats"])
    assert await stage.page.locator(".far [data-earlier]:visible").count() == 3 * 8
    for phone in PHONES[:2]:
        await stage.set_up(phone)
        assert await stage.measure(wars, UNREADABLE_RANKS) == {}, phone


async def test_earlier_cards_that_a_narrow_seat_has_no_room_for_are_counted(stage, views):
    await stage.set_up(PHONES[0])
    await stage.show(with_earlier_cards(views["4 seats"], count=30))
    seat = stage.page.locator(".far .seat").first
    assert await seat.locator("[data-earlier]:visible").count() == 7
    assert await seat.locator(".untiled:visible").inner_text() == "+23"
    assert await stage.page.evaluate(UNREADABLE) == []


async def test_a_reason_is_shown_only_when_a_rule_decided(stage, views):
    await stage.show(views["war"])
    assert await stage.page.inner_text(".why") == views["war"].top.felt.pot.why
    await stage.show(views["2 seats"])
    assert await stage.page.inner_text(".middle") == "🙂" + views["2 seats"].top.felt.pot.text
    assert views["2 seats"].top.felt.rules[0] in await stage.page.inner_text(".rules")


async def test_only_your_own_clock_is_red(stage, views):
    colours = []
    for yours in (True, False):
        table = structs.replace(views["2 seats"].top, countdown="9s", awaits_you=yours)
        await stage.show(structs.replace(views["2 seats"], pages=(table,)))
        colours.append(await stage.page.evaluate("getComputedStyle(document.querySelector('.countdown')).background"))
    assert ["rgb(179, 32, 42)" in colour for colour in colours] == [True, False]


async def test_an_offer_to_finish_can_be_answered_beside_a_keypad(stage, views):
    view = next(view for name, view in views.items() if name.startswith("keypad"))
    others = [action for action in view.top.actions if action.id != "finish"]
    actions = (*others, TOUCH.action("finish", "answer the offer"))
    table = structs.replace(view.top, holdup="Ada offers to finish early. Ben has yet to answer.", actions=actions)
    await stage.set_up(PHONES[0])
    await stage.show(structs.replace(view, pages=(table,)))
    assert await stage.page.is_visible(".holdup [data-action=finish]")
    assert await stage.page.evaluate(UNREADABLE) == []
    assert await faults(stage) == []


async def test_a_screen_reader_hears_each_holdup_once_while_it_counts_down(own_stage, views):
    view = views["2 seats"]
    await own_stage.show(view)
    said = own_stage.page.get_by_role("log").locator("p")
    before = await said.all_text_contents()
    for holdup in (HOLDUP, HOLDUP.replace("25", "24"), "", HOLDUP, "Ben is taking a break."):
        await own_stage.show(structs.replace(view, pages=(structs.replace(view.top, holdup=holdup),)))
    assert await said.all_text_contents() == [*before, HOLDUP, HOLDUP, "Ben is taking a break."]


async def test_the_notice_that_your_time_ran_out_is_in_sight(stage):
    views = dict(out_of_time(TOUCH))
    for phone in PHONES:
        await stage.set_up(phone)
        assert await stage.measure(views, TABLE_SCROLLS_BY) == {}, phone
        for view in views.values():
            await stage.show(view)
            assert "Your time ran out" in await stage.page.locator("[data-prompt]:visible").inner_text()


async def test_axe_accepts_a_war_in_large_text(stage, views):
    await stage.set_up(PHONES[0], 32)
    await stage.show(views["war"])
    assert await faults(stage) == []


async def test_the_detector_finds_planted_faults(own_stage, views):
    await own_stage.show(views["2 seats"])
    await own_stage.page.add_style_tag(content=PLANTED)
    kinds = {fault.partition(":")[0] for fault in await own_stage.page.evaluate(UNREADABLE)}
    assert kinds >= {"cut off", "spills", "overlap", "small"}


async def test_the_title_has_its_own_row_when_the_page_itself_is_given_large_text(own_stage, views):
    await own_stage.set_up(PHONES[0])
    await own_stage.page.add_style_tag(content=":root { font-size: 200% }")
    await own_stage.show(views["2 seats"])
    assert (await own_stage.page.locator(".heading").bounding_box())["width"] > 300


async def test_a_shortcut_at_a_sum_says_which_key_it_was(stage):
    meaning = "async table => (await import('./table.js')).tableKey(table, 'a')"
    table = {"actions": [{"id": "auto", "keys": ["a"]}], "choice": {"kind": "answer"}}
    assert await stage.page.evaluate(meaning, table) == {"type": "do", "action": "auto", "key": "a"}


async def test_a_finger_that_drums_across_its_seat_types_no_digit(own_stage, views):
    keypad = next(view for name, view in views.items() if name.startswith("keypad"))
    await own_stage.set_up(PHONES[0])
    await own_stage.show(views["2 seats"])
    sent = await own_stage.page.evaluate(DRUM_INTO_KEYPAD, as_update(keypad))
    assert [intent["again"] for intent in sent] == [False, True, True]


async def test_a_projectors_seats_have_cards_of_one_size_whatever_their_words(own_stage, views):
    view = views["2 seats"]
    first, second = view.top.felt.seats
    first = structs.replace(first, name="Wilhelmina Wood", sum=SumView("10 x 3 = 30", "Right! +1 point", True))
    second = structs.replace(second, name="Al", sum=SumView("3 x 3 = 9", "", False))
    seats = tuple(structs.replace(seat, you=False, score_text="14 points") for seat in (first, second, second, first))
    felt = structs.replace(view.top.felt, seats=seats, has_sums=True)
    await own_stage.set_up((1280, 720))
    await own_stage.page.evaluate("document.documentElement.classList.add('projector')")
    await own_stage.show(structs.replace(view, pages=(structs.replace(view.top, felt=felt),)))
    sizes = await own_stage.page.locator(".laid").evaluate_all("all => all.map(laid => laid.offsetHeight)")
    assert len(sizes) == 4
    assert len(set(sizes)) == 1


async def test_a_name_is_in_the_middle_of_a_narrow_seat(stage, views):
    await stage.show(views["4 seats"])
    seat = stage.page.locator(".far .seat").first
    plate, animal, name = [await seat.locator(part).bounding_box() for part in (".plate", ".who .emoji", ".name")]
    left = animal["x"] - plate["x"]
    right = plate["x"] + plate["width"] - name["x"] - name["width"]
    assert left == pytest.approx(right, abs=1)


async def test_your_own_pile_has_a_size_with_older_safaris_style_for_buttons(own_stage, views):
    await own_stage.show(views["2 seats"])
    stack = own_stage.page.locator("[data-pile] .stack")
    usual = await stack.bounding_box()
    await own_stage.page.evaluate("document.styleSheets[0].insertRule(':where(button) {align-items: flex-start}')")
    assert usual["height"] > 40
    assert await stack.bounding_box() == usual
