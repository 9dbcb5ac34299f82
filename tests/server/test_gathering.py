"""People who come to a server end up together, and nobody who is away holds them up."""

from war_protocol import messages as m
from world import Raw, World


def table_of(client):
    return client.last(m.Table)


def test_others_leads_to_the_table_with_most_people_whatever_its_game():
    world = World()
    Raw(world).join("Ada", open="public", rules="classic")
    ben = Raw(world).join("Ben", open="public", rules="peace")
    Raw(world).join("Cy", table=table_of(ben).table)
    di = Raw(world).join("Di", others=True, rules="quick")
    assert table_of(di).table == table_of(ben).table


def test_an_unknown_code_opens_no_table_if_an_existing_one_was_asked_for():
    world = World()
    ada = Raw(world).join("Ada", code="DEN", existing=True)
    assert ada.last(m.Error).reason == "unknown_code"
    assert not world.tables
