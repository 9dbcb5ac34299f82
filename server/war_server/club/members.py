"""The connections that the club knows: who is at each, and what each has been told."""

from dataclasses import dataclass
from typing import Literal

from war_protocol.club import Entry, Faces, Follow
from war_server.table.commands import Connection


@dataclass(eq=False, slots=True)
class Member:
    connection: Connection
    player: str = ""  # an id, or empty for a guest
    device: str = ""  # the key of its device's record, once it has sent a secret
    came_by: Literal["identify", "sign_in", "return"] = "identify"  # a return is made unasked, as after a drop
    reported_address: str = ""  # its browser's, if it is from a gateway
    admitted: bool = False  # whether it has been let in, so that the lock does not apply to it
    away: bool = False  # whether its gateway says that nobody is looking
    following: Follow | None = None
    wants_faces: bool = False
    asks_about: str = ""  # the id of one more player whose face it wants
    faces_edition: object = None  # what `told_faces` was made from
    told_faces: Faces | None = None
    told_offer: bool = False  # whether its last `You` offered pictures
    told_standings: object = None
    told_limits: int = 0
    told_tournament: bytes = b""
    told_here: bytes = b""
    told_entry: Entry | None = None


class Members:
    """Members by connection, and by player. A player may have several connections."""

    def __init__(self) -> None:
        self.by_connection: dict[Connection, Member] = {}
        self.by_player: dict[str, list[Member]] = {}

    def at(self, connection: Connection) -> Member:
        """The member at this connection, who is added if new."""
        if connection not in self.by_connection:
            self.by_connection[connection] = Member(connection)
        return self.by_connection[connection]

    def of(self, player_id: str) -> list[Member]:
        return list(self.by_player.get(player_id, ()))

    def on_device(self, device: str) -> list[Member]:
        return [member for member in self.by_connection.values() if member.device == device]

    def sign_in(self, member: Member, player_id: str) -> None:
        if member.player != player_id:
            member.told_entry = None
        self._sign_out(member)
        member.player = player_id
        member.admitted = True
        self.by_player.setdefault(player_id, []).append(member)

    def remove(self, connection: Connection) -> None:
        if member := self.by_connection.pop(connection, None):
            self._sign_out(member)

    def _sign_out(self, member: Member) -> None:
        if member.player:
            self.by_player[member.player].remove(member)
            if not self.by_player[member.player]:
                del self.by_player[member.player]
