"""War, round by round, in the order of the rule book.

A seat may leave at any `yield` of a reveal, so nothing about who is playing is remembered across one.
"""

from war_game.cards import NO_CARD, Card
from war_game.events import Ask, Asks, Choice, Choices, Note, Script
from war_game.rules import MAX_SEATS
from war_game.war import maths, pot
from war_game.war.board import NOTHING_TURNED, Board, Outcome, Shown
from war_game.war.ending import CycleWatch, end_round
from war_game.war.judge import declares_war, price_of_war
from war_game.war.rescue import rescue
from war_game.war.running_out import SHORT_RULES

NO_CHOICES = (None,) * MAX_SEATS


def play(board: Board, cycles: CycleWatch | None) -> Script:
    """Play until the match has a result. In each round, turn the cards, and go on turning for as long as it is war."""
    rules = board.rules
    picks_cards = rules.hand or rules.prisoners
    is_maths = rules.is_maths
    while board.result is None:
        # If all its rivals have left, a seat takes the pot without laying a card.
        laying = board.fighters if len(board.fighters) > 1 else []
        asks = questions(board, laying) if picks_cards and board.watched else None
        choices = (yield asks) if asks else NO_CHOICES
        if not board.at_war:
            board.round += 1
            turned: list[list[Card]] = []  # the face-up cards of each of this round's reveals, by seat
        down, just_turned = lay(board, laying, choices)
        turned.append(just_turned)
        if is_maths:
            yield from ask_values(board, just_turned)
        shown = Shown(tuple(board.up), down, board.pairs.copy()) if board.watched else NOTHING_TURNED
        winner = judge(board, just_turned)
        if board.at_war:
            yield board.reveal(shown)
            continue

        outcome = award(board, winner, down, turned[0], cycles)
        if board.result is None:
            close_round(board, cycles)
        yield board.reveal(shown, outcome)

        if board.chooser is not None and board.result is None:
            yield from pot.ask_winner(board, board.chooser, turned, outcome.stakes)


def questions(board: Board, laying: list[int]) -> Asks:
    """Ask the seats that have a real choice which card they turn."""
    asks = {}
    for seat in laying:
        holding = board.holdings[seat]
        if len(holding.hand) > 1 and not board.at_war:
            asks[seat] = Ask(board.n + 1, "play", tuple(holding.hand))
        elif holding.prisoners and holding.to_lay() > 1:
            asks[seat] = Ask(board.n + 1, "prisoner", tuple(holding.prisoners))
    return asks


def lay(board: Board, seats: list[int], choices: Choices) -> tuple[tuple[int, ...], list[Card]]:
    """Lay these seats' cards for one reveal. Return how many each laid face down, in a war, and what each turned."""
    rules = board.rules
    at_war = board.at_war
    from_hand = rules.hand and not at_war
    holdings = board.holdings
    just_turned = [NO_CARD] * len(holdings)
    down = [0] * len(holdings) if at_war else []
    for seat in seats:
        holding = holdings[seat]
        if not (holding.pile or holding.to_lay()):
            continue
        if at_war:
            down[seat] = holding.payment(board.price) - rules.cards_up
        if from_hand:
            card = holding.play_from_hand(choices[seat], rules.hand)
        elif choices[seat] is None:
            if at_war:
                board.lay_face_down(seat, down[seat])
            card = holding.pile.popleft() if holding.pile else holding.draw()
        else:
            card = play_prisoner(board, seat, choices[seat], down[seat] if at_war else 0)
        just_turned[seat] = board.up[seat] = card
        board.pot[seat] += (card,)
    return tuple(down), just_turned


def play_prisoner(board: Board, seat: int, prisoner: Choice, down: int) -> Card:
    """Lay `down` cards face down, and return the prisoner that is turned. The top card is set aside in its place."""
    assert isinstance(prisoner, int)
    holding = board.holdings[seat]
    holding.prisoners.remove(prisoner)
    board.lay_face_down(seat, down)
    if holding.has_pile():
        holding.aside.append(holding.draw())
    board.notes.append(Note("prisoner", seat, card=prisoner))
    return prisoner


