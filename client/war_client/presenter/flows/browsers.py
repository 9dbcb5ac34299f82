"""Opening a hosted server to browsers, and showing its address and QR code."""

from collections.abc import Callable, Sequence

from war_client.presenter.context import Context, Flow
from war_client.presenter.menu import Menu, pick
from war_client.presenter.requests import OpenToBrowsers
from war_client.presenter.view import Item, QrCode
from war_protocol.text import Address, parse_address
from war_shell import Failure
from war_words import listed, tr


def invite_browsers(context: Context, seated: Callable[[], Sequence[str]] = tuple) -> Flow[None]:
    """Start serving the page if need be, and show how to reach it. `seated` gives the names of those who have come.

    The links are worked out at each redraw, since this computer's address may change while they are on show.
    """
    done = [Item("done", tr("Done"))]
    try:
        context.web_port = context.web_port or (yield OpenToBrowsers())
    except Failure as error:
        yield pick(tr("Phones cannot join"), done, str(error))
        return

    def text() -> list[str]:
        lines = [tr("Open this in a browser:"), *_links(context)[:2], tr("For a television, add /screen")]
        if not context.lan:
            lines.append(tr("This computer is not on a network, so phones cannot reach it yet."))
        if names := seated():
            lines += ["", tr("Here: {names}.", names=listed(names))]
        return lines

    def qr_code() -> QrCode | None:
        if not context.lan:
            return None
        return QrCode(_links(context)[0], tr("Join the same Wi-Fi, and point a camera at the code."))

    yield Menu(tr("Invite phones and tablets"), text, lambda: done, qr_code=qr_code)


def browsers_invitation(context: Context) -> str:
    """The line in the host's waiting room and lobby that says how to invite phones."""
    if not context.web_port:
        return context.settings.instruction(
            keys=tr("Press I to invite phones and tablets."),
            lines=tr("Type I to invite phones and tablets."),
            touch="",  # a browser cannot host
        )
    link = _links(context)[0]
    return context.settings.instruction(
        keys=tr("Press I to invite phones to {link}", link=link),
        lines=tr("Type I to invite phones to {link}", link=link),
        touch="",
    )


def _links(context: Context) -> list[str]:
    hosts = [parse_address(address).host for address in context.lan] or ["127.0.0.1"]
    return [f"http://{Address(host, context.web_port)}" for host in hosts]
