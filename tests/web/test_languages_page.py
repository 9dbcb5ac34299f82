"""Each browser gets its own language, and can change it with the globe."""

import aiohttp

from looks import faults


async def in_language(tab, code):
    await tab.see(f"html[lang={code}] .globe")


async def test_a_phone_follows_its_browser_until_the_globe_changes_that(web, tab):
    gateway = web()
    ada = await tab(gateway.url, locale="es-MX")
    await in_language(ada, "es")
    spanish = await ada.page.inner_text(".lines")
    assert await faults(ada) == []
    await ada.page.select_option(".globe select", label="Deutsch")
    await in_language(ada, "de")
    assert await ada.page.inner_text(".lines") != spanish

    await ada.join("Ada")
    second_tab = await tab(gateway.url, beside=ada)
    await second_tab.see("html[lang=de] [data-seat]")
    await ada.tap(".me")
    await ada.page.select_option(".globe select", label="Français")
    for each in (ada, second_tab):
        await each.see("html[lang=fr] [data-seat]")

    projector = await tab(gateway.url + "/screen", beside=ada)
    await in_language(projector, "es")
    await projector.page.select_option(".globe select", "de")
    await in_language(projector, "de")
    await ada.page.reload()
    await ada.see("html[lang=fr] [data-seat]")


async def test_an_error_page_is_in_the_browsers_language(web):
    texts = set()
    gateway = web()
    async with aiohttp.ClientSession() as http:
        for code in ("en", "fr", "de"):
            async with http.get(f"{gateway.url}/nothing", headers={"Accept-Language": code}) as response:
                texts.add(await response.text())
    assert len(texts) == 3
