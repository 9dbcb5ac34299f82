"""Fuzzers for what a server reads: frames, the host's words, and its own records."""

import sqlite3
from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from msgspec import json, structs

from devices import Tablet, enrol, newcomer
from fuzz_tools import framed, mutate, mutate_bytes, mutate_text, mutated_frames, printable
from person import SCREEN, Teacher
from war_client.presenter import intents
from war_client.presenter.flows.host_names import add_names
from war_client.presenter.paste_page import PasteView
from war_game.errors import BadInput
from war_protocol import club, host_words
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.fairness import Commit
from war_protocol.names import clean_name
from war_protocol.progress import AskProgress
from war_protocol.wire import encode, pack, unpack
from world import Raw, World, entrants

SECRET = "s" * 64
NAMES = ["Ada", "Ben", "Cy", "ada", "Ada (2)", "Bot 1", "Someone", "=1+1"]
GAMES = ["quick max-rounds=2", "sums max-rounds=1", "casino max-rounds=1", "original max-rounds=2"]
CLASS_LISTS = [
    "Ada\nBen\nada\nMary Jo", "Class 4: Ada, Ben and Cy", "1. Ada 2. Ben 3. Cy", "Lovelace, Ada\r\nO'NEIL, SAM\r\n",
    'Year 3\nSurname;First name;Sex\nBell;Sam;M\n"Best";"Sam";F', "• ليلى\n• 山田太郎\na)\tİpek",
    "1\tAda\tLovelace\ta@b.org\n2\tBen\t\t2019-01-02", "| Name |\n|---|\n| Wilhelmina Featherstonehaugh |",
]  # fmt: skip


def server(random):
    """A whole match, from guests."""
    world = World()
    clients = [Raw(world, hello=False) for _ in range(2)]
    for who, frame in mutated_frames(">", random):
        clients[who].send(frame)
    world.run(random.choice([0, 11]))


def any_command(random):
    name, other = random.choices(NAMES, k=2)
    sign_up = h.OpenSignUp(random.choice(["knockout", "league"]), random.choice(GAMES), 2)
    about_people = [h.Remove(name), h.Ban(name), h.Unban(name), h.Rename(name, other), h.Give(name, other)]
    about_people += [h.Give(name), h.Forget(name), h.Reset(), h.Lock(True), h.Lock(False), h.Who(), h.Export()]
    return random.choice(
        [*about_people, sign_up, h.Start(), h.Start(), h.FinishRound(), h.CallOff(), h.ShowStandings()]
    )


def with_a_sign_up(random, **settings):
    """Three bots and three people have entered."""
    world = World(random.random(), **settings)
    world.obey(h.OpenSignUp(random.choice(["knockout", "league"]), random.choice(GAMES), 2))
    entrants(world, 3, pace=0.2)
    return world, [Raw(world).identify(name).send(club.Follow(True), club.Enter(True)) for name in NAMES[:3]]


def players(random):
    """Players, and a host who has the secret, say anything at any stage of a tournament."""
    world, people = with_a_sign_up(random, host_secret=SECRET)
    secrets = [*(person.secret for person in people), bytes(32)]
    if random.random() < 0.7:
        world.obey(h.Start())
    for _ in range(60):
        who = random.randrange(len(people))
        if not people[who].wire.open:
            people[who] = Raw(world).identify(NAMES[who], secrets[who])
        person, name = people[who], random.choice(NAMES)
        table = next((entry.table for entry in reversed(person.got(club.Entry))), "")
        join = m.Join(name, bytes(32), table=table or None, players=2)
        message = random.choice([
            club.Identify(random.choice(secrets), name, random.random() < 0.7, random.random() < 0.2),
            club.Enter(random.random() < 0.7), club.Follow(True), m.Host(SECRET, any_command(random)),
            m.Host(SECRET, any_command(random)), m.Watch(table, name=name), join, m.Leave(), m.Resign(), m.Flip(9),
        ])  # fmt: skip
        if random.random() < 0.3:
            person.send(framed(mutate(pack(message), random)))
        elif random.random() < 0.2:
            person.join(name, table=table or None, players=2)
        else:
            person.send(message)
        for each in people:
            if each.got(Commit) and hasattr(each, "value") and random.random() < 0.5:
                each.send(m.Open(each.value))
        world.run(random.choice([0, 0, 0, 1, 6]))
        if random.random() < 0.02:
            world.restart()
    check_that_it_still_serves(world)