def ask_values(board: Board, just_turned: list[Card]) -> Script:
    """In maths War each seat gets a second card, and says what the two are worth before anyone else sees them.

    It lays that card itself, unless times tables are practised: then one number is drawn for everyone.
    """
    tables = board.rules.tables
    number = board.shuffle([4 * number for number in tables])[0] if tables else NO_CARD
    asks = {}
    for seat, first in enumerate(just_turned):
        if first:
            second = number or board.holdings[seat].draw()
            if not number:
                board.pot[seat] += (second,)
            asks[seat] = Ask(board.n + 1, "answer", (first, second))
    answers = (yield asks) if asks else ()
    for seat, ask in asks.items():
        given = answers[seat]
        answer = tuple(given) if isinstance(given, list) else given
        worth = maths.worth(board.rules, ask.cards)
        right = maths.is_right(answer, worth.value)
        board.pairs[seat] = maths.Pair(ask.cards[1], worth, answer, right)
        if right and board.points:
            board.points[seat] += 1


def judge(board: Board, just_turned: list[Card]) -> int | None:
    """Decide what the face-up cards mean, and return the seat that takes the pot.

    None means that nobody does. Then `board.at_war` is set, unless a lack of cards has ended the round.
    """
    if len(board.fighters) == 1:
        board.notes.append(Note("unopposed", board.fighters[0]))
        board.at_war = False
        return board.fighters[0]
    best, maybe_war = board.verdict()
    if not maybe_war or (len(best) == 1 and not two_declares_war(board, just_turned)):
        board.at_war = False
        return best[0]
    declare_war(board, best)
    if len(board.fighters) == 1:
        board.at_war = False
        return board.fighters[0]
    return None


def two_declares_war(board: Board, just_turned: list[Card]) -> bool:
    """Return whether a card that has just been turned starts a war without a tie, and note it if so."""
    for seat in board.playing:
        if declares_war(board.rules, just_turned[seat]) and any(map(board.to_lay, board.playing)):
            board.notes.append(Note("two", seat))
            return True
    return False


def declare_war(board: Board, best: tuple[int, ...]) -> None:
    """Set the war's price and who fights it, and deal with any seats that cannot pay."""
    rules = board.rules
    board.at_war = True
    board.wars += 1
    board.wars_this_round += 1
    board.price = price_of_war(rules, board.up[best[0]])
    if rules.face_down == "rank":
        board.notes.append(Note("price", count=board.price, card=board.up[best[0]]))
    if rules.fight == "tied":
        board.narrow_war(best)
    if rules.winnings == "scored" and len(best) > 1 and not any(map(board.to_lay, best)):
        pot.split_pot(board)
    elif short := board.short_seats():
        SHORT_RULES[rules.short](board, short)


def award(
    board: Board, winner: int | None, down: tuple[int, ...], opening: list[Card], cycles: CycleWatch | None
) -> Outcome:
    """Give out the pot, and return how the round went. `opening` has the cards with which the round began."""
    rules = board.rules
    wars = board.wars_this_round
    if winner is None:
        if cycles:
            cycles.forget()  # a restart has shuffled
        return Outcome(wars, board.pot_size() if board.result else 0)  # unless the match is over, the pot is gone
    stakes: tuple[tuple[Card, ...], ...] = ()
    if wars:
        if rules.underdog and len(board.fighters) > 1:
            winner = pot.underdog(board, winner, down)
        if rules.hand and len(board.fighters) > 1:
            pot.console_loser(board, winner, opening)
        if rules.wars_to_win:
            board.wars_won[winner] += 1
            if cycles:
                cycles.forget()
        if any(board.face_down):
            stakes = tuple(board.face_down)
    taken = pot.take_pot(board, winner)
    if rules.asks_winner and board.result is None and pot.has_choice(board, winner):
        board.chooser = winner
    return Outcome(wars, taken, winner, stakes)


def close_round(board: Board, cycles: CycleWatch | None) -> None:
    """Clear the table. If the winner has choices to make, its winnings and any rescue wait for those."""
    board.clear_pot()
    if board.chooser is None:
        board.put_away()
    end_round(board)
    if board.rules.rescue and board.chooser is None:
        rescue(board)
    if cycles and board.result is None and cycles.repeats(board):
        board.finish_level("endless", board.playing)
