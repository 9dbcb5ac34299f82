"""The host's commands as they are typed at a console, and their answers as they are printed there."""

import re
from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from war_game.errors import BadInput
from war_game.war import maths
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol.pictures import SECRET_PICTURES
from war_protocol.progress import Mastery, Progress
from war_protocol.text import clean, fold

SHEET, CARDS = "war-results.xlsx", "war-cards.html"
"""The usual names of the exported workbook, and of the sheet of sign-in cards."""
HINT = "Type 'who' to list the players, 'remove NAME' to take one off its table, or 'help' for more."
HELP = """who                               everyone who is here, who is banned, and who has met a limit
remove NAME                       disconnect a player, who forfeits any match
ban NAME, unban NAME              the same, and keep that player and that name out
lock, unlock                      keep out everyone who has not been here before
rename NAME = NEW                 choose a player's name
give NAME, deny NAME              answer a device that asks to be NAME; give also lets in the next to ask
unblock [ADDRESS]                 end the wait after wrong tries at secret pictures
give NAME = OTHER                 hand a name to OTHER's device, and add the two records together
add NAME, unlist NAME             put a pupil on the class list, or take one off
import FILE                       put the names in a text or CSV file on the class list
cards FILE.html [= ADDRESS]       write a sheet of sign-in cards to print
class                             the class list, with everyone's secret pictures
class only, class open            say whether only those on the list may play
pictures NAME                     give a player new secret pictures
forget NAME                       erase a player and their record
reset everything                  erase all players' records, and keep the class list
clear                             count the abandoned tables in the store, and say whose they are
clear WHOSE, clear everything     erase those of one address or name, or all of them
tournament knockout [RULES]       open the sign-up
tournament league [ROUNDS] [RULES]
start                             close the sign-up, and play
finish [ROUND]                    end this round's matches now: whoever is ahead wins
cancel                            call the tournament off
standings                         the tournament, and the scoreboard
tournaments                       the places in every finished tournament
progress NAME                     a player's results day by day, and the facts that they know or miss
export FILE                       write the results: a workbook if FILE ends in .xlsx, or else CSV"""
_ONE_WORD_COMMANDS: dict[str, h.Command] = {
    "who": h.Who(),
    "lock": h.Lock(True),
    "unlock": h.Lock(False),
    "start": h.Start(),
    "finish": h.FinishRound(),
    "cancel": h.CallOff(),
    "standings": h.ShowStandings(),
    "tournaments": h.ShowPast(),
}
_CLASS_COMMANDS: dict[str, h.Command] = {"": h.ShowClass(), "only": h.CloseList(True), "open": h.CloseList(False)}
_NOTES = {"seated": "", "watching": "  watching", "lobby": "  in the lobby"}


class NotACommand(BadInput):
    """What was typed is none of the commands. The message is the list of them."""


class SaveSheet(Struct):
    """Ask the server for the spreadsheet of players, and save it in this file."""

    file: str


class ImportNames(Struct):
    """Put the names in this file on the class list, unless something about them is unclear."""

    file: str


class SaveCards(Struct):
    """Save the sign-in cards in this file. They give `address`, or else the one at which players now join."""

    file: str
    address: str = ""


class OpenPage(Struct):
    """Open the host's page in a browser."""


FileErrand = SaveSheet | ImportNames | SaveCards
Errand = h.Command | FileErrand | OpenPage
"""Anything that a host can ask for: a command to the server, or something that is done on the host's side."""


def parse(line: str) -> h.Command | FileErrand:
    """Read a typed command. Raises BadInput, with advice on what to type."""
    first_word, _, rest = clean(line).partition(" ")
    verb, _, table = fold(first_word).partition("@")
    if verb in _ONE_WORD_COMMANDS and (verb == "who" or not rest):
        return _ONE_WORD_COMMANDS[verb]
    if verb == "tournament":
        return _sign_up(rest)
    if verb == "finish" and (round := re.fullmatch(r"(?:round )?([1-9][0-9]{0,2})", fold(rest))):
        return h.FinishRound(round=int(round[1]))
    if verb == "class":
        if fold(rest) not in _CLASS_COMMANDS:
            raise BadInput("Write 'class', 'class only' or 'class open'. To add a pupil, write 'add NAME'.")
        return _CLASS_COMMANDS[fold(rest)]
    if verb in ("give", "deny") and rest:
        request = _request_number(table)
        if verb == "deny":
            return h.Deny(rest, request)
        return h.Give(rest, request=request) if request else h.Give(*_two_names(rest))
    if verb == "unblock":
        return h.Unblock(rest)
    if verb == "clear":
        return h.Clear("" if fold(rest) == "everything" else rest) if rest else h.ShowAbandoned()
    if verb == "reset":
        if fold(rest) != "everything":
            raise BadInput(
                "This erases every player's record. If the server is locked, those who are away and not on the class "
                "list will have to ask to be let in. If you mean it, type: reset everything"
            )
        return h.Reset()
    if verb == "rename":
        name, new = _two_names(rest)
        if not (name and new):
            raise BadInput("Write it like this: rename Old Name = New Name")
        return h.Rename(name, new, table)
    if verb in ("export", "import", "cards") and (typed := line.split(maxsplit=1)[1:]):
        return _file_errand(verb, typed[0])
    named: dict[str, h.Command] = {
        "remove": h.Remove(rest, table),
        "ban": h.Ban(rest),
        "unban": h.Unban(rest),
        "add": h.Add(rest),
        "unlist": h.Unlist(rest),
        "pictures": h.NewPictures(rest),
        "forget": h.Forget(rest),
        "progress": h.ShowProgress(rest),
    }
    if verb in named and rest:
        return named[verb]
    raise NotACommand(HELP)


