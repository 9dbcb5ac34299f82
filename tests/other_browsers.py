"""Drivers for Firefox, and for WebKitGTK, which has Safari's engine. Playwright drives only its own builds of them.

Firefox speaks WebDriver BiDi, and WebKit the classic WebDriver. Neither needs a library or a download.
"""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import asynccontextmanager, contextmanager, suppress

import aiohttp
import psutil
import pytest

from chromium import PHONE
from phones import PATIENCE

FIREFOX = shutil.which("firefox-esr")
WEBKIT_DRIVER = shutil.which("WebKitWebDriver")
XVFB = shutil.which("Xvfb")
WEBKIT_TRIES = 4

QUIET_FIREFOX = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "browser.newtabpage.enabled": False,
}
# WebKit's window is never narrower than its toolbar, which is otherwise wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0 }"

# WebKit's driver tells nothing of the console, and can run no script before the page's own.
HEAR_COMPLAINTS = """() => {
    window.complaints = [];
    addEventListener("error", event => complaints.push(event.message ?? event.target.outerHTML), true);
    addEventListener("unhandledrejection", event => complaints.push(String(event.reason)));
    addEventListener("securitypolicyviolation", event => complaints.push(event.violatedDirective));
}"""
MIDDLE = """selector => {
    const box = document.querySelector(`body:not([data-pressed]) :is(${selector})`)?.getBoundingClientRect();
    return box && {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
}"""


