"""Deals as people write them, on the command line and in files."""

import pytest

from stories import text
from war_game.cards import RANK_SIGNS, new_deck, rank
from war_game.deals import parse_lines, parse_piles
from war_game.errors import BadInput
from war_game.rules import CLASSIC, parse_rules
from war_sim.deal_file import MAX_BYTES, read_deal


def ranks(piles):
    return [list(map(rank, pile)) for pile in piles]


def test_ranks_need_no_suits_and_zero_is_ten():
    assert ranks(parse_piles("K 3 0 t | 10 j a jk")) == [[13, 3, 10, 10], [10, 11, 14, 15]]
    assert list(map(text, parse_piles("0h K | KC 0♠"))) == ["10H KD", "KC 10S"]


@pytest.mark.parametrize(
    ("published", "plain"),
    [
        ("13 12 | 11 2", "K Q | J 2"),
        ("[14, 11h] | [13♠, 10]", "A JH | KS 10"),
        ("13,12.0,10.0 | 11,,", "K Q 10 | J"),
        ("K3T9 | 4q2a", "K 3 10 9 | 4 Q 2 A"),
        ("K109 234 | JK J K", "K 10 9 2 3 4 | JOKER J K"),
        ("AS10DJK | K♥️2♣️", "AS 10D JK | KH 2C"),
    ],
)
def test_a_deal_may_be_written_as_people_publish_them(published, plain):
    assert parse_piles(published) == parse_piles(plain)
    assert parse_lines(published.replace("|", "\n"), CLASSIC, None) == parse_piles(plain)


def test_a_whole_deck_of_ranks_has_each_card_once():
    piles = parse_lines("\n".join(RANK_SIGNS[rank(card)] for card in new_deck()), CLASSIC, 3)
    assert (sorted(card for pile in piles for card in pile), list(map(len, piles))) == (new_deck(), [18, 17, 17])


def test_in_the_numbers_deck_an_ace_is_one():
    assert ranks(parse_piles("A 1 AS 1h | 0 10", parse_rules("sums"))) == [[1, 1, 1, 1], [10, 10]]


@pytest.mark.parametrize(
    ("rules", "deal", "cause"),
    [
        ("classic", "K 1 | 2", "Seat 1: '1' is a card only with deck=numbers"),
        ("classic", "K | 100X", "Seat 2: '100X' is not a card"),
        ("classic", "Jack | 2", "'Jack' is not a card"),
        ("classic", "43 27 | 2", "'43' could be one number, which is no card, or the two cards 4 3"),
        ("classic", "Q3JK9 | 2", "JK, which could be a joker, or a jack and a king"),
        ("classic", "K129 | 2", "12, which could be one card or two"),
        ("classic", "K19 | 2", "'1' is a card only with deck=numbers"),
        ("sums", "3104 | 2 3", "10, which could be one card or two"),
        ("sums", "14 2 | 2 3", "'14' is not in this deck"),
        ("classic", "K | " + "2" * 1000, "at most 1000 cards"),
        ("classic", "K | " + "2 " * 1000, "at most 1000 cards"),
        ("sums", "2 K | 3 4", "'K' is not in this deck"),
        ("sums", "2 3 | JK 4", "'JK' is not in this deck"),
        ("sums highest=5", "2 6H | 3 4", "'6H' is not in this deck, which has the numbers 1 to 5"),
        ("sums", "2 3 | 3 4 5", "must be even, but seat 2 has 3"),
    ],
    ids=range(15),
)
def test_a_bad_deal_is_refused_with_its_cause(rules, deal, cause):
    with pytest.raises(BadInput, match=cause):
        parse_piles(deal, parse_rules(rules))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "saved",
    [
        "K 3 9\n4 Q",
        "\r\nK♠\t3\t9\r\n\t\t\r\n4\tQ\t\r\n",
        '"K","3","9"\n"4","Q",""\n',
        "K;3;9\r4;Q;\r;;\r",
        "k\n4\n3\n\nq\n9\n",
        "K,\n4,\n3,\nQ,\n9,\n",
        "K 3 9 | 4 Q\n",
    ],
)
def test_a_file_as_notepad_or_a_spreadsheet_saves_it(tmp_path, saved, encoding):
    (file := tmp_path / "deal").write_bytes(saved.encode(encoding))
    assert ranks(read_deal(file, CLASSIC, None)) == [[13, 3, 9], [4, 12]]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"K\n\n4\nX\n5\n6", "Line 4: 'X' is not a card"),
        (b"My deck\nK\n4\n3\n5\n6", "Line 1: 'My' is not a card"),
        (b"K 4\n3 \xe9", "Line 2: '.' is not a card"),
        (b"K,4\n3,Q\n9,2\n5,6\n7,8\n", "Line 1 has 2 cards.* it has 5 lines"),
        (b"K\n4\n3\n", "3 piles or a deck for two. Say with --players"),
        (b"9\n2\n6\n\n5\n8\n4\n", "2 piles, or one deck"),
        (b"K\n4\n3\n2\n", "4 piles or a deck for two. Say with --players"),
        (b"3\nAD\nKC\nQC\n3\nKH\nQS\nJC\n", "'3' could be a card, or the size of a pile"),
        (b"K 4 3 2\n", "only one line"),
        (b" \n,,\n", "no cards"),
        (b"PK\3\4\24\0\0\0", "save it as CSV"),
        (b"K\n" * 1001, "at most 1000 cards"),
        (b" " * (MAX_BYTES + 1), "too big"),
    ],
    ids=range(13),
)
def test_a_bad_or_ambiguous_file_is_refused_with_its_cause(tmp_path, saved, cause):
    (file := tmp_path / "deal").write_bytes(saved)
    with pytest.raises(BadInput, match=cause):
        read_deal(file, CLASSIC, None)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"Cannot read .*nothing\.txt"):
        read_deal(tmp_path / "nothing.txt", CLASSIC, None)
