"""What a child who cannot read is shown: icons, faces for names, and reactions."""

from gettext import NullTranslations

from msgspec import structs

from devices import enrol
from person import SCREEN, Person, against_the_house, seated, walking_in
from war_client.presenter import intents
from war_client.presenter.faces import NO_ANIMAL, ROBOT
from war_client.presenter.settings import TOUCH
from war_protocol import messages as m
from war_words import speaking
from world import World

PHONE = structs.replace(TOUCH, pace=SCREEN.pace)


def arrive(world, name):
    person = Person(world, name, walking_in(name, "family"), PHONE)
    return person.until(lambda: person.table and person.table.room)


def two_children(world):
    return arrive(world, "Ada"), arrive(world, "Ben")


def face(person):
    return person.view.player.animal


def reactions(person):
    return [(reaction.animal, reaction.picture) for reaction in person.table.reactions]


def test_every_control_from_the_class_list_to_the_next_match_has_a_picture():
    world = World()
    ada_id, pictures = enrol(world, "Ada", "Cy")["Ada"]
    ada = Person(world, "tablet", walking_in(rules="family max-rounds=3"), PHONE)
    controls = []

    def note_controls(view):
        for page in view.pages:
            controls.extend((item.id, item.picture or item.icon) for item in getattr(page, "items", ()))
            controls.extend((action.id, action.icon) for action in getattr(page, "actions", ()))

    ada.on_view = note_controls
    note_controls(ada.view)
    ada.act(intents.Pick, ada_id)
    for number in pictures:
        ada.act(intents.Pick, str(number))
    ada.until(lambda: ada.table and "add_bot" in ada.actions).do("add_bot").do("ready")
    ada.until(lambda: ada.table.felt).do("leave").act(intents.Pick, "stay")
    ada.play_to_the_results().until(lambda: "rematch" in ada.actions).do("leave")
    world.console("tournament knockout")
    ada.until(lambda: any(id == "sign_up" for id, _ in controls))
    assert {"someone_else", "forgot", "ready", "resign", "rematch", "company"} < {id for id, _ in controls}
    assert {id for id, picture in controls if not picture} == set()


def test_whoever_is_awaited_is_shown_by_their_animal():
    ada, ben = two_children(World())
    assert ben.table.prompt_picture == f"⏳{face(ada)}"
    assert [chair.state_picture for chair in ben.table.room.chairs[:2]] == ["⏳", "✅"]
    ada.do("ready").until(lambda: ada.table.felt and ben.table.felt)
    assert ada.table.prompt_picture == ""
    ada.do("flip").until(lambda: ada.table.prompt_picture, 5)
    assert ada.table.prompt_picture == f"⏳{face(ben)}"
    assert ben.table.prompt_picture == ""


def test_faces_say_who_takes_the_pot_and_who_rescues_whom():
    ada = against_the_house(World(), "family", 4)
    faces = [seat.animal for seat in ada.table.felt.seats]
    assert faces[1:] == [ROBOT] * 3
    faces[0] = faces[0] or NO_ANIMAL
    while not ada.table.felt.crossings:
        felt = ada.table.felt
        if felt.pot and felt.pot.kind == "taken":
            assert list(felt.pot.pictures) == [each for each, seat in zip(faces, felt.seats, strict=True) if seat.won]
        if ada.table.awaits_you and not any(seat.count == 0 for seat in felt.seats):
            ada.do("flip")
        else:
            ada.world.run(0.1)
    felt = ada.table.felt
    assert list(felt.pot.pictures) == [f"{faces[each.giver]}🎁→{faces[each.taker]}" for each in felt.crossings]


def test_a_set_phrase_is_a_reaction_with_its_senders_animal_until_chat_is_muted():
    ada, ben = two_children(World())
    ada.do("chat").act(intents.Pick, "Wow!")
    ben.do("chat").act(intents.Pick, "mute")
    ada.do("chat").act(intents.Pick, "Oh no!")
    assert reactions(ada) == [(face(ada), "🤩"), (face(ada), "😱")]
    assert reactions(ben) == [(face(ada), "🤩")]


def test_a_reaction_that_is_over_the_limit_is_shown_to_nobody():
    ada, ben = two_children(World())
    for _ in range(5):
        ada.do("chat").act(intents.Pick, "Wow!")
    assert len(reactions(ben)) == 3


def test_with_free_chat_a_phone_gets_the_reactions_first_and_typed_text_is_not_one():
    ada, ben = two_children(World(free_chat=True))
    assert all(item.icon for item in ada.do("chat").menu.items)
    ada.act(intents.Pick, "type").type("hi all")
    assert ben.story[-1] == "Ada says: hi all"
    assert reactions(ben) == []


def test_a_phrase_from_an_old_server_is_translated_and_has_a_plain_face():
    class Spanish(NullTranslations):
        def gettext(self, message):
            return {"Hello!": "¡Hola!"}.get(message, message)

    ada = seated(World())
    with speaking(Spanish()):
        ada.hear(m.Said("Ben", "Hello!"))
    assert ada.story[-1].endswith("¡Hola!")
    assert reactions(ada) == [(NO_ANIMAL, "👋")]


def test_the_picker_closes_when_the_others_deal():
    world = World()
    ada, ben = (seated(world, name, "family max-rounds=1", settings=PHONE) for name in ("Ada", "Ben"))
    ada.until(lambda: ada.table.felt)
    while not (ada.table.results and ben.table.results):
        for child in (ada, ben):
            if child.actions[0] in ("flip", "results"):
                child.do(child.actions[0])
        world.run(1)
    ada.do("rematch", "change_game")
    assert len(ada.view.pages) == 2
    ben.do("rematch")
    ada.until(lambda: ada.table.felt)
    assert ada.view.pages == (ada.table,)
