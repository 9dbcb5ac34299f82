"""Watching a replay."""

from war_client.presenter.clock import Clock
from war_client.presenter.games import game_name
from war_client.presenter.requests import CheckedReplay
from war_client.presenter.settings import Settings
from war_client.presenter.story import Story
from war_client.presenter.table.base import Offer, ShownTable
from war_client.presenter.table.playback import Playback
from war_client.presenter.table.results_view import Ending
from war_client.presenter.view import Wording
from war_game.rules import parse_rules


class ReplayTable(ShownTable):
    playback: Playback

    def __init__(self, settings: Settings, clock: Clock, story: Story, replay: CheckedReplay) -> None:
        super().__init__(settings, clock, story)
        self.replay = replay

    def restart(self) -> None:
        record, history = self.replay.record, self.replay.history
        self.begin(parse_rules(record.rules), record.names, self.replay.you, history[0])
        self.ending = Ending(record, record.names, history, self.replay.problems, self.settings.checked_by_host)
        self.playback.live = False
        self.playback.queue += history[1:]
        self.story.say(f"A replay of {game_name(self.rules)}. {self.standing()}")
        self.story.say(f"{self.ending.code}.")
        if not self.ending.verified:
            self.story.say(self.ending.verdict)
        self.set_auto(self.settings.pace.replays_start_playing)

    def set_auto(self, on: bool) -> None:
        super().set_auto(on)
        self.playback.held = not on
        self.playback.resume()

    def _step(self) -> None:
        self.set_auto(False)
        if not self.playback.hurry():
            self.show_results()

    def _step_back(self) -> None:
        """The cards on the table are those of a whole round, so it is laid again from its start."""
        self.set_auto(False)
        left_the_results, self.results_up = self.results_up, False
        if left_the_results and self.settings.pace.lingers_on_last_cards:
            return
        history, playback = self.replay.history, self.playback
        target = start = playback.now.n if playback.war else max(0, playback.now.n - 1)
        while start and history[start].round == history[target].round:
            start -= 1
        self.story.clear()
        playback.jump(history[start])
        playback.queue += history[start + 1 :]
        playback.step(target - start)

    def _next_war(self) -> None:
        self.set_auto(False)
        if self.playback.war:
            self.playback.hurry()
        queue = self.playback.queue
        starts = (index for index, reveal in enumerate(queue, 1) if reveal.at_war and not reveal.down)
        self.playback.step(next(starts, len(queue)))

    def prompt(self) -> Wording:
        text = f"Playing the replay ({self.speed})." if self.auto else "The replay is paused."
        if self.caught_up:
            text = "That was the whole match."
        return Wording(text, text)

    def offers(self) -> list[Offer]:
        always = [Offer("restart", "restart", self.restart), *self.common_offers("close")]
        if self.playback.now.n or self.playback.war:
            always.insert(0, Offer("step_back", "back", self._step_back))
        if self.results_up:
            return always
        if self.caught_up:
            return [Offer("results", "results", self._step), *always]
        return [
            Offer("step", "step", self._step),
            Offer("auto", "pause" if self.auto else "play", lambda: self.set_auto(not self.auto)),
            *self.speed_offers(),
            Offer("next_war", "next war", self._next_war),
            *always,
        ]
