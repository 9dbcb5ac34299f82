"""The small conversations: designing a table, chatting, leaving, and the host's powers."""

from collections.abc import Sequence

from msgspec import structs

from war_client.session.hosting import Child
from war_client.ui.front import Front, Item, Quit
from war_client.ui.sitting import Sitting
from war_client.ui.words import listed
from war_game.errors import BadInput
from war_game.rules import OPTIONS, VARIANTS, Rules, make_rules, value_text, values_text
from war_protocol import messages as m
from war_protocol.control import Player
from war_protocol.text import MAX_CHAT

HOUSE_BOTS = [
    Item("smart", "Smart Bot", "makes good choices"),
    Item("default", "Plain Bot", "always makes the default move"),
    Item("random", "Wild Bot", "does anything"),
]


async def choose_variant(front: Front, offered: Sequence[str] = tuple(VARIANTS)) -> Rules | None:
    items = [Item(variant.rules, name, variant.meaning) for name, variant in VARIANTS.items() if name in offered]
    return await front.pick("Which game?", items)


async def design_table(front: Front, blank: m.Join, offered: Sequence[str]) -> m.Join | None:
    if (rules := await choose_variant(front, offered)) is None:
        return None
    players, private, picked = 0, False, None
    while True:
        sizes = [0, *rules.seats] if len(rules.seats) > 1 else list(rules.seats)
        players = players if players in sizes else sizes[0]
        items = [
            Item("go", "Open the table"),
            Item("players", f"players: {players or f'up to {rules.seats[-1]}'}", "how many seats it has"),
            Item("private", "private" if private else "public", "a code is needed" if private else "anyone may join"),
            *(
                Item(name, rules.setting(name).replace("=", ": "), OPTIONS[name].metadata["meaning"])
                for name in rules.options()
            ),
        ]
        picked = await front.pick(f"A table for {rules.variant}", items, "Pick a line to change it.", selected=picked)
        if picked is None:
            return None
        if picked == "go":
            return structs.replace(blank, rules=rules.text, players=players, open="private" if private else "public")
        if picked == "players":
            players = sizes[(sizes.index(players) + 1) % len(sizes)]
        elif picked == "private":
            private = not private
        else:
            rules = await _change_option(front, rules, picked)


async def _change_option(front: Front, rules: Rules, name: str) -> Rules:
    values, meaning = OPTIONS[name].metadata["values"], OPTIONS[name].metadata["meaning"].capitalize() + "."
    current = value_text(rules.value(name))
    if len(values) > 9:
        value = await front.type(name, meaning, f"From {values_text(values)}.", default=current)
    else:
        value = await front.pick(
            name, [Item(text, text) for text in map(value_text, values)], meaning, selected=current
        )
    try:
        return make_rules(rules.variant, [*rules.text.split()[1:], f"{name}={value or current}"])
    except BadInput as error:
        front.notice = str(error)
        return rules


async def run_errand(errand: str, sitting: Sitting) -> None:
    front, session = sitting.front, sitting.session
    if errand == "help":
        await sitting.help()
    elif errand == "invite" and (strategy := await front.pick("Which bot?", HOUSE_BOTS)):
        session.send(m.Invite(strategy))
    elif errand == "chat":
        seated = session.table is not None and session.table.you is not None
        items = [Item(phrase, phrase) for phrase in m.PHRASES if seated]
        items.append(Item("mute", "Show chat again" if sitting.muted else "Mute chat"))
        if seated and session.welcome and session.welcome.free_chat:
            items.insert(0, Item("type", "Type something"))
        text = await front.pick("Chat", items)
        if text == "mute":
            sitting.muted = not sitting.muted
        elif text := await front.type("Chat", "What will you say?") if text == "type" else text:
            session.send(m.Say(text[:MAX_CHAT]))


async def confirm_leaving(front: Front, solo: bool) -> bool:
    """Return whether to leave the table. Raises Quit to close the program and keep the seat."""
    later = "the match waits for you" if solo else "start it again to get your seat back"
    items = [Item("stay", "Keep playing"), Item("later", "Quit for now", later), Item("resign", "Resign and leave")]
    picked = await front.pick("Leave this match?", items)
    if picked == "later":
        raise Quit
    return picked == "resign"


async def seated_players(child: Child) -> list[Item[Player | None]]:
    return [Item(player, player.name, player.address or "away") for player in await child.players()]


async def remove_player(front: Front, child: Child) -> None:
    items = [Item[Player | None](None, "Nobody"), *await seated_players(child)]
    if who := await front.pick("Remove whom?", items, "They forfeit their match."):
        front.notice = await child.remove(who)


async def hosting_options(front: Front) -> list[str] | None:
    """Return the child server's options."""
    off: set[str] = set()
    free_chat, picked = False, None
    while True:
        items = [
            Item("go", "Start hosting"),
            Item("chat", f"chat: {'any text' if free_chat else 'set phrases'}", "set phrases are safer for children"),
            *(Item(name, f"{name}: {'off' if name in off else 'on'}", v.meaning) for name, v in VARIANTS.items()),
        ]
        picked = await front.pick("Host a game", items, "Pick a line to change it.", selected=picked)
        if picked is None or picked == "go":
            return ["--free-chat"] * free_chat + [f"--variant-off={name}" for name in off] if picked else None
        free_chat ^= picked == "chat"
        off ^= {picked} & VARIANTS.keys()


async def keep_hosting(front: Front, child: Child, host: str) -> bool:
    """If others are playing, stay until the host stops. Return whether the host wants to play again."""
    own = (host, child.address.host)  # the server may not have noticed yet that the host has gone
    while others := [p.label for p in await seated_players(child) if p.detail != "away" and (p.label, p.detail) != own]:
        items = [
            Item("stay", "Keep hosting", "leave this window open"),
            Item("back", "Back to the lobby"),
            Item("stop", "Stop hosting", "their matches are saved"),
        ]
        picked = await front.pick("Others are still playing", items, f"At your tables: {listed(others[:8])}.")
        if picked == "stay":
            picked = await front.pick("You are hosting", items[1:], "The games go on while this window is open.")
        if picked:
            return picked == "back"
    return False
