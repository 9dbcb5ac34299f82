"""Choosing a terminal's language. It must be found by someone who cannot read the one that is being spoken."""

from war_client.presenter.context import Context, Flow
from war_client.presenter.menu import pick
from war_client.presenter.requests import ChangeLanguage
from war_client.presenter.settings import OWN_MENU_KEY, Settings
from war_client.presenter.view import Item
from war_words import language_code, tr

GLOBE = "🌐"


def language_items(settings: Settings) -> list[Item]:
    """The line of a menu that leads to the languages, if this front end offers any."""
    return [Item("language", tr("Language"), _other_names(settings), picture=GLOBE)] if settings.languages else []


def language_hint(settings: Settings) -> list[str]:
    """The same for a screen that asks for a name, where the languages are reached by typing a sign."""
    return [f"{OWN_MENU_KEY} = {_other_names(settings)}"] if settings.languages else []


def _other_names(settings: Settings) -> str:
    return ", ".join(name for code, name in settings.languages.items() if code != language_code())


def choose_language(context: Context) -> Flow[ChangeLanguage | None]:
    """Ask for a language, and return the request that changes to it."""
    items = [Item(code, name, alias=code.lower()) for code, name in context.settings.languages.items()]
    menu = pick(tr("Language"), items, selected=language_code())
    menu.picture = GLOBE
    code = yield menu
    return ChangeLanguage(code) if code else None
