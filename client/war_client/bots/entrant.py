"""A bot in a tournament: it signs up, goes to each table that it is given, and stops when it is out or all is over."""

from msgspec import structs

from war_client.bots.bot import Bot
from war_client.session.session import Event
from war_protocol import club
from war_protocol import messages as m
from war_protocol.fairness import SECRET_SIZE

RETRY_AFTER = 1


class TournamentBot(Bot):
    """A bot that plays the matches that a tournament gives it, and does not look for tables itself."""

    secret = b""
    signed_up = False
    table = ""  # the id of the table that it last asked to join
    turned_away = False

    def start(self) -> None:
        self.secret = self.secret or self.session.random(SECRET_SIZE)
        self.session.listener = self.hear
        self.session.club.identify(self.secret, self.join.name, bot=True)

    def hear(self, event: Event) -> None:
        if not self.games and not isinstance(event, m.Left):
            return
        match event:
            case club.Taken():
                self.session.club.identify(self.secret, event.free, bot=True)
            case club.You(name=""):
                self._give_up("The server has no room for another player.")
            case club.Entry(state="open"):
                self.signed_up = True
                self.session.club.enter(True)
            case club.Entry(state="none") if not self.signed_up:
                self.warn("Waiting for the host to open a tournament.")
            case club.Entry():
                self.signed_up = self.signed_up or event.state in ("waiting", "playing")
                self._act_on_entry()
            case m.End() if self.session.match:
                self.finish(self.session.match)
                self._act_on_entry()
            case m.Table():
                pass  # there is no rematch to be ready for
            case _:
                super().hear(event)

    def refused(self, error: m.Error) -> None:
        if error.code in ("locked", "name_refused") or (error.code == "not_allowed" and not self.table):
            self._give_up(error.message)
            return
        if error.code != "no_table":  # which only means that the pairing has just been decided
            self.warn(error.message)
        if not self.session.ticket:
            self.table = ""
            self.later(RETRY_AFTER, self._act_on_entry)

    def _act_on_entry(self) -> None:
        """Do what the bot's tournament entry now calls for: go to a new table, or stop.

        News of the next round can come before the end of the current match, so this does nothing until that has ended.
        """
        session = self.session
        entry = session.club.entry
        if not self.games or (session.match and session.match.record is None):
            return
        if entry.state == "playing" and entry.table != self.table:
            if session.ticket or session.table:
                session.leave()
            self.table = entry.table
            session.seek(structs.replace(self.join, table=entry.table))
        elif entry.state == "closed":
            self._give_up("The tournament has started, and takes no more players.")
        elif entry.state in ("out", "over", "none") and self.signed_up:
            self.stop()

    def _give_up(self, why: str) -> None:
        self.warn(why)
        self.turned_away = True
        self.stop()
