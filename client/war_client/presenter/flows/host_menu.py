"""The host's menu, which runs a tournament and manages the players. The hosting client and the host's page share it."""

from collections.abc import Callable, Sequence

from war_client.presenter import boards, sentences
from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.browsers import invite_browsers
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.host_class import manage_class
from war_client.presenter.flows.host_limits import limits_item, show_limits
from war_client.presenter.flows.host_orders import carry_out, carry_out_if_sure, order
from war_client.presenter.flows.host_people import MOST_NAMED, manage_people, sentence_naming
from war_client.presenter.flows.host_requests import REQUEST, RequestLine
from war_client.presenter.flows.items import back_item, invite_item
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.menu import Menu, ask, pick
from war_client.presenter.requests import OwnServer
from war_client.presenter.view import Item
from war_protocol import club, host_words
from war_protocol import host_commands as h
from war_words import Phrase, Plural, listed, tr, trn


def host_page(context: Context, server: OwnServer, urls: Callable[[], Sequence[str]], download: str) -> Flow[None]:
    """Run the host's page in a browser. It joins under no name: a host who wants to play opens the players' page."""

    def invitation() -> list[str]:
        url = urls()[0]
        projector_url = f"{url}screen"
        return [tr("Players open {url} and the projector {projector_url}", url=url, projector_url=projector_url)]

    with (yield from connect(context, server)) as connection:
        connection.invitation = invitation
        membership = connection.session.club
        placeholder = membership.tournament
        membership.follow()
        # The items depend on the tournament. If they were shown before it is known, the wrong one would get the focus.
        yield Until(lambda: membership.tournament is not placeholder)
        yield from HostMenu(connection, download).run()


class HostMenu:
    """The host's menu. Its first item is always the next step in running a tournament.

    The items that come and go with the tournament's stage are last, so that no other moves as the host reaches for it.
    `download` is the path from which a browser fetches the export. Without one, the export is saved to a file.
    """

    def __init__(self, connection: Connection, download: str = "") -> None:
        self.connection = connection
        self.context = connection.context
        self.membership = connection.session.club
        self.download = download
        self.requests = RequestLine(self.context, self.membership)

    def run(self, opening_a_sign_up: bool = False) -> Flow[None]:
        """Show the menu until the host goes to the lobby. The host's page has no lobby, so there it never returns."""
        if opening_a_sign_up:
            answer = yield from order(h.ShowStandings())
            # If the server has an unfinished tournament, the host carries on with that one.
            if isinstance(answer, h.Report) and answer.tournament.stage in ("none", "over"):
                yield from self._open_sign_up()
        picked = None
        while True:
            self.membership.follow()  # the server answers at once, so the menu shows the last command's effect
            yield from self.requests.move_on()
            # After letting someone in, a second Enter must not start the tournament.
            on_requests = picked is not None and picked.startswith(REQUEST)
            picked = yield from self._show(self.requests.item().id if on_requests else None)
            if picked not in (None, "lobby"):
                yield from self.requests.announce_in(self._go(picked))
            elif self.connection.hosting:
                return

    def _show(self, selected: str | None) -> Flow[str | None]:
        """Keep the menu up, and its requests up to date, until the host picks something."""
        menu = Menu(
            tr("Host's menu"),
            self._text,
            self._items,
            selected,
            closable=self.connection.hosting,
            boards=lambda: boards.tournament_boards(self.membership.tournament, self.membership.player_id),
        )
        return self.requests.keep_up(menu)

    # What is shown

    def _text(self) -> list[str]:
        if not self.connection.session.online:
            return [sentences.reconnecting()]
        tournament = self.membership.tournament
        invitation = list(self.connection.invitation()[:1])
        if tournament.stage == "none":
            return invitation
        title = tr("{title}.", title=boards.tournament_title(tournament))
        heading = f"{title} {boards.tournament_state(tournament)}"
        return [heading, *(invitation if tournament.stage == "signing_up" else _who_holds_up_the_round(tournament))]

    def _items(self) -> list[Item]:
        tournament = self.membership.tournament
        items = [
            _next_step(tournament, self._export_item()),
            self.requests.item(),
            self._people_item(),
            Item("class", tr("Class list"), tr("names and secret pictures")),
            Item("standings", tr("Standings"), tr("to see, or to export")),
        ]
        if self.connection.hosting:
            if self.context.web_port:
                items.append(Item("page", tr("Open this menu in a browser")))
            items += [invite_item(self.context.settings), Item("lobby", tr("Go to the lobby"))]
        return [*items, *_other_steps(tournament), *map(limits_item, self.requests.limits[:1])]

    def _export_item(self) -> Item:
        return Item("export", tr("Export the results"), tr("as a spreadsheet"), download=self.download)

    def _people_item(self) -> Item:
        if waiting := self.requests.waiting:
            some_of_them = Plural(
                "say yes or no to {names} and {count} more", "say yes or no to {names} and {count} more"
            )
            detail = sentence_naming([each.name for each in waiting], Phrase("say yes or no to {names}"), some_of_them)
            return Item("people", tr("Players"), detail)
        return Item("people", tr("Players"), tr("rename, remove, ban, lock"))

    # What each item does

    def _go(self, picked: str) -> Flow[None]:
        context = self.context
        match picked:
            case "open" | "change":
                yield from self._open_sign_up()
            case "rethink":
                change = Item("change", tr("Change the game"), tr("everyone stays signed up"))
                if step := (yield pick(tr("Change it, or call it off"), [change, Item("cancel", tr("Call it off"))])):
                    yield from self._go(step)
            case "start":
                yield from carry_out(context, h.Start())
            case "finish":
                question = tr("Finish the round now?")
                cost = tr("Each match stops, and whoever is ahead wins. Whoever has not come forfeits.")
                yield from carry_out_if_sure(context, h.FinishRound(), question, tr("Yes: Finish the round now"), cost)
            case "cancel":
                cost = tr("It will have no winner. Finished matches stay in the standings.")
                yield from carry_out_if_sure(context, h.CallOff(), tr("Call it off?"), tr("Yes: Call it off"), cost)
            case "clear":
                cost = tr("Its places will be gone from the screens, and from the next export.")
                yield from carry_out_if_sure(context, h.CallOff(), tr("Put it away?"), tr("Yes: Put it away"), cost)
            case "people":
                yield from manage_people(context, self.membership.name)
            case "class":
                yield from manage_class(context, self.requests)
            case "limits":
                yield from show_limits(context)
            case "standings":
                yield from self._show_standings()
            case "export" if not self.download:
                yield from self._export()
            case "page":
                yield from carry_out(context, host_words.OpenPage())
            case "invite":
                yield from invite_browsers(context)
            case _:
                yield from self.requests.agree(picked)

    def _open_sign_up(self) -> Flow[None]:
        kinds = [
            Item("league", tr("League"), tr("everyone plays in every round")),
            Item("knockout", tr("Knockout"), tr("lose a match, and you are out")),
        ]
        picker = GamePicker(self.connection.welcome.variants, lambda rules: 2 in rules.seats, seats=2)
        kind = None
        while kind := (yield pick(tr("Which kind of tournament?"), kinds, selected=kind)):
            rounds = (yield from _ask_rounds()) if kind == "league" else h.LEAGUE_ROUNDS
            if rounds and (rules := (yield from picker.choose())):
                yield from carry_out(self.context, h.OpenSignUp(kind, rules.text, rounds))
                return

    def _show_standings(self) -> Flow[None]:
        def text() -> list[str]:
            shown = len(self.membership.standings.ever)
            total = self.membership.standings.total
            if not total:
                return [tr("No match has been recorded yet.")]
            if shown < total:
                return [tr("The best {shown} of {total}. The export has everyone.", shown=shown, total=total)]
            return []

        picked = yield Menu(
            tr("Standings"),
            text,
            lambda: [back_item(), self._export_item()],
            boards=lambda: boards.standings_boards(self.membership.standings),
        )
        if picked == "export":
            yield from self._go(picked)

    def _export(self) -> Flow[None]:
        text = tr("To which file? It replaces an earlier export of that name.")
        if typed := (yield ask(tr("Export the results"), text, default=f"~/{host_words.SHEET}")):
            file = host_words.unquoted(typed)
            if (yield from carry_out(self.context, host_words.SaveSheet(file))):
                self.context.tell_good_news(self.context.notice + " " + tr("The file is {file}", file=file))


