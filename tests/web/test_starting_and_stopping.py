"""`war-web --open`, which is what a double-click runs, and the button that stops it."""

import subprocess
import sys

import psutil
import pytest

from processes import PATIENCE, run, wait_for
from war_client.session.web_address import find_web_address
from war_shell import listening

TOLD = "If no browser comes up, open this link in one on this computer:"


@pytest.fixture(autouse=True)
def _no_real_browser(monkeypatch):
    monkeypatch.setenv("BROWSER", f'"{sys.executable}" -c pass %s')


def start_again(gateway, *options):
    return run("war-web", "--host", "127.0.0.1", "--port", gateway.port, "--data-dir", gateway.folder, *options)


async def test_a_second_start_opens_the_page_again_and_the_page_stops_everything(web, tab):
    gateway = web("--open")
    await (await tab(gateway.printed(TOLD))).see(".dash-welcome [data-qr]")
    server = psutil.Process(gateway.process.pid).children(recursive=True)

    again = start_again(gateway, "--open")
    assert (again.returncode, again.stderr) == (0, "")
    assert "already running" in again.stdout
    host = await tab(again.stdout.split()[-1])
    await host.tap("text=Stop War")
    await host.tap("text=No, go back")
    await host.tap("text=Stop War")
    assert gateway.process.poll() is None

    child = await tab(gateway.url, locale="de")
    await child.join("Ben")
    await host.tap("text=Yes, stop War")
    await host.see("text=War has stopped")
    await child.see("text=Die Spielleitung hat das Programm beendet")
    assert await host.page.locator("button").count() == 0
    assert gateway.process.wait(PATIENCE) == 0
    assert psutil.wait_procs(server, PATIENCE)[1] == []
    assert gateway.log == ""
    assert find_web_address(gateway.folder) is None

    gateway.start()
    await child.see("[data-seat]:has-text('Ben')")
    await host.see("text=an old tab or link no longer works")


def test_without_open_a_second_start_is_refused(web):
    refused = start_again(web())
    assert refused.returncode == 1
    assert "Another war-web is using" in refused.stderr


async def test_two_starts_at_once_after_a_crash_make_one_gateway_and_two_good_links(web, spawn, tab):
    crashed = web()
    crashed.kill()
    command = ["war-web", "--open", "--host", "127.0.0.1", "--port", 0, "--data-dir", crashed.folder]
    both = [spawn(*command, stderr=subprocess.DEVNULL) for _ in range(2)]
    for process in both:
        link = next(line for line in process.stdout if line.startswith(TOLD)).split()[-1]
        await (await tab(link)).see(".dashboard")
    wait_for(lambda: {process.poll() for process in both} == {0, None})


def test_a_taken_port_gives_way_to_the_next_so_that_it_is_the_same_each_time(monkeypatch):
    def listen(host, port):
        if port in (7728, 7729):
            raise OSError
        return port

    monkeypatch.setattr(listening, "listen", listen)
    assert listening.listen_preferably("127.0.0.1", 7728) == 7730


async def test_the_hosts_page_leads_to_a_projector_that_keeps_the_screen_lit(web, tab):
    host = await tab(find_web_address(web().folder).new_host_link())
    note_it = "navigator.wakeLock.request = async (kind) => { document.body.dataset.lit = kind; }"
    await host.page.context.add_init_script(note_it)
    async with host.page.context.expect_page() as opened:
        await host.tap("text=Projector:")
    await (await opened.value).locator('[data-lit="screen"]').wait_for(state="attached")
