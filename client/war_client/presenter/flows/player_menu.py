"""The player's own menu. The presenter runs it over whatever flow is up, so it yields pages and awaits no replies."""

from war_client.presenter.context import Context, Flow, SwitchPlayer
from war_client.presenter.flows.identity import ask_for_a_free_name, ask_is_this_you, ask_name, await_reply
from war_client.presenter.flows.items import ok_item
from war_client.presenter.flows.language import choose_language, language_items
from war_client.presenter.menu import Menu, nothing, pick
from war_client.presenter.own_player import OwnPlayer
from war_client.presenter.progress_page import OwnProgressPage
from war_client.presenter.sign_in_pages import FacesPage, PicturesPage, alphabetical
from war_client.presenter.view import Item
from war_client.session.membership import Membership
from war_protocol import club
from war_protocol import messages as m
from war_protocol.pictures import ANIMALS, Pictures, emoji_of
from war_words import Phrase, tr, tr_as


def player_menu(context: Context, player: OwnPlayer) -> Flow[None]:
    """Show the menu once, and do what is picked. Raises SwitchPlayer if someone else is to play."""
    membership = player.membership
    text = []
    if player.offers_pictures:
        text.append(tr("With 3 secret pictures, you can be yourself on any device."))
    if membership.asking_to_be:
        text.append(tr("The host has not answered yet."))
    elif isinstance(membership.host_answer, m.Error):
        text.append(membership.host_answer.text)
    selected = "pictures" if player.offers_pictures else None
    player.offers_pictures = False
    picture = emoji_of(membership.animal)
    languages = language_items(context.settings)
    menu = Menu(membership.name, lambda: text, lambda: _items(player) + languages, selected, picture=picture)
    menu.live_title = lambda: membership.name
    picked = yield menu
    match picked:
        case "someone_else" | "let_in":
            if (yield from confirm_switching(player)):
                context.let_in_as = player.let_in_as if picked == "let_in" else None
                raise SwitchPlayer
        case "name":
            yield from change_name(context, membership)
        case "animal":
            yield from _change_animal(player)
        case "pictures":
            yield from _change_pictures(context, membership)
        case "language":
            if change := (yield from choose_language(context)):
                context.story.clear()
                context.post(change)
        case "progress":
            yield OwnProgressPage(player.session, player.is_playing)


def _items(player: OwnPlayer) -> list[Item]:
    name = Item("name", tr("Change my name"), picture="📝")
    if not player.membership.knows_devices:
        return [name]
    items = [
        Item("someone_else", tr("Someone else"), tr("let another person play"), picture="👋"),
        *([] if player.membership.you.name_fixed else [name]),
        Item("animal", tr("Change my animal"), picture="🐾"),
        Item("pictures", tr("Secret pictures"), picture="🔑"),
    ]
    if player.membership.has_progress:
        items.append(Item("progress", tr("My progress"), picture="📈"))
    if face := player.let_in_as:
        label = tr("Play as {name}", name=face.name)
        items.append(Item("let_in", label, tr("the host has let you in"), picture=emoji_of(face.animal)))
    return items


def confirm_switching(player: OwnPlayer) -> Flow[bool]:
    """Return whether to let someone else play. It asks only if that could cost this player a match."""
    if player.is_in_a_tournament:
        cost = Phrase("{name} is in the tournament, and loses any match that they are away for.")
    elif player.is_playing:
        cost = Phrase("{name} is in a match. The seat is kept, but the match may go on without them.")
    else:
        return True
    items = [Item("stay", tr("Keep playing"), icon="▶️"), Item("switch", tr("Change player anyway"), icon="👋")]
    picked = yield Menu(tr("Change player now?"), lambda: [cost(name=player.membership.name)], lambda: items)
    return bool(picked == "switch")


def change_name(context: Context, membership: Membership) -> Flow[None]:
    text = [tr("What shall we call you here?")]
    if membership.knows_devices:
        text.append(tr("You keep your score. To let another person play, go back and pick Someone else."))
    name = yield from ask_name(context, tr("Change my name"), *text, default=membership.name)
    while name and name != membership.name:
        membership.rename(name)
        reply = yield from await_reply(membership)
        if isinstance(reply, club.You):
            return
        if isinstance(reply, club.Taken) and reply.owner and membership.knows_devices:
            yield from _offer_to_become(context, membership, reply.owner)
            name = yield from ask_name(context, tr("Change my name"), *text, default=membership.name)
        elif isinstance(reply, club.Taken):
            name = yield from ask_for_a_free_name(context, reply)
        else:
            name = yield from ask_name(context, tr("Not that name"), reply.text)


def _offer_to_become(context: Context, membership: Membership, owner: club.Face) -> Flow[None]:
    """Ask whether this person is the owner of the name that they want. If so, raise SwitchPlayer to sign them in."""
    answer = yield from ask_is_this_you(membership, owner, Item("no", tr("No, pick another name"), picture="📝"))
    if answer == "yes" and context.player and (yield from confirm_switching(context.player)):
        context.claims_to_be = owner
        raise SwitchPlayer


def _animals_of_others(player: OwnPlayer) -> set[str]:
    """The animals of the other people who are here, or have a seat at our table."""
    table = player.session.table
    people: list[club.Neighbour | m.Sitter] = [*player.membership.here.people, *(table.seats if table else ())]
    return {person.animal for person in people if person.player != player.membership.player_id}


def _change_animal(player: OwnPlayer) -> Flow[None]:
    membership = player.membership
    taken = _animals_of_others(player)
    items = [
        Item(id, animal.word(), tr_as("animal", "taken") if id in taken else "", picture=animal.emoji)
        for id, animal in ANIMALS.items()
    ]
    items.sort(key=lambda item: alphabetical(item.label))
    if animal := (yield FacesPage(tr("Change my animal"), nothing, lambda: items, membership.animal)):
        membership.request(club.Edit(animal=animal))
        if isinstance(reply := (yield from await_reply(membership)), m.Error):
            yield pick(tr("That did not work"), [ok_item()], reply.text)


def _change_pictures(context: Context, membership: Membership) -> Flow[None]:
    new: Pictures | None = None
    while True:
        old: Pictures | None = ()
        if membership.you.has_pictures:
            old = yield PicturesPage(tr("Your old pictures"), tr("What are they now? If you forgot, ask the host."))
        if old is None or not (new := new or (yield from _choose_pictures(context))):
            return
        membership.request(club.Edit(pictures=new, old_pictures=old))
        reply = yield from await_reply(membership)
        if not isinstance(reply, m.Error):
            yield pick(tr("Your pictures are saved"), [ok_item()], tr("Remember them, and tell nobody."))
            return
        if reply.reason != "wrong_pictures":
            yield pick(tr("That did not work"), [ok_item()], reply.text)
            return
        context.notice = reply.text


def _choose_pictures(context: Context) -> Flow[Pictures | None]:
    """Ask for new pictures twice, since a slip of the finger is never shown."""
    while True:
        pictures: Pictures | None = yield PicturesPage(tr("New secret pictures"), tr("Choose 3, and remember them."))
        if pictures is None:
            return None
        repeated = yield PicturesPage(tr("Once more"), tr("Choose the same 3, in the same order."))
        if repeated == pictures:
            return pictures
        if repeated:
            context.notice = tr("Those were not the same. Start again.")