class Browser:
    """One tab. A subclass gives it `navigate`, `resize`, `evaluate`, `perform` and `screenshot`."""

    async def go(self, url):
        await self.navigate(url)
        await self.call(HEAR_COMPLAINTS)

    async def complaints(self):
        """The page's exceptions, failed fetches of its parts and breaches of its policy, since it loaded."""
        return await self.call("() => window.complaints")

    async def call(self, function, *arguments):
        """Call a JavaScript function in the page. What goes in and what comes out are JSON."""
        return json.loads(await self.evaluate(f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"))

    async def until(self, condition):
        """Wait for an async function to return something true."""
        deadline = time.monotonic() + 2 * PATIENCE
        while not await condition():
            assert time.monotonic() < deadline, await self.evaluate("document.body.innerText")
            await asyncio.sleep(0.05)

    async def has(self, selector):
        return await self.call("selector => document.querySelector(selector) !== null", selector)

    async def see(self, selector):
        await self.until(lambda: self.has(selector))

    async def click(self, selector):
        await self.until(lambda: self.try_click(selector))

    async def try_click(self, selector):
        """Click a control and return true, unless it is not there or the click would be half of a double one."""
        if not (middle := await self.call(MIDDLE, selector)):
            return False
        move = {"type": "pointerMove", "duration": 0, **middle}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self.perform({"type": "pointer", "id": "mouse", "actions": [move, *press]})
        return True

    async def type(self, line):
        """Type a line into the page's field, and press Enter."""
        await self.click("input")
        presses = [{"type": kind, "value": key} for key in f"{line}\ue006" for kind in ("keyDown", "keyUp")]
        await self.perform({"type": "key", "id": "keyboard", "actions": presses})


class Firefox(Browser):
    def __init__(self, link):
        self.link = link

    async def start(self):
        await self._ask("session.new", capabilities={})
        self.context = (await self._ask("browsingContext.getTree"))["contexts"][0]["context"]

    async def navigate(self, url):
        await self._ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def resize(self, width, height):
        viewport = {"width": width, "height": height}
        await self._ask("browsingContext.setViewport", context=self.context, viewport=viewport)

    async def evaluate(self, script):
        target = {"context": self.context}
        done = await self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert done["type"] == "success", done
        return done["result"].get("value")

    async def perform(self, actions):
        await self._ask("input.performActions", context=self.context, actions=[actions])

    async def screenshot(self):
        return b64decode((await self._ask("browsingContext.captureScreenshot", context=self.context))["data"])

    async def _ask(self, method, **params):
        await self.link.send_json({"id": 1, "method": method, "params": params})
        message = await self.link.receive_json(timeout=2 * PATIENCE)
        assert message["type"] == "success", message
        return message["result"]


class WebKit(Browser):
    def __init__(self, http, url):
        self.http, self.url = http, url

    async def start(self, proxy_port):
        address = f"127.0.0.1:{proxy_port}"
        proxy = {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
        session = await self._ask("session", capabilities={"alwaysMatch": {"proxy": proxy}})
        self.url += f"/session/{session['sessionId']}"

    async def navigate(self, url):
        await self._ask("url", url=url)

    async def resize(self, width, height):
        toolbar = await self.evaluate("outerHeight - innerHeight")
        await self._ask("window/rect", width=width, height=height + toolbar)

    async def evaluate(self, script):
        return await self._ask("execute/sync", script=f"return {script}", args=[])

    async def perform(self, actions):
        await self._ask("actions", actions=[actions])

    async def screenshot(self):
        return b64decode(await self._ask("screenshot"))

    async def _ask(self, path, **body):
        async with self.http.request("POST" if body else "GET", f"{self.url}/{path}", json=body or None) as response:
            answer = await response.json()
        assert response.ok, answer
        return answer["value"]


@contextmanager
def dead_port():
    """Hold a port of 127.0.0.1 without listening. A browser that has it for a proxy can reach no other address."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@asynccontextmanager
async def firefox(folder, proxy_port):
    """Start Firefox, with its files in a folder. It asks a proxy on 127.0.0.1 for every other address."""
    if not FIREFOX:
        pytest.skip("firefox-esr is not installed")
    prefs = QUIET_FIREFOX | {"network.proxy.socks_port": proxy_port}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in prefs.items())
    (folder / "user.js").write_text("".join(lines), "utf-8")
    port = free_port()
    command = [FIREFOX, "--headless", "--no-remote", "--profile", folder, f"--remote-debugging-port={port}"]
    async with (
        listening(command, port, folder / "firefox.log"),
        aiohttp.ClientSession() as http,
        http.ws_connect(f"ws://127.0.0.1:{port}/session", max_msg_size=0) as link,
    ):
        browser = Firefox(link)
        await browser.start()
        await browser.resize(**PHONE["viewport"])
        yield browser


@asynccontextmanager
async def webkit(folder, proxy_port):
    """Start WebKit in the same way, on a virtual screen, since it has no headless mode."""
    if not (WEBKIT_DRIVER and XVFB):
        pytest.skip("WebKitWebDriver and Xvfb are not both installed")
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(NARROW_TOOLBAR, "utf-8")
    screen = [XVFB, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, encoding="utf-8") as xvfb:
        try:
            display = f":{xvfb.stdout.readline().strip()}"
            env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "XDG_CONFIG_HOME": str(folder)}
            async with driven_webkit(folder, proxy_port, env) as browser:
                await browser.resize(**PHONE["viewport"])
                yield browser
        finally:
            xvfb.terminate()


@asynccontextmanager
async def driven_webkit(folder, proxy_port, env):
    """Start WebKit's driver, and have it open the browser.

    About one driver in 25 is left with no browser and never answers, so then another is started.
    """
    for _ in range(WEBKIT_TRIES):
        port = free_port()
        command = [WEBKIT_DRIVER, "--host=127.0.0.1", f"--port={port}"]
        async with listening(command, port, folder / "webkit.log", env), aiohttp.ClientSession() as http:
            browser = WebKit(http, f"http://127.0.0.1:{port}")
            try:
                await asyncio.wait_for(browser.start(proxy_port), PATIENCE)
            except TimeoutError:
                continue
            yield browser
            return
    pytest.fail("WebKit's driver never opened the browser")


@asynccontextmanager
async def listening(command, port, log_file, env=None):
    """Run a program and wait for it to open its port. Afterwards, end it with every process that it started."""
    with log_file.open("w") as log:
        process = psutil.Popen(command, stdout=log, stderr=log, env=env)
    try:
        deadline = time.monotonic() + PATIENCE
        while not is_open(port):
            assert time.monotonic() < deadline, log_file.read_text("utf-8")
            await asyncio.sleep(0.1)
        yield
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
