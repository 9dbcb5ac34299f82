"""The host's side of a tournament: how it stands, its next steps, and the tournaments that are past."""

from collections.abc import Sequence

from war_client.presenter import boards
from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.game_picker import GamePicker
from war_client.presenter.flows.host_orders import carry_out, carry_out_if_sure, fetch
from war_client.presenter.flows.host_people import MOST_NAMED, sentence_naming
from war_client.presenter.flows.items import back_item
from war_client.presenter.flows.seating import Connection
from war_client.presenter.menu import Menu, ask, nothing, pick
from war_client.presenter.person_tiles import is_missing_from
from war_client.presenter.view import Item
from war_protocol import club
from war_protocol import host_commands as h
from war_words import Phrase, Plural, listed, tr, trn

STEPS = ("open", "rethink", "start", "finish", "cancel", "clear", "places", "past")
"""The ids of the items that `take_step` carries out."""

# What is shown


def describe(tournament: club.Tournament, people: Sequence[h.Person]) -> list[str]:
    """Say how the tournament stands, and whom it is waiting for."""
    if tournament.stage == "none":
        return [boards.tournament_state(tournament)]
    lines = [_heading(tournament), *_who_holds_up_the_round(tournament)]
    if missing := [person.name for person in people if is_missing_from(tournament, person)]:
        some_of_them = Plural(
            "Here, but not signed up: {names} and {count} more.", "Here, but not signed up: {names} and {count} more."
        )
        lines.append(sentence_naming(missing, Phrase("Here, but not signed up: {names}."), some_of_them))
    return lines


def _heading(tournament: club.Tournament) -> str:
    title = tr("{title}.", title=boards.tournament_title(tournament))
    return f"{title} {boards.tournament_state(tournament)}"


def past_item() -> Item:
    return Item("past", tr("Past tournaments"))


def next_step(tournament: club.Tournament, export: Item) -> Item:
    """The likeliest item at the tournament's present stage."""
    match tournament.stage:
        case "none":
            return Item("open", tr("Open a sign-up"), tr("for a league or a knockout"))
        case "signing_up":
            return _start_item(tournament)
        case "playing":
            return Item("finish", tr("Finish the round now"), tr("or let it end by itself"))
        case "over":
            return export


def other_steps(tournament: club.Tournament) -> list[Item]:
    """The other items for the tournament's present stage."""
    match tournament.stage:
        case "none":
            return []
        case "signing_up":
            return [Item("rethink", tr("Change it, or call it off"))]
        case "playing":
            return [Item("cancel", tr("Call it off"))]
        case "over":
            clear = Item("clear", tr("Put it away"), tr("to clear the projector"))
            return [clear, Item("open", tr("Open another sign-up"))]


def _start_item(tournament: club.Tournament) -> Item:
    label = tr("Start the league") if tournament.kind == "league" else tr("Start the knockout")
    count = len(tournament.entrants)
    if count >= club.MIN_ENTRANTS:
        return Item("start", label, trn("with this {count}", "with these {count}", count))
    return Item("start", label, trn("once {count} has signed up", "once {count} have signed up", club.MIN_ENTRANTS))


def _who_holds_up_the_round(tournament: club.Tournament) -> list[str]:
    """Lines that name the last few who are still playing, and any of them who are not here."""
    unfinished = _still_to_finish(tournament)
    lines = []
    if 0 < len(unfinished) <= MOST_NAMED and not tournament.seconds:
        lines.append(tr("Still to finish: {names}.", names=listed(entrant.name for entrant in unfinished)))
    return [*lines, *_not_here(unfinished)]


def _still_to_finish(tournament: club.Tournament) -> list[club.Entrant]:
    return [tournament.entrants[side] for pairing in boards.unfinished(tournament) for side in pairing.sides]


def _not_here(entrants: Sequence[club.Entrant]) -> list[str]:
    """A line that names those of these entrants who are not here, if any are not."""
    missing = [entrant.name for entrant in entrants if not entrant.here]
    some_of_them = Plural("Not here: {names} and {count} more.", "Not here: {names} and {count} more.")
    return [sentence_naming(missing, Phrase("Not here: {names}."), some_of_them)] if missing else []


# What each step does


