"""What a projector draws of a tournament."""

from msgspec import Struct


class ScreenView(Struct, frozen=True):
    title: str
