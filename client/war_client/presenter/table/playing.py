"""The part for a live match in progress: flipping, answering questions, auto-play and skipping to the end."""

from msgspec import structs

from war_client.presenter.card_names import card_sign, the_card
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.answering import SumForm
from war_client.presenter.table.choices import ChoiceForm, form_for
from war_client.presenter.table.felt_view import as_last_round, while_others_are_asked
from war_client.presenter.table.gathering import has_company
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.own_move import OwnMove, round_of
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.table.playback import TIME_TO_READ
from war_client.presenter.table.second_player import SecondPlayer
from war_client.presenter.view import TableView, Wording
from war_client.session.session import Event
from war_client.session.tracker import MAX_REVEALS, MatchTracker
from war_game.events import Ask, Choice, Note, Reveal
from war_protocol import messages as m
from war_words import listed, ordinal, tr, tr_as

LAST_MOMENT = 1.0
"""Seconds before the end of a turn at which a marked choice is sent, so that it reaches the server in time."""


def _how_long_it_lasted(last: Reveal) -> tuple[int, bool]:
    """Rank a seat by the reveal that put it out: by the round, and then by whether it left once that round was over."""
    return last.round, not (last.cards or last.at_war)


def _order_told(cards: str) -> str:
    return tr("Your cards will come up in this order: {cards}.", cards=cards)


