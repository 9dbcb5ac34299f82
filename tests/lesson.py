"""A class in a tournament on the virtual clock, and the projector that shows it."""

from functools import partial

from person import SERVER, Person
from war_client.bots.entrant import TournamentBot
from war_client.presenter.flows.projector import project
from war_client.presenter.requests import OwnServer
from war_client.presenter.screen.slides import without_animal
from war_client.presenter.settings import PROJECTOR
from war_protocol import club
from war_protocol import messages as m
from world import Raw, Robot, World

ADDRESS = "http://192.168.100.200:7728/"
NAMES = (
    "Wilhelmina Featherstone", "عبد الرحمن بن محمد الهاش", "Ada", "山田太郎と佐藤花子と鈴木一郎と高橋美咲と田中健太",
    "Émile", "Ben", "Chloe", "Dmitri", "Fatima", "Grace", "Hiro", "Isla", "Jamal", "김민준", "Leo", "Maya", "Noah",
    "Olivia", "Priya", "Quinn", "Rosa", "Sam", "Tariq", "Uma", "Victor", "ليلى", "Yusuf", "Zoe",
)  # fmt: skip


def names(count):
    more = [f"{NAMES[number % len(NAMES)][:20]} {number}" for number in range(len(NAMES), count)]
    return [*NAMES[:count], *more]


def projector(world):
    flow = partial(project, server=OwnServer(SERVER, []), invitation=lambda: [ADDRESS])
    return Person(world, flow=flow, settings=PROJECTOR)


class Lesson:
    """Bots play, and the last few, who are `idle`, sign up as people and never come to a table."""

    def __init__(self, tournament, players, idle=0, seed=0):
        self.world = world = World(seed)
        self.projector = projector(world)
        world.console(f"tournament {tournament}")
        self.names = names(players)
        joins = [m.Join(name, bytes(32), bot=True) for name in self.names[: players - idle]]
        self.bots = [Robot(world, join, kind=TournamentBot, pace=0.5) for join in joins]
        self.idlers = [Raw(world).identify(name).send(club.Enter(True)) for name in self.names[players - idle :]]
        self.until(lambda screen: screen.figure == str(players))

    @property
    def screen(self):
        return self.projector.view.top

    def until(self, condition):
        """It looks four times a second, since a class makes a great many events."""
        for _ in range(2400):
            if self.screen and condition(self.screen):
                return self.screen
            self.world.run(0.25)
        raise AssertionError(f"waited in vain, with {self.screen}")

    def start(self):
        self.world.console("start")
        return self.until(lambda screen: screen.kind != "sign_up")

    def finish(self):
        return self.until(lambda screen: screen.kind == "podium")


def names_on(screen):
    """The names in the lines and on the podium, without their animals."""
    on_the_podium = [name for step in screen.podium for name in step.names]
    return {without_animal(text) for text in (*on_the_podium, *(line.name for line in lines_of(screen)))}


def lines_of(screen):
    columns = [column for slide in screen.slides for column in slide.columns]
    return [line for column in columns for line in (*column.lines, *sum(column.matches, ())) if line.name]


def is_live(screen):
    return any(line.share not in (None, 0.5) for line in lines_of(screen))