def _next_step(tournament: club.Tournament, export: Item) -> Item:
    """The likeliest item at the tournament's present stage."""
    match tournament.stage:
        case "none":
            return Item("open", tr("Open a sign-up"), tr("for a league or a knockout"))
        case "signing_up":
            return _start_item(tournament)
        case "playing":
            return Item("finish", tr("Finish the round now"), tr("or let it end by itself"))
        case "over":
            return export


def _other_steps(tournament: club.Tournament) -> list[Item]:
    """The other items for the tournament's present stage."""
    match tournament.stage:
        case "none":
            return []
        case "signing_up":
            return [Item("rethink", tr("Change it, or call it off"))]
        case "playing":
            return [Item("cancel", tr("Call it off"))]
        case "over":
            clear = Item("clear", tr("Put it away"), tr("to clear the projector"))
            return [clear, Item("open", tr("Open another sign-up"))]


def _start_item(tournament: club.Tournament) -> Item:
    label = tr("Start the league") if tournament.kind == "league" else tr("Start the knockout")
    count = len(tournament.entrants)
    if count >= club.MIN_ENTRANTS:
        return Item("start", label, trn("with this {count}", "with these {count}", count))
    return Item("start", label, trn("once {count} has signed up", "once {count} have signed up", club.MIN_ENTRANTS))


def _who_holds_up_the_round(tournament: club.Tournament) -> list[str]:
    """Lines that name the last few who are still playing, and any of them who are not here."""
    unfinished = [tournament.entrants[side] for pairing in boards.unfinished(tournament) for side in pairing.sides]
    lines = []
    if 0 < len(unfinished) <= MOST_NAMED and not tournament.seconds:
        lines.append(tr("Still to finish: {names}.", names=listed(entrant.name for entrant in unfinished)))
    if missing := [entrant.name for entrant in unfinished if not entrant.here]:
        some_of_them = Plural("Not here: {names} and {count} more.", "Not here: {names} and {count} more.")
        lines.append(sentence_naming(missing, Phrase("Not here: {names}."), some_of_them))
    return lines


def _ask_rounds() -> Flow[int | None]:
    """Ask for a league's number of rounds until the answer is valid. Return None if the host goes back."""
    text = tr("How many rounds?")
    while typed := (yield ask(tr("League"), text, default=str(h.LEAGUE_ROUNDS))):
        is_number = typed.isdecimal() and len(typed) < 9  # `int` refuses very long numbers
        if is_number and 1 <= int(typed) <= h.MAX_LEAGUE_ROUNDS:
            return int(typed)
        text = tr("How many rounds? Type a number from 1 to {most}.", most=h.MAX_LEAGUE_ROUNDS)
    return None
