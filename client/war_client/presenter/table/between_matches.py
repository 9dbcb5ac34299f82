"""The part for the time before a match and after one: the waiting room, agreeing to deal, and getting a seat."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs

from war_client.presenter.requests import ToCompanion
from war_client.presenter.table import gathering
from war_client.presenter.table.elsewhere import Elsewhere
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.view import TableView, Wording
from war_client.session.session import Event
from war_game.names import game_name
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_words import listed, tr, tr_as, trn

GAMES_REMEMBERED = 10


class BetweenMatches(Part):
    def __init__(
        self,
        feed: LiveFeed,
        invitation: Callable[[], Sequence[str]],
        watch_only: bool = False,
        elsewhere: Elsewhere | None = None,
    ) -> None:
        """`invitation` says how others can join. With `watch_only`, a watcher is not offered a seat."""
        self.scene = feed.scene
        self.session = feed.session
        self.settings = feed.scene.settings
        self.clock = feed.scene.clock
        self.invitation = invitation
        self.watch_only = watch_only
        self.elsewhere = elsewhere
        self._had_a_seat = False  # if so, and we are watching now, the others started without us
        self._may_start_at: float | None = None  # set while we are ready

    def hear(self, event: Event | ToCompanion) -> None:
        if not isinstance(event, m.Table):
            return
        self.scene.earlier_games = list(dict.fromkeys([event.rules, *self.scene.earlier_games]))[:GAMES_REMEMBERED]
        if event.you is not None:
            self._had_a_seat = True
        elif event.in_line:
            self._had_a_seat = False
        if event.you is None or event.phase != "waiting" or not event.seats[event.you].ready:
            self._may_start_at = None
        elif self._may_start_at is None:
            self._may_start_at = self.clock.now + m.START_AFTER

    def wake_at(self) -> float | None:
        return self._may_start_at if self._may_start_at and self._may_start_at > self.clock.now else None

    # State

    def _has_played(self, table: m.Table) -> bool:
        return self.scene.outcome is not None or any(seat.wins for seat in table.seats)

    def _dealer(self, table: m.Table) -> int | None:
        """The host's seat, while the first deal waits for the host's word."""
        if self._has_played(table):
            return None
        return next((index for index, seat in enumerate(table.seats) if seat.host and not seat.ready), None)

    def _may_agree(self, table: m.Table) -> bool:
        if table.you is None or self.session.consents:
            return False
        return self._dealer(table) != table.you or len(table.seats) > 1 or table.size == 1

    def _may_start(self, table: m.Table) -> bool:
        waited = self._may_start_at is not None and self._may_start_at <= self.clock.now
        ready = [seat for seat in table.seats if gathering.can_be_dealt_in(seat)]
        return waited and self._dealer(table) is None and len(ready) > 1

    @property
    def _name_to_sit_as(self) -> str:
        """The name under which a watcher could take a seat. It is "" if they only watch.

        Having asked for a seat proves nothing, since the server lets a player who is busy on another device only watch.
        """
        wish = self.session.wish
        return wish.name if isinstance(wish, m.Watch | m.Join) and not self.watch_only else ""

    def awaits_person(self) -> bool:
        table = self.scene.table
        if table and table.you is not None:
            return self._may_agree(table)
        return self.scene.results_up or table is not None

    # What is shown

    def add_to(self, view: TableView) -> TableView:
        if self.scene.table and self.scene.stage == "waiting":
            return structs.replace(view, room=gathering.room_view(self.scene.table, self.invitation()))
        return view

    def prompt(self) -> Wording:
        table = self.scene.table
        if self.scene.stage == "playing":
            on_a_break = gathering.who_takes_a_break(table) if table else ""
            return plainly(f"{on_a_break} {self._watchers_prompt(table)}".strip())
        text = self._next_step(table)
        if table and self.scene.stage == "waiting":
            return Wording(text, f"{gathering.room_spoken(table, self.invitation())} {text}")
        return plainly(text)

    @property
    def _advice(self) -> str:
        """How to go to another table, if that is the best thing to do."""
        return self.elsewhere.advice() if self.elsewhere else ""

    def _watchers_prompt(self, table: m.Table | None) -> str:
        if table and gathering.plays_on_another_device(table, self.session.club.player_id):
            return tr("You are playing this match on another device.")
        if table and table.in_line:
            if gathering.seat_is_coming(table):
                return tr("You are next: you play when this match is over.")
            return " ".join([tr("You are in line for the next free seat."), self._advice]).strip()
        if self.settings.controls == "none":
            return ""
        state = tr("They started without you.") if self._had_a_seat else tr("You are watching.")
        if not (table and self._name_to_sit_as):
            return state
        how = self.settings.instruction(
            keys=tr("Press Enter to play next."), touch=tr("Tap the gold button to play next.")
        )
        return f"{state} {how}"

    def _next_step(self, table: m.Table | None) -> str:
        if table is None:
            if not self.scene.outcome:
                return tr("Finding a table...")
            return " ".join([tr("Everyone has left."), self._advice]).strip()
        if table.phase != "waiting":
            return tr("Shuffling...")
        if table.you is None and self._name_to_sit_as:
            return self._watchers_prompt(table)
        if self._advice:
            return self._advice
        if table.code and table.you is not None and len(table.seats) == 1 and not self.scene.results_up:
            return tr("Tell the others the code: {code}", code=table.code)
        if (dealer := self._dealer(table)) is not None and not self.session.consents and dealer == table.you:
            return self._hosts_prompt(table)
        if self._may_agree(table):
            return self._invitation_to_agree(table)
        if dealer is not None and dealer != table.you:
            return tr("{name} will deal when everyone is here.", name=table.seats[dealer].name)
        waiting = gathering.waiting_for(table)
        if not self._has_played(table):
            return waiting
        return " ".join([waiting, tr("Next: {game}.", game=game_name(parse_rules(table.rules)))])

    def _hosts_prompt(self, table: m.Table) -> str:
        if not self._may_agree(table):
            others_are_here = self.elsewhere and self.elsewhere.people
            return (
                tr("Nobody else is at this table yet.") if others_are_here else tr("Waiting for someone to join you.")
            )
        deal = self.settings.instruction(keys=tr("Press Enter to deal."), touch=tr("Tap the gold button to deal."))
        if guests := gathering.others(table, [seat for seat in table.seats if seat.state != "away"]):
            return " ".join([deal, trn("{names} is here.", "{names} are here.", len(guests), names=listed(guests))])
        return deal

    def _invitation_to_agree(self, table: m.Table) -> str:
        if not self.scene.results_up and self._dealer(table) is not None:
            return self.settings.instruction(
                keys=tr("Press Enter when you are ready."), touch=tr("Tap the gold button when you are ready.")
            )
        if not self.scene.results_up:
            return self.settings.instruction(
                keys=tr("Press Enter when everyone is here."), touch=tr("Tap the gold button when everyone is here.")
            )
        if self.scene.results_are_fresh:
            return ""
        how = self._how_to_play_on(table)
        if not any(seat.ready and seat.state != "house" for seat in table.seats):
            return how
        unready = gathering.others(table, [seat for seat in table.seats if not seat.ready])
        if not unready:
            return " ".join([how, tr("Waiting for you.")])
        names = listed(unready)
        waiting = trn("Waiting for you and {names}.", "Waiting for you, {names}.", len(unready), names=names)
        return " ".join([how, waiting])

    def _how_to_play_on(self, table: m.Table) -> str:
        """Say how to agree to the next match. A script must type R, since it may still be sending Enter to flip."""
        rules = parse_rules(table.rules)
        if rules == self.scene.rules:
            if self.settings.scripted:
                return tr("Type R to play again.")
            return self.settings.instruction(
                keys=tr("Press Enter to play again."), touch=tr("Tap the gold button to play again.")
            )
        game = game_name(rules)
        if self.settings.scripted:
            return tr("Type R to play {game}.", game=game)
        return self.settings.instruction(
            keys=tr("Press Enter to play {game}.", game=game),
            touch=tr("Tap the gold button to play {game}.", game=game),
        )

    # What can be done

    def offers(self) -> list[Offer]:
        scene = self.scene
        table = scene.table
        if table is None:
            return []
        if table.you is None:
            return self._watchers_offers(table)
        if table.phase != "waiting" or scene.stage == "playing":
            return []
        offers = [] if table.tournament else self._casual_offers(table)
        if self._may_agree(table) and not scene.results_up:
            label = tr_as("action", "deal") if self._dealer(table) == table.you else tr_as("action", "ready")
            offers.append(Offer("ready", label, self.session.ready))
        return offers

    def _watchers_offers(self, table: m.Table) -> list[Offer]:
        scene = self.scene
        results_are_next = scene.stage == "playing" and (scene.you is not None or (scene.outcome and scene.caught_up))
        if gathering.plays_on_another_device(table, self.session.club.player_id):
            return []
        if not self._name_to_sit_as or table.in_line or table.tournament or results_are_next:
            return []
        return [
            Offer("take_seat", tr_as("action", "take a seat"), partial(self.session.take_a_seat, self._name_to_sit_as))
        ]

    def _casual_offers(self, table: m.Table) -> list[Offer]:
        """The ways to arrange the next match, which a tournament's table does not have."""
        scene = self.scene
        offers = []
        if self._may_agree(table) and scene.results_up:
            is_same_game = parse_rules(table.rules) == scene.rules
            label = tr_as("action", "again") if is_same_game else tr_as("action", "play")
            offers.append(Offer("rematch", label, self.session.ready))
        if self._may_start(table):
            all_ready = all(seat.ready for seat in table.seats)
            label = tr_as("action", "start now") if all_ready else tr_as("action", "start without them")
            offers.append(Offer("start", label, partial(self.session.send, m.Start())))
        if self._dealer(table) == table.you or self._has_played(table):
            offers.append(scene.dialog_offer("change_game", tr_as("action", "other game")))
        if gathering.has_free_seat(table):
            alone = len(table.seats) == 1
            add_bot = scene.dialog_offer("add_bot", tr_as("action", "add a bot"), main=alone or not scene.results_up)
            needs_a_bot = gathering.lacks_only_players(table) and not (self._may_agree(table) or self.settings.scripted)
            offers.append(add_bot.leading() if needs_a_bot and not self._may_start(table) else add_bot)
        if bots := [index for index, seat in enumerate(table.seats) if seat.state == "house"]:
            dismiss = partial(self.session.send, m.Dismiss(bots[-1]))
            offers.append(Offer("remove_bot", tr_as("action", "remove a bot"), dismiss, main=False))
        return offers
