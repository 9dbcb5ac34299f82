"""The kinds of page that the terminal shows. To show another, add a line here."""

from typing import Any

from war_client.presenter.picker_view import GamesView, NumbersView
from war_client.presenter.progress_view import ProgressView
from war_client.presenter.view import FacesView, MenuView, PageView, PicturesView, TableView
from war_client.terminal import sign_in
from war_client.terminal.menu_keys import menu_hints, menu_intent
from war_client.terminal.menus import draw_menu
from war_client.terminal.page_kind import PageKind
from war_client.terminal.progress import draw_progress, progress_hints, progress_intent
from war_client.terminal.table import draw_table
from war_client.terminal.table_keys import table_hints, table_intent

KINDS: dict[type[PageView], PageKind[Any]] = {
    MenuView: PageKind[MenuView](draw_menu, menu_hints, menu_intent, takes_text=lambda menu: menu.typed, scrolls=True),
    GamesView: PageKind[GamesView](draw_menu, menu_hints, menu_intent),
    NumbersView: PageKind[NumbersView](draw_menu, menu_hints, menu_intent),
    FacesView: PageKind[FacesView](sign_in.draw_faces, sign_in.faces_hints, sign_in.faces_intent),
    PicturesView: PageKind[PicturesView](sign_in.draw_pictures, sign_in.pictures_hints, sign_in.pictures_intent),
    ProgressView: PageKind[ProgressView](draw_progress, progress_hints, progress_intent, scrolls=True),
    TableView: PageKind[TableView](draw_table, table_hints, table_intent),
}
