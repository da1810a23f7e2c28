"""What is read from the other hand's moves is true of real hands, and no more is claimed."""

from itertools import combinations

import pytest

from ginlib import Deal, parse_cards
from ginlib.course.drills import generate_kind
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.fields import BadField
from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.course.exercises.pick_up import PickUp
from ginlib.course.exercises.their_turns import Turn
from ginlib.rules.cards import DECK
from ginlib.rules.melds import is_meld
from tests.course.kinds.test_kinds import ask, choices, tap

HAND = "AS 2S 3S 4D 4H 5D 6S TH JD KH"


def fits(card, hand):
    return any(is_meld([card, *two]) for two in combinations(hand, 2) if card not in two)


def played(seed):
    """Three turns of a non-dealer with the assumed habits, as a question's fields, and its hand."""
    deal, turns = Deal.shuffled("pagat", seed), []
    for turn in range(3):
        if turn:
            deal = deal.play("draw")
            deal = deal.play(f"discard {deal.hands[1][-1]}")
        upcard = deal.pile[-1]
        took = fits(upcard, deal.hands[0])
        for move in ["take"] if took else ["draw"] if turn else ["pass", "pass", "draw"]:
            deal = deal.play(move)
        discard = max(card for card in deal.hands[0] if not fits(card, deal.hands[0]))
        turns.append(str(Turn(upcard, took, discard)))
        deal = deal.play(f"discard {discard}")
    return {"turns": turns, "cards": deal.hands[1]}, deal.hands[0]


def test_the_real_hand_never_contradicts_an_answer():
    asked = 0
    for fields, theirs in map(played, range(150)):
        held = ask("still-held", turns=fields["turns"]).solution.cards
        assert held == tap([card for card in theirs if f"take {card}" in str(fields)]).cards
        try:
            sure = ask("find-partners", **fields, sure=True)
        except BadField as error:
            assert "no open way" not in str(error)
            continue
        asked += 1
        real = [way for way in sure.question.every_way if {*way} <= {*theirs}]
        assert real and {*real} <= {*sure.question.ways}
        assert {*sure.solution.cards} <= {*theirs}
    assert asked > 30


def test_each_open_way_is_one_that_some_hand_could_have():
    dealt = [generate_kind(seed, "find-partners", 3) for seed in range(20)]
    for question in (each.question for each in [*dealt, *map(exercise_named, ids_in("reading"))]):
        if isinstance(question, PickUp):
            near = [
                c for c in DECK if c.rank == question.taken.rank or c.suit == question.taken.suit
            ]
            possible = [
                {question.taken, *two}
                for two in combinations([card for card in near if card in question.unseen], 2)
                if is_meld([question.taken, *two])
                and not any(fits(card, [question.taken, *two]) for card in question.pile)
            ]
            assert sorted(map(sorted, possible)) == sorted(map(sorted, question.ways))


def test_a_pass_closes_the_set_that_it_would_have_extended():
    first = "take 8C, discard KD"
    assert choices(ask("set-or-run", cards=HAND, turns=[first])) == ["either"]
    exercise = ask("set-or-run", cards=HAND, turns=[first, "Pass 8♥ discard QS"])
    assert choices(exercise) == ["run"]
    reason = str(exercise.check(Answer(choice="set")).reason)
    assert "With 8S 8C 8D, they would have taken 8H." in reason


def test_a_card_that_might_be_a_partner_is_not_one_that_must_be():
    fields = {"cards": "AH 2S 4H 4D 7C 8C 9C TD JH KD", "turns": ["take 4S, discard QH"]}
    assert ask("find-partners", **fields).solution == tap("3S 5S 6S")
    sure = ask("find-partners", **fields, sure=True)
    assert sure.solution == tap("5S")
    assert "the meld could be 3S 4S 5S" in str(sure.check(tap("5S 6S")).reason)


def test_only_a_card_beside_an_open_way_feeds_it():
    exercise = exercise_named("reading-feed-a-run")
    assert exercise.solution.cards == parse_cards("4S 8S")
    assert str(exercise.check(tap("7H")).reason).endswith("You hold 7C.")


TOOK = "take 8C, discard KD"


def test_two_cards_that_a_discard_does_not_rule_out_are_told_why_they_make_no_meld():
    question = exercise_named("reading-a-discard").question
    assert str(question.why_wrong(Answer(choice="AH KH"))).startswith("The ace is low")


PASSED = {"turns": ["pass 7D, discard KS"], "clue": "pass"}


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("still-held", {"turns": ["draw 8C"]}, "Write a turn as"),
        ("still-held", {"turns": ["take 8X, discard KD"]}, "8X"),
        ("still-held", {"turns": ["take 8C, discard 8C"]}, "twice"),
        ("still-held", {"turns": []}, "1 to 8 turns"),
        ("set-or-run", {"cards": HAND, "turns": ["take 8C, discard KH"]}, "twice"),
        ("set-or-run", {"cards": HAND, "turns": ["pass 8C, discard KD"]}, "exactly one"),
        ("set-or-run", {"cards": HAND, "turns": ["take 4S, discard KD"]}, "no open way"),
        # They may have drawn an eight since they passed one.
        ("set-or-run", {"cards": HAND, "turns": ["pass 8H, discard QS", TOOK]}, "about 8H"),
        # The king extends only a run of five.
        ("feed-meld", {"cards": HAND.replace("KH", "KC"), "turns": [TOOK]}, "about KC"),
        ("ruled-out", PASSED | {"options": ["6D 8D", "7S 7H"]}, "Exactly one"),
        ("ruled-out", PASSED | {"options": ["6D 8D", "KH KD"]}, "about KS"),
        ("ruled-out", PASSED | {"options": ["6D 8D", "2C"]}, "two cards each"),
    ],
)
def test_a_question_that_is_impossible_or_open_to_dispute_is_refused(kind, fields, cause):
    with pytest.raises(BadField, match=cause):
        ask(kind, **fields)
