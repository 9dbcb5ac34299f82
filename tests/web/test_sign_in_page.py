"""Signing in on the page: faces, secret pictures and the player's own menu, on the smallest phone."""

from looks import faults, misfits


async def problems(tab, selector):
    await tab.see(selector)
    return await misfits(tab) + await faults(tab)


async def test_a_player_chooses_pictures_and_taps_them_on_another_phone(web, tab):
    gateway = web()
    ada = await (await tab(gateway.url)).join("Ada")
    await ada.tap(".me")
    await ada.tap('[data-item="animal"]')
    await ada.see(".tile")
    assert await faults(ada) == []
    await ada.tap('[data-item="whale"]')
    await ada.tap('.me:has-text("🐳")')
    await ada.tap('[data-item="pictures"]')
    for title in ("New secret pictures", "Once more"):
        await ada.see(f'h2:text("{title}")')
        await ada.page.keyboard.type("331")
    await ada.see('[data-item="ok"]')
    await ada.page.close()

    other = await tab(gateway.url)
    await other.type("Ada")
    assert await problems(other, '.portrait:text("🐳")') == []
    await other.tap('[data-item="yes"]')
    await other.tap('.tile[data-item="9"]')
    assert await problems(other, "[data-filled]") == []
    await other.tap('[data-intent="erase"]')
    for number in "331":
        await other.tap(f'.tile[data-item="{number}"]')
    await other.see('.me:has-text("🐳")')
    assert await other.page.inner_text(".me .name") == "Ada"
