"""The class list on the host's page."""

from pathlib import Path

import pytest

PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


async def test_a_pasted_column_is_read_as_a_name_to_a_line(web, tab):
    file = Path(web().printed("For the host alone, open this file in a browser:"))
    teacher = await tab(file.as_uri(), reduced_motion="reduce")
    await teacher.tap("text=Class list")
    await teacher.tap("text=Add names")
    await teacher.page.locator("input").evaluate(PASTE, "Ada\r\nMary Jo\r\nBen\r\n")
    await teacher.press("Enter")
    await teacher.see("text=1. Ada, 2. Mary Jo, 3. Ben")


NAMES = ["Mohammed", "Mohamed", "Christopher", *(f"Pupil {number}" for number in range(23))]
BROKEN = """names => names.filter((name) => {
  const range = document.createRange();
  range.selectNodeContents(name);
  return range.getClientRects().length > 1;
}).map((name) => name.textContent)"""


@pytest.mark.parametrize(("width", "height"), [(820, 1180), (390, 720)])
async def test_a_class_is_added_and_no_name_is_broken_or_covered(web, tab, width, height):
    gateway = web()
    teacher = await tab(Path(gateway.printed("For the host alone, open this file in a browser:")).as_uri())
    await teacher.tap("text=Class list")
    await teacher.tap("text=Add names")
    for part in (NAMES[:13], NAMES[13:]):
        await teacher.type(",".join(part))
        await teacher.see(f"#lines >> text={part[-1]}")
    await teacher.press("Enter")
    await teacher.tap("text=Add these 26")
    await teacher.see(".notice[data-good]")

    child = await tab(gateway.url)
    await child.page.set_viewport_size({"width": width, "height": height})
    await child.see(".tile")
    assert await child.page.locator(".tile b").evaluate_all(BROKEN) == []
    assert await child.page.locator(".tiles").evaluate("tiles => getComputedStyle(tiles, '::after').content") == "none"
