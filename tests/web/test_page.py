"""Playing in Chromium, by touch."""

import asyncio
from io import BytesIO

import zxingcpp
from PIL import Image

from chromium import MOVING, OWN_CARDS, against_a_bot
from processes import results


async def test_two_browsers_a_terminal_and_a_bot_share_a_match(web, tab, client, spawn):
    game = ["--variant", "classic", "--rule", "max-rounds=3", "--players", 4]
    gateway = web(*game)
    server = gateway.printed("From a terminal: war-client")
    ada = await (await tab(gateway.url, **MOVING)).join("Ada")
    ben = await (await tab(gateway.url)).join("Ben")
    bot, terminal = spawn("war-bot", server, "--json", *game), client(server, "--name", "Cy", *game)
    terminal.expect("Press Space"), terminal.press(" ")
    await ada.tap("[data-pile]"), await ben.tap("[data-pile]")
    assert (await ada.cards('[data-seat="1"]'))[0] == (await ben.cards(OWN_CARDS))[0]
    code, *_ = await asyncio.gather(
        asyncio.to_thread(terminal.expect, r"ecord code:? (\S+)", pressing=" "),
        ada.flip_until("[data-results]"),
        ben.flip_until("[data-results]"),
    )
    for phone in (ada, ben):
        await phone.see("main:not(:has([data-celebrating]))")
        await phone.do("help")
        await phone.see(f"text={code[1]}")
    assert results(bot)[0]["verified"]


async def test_a_card_is_played_from_the_hand(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "original")
    hand = await ada.cards("[data-option]")
    await ada.tap('[data-option="2"]'), await ada.see('[data-option="2"][aria-pressed="true"]')
    await ada.do("flip")
    assert (await ada.cards(OWN_CARDS))[0] == hand[2]


async def test_a_pot_is_put_in_order(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "tactical")
    await ada.flip_until("[data-option]")
    await ada.hear("Which card should come up first?")
    await ada.tap('[data-option="2"]'), await ada.see('[data-option="2"][aria-pressed="true"]')
    await ada.do("flip")
    await ada.see('[data-pile], [data-prompt]:has-text("which card next")')


async def test_a_prisoner_is_taken_and_played(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "prisoners")
    await ada.flip_until("[data-option]")
    prisoner = (await ada.cards("[data-option]"))[0]
    for question in ("Take a prisoner?", "Play a prisoner?"):
        await ada.see(f'[data-prompt]:has-text("{question}")')
        await ada.tap('[data-option="1"]'), await ada.see('[data-option="1"][aria-pressed="true"]')
        await ada.do("flip")
    await ada.see(f'{OWN_CARDS} [data-card="{prisoner}"]')


async def test_a_bet_is_stepped_and_placed(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "casino")
    for step, label in (("0:+1", "Bet 4"), ("1:+1", "Tie bet 1"), ("0:-1", "Bet 2")):
        await ada.page.locator(f'[data-step="{step}"]').dispatch_event("click")  # a slow touch would count as held
        await ada.see(f'output:text-is("{label}")')
    await ada.do("flip")
    assert await ada.cards(OWN_CARDS)


async def test_hostile_names_and_chat_stay_text(web, serve, tab):
    name, line = "<img src=x>", "<script>alert(1)</script><b id=bold style=color:red>&amp;"
    gateway = web(serve("--free-chat").address)
    ada, ben = await (await tab(gateway.url)).join(name), await (await tab(gateway.url)).join("Ben")
    screen = await tab(f"{gateway.url}/screen")
    await screen.page.get_by_text(name).first.wait_for()
    await ada.do("chat")
    await ada.tap('[data-item="type"]')
    await ada.type(line)
    for each in (ben, screen):
        await each.hear(f"{name} says: {line}")
        assert await each.page.locator("img[src=x], #bold, body script").count() == 0


async def test_a_reaction_floats_up_on_a_phone_and_on_the_projector(web, tab):
    gateway = web()
    ada = await (await tab(gateway.url)).join("Ada")
    ben = await (await tab(gateway.url, **MOVING)).join("Ben")
    screen = await tab(f"{gateway.url}/screen", **MOVING)
    await screen.see("text=Ben")
    await ada.do("chat")
    await ada.tap('[data-item="Wow!"]')
    await asyncio.gather(*(each.see('.reaction:has-text("🦊🤩")') for each in (ben, screen)))


async def test_the_code_on_the_television_can_be_read_from_a_picture(web, tab):
    gateway = web()
    screen = await tab(f"{gateway.url}/screen", viewport={"width": 1280, "height": 720}, is_mobile=False)
    await screen.see("text=Point your camera")
    await screen.page.locator("img[data-qr]").evaluate("image => image.decode()")
    picture = Image.open(BytesIO(await screen.page.screenshot(animations="disabled")))
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [f"{gateway.url}/"]
