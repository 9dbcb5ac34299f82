"""Telling a trusted server who is playing, and finding a name that it will take."""

from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.menu import ask, pick
from war_client.presenter.view import Item
from war_client.session.membership import Membership
from war_protocol import club
from war_protocol import messages as m
from war_protocol.names import clean_name
from war_shell import Failure


def introduce(
    context: Context, membership: Membership, secret: bytes, name: str, rename: bool = False, insist: bool = True
) -> Flow[bool]:
    """Return whether the server has taken a name, or else the person gave up. Without `insist`, a lock ends it too."""
    while name:
        notice = context.notice
        membership.identify(secret, name, rename)
        yield Until(lambda: membership.reply)
        context.notice, reply = notice, membership.reply  # a refusal is told below
        if isinstance(reply, club.Taken):
            name = yield from _instead_of_taken(context, reply)
        elif not isinstance(reply, m.Error):
            return True
        elif reply.code == "locked" and not insist:
            break
        elif context.settings.scripted:
            raise Failure(reply.message)
        elif reply.code == "locked":
            if not (yield pick("The door is locked", [Item("again", "Try again")], reply.message)):
                break
        else:
            name = clean_name((yield ask("Not that name", reply.message)) or "")
    return False


def _instead_of_taken(context: Context, taken: club.Taken) -> Flow[str]:
    if context.settings.scripted:
        return taken.free
    typed = yield ask(
        "That name is taken",
        f"Someone here is already called {taken.name}. If that is really you, the host can hand the name over.",
        f"Will you be {taken.free}, or type another name?",
        default=taken.free,
    )
    return "" if typed is None else clean_name(typed) or taken.free
