"""Whether a page fits the smallest phone, and what axe-core makes of it."""

from pathlib import Path

AXE = Path(__file__).parents[1] / "client" / "node_modules" / "axe-core" / "axe.min.js"
SETTLED = """async () => {
    await new Promise(requestAnimationFrame);
    for (const each of document.getAnimations()) if (each.effect.getTiming().iterations < Infinity) each.finish();
}"""
MISFITS = """() => {
    const found = [], root = document.documentElement;
    if (root.scrollWidth > root.clientWidth || root.scrollHeight > root.clientHeight) found.push("the page scrolls");
    for (const part of document.querySelectorAll("button, input, [data-seat], [data-prompt]")) {
        const box = part.getBoundingClientRect(), name = part.cloneNode().outerHTML;
        if (!box.width) continue;
        if (Math.min(box.left, box.top, root.clientWidth - box.right, root.clientHeight - box.bottom) < -1)
            found.push(`off the screen: ${name}`);
        if (!part.matches("button, input")) continue;
        if (Math.min(box.width, box.height) < 43.5) found.push(`${box.width}x${box.height}: ${name}`);
        if (!part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))
            found.push(`covered: ${name}`);
    }
    return found;
}"""
# axe-core judges no contrast where it finds a pseudo-element behind the text, so the body's is put away meanwhile.
VIOLATIONS = """async options => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("body::before { content: none !important }");
    document.adoptedStyleSheets = [sheet];
    const {violations} = await axe.run({resultTypes: ["violations"], ...options});
    document.adoptedStyleSheets = [];
    return violations
        .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
}"""
AXE_OPTIONS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
"""The dark scheme changes only colours, so only the rules about colour are run again."""


async def misfits(tab):
    found = []
    for width, height in ((568, 320), (320, 568)):
        await tab.page.set_viewport_size({"width": width, "height": height})
        await tab.page.evaluate(SETTLED)
        found += [f"{width}x{height}, {misfit}" for misfit in await tab.page.evaluate(MISFITS)]
    return found


async def faults(tab):
    """In light and in dark. There are none to find where axe-core is not installed."""
    if not AXE.exists():
        return []
    if not await tab.page.evaluate("'axe' in window"):
        await tab.page.evaluate(AXE.read_text("utf-8"))
    found = []
    for scheme, options in AXE_OPTIONS.items():
        await tab.page.emulate_media(color_scheme=scheme)
        await tab.page.evaluate(SETTLED)
        found += [f"{scheme}, {fault}" for fault in await tab.page.evaluate(VIOLATIONS, options)]
    return found
