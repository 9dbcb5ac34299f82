"""Following a match: its snapshots, reveals, questions and end, and what must be sent again after a drop."""

from war_client.session.state import SessionState
from war_client.session.tracker import MatchTracker, require
from war_game.events import Ask, Reveal
from war_protocol import messages as m
from war_protocol.verify import Evidence


def flip(session: SessionState, match: MatchTracker, upto: int) -> None:
    """Let our cards be turned as far as reveal number `upto`, unless we already have."""
    if match.record is None and upto > match.flipped:
        match.flipped = upto
        session.send(m.Flip(upto))


def take_snapshot(session: SessionState, snapshot: m.Snapshot) -> None:
    """Start following a match, or catch up with ours after a drop."""
    match, reveals = session.match, snapshot.reveals
    if match and match.id == snapshot.match and match.record:
        return
    if not match or match.id != snapshot.match:
        _take_over(session, snapshot)
        commit = session.ticket.commit if session.ticket else None
        match = MatchTracker(snapshot, Evidence(snapshot.match, snapshot.you, commit, session.abandoned_deals))
        session.match = match
        if session.table:
            match.note_players(session.table)
        session.abandoned_deals = []
        session.consents = False
    elif reveals[0].n <= match.now.n + 1 <= reveals[-1].n + 1:  # we can go on from where we were
        match.ask = None
        match.present = reveals[-1].n
        _carry_on(session, match, [reveal for reveal in reveals if reveal.n > match.now.n])
        return
    match.present = reveals[-1].n
    match.see(reveals[0])
    _note_seen(session, reveals[0].n)
    session.listener(snapshot)
    _carry_on(session, match, reveals[1:])


def _take_over(session: SessionState, snapshot: m.Snapshot) -> None:
    """Make a match ours if it was dealt to our player on another device. A bot trusts only a deal that it saw."""
    is_bot = isinstance(session.wish, m.Join) and session.wish.bot
    saw_the_deal = session.table is not None and session.table.you is not None and session.table.phase == "dealing"
    if snapshot.commit and session.ticket and not (session.ticket.commit or is_bot or saw_the_deal):
        require(snapshot.commit.id == snapshot.match, "snapshot")
        session.store_commit(snapshot.commit, taken_over=True)


def _carry_on(session: SessionState, match: MatchTracker, reveals: list[Reveal]) -> None:
    """Take the reveals that we missed, and send again whatever a drop may have lost."""
    match.evidence.stood_in |= session.resuming
    for reveal in reveals:
        require(reveal.n == match.now.n + 1, "snapshot")
        take_reveal(session, match, reveal)
    if match.reconnects and match.flipped > match.now.n:  # the server discards unused flips at a drop
        session.send(m.Flip(match.flipped))
    if session.ticket and session.ticket.resigned and match.in_play:  # our resignation may have been lost in the drop
        session.send(m.Resign())
    if match.would_finish and match.in_play:  # a server that crashed has forgotten our offer
        session.send(m.Finish(True))


def take_reveal(session: SessionState, match: MatchTracker, reveal: Reveal) -> None:
    """Take the next reveal, and tell the listener."""
    match.see(reveal)
    _note_seen(session, reveal.n)
    # A reveal without cards, such as a resignation, may have used up our flip.
    if not reveal.cards and match.flipped == reveal.n:
        flip(session, match, reveal.n + 1)
    session.listener(reveal)


def _note_seen(session: SessionState, n: int) -> None:
    if session.ticket:
        session.ticket.seen = n


def take_end(session: SessionState, match: MatchTracker, end: m.End) -> None:
    """Verify the finished match, and tell the listener."""
    match.evidence.resigned = bool(session.ticket and session.ticket.resigned)
    match.evidence.agreed_to_finish = bool(session.ticket and session.ticket.agreed_to_finish)
    match.evidence.taken_over = bool(session.ticket and session.ticket.taken_over)
    match.end(end.record)
    session.listener(end)  # first, so that the replay is saved before the ticket is given up
    if session.match is match:  # the listener may have left the table
        session.store_commit(None)


def take_prompt(session: SessionState, match: MatchTracker, message: Ask | m.Waiting | m.Defaulted) -> bool:
    """Take a question or a notice about the next reveal. Return whether the listener should hear of it."""
    if isinstance(message, Ask) and match.has_answered(message):
        session.send(m.Choose(message.n, match.evidence.choices[message.n]))  # our answer was lost on the way
        return False
    match.hear(message)
    return True
