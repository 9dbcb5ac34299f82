"""The host's commands as a menu in the hosting client, and as a dashboard on the host's page. Both run these flows."""

from collections.abc import Callable, Sequence

from war_client.presenter import boards, sentences
from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows import host_people, host_tournament
from war_client.presenter.flows.browsers import invite_browsers
from war_client.presenter.flows.host_class import manage_class
from war_client.presenter.flows.host_dashboard import Dashboard
from war_client.presenter.flows.host_limits import limits_item, show_limits
from war_client.presenter.flows.host_orders import carry_out, is_sure, order
from war_client.presenter.flows.host_requests import REQUEST, RequestLine
from war_client.presenter.flows.items import back_item, invite_item
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.menu import Menu, ask
from war_client.presenter.person_tiles import by_id
from war_client.presenter.requests import OwnServer, StopHosting
from war_client.presenter.view import Item
from war_protocol import host_commands as h
from war_protocol import host_words
from war_words import Phrase, Plural, tr


def host_page(
    context: Context, server: OwnServer, urls: Callable[[], Sequence[str]], download: str, may_stop: bool
) -> Flow[None]:
    """Run the host's page in a browser. It joins under no name: a host who wants to play opens the players' page."""
    with (yield from connect(context, server)) as connection:
        membership = connection.session.club
        placeholder = membership.tournament
        membership.follow()
        yield Until(lambda: membership.tournament is not placeholder)  # or the wrong step would be offered at first
        yield from HostMenu(connection, download).run_as_dashboard(urls, may_stop)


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
        self.requests = RequestLine(self.context)
        self.roll_call = self.requests.roll_call

    def run(self, opening_a_sign_up: bool = False) -> Flow[None]:
        """Show the menu until the host goes to the lobby."""
        if opening_a_sign_up:
            answer = yield from order(h.ShowStandings())
            # If the server has an unfinished tournament, the host carries on with that one.
            if isinstance(answer, h.Report) and answer.tournament.stage in ("none", "over"):
                yield from host_tournament.open_sign_up(self.connection)
        with self.requests.kept_up_to_date():
            on_requests = False  # after letting someone in, a second Enter must not start the tournament
            while True:
                yield from self._catch_up()
                picked = yield self._menu(self.requests.item().id if on_requests else None)
                if picked in (None, "lobby"):
                    return
                yield from self.requests.announce_in(self._go(picked))
                on_requests = picked.startswith(REQUEST)

    def run_as_dashboard(self, urls: Callable[[], Sequence[str]], may_stop: bool) -> Flow[None]:
        """Show the dashboard for ever. The menus that it leads to lie over it."""
        dashboard = Dashboard(self.connection, self.requests, urls, self._export_item(), may_stop)
        with self.requests.kept_up_to_date():
            yield from self._catch_up()
            while True:
                with self.context.showing(dashboard):
                    picked = yield from dashboard.next_pick()
                    yield from self._go(picked)
                    yield from self._catch_up()
                if picked == "class":  # the host may have added many names, which belong among the others
                    dashboard.sortings += 1

    def _catch_up(self) -> Flow[None]:
        """Ask the server how things stand, so that the last command's effect is shown at once."""
        self.membership.follow()
        yield from self.requests.move_on()

    # What the menu shows

    def _menu(self, selected: str | None) -> Menu:
        return Menu(
            tr("Host's menu"),
            self._text,
            self._items,
            selected,
            boards=lambda: boards.tournament_boards(self.membership.tournament, self.membership.player_id),
        )

    def _text(self) -> list[str]:
        if not self.connection.session.online:
            return [sentences.why_offline(self.connection.session)]
        tournament = self.membership.tournament
        everyone = self.roll_call.everyone
        lock, class_only = host_people.who_may_play(everyone)
        lines = [f"{lock} {class_only}" if everyone.list_closed else lock]
        if tournament.stage in ("none", "signing_up"):
            lines += self.connection.invitation()[:1]
        if tournament.stage != "none":
            others = [person for person in everyone.people if person.id != self.membership.player_id or person.guest]
            lines += host_tournament.describe(tournament, others)
        return lines

    def _items(self) -> list[Item]:
        tournament = self.membership.tournament
        return [
            host_tournament.next_step(tournament, self._export_item()),
            self.requests.item(),
            self._people_item(),
            Item("class", tr("Class list"), tr("names and secret pictures")),
            Item("standings", tr("Standings"), tr("to see, or to export")),
            host_tournament.past_item(),
            *([Item("page", tr("Open the host's page in a browser"))] if self.context.web_port else []),
            invite_item(self.context.settings),
            Item("lobby", tr("Go to the lobby")),
            *host_tournament.other_steps(tournament),
            *map(limits_item, self.roll_call.everyone.limits[:1]),
        ]

    def _export_item(self) -> Item:
        return Item("export", tr("Export the results"), tr("as a spreadsheet"), download=self.download)

    def _people_item(self) -> Item:
        if waiting := self.requests.waiting:
            some_of_them = Plural(
                "say yes or no to {names} and {count} more", "say yes or no to {names} and {count} more"
            )
            names = [each.name for each in waiting]
            detail = host_people.sentence_naming(names, Phrase("say yes or no to {names}"), some_of_them)
            return Item("people", tr("Players"), detail)
        return Item("people", tr("Players"), tr("progress, rename, ban, lock"))

    # What each item does

    def _go(self, picked: str) -> Flow[None]:
        context = self.context
        everyone = self.roll_call.everyone
        match picked:
            case step if step in host_tournament.STEPS:
                yield from host_tournament.take_step(self.connection, step)
            case "people":
                yield from host_people.manage_people(context, self.roll_call, self.membership.name)
            case "onlookers":
                yield from host_people.manage_onlookers(context, self.roll_call)
            case "lock" | "unlock":
                yield from carry_out(context, h.Lock(picked == "lock"))
            case "close_list" | "open_list":
                yield from carry_out(context, h.CloseList(picked == "close_list"))
            case "reset":
                yield from host_people.reset(context, everyone)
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
            case "stop_hosting":
                yield from _stop_if_sure()
            case "invite":
                yield from invite_browsers(context)
            case _ if person := by_id(everyone.people).get(picked):
                yield from host_people.manage_person(context, person, self.roll_call, self.membership.name)
            case _:
                yield from self.requests.agree(picked)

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


def _stop_if_sure() -> Flow[None]:
    everyone = tr("Nobody can play until you start it again.")
    kept = tr("Players, results and unfinished matches are kept.")
    if (yield from is_sure(tr("Stop War?"), tr("Yes, stop War"), everyone, kept)):
        yield StopHosting()
