"""Opening a hosted server to browsers, and showing the way in."""

from collections.abc import Callable, Sequence

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow
from war_client.presenter.menu import Menu, pick
from war_client.presenter.requests import OpenToBrowsers
from war_client.presenter.view import Item, QrCode
from war_protocol.text import Address, parse_address
from war_shell import Failure


def invite_browsers(context: Context, seated: Callable[[], Sequence[str]] = tuple) -> Flow[None]:
    """The address follows this computer's while it is on show."""
    done = [Item("done", "Done")]
    try:
        context.web_port = context.web_port or (yield OpenToBrowsers())
    except Failure as error:
        yield pick("Phones cannot join", done, str(error))
        return

    def text() -> list[str]:
        lines = ["Open this in a browser:", *_links(context)[:2], "For a television, add /screen"]
        if not context.lan:
            lines.append("This computer is not on a network, so phones cannot reach it yet.")
        if names := seated():
            lines += ["", f"Here: {sentences.listed(names)}."]
        return lines

    def qr_code() -> QrCode | None:
        return (
            QrCode(_links(context)[0], "Join the same Wi-Fi, and point a camera at the code.") if context.lan else None
        )

    yield Menu("Invite phones and tablets", text, lambda: done, qr_code=qr_code)


def browsers_invitation(context: Context) -> str:
    """A line for the host's waiting room and lobby."""
    if context.web_port:
        return f"{context.settings.to_invite} to invite phones to {_links(context)[0]}"
    return f"{context.settings.to_invite} to invite phones and tablets."


def _links(context: Context) -> list[str]:
    hosts = [parse_address(address).host for address in context.lan] or ["127.0.0.1"]
    return [f"http://{Address(host, context.web_port)}" for host in hosts]
