"""The class list on the host's page."""

from pathlib import Path


async def paste(teacher, text):
    await teacher.page.fill("textarea", text)
    await teacher.tap("form button")


async def test_a_long_paste_is_read_and_only_the_host_gets_its_cards(web, tab):
    gateway = web()
    teacher = await tab(Path(gateway.printed("For the host alone, open this file in a browser:")).as_uri())
    await teacher.tap("text=Class list")
    await teacher.tap("text=Add names")
    await paste(teacher, "李" * 150_000)
    await teacher.see(".notice >> text=too long")
    await paste(teacher, f"\tName\tNotes\n1\tAda\t{'x' * 20_000}\n2\tMary Jo")
    await teacher.see("td >> text=Mary Jo")
    await teacher.tap("text=Add these 2")
    async with teacher.page.context.expect_page() as opened:
        await teacher.tap("text=Sign-in cards")
    cards = await opened.value
    await cards.wait_for_load_state()
    assert await cards.locator("article bdi").all_inner_texts() == ["Ada", "Mary Jo"]
    assert await cards.locator("article p").first.inner_text() == f"{gateway.url}/"
    assert await cards.locator("article").first.evaluate("card => getComputedStyle(card).breakInside") == "avoid"
    pupil = await tab(gateway.url)
    assert (await pupil.page.context.request.get(cards.url)).status == 403


NAMES = ["Mohammed", "Mohamed", "Christopher", *(f"Pupil {number}" for number in range(23))]
BROKEN = """names => names.filter((name) => {
  const range = document.createRange();
  range.selectNodeContents(name);
  return range.getClientRects().length > 1;
}).map((name) => name.textContent)"""
COVER = "tiles => getComputedStyle(tiles, '::after').content"


async def test_a_class_is_added_and_no_name_is_broken_or_covered(web, tab):
    gateway = web()
    teacher = await tab(Path(gateway.printed("For the host alone, open this file in a browser:")).as_uri())
    await teacher.tap("text=Class list")
    await teacher.tap("text=Add names")
    await paste(teacher, ", ".join(NAMES))
    await teacher.tap("text=Add these 26")
    await teacher.see(".notice[data-good]")

    child = await tab(gateway.url)
    await child.see(".tile")
    for width, height in ((820, 1180), (390, 720)):
        await child.page.set_viewport_size({"width": width, "height": height})
        assert await child.page.locator(".tile b").evaluate_all(BROKEN) == [], width
        assert await child.page.locator(".tiles").evaluate(COVER) == "none", width
