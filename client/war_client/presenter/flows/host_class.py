"""The host's class list: who is on it, their secret pictures, and whether anyone else may play."""

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_names import add_names, add_names_from_file
from war_client.presenter.flows.host_orders import carry_out, fetch
from war_client.presenter.flows.host_people import give_new_pictures, with_animal
from war_client.presenter.flows.host_requests import RequestLine
from war_client.presenter.menu import Menu, ask, pick
from war_client.presenter.view import Item
from war_protocol import host_commands as h
from war_protocol.host_words import CARDS, SaveCards, unquoted
from war_protocol.pictures import SECRET_PICTURES, Pictures
from war_words import tr, trn


def manage_class(context: Context, requests: RequestLine) -> Flow[None]:
    """Show the class list until the host goes back. The host is here while a class signs in, so requests are too."""
    picked = None
    while class_list := (yield from fetch(context, h.ShowClass(), h.ClassList)):
        yield from requests.move_on()
        pupils = {f"pupil {pupil.name}": pupil for pupil in class_list.pupils}
        picked = yield _class_menu(context, class_list, pupils, requests, picked)
        if picked is None:
            return
        if picked == "add":
            yield from add_names(context)
        elif picked == "file":
            yield from add_names_from_file(context)
        elif picked == "cards":
            if not context.settings.host_files:  # a browser fetches them by itself
                yield from _save_cards(context)
        elif picked == "close":
            yield from carry_out(context, h.CloseList(not class_list.closed))
        elif picked in pupils:
            yield from _manage_pupil(context, pupils[picked])
        else:
            yield from requests.agree(picked)


def _class_menu(
    context: Context, class_list: h.ClassList, pupils: dict[str, h.Pupil], requests: RequestLine, selected: str | None
) -> Menu:
    def items() -> list[Item]:
        return [
            *_adding_items(context),
            *([_cards_item(context)] if pupils else []),
            _closing_item(class_list.closed),
            requests.item(),
            *(Item(id, with_animal(each.name, each.animal), _spelt(each.pictures)) for id, each in pupils.items()),
        ]

    return Menu(tr("Class list"), lambda: [_summary(class_list)], items, selected)


def _adding_items(context: Context) -> list[Item]:
    if context.settings.host_files:
        return [Item("add", tr("Add names"), tr("paste them from a spreadsheet or a document"))]
    return [
        Item("add", tr("Add names"), tr("one at a time, or several at once")),
        Item("file", tr("Read names from a file")),
    ]


def _summary(class_list: h.ClassList) -> str:
    count = len(class_list.pupils)
    size = trn("The list has {count} name.", "The list has {count} names.", count)
    who_may_play = tr("Only the class may play.") if class_list.closed else tr("Play is not limited to the class.")
    return f"{size} {who_may_play}"


def _closing_item(closed: bool) -> Item:
    if closed:
        return Item("close", tr("Let others play too"))
    return Item("close", tr("Let only the class play"))


def _spelt(pictures: Pictures) -> str:
    """Secret pictures in order, each as its emoji, the number that a terminal takes for it, and its word."""
    return ", ".join(f"{SECRET_PICTURES[each].emoji} {each} {SECRET_PICTURES[each].word()}" for each in pictures)


def _manage_pupil(context: Context, pupil: h.Pupil) -> Flow[None]:
    name = pupil.name
    items = [
        Item("pictures", tr("Give new pictures")),
        Item("unlist", tr("Take off the list"), tr("their record stays")),
    ]
    text = tr("Secret pictures: {pictures}", pictures=_spelt(pupil.pictures))
    match (yield pick(with_animal(name, pupil.animal), items, text)):
        case "pictures":
            yield from give_new_pictures(context, name)
        case "unlist":
            yield from carry_out(context, h.Unlist(name))


def _cards_item(context: Context) -> Item:
    folder = context.settings.host_files
    return Item("cards", tr("Sign-in cards"), tr("to print and cut up"), download=folder and f"{folder}/{CARDS}")


def _save_cards(context: Context) -> Flow[None]:
    text = tr("To which file? It replaces earlier cards of that name.")
    if typed := (yield ask(tr("Sign-in cards"), text, default=f"~/{CARDS}")):
        yield from carry_out(context, SaveCards(unquoted(typed)))
