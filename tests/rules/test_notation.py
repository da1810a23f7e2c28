import copy
import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib import AgainstTheRules, Card, GinError, Unreadable, parse_cards
from ginlib.rules.cards import DECK
from ginlib.rules.notation import LONGEST_TEXT
from ginlib.text.names import spoken


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("as 10h Td", "AS TH TD"),
        ("7c,8c;9c", "7C 8C 9C"),
        ("7C8C9C", "7C 8C 9C"),
        ("9c10cJcasksqs", "9C TC JC AS KS QS"),
        ("A♠ 10♥ ♣7", "AS TH 7C"),
        ("♣7♥8 ♦10", "7C 8H TD"),
        ("K♦\ufe0f Q♡ 2❤\ufe0f", "KD QH 2H"),
        ("🂡 🂽", "AS QH"),
        ("🃋🃞", "JD KC"),
        ("queen of hearts, 7 of clubs", "QH 7C"),
        ("The Ace of Spades and the ten of diamonds.", "AS TD"),
        ("7herc 10 kocka", "7H TD"),
        ("dama herc, žandar pik, kralj tref", "QH JS KC"),
        ("Z\u030cANDAR PIK i dečko kocka, kec srce", "JS JD AH"),
        ("kraljica detelina, pop srce, sedmica karo", "QC KH 7D"),
        ("дама херц, ас пик", "QH AS"),
        ("as karo zandar tref", "AD JC"),
        ("AS ♥7", "AS 7H"),
        ("as ♥", "AH"),
        ("herc-dama", "QH"),
        ("herc as", "AH"),
        ("Dherc", "QH"),
        ("DK KT 7p", "QD KC 7S"),
        ("7 c, 10 h", "7C TH"),
        ("\ufeff 7C\u00a08C\r\n9C\t", "7C 8C 9C"),
        ("['7C', \"8C\"]", "7C 8C"),
        ("７Ｃ", "7C"),
        ("", ""),
    ],
)
def test_cards_are_read_as_people_type_them(typed, read):
    assert str(parse_cards(typed)) == read


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("12H", "numbers above 10 are ambiguous.*J, Q or K"),
        ("13 herc", "numbers above 10 are ambiguous"),
        ("♣11", "numbers above 10 are ambiguous.*QC"),
        ("7", '"7": the suit is missing'),
        ("7 KH", '"7": the suit is missing'),
        ("7C queen", '"queen": the suit is missing'),
        ("joker", "gin rummy has no jokers"),
        ("džoker", "gin rummy has no jokers"),
        ("🃏", "gin rummy has no jokers"),
        ("8C 7X 9C", '"7X".*such as 7C'),
        ("🂬", "Cannot read"),  # the knight
        ("kings", '"kings"'),
        ("7С", '"7С"'),  # a Cyrillic S, which looks like C
        ("7C " * LONGEST_TEXT, "too long"),
        (7, "Cannot read 7 as cards"),
        (None, "Cannot read None as cards"),
        (["7C 8C"], "not one card"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(typed, said):
    with pytest.raises(Unreadable, match=said):
        parse_cards(typed)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("4h-7h 9s-Js", "4H 5H 6H 7H 9S TS JS"),
        ("4h - 7h 9s - Js KC KD KH", "4H 5H 6H 7H 9S TS JS KC KD KH"),
        ("4h-7h - 9s-Js", "4H 5H 6H 7H 9S TS JS"),
        ("8c-j", "8C 9C TC JC"),
        ("8-Jc", "8C 9C TC JC"),
        ("7h-4h", "7H 6H 5H 4H"),
        ("3♦-A♦", "3D 2D AD"),
        ("7h-8h", "7H 8H"),
        ("four of hearts to the six of hearts", "4H 5H 6H"),
        ("from 9 through jack of spades", "9S TS JS"),
        ("od 4 do 6 herc", "4H 5H 6H"),
        ("desetka-dama pik", "TS JS QS"),
        ("♠4-6 ♥7-8-9", "4S 5S 6S 7H 8H 9H"),
        ("7-8-9♠", "7S 8S 9S"),
        ("7♠-8-9 4-5-6♥", "7S 8S 9S 4H 5H 6H"),
        ("6c 7-8-9♠", "6C 7S 8S 9S"),
        ("K/Q/J d", "KD QD JD"),
        ("A, 2, 3 of hearts", "AH 2H 3H"),
        ("ten, jack and queen of clubs", "TC JC QC"),
        ("789TJ♠ JQKh ♣A23", "7S 8S 9S TS JS JH QH KH AC 2C 3C"),
        ("as, dvojka, trojka herc", "AH 2H 3H"),
        ("AS 2-3-4 herc", "AS 2H 3H 4H"),
        ("9-10-Ž-D-K herc", "9H TH JH QH KH"),
        ("10 J D tref", "TC JC QC"),
        ("herc 7 8 9 pik 2 3 4", "7H 8H 9H 2S 3S 4S"),
        ("S5 S6 S7", "5S 6S 7S"),
        ("dk, dq, h10, cA", "KD QD TH AC"),
        ("S5-S7", "5S 6S 7S"),
    ],
)
def test_runs_are_read_as_forums_write_them(typed, read):
    assert str(parse_cards(typed)) == read


