"""The class list on the host's page."""

from pathlib import Path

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
    await teacher.page.locator("input").press("Enter")
    await teacher.see("text=1. Ada, 2. Mary Jo, 3. Ben")
