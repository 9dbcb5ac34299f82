"""War, round by round, in the order of the rule book.

A seat may leave at any `yield` of a reveal, so nothing about who is playing is remembered across one.
"""

from war_game.cards import NO_CARD, Card
from war_game.events import Ask, Asks, Choice, Note, Script
from war_game.war import maths, pot
from war_game.war.board import Board, Outcome, Shown
from war_game.war.ending import CycleWatch, end_round
from war_game.war.judge import declares_war, price_of_war
from war_game.war.rescue import rescue
from war_game.war.running_out import SHORT_RULES


def play(board: Board, cycles: CycleWatch | None) -> Script:
    """Play rounds until the match has a result."""
    while board.result is None:
        yield from battle(board, cycles)


def battle(board: Board, cycles: CycleWatch | None) -> Script:
    """Play one round: turn the cards, and go on turning for as long as it is war."""
    rules = board.rules
    seats = len(board.seats)
    turned: list[list[Card]] = []  # the face-up cards of each of this round's reveals, by seat
    while True:
        # If all its rivals have left, a seat takes the pot without laying a card.
        laying = board.fighters if len(board.fighters) > 1 else []
        asks = questions(board, laying) if rules.has_choices else None
        choices = (yield asks) if asks else (None,) * seats
        if not turned:
            board.round += 1
        down = [0] * seats
        just_turned = [NO_CARD] * seats
        for seat in laying:
            if board.holdings[seat].pile or board.to_lay(seat):
                down[seat], just_turned[seat] = lay(board, seat, choices[seat])
        turned.append(just_turned)
        if rules.is_maths:
            yield from ask_values(board, just_turned)
        shown = Shown(tuple(board.up), tuple(down) if len(turned) > 1 else (), board.pairs.copy())
        winner = judge(board, just_turned)
        if not board.at_war:
            break
        yield board.reveal(shown)

    # Closing the round resets these two on the board, and the last reveal still needs them.
    wars_this_round = board.wars_this_round
    face_down = board.face_down
    taken = 0
    if winner is not None:
        if wars_this_round and len(board.fighters) > 1:
            if rules.underdog:
                winner = pot.underdog(board, winner, down)
            if rules.hand:
                pot.console_loser(board, winner, turned[0])
        taken = pot.take_pot(board, winner)
        if wars_this_round and rules.wars_to_win:
            board.wars_won[winner] += 1
            if cycles:
                cycles.forget()
    elif cycles:
        cycles.forget()  # a restart has shuffled
    if board.result is None:
        if rules.asks_winner and winner is not None and pot.has_choice(board, winner):
            board.chooser = winner
        close_round(board, cycles)

    if winner is None:
        outcome = Outcome(wars_this_round, board.pot_size())
    else:
        stakes = tuple(map(tuple, face_down)) if any(face_down) else ()
        outcome = Outcome(wars_this_round, taken, winner, stakes)
    yield board.reveal(shown, outcome)

    if board.chooser is not None and board.result is None:
        laid = [card for cards in turned for seat, card in enumerate(cards) if card and seat != winner]
        laid += [card for seat in board.seats if seat != winner for card in face_down[seat]]
        yield from pot.ask_winner(board, board.chooser, laid)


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


def lay(board: Board, seat: int, choice: Choice) -> tuple[int, Card]:
    """Lay a seat's cards for one reveal. Return how many went face down, and the one face up."""
    holding = board.holdings[seat]
    rules = board.rules
    count = min(board.price, holding.to_lay()) - rules.cards_up if board.at_war else 0
    if rules.hand and not board.at_war:
        place_in_hand = holding.hand.index(choice) if isinstance(choice, int) else 0
        down = []
        up = holding.hand.pop(place_in_hand)
        holding.fill_hand(rules.hand)
    elif isinstance(choice, int):
        holding.prisoners.remove(choice)
        down = holding.draw_many(count)
        up = choice
        if holding.has_pile():
            holding.aside.append(holding.draw())
        board.notes.append(Note("prisoner", seat, card=up))
    else:
        down = holding.draw_many(count) if count else []
        up = holding.draw()
    board.lay(seat, down, up)
    return count, up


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
                board.pot[seat].append(second)
            asks[seat] = Ask(board.n + 1, "answer", (first, second))
    answers = (yield asks) if asks else ()
    for seat, ask in asks.items():
        given = answers[seat]
        answer = tuple(given) if isinstance(given, list) else given
        pair = board.pairs[seat] = maths.Pair(ask.cards[1], maths.value(board.rules, ask.cards), answer)
        if maths.is_right(answer, pair.value):
            board.add_point(seat)


def judge(board: Board, just_turned: list[Card]) -> int | None:
    """Decide what the face-up cards mean, and return the seat that takes the pot.

    None means that nobody does. Then `board.at_war` is set, unless a lack of cards has ended the round.
    """
    rules = board.rules
    if len(board.fighters) == 1:
        board.notes.append(Note("unopposed", board.fighters[0]))
        board.at_war = False
        return board.fighters[0]
    best, maybe_war = board.verdict()
    if len(best) == 1:
        twos = [seat for seat in board.playing if declares_war(rules, just_turned[seat])] if maybe_war else ()
        if not twos or not any(map(board.to_lay, board.playing)):
            board.at_war = False
            return best[0]
        board.notes.append(Note("two", twos[0]))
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
    elif short := [seat for seat in board.fighters if board.to_lay(seat) < board.price]:
        SHORT_RULES[rules.short](board, short)
    if len(board.fighters) == 1:
        board.at_war = False
        return board.fighters[0]
    return None


def close_round(board: Board, cycles: CycleWatch | None) -> None:
    """Clear the table. If the winner has choices to make, its winnings and any rescue wait for those."""
    board.clear_pot()
    if board.chooser is None:
        board.put_away()
    end_round(board)
    if board.chooser is None:
        rescue(board)
    if cycles and board.result is None and cycles.repeats(board):
        board.finish_level("endless", board.playing)
