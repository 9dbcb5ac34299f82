"""Where a bot sits when it is sent to the people, and what it says of that."""

from war_game.bots import Smart
from war_protocol import messages as m
from world import Raw, Robot, World

ANYWHERE = m.Join("Bot", bytes(32), bot=True, others=True)


def waiting(world, rules):
    return Raw(world).join("Ada", rules=rules, open="public", host=True)


def sent_to_the_people(world, **options):
    robot = Robot(world, ANYWHERE, **options)
    robot.seats = []
    robot.bot.on_seat = lambda table: robot.seats.append([sitter.name for sitter in table.seats])
    world.run(5)
    return robot


def test_a_bot_sits_with_someone_who_is_waiting_and_says_so_once():
    waiting(world := World(), "quick")
    assert sent_to_the_people(world).seats == [["Ada", "Bot"]]


def test_a_lone_bot_says_that_it_waits_and_then_who_came():
    robot = sent_to_the_people(world := World())
    Raw(world).join("Ada")
    assert robot.seats == [["Bot"], ["Bot", "Ada"]]


def test_a_bot_that_answers_no_sums_leaves_a_maths_table():
    ada = waiting(world := World(), "sums")
    assert "sums" in str(sent_to_the_people(world).bot.failure)
    assert [sitter.name for sitter in ada.last(m.Table).seats] == ["Ada"]


def test_a_bot_that_answers_sums_stays():
    waiting(world := World(), "sums")
    assert sent_to_the_people(world, strategy=Smart).seats == [["Ada", "Bot"]]
