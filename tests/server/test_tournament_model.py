"""Random tournaments on a real server, against a plain model of the rules that knows only what the players saw."""

import csv
from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest

from war_client.presenter import boards, club_words
from war_client.presenter.screen.stages import screen_of
from war_client.session.membership import Membership
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_server.settings import ROUND_BREAK
from world import Raw, World

GRACE = 5


class Model:
    """The rules of counting and placing. Players are names."""

    def __init__(self):
        self.points = Counter()
        self.lead = Counter()
        self.won = Counter()
        self.played = Counter()
        self.byes = Counter()
        self.met = defaultdict(set)

    def bye(self, name):
        self.points[name] += 2
        self.byes[name] += 1

    def match(self, cards, winner, a_card_was_turned, given_up):
        """`cards` has what each of the two held at the end, or at the moment that it was given up."""
        one, other = cards
        self.met[one].add(other)
        self.met[other].add(one)
        if winner:
            self.points[winner] += 2
        if not a_card_was_turned:
            return
        self.played.update([one, other])
        if winner:
            self.won[winner] += 1
        elif not given_up:
            self.points.update([one, other])
        ahead, behind = (other, one) if winner == other else (one, other)
        lead = cards[ahead] - cards[behind]
        if given_up and winner:
            lead = max(0, lead)
        self.lead[ahead] += lead
        self.lead[behind] -= lead

    def merit(self, name):
        return self.points[name], self.lead[name]

    def ways_to_give_byes(self, names):
        """Every list of players who could be left over, when the rest are paired with someone new."""
        if not names:
            return [[]]
        name, *rest = names
        ways = [[name, *way] for way in self.ways_to_give_byes(rest)]
        for rival in set(rest) - self.met[name]:
            ways += self.ways_to_give_byes([each for each in rest if each != rival])
        return ways

    def check_round(self, pairs):
        def cost(left_over):
            return len(left_over), sorted((self.byes[name] for name in left_over), reverse=True)

        assert not any(pair[1] in self.met[pair[0]] for pair in pairs if len(pair) == 2)
        ways = self.ways_to_give_byes([name for pair in pairs for name in pair])
        assert cost([pair[0] for pair in pairs if len(pair) == 1]) == min(map(cost, ways))


