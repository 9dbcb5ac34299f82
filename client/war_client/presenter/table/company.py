"""The parts for dealing with other people at a live table: chat, invitations, and requests to be let in."""

from collections import deque

from msgspec import structs

from war_client.presenter.faces import NO_ANIMAL
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.gathering import has_company
from war_client.presenter.table.part import Offer, Part
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import Reaction, TableView
from war_client.session.session import Event
from war_protocol import club
from war_protocol import messages as m
from war_protocol.pictures import Picture, emoji_of
from war_words import Phrase, tr, tr_as, trn

SET_PHRASES = {
    phrase.word.english: phrase
    for phrase in (
        Picture("👋", Phrase("Hello!")),
        Picture("🍀", Phrase("Good luck!")),
        Picture("🤩", Phrase("Wow!")),
        Picture("😱", Phrase("Oh no!")),
        Picture("😅", Phrase("So close!")),
        Picture("⏳", Phrase("One moment, please.")),
        Picture("👏", Phrase("Good game!")),
        Picture("🔁", Phrase("Again?")),
    )
}
"""The phrases that anyone may say. They are sent in English, and each reader gets their own language and the emoji."""
MOST_REACTIONS = 8
"""How many reactions a view holds. A slow phone skips views, and should still show those that came meanwhile."""


class Chat(Part):
    """Adds what people say to the story, makes a reaction of each set phrase, and offers to reply."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.muted = False
        self._reactions: deque[Reaction] = deque(maxlen=MOST_REACTIONS)

    def hear(self, event: Event | ToCompanion) -> None:
        if not isinstance(event, m.Said) or self.muted:
            return
        story = self.scene.story
        phrase = SET_PHRASES.get(event.text)
        text = phrase.word() if phrase else event.text
        if event.watcher:
            story.say(tr("{name} (watching) says: {text}", name=event.name, text=text))
        else:
            story.say(tr("{name} says: {text}", name=event.name, text=text))
        if phrase:
            self._reactions.append(Reaction(story.lines[-1].number, phrase.emoji, emoji_of(event.animal) or NO_ANIMAL))

    def add_to(self, view: TableView) -> TableView:
        return structs.replace(view, reactions=tuple(self._reactions))

    def offers(self) -> list[Offer]:
        table = self.scene.table
        if table and table.you is None:
            return [self.scene.dialog_offer("chat", tr_as("action", "cheer"))]
        if table and (has_company(table) or table.watchers):
            return [self.scene.dialog_offer("chat", tr_as("action", "chat"))]
        return []


class InvitePhones(Part):
    """Lets the server's host open it to browsers, from any table that is not a tournament's."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def offers(self) -> list[Offer]:
        if self.scene.table and self.scene.table.tournament:
            return []
        return [self.scene.dialog_offer("invite", tr_as("action", "invite phones"), main=False)]


class RequestNews(Part):
    """Tells the server's host, who is busy at a table, when someone asks to be let in."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._waiting = 0

    def hear(self, event: Event | ToCompanion) -> None:
        if isinstance(event, club.Standings):
            if event.requests > self._waiting:
                self.scene.story.say(asking_to_be_let_in(event.requests))
            self._waiting = event.requests


def asking_to_be_let_in(count: int) -> str:
    return trn(
        "{count} player asks to be let in: see Host's menu in the lobby.",
        "{count} players ask to be let in: see Host's menu in the lobby.",
        count,
    )
