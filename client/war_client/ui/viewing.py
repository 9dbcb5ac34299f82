"""Watching a replay."""

from pathlib import Path

from war_client.session import replays
from war_client.ui.choosing import ACCEPT
from war_client.ui.front import Action, Front
from war_client.ui.scene import Ending, Scene
from war_game.events import Reveal
from war_game.rules import parse_rules


class Viewing(Scene):
    def __init__(self, front: Front, path: Path) -> None:
        super().__init__(front)
        self.replay, self.history = replays.check(path)

    async def attend(self) -> None:
        self.front.scene = self
        self.rewind()
        try:
            while await self.front.wait() == "help":
                self.set_auto(False)
                await self.help()
        finally:
            self.close()
            self.front.scene = None

    def rewind(self) -> None:
        record = self.replay.record
        assert record.result
        show = self.reel = self.begin(parse_rules(record.rules), record.names, self.replay.you, self.history[0])
        self.ending = Ending(record.result, self.history, (), len(record.restarts))
        show.live = False
        show.queue += self.history[1:]
        self.say(f"A replay of {self.rules.title}. {self.standing()}")
        self.set_auto(self.front.animated)

    def set_auto(self, on: bool) -> None:
        super().set_auto(on)
        if self.show:
            self.show.held = not on
            self.show.resume()

    def shown(self, reveal: Reveal) -> None:
        super().shown(reveal)
        self.results_up = self.reel.caught_up and not self.front.animated

    def step(self) -> None:
        self.set_auto(False)
        self.results_up = not self.reel.hurry() or self.results_up

    def next_war(self) -> None:
        self.set_auto(False)
        if self.reel.war:
            self.reel.hurry()
        starts = (index for index, reveal in enumerate(self.reel.queue, 1) if reveal.at_war and not reveal.down)
        self.reel.step(next(starts, len(self.reel.queue)))

    def prompt(self) -> str:
        if self.reel.caught_up:
            return "That was the whole match."
        return f"Playing the replay ({self.speed})." if self.auto else "The replay is paused."

    def actions(self) -> list[Action]:
        always = [Action(("r",), "restart", self.rewind), self.errand(("?",), "help", "help")]
        always.append(self.errand(("q", "escape"), "close", "leave"))
        if self.results_up:
            return always
        if self.reel.caught_up:
            return [Action(ACCEPT, "results", self.step), *always]
        return [
            Action((*ACCEPT, "right"), "step", self.step),
            Action(("a", "p"), "pause" if self.auto else "play", lambda: self.set_auto(not self.auto)),
            Action(("w", "n"), "next war", self.next_war),
            *self.speed_actions(),
            *always,
        ]