def _file_errand(verb: str, typed: str) -> FileErrand:
    if verb == "cards":
        file, _, address = typed.partition(" = ")
        return SaveCards(unquoted(file), clean(address, 200))
    return SaveSheet(unquoted(typed)) if verb == "export" else ImportNames(unquoted(typed))


def unquoted(path: str) -> str:
    """Remove the quotes that Windows and macOS put round a path that is copied or dragged."""
    return path.strip().strip("\"'")


def _request_number(text: str) -> int:
    """Read the number in `give@3`, which picks one of several requests. It is 0 if there is none."""
    if not re.fullmatch(r"[0-9]{0,9}", text):
        raise BadInput("Type 'who' to see each request's number, and write it like this: give@3 NAME")
    return int(text or 0)


def words_to_agree(name: str, request: int, has_a_rival: bool) -> str:
    """The command to type to agree to a request.

    It has the request's number if another device asks for the same name, or if the name would read as a merge.
    """
    return f"give@{request} {name}" if has_a_rival or "=" in name else f"give {name}"


def _two_names(text: str) -> tuple[str, str]:
    """Split "NAME = OTHER". A sign with spaces round it is preferred, since a name may contain one too."""
    name, sign, other = text.rpartition(" = " if " = " in text else "=")
    return (name.strip(), other.strip()) if sign and name else (text, "")


def _sign_up(text: str) -> h.OpenSignUp:
    """Read what follows the word `tournament`: its kind, a league's number of rounds, and the rules."""
    found = re.fullmatch(r"(knock[ -]?out|league)\b[ ,:]*(.*)", fold(text))
    if not found:
        raise BadInput("Write it like 'tournament knockout', or 'tournament league 5 products'.")
    if found[1] != "league":
        return h.OpenSignUp("knockout", found[2])
    number = re.search(r"^(\d{1,9})\b(?: rounds?\b)?|(?<![\w-])rounds ?= ?(\d{1,9})\b", found[2])
    if not number:
        return h.OpenSignUp("league", found[2])
    rounds = int(number[1] or number[2])
    if not 1 <= rounds <= h.MAX_LEAGUE_ROUNDS:
        raise BadInput(f"A league has 1 to {h.MAX_LEAGUE_ROUNDS} rounds.")
    return h.OpenSignUp("league", found[2].replace(number[0], "", 1).strip(" ,"), rounds)


def is_refusal(answer: h.Answer) -> bool:
    """Whether the answer says that the command was not carried out."""
    return isinstance(answer, h.Unclear) or (isinstance(answer, h.Done) and not answer.ok)


def spell(command: Errand, answer: h.Answer) -> str:
    """Write the answer to a command as text for a console."""
    match answer:
        case h.Done():
            return answer.message
        case h.People():
            return "\n".join(_people(answer))
        case h.Unclear():
            verb, rest = ("rename", f" = {command.new}") if isinstance(command, h.Rename) else ("remove", "")
            choices = [f"  {verb}@{person.table or '-'} {person.name}{rest}" for person in answer.people]
            return "\n".join([f"Several players fit that, so nobody was {verb}d. Type one of these:", *choices])
        case h.Report():
            return "\n".join([*_tournament(answer.tournament), *_scoreboard(answer.standings)])
        case h.ClassList():
            return "\n".join(_class_list(answer))
        case h.Abandoned():
            return "\n".join(_abandoned(answer))
        case h.Past():
            return "\n".join(_past(answer))
        case Progress():
            return "\n".join(_progress(answer))
        case h.Sheet() | h.SheetPart():
            return f"Exported {answer.players} {'player' if answer.players == 1 else 'players'}."