class Playing(Part):
    """The player's own moves. It offers no flip while a second player gives each of the two their own."""

    def __init__(self, feed: LiveFeed, second_player: SecondPlayer | None = None) -> None:
        self.feed = feed
        self.scene = feed.scene
        self.session = feed.session
        self._second_player = second_player
        self._latest_form: ChoiceForm | None = None
        self._rematch_after: MatchTracker | None = None  # a match that the player skipped, asking for another
        self._last_moment: float | None = None  # of this turn, if it is timed
        self._watched: Reveal | None = None  # the reveal on show to a watcher
        self._watched_until = 0.0  # when they have had time to read its sums

    def hear(self, event: Event | ToCompanion) -> None:
        scene = self.scene
        match = self.session.match
        match event:
            case Ask(kind="answer") if match:
                self._latest_form = SumForm(event, match.rules, self.session.choose, scene.settings, scene.clock)
            case Ask() if match:
                answer = self._order_pot if event.kind == "pickup" else self.session.choose
                self._latest_form = form_for(event, match.rules, answer, self._own_pile, self._last_bet(match))
            case m.Waiting():
                self._last_moment = scene.clock.now + event.seconds - LAST_MOMENT if event.seconds else None
            case m.Table() if event.paused:
                self._last_moment = None
            case m.Table() if scene.outcome and self._rematch_after is self.feed.match:
                self.session.ready()
                if self.session.consents:  # only once, since a change of game must ask the player again
                    self._rematch_after = None

    def see(self, reveal: Reveal) -> None:
        self._last_moment = None

    def settle(self) -> None:
        scene = self.scene
        if scene.auto and scene.you is not None:
            self.session.flip(scene.flips_ahead_to)
        if scene.outcome and scene.playback and scene.caught_up and self._resignation is scene.playback.now:
            scene.show_results()
        if scene.rules.has_choices:
            self._follow_questions()

    def _follow_questions(self) -> None:
        """Number the round that is being asked about, and play a marked choice when its time is about to run out."""
        scene = self.scene
        self._follow_as_watcher()
        scene.round_in_question = self._round_in_question() if self._everyone_is_asked else 0
        due = self.wake_at()
        if due is not None and due <= scene.clock.now and (form := self.form()):
            self._last_moment = None
            scene.played_as_marked = form.ask.n
            form.play_as_marked()
            scene.story.say(tr("Your time ran out, so what you had marked was played."))

    def _follow_as_watcher(self) -> None:
        """Give a watcher time to read new sums. Each player turns up the next one unseen by the server."""
        scene = self.scene
        if scene.you is None and scene.playback and scene.playback.now is not self._watched:
            self._watched = scene.playback.now
            self._watched_until = scene.clock.now + (TIME_TO_READ if self._watched.second else 0)

    def wake_at(self) -> float | None:
        if self._watched_until > self.scene.clock.now:
            return self._watched_until
        return self._last_moment if self._last_moment and (form := self.form()) and form.is_marked else None

    def _order_pot(self, order: Choice) -> None:
        """Send the order of a won pot, and say what it was, since the cards go under the pile unseen."""
        self.session.choose(order)
        if isinstance(order, list):
            numbers = self.scene.rules.has_numbers
            shown = " ".join(card_sign(card, numbers) for card in order)
            spoken = listed(the_card(card, numbers) for card in order)
            self.scene.story.say(_order_told(shown), _order_told(spoken))

    # State

    def _own_pile(self) -> int:
        scene = self.scene
        return scene.playback.pile(scene.you) if scene.playback and scene.you is not None else 0

    def _last_bet(self, match: MatchTracker) -> Choice:
        """The person's last bet in this match. Where lines are typed none is kept, since Enter alone bets the least."""
        evidence = match.evidence
        bets = [choice for number, choice in evidence.choices.items() if evidence.asks[number].kind == "bet"]
        return bets[-1] if bets and self.scene.settings.controls != "lines" else None

    def _open_form(self) -> ChoiceForm | None:
        """The form for the question that the server waits on, once the reveals before it have been shown."""
        if not (form := self._latest_form):
            return None
        is_open = self.feed.match and self.feed.match.ask is form.ask
        return form if is_open and self.scene.caught_up and not self.feed.is_cut_off else None

    def form(self) -> ChoiceForm | None:
        """The open form, unless it would cover a rescue, or is a new sum that would cover ones yet to be read."""
        if not (form := self._open_form()):
            return None
        playback = self.scene.playback
        if playback and playback.rescue:
            return None
        if not (isinstance(form, SumForm) and playback and playback.now.cards) or form.turned_up:
            return form
        being_read = playback.due is not None if self.scene.auto else self.scene.settings.pace.lingers_on_last_cards
        return None if being_read else form

    @property
    def _question_is_coming(self) -> bool:
        """Whether a question waits only for a rescue to end, so that the person has nothing to press."""
        form = self._open_form()
        if not (form and self.scene.playback and self.scene.playback.rescue):
            return False
        return form.turned_up if isinstance(form, SumForm) else True

    def _own_move(self) -> OwnMove | None:
        """What the person has chosen for the reveal after the one on show, until that reveal begins."""
        match = self.feed.match
        playback = self.scene.playback
        if not (match and playback) or playback.war:
            return None
        number = playback.now.n + 1
        if number not in match.evidence.choices:
            return None
        return OwnMove(match.rules, match.evidence.asks[number], match.evidence.choices[number])

    @property
    def _watches_a_question(self) -> bool:
        """Whether the players are choosing what to turn next. Watchers get no questions, so the rules must tell."""
        scene = self.scene
        rules = scene.rules
        playback = scene.playback
        if scene.you is not None or not playback or not scene.caught_up or scene.is_acting_out or scene.outcome:
            return False
        asks_each_round = rules.is_maths or rules.hand or rules.game == "casino"
        pot_is_being_ordered = rules.pickup == "chosen" and playback.now.winner is not None
        has_been_read = self._watched_until <= scene.clock.now
        return bool(asks_each_round) and self._everyone_is_asked and has_been_read and not pot_is_being_ordered

    def _round_in_question(self) -> int:
        if self._watches_a_question and self.scene.playback:
            now = self.scene.playback.now
            return now.round if now.at_war else now.round + 1
        asked = self.form() or self._own_move()
        return round_of(asked.ask, self.scene.playback.now) if asked and self.scene.playback else 0

    @property
    def _everyone_is_asked(self) -> bool:
        """Whether a question that opens a round goes to every seat, so that all screens can number that round at once.

        Only those who hold prisoners are asked about them, and nobody is asked to choose their last card.
        """
        scene = self.scene
        has_last_card = scene.rules.hand and scene.playback and 1 in scene.playback.now.counts
        return not (scene.rules.prisoners or has_last_card)

    def add_to(self, view: TableView) -> TableView:
        scene = self.scene
        if not scene.rules.has_choices:
            return view
        if view.felt and scene.playback and scene.you is not None and (move := self._own_move()):
            return structs.replace(view, felt=move.on(view.felt, scene.playback.now, scene.you))
        if view.felt and scene.playback and self._watches_a_question:
            return structs.replace(view, felt=while_others_are_asked(view.felt, scene.playback.now))
        is_covered = isinstance(self.form(), SumForm)
        if view.felt and self._round_in_question() > view.felt.round and not is_covered:
            return structs.replace(view, felt=as_last_round(view.felt))
        return view

    @property
    def _resignation(self) -> Reveal | None:
        """The reveal in which the person resigned, once it has been shown."""
        scene = self.scene
        reveal = scene.playback.went_out.get(scene.you) if scene.playback and scene.you is not None else None
        return reveal if reveal and Note("resigned", scene.you) in reveal.notes else None

    @property
    def _others_set_the_pace(self) -> bool:
        """Whether we are out while other people play on, so that flipping and auto-play would do nothing."""
        playback = self.scene.playback
        if not (playback and self.feed.only_looks_on):
            return False
        sitters = [self.scene.sitter(seat) for seat in range(len(self.scene.names)) if seat not in playback.now.out]
        return any(sitter and sitter.state in ("here", "away") for sitter in sitters)

    @property
    def _is_out(self) -> bool:
        return self.scene.playback is not None and self.scene.you in self.scene.playback.now.out

    @property
    def _sits_out(self) -> bool:
        match = self.feed.match
        return match is not None and self.scene.you in match.now.sitting_out and not self.scene.outcome

    @property
    def _may_skip(self) -> bool:
        """Whether we are out, and only the house's bots play on."""
        if not (self._is_out and self.scene.table) or has_company(self.scene.table):
            return False
        return not (self.scene.outcome or self.feed.is_skipping or self.feed.is_cut_off)

    @property
    def _has_stand_in(self) -> bool:
        table = self.scene.table
        return bool(table and table.you is not None and table.seats[table.you].state == "stand_in" and not self._is_out)

    def awaits_person(self) -> bool | None:
        match = self.feed.match
        if match is None or self.scene.results_up:
            return None
        moves_it_on = (match.in_play and not (self._sits_out or self._question_is_coming)) or self._may_skip
        return moves_it_on and self.scene.caught_up and not (match.moved or self.scene.auto or self.feed.is_cut_off)

    # The prompt

    def prompt(self) -> Wording | None:
        scene = self.scene
        match = self.feed.match
        if match is None or scene.results_up:
            return None
        if self._question_is_coming or not (scene.caught_up or scene.auto or self._is_out):
            return plainly("")
        if scene.outcome and scene.caught_up:
            return plainly(self._match_is_over())
        if scene.you is None:
            return None
        if move := self._own_move():
            return self._after_moving(move)
        if reason := self._why_not_to_flip():
            return plainly(" ".join(filter(None, [self._place_on_resigning(), reason])))
        text = self._how_to_flip(match.now.at_war)
        return Wording(text, "" if match.moved else text)  # the text stays, since a blank for an instant would flicker

    def _after_moving(self, move: OwnMove) -> Wording:
        """Say whom the person's move waits for. That is blank until the server has said, which is within a moment."""
        scene = self.scene
        others = [scene.names[seat] for seat in self.feed.awaited_seats if seat != scene.you]
        if not others:
            return plainly("")
        waiting = tr("Waiting for {names}.", names=listed(others))
        return Wording(waiting, f"{move.in_words()} {waiting}".lstrip())

    def _place_on_resigning(self) -> str:
        """Say where a player who resigned has come: behind all who are still in, or who went out later.

        Two at one screen go out a moment apart and then share a place, so they wait for the results.
        """
        playback = self.scene.playback
        if not (playback and (own := self._resignation)) or len(self.scene.own_seats) > 1:
            return ""
        still_in = len(playback.now.counts) - len(playback.now.out)
        lasted_longer = sum(
            _how_long_it_lasted(reveal) > _how_long_it_lasted(own) for reveal in playback.went_out.values()
        )
        return tr("You resigned, and came {place}.", place=ordinal(1 + still_in + lasted_longer))

    def _match_is_over(self) -> str:
        if self.scene.you is None:
            return tr("The match is over.")
        return self.scene.settings.instruction(
            keys=tr("The match is over. Press Space for the results."),
            lines=tr("The match is over. Press Enter for the results."),
            touch=tr("The match is over. Tap your pile for the results."),
        )

    def _how_to_flip(self, at_war: bool) -> str:
        if at_war:
            return self.scene.settings.instruction(
                keys=tr("Press Space to fight the war."),
                lines=tr("Press Enter to fight the war."),
                touch=tr("Tap your pile to fight the war."),
            )
        if isinstance(self._open_form(), SumForm):
            return self.scene.settings.instruction(
                keys=tr("Press Space for the next sum."),
                lines=tr("Press Enter for the next sum."),
                touch=tr("Tap your pile for the next sum."),
            )
        return self.scene.settings.instruction(
            keys=tr("Press Space to flip."), lines=tr("Press Enter to flip."), touch=tr("Tap your pile to flip.")
        )

    def _why_not_to_flip(self) -> str:
        scene = self.scene
        if self._has_stand_in:
            return scene.settings.instruction(
                keys=tr("A stand-in has your seat. Press Space to play."),
                lines=tr("A stand-in has your seat. Press Enter to play."),
                touch=tr("A stand-in has your seat. Tap your pile to play."),
            )
        if self.feed.is_skipping:
            return tr("The bots are playing it out...")
        if self._may_skip and not scene.auto:
            return scene.settings.instruction(
                keys=tr("You are out. Press Enter to skip to the result."),
                touch=tr("You are out. Tap the gold button to skip to the result."),
            )
        if self._is_out:
            return tr("You are out, and watching the rest.")
        if self._sits_out and not scene.auto:
            return tr("You sit this war out, and are back in the next round.")
        awaited = self.feed.awaited_seats
        if awaited and scene.you not in awaited:
            return tr("Waiting for {names}.", names=listed(scene.names[seat] for seat in awaited))
        return tr("Auto-play: {speed}.", speed=scene.speed_name()) if scene.auto else ""

    # What can be done

    def offers(self) -> list[Offer]:
        scene = self.scene
        if scene.stage != "playing":
            return []
        if scene.outcome and scene.caught_up:
            return [Offer("results", tr_as("action", "results"), self._flip)]
        if scene.you is None:
            return [Offer("flip", tr_as("action", "skip"), self._flip, icon="⏭️")]
        if self._others_set_the_pace and not scene.outcome:
            return []
        label = tr_as("action", "pause") if scene.auto else tr_as("action", "auto-play")
        icon = "⏸️" if scene.auto else ""
        offers = [Offer("auto", label, self.toggle_auto, main=scene.auto or not self._may_skip, icon=icon)]
        if form := self.form():
            return [*offers, Offer("flip", tr_as("action", "OK"), form.confirm, once=True, icon="👍")]
        if not (self._second_player and self._second_player.each_flips):
            label = tr_as("action", "flip") if scene.caught_up else tr_as("action", "skip")
            turns_up_a_sum = self._open_form() is not None
            offers.append(Offer("flip", label, self._flip, once=turns_up_a_sum))
        if self._may_skip:
            offers.append(Offer("skip_to_end", tr_as("action", "result"), self._skip_to_end))
        if self._may_skip and scene.table and not scene.table.tournament:
            offers.append(Offer("rematch", tr_as("action", "again"), self._skip_to_rematch))
        return [*offers, *scene.speed_offers()]

    def _flip(self) -> None:
        scene = self.scene
        if self._has_stand_in and not scene.outcome:
            self.session.pause()  # which takes the seat back
        if scene.playback is None or scene.playback.hurry() or self._question_is_coming:
            return
        if scene.outcome:
            scene.show_results()
        elif self._has_stand_in:
            return
        elif isinstance(form := self._open_form(), SumForm):
            form.turned_up = True
        elif scene.you is not None and not self.feed.is_cut_off:
            self.session.flip()

    def toggle_auto(self) -> None:
        self.scene.set_auto(not self.scene.auto)
        if not self.scene.auto or self._has_stand_in:
            self.session.pause()

    def _skip_to_end(self) -> None:
        self.feed.is_skipping = True
        self.scene.set_auto(False)
        if self.scene.playback:
            self.scene.playback.skip_all()
        self.session.flip(MAX_REVEALS)

    def _skip_to_rematch(self) -> None:
        self._rematch_after = self.feed.match
        self._skip_to_end()
