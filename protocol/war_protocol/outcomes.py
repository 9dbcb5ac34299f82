"""What a server says when it has carried out one of the host's commands."""

from enum import Enum

from war_words import Phrase, Plural


class Outcome(Enum):
    """An outcome's name goes on the wire as a `reason`, so it must differ from every name in `Reason`."""

    person_removed = Phrase("Removed {name}.")
    entrant_removed = Phrase("{name} is not here, and is taken out of the tournament.")
    person_banned = Phrase("Banned {name}.")
    person_banned_while_unlocked = Phrase("Banned {name}. To stop them coming back as someone new, lock the server.")
    only_name_banned = Phrase("Nobody is called {name}, so only that name is banned.")
    unbanned = Phrase("{name} is no longer banned.")
    now_locked = Phrase("Locked: only those who have been here before can play.")
    now_unlocked = Phrase("Unlocked.")
    renamed = Phrase("{old} is now called {new}.")
    name_released = Phrase("The next device to ask for the name {name} gets it, and its record.")
    release_undone = Phrase("The name {name} no longer goes to the next device that asks for it.")
    let_in = Phrase("That device can now play as {name}.")
    let_in_and_listed = Phrase("{name} can come in, and is now on the class list, which has their secret pictures.")
    denied = Phrase("That device cannot play as {name}.")
    listed = Phrase("{name} is on the class list. Their secret pictures are {pictures} ({numbers}).")
    unlisted = Phrase("{name} is off the class list, and keeps their record.")
    list_closed = Phrase(
        "Only those on the class list can play now. Others may first finish a match or tournament that they are in."
    )
    unblocked = Phrase("They can try their secret pictures again now.")
    list_open = Phrase("People who are not on the class list can play too.")
    new_pictures = Phrase("The secret pictures of {name} are now {pictures} ({numbers}).")
    all_reset_but_class = Phrase("Every record is erased. The class list, bans and the lock stay as they were.")
    merged = Phrase("{other} is now {name}, with that record.")
    forgotten = Phrase("Forgot {name}.")
    all_reset = Phrase("Every record is erased. Bans and the lock stay as they were.")
    all_reset_while_locked = Phrase(
        "Every record is erased. Bans and the class list stay as they were. The server is still locked, so anyone else "
        "who is not here now has to ask to be let in, until you unlock it."
    )
    tables_cleared = Plural("Erased {count} abandoned table.", "Erased {count} abandoned tables.")
    limit_noted = Phrase("The host will be told.")
    league_open = Phrase("The sign-up is open for a league of {game}.")
    knockout_open = Phrase("The sign-up is open for a knockout of {game}.")
    league_starts = Plural(
        "The league starts: {players} players, {count} round.", "The league starts: {players} players, {count} rounds."
    )
    knockout_starts = Plural(
        "The knockout starts: {players} players, {count} round.",
        "The knockout starts: {players} players, {count} rounds.",
    )
    round_ending = Phrase("This round's matches are ending.")
    tournament_put_away = Phrase("The tournament is off the screens. Its places are kept.")
    tournament_off = Phrase("The tournament is off.")
