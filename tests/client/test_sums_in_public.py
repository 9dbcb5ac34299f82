"""What other players and watchers see of a maths game."""

from person import SERVER, Person, seated
from war_client.presenter.flows.seating import connect
from war_protocol import messages as m
from world import World


def two_players_and_a_watcher():
    world = World()
    ada = seated(world, "Ada", "times tables=7")
    ben = seated(world, "Ben", "times tables=7")
    ada.until(lambda: ada.table.choice and ben.table.choice)

    def watch(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from connection.sit(m.Watch(ada.session.table.table))

    gran = Person(world, "Gran", watch)
    return ada, ben, gran.until(lambda: gran.table and gran.table.felt)


def test_a_wrong_answer_is_only_on_its_own_screen():
    ada, ben, gran = two_players_and_a_watcher()
    ada.type("997")
    ben.type("998")
    own = ada.table.felt.seats[0].sum
    assert own.remark == "said 997"
    assert "997" in ada.story[-1]
    for other in (ben, gran):
        assert other.table.felt.seats[0].sum.fact == own.fact
        assert other.table.felt.seats[0].sum.remark == ""
        assert "997" not in repr(other.table.story)


def test_a_watcher_is_in_the_round_that_the_players_are_asked_about():
    ada, ben, gran = two_players_and_a_watcher()
    assert gran.table.felt.pot.text == "Everyone is working out a sum"
    ada.type("997")
    ben.type("998")
    assert gran.table.felt.number
    ada.do("flip").world.run(4)
    assert gran.table.facts[-1] == ada.table.facts[-1] == "Round 2 of 20"
    assert gran.table.felt.number is None
    assert {seat.laid_when for seat in gran.table.felt.seats} == {"Last round"}