def _people(answer: h.People) -> Iterator[str]:
    if not any(person.doing == "seated" for person in answer.people):
        yield "Nobody is seated."
    for person in answer.people:
        if person.doing in _NOTES:
            table = f" @{person.table}" if person.table else ""
            address = _address(person) or "away"
            asleep = "  away" if person.address and not person.here else ""
            animal = f"  ({person.animal})" if person.animal else ""
            sums = f"  {person.today.right} of {person.today.answered} right today" if person.today.answered else ""
            yield f"{person.name}{table}  {address}{_NOTES[person.doing]}{asleep}{animal}{sums}"
    for request in answer.requests:
        asker = request.playing_as or "A device"
        wish = "come in as" if request.new else "be"
        command = f"give@{request.id} {request.name}"
        yield f"{asker} at {_address(request)} asks to {wish} {request.name}. To agree: {command}"
    for stop in answer.stops:
        tried = ", ".join(stop.names)
        yield f"Wrong pictures for {tried} stopped a device at {_address(stop)}. To lift that: unblock {stop.address}"
    for met in answer.limits:
        yield met.text
    if banned := [person.name for person in answer.people if person.doing == "banned"]:
        yield f"Banned: {', '.join(banned)}"
    if answer.locked:
        yield "The server is locked against newcomers."


def _address(of: h.Person | h.SignInRequest | h.Stop) -> str | None:
    return f"{of.address} (reported)" if of.reported else of.address


def _abandoned(answer: h.Abandoned) -> Iterator[str]:
    if not answer.total:
        yield "No table is abandoned."
        return
    yield f"Abandoned tables, which nobody has been at for ten minutes or more: {answer.total}"
    for opener in answer.openers:
        yield f"{opener.tables:8}  from {opener.address or 'an unknown address'}  {', '.join(opener.names)}"
    yield "Nothing is erased yet. To erase them for good, type 'clear ADDRESS', 'clear NAME' or 'clear everything'."


def _class_list(answer: h.ClassList) -> Iterator[str]:
    if not answer.pupils:
        yield "The class list is empty. To add a pupil, type: add NAME"
    for pupil in answer.pupils:
        pictures = ", ".join(f"{number} {SECRET_PICTURES[number].word.english}" for number in pupil.pictures)
        yield f"{pupil.name}  ({pupil.animal})  {pictures}"
    if answer.closed:
        yield "Only those on the class list can play."


def _tournament(tournament: club.Tournament) -> Iterator[str]:
    title = f"The {tournament.kind} ({tournament.rules})"
    names = [entrant.name for entrant in tournament.entrants]
    if tournament.stage == "signing_up":
        yield f"{title} has {len(names)} signed up: {', '.join(names) or 'nobody yet'}"
    elif tournament.stage != "none":
        over = tournament.stage == "over"
        yield f"{title} is {'over' if over else f'in round {tournament.round} of {tournament.rounds}'}."
        yield "place  points  won  drawn  lost   lead  name"
        for each in tournament.entrants:
            figures = f"{each.place or '-':>5}{each.points:8}{each.won:5}{each.drawn:7}{each.lost:6}{each.lead:+7}"
            yield f"{figures}  {each.name}{'  (out)' if each.out and not over else ''}"
        if over and not tournament.winners:
            yield "There is no champion."
        for pairing in tournament.pairings:
            if not pairing.decision:
                yield f"Still to finish: {' against '.join(names[side] for side in pairing.sides)}"


def _past(answer: h.Past) -> Iterator[str]:
    if not answer.tournaments:
        yield "No tournament has been finished yet."
    for tournament in answer.tournaments:
        yield f"{tournament.ended_on}:"
        yield from _tournament(tournament)


def _progress(progress: Progress) -> Iterator[str]:
    yield f"{progress.name}\ndate        played   won   sums  right"
    for day in [progress.earlier, *progress.days]:
        if day.played:
            yield f"{day.date or 'earlier':10}{day.played:8}{day.won:6}{day.answered:7}{day.right:7}"
    for mastery in get_args(Mastery):
        if facts := [fact for fact in progress.facts if fact.mastery == mastery]:
            yield f"{mastery}: {', '.join(maths.written(*fact.key) for fact in facts)}"


def _scoreboard(standings: club.Standings) -> Iterator[str]:
    if not standings.total:
        yield "No match has been recorded yet."
        return
    yield "today: won  played   all time: won  played  streak  best  name"
    for each in {each.id: each for each in (*standings.today, *standings.ever)}.values():
        today, ever = each.today, each.ever
        yield f"{today.won:10}{today.played:8}{ever.won:16}{ever.played:8}{ever.streak:8}{ever.best:6}  {each.name}"
