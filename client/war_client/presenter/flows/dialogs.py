"""The small conversations over a table: its menu, help, the next game, bots, chatting, finishing and leaving."""

from war_client.presenter.context import Flow, Quitting
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.new_table import choose_house_bot
from war_client.presenter.menu import Menu, ask, nothing, pick
from war_client.presenter.results_view import ResultsView
from war_client.presenter.rules_summary import explain
from war_client.presenter.table.company import SET_PHRASES, Chat
from war_client.presenter.table.finishing_early import FinishingEarly
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.scene import Scene
from war_client.presenter.table.second_player import SecondPlayer
from war_client.presenter.table.table_page import TablePage
from war_client.presenter.table.tournament import TournamentMatch
from war_client.presenter.view import Item
from war_client.session.membership import Membership
from war_client.session.session import Session
from war_game.names import game_name
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.encryption import fingerprint
from war_protocol.text import MAX_CHAT
from war_words import tr


def offer_unfinished_match() -> Flow[str | None]:
    """Ask whether to continue a match. Return "old", "new", or None if the player went back."""
    picked: str | None = yield pick(
        tr("Welcome back"),
        [Item("old", tr("Continue my match"), icon="▶️"), Item("new", tr("Start a new one"), icon="➕")],
    )
    return picked


def choose_action(table: TablePage) -> Flow[None]:
    """List every action in a menu, for someone who lacks its key. The table goes on beneath the menu."""

    def items() -> list[Item]:
        actions = [action for action in table.actions() if action.id != "menu"]
        keyed = table.scene.settings.lists_keys
        return [
            Item(
                action.id,
                action.label[:1].upper() + action.label[1:],
                action.key_name if keyed else "",
                icon=action.icon,
            )
            for action in actions
        ]

    if picked := (yield Menu(tr("What would you like to do?"), nothing, items)):
        table.do(picked)


def show_help(table: TablePage, server_key: bytes = b"") -> Flow[None]:
    settings = table.scene.settings
    results = table.view().results
    text = [*(_small_print(results) if results else ()), *explain(table.rules_in_force)]
    if server_key and not settings.checked_by_host:
        text.append(tr("The server's fingerprint: {fingerprint}", fingerprint=fingerprint(server_key)))
    if settings.lists_keys:
        keys = [*(f"{action.key_name} {action.label}" for action in table.actions() if action.keys), *settings.own_keys]
        text.append(tr("Keys: {keys}.", keys=", ".join(keys)))
    game = game_name(table.rules_in_force)
    is_another_game = results and table.rules_in_force != table.scene.rules
    yield pick(
        tr("The next game: {game}", game=game) if is_another_game else tr("The rules here: {game}", game=game),
        [Item("back", tr("Back to the table"), icon="↩️")],
        *text,
    )


def _small_print(results: ResultsView) -> list[str]:
    """What the ending leaves out: the check of the match, its code, and the players' records."""
    scored = [placing for placing in results.placings if placing.score_text]
    records = [tr("{name}: {record}", name=placing.name, record=placing.score_text) for placing in scored]
    return [results.verdict, results.code, *records]


def add_bot(session: Session) -> Flow[None]:
    if session.table and (strategy := (yield from choose_house_bot(parse_rules(session.table.rules)))):
        session.send(m.Invite(strategy))


def change_game(session: Session, scene: Scene) -> Flow[None]:
    """Pick the table's next game. After a match, that also agrees to play it."""
    if not (session.welcome and session.table):
        return
    seated, played = len(session.table.seats), parse_rules(session.table.rules)
    earlier = [parse_rules(text) for text in scene.earlier_games]
    picker = GamePicker(session.welcome.variants, lambda rules: seated <= rules.seats[-1], played, seated, earlier)
    if rules := (yield from picker.choose()):
        session.send(m.Change(rules.text))
        if scene.results_up:
            session.ready()


def offer_to_finish(finishing: FinishingEarly) -> Flow[None]:
    """Ask whether to make an offer to finish early, or how to answer one. Going back leaves it unanswered."""
    text = [tr("Once every player agrees, this round is the last, and whoever is ahead wins.")]
    items = [Item("finish", tr("Finish early"), icon="🏁"), Item("back", tr("Keep playing"), icon="↩️")]
    if offer := finishing.how_it_stands():
        text.insert(0, offer)
        items[1] = Item("refuse", tr("No, keep playing"), icon="👎")
    picked = yield pick(tr("Finish early?"), items, *text)
    if picked in ("finish", "refuse"):
        finishing.answer(picked == "finish")


