"""Reads a table out, and takes the lines typed at it."""

from war_client.plain.animals import animal_word, with_animal
from war_client.plain.reader import Reader, Voice, numbers_in
from war_client.presenter import intents
from war_client.presenter.intents import Intent
from war_client.presenter.view import ActionId, TableView, View
from war_protocol.text import fold
from war_words import Phrase, listed, tr

STANDINGS_KEY = Phrase("S standings")
"""How the list of keys names the one that plain mode answers by itself."""


class TableReader(Reader[TableView]):
    def __init__(self, voice: Voice, scripted: bool) -> None:
        super().__init__(voice)
        self.scripted = scripted
        self.story_told = 0  # the number of the last line that was said
        self._keys_told = ""  # the stage whose keys were last listed
        self._rules_told: tuple[str, ...] = ()
        self._results_told = False
        self._company_told: list[str] = []
        self._holdup_told = ""

    def tell_story(self, table: TableView | None) -> None:
        for line in table.story if table else ():
            self.story_told = line.number
            self.voice.say(line.spoken)
        if not (table and table.results):
            self._results_told = False

    def tell(self, view: View, page: TableView) -> None:
        if page.results and not self._results_told:
            self._results_told = True
            self.voice.say("\n".join(page.results.spoken))
        if page.felt and page.felt.rules != self._rules_told:
            self._rules_told = page.felt.rules
            self.voice.say(" ".join(tr("{rule}.", rule=rule) for rule in page.felt.rules))
        if not self.scripted:  # a script's output must not depend on who else is about
            self._tell_company(page)
            self._tell_holdup(page)
        if page.title and page.stage != self._keys_told:
            self._keys_told = page.stage
            self.voice.say(_keys_line(page))
        self.voice.prompt(view.id if page.choice else None, page.prompt.spoken)

    def _tell_company(self, page: TableView) -> None:
        """Between matches, say the animals of those at the table and who is elsewhere, whenever either changes."""
        if page.felt:
            return
        chairs = page.room.chairs if page.room else ()
        names = [with_animal(chair.name, chair.animal) for chair in chairs if animal_word(chair.animal)]
        lines = [tr("At this table: {names}.", names=listed(names)) if len(names) > 1 else "", page.elsewhere]
        for line in lines:
            if line and line not in self._company_told:
                self.voice.say(line)
        self._company_told = lines

    def _tell_holdup(self, page: TableView) -> None:
        if page.holdup and page.holdup != self._holdup_told:
            self.voice.say(page.holdup)
        self._holdup_told = page.holdup

    def take(self, view: View, page: TableView, line: str) -> Intent | None:
        if fold(line) in ("s", "standings"):
            self.voice.say(page.standing or tr("No cards have been dealt yet."))
            return None
        if not line and page.results and self.scripted:
            return intents.Do(view.id, "leave")
        intent = _intent_for(view.id, page, line)
        if isinstance(intent, intents.Submit):  # the same wrong answer twice gets the same hint twice
            self.voice.forget_prompt()
        elif not intent:
            self.voice.say(tr("That is not one of the choices.") if line else tr("There is nothing to do just now."))
            self.voice.forget_prompt()
            self._keys_told = ""
            self.tell(view, page)
        return intent

    def awaits_line(self, page: TableView) -> bool:
        return page.awaits_you

    def takes_early(self, page: TableView, line: str) -> bool:
        return _named_action(page, line) is not None


def _intent_for(view: int, table: TableView, line: str) -> Intent | None:
    if table.choice and table.choice.kind == "answer" and not _named_action(table, line):
        return intents.Submit(view, line)
    if table.choice and (numbers := numbers_in(line)) is not None:
        return intents.Numbers(view, numbers)
    action = _named_action(table, line or "enter")
    return intents.Do(view, action) if action else None


def _named_action(table: TableView, line: str) -> ActionId | None:
    word = "q" if fold(line) in ("quit", "exit") else fold(line)
    for action in table.actions:
        if word in (*action.keys, action.id, fold(action.label)):
            return action.id
    return None


def _keys_line(table: TableView) -> str:
    keys = [f"{action.key_name} {action.label}" for action in table.actions if "enter" not in action.keys]
    if table.stage == "playing":
        keys.append(STANDINGS_KEY())
    return tr("Type a letter and Enter: {keys}.", keys=", ".join(keys))
