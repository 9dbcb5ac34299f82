"""The part that fills a scene from a saved match, with controls to play it and step through it."""

from war_client.presenter.requests import CheckedReplay
from war_client.presenter.table.outcome import Outcome
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import Wording
from war_game.names import game_name
from war_game.rules import parse_rules
from war_words import tr, tr_as


class ReplayFeed(Part):
    def __init__(self, scene: Scene, replay: CheckedReplay) -> None:
        self.scene = scene
        self.replay = replay

    def restart(self) -> None:
        """Put the deal on show. This must be called before the page is drawn."""
        scene = self.scene
        record = self.replay.record
        history = self.replay.history
        names = self.replay.names or record.names
        self.playback = scene.begin(parse_rules(record.rules), names, self.replay.you, history[0])
        self.playback.live = False
        self.playback.queue += history[1:]
        scene.outcome = Outcome(record, history, self.replay.problems, scene.settings.checked_by_host)
        scene.story.say(" ".join([tr("A replay of {game}.", game=game_name(scene.rules)), scene.standing()]))
        scene.story.say(f"{scene.outcome.code}.")
        if not scene.outcome.verified:
            scene.story.say(scene.outcome.verdict(tuple(scene.names)))
        self.set_auto(scene.settings.pace.replays_start_playing)

    def set_auto(self, on: bool) -> None:
        """Play the replay, or pause it."""
        self.scene.set_auto(on)
        self.playback.held = not on
        self.playback.resume()

    def _step(self) -> None:
        self.set_auto(False)
        if not self.playback.hurry():
            self.scene.show_results()

    def _step_back(self) -> None:
        """Go back one reveal. The table shows a whole round's cards, so that round is laid again from its start."""
        self.set_auto(False)
        left_the_results = self.scene.results_up
        self.scene.results_since = None
        if left_the_results and self.scene.settings.pace.lingers_on_last_cards:
            return
        history = self.replay.history
        playback = self.playback
        target = start = playback.now.n if playback.war else max(0, playback.now.n - 1)
        while start and history[start].round == history[target].round:
            start -= 1
        self.scene.story.clear()
        playback.jump(history[start])
        playback.queue += history[start + 1 :]
        playback.step(target - start)
        playback.finish_rescue()

    def _next_war(self) -> None:
        self.set_auto(False)
        if self.playback.war:
            self.playback.hurry()
        queue = self.playback.queue
        starts = (index for index, reveal in enumerate(queue, 1) if reveal.at_war and not reveal.down)
        self.playback.step(next(starts, len(queue)))

    def awaits_person(self) -> bool:
        return self.scene.results_up or not self.scene.auto

    def prompt(self) -> Wording:
        if self.scene.caught_up:
            return plainly(tr("That was the whole match."))
        if self.scene.auto:
            return plainly(tr("Playing the replay ({speed}).", speed=self.scene.speed_name()))
        return plainly(tr("The replay is paused."))

    def offers(self) -> list[Offer]:
        scene = self.scene
        offers = [
            Offer("restart", tr_as("action", "restart"), self.restart),
            scene.dialog_offer("leave", tr_as("action", "close")),
        ]
        if self.playback.now.n or self.playback.war:
            offers.append(Offer("step_back", tr_as("action", "back"), self._step_back))
        if scene.results_up:
            return offers
        if scene.caught_up:
            return [Offer("results", tr_as("action", "results"), self._step), *offers]
        auto_label = tr_as("action", "pause") if scene.auto else tr_as("action", "play")
        return [
            Offer("step", tr_as("action", "step"), self._step),
            Offer("auto", auto_label, lambda: self.set_auto(not scene.auto), icon="⏸️" if scene.auto else "▶️"),
            *scene.speed_offers(),
            Offer("next_war", tr_as("action", "next war"), self._next_war),
            *offers,
        ]