@pytest.mark.parametrize("dash", [*"-‐‑‒–—―−﹣－", "--"])
@pytest.mark.parametrize("around", ["{}", " {} ", "{} ", "\u00a0{}"])
def test_any_dash_makes_a_range(dash, around):
    assert str(parse_cards(around.format(dash).join(["4h", "6h"]))) == "4H 5H 6H"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2S-4S-9H", "2S 4S 9H"),
        ("2S - 4S - 9S", "2S 4S 9S"),
        ("4h-7s", "4H 7S"),
        ("2S3S4S-8S9STS", "2S 3S 4S 8S 9S TS"),  # as a link writes melds
        ("2H 3H 4H - 8H 9H TH", "2H 3H 4H 8H 9H TH"),
        ("- 4H\n- 7H", "4H 7H"),
        ("4-h 7-h", "4H 7H"),
        ("J d K h", "JD KH"),
    ],
)
def test_other_dashes_only_separate(typed, read):
    assert str(parse_cards(typed)) == read


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("7 9H", '"7": the suit is missing'),
        ("7 8H", '"7": the suit is missing'),
        ("5-7-9♠", "the suit is missing"),
        ("4-7", "the suit is missing"),
        ("7♠ 8 9 10♥", '"8": the suit is missing'),
        ("KKK", '"KKK": which suits.*KS KH KD'),
        ("777", "which suits"),
        ("7-7-7♠", "which suits"),
        ("Qh-Ah", "the ace is low.*QH KH AH"),
        ("A-Q♠", "the ace is low"),
        ("Q-K-A♦", "the ace is low.*QD KD AD"),
        ("9-11h", "numbers above 10"),
        ("4h to 7s", "two ends of one suit"),
        ("4h-7h 5h", "5H is there twice, since 4H-7H means"),
        ("4h-7h 6h-9h", "is there twice"),
        ("7h-7h", "7H is there twice"),
        ("KC KD KH - 9H 2S", "Write KH, 9H for two cards, or KH-9H"),
        ("S5 6S", '"S5"'),
        ("KQ", '"KQ"'),
        ("D-A", "the suit is missing"),
    ],
)
def test_shorthand_that_could_mean_two_things_is_refused_with_the_way_out(typed, said):
    with pytest.raises(GinError, match=said):
        parse_cards(typed)


@pytest.mark.parametrize("typed", ["7C 7C", "7c, seven of clubs", itertools.repeat("7C")])
def test_a_card_cannot_be_there_twice(typed):
    with pytest.raises(AgainstTheRules, match="7C is there twice"):
        parse_cards(typed)


def test_the_whole_deck_reads_back_from_its_spoken_names():
    assert parse_cards(", ".join(str(spoken(card.code)) for card in DECK)) == DECK


@given(st.lists(st.sampled_from(DECK), unique=True), st.sampled_from(["", " ", ",", "\n- ", "\n"]))
def test_any_cards_read_back_whatever_stands_between_them(cards, gap):
    typed = gap.join(card.code for card in cards)
    assert list(parse_cards(typed.lower().replace("t", "10"))) == list(parse_cards(typed)) == cards


@given(st.text("0123479 ,-adhjkstzpofceri♠♥đž🂡🂬\ufe0fас", max_size=12) | st.text(max_size=8))
def test_any_text_gives_cards_or_a_one_line_message(typed):
    try:
        cards = parse_cards(typed)
    except GinError as error:
        assert str(error).isprintable()
    else:
        assert parse_cards(str(cards)) == cards


def test_a_card_is_a_frozen_value():
    card = Card("7C")
    assert pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) == parse_cards("7♣")[0]
    with pytest.raises(AttributeError):
        card.rank = 8
