"""Before a match and after one: agreeing to the next, and getting a seat in it."""

from functools import partial

from war_client.presenter import sentences
from war_client.presenter.games import game_name
from war_client.presenter.table import gathering
from war_client.presenter.table.base import Offer, ShownTable
from war_client.session.session import Session
from war_game.rules import parse_rules
from war_protocol import messages as m


class BetweenMatches:
    def __init__(self, shown: ShownTable, session: Session) -> None:
        self.shown, self.session = shown, session
        self.settings, self.clock = shown.settings, shown.clock
        self.watch_only = False
        self.left_out = False  # whether the others started without us
        self._may_start_at: float | None = None  # set while we are ready

    def take_table(self, old: m.Table | None, new: m.Table) -> None:
        if new.you is not None:
            self.left_out = False
        elif old and old.you is not None:
            self.left_out = True
        if new.you is None or new.phase != "waiting" or not new.seats[new.you].ready:
            self._may_start_at = None
        elif self._may_start_at is None:
            self._may_start_at = self.clock.now + m.START_AFTER

    @property
    def wake_at(self) -> float | None:
        return self._may_start_at if self._may_start_at and self._may_start_at > self.clock.now else None

    # State

    def _has_played(self, table: m.Table) -> bool:
        return self.shown.ending is not None or any(seat.wins for seat in table.seats)

    def _dealer(self, table: m.Table) -> int | None:
        """The host's seat, while the first deal waits for the host's word."""
        if self._has_played(table):
            return None
        return next((index for index, seat in enumerate(table.seats) if seat.host and not seat.ready), None)

    def may_agree(self, table: m.Table) -> bool:
        if table.you is None or self.session.consents:
            return False
        return self._dealer(table) != table.you or len(table.seats) > 1 or table.size == 1

    def _may_start(self, table: m.Table) -> bool:
        waited = self._may_start_at is not None and self._may_start_at <= self.clock.now
        return waited and self._dealer(table) is None and len([seat for seat in table.seats if seat.ready]) > 1

    @property
    def _name_to_sit_as(self) -> str:
        """Empty for a watcher who came only to watch, or has asked for a seat already."""
        wish = self.session.wish
        return wish.name if isinstance(wish, m.Watch) and not self.watch_only else ""

    # What is shown

    def watcher_prompt(self, table: m.Table | None) -> str:
        if table and isinstance(wish := self.session.wish, m.Join):
            if wish.name in table.next[: table.size - len(table.seats)]:
                return "You are next: you play when this match is over."
            return "You are in line for the next free seat."
        state = "They started without you." if self.left_out else self.settings.watching
        return f"{state} {self.settings.to_be_ready} to play next." if table and self._name_to_sit_as else state

    def prompt(self, table: m.Table | None) -> str:
        if table is None:
            return "Everyone has left." if self.shown.ending else "Finding a table..."
        if table.phase != "waiting":
            return "Shuffling..."
        if table.you is None and (self._name_to_sit_as or isinstance(self.session.wish, m.Join)):
            return self.watcher_prompt(table)
        if (dealer := self._dealer(table)) is not None and not self.session.consents and dealer == table.you:
            return self._hosts_prompt(table)
        if self.may_agree(table):
            return self._invitation_to_agree(table)
        if dealer is not None and dealer != table.you:
            return f"{table.seats[dealer].name} will deal when everyone is here."
        waiting = f"Waiting for {gathering.awaited(table)}."
        return f"{waiting} Next: {game_name(parse_rules(table.rules))}." if self._has_played(table) else waiting

    def _hosts_prompt(self, table: m.Table) -> str:
        if not self.may_agree(table):
            return "Waiting for someone to join you."
        deal, guests = f"{self.settings.to_be_ready} to deal.", gathering.others(table, table.seats)
        if not guests:
            return deal
        return f"{deal} {sentences.listed(guests)} {'is' if len(guests) == 1 else 'are'} here."

    def _invitation_to_agree(self, table: m.Table) -> str:
        if not self.shown.results_up:
            return f"{self.settings.to_be_ready} when everyone is here."
        if self.shown.results_are_fresh:
            return ""
        rules = parse_rules(table.rules)
        how = self.settings.to_rematch if self.settings.scripted else self.settings.to_be_ready
        text = f"{how} to play {'again' if rules == self.shown.rules else game_name(rules)}."
        if any(seat.ready and seat.state != "house" for seat in table.seats):
            unready = gathering.others(table, [seat for seat in table.seats if not seat.ready])
            return f"{text} Waiting for {sentences.listed(['you', *unready])}."
        return text

    # What can be done

    def watcher_offers(self, table: m.Table | None) -> list[Offer]:
        if table and table.you is None and (name := self._name_to_sit_as):
            return [Offer("take_seat", "take a seat", partial(self.session.take_a_seat, name))]
        return []

    def offers(self, table: m.Table) -> list[Offer]:
        if table.you is None or table.phase != "waiting":
            return self.watcher_offers(table)
        shown, offers, hosting = self.shown, [], self._dealer(table) == table.you
        if self.may_agree(table):
            if shown.results_up:
                offers.append(Offer("rematch", "again", self.session.ready))
            else:
                offers.append(Offer("ready", "deal" if hosting else "ready", self.session.ready))
        if self._may_start(table):
            label = "start now" if all(seat.ready for seat in table.seats) else "start without them"
            offers.append(Offer("start", label, partial(self.session.send, m.Start())))
        if hosting or self._has_played(table):
            offers.append(shown.dialog_offer("change_game", "other game", main=not self.session.consents))
        if gathering.has_free_seat(table):
            alone = len(table.seats) == 1
            offers.append(shown.dialog_offer("add_bot", "add a bot", main=alone or not shown.results_up))
        if bots := [index for index, seat in enumerate(table.seats) if seat.state == "house"]:
            dismiss = partial(self.session.send, m.Dismiss(bots[-1]))
            offers.append(Offer("remove_bot", "remove a bot", dismiss, main=False))
        return offers