def sign_in(random):
    """Devices say anything about who they are, while the host changes the class list and answers requests."""
    world = World(random.random(), host_secret=SECRET)
    pupils = list(enrol(world, "Ada", "Ben").values())
    tablets = [Tablet(world), newcomer(world, "Cy", (1, 2, 3)), newcomer(world, "Di"), Raw(world)]
    pupils += [(tablets[1].you.id, (1, 2, 3)), (tablets[2].you.id, ())]
    for _ in range(60):
        who, name = random.randrange(len(tablets)), mutate_text(random.choice(NAMES), random)[:99]
        if not tablets[who].wire.open:
            tablets[who] = Tablet(world, getattr(tablets[who], "secret", None))
        (player, pictures), (_, others) = random.choices(pupils, k=2)
        command = random.choice([
            h.Add(name), h.Unlist(name), h.CloseList(random.random() < 0.5), h.NewPictures(name), h.Deny(name),
            h.Unblock(), h.Give(name, request=random.randrange(3)), h.ShowProgress(name), any_command(random),
        ])  # fmt: skip
        message = random.choice([
            club.Device(bytes([who]) * 32, name), club.NewPlayer(name), club.SignIn(player, pictures),
            club.SignIn(player, others, random.random() < 0.5, random.choice([None, bytes(32)])),
            club.AskHost(player), club.AskHost(name=name), club.Edit(name, "owl"), club.Edit("", "", others, pictures),
            club.Identify(bytes([who]) * 32, name), AskProgress(), m.Join(name, bytes(32)), m.Host(SECRET, command),
        ])  # fmt: skip
        tablets[who].send(framed(mutate(pack(message), random)) if random.random() < 0.3 else message)
        world.run(random.choice([0, 0, 0, 6]))
        if random.random() < 0.02:
            world.restart()
    check_that_it_still_serves(world)


def class_list(random):
    """A list is imported from a file, and pasted on the host's page, where any answer is given to its questions."""
    text = mutate_text(mutate_text(random.choice(CLASS_LISTS), random), random)
    world = World(random.random())
    newcomer(world, "Ada")
    if random.random() < 0.5:
        data = text.encode(random.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))
        with TemporaryDirectory() as folder, chdir(folder):
            Path("class.csv").write_bytes(mutate_bytes(data, random) if random.random() < 0.2 else data)
            printable(world.console("import class.csv"))
    else:
        paste(world, text, random)
    for pupil in world.obey(h.ShowClass()).pupils:
        assert pupil.name == clean_name(pupil.name) != ""


def paste(world, text, random):
    teacher = Teacher(world, flow=add_names, settings=structs.replace(SCREEN, host_files="/host"))
    teacher.act(intents.Submit, text)
    for _ in range(12):
        if not teacher.menu or isinstance(teacher.menu, PasteView):
            return
        assert b"\\u001b" not in json.encode(teacher.view)
        if teacher.menu.typed:
            teacher.act(intents.Submit, mutate_text("Zoe", random))
        else:
            teacher.act(intents.Pick, random.choice([teacher.menu.items[0], random.choice(teacher.menu.items)]).id)
        world.run(0.2)


def check_that_it_still_serves(world):
    for command in (h.Who(), h.ShowStandings(), h.Export(), h.FinishRound()):
        answer = unpack(pack(m.Answered(world.obey(command))), m.Answered).answer
        printable(host_words.spell(command, answer))
    world.run(1)
    assert Raw(world).send(club.Follow(True)).got(club.Tournament)


def console(random):
    """No line here names another folder, so exports stay in this one."""
    world, _ = with_a_sign_up(random)
    Raw(world).join("Guest", open="public")
    with TemporaryDirectory() as folder, chdir(folder):
        for _ in range(60):
            name, other = random.choices([*NAMES, "Guest"], k=2)
            line = random.choice([
                "who", "lock", "unlock", "start", "finish", "cancel", "standings", "help", "reset everything",
                f"remove {name}", f"remove@- {name}", f"ban {name}", f"unban {name}", f"forget {name}", f"give {name}",
                f"rename {name} = {other}", f"give {name} = {other}", "export sheet.csv", "tournament league rounds=3",
                f"tournament knockout {random.choice(GAMES)}", f"tournament league 2 {random.choice(GAMES)}",
            ])  # fmt: skip
            line = mutate_text(line, random)
            printable(world.console(line))
            try:
                command = host_words.parse(line)
            except BadInput:
                continue
            encode(command)  # as war-host would send it
    check_that_it_still_serves(world)


@cache
def stored_lesson(kind):
    """The database in the second round of a tournament, with a lock and a ban."""
    world = World()
    world.console(f"tournament {kind} sums max-rounds=3")
    bots = entrants(world, 5, pace=0.3)
    world.run(1)
    for line in ("ban Rude", "lock", "start"):
        world.console(line)
    assert world.run(60, lambda: len(world.hub.club.state.saving.on_disk.tournament.history) == 2)
    world.run(0.5)
    return world.store.db.serialize(), [bot.secret for bot in bots]


def records(random):
    """Half of the damage is behind a good checksum."""
    (data, secrets), db = stored_lesson(random.choice(["knockout", "league"])), sqlite3.connect(":memory:")
    db.deserialize(data)
    rows = dict(db.execute("SELECT key, value FROM records"))
    key = random.choice(["tournament", random.choice(sorted(rows))])
    body = mutate(rows[key][4:], random)
    value = random.choice([crc32(body).to_bytes(4) + body, random.choice([mutate_bytes(rows[key], random), 7, "x"])])
    with db:
        db.execute("UPDATE records SET value = ? WHERE key = ?", (value, key))
    world = World(db=db)
    for secret in secrets:
        bot = Raw(world).identify("Bot", secret, bot=True).send(club.Follow(True))
        for entry in bot.got(club.Entry)[-1:]:
            bot.join(table=entry.table or None)
    check_that_it_still_serves(world)
