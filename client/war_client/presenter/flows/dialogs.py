"""The small conversations over a table: its menu, help, the next game, bots, chatting, finishing and leaving."""

from war_client.presenter.context import Flow, Quitting
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.new_table import choose_house_bot
from war_client.presenter.menu import Menu, ask, nothing, pick
from war_client.presenter.rules_summary import explain
from war_client.presenter.table.base import ShownTable
from war_client.presenter.table.club import ClubTable
from war_client.presenter.table.live import LiveTable
from war_client.presenter.view import Item
from war_client.session.membership import Membership
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.encryption import fingerprint
from war_protocol.text import MAX_CHAT


def offer_unfinished_match() -> Flow[str | None]:
    """Return "old", "new", or None if the player went back."""
    picked: str | None = yield pick("Welcome back", [Item("old", "Continue my match"), Item("new", "Start a new one")])
    return picked


def choose_action(table: ShownTable) -> Flow[None]:
    """Every action in force, for a keyboard without our letters, or no keyboard. The table goes on beneath it."""

    def items() -> list[Item]:
        actions = [action for action in table.actions() if action.id != "menu"]
        keyed = table.settings.lists_keys
        return [Item(action.id, action.label.capitalize(), action.key_name if keyed else "") for action in actions]

    if picked := (yield Menu("What would you like to do?", nothing, items)):
        table.do(picked)


def show_help(table: ShownTable, server_key: bytes = b"") -> Flow[None]:
    settings, text = table.settings, [*explain(table.rules)]
    if server_key and not settings.checked_by_host:
        text.append(f"The server's fingerprint: {fingerprint(server_key)}")
    if settings.lists_keys:
        keys = [*(f"{action.key_name} {action.label}" for action in table.actions()), *settings.own_keys]
        text.append(f"Keys: {', '.join(keys)}.")
    yield pick(f"The rules here: {table.rules.variant}", [Item("back", "Back to the table")], *text)


def add_bot(table: LiveTable) -> Flow[None]:
    if table.table and (strategy := (yield from choose_house_bot(parse_rules(table.table.rules)))):
        table.session.send(m.Invite(strategy))


def change_game(table: LiveTable) -> Flow[None]:
    """After a match, picking the next game is agreeing to play it."""
    session = table.session
    if not (session.welcome and session.table):
        return
    seated, played = len(session.table.seats), parse_rules(session.table.rules)
    picker = GamePicker(session.welcome.variants, lambda rules: seated <= rules.seats[-1], played)
    if rules := (yield from picker.choose()):
        session.send(m.Change(rules.text))
        if table.results_up:
            session.ready()


def offer_to_finish(table: LiveTable) -> Flow[None]:
    items = [Item("finish", "Finish early"), Item("back", "Keep playing")]
    text = "Once every player agrees, this round is the last, and whoever is ahead wins."
    if (yield pick("Finish early?", items, text)) == "finish":
        table.session.agree_to_finish(True)


def chat(table: LiveTable) -> Flow[None]:
    session, text = table.session, ""
    if session.welcome and session.welcome.free_chat and session.table and session.table.you is not None:
        text = yield ask("Chat", "What will you say?", "Leave it empty for the set phrases, or to mute chat.")
    if text == "":
        items = [Item(phrase, phrase) for phrase in m.PHRASES]
        text = yield pick("Chat", [*items, Item("mute", "Show chat again" if table.muted else "Mute chat")])
        if text == "mute":
            table.muted = not table.muted
            return
    if text:
        session.send(m.Say(text[:MAX_CHAT]))


def confirm_withdrawing(membership: Membership) -> Flow[bool]:
    items = [Item("stay", "Stay in"), Item("withdraw", "Withdraw")]
    started = membership.tournament.stage == "playing"
    cost = "You lose any match that you are due to play." if started else "You can sign up again until it starts."
    if (yield pick("Withdraw from the tournament?", items, cost)) != "withdraw":
        return False
    membership.enter(False)
    return True


def confirm_leaving(table: ClubTable, solo: bool) -> Flow[bool]:
    """Return whether to leave the table. Raises Quitting to close the program and keep the seat."""
    membership, text = table.session.club, []
    if table.is_own_pairing and not (table.committed or table.match):  # it would only call us back
        return (yield from confirm_withdrawing(membership))
    if not table.committed:
        return True
    if table.is_own_pairing:
        text.append(
            "If you resign, you are knocked out."
            if membership.tournament.kind == "knockout"
            else "If you resign, you lose this round."
        )
    items = [Item("stay", "Keep playing"), Item("resign", "Resign and leave")]
    if table.settings.can_quit:
        later = "the match waits for you" if solo else "start it again to get your seat back"
        if table.is_own_pairing:
            later = "come back soon, or you forfeit"
        items.insert(1, Item("later", "Quit for now", later))
    picked: str | None = yield pick("Leave this match?", items, *text)
    if picked == "later":
        raise Quitting
    return picked == "resign"
