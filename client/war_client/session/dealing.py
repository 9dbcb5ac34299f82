"""A session's side of a deal: agreeing to it, and the exchange that makes its shuffle fair."""

from war_client.session.state import SessionState
from war_client.session.tracker import require
from war_protocol import messages as m
from war_protocol.fairness import Commit
from war_words import tr


def withdraws_consent(session: SessionState, table: m.Table) -> bool:
    """Whether this news means that our agreement to the next deal no longer stands, as when the game is changed."""
    old = session.table
    if not old or old.you is None or table.you is None or table.phase != "waiting" or table.seats[table.you].ready:
        return False
    was_ready = old.phase == "waiting" and old.seats[old.you].ready
    return table.rules != old.rules or (was_ready and not session.resuming)


def send_ready(session: SessionState) -> None:
    """Tell the server that we agree to a deal, with the hash of a new secret for its shuffle."""
    session.consents = True
    session.send(m.Ready(session.secret.fresh_hash()))


def answer_commit(session: SessionState, commit: Commit) -> None:
    """Open our secret to the server, if its commitment includes that secret's hash."""
    table, ticket = session.table, session.ticket
    if not (table and ticket and table.you is not None):
        return
    if commit == ticket.commit:  # it is repeated after a drop, so our answer may have been lost
        if session.secret.opened:
            session.send(m.Open(session.secret.opened))
    elif session.secret.is_in(commit, table.you):
        require(commit.rules == table.rules and len(commit.names) == len(commit.hashes), "commit")
        session.secret.open()
        session.consents = True
        session.store_commit(commit)
        session.send(m.Open(session.secret.opened))
    else:
        session.listener(
            m.Error("unfair", tr("The server's commitment lacks our fresh randomness, so we did not open."))
        )


def deal_again(session: SessionState) -> None:
    """Note that the server has abandoned a deal, and agree to the next."""
    if session.ticket and session.ticket.commit:
        session.abandoned_deals.append(session.ticket.commit.id)
    session.store_commit(None)
    send_ready(session)