def chat(session: Session, chat_part: Chat) -> Flow[None]:
    """Say something, or mute chat. With free chat, a keyboard starts by typing, and a touch screen with the phrases."""
    may_type = bool(session.welcome and session.welcome.free_chat and session.table and session.table.you is not None)
    types_first = may_type and chat_part.scene.settings.controls != "touch"
    text = ""
    if types_first:
        text = yield ask(
            tr("Chat"), tr("What will you say?"), tr("Leave it empty for the set phrases, or to mute chat.")
        )
    if text == "":
        text = yield pick(tr("Chat"), _chat_items(chat_part.muted, offers_typing=may_type and not types_first))
        if text == "mute":
            chat_part.muted = not chat_part.muted
            return
        if text == "type":
            text = yield ask(tr("Chat"), tr("What will you say?"))
    if text and session.online:
        session.send(m.Say(text[:MAX_CHAT]))
    elif text:
        chat_part.scene.story.say(tr("Your message was not sent, because there is no connection."))


def _chat_items(muted: bool, offers_typing: bool) -> list[Item]:
    items = [Item(english, phrase.word(), icon=phrase.emoji) for english, phrase in SET_PHRASES.items()]
    if offers_typing:
        items.insert(0, Item("type", tr("Type a message"), icon="✏️"))
    return [
        *items,
        Item("mute", tr("Show chat again"), icon="🔔") if muted else Item("mute", tr("Mute chat"), icon="🔕"),
    ]


def _cost_of_resigning(feed: LiveFeed) -> list[str]:
    """Say what resigning does to the player's record, and to their cards if others will play on."""
    match = feed.match
    club = feed.session.club
    at_own_pairing = feed.session.table is not None and feed.session.table.tournament
    called_away = club.entry.rival and not at_own_pairing
    counts = match and match.now.round > 0 and club.player_id and not called_away
    text = [tr("If you resign, it is a loss on your record.") if counts else tr("If you resign, you lose this match.")]
    if len(feed.scene.own_seats) > 1:
        text.append(tr("Both players at this screen resign."))
    if match and match.rules.game == "war" and len(match.names) - len(match.now.out) > 2:
        text.append(tr("Your cards go to the pot."))
    return text


def confirm_resigning_to_move(feed: LiveFeed, label: str) -> Flow[bool]:
    items = [Item("stay", tr("Keep playing"), icon="▶️"), Item("resign", label, icon="🏳️")]
    picked: str | None = yield pick(tr("Leave this match?"), items, *_cost_of_resigning(feed))
    return picked == "resign"


def offer_to_open_code(code: str) -> Flow[str | None]:
    """Ask what to do about a code that no table has. Return "again", "open", or None if the player went back."""
    items = [Item("again", tr("Try again"), icon="🔁"), Item("open", tr("Open a new table with this code"), icon="➕")]
    picked: str | None = yield pick(tr("No table has the code {code}", code=code), items)
    return picked


def confirm_withdrawing(membership: Membership) -> Flow[bool]:
    items = [Item("stay", tr("Stay in"), icon="▶️"), Item("withdraw", tr("Withdraw"), icon="🚪")]
    started = membership.tournament.stage == "playing"
    cost = (
        tr("You lose any match that you are due to play.") if started else tr("You can sign up again until it starts.")
    )
    if (yield pick(tr("Withdraw from the tournament?"), items, cost)) != "withdraw":
        return False
    membership.enter(False)
    return True


def confirm_leaving_results() -> Flow[bool]:
    items = [Item("stay", tr("Stay here"), icon="▶️"), Item("leave", tr("Leave the table"), icon="🚪")]
    picked: str | None = yield pick(tr("Leave this table?"), items)
    return picked == "leave"


def confirm_leaving(tournament: TournamentMatch, players: SecondPlayer, solo: bool) -> Flow[bool]:
    """Return whether to leave the table. Raises Quitting to close the program and keep the seat.

    Someone who resigns stays to see their result, unless there is no match to show or they are a script.
    """
    membership = tournament.club
    feed = tournament.feed
    committed = players.committed
    if tournament.is_ours and not (committed or feed.match):  # the tournament would call us back
        return (yield from confirm_withdrawing(membership))
    if not committed:
        return True
    text = _cost_of_resigning(feed)
    if tournament.is_ours:
        is_a_knockout = membership.tournament.kind == "knockout"
        text.append(tr("You are then knocked out.") if is_a_knockout else tr("You lose this round of the league."))
    stays = bool(players.sessions_in_play) and not (feed.is_cut_off or feed.scene.settings.scripted)
    items = [
        Item("stay", tr("Keep playing"), icon="▶️"),
        Item("resign", tr("Resign") if stays else tr("Resign and leave"), icon="🏳️"),
    ]
    if tournament.scene.settings.can_quit:
        later = tr("the match waits for you") if solo else tr("start it again to get your seat back")
        if tournament.is_ours:
            later = tr("come back soon, or you forfeit")
        items.insert(1, Item("later", tr("Quit for now"), later, icon="💤"))
    picked: str | None = yield pick(tr("Leave this match?"), items, *text)
    if picked == "later":
        raise Quitting
    if picked == "resign" and stays:
        players.resign()
        return False
    return picked == "resign"
