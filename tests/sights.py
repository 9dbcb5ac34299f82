"""Views of every kind of screen, made by real presenters on the virtual clock, for tests of how they are drawn."""

from msgspec import structs

from person import SERVER, Person, at_the_hosts_menu, seated
from war_client.presenter import intents
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.seating import connect
from war_client.presenter.view import FacesView, Item, MenuView, PlayerView, TableView
from war_words import tr
from world import World, entrants

NAME = "Wilhelmina Wood"
CLASS = ["Ada", "Bartholomew", NAME, "Chloë", "Dev", "Eun-ji", "Finn", "Giulia", "Hassan", "Ivy", "Jo", "Konstantinos"]

HOLDUP = "Bartholomew has lost the connection. A stand-in will play for them in 25 seconds."


def sights(settings):
    """Return views by name, as a front end with these settings would get them."""
    found = {}
    for scenes in (_matches, _choices, _nobody_out, _large_pots, _company, _menus):
        found.update(scenes(settings))
    player = PlayerView(NAME, "🦊")
    return {name: structs.replace(view, player=view.player or player) for name, view in found.items()}


def _dealt(settings, rules, players, seed=0):
    person = seated(World(seed), NAME, rules, players, settings, house=["smart"] * (players - 1), open="private")
    return person.until(lambda: person.table.felt)


def _play_until(person, condition):
    while not condition(person.table):
        assert not person.table.results, "The match ended first."
        person.world.run(1)
        if person.table.choice and person.table.choice.kind == "answer":
            person.type("99")
        elif not condition(person.table):
            person.do(person.actions[0])
    return person.view


def _results(person):
    _play_until(person, lambda table: table.results)
    return person.until(lambda: not person.table.celebration).view


def _is_won(table):
    return table.felt and any(seat.won for seat in table.felt.seats)


def with_earlier_cards(view, count=8):
    """Give each seat the cards that a long war leaves, since few shuffles bring one. A double war leaves eight."""
    felt = view.top.felt
    earlier = [8 + 5 * index % 52 for index in range(count)]
    seats = tuple(structs.replace(seat, laid=(*earlier, *seat.laid[-felt.cards_up :])) for seat in felt.seats)
    return structs.replace(view, pages=(structs.replace(view.top, felt=structs.replace(felt, seats=seats)),))


def _matches(settings):
    for players in (2, 3, 4):
        person = _dealt(settings, "classic max-rounds=3", players)
        yield f"{players} seats", _play_until(person, _is_won)
        yield f"results of {players}", _results(person)
    person = _dealt(settings, "classic twos-war=yes", 4)
    yield "war", _play_until(person, lambda table: table.felt.pot and table.felt.pot.why)
    yield "double war", with_earlier_cards(_play_until(person, _is_won))
    table = structs.replace(person.table, holdup=HOLDUP, countdown="25s")
    yield "held up", structs.replace(person.view, pages=(table,))
    yield "help", person.do("help").view
    yield "actions", person.act(intents.Back).do("menu").view


def _choices(settings):
    for rules in ("original", "tactical", "prisoners", "casino"):
        person = _dealt(settings, rules, 4)
        yield rules, _play_until(person, lambda table: table.choice)
    yield "casino's result", _play_until(person, lambda table: any(seat.gain for seat in table.felt.seats))
    yield "the next bet", _play_until(person, lambda table: table.felt.seats[0].laid_when)
    for rules, players in (("fractions", 2), ("products", 4)):
        person = _dealt(settings, f"{rules} max-rounds=3", players)
        yield f"keypad for {rules}", _play_until(person, lambda table: table.choice)
        yield rules, _play_until(person, _is_won)
    yield "results of maths", _results(person)
    yield "results after a war of sums", _results(_dealt(settings, "sums max-rounds=1", 4, seed=4))


def _nobody_out(settings):
    person = _dealt(settings, "family", 4)
    _play_until(person, lambda table: table.felt.pot and table.felt.pot.kind == "rescue")
    yield "rescue", person.until(lambda: not person.table.felt.crossings).view
    person = _dealt(settings, "times tables=12 highest=12", 4)
    yield "keypad for a times table", _play_until(person, lambda table: table.choice)
    yield "a times table", _play_until(person, _is_won)


def _large_pots(settings):
    """Deals in which the first pot that the person wins is a war's. There is an option for each rank in it."""
    person = _dealt(settings, "tactical", 4, seed=37)
    yield "a pot of 11 ranks", _play_until(person, lambda table: table.choice)
    person = _dealt(settings, "tactical", 4, seed=62)
    yield "a pot of every rank", _play_until(person, lambda table: table.choice)
    yield "a pot partly in order", person.act(intents.Choose, 1).do("flip").view


def out_of_time(settings):
    """Views for someone whose move has just been made for them, at a table of four people."""
    for rules in ("classic", "original", "casino"):
        world = World()
        person = seated(world, NAME, rules, 4, settings)
        others = [seated(world, name, rules, 4, settings) for name in CLASS[3:6]]
        for other in others:
            other.until(lambda other=other: other.table and other.table.felt).do("flip")
        person.until(lambda person=person: person.session.match.now.cards)
        world.run(2)
        yield rules, person.view


def _company(settings):
    world = World()
    first = seated(world, NAME, "quick", 0, settings, code="den")
    yield "waiting room", first.until(lambda: first.table and "share" in first.actions).view
    first.do("share").type("Bartholomew").until(lambda: "ready" in first.actions).do("ready")
    first.until(lambda: first.table.felt).do("flip_first", "flip_second")
    yield "shared screen", first.view
    watcher = seated(world, "Dad", "quick", 0, settings, code="den", wait=True)
    yield "watching", watcher.until(lambda: watcher.table and watcher.table.felt).view


def _menus(settings):
    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from connection.sign_in(again="", someone_else=False)
            yield from Lobby(connection, connection.name).run()

    world = World()
    person = Person(world, flow=flow, settings=settings)
    yield "name", person.view
    yield "lobby", person.type(NAME).view
    yield "games", person.act(intents.Pick, "open").view
    yield "own menu", person.act(intents.Me).view
    yield "secret pictures", person.act(intents.Pick, "pictures").view
    faces = (*(Item(name, name, picture="🦊") for name in CLASS), Item("new", "Someone else"))
    page = FacesView("Who is playing?", (), faces, 0, False, "")
    yield "who is playing", structs.replace(person.view, pages=(page,))

    teacher = at_the_hosts_menu(world := World(), settings)
    yield "host's menu", teacher.view
    teacher.pick(tr("Open a sign-up"), tr("League")).type("2")
    while teacher.menu.items[0].id != "start":
        teacher.pick(teacher.labels[0])
    entrants(world, 6)
    world.run(2)
    teacher.pick(teacher.labels[0]).until(lambda: teacher.menu and teacher.menu.boards)
    yield "host's league", teacher.view


def with_longer_labels(view):
    """Return the view with each button's label half as long again, as in German."""

    def longer(each):
        label = " ".join(word + word[: (len(word) + 1) // 2].lower() for word in each.label.split())
        return structs.replace(each, label=label)

    def page_with(page):
        if isinstance(page, MenuView):
            return structs.replace(page, items=tuple(map(longer, page.items)))
        assert isinstance(page, TableView)
        choice = page.choice and structs.replace(page.choice, options=tuple(map(longer, page.choice.options)))
        return structs.replace(page, actions=tuple(map(longer, page.actions)), choice=choice)

    return structs.replace(view, pages=tuple(map(page_with, view.pages)))
