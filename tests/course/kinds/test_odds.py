"""Outs, ways and the odds of a dealt hand."""

from math import sqrt
from random import Random

import pytest

from ginlib import deadwood, parse_cards
from ginlib.course.dealt_hands import HandCounts, exact
from ginlib.course.drills import generate_kind
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.rules.cards import DECK
from ginlib.rules.hand import arrange, discards
from ginlib.rules.melds import melds_in
from ginlib.text.errors import Unreadable

HAND = "JS QS KS 5H 6H 9C 9D AC 3D 7S"


def ask(kind, **fields):
    return Exercise({"id": "test", "kind": kind, **fields})


def tap(cards):
    return Answer.tapping(parse_cards(cards))


def test_a_card_that_is_discarded_or_taken_is_no_out():
    seen = {"cards": HAND, "pile": "4H KD", "opponent_took": "9S"}
    exercise = ask("find-outs", **seen, among="4H 7H 7D 9S 9H TS AS")
    assert exercise.solution == tap("7H 9H TS")
    verdict = exercise.check(tap("4H 7H 9S 9H TS"))
    assert verdict.misconception.slug == "dead-outs" and "4H would help" in str(verdict.reason)
    assert exercise.check(tap("7H 9H TS AS")).misconception.slug == "ace-high"


def test_the_chance_is_the_outs_among_all_unseen_cards():
    exercise = ask("draw-chance", cards=HAND, pile="4H KD", opponent_took="9S")
    assert exercise.solution.numbers == (3, 39)
    assert exercise.check(Answer(numbers=(3, 30))).misconception.slug == "stock-for-unseen"
    assert exercise.check(Answer(numbers=(5, 39))).misconception.slug == "dead-outs"


def test_outs_to_a_knock_follow_the_limit_in_force():
    hand = {"cards": "5S 6S 7S JH JC JD AC 2H 4D KS", "goal": "knock", "among": "AD 3C 4H 8S"}
    assert ask("find-outs", **hand).solution == tap("AD 3C 8S")
    oklahoma = {"rules": "oklahoma", "first_upcard": "7C"}
    assert ask("find-outs", **hand, **oklahoma, pile="7C").solution == tap("8S")
    with pytest.raises(Unreadable, match="put it in the pile"):
        ask("find-outs", **hand, **oklahoma)


def test_a_card_that_melds_only_by_spoiling_a_meld_is_not_asked_about():
    with pytest.raises(Unreadable, match="spoiling"):
        ask("draw-chance", cards="7S 7C 7H 8H AS 3D 5C TD QC KS")


@pytest.mark.parametrize("level", [1, 2, 3])
def test_dealt_questions_agree_with_trying_every_card(level):
    for seed in range(10):
        exercise = generate_kind(seed, "draw-chance", level)
        given = exercise.values()
        hand = parse_cards(given["cards"])
        unseen = DECK.without([*hand, *parse_cards(given["pile"])])
        if given["goal"] == "meld":
            outs = [c for c in unseen if c not in arrange([*hand, c]).unmatched]
        else:
            most = 10 if given["goal"] == "knock" else 0
            outs = [c for c in unseen if min(discards([*hand, c]).values()) <= most]
        assert exercise.solution.numbers == (len(outs), len(unseen))


def test_every_discard_with_the_fewest_ways_is_right():
    cards = "AS 2S 3S 4S 7C 7D 7H 7S KH KC 9D"
    exercise = ask("safest-discard", cards=cards, pile="QH JC KS")
    assert exercise.question.right_answers == [tap("KH"), tap("KC")]
    assert "9D has 5 ways" in str(exercise.check(tap("9D")).reason)


def test_the_exact_counts_are_the_known_ones():
    counts = exact()
    assert (counts.hands, counts.gins, counts.knocks) == (15_820_024_220, 136_694, 10_212_276)
    assert counts.hands - counts.with_a_meld == 9_525_123_396
    assert counts.by_deadwood[1:6] == (312_878, 321_176, 340_270, 407_290, 491_014)
    assert counts.by_deadwood[6:] == (680_388, 922_168, 1_368_164, 1_843_330, 3_388_904)


def test_simulated_hands_agree_with_the_exact_counts():
    # Four standard errors each: a fair deal fails one of these on about 1 seed in 4,000.
    tally, truth, n = HandCounts(Random(1)), exact(), 300_000
    tally.deal(n)
    below_nine = sum(tally.by_deadwood[left] for left in range(9))
    for count, ways in [
        (tally.with_a_meld, truth.with_a_meld),
        (tally.knocks, truth.knocks),
        (below_nine, sum(truth.by_deadwood[:9])),
    ]:
        chance = ways / truth.hands
        assert abs(count - n * chance) < 4 * sqrt(n * chance * (1 - chance))
    variance = sum((left - tally.mean) ** 2 * k for left, k in tally.by_deadwood.items()) / n
    assert abs(tally.mean - 56.569) < 4 * sqrt(variance / n)  # the mean of all hands
    assert tally.hands == n and max(tally.by_deadwood) <= 98
    assert len(tally.best) == 10 and melds_in(tally.best)
    assert deadwood(tally.best) == min(tally.by_deadwood)
