"""Fuzzers for what reaches a presenter: a server's frames, and a page's intents."""

from contextlib import suppress
from functools import partial
from typing import get_args

from msgspec import DecodeError, json, structs, to_builtins

from fuzz_server import GAMES, any_command
from fuzz_tools import draw, mutate, mutate_text, mutate_value, mutated_frames, printable
from lesson import projector
from person import SCREEN, SERVER, Person, Teacher, walking_in
from war_client.plain.narrator import Narrator
from war_client.presenter import intents as i
from war_client.presenter import requests as r
from war_client.presenter.flows.host_menu import host_page
from war_client.presenter.flows.seating import Connection
from war_client.presenter.presenter import Presenter
from war_client.presenter.requests import Exit
from war_client.presenter.settings import TOUCH, UNANIMATED, Settings
from war_client.presenter.view import ActionId, MenuView, TableView
from war_client.session.session import Session
from war_client.terminal import keys
from war_game.errors import BadInput
from war_game.rules import VARIANTS
from war_protocol import host_commands as h
from war_protocol import host_words
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.wire import MAX_REPLY, Reader, pack
from world import World, entrants

OWN = r.OwnServer(SERVER, [])
CLUB_NEWS = ("you", "taken", "standings", "tournament", "entry")
TYPED = ["Ada", "den", "12", "3/4", "1 2", "Hello!", "quick max-rounds=2"]


def client(random):
    def flow(context):
        connection = Connection(context, session, solo=False)
        while True:
            yield from connection.sit(None)

    def check(requests):
        for request in requests:
            if isinstance(request, Exit):
                raise request.error

    reader, session, narrator = Reader(m.TO_CLIENT, MAX_REPLY), Session(random.randbytes), Narrator(printable)
    presenter, now = Presenter(random.choice([Settings(), Settings(UNANIMATED)]), flow), 0
    session.listener = lambda event: check(presenter.hear(event, now))
    session.connected(pack)
    check(presenter.wake(now))
    with suppress(Refusal, BadInput):
        for frame in (frame for who, frame in mutated_frames("<", random) if who == 0):
            for message in filter(None, map(reader.decode, reader.frames(frame))):
                session.receive(message)
                check(presenter.wake(now := now + random.random()))
                view = presenter.view()
                narrator.tell_story(view)
                narrator.tell_prompt(view)
                draw(view)
                if intent := keys.intent_for(view, random.choice(["enter", "2", "right"])):
                    check(presenter.act(intent, now))


def at_a_page(world, name, rules, settings=TOUCH):
    flow = walking_in(name, rules, OWN)
    return Person(world, name, flow, settings, answers={r.ListReplays: r.SavedReplays("", [])})


def at_the_hosts_page(world):
    return Teacher(
        world,
        flow=partial(host_page, server=OWN, urls=lambda: ["http://war.local/"], download="/sheet", may_stop=False),
        settings=structs.replace(TOUCH, host_files="/host"),
    )


def likely_intent(view, random):
    """Mostly the way forward, or no match would ever end."""
    menu = view.find(MenuView)
    table = view.find(TableView)
    if menu and menu.typed:
        return i.Submit(view.id, mutate_text(random.choice(TYPED), random))
    if menu and menu.items:
        return i.Pick(view.id, random.choice([menu.items[0], random.choice(menu.items)]).id)
    if table and table.choice and random.random() < 0.8:
        return i.Numbers(view.id, ())
    if table and (actions := table.actions):
        return i.Do(view.id, (actions[0] if random.random() < 0.7 else random.choice(actions)).id)
    return i.Back(view.id)


def any_intent(view, random):
    by, number = random.choice([-1, 1]), random.choice([0, 1, 2, 3, 9, 10**30])
    kind, *fields = random.choice([
        (i.Move, by), (i.Pick, str(number)), (i.Submit, mutate_text(random.choice(TYPED), random)), (i.Back,),
        (i.Do, random.choice(get_args(ActionId))), (i.Choose, number), (i.Adjust, by, random.choice([None, 0, 1])),
        (i.Digit, number), (i.Sign, random.choice("/:.t\0²")), (i.Erase,),
        (i.Numbers, random.choices([-1, 0, 1, 2, 10, number], k=number % 4)),
    ])  # fmt: skip
    return kind(view.id, *fields)


def intents(random):
    """Three pages and the host's, whose messages are decoded as the gateway decodes them."""
    world = World(random.random())
    rules = f"{random.choice([*VARIANTS, 'casino', 'fractions', 'tactical', 'original'])} max-rounds=3"
    if random.random() < 0.4:
        world.obey(h.OpenSignUp(random.choice(["knockout", "league"]), rules, 2))
        entrants(world, 2)
    people = [*(at_a_page(world, name, rules) for name in ("Ada", "Ben", "")), at_the_hosts_page(world)]
    for _ in range(300):
        [person] = random.choices(people, [3, 3, 2, 1])
        fields = to_builtins(random.choice([likely_intent, any_intent])(person.view, random))
        try:
            text = json.encode(mutate_value(fields, random) if random.random() < 0.1 else fields)
            person.send(json.decode(text, type=i.Intent))
        except DecodeError:
            continue
        draw(person.view)
        world.run(random.choice([0, 0.1, 1]))
        if random.random() < 0.003:
            world.restart()
    assert not any(person.exit for person in people)


def club(random):
    """A tournament's news is spoilt on its way to a terminal, a page, the host's page and the projector."""
    world, reader = World(random.random()), Reader(m.TO_CLIENT, MAX_REPLY)
    world.obey(h.OpenSignUp(random.choice(["knockout", "league"]), random.choice(GAMES), 2))
    entrants(world, 3, pace=0.3)
    people = [
        at_a_page(world, "Ada", "classic", SCREEN),
        at_a_page(world, "Ben", "quick"),
        at_the_hosts_page(world),
        projector(world),
    ]

    def spoil(message):
        if message.__struct_config__.tag in CLUB_NEWS and random.random() < 0.5:
            with suppress(Refusal):
                return reader.decode(mutate(pack(message), random)) or message
        return message

    for person in people:
        person.tamper = spoil
    for step in range(60):
        if step == 10:
            world.obey(h.Start())
        for person in people:
            draw(person.view)
            if person is not people[-1] and random.random() < 0.5:
                person.send(likely_intent(person.view, random))
        world.run(0.7)
        command = random.choice([h.Who(), h.ShowStandings(), any_command(random) if step > 50 else h.Export()])
        with suppress(Refusal):
            if isinstance(heard := reader.decode(mutate(pack(m.Answered(world.obey(command))), random)), m.Answered):
                printable(host_words.spell(command, heard.answer))
