"""The stored puzzles, as `ginlib.puzzles()` gives them."""

from collections import Counter
from itertools import permutations

import pytest

import ginlib
from ginlib.play.puzzles import THEMES, puzzle_named
from ginlib.play.themes import LAST_CARDS
from ginlib.rules.cards import SUITS
from ginlib.rules.referee import may_knock
from ginlib.rules.view import DEAD_STOCK, Standing
from tools.puzzles.checks import shares_solved
from tools.puzzles.proof import LEAST_LEAD

STOCK = ginlib.puzzles()


def of(theme):
    return [each for each in STOCK if each.theme == theme]


def shape(hand):
    """The same for a hand in any other suits."""
    return tuple(sorted(tuple(sorted(c.rank for c in hand if c.suit == suit)) for suit in SUITS))


def test_shape_sees_through_a_change_of_suits():
    hand = "AS 2S 7H 7C KD"
    swapped = (hand.translate(str.maketrans(SUITS, "".join(to))) for to in permutations(SUITS))
    assert len({shape(ginlib.Cards(each)) for each in swapped}) == 1
    assert shape(ginlib.Cards(hand)) != shape(ginlib.Cards("AS 2H 7H 7C KD"))


def test_there_are_500_different_hands_and_30_of_each_theme():
    assert len({shape(each.view.hand) for each in STOCK}) == len(STOCK) >= 500
    sizes = Counter(each.theme for each in STOCK)
    assert list(sizes) == list(THEMES)
    assert min(sizes.values()) >= 30


def test_each_is_found_by_its_id():
    assert all(puzzle_named(each.id) is each for each in STOCK)
    assert puzzle_named("knock-0") is None


def test_the_answers_and_the_trap_are_legal_and_the_lead_is_clear():
    for each in STOCK:
        assert {*each.best} < {*each.best, each.trap} <= {*each.view.legal_moves()}, each
        for lead, error, _ in each.margins.values():  # both are rounded
            assert lead >= max(LEAST_LEAD, 2 * error - 0.15), each


def test_simple_solves_under_60_percent():
    assert shares_solved(STOCK)["simple"] < 0.6


@pytest.mark.parametrize("theme", THEMES)
def test_no_habit_solves_over_two_thirds_of_a_theme(theme):
    assert max(shares_solved(of(theme)).values()) <= 2 / 3


IS_ABOUT = {
    "upcard": lambda view: view.phase == "draw",
    "keep": lambda view: view.phase == "discard" and not may_knock(view),
    "safe": lambda view: view.phase == "discard" and not may_knock(view) and view.opponent_holds,
    "knock": may_knock,
    "end": lambda view: DEAD_STOCK <= view.stock_size <= LAST_CARDS,
    "score": lambda view: may_knock(view) and max(view.standing) >= 90,
}


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_holds_its_own_kind_of_decision(theme):
    for each in of(theme):
        assert IS_ABOUT[theme](each.view), each
        assert (each.view.standing != Standing()) == (theme == "score"), each


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_easy_puzzles_and_hard_ones(theme):
    ratings = [each.difficulty for each in of(theme)]
    assert min(ratings) < 1400 and max(ratings) > 1550
