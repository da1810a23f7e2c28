"""A diagnosis blames nothing that a plainer slip explains, and every reason names a card.

Set GINLIB_AUDIT_SEEDS for a longer run.
"""

import os
import re

import pytest

from ginlib import PRESETS, Rules, parse_cards
from ginlib.course.drills import generate_kind
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.files import exercise_named
from ginlib.course.exercises.question import kind_names
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS
from tests.rules import brute_force as slow

SEEDS = int(os.environ.get("GINLIB_AUDIT_SEEDS", "1"))
KNOCKER = "2H 3H 4H 5H KC KD KS AC AD 2S"  # deadwood 4
NINE = "6S 7S 8S JH JC JD 2C 3C 4C"  # all melded
GRA_4D = {"rules": "gra", "first_upcard": "4D"}


def tap(cards):
    return Answer.tapping(parse_cards(cards))


def typed(number, choice=""):
    return Answer(choice=choice, numbers=(number,))


def checked(kind, fields, answer):
    verdict = Exercise({"id": "test", "kind": kind, **fields}).check(answer)
    assert not verdict.right
    return verdict


def slugs(verdict):
    return [each.slug for each in verdict.suspects]


KNOCK = Answer(choice="knock")
CASES = {
    "the worse meld, not court cards": (
        ("count-deadwood", {"cards": "7H 7S 7C 8H 9H KD"}, typed(27)),
        ["worse-meld"],
    ),
    "the worse meld, not the most cards": (
        ("arrange", {"cards": "7H 7S 7C 8H 9H KD"}, Answer.grouping([parse_cards("7H 7S 7C")])),
        ["worse-meld"],
    ),
    "a run's end overlooked, not the ace as 11": (
        ("count-deadwood", {"cards": "7H 8H 9H TH AS 4C"}, typed(15)),
        [],
    ),
    "a card left out, not a pair": (("count-deadwood", {"cards": "4S 4D 8C KH"}, typed(18)), []),
    "the usual limit, not cards counted": (
        ("may-knock", {"cards": f"{NINE} 6H", **GRA_4D}, KNOCK),
        ["usual-limit"],
    ),
    "the usual limit, in building a hand": (
        ("build-hand", {"cards": f"{NINE} 6H AD", "goal": "knock", **GRA_4D}, tap(f"{NINE} 6H")),
        ["usual-limit"],
    ),
    "any hand would pass for cards counted": (
        (
            "build-hand",
            {"cards": f"{NINE} KH AD", "goal": "knock"},
            tap("6S 7S 8S JH JC JD 2C 3C KH AD"),
        ),
        [],
    ),
    "one over the limit": (("may-knock", {"cards": "7D 8D 9D TD 4S 4H 4C 2H 3C 6S"}, KNOCK), []),
    "any discard would pass for cards counted": (
        ("discard", {"cards": f"{NINE} 5H KD"}, tap("5H")),
        [],
    ),
    "the card just taken, though it is no good discard": (
        ("discard", {"cards": f"{NINE} 5H KD", "taken": "5H"}, tap("5H")),
        ["returning-upcard"],
    ),
    "shown melds are not the learner's": (
        (
            "may-knock",
            {"cards": "3H 4H 5H 6H 6S 6C JS QS KS AD", "grouped": True},
            Answer(choice="no"),
        ),
        ["ace-as-11"],
    ),
    "one layoff overlooked, not a pair kept": (
        ("lay-off", {"knocker": KNOCKER, "defender": "6H 6D KH 9C 9D 9S QC JD 3C 8S"}, tap("KH")),
        [],
    ),
    "a ten not laid off, not the ace as 11": (
        (
            "score-showdown",
            {
                "knocker": "2H 3H 4H 5H KC KD KS 2C 2D 3S",
                "defender": "KH AS 8D 9C 9D 9S QC QD QS 6C",
            },
            typed(22, "knocker"),
        ),
        ["layoff-missed"],
    ),
    "the doubling forgotten, not the bonus": (
        (
            "score-totals",
            {
                "knocker_deadwood": 0,
                "defender_deadwood": 20,
                "rules": "oklahoma",
                "first_upcard": "3S",
            },
            typed(40, "knocker"),
        ),
        [],
    ),
    "the usual target, not boxes": (
        (
            "score-game",
            {"deals": ["A 60", "A 55"], "ask": "over", "rules": "oklahoma"},
            Answer(choice="A"),
        ),
        [],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_plainest_cause_is_the_one_suspected(name):
    case, expected = CASES[name]
    assert slugs(checked(*case)) == expected


@pytest.mark.parametrize(
    ("kind", "fields", "answer"),
    [
        ("may-knock", {"cards": f"{NINE} 2H", "rules": "straight"}, KNOCK),
        ("may-knock", {"cards": f"{NINE} AH", "rules": "gra", "first_upcard": "AC"}, KNOCK),
        (
            "build-hand",
            {"cards": f"{NINE} 5C 2H", "goal": "knock", "rules": "straight"},
            tap(f"{NINE} 2H"),
        ),
        (
            "illegal-move",
            {"first": f"{NINE} KH", "upcard": "2H", "moves": ["take"], "options": ["knock KH"]}
            | {"rules": "straight"},
            Answer(choice="none"),
        ),
    ],
)
def test_only_gin_may_knock_is_said_where_that_is_the_reason(kind, fields, answer):
    verdict = checked(kind, fields, answer)
    assert "Only gin may knock" in str(verdict.reason)
    assert slugs(verdict) == ["usual-limit"]


def test_king_ace_two_skips_no_rank():
    verdict = exercise_named("melds-round-the-corner").check(Answer(choice="gap"))
    assert not verdict.right and "AC" in str(verdict.reason)


def wrong_answers(exercise):
    form, right = exercise.form, exercise.solution
    guesses = [each for slug in MISCONCEPTIONS for each in exercise.misled_answers(slug)]
    for choice in form.choices or [""]:
        guesses += [
            Answer(choice=choice, numbers=tuple(max(0, n + off) for n in right.numbers))
            for off in (-10, -1, 0, 3, 10)
        ]
    guesses += [Answer(), Answer(numbers=(*right.numbers[:1], 1))]
    for card in form.cards[::3]:
        guesses += [Answer.tapping([card]), Answer.grouping([[card]])]
        guesses.append(Answer.tapping(set(right.cards) ^ {card}))
        guesses += [Answer(parse_cards([card]), choice=choice) for choice in form.choices]
    return [a for a in dict.fromkeys(guesses) if form.admits(a) and not exercise.is_right(a)]


RULES = [PRESETS["pagat"], PRESETS["gra"], PRESETS["straight"], Rules(tie_undercuts=False)]


WITHOUT_CARDS = ("score-totals", "score-game", "which-rules", "draws-left", "points-needed")


@pytest.mark.parametrize("kind", [kind for kind in kind_names() if kind not in WITHOUT_CARDS])
def test_each_wrong_answer_names_a_card(kind):
    for seed in range(SEEDS):
        for rules, level in zip(RULES, (*LEVELS, 2), strict=True):
            exercise = generate_kind(seed, kind, level, rules)
            for answer in wrong_answers(exercise):
                reason = str(exercise.check(answer).reason)
                assert re.search(r"\b(10|[2-9TJQKA])[SHCD]\b", reason), (exercise.values(), reason)


def totals_of_every_arrangement(hand):
    ways = [frozenset()]
    for meld in filter(slow.is_meld, slow.subsets(hand)):
        ways += [way | meld for way in ways if way.isdisjoint(meld)]
    return {slow.value(set(hand) - way) for way in ways}


@pytest.mark.parametrize("trap", ["court-values", "ace-as-11", "card-used-twice", None])
def test_a_total_that_true_melds_leave_is_blamed_only_on_the_choice_of_melds(trap):
    values = {
        "court-values": lambda code: "A23456789TJQK".index(code[0]) + 1,
        "ace-as-11": lambda code: 11 if code[0] == "A" else slow.value([code]),
        "counting-cards": lambda code: 1,
    }
    for seed in range(3 * SEEDS):
        exercise = generate_kind(seed, "count-deadwood", LEVELS[seed % 3], trap=trap)
        hand = [card.code for card in exercise.question.cards]
        possible = totals_of_every_arrangement(hand)
        rests = [set(hand) - some for some in slow.subsets(hand) if not slow.deadwood(some)]
        for total in set(range(70)) - {min(possible)}:
            blamed = set(slugs(exercise.check(typed(total))))
            if total in possible:
                assert blamed <= {"worse-meld", "longest-meld-first"}, (hand, total)
            else:
                assert not blamed & {"worse-meld", "longest-meld-first"}, (hand, total)
            for slug in blamed & set(values):
                assert total == min(sum(map(values[slug], rest)) for rest in rests)


@pytest.mark.parametrize("rules", ["gra", "oklahoma", "straight"])
def test_a_knock_that_the_usual_limit_allows_is_blamed_only_on_that(rules):
    hands = (generate_kind(seed, "may-knock", 2, rules) for seed in range(12 * SEEDS))
    blamed = [
        slugs(each.check(KNOCK))
        for each in hands
        if each.solution.choice == "no"
        and slow.deadwood([card.code for card in each.question.cards]) <= 10
    ]
    assert blamed and all(each == ["usual-limit"] for each in blamed)


def test_gins_bonus_for_big_gin_is_not_sent_back_to_count():
    verdict = exercise_named("variants-big-gin").check(typed(45, "knocker"))
    assert slugs(verdict) == ["gin-for-big-gin"]
    assert "That is big gin" in str(verdict.reason)
