"""Every reason for which a server refuses something."""

from enum import Enum
from typing import Literal

from war_words import Phrase, Plural

Fatal = Literal[
    "bad_frame", "frame_too_large", "version", "hello_first", "timeout", "too_fast", "server_full",
    "replaced", "removed", "shutdown",
]  # fmt: skip
"""The codes after which the server closes the connection."""

Code = Fatal | Literal[
    "bad_message", "bad_request", "out_of_turn", "illegal_choice", "no_seat", "no_table", "table_full",
    "other_rules", "variant_off", "too_many_tables", "too_many_watchers", "slow_down", "not_allowed",
    "unseated", "table_closed", "storage", "locked", "name_refused",
]  # fmt: skip


class Reason(Enum):
    """A reason has a code, which tells a program what to do next, and a sentence for people.

    Its name goes on the wire, so that a client can show the sentence in its own language. Never rename one.
    """

    def __init__(self, code: Code, sentence: Phrase | Plural) -> None:
        self.code = code
        self.sentence = sentence

    # Frames and connections
    frame_too_large = "frame_too_large", Phrase("A frame of {size} bytes is over the limit of {limit}.")
    not_msgpack = "bad_frame", Phrase("A frame is not valid msgpack.")
    no_type = "bad_frame", Phrase("A frame must hold one map with a string under 'type'.")
    server_bug = "bad_frame", Phrase("The server failed to handle that message.")
    unknown_type = "bad_message", Phrase("The server does not know that type of message.")
    bad_fields = "bad_message", Phrase("Bad '{type}' message: {detail}.")
    bad_input = "bad_request", Phrase("{detail}")
    hello_first = "hello_first", Phrase("This is a War server. The first message must be 'hello'.")
    hello_twice = "out_of_turn", Phrase("You have already said hello.")
    old_client = (
        "version",
        Phrase("The client speaks protocol versions {client}, and the server {server}. Upgrade the client."),
    )
    old_server = (
        "version",
        Phrase("The client speaks protocol versions {client}, and the server {server}. Upgrade the server."),
    )
    unencrypted = (
        "version",
        Phrase("This server needs an encrypted connection. Upgrade War, or ask the host to use --allow-plain."),
    )
    silence = "timeout", Phrase("The server has heard nothing from you for too long.")
    too_many_unread = "too_fast", Phrase("Too many messages are waiting for an answer.")
    too_many_messages = "too_fast", Phrase("Too many messages that do not advance a match.")
    server_full = "server_full", Phrase("The server has no room for another connection.")
    address_full = "server_full", Phrase("Your address has too many connections.")
    joined_again = "replaced", Phrase("You have joined again over another connection.")
    seat_taken_up = "replaced", Phrase("Your seat was taken up from another window or machine.")
    shutdown = "shutdown", Phrase("The server has stopped. Matches go on when it starts again.")

    # The store
    cannot_read = "storage", Phrase("The server cannot read its saved matches: {cause}.")
    cannot_save = "storage", Phrase("The server cannot save ({cause}). Try again later.")
    match_waits_for_store = "storage", Phrase("The server cannot save ({cause}). The match waits until it can.")
    store_full = "too_many_tables", Phrase("The server has too many unfinished matches stored to begin another.")
    damaged_match = "no_seat", Phrase("The server's record of that match is damaged, so it cannot go on.")

    # Finding a table
    leave_first = "out_of_turn", Phrase("Leave your table first.")
    rules_too_long = "bad_request", Phrase("Rules take at most {limit} characters.")
    too_many_house_bots = "bad_request", Phrase("A table of {size} has no room for so many house bots.")
    no_such_table = "no_table", Phrase("There is no such table. It may have closed.")
    unknown_code = "no_table", Phrase("No table has the code {code}.")
    other_rules = "other_rules", Phrase("Table {code} plays {game} for up to {size}. Join it with no options.")
    other_rules_or_size = "other_rules", Phrase("Table {code} plays {game} for {size}. Join it with no options.")
    variant_off = "variant_off", Phrase("The host has switched {game} off. Try another, like {other}.")
    all_variants_off = "variant_off", Phrase("The host has switched every game off.")
    too_many_wrong_codes = (
        "slow_down",
        Phrase("Too many unknown table codes have been tried. Wait a moment."),
    )
    table_full = "table_full", Phrase("That table is full, or its match has begun.")
    dealing_again = "table_full", Phrase("That table is dealing again. Try in a few seconds.")
    server_has_too_many_tables = (
        "too_many_tables",
        Plural(
            "The server already has {count} table. Try again later.",
            "The server already has {count} tables. Try again later.",
        ),
    )
    address_has_too_many_tables = "too_many_tables", Phrase("Your address is at too many tables. Leave one first.")
    too_many_watchers = (
        "too_many_watchers",
        Plural("That table already has {count} spectator.", "That table already has {count} spectators."),
    )
    seat_not_held = "no_seat", Phrase("That seat is no longer held: its match ended, and the table went on.")
    seat_given_up = "no_seat", Phrase("Your seat went to someone who was waiting.")
    left_that_match = "no_table", Phrase("You have left that match.")

    # At a table
    not_seated = "out_of_turn", Phrase("You have no seat.")
    match_not_begun = "out_of_turn", Phrase("The match has not begun.")
    match_not_over = "out_of_turn", Phrase("That has to wait until the match is over.")
    ready_already = "out_of_turn", Phrase("You are ready already.")
    no_question = "out_of_turn", Phrase("You have no question to answer before reveal {n}.")
    illegal_choice = "illegal_choice", Phrase("{detail}")
    not_a_house_bot = "not_allowed", Phrase("Only a house bot can be sent away.")
    too_soon_to_start = (
        "not_allowed",
        Plural("Be ready, and give the others {count} second.", "Be ready, and give the others {count} seconds."),
    )
    host_deals = "not_allowed", Phrase("The host says when to deal.")
    too_few_ready = "not_allowed", Phrase("It takes two who are ready. Add a bot, or wait for the others.")
    game_has_fewer_seats = "bad_request", Phrase("Too many are sitting here to play {game}.")
    only_players_pause = "not_allowed", Phrase("Only someone who is still in can pause the clocks.")
    no_pauses_left = "not_allowed", Phrase("You have used all your pauses in this match.")
    only_set_phrases = "not_allowed", Phrase("Say one of these: {phrases}")
    chat_too_fast = "slow_down", Phrase("Wait a moment before you say more.")
    failed_to_shuffle = "unseated", Phrase("Your client failed to take part in the shuffle.")
    everyone_left = "table_closed", Phrase("Everyone has left this table.")
    table_deserted = "table_closed", Phrase("Nobody is at this table.")
    table_bug = "table_closed", Phrase("The server met a bug at this table, and had to close it.")

    # Players
    identified_already = "out_of_turn", Phrase("You have already said who you are.")
    locked = (
        "locked",
        Phrase("This server is locked against newcomers. Ask the host to unlock it, or to put you on the class list."),
    )
    name_banned = "name_refused", Phrase("The host has banned that name. Choose another.")
    name_set_by_host = "name_refused", Phrase("Only the host can change your name now.")
    device_first = "out_of_turn", Phrase("Say which device this is first.")
    sign_in_first = "out_of_turn", Phrase("Sign in first.")
    unknown_player = "name_refused", Phrase("This server no longer knows that player.")
    pictures_needed = "name_refused", Phrase("That takes your secret pictures.")
    wrong_pictures = "name_refused", Phrase("Those are not the right pictures.")
    too_many_guesses = (
        "name_refused",
        Plural(
            "Too many wrong tries. Wait {count} minute, or ask the host.",
            "Too many wrong tries. Wait {count} minutes, or ask the host.",
        ),
    )
    host_needed = "name_refused", Phrase("That player has no secret pictures, so the host has to let you in.")
    host_said_no = "name_refused", Phrase("The host did not let you in as that player.")
    too_many_requests = "slow_down", Phrase("Too many people are waiting for the host. Try again in a moment.")
    request_lapsed = "locked", Phrase("The host has not answered yet. You can ask again.")
    not_on_the_list = "locked", Phrase("Only those on the class list can play here. Ask the host to add you.")
    only_the_class_now = "unseated", Phrase("Only those on the class list can play now. Ask the host to add you.")
    too_many_players = "name_refused", Phrase("There is no room for another new player. Ask the host.")
    device_has_too_many_players = "name_refused", Phrase("This device has made too many players. Ask the host.")
    nobody_stopped = "bad_request", Phrase("No device there is stopped for wrong pictures.")
    no_such_animal = "bad_request", Phrase("There is no such animal.")
    too_few_pictures = "bad_request", Phrase("A secret takes three pictures.")
    banned = "removed", Phrase("The host has banned you from this server.")
    removed = "removed", Phrase("The host has removed you.")
    name_given_away = "removed", Phrase("The host has handed your name to another device.")

    # Tournaments
    no_tournament = "not_allowed", Phrase("There is no tournament now.")
    guest_cannot_enter = "not_allowed", Phrase("A guest cannot enter a tournament.")
    too_late_to_enter = "not_allowed", Phrase("It is too late to enter this tournament.")
    tournament_full = (
        "not_allowed",
        Plural("The tournament is full: it has {count} player.", "The tournament is full: it has {count} players."),
    )
    table_reserved = "table_full", Phrase("That table is kept for a match of the tournament.")
    table_is_a_pairings = "no_table", Phrase("That table is for one match of the tournament.")
    one_match_only = "not_allowed", Phrase("A tournament's table is for its one match.")
    no_pause_in_tournament = "not_allowed", Phrase("The clocks do not stop in a tournament.")
    tournament_called_off = "table_closed", Phrase("The host has called the tournament off.")
    one_forfeits = "table_closed", Phrase("{absent} is not here, and forfeits to {winner}.")
    both_forfeit = "table_closed", Phrase("Neither {first} nor {second} is here, so both forfeit.")

    # The host's commands
    not_the_host = "not_allowed", Phrase("That is not the host's secret.")
    no_such_player = "bad_request", Phrase("No player is called {name}.")
    nobody_here = "bad_request", Phrase("Nobody here is called {name}.")
    nobody_at_that_table = "bad_request", Phrase("Nobody at table {table} is called {name}.")
    ban_whom = "bad_request", Phrase("Say whom to ban.")
    is_not_banned = "bad_request", Phrase("{name} is not banned.")
    is_banned = "bad_request", Phrase("{name} is banned.")
    blank_name = "bad_request", Phrase("The new name shows nothing.")
    new_name_banned = "bad_request", Phrase("{name} is banned. Choose another name.")
    new_name_taken = "bad_request", Phrase("{name} is another player. Choose another name.")
    give_to_whom = "bad_request", Phrase("Name the player who is on the new device, like: give {name} = {name} (2)")
    no_request = "bad_request", Phrase("Nobody is asking to be {name}.")
    several_requests = "bad_request", Phrase("Several devices are asking to be {name}. Choose one of the requests.")
    is_not_listed = "bad_request", Phrase("{name} is not on the class list.")
    is_a_bot = "bad_request", Phrase("{name} is a bot.")
    no_room_for_pupil = "not_allowed", Phrase("The server has no room for another player. Forget some first.")
    class_list_full = (
        "not_allowed",
        Plural("The class list is full: it has {count} name.", "The class list is full: it has {count} names."),
    )
    none_abandoned = "bad_request", Phrase("No table is abandoned.")
    none_abandoned_by = "bad_request", Phrase("No abandoned table belongs to {whose}.")
    tournament_under_way = "not_allowed", Phrase("A tournament is being played. Call it off first.")
    started_already = "not_allowed", Phrase("The tournament has started already.")
    too_few_entrants = "not_allowed", Phrase("It takes {least} players. Signed up so far: {entrants}.")
    no_round_to_finish = "not_allowed", Phrase("No round is being played just now.")
    another_tournament = "not_allowed", Phrase("The tournament has changed since you asked, so nothing was done.")
    another_round = "not_allowed", Phrase("Round {round} is not the one being played, so nothing was done.")
    done_but_not_saved = "storage", Phrase("That is done, but the server cannot save it yet: {cause}.")
