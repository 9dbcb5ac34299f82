"""The club, as the rest of the server uses it."""

from collections.abc import Sequence

from war_protocol import club as messages
from war_protocol.progress import AskProgress, Progress
from war_server.club import admission, counting, editing, faces, giving, history, rounds, sign_in
from war_server.club import commands as c
from war_server.club.effects import ClubStep, Effect, Log
from war_server.club.host_desk import HostDesk
from war_server.club.news import ClubNews
from war_server.club.noticeboard import Noticeboard
from war_server.club.state import ClubState
from war_server.table.commands import Connection


class Club:
    """The club as a state machine. Others may read its `state`, but change it only through `handle`."""

    def __init__(self, state: ClubState) -> None:
        self.state = state
        self._board = Noticeboard(self.state)
        self._news = ClubNews(self.state, self._board)
        self._desk = HostDesk(self.state, self._board)

    @property
    def needs_ticks(self) -> bool:
        tournament = self.state.records.tournament
        return tournament is not None and tournament.stage == "playing"

    def handle(self, command: c.Command, now: float) -> list[Effect]:
        """Raises Refusal, with nothing changed, if the command cannot be obeyed."""
        step = ClubStep(now)
        self._change(command, step)
        self._settle(step, is_an_order=isinstance(command, c.Order))
        return step.effects

    def _change(self, command: c.Command, step: ClubStep) -> None:
        state = self.state
        match command:
            case c.FromMember():
                self._hear(command, step)
            case c.AdmitGuest():
                state.members.at(command.connection).admitted = True
            case c.Presence():
                state.members.at(command.connection).away = command.away
            case c.Disconnected():
                state.members.remove(command.connection)
            case c.Refresh():
                self._tell(command.connections, step)
                admission.keep_strangers_out(state, command.connections, step)
            case c.MatchDecided():
                counting.record_match(state, command)
                rounds.note_result(state, command)
            case c.Order():
                self._desk.take(command, step)
            case c.MetLimit():
                state.limits.note(command.limit, command.who, step.now)
            case c.KeyLost():
                giving.forget_devices(state)
            case c.Saved():
                if state.saving.confirm(command.number):
                    state.timetable.schedule(state.saving.on_disk, step.now)
                    self._board.note_change()
                self._desk.answer(command.number, "", step)
            case c.SaveFailed():
                self._desk.answer(command.number, command.cause, step)
            case c.Tick():
                rounds.keep_time(state, step)
            case c.Sweep():
                giving.drop_lapsed(state, step)
                state.guesses.forget_old(step.now)
                for met in state.limits.take_news(step.now):
                    step.emit(Log(met.text))

    def _hear(self, command: c.FromMember, step: ClubStep) -> None:
        member = self.state.members.at(command.connection)
        match message := command.message:
            case messages.Identify():
                sign_in.identify(self.state, member, message, step)
            case messages.Device():
                sign_in.greet_device(self.state, member, message, step)
            case messages.NewPlayer():
                sign_in.new_player(self.state, member, message.name, step)
            case messages.SignIn():
                sign_in.sign_in(self.state, member, message, step)
            case messages.AskHost(player=""):
                sign_in.ask_to_come_in(self.state, member, message.name, step)
            case messages.AskHost():
                sign_in.ask_host(self.state, member, message.player, step)
            case messages.Edit():
                editing.edit(self.state, member, message, step)
            case messages.Follow():
                member.following = message
            case AskProgress():
                step.send(member.connection, self._progress_of(member.player))
            case messages.Enter():
                if message.enter:
                    admission.check_may_play(self.state, member.connection)
                rounds.enter(self.state, member, message.enter)
                return
        self._tell([member.connection], step)

    def _progress_of(self, player_id: str) -> Progress:
        """A member's own progress, as far as it is on the disk. A guest has none."""
        records = self.state.saving.on_disk
        player = records.players.get(player_id)
        return history.progress(player, records.history_of(player)) if player else Progress()

    def _tell(self, connections: Sequence[Connection], step: ClubStep) -> None:
        """Send these connections whatever has changed for them."""
        for connection in connections:
            if member := self.state.members.by_connection.get(connection):
                faces.tell_changes(self.state, member, step)
        self._news.tell(connections, step)

    def _settle(self, step: ClubStep, is_an_order: bool) -> None:
        """Store what has changed, and call entrants to their tables. Every command ends here.

        An order may have changed only a table, so it asks for a save regardless, and is answered after that commit.
        """
        state = self.state
        state.saving.save(state.records, state.register.take_touched(), step, even_nothing=is_an_order)
        self._news.tell_entrants(step)
