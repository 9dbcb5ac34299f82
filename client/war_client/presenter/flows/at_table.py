"""One stay at a live table: putting its page together, and opening the dialogs that the player asks for."""

from collections.abc import Callable, Sequence

from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows import dialogs
from war_client.presenter.flows.browsers import invite_browsers
from war_client.presenter.progress_page import OwnProgressPage
from war_client.presenter.table.between_matches import BetweenMatches
from war_client.presenter.table.company import Chat, InvitePhones, RequestNews
from war_client.presenter.table.discretion import Discretion
from war_client.presenter.table.elsewhere import Elsewhere
from war_client.presenter.table.finishing_early import FinishingEarly
from war_client.presenter.table.holdups import Holdups
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.own_progress import OwnProgress
from war_client.presenter.table.playing import Playing
from war_client.presenter.table.scene import Scene
from war_client.presenter.table.scores import Scores
from war_client.presenter.table.second_player import SecondPlayer
from war_client.presenter.table.table_page import TablePage
from war_client.presenter.table.taking_a_break import TakingABreak
from war_client.presenter.table.tournament import TournamentMatch, TournamentNews
from war_client.presenter.tournament_call import TournamentCall
from war_client.presenter.view import ActionId
from war_client.session.session import Session
from war_words import tr


def page_for_watching(context: Context, session: Session, invitation: Callable[[], Sequence[str]]) -> TablePage:
    """Make a live table's page for a screen that nobody plays at, such as a projector."""
    scene = Scene(context.settings, context.clock, context.story)
    feed = LiveFeed(scene, session)
    holdups = [Holdups(feed), FinishingEarly(feed, SecondPlayer(feed))]
    parts = [Discretion(scene), feed, Playing(feed), BetweenMatches(feed, invitation), *holdups, Chat(scene)]
    return TablePage(scene, parts)


class TableStay:
    """A person's table page, and those of its parts that the dialogs act on."""

    def __init__(
        self,
        context: Context,
        session: Session,
        call: TournamentCall,
        sign_in_second: Callable[[], Flow[Session | None]],
        *,
        invitation: Callable[[], Sequence[str]],
        hosting: bool,
        solo: bool,
        watch_only: bool,
        pairing: str,
    ) -> None:
        self.context = context
        self.session = session
        self.solo = solo
        self.sign_in_second = sign_in_second
        self.scene = Scene(context.settings, context.clock, context.story)
        self.feed = LiveFeed(self.scene, session)
        self.tournament = TournamentMatch(self.feed, call, pairing)
        self.second_player = SecondPlayer(self.feed)
        self.playing = Playing(self.feed, self.second_player)
        self.finishing = FinishingEarly(self.feed, self.second_player)
        self.chat = Chat(self.scene)
        self.elsewhere = Elsewhere(self.feed, may_move=not (watch_only or pairing))
        parts = [
            self.feed,
            self.tournament,
            TakingABreak(self.feed),
            self.second_player,
            self.playing,
            self.elsewhere,
            BetweenMatches(self.feed, invitation, watch_only, self.elsewhere),
            Holdups(self.feed),
            self.finishing,
            self.chat,
            Scores(self.scene, session.club),
            OwnProgress(self.scene, session),
            TournamentNews(self.tournament, self.second_player),
        ]
        if hosting:
            parts += [InvitePhones(self.scene), RequestNews(self.scene)]
        self.page = TablePage(self.scene, parts, rings_at_once=bool(pairing))

    def run_dialogs(self) -> Flow[None]:
        """Open each dialog that is asked for, until the player leaves or is refused. Auto-play pauses meanwhile."""
        scene = self.scene
        while not scene.refusal:
            yield Until(lambda: scene.wanted_dialog or scene.refusal)
            dialog = scene.take_dialog()
            may_be_a_slip = dialog == "leave" and self.page.went_back and scene.outcome
            if may_be_a_slip and not (yield from dialogs.confirm_leaving_results()):
                continue
            if dialog == "menu":  # auto-play goes on, so that the menu can offer to pause it or change its speed
                yield from dialogs.choose_action(self.page)
                continue
            was_auto = scene.auto
            if was_auto:
                self.playing.toggle_auto()
            if dialog != "leave":
                yield from self._open(dialog)
            elif (yield from dialogs.confirm_leaving(self.tournament, self.second_player, self.solo)):
                self.leave()
                return
            if was_auto and scene.playback and not scene.auto:
                self.playing.toggle_auto()

    def _open(self, dialog: ActionId | None) -> Flow[None]:
        match dialog:
            case "help":
                yield from dialogs.show_help(self.page, self.session.server_key)
            case "add_bot":
                yield from dialogs.add_bot(self.session)
            case "change_game":
                yield from dialogs.change_game(self.session, self.scene)
            case "finish":
                yield from dialogs.offer_to_finish(self.finishing)
            case "share":
                yield from self.add_second_player()
            case "invite":
                yield from invite_browsers(self.context, self._seated_names)
            case "join_others":
                yield from self._move(self.elsewhere.join_others, tr("Resign and join the others"))
            case "own_table":
                yield from self._move(self.elsewhere.start_another_table, tr("Resign and start another table"))
            case "progress":
                yield OwnProgressPage(self.session)
            case "chat":
                yield from dialogs.chat(self.session, self.chat)

    def _move(self, go: Callable[[], None], resign_label: str) -> Flow[None]:
        """Take both players to another table, asking first if either would give up a match."""
        if not self.second_player.committed or (yield from dialogs.confirm_resigning_to_move(self.feed, resign_label)):
            self.second_player.follow()
            go()

    def _seated_names(self) -> list[str]:
        return [seat.name for seat in self.scene.table.seats] if self.scene.table else []

    def add_second_player(self) -> Flow[None]:
        scene = self.scene
        yield Until(lambda: scene.table or scene.refusal)
        if not scene.table:
            return
        second = yield from self.sign_in_second()
        if second and scene.table:
            self.second_player.seat(second, second.club.name)

    def leave(self) -> None:
        """Give up both players' seats."""
        self.second_player.release()
        self.session.leave()
