"""Devices that sign in over the raw wire, for the tests of players, pictures and the class list."""

import csv

from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from world import Raw

SECRET, WRONG = (1, 2, 3), (9, 9, 9)


class Tablet(Raw):
    """A connection that has sent `Device`. `reported` is its browser's address, as a gateway would give it."""

    def __init__(self, world, secret=None, reported="", address="10.0.0.1"):
        super().__init__(world, address=address)
        self.secret = secret or world.random.randbytes(32)
        self.reported = reported
        self.send(club.Device(self.secret, reported))

    def reopened(self):
        self.wire.cut()
        return Tablet(self.world, self.secret, self.reported)

    def answer_to(self, message):
        """Send a message, and return the name that it signs in, "taken", or the reason why it is refused."""
        before = len(self.inbox)
        self.send(message)
        [answer] = [each for each in self.inbox[before:] if isinstance(each, club.You | club.Taken | m.Error)]
        if isinstance(answer, m.Error):
            return answer.reason
        return answer.name if isinstance(answer, club.You) else "taken"

    def sign_in(self, player_id, pictures=(), **fields):
        return self.answer_to(club.SignIn(player_id, pictures, **fields))

    @property
    def you(self):
        return self.last(club.You)

    @property
    def faces(self):
        return self.last(club.Faces)


def newcomer(world, name, pictures=(), **where):
    tablet = Tablet(world, **where).send(club.NewPlayer(name))
    assert tablet.you.name == name
    return tablet.send(club.Edit(pictures=pictures)) if pictures else tablet


def enrol(world, *names):
    """Put these on the class list, and return the id and the pictures of everyone on it, by name."""
    for name in names:
        assert world.obey(h.Add(name)).ok
    ids = {face.name: face.id for face in Tablet(world).faces.class_list}
    return {pupil.name: (ids[pupil.name], pupil.pictures) for pupil in world.obey(h.ShowClass()).pupils}


def other_than(pictures):
    return WRONG if pictures != WRONG else SECRET


def beat(winner, loser):
    for client in (winner, loser):
        client.join(rules="classic", players=2)
    for client in (winner, loser):
        client.open()
    winner.flip()
    loser.flip()
    loser.send(m.Resign())
    for client in (winner, loser):
        client.send(m.Leave())


def matches_played(world):
    """How many matches each player in the export has played, by name."""
    rows = csv.DictReader(world.obey(h.Export()).csv.decode("utf-8-sig").splitlines())
    return {row["name"]: int(row["played"]) for row in rows}
