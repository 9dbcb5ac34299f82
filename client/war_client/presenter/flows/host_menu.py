"""The host's menu: a whole lesson from one screen, in the hosting client and on the host's page."""

from collections.abc import Callable, Sequence

from war_client.presenter import boards, sentences
from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.browsers import invite_browsers
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.host_orders import carry_out, carry_out_if_sure, order
from war_client.presenter.flows.host_people import manage_people
from war_client.presenter.flows.items import BACK, invite_item
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.menu import Menu, ask, pick
from war_client.presenter.requests import OwnServer
from war_client.presenter.view import Item
from war_protocol import club, host_words
from war_protocol import host_commands as h

SHEET = "war-results.csv"
MOST_NAMED = 6


def host_page(context: Context, server: OwnServer, urls: Callable[[], Sequence[str]], download: str) -> Flow[None]:
    """A whole flow. The host is nobody here, and plays from the players' page like anyone else."""
    with (yield from connect(context, server)) as connection:
        connection.invitation = lambda: [f"Players open {urls()[0]} and the projector {urls()[0]}screen"]
        membership, unheard = connection.session.club, connection.session.club.tournament
        membership.follow()
        yield Until(lambda: membership.tournament is not unheard)  # or the wrong line would get the focus
        yield from HostMenu(connection, download).run()


class HostMenu:
    """Its first line is always the next step. With `download`, the export is fetched from there, and not saved."""

    def __init__(self, connection: Connection, download: str = "") -> None:
        self.connection, self.context, self.download = connection, connection.context, download
        self.session, self.club = connection.session, connection.session.club

    def run(self, opening_a_sign_up: bool = False) -> Flow[None]:
        if opening_a_sign_up:
            answer = yield from order(h.ShowStandings())
            if isinstance(answer, h.Report) and answer.tournament.stage in ("none", "over"):  # or it goes on from there
                yield from self._open_sign_up()
        while True:
            self.club.follow()  # asking again brings what has just been done at once
            picked = yield Menu(
                "Host's menu", self._text, self._items, closable=self.connection.hosting,
                boards=lambda: boards.tournament_boards(self.club.tournament, self.club.name),
            )  # fmt: skip
            if picked not in (None, "lobby"):
                yield from self._go(picked)
            elif self.connection.hosting:
                return

    # What is shown

    def _text(self) -> list[str]:
        if not self.session.online:
            return [sentences.RECONNECTING]
        tournament, invitation = self.club.tournament, self.connection.invitation()[:1]
        if tournament.stage == "none":
            return list(invitation)
        state = f"{boards.tournament_title(tournament)}. {boards.tournament_state(tournament)}"
        return [state, *(invitation if tournament.stage == "signing_up" else _waiting_for(tournament))]

    def _items(self) -> list[Item]:
        export = Item("export", "Export the results", "as a spreadsheet", download=self.download)
        items = [
            *_steps(self.club.tournament, export),
            Item("people", "Players", "rename, remove, ban, lock"),
            Item("standings", "Standings", "of today and of all time"),
        ]
        if export not in items:
            items.append(export)
        if not self.connection.hosting:
            return items
        if self.context.web_port:
            items.append(Item("page", "Open this menu in a browser"))
        items.append(invite_item(self.context.settings))
        return [*items, Item("lobby", "Go to the lobby")]

    # What it leads to

    def _go(self, picked: str) -> Flow[None]:
        context = self.context
        match picked:
            case "open" | "change":
                yield from self._open_sign_up()
            case "start":
                yield from carry_out(context, h.Start())
            case "finish":
                consequence = "Each match stops, and whoever is ahead wins. Whoever has not come forfeits."
                yield from carry_out_if_sure(context, h.FinishRound(), "Finish the round now", consequence)
            case "cancel":
                consequence = "It will have no winner. Finished matches stay in the standings."
                yield from carry_out_if_sure(context, h.CallOff(), "Call it off", consequence)
            case "clear":
                consequence = "Its places will be gone from the screens, and from the next export."
                yield from carry_out_if_sure(context, h.CallOff(), "Put it away", consequence)
            case "people":
                yield from manage_people(context, self.club.name)
            case "standings":
                yield from self._show_standings()
            case "export" if not self.download:
                yield from self._export()
            case "page":
                yield from carry_out(context, host_words.OpenPage())
            case "invite":
                yield from invite_browsers(context)

    def _open_sign_up(self) -> Flow[None]:
        kinds = [
            Item("league", "League", "everyone plays in every round"),
            Item("knockout", "Knockout", "lose a match, and you are out"),
        ]
        picker = GamePicker(self.connection.welcome.variants, lambda rules: 2 in rules.seats)
        kind = None
        while kind := (yield pick("Which kind of tournament?", kinds, selected=kind)):
            rounds = (yield from _ask_rounds()) if kind == "league" else h.LEAGUE_ROUNDS
            if rounds and (rules := (yield from picker.choose())):
                yield from carry_out(self.context, h.OpenSignUp(kind, rules.text, rounds))
                return

    def _show_standings(self) -> Flow[None]:
        def text() -> list[str]:
            shown, total = len(self.club.standings.ever), self.club.standings.total
            if not total:
                return ["No match has been recorded yet."]
            return [f"The best {shown} of {total}. The export has everyone."] if shown < total else []

        yield Menu("Standings", text, lambda: [BACK], boards=lambda: boards.standings_boards(self.club.standings))

    def _export(self) -> Flow[None]:
        text = "To which file? It replaces an earlier export of that name."
        if typed := (yield ask("Export the results", text, default=f"~/{SHEET}")):
            file = host_words.unquoted(typed)
            if (yield from carry_out(self.context, host_words.SaveSheet(file))):
                self.context.notice += f" The file is {file}"


def _steps(tournament: club.Tournament, export: Item) -> list[Item]:
    call_off = Item("cancel", "Call it off")
    if tournament.stage == "none":
        return [Item("open", "Open a sign-up", "for a league or a knockout")]
    if tournament.stage == "signing_up":
        count = len(tournament.entrants)
        detail = f"with these {count}" if count >= club.MIN_ENTRANTS else f"once {club.MIN_ENTRANTS} have signed up"
        change = Item("change", "Change the game", "everyone stays signed up")
        return [Item("start", f"Start the {tournament.kind}", detail), change, call_off]
    if tournament.stage == "playing":
        return [Item("finish", "Finish the round now", "or let it end by itself"), call_off]
    return [export, Item("open", "Open another sign-up"), Item("clear", "Put it away", "to clear the projector")]


def _waiting_for(tournament: club.Tournament) -> list[str]:
    """Whom a teacher would walk over to."""
    busy = [tournament.entrants[side] for pairing in boards.unfinished(tournament) for side in pairing.sides]
    lines = []
    if 0 < len(busy) <= MOST_NAMED and not tournament.seconds:
        lines.append(f"Still to finish: {sentences.listed([each.name for each in busy])}.")
    if missing := [each.name for each in busy if not each.here]:
        lines.append(f"Not here: {some_of(missing)}.")
    return lines


def some_of(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return sentences.listed(names)


def _ask_rounds() -> Flow[int | None]:
    text = "How many rounds?"
    while typed := (yield ask("League", text, default=str(h.LEAGUE_ROUNDS))):
        if typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= h.MAX_LEAGUE_ROUNDS:
            return int(typed)
        text = f"How many rounds? Type a number from 1 to {h.MAX_LEAGUE_ROUNDS}."
    return None
