"""What a server remembers of a player."""

from msgspec import Struct, structs

from war_protocol.club import Standing, Tally
from war_protocol.pictures import Pictures
from war_protocol.text import Text
from war_server.club.sums import Sums


class Score(Struct, frozen=True, array_like=True):
    """A player's matches and sums over some time."""

    tally: Tally = Tally()
    sums: Sums = Sums()

    def after(self, won: bool, sums: Sums) -> "Score":
        """This score with one more match. A draw ends a streak, as a loss does."""
        old = self.tally
        if won:
            tally = Tally(old.played + 1, old.won + 1, old.streak + 1, max(old.best, old.streak + 1))
        else:
            tally = Tally(old.played + 1, old.won, 0, old.best)
        return Score(tally, self.sums + sums)

    def followed_by(self, later: "Score") -> "Score":
        """The two scores added together, with a streak running on from one into the other."""
        old, new = self.tally, later.tally
        streak = new.streak + old.streak if new.won == new.played else new.streak
        tally = Tally(old.played + new.played, old.won + new.won, streak, max(old.best, new.best, streak))
        return Score(tally, self.sums + later.sums)


class Player(Struct, frozen=True, array_like=True):
    """A name and a record. It is stored field by field in this order, so a new field goes last and has a default."""

    id: str
    name: Text
    identity: bytes = b""
    """Where release 0.2.0 kept the hash of their one device's secret. It is moved to a `Device` when it is read."""
    bot: bool = False
    banned: bool = False
    named_by_host: bool = False
    ever: Score = Score()
    day: str = ""
    """The date of their latest match."""
    on_that_day: Score = Score()
    animal: Text = ""
    claimed: bool = False
    """Whether the name is somebody's. If not, the next device that asks for it is let in."""
    pictures: Pictures = ()
    declined_pictures: bool = False
    """Whether they have said that they want no pictures."""
    listed: bool = False
    """Whether they are on the class list."""

    @property
    def name_fixed(self) -> bool:
        """Whether only the host can change their name."""
        return self.named_by_host or self.listed

    @property
    def is_only_a_name(self) -> bool:
        """Whether nobody was ever this player, as when the host has banned a guest's name."""
        return not (self.claimed or self.pictures or self.ever.tally.played)

    def score_on(self, day: str) -> Score:
        return self.on_that_day if day == self.day else Score()

    def after(self, won: bool, sums: Sums, day: str) -> "Player":
        that_day = self.score_on(day).after(won, sums)
        return structs.replace(self, ever=self.ever.after(won, sums), day=day, on_that_day=that_day)

    def taking_over(self, other: "Player") -> "Player":
        """This player with the other's matches added. They are listed if either was, and keep their own pictures."""
        day = max(self.day, other.day)
        ever, that_day = self.ever.followed_by(other.ever), self.score_on(day).followed_by(other.score_on(day))
        return structs.replace(
            self,
            claimed=True,
            pictures=self.pictures or other.pictures,
            listed=self.listed or other.listed,
            ever=ever,
            day=day,
            on_that_day=that_day,
        )

    def standing(self, day: str, place: int = 0) -> Standing:
        return Standing(self.name, self.score_on(day).tally, self.ever.tally, self.id, place, self.animal)
