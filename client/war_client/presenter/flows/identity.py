"""Telling a trusted server who is playing, and finding a name that it will take."""

from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.menu import ask, pick
from war_client.presenter.view import Item
from war_client.session.membership import Membership
from war_protocol import club
from war_protocol import messages as m
from war_protocol.names import clean_name
from war_shell import Failure
from war_words import tr


def introduce(
    context: Context, membership: Membership, secret: bytes, name: str, rename: bool = False, insist: bool = True
) -> Flow[bool]:
    """Tell the server who is playing, and ask for another name for as long as it refuses the one given.

    Return True once it accepts a name, or False if the person gives up. If the server is locked, they are offered
    another try only with `insist`.
    """
    while name:
        notice = context.notice
        membership.identify(secret, name, rename)
        yield Until(lambda: membership.reply)
        context.notice = notice  # a refusal has set it, but is shown in a menu below
        reply = membership.reply
        if isinstance(reply, club.Taken):
            name = yield from _ask_for_another_name(context, reply)
        elif not isinstance(reply, m.Error):
            return True
        elif reply.code == "locked" and not insist:
            break
        elif context.settings.scripted:
            raise Failure(reply.text)
        elif reply.code == "locked":
            if not (yield pick(tr("The door is locked"), [Item("again", tr("Try again"))], reply.text)):
                break
        else:
            name = clean_name((yield ask(tr("Not that name"), reply.text)) or "")
    return False


def _ask_for_another_name(context: Context, taken: club.Taken) -> Flow[str]:
    """Return the name to try in place of one that is taken, or "" if the person gives up."""
    if context.settings.scripted:
        return taken.free
    typed = yield ask(
        tr("That name is taken"),
        tr(
            "Someone here is already called {name}. If that is really you, the host can hand the name over.",
            name=taken.name,
        ),
        tr("Will you be {name}, or type another name?", name=taken.free),
        default=taken.free,
    )
    return "" if typed is None else clean_name(typed) or taken.free
