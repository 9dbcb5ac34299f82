"""The real page, shown views that were made on the virtual clock. Its socket is a stand-in that only answers pings."""

from msgspec import json

from chromium import PHONE, Tab
from war_client.presenter.view import View
from war_client.web.tab import Update

SOCKET = """window.WebSocket = class {
    constructor() { window.socket = this; queueMicrotask(() => this.onopen()); }
    send() { queueMicrotask(() => this.onmessage?.({data: "{}"})); }
    close() {}
}"""
SHOW = "data => socket.onmessage({data})"
LOOK_AT_EACH = """async updates => {
    const look = (
        SCRIPT
    );
    const found = [];
    for (const [name, data] of updates) {
        socket.onmessage({data});
        await Promise.all([...document.images].map(image => image.complete || image.decode()));
        found.push([name, look()]);
    }
    return found;
}"""
BLANK = View(0, "", (), False)
ORDINARY_TEXT = 16


def as_update(view):
    return json.encode(Update(view)).decode()


class Stage(Tab):
    """A tab that draws whatever view a test gives it."""

    async def load(self, url):
        await self.page.add_init_script(SOCKET)
        await self.page.goto(url)
        self.device = await self.page.context.new_cdp_session(self.page)
        return self

    async def clear(self):
        """Make it an empty page on the usual phone again, for the next test."""
        await self.show(BLANK)
        await self.set_up((PHONE["viewport"]["width"], PHONE["viewport"]["height"]))
        await self.page.emulate_media(color_scheme="light", reduced_motion="reduce")

    async def set_up(self, size, text_size=ORDINARY_TEXT):
        await self.device.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
        await self.page.set_viewport_size({"width": size[0], "height": size[1]})

    async def show(self, view):
        await self.page.evaluate(SHOW, as_update(view))

    async def measure(self, views, script):
        """Run a script on each view, and return by name what it found. It is one call, so little goes on painting."""
        updates = [[name, as_update(view)] for name, view in views.items()]
        found = await self.page.evaluate(LOOK_AT_EACH.replace("SCRIPT", script), updates)
        return {name: result for name, result in found if result}