def take_step(connection: Connection, step: str) -> Flow[None]:
    """Carry out one of the `STEPS`.

    Each command names the tournament and round of this moment, so a question that is left open cannot end a later one.
    """
    context = connection.context
    membership = connection.session.club
    tournament = membership.tournament
    match step:
        case "open":
            yield from open_sign_up(connection)
        case "rethink":
            change = Item("change", tr("Change the game"), tr("everyone stays signed up"))
            picked = yield pick(tr("Change it, or call it off"), [change, Item("cancel", tr("Call it off"))])
            if picked == change.id:
                yield from open_sign_up(connection)
            elif picked:
                yield from _call_off(context, tournament)
        case "start":
            yield from carry_out(context, h.Start(tournament.id))
        case "finish":
            yield from _finish_round(context, tournament)
        case "cancel":
            yield from _call_off(context, tournament)
        case "clear":
            cost = tr("It leaves the screens. Its places are kept under Past tournaments.")
            command = h.CallOff(tournament.id)
            yield from carry_out_if_sure(
                context, command, tr("Put it away?"), tr("Yes: Put it away"), _heading(tournament), cost
            )
        case "places":
            yield Menu(
                boards.tournament_title(tournament),
                nothing,
                lambda: [back_item()],
                boards=lambda: boards.tournament_boards(membership.tournament),
            )
        case "past":
            yield from _show_past(context)


def open_sign_up(connection: Connection) -> Flow[None]:
    kinds = [
        Item("league", tr("League"), tr("everyone plays in every round")),
        Item("knockout", tr("Knockout"), tr("lose a match, and you are out")),
    ]
    picker = GamePicker(connection.welcome.variants, lambda rules: 2 in rules.seats, seats=2)
    kind = None
    while kind := (yield pick(tr("Which kind of tournament?"), kinds, selected=kind)):
        rounds = (yield from _ask_rounds()) if kind == "league" else h.LEAGUE_ROUNDS
        if rounds and (rules := (yield from picker.choose())):
            yield from carry_out(connection.context, h.OpenSignUp(kind, rules.text, rounds))
            return


def _ask_rounds() -> Flow[int | None]:
    """Ask for a league's number of rounds until the answer is valid. Return None if the host goes back."""
    text = tr("How many rounds?")
    while typed := (yield ask(tr("League"), text, default=str(h.LEAGUE_ROUNDS))):
        is_number = typed.isdecimal() and len(typed) < 9  # `int` refuses very long numbers
        if is_number and 1 <= int(typed) <= h.MAX_LEAGUE_ROUNDS:
            return int(typed)
        text = tr("How many rounds? Type a number from 1 to {most}.", most=h.MAX_LEAGUE_ROUNDS)
    return None


def _finish_round(context: Context, tournament: club.Tournament) -> Flow[None]:
    question = tr("Finish round {round} now?", round=tournament.round)
    yes = tr("Yes: Finish round {round} now", round=tournament.round)
    text = [tr("Each match stops, and whoever is ahead wins. Whoever has not come forfeits.")]
    if unfinished := _still_to_finish(tournament):
        some_of_them = Plural(
            "Still to finish: {names} and {count} more.", "Still to finish: {names} and {count} more."
        )
        names = [entrant.name for entrant in unfinished]
        text += [sentence_naming(names, Phrase("Still to finish: {names}."), some_of_them), *_not_here(unfinished)]
    yield from carry_out_if_sure(context, h.FinishRound(tournament.id, tournament.round), question, yes, *text)


def _call_off(context: Context, tournament: club.Tournament) -> Flow[None]:
    question = tr("Call off the league?") if tournament.kind == "league" else tr("Call off the knockout?")
    text = [_heading(tournament)]
    if names := [entrant.name for entrant in tournament.entrants]:
        some_of_them = Plural("It ends for {names} and {count} more.", "It ends for {names} and {count} more.")
        text.append(sentence_naming(names, Phrase("It ends for {names}."), some_of_them))
    text.append(tr("It will have no winner. Finished matches stay in the standings."))
    yield from carry_out_if_sure(context, h.CallOff(tournament.id), question, tr("Yes: Call it off"), *text)


def _show_past(context: Context) -> Flow[None]:
    """List the finished tournaments, and show the places in any that the host picks."""
    if not (past := (yield from fetch(context, h.ShowPast(), h.Past))):
        return
    tournaments = {f"past {index}": tournament for index, tournament in enumerate(past.tournaments)}
    items = [Item(id, _dated_title(each), boards.tournament_state(each)) for id, each in tournaments.items()]
    text = [] if items else [tr("No tournament has been finished yet.")]
    picked = None
    while (picked := (yield pick(past_item().label, [*items, back_item()], *text, selected=picked))) in tournaments:
        yield _final_places(tournaments[picked])


def _final_places(tournament: club.Tournament) -> Menu:
    return Menu(
        _dated_title(tournament),
        lambda: [boards.tournament_state(tournament)],
        lambda: [back_item()],
        boards=lambda: boards.tournament_boards(tournament),
    )


def _dated_title(tournament: club.Tournament) -> str:
    return tr("{title} ({date})", title=boards.tournament_title(tournament), date=tournament.ended_on)
