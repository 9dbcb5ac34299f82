"""The host's class list: who is on it, their secret pictures, and whether anyone else may play."""

import re
from collections.abc import Iterable, Sequence

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_orders import carry_out, carry_out_if_sure, fetch
from war_client.presenter.flows.host_people import sentence_naming, with_animal
from war_client.presenter.flows.host_requests import RequestLine
from war_client.presenter.menu import Menu, ask, pick
from war_client.presenter.view import Item
from war_protocol import host_commands as h
from war_protocol.names import alike, clean_name
from war_protocol.pictures import SECRET_PICTURES, Pictures
from war_words import Phrase, Plural, tr, trn

_SEPARATORS = re.compile(r"[,;\n\r\t،؛、，；]")


def manage_class(context: Context, requests: RequestLine) -> Flow[None]:
    """Show the class list until the host goes back. The host is here while a class signs in, so requests are too."""
    picked = None
    while class_list := (yield from fetch(context, h.ShowClass(), h.ClassList)):
        yield from requests.move_on()
        pupils = {f"pupil {pupil.name}": pupil for pupil in class_list.pupils}
        picked = yield _class_menu(class_list, pupils, requests, picked)
        if picked is None:
            return
        if picked == "add":
            yield from _add_names(context)
        elif picked == "close":
            yield from carry_out(context, h.CloseList(not class_list.closed))
        elif picked in pupils:
            yield from _manage_pupil(context, pupils[picked])
        else:
            yield from requests.agree(picked)


def _class_menu(
    class_list: h.ClassList, pupils: dict[str, h.Pupil], requests: RequestLine, selected: str | None
) -> Menu:
    def items() -> list[Item]:
        return [
            Item("add", tr("Add names"), tr("one at a time, or several at once")),
            _closing_item(class_list.closed),
            requests.item(),
            *(Item(id, with_animal(each.name, each.animal), _spelt(each.pictures)) for id, each in pupils.items()),
        ]

    return Menu(tr("Class list"), lambda: [_summary(class_list)], items, selected)


def _summary(class_list: h.ClassList) -> str:
    count = len(class_list.pupils)
    size = trn("The list has {count} name.", "The list has {count} names.", count)
    who_may_play = tr("Only the class may play.") if class_list.closed else tr("Others may play too.")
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
            question = tr("New pictures for {name}?", name=name)
            cost = tr("The old ones will stop working.")
            yield from carry_out_if_sure(context, h.NewPictures(name), question, tr("Yes: Give new pictures"), cost)
        case "unlist":
            yield from carry_out(context, h.Unlist(name))


# Adding names


def _add_names(context: Context) -> Flow[None]:
    """Take names, show how they were read, and add them if the host agrees."""
    names = yield from _type_names(context, [])
    while names:
        items = [
            Item("add", trn("Add this {count} name", "Add these {count} names", len(names))),
            Item("more", tr("Type more names")),
            Item("drop", tr("Leave one out")),
        ]
        match (yield pick(tr("Are these the names?"), items, _numbered(names))):
            case "add":
                yield from _add_all(context, names)
                return
            case "more":
                names = yield from _type_names(context, names)
            case "drop":
                unwanted = yield pick(tr("Leave one out"), [Item(name, name) for name in names])
                names = [name for name in names if name != unwanted]
            case _:
                return


def _type_names(context: Context, names: list[str]) -> Flow[list[str]]:
    """Add to `names` a line at a time, until an empty line. A field may be too short for a whole class."""
    how = tr("Type a name, or several with commas between them. An empty line ends the list.")
    warning: list[str] = []
    while True:
        so_far = [_numbered(names)] if names else []
        typed = yield ask(tr("Add names"), how, *so_far, *warning)
        if not typed:
            return names
        names = _distinct([*names, *_SEPARATORS.split(typed)])
        longest = context.settings.longest_line
        was_full = longest is not None and len(typed) >= longest - 1  # a space at its end has been dropped
        warning = [tr("The field was full, so check the last name.")] if was_full else []


def _distinct(typed: Iterable[str]) -> list[str]:
    """Tidy the names, and leave out blanks and repeats."""
    names: list[str] = []
    for each in map(clean_name, typed):
        if each and not any(alike(each, name) for name in names):
            names.append(each)
    return names


def _numbered(names: Sequence[str]) -> str:
    return ", ".join(tr("{number}. {name}", number=number, name=name) for number, name in enumerate(names, 1))


def _add_all(context: Context, names: Sequence[str]) -> Flow[None]:
    """Add each name, and leave a notice of how many were added, and which were refused."""
    refused = []
    reasons = []
    for name in names:
        if not (yield from carry_out(context, h.Add(name))):
            refused.append(name)
            reasons.append(context.notice)
    added = len(names) - len(refused)
    sentences = [trn("Added {count} name.", "Added {count} names.", added)]
    if refused:
        some_of_them = Plural("Not added: {names} and {count} more.", "Not added: {names} and {count} more.")
        sentences += [sentence_naming(refused, Phrase("Not added: {names}."), some_of_them), reasons[0]]
        context.notice = " ".join(sentences)
    else:
        context.tell_good_news(sentences[0])