class Afternoon:
    def __init__(self, seed, kind):
        self.random = Random(seed)
        self.world = World(seed, grace=GRACE)
        self.kind = kind
        self.model = Model()
        self.people = {}
        self.left = set()
        self.reached = Counter()  # in a knockout
        self.through = set()
        self.world.console(f"tournament {kind} {'6' if kind == 'league' else ''} classic max-rounds=3")
        for _ in range(self.random.randint(3, 8)):
            self.sign_up()
        self.world.console("start")

    def sign_up(self):
        name = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hana", "Jo"][len(self.people)]
        self.people[name] = Raw(self.world).identify(name).send(club.Enter(True))

    @property
    def shown(self):
        return self.world.obey(h.ShowStandings()).tournament

    def play_a_round(self):
        self.world.run(ROUND_BREAK + 0.2)
        tournament = self.shown
        pairs = [[tournament.entrants[side].name for side in each.sides] for each in boards.this_round(tournament)]
        if self.kind == "league":
            assert {name for pair in pairs for name in pair} == self.people.keys() - self.left
            self.model.check_round(pairs)
        self.come_and_go(pairs, tournament)
        self.through = set()
        for pair in pairs:
            if len(pair) == 1:
                self.model.bye(pair[0])
            winner = pair[0] if len(pair) == 1 else self.play(pair)
            self.through.add(winner)
            for name in pair:
                self.reached[name] = tournament.round + (name == winner)
        assert self.world.run(3 * GRACE, lambda: not self.is_in_round(tournament.round))
        self.world.run(0.2)

    def is_in_round(self, number):
        tournament = self.world.hub.club.state.records.tournament
        return tournament.stage == "playing" and len(tournament.history) == number

    def come_and_go(self, pairs, tournament):
        """Someone may enter a league late or again, and whoever has a bye may withdraw."""
        if self.kind == "league" and tournament.round < tournament.rounds:
            if len(self.people) < 9 and self.random.random() < 0.25:
                self.sign_up()
            if self.left and self.random.random() < 0.25:
                name = min(self.left)
                self.left.remove(name)
                self.people[name].send(club.Enter(True))
        for pair in pairs:
            if len(pair) == 1 and self.random.random() < 0.2:
                self.withdraw(pair[0])

    def withdraw(self, name):
        self.left.add(name)
        self.people[name].send(club.Enter(False))

    def play(self, pair):
        """Have a pairing end in some way, and return its winner, if it has one."""
        self.random.shuffle(pair)
        stayer, quitter = pair
        clients = [self.people[name] for name in pair]
        way = self.random.choice(["played", "played", "resigned", "left", "withdrew", "never came"])
        if way == "never came":
            self.withdraw(quitter)
            self.model.match(dict.fromkeys(pair, 0), stayer, a_card_was_turned=False, given_up=True)
            return stayer
        for client in clients:
            client.join(table=client.last(club.Entry).table)
        for client in clients:
            client.open()
        flips = 99 if way == "played" else self.random.randrange(3)
        for client in clients:
            client.flip(flips)
        counts = clients[0].last(m.Reveal).counts if flips else [26, 26]
        cards = dict(zip(clients[0].last(m.Snapshot).names, counts, strict=True))
        if way == "withdrew":
            self.withdraw(quitter)
        if way != "played":
            clients[1].send(m.Resign() if way == "resigned" else m.Leave())
            winner = stayer
        else:
            winner = None if cards[stayer] == cards[quitter] else max(cards, key=cards.get)
        for client in clients:
            client.send(m.Leave())
        self.model.match(cards, winner, a_card_was_turned=flips > 0, given_up=way != "played")
        if winner is None and self.kind == "knockout":
            self.world.run(ROUND_BREAK + 0.2)
            return self.play(pair)
        return winner

    def expected_merits(self):
        """What each player is placed by, and those who are first."""
        if self.kind == "league":
            merits = {name: self.model.merit(name) for name in self.people}
            top = {name for name in merits if merits[name] == max(merits.values())}
        else:
            top = self.through - self.left
            merits = {name: (name in top, self.reached[name]) for name in self.people}
        return merits, {name for name in top if self.model.won[name]}


def words_on_the_phone(client, tournament):
    membership = Membership(send=lambda message: None)
    for news in (client.last(club.You), client.last(club.Entry), tournament):
        membership.hear(news)
    return club_words.own_part(membership)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("kind", ["league", "knockout"])
def test_every_figure_and_place_is_the_models_wherever_it_is_shown(kind, seed):
    afternoon = Afternoon(seed, kind)
    model = afternoon.model
    while afternoon.shown.stage == "playing":
        afternoon.play_a_round()
    tournament = afternoon.shown
    entrants = {entrant.name: entrant for entrant in tournament.entrants}
    if kind == "league" and tournament.round < tournament.rounds:
        remaining = afternoon.people.keys() - afternoon.left
        assert all(other in model.met[one] for one, other in combinations(remaining, 2))

    merits, first = afternoon.expected_merits()
    assert {name for name in entrants if entrants[name].place == 1} == first
    for one, other in combinations(entrants.keys() - first, 2):
        assert (entrants[one].place < entrants[other].place) == (merits[one] > merits[other])
        assert (entrants[one].place == entrants[other].place) == (merits[one] == merits[other])

    lines = afternoon.world.obey(h.Export()).csv.decode("utf-8-sig").splitlines()
    sheet = {row["name"]: row for row in csv.DictReader(lines)}
    for name, entrant in entrants.items():
        if kind == "league":
            assert (entrant.points, entrant.lead) == model.merit(name)
        assert entrant.won == int(sheet[name]["won"]) == model.won[name]
        assert int(sheet[name]["played"]) == model.played[name]
        assert entrant.place == int(sheet[name]["tournament_place"]) == afternoon.people[name].last(club.Entry).place
        assert ("champion" in words_on_the_phone(afternoon.people[name], tournament)) == (first == {name})
    projected = screen_of(tournament, club.Standings(), "").title
    for headline in (projected, boards.tournament_state(tournament)):
        assert ("No champion" in headline) == (not first)
        assert len(first) > 2 or {name for name in entrants if name in headline} == first
