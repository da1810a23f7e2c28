"""Every equally good answer is accepted, and a wrong one is told why."""

import pytest

from ginlib import parse_cards
from ginlib.course.exercises.answers import Answer, read_number
from ginlib.course.exercises.exercise import Exercise
from ginlib.text.errors import Unreadable

KNOCKER = "2H 3H 4H 5H KC KD KS AC AD 2S"


def ask(kind, **fields):
    return Exercise({"id": "test", "kind": kind, **fields})


def tap(cards):
    return Answer.tapping(parse_cards(cards))


def group(*melds):
    return Answer.grouping(map(parse_cards, melds))


def choices(exercise):
    return [key for key in exercise.form.choices if exercise.is_right(Answer(choice=key))]


def test_equal_discards_are_all_right():
    exercise = ask("discard", cards="AS 2S 3S 7C 7D 7H TC JC QC KH KD")
    right = [str(card) for card in exercise.form.cards if exercise.is_right(tap(card))]
    assert right == ["KH", "KD"]


def test_the_card_just_taken_is_no_discard_unless_the_rules_allow_it():
    hand = {"cards": "AS 2S 3S 7C 7D 7H TC JC QC 4H KD", "taken": "KD"}
    assert ask("discard", **hand).solution == tap("4H")
    assert "KD was just taken" in str(ask("discard", **hand).check(tap("KD")).reason)
    assert ask("discard", **hand, rules="gra").solution == tap("KD")


def test_a_card_drawn_from_the_stock_may_be_discarded():
    cards = "AS 2S 3S 7C 7D 7H TC JC QC 4H KD"
    assert ask("may-discard", cards=cards, drawn="KD").solution == Answer()
    assert ask("may-discard", cards=cards, taken="KD").solution == tap("KD")


def test_a_run_of_six_is_right_as_one_meld_or_two():
    exercise = ask("arrange", cards="3H 4H 5H 6H 7H 8H KD")
    assert exercise.is_right(group("3H 4H 5H 6H 7H 8H"))
    assert exercise.is_right(group("3H 4H 5H", "6H 7H 8H"))
    assert not exercise.is_right(group("3H 4H 5H 6H", "7H 8H"))
    assert "7H 8H KD: deadwood 25" in str(exercise.check(group("3H 4H 5H 6H")).reason)


def test_equal_arrangements_are_all_right():
    exercise = ask("arrange", cards="7S 7C 7D 7H 4H 5H 6H")
    assert exercise.is_right(group("7S 7C 7D 7H", "4H 5H 6H"))
    assert exercise.is_right(group("7S 7C 7D", "4H 5H 6H 7H"))
    assert exercise.is_right(group("7S 7C 7D 4H 5H 6H 7H"))  # two melds tapped as one


def test_any_meld_answers_find_a_meld():
    exercise = ask("find-meld", cards="5C 6C 7C 8C 8D 8H KS")
    assert all(map(exercise.is_right, map(tap, ["5C 6C 7C", "5C 6C 7C 8C", "8C 8D 8H"])))
    assert not exercise.is_right(Answer())


@pytest.mark.parametrize(
    ("cards", "reasons"),
    [
        ("9S 9D", ["few"]),
        ("5H 6D 7H", ["suits"]),
        ("5H 6D 8H", ["suits", "gap"]),
        ("QH KH AH", ["ace"]),
        ("KC AC 2C", ["ace"]),
        ("KC AC 3C", ["gap", "ace"]),
        ("QC AC 2C", ["gap"]),
    ],
)
def test_every_true_reason_for_no_meld_is_right(cards, reasons):
    assert choices(ask("why-not-meld", cards=cards)) == reasons


def test_layoffs_that_leave_the_same_deadwood_are_all_right():
    exercise = ask("lay-off", knocker=KNOCKER, defender="6H 7H 8H KH 9C 9D 9S QC JD 3C")
    assert exercise.is_right(tap("KH"))
    assert exercise.is_right(tap("KH 6H 7H 8H"))
    assert not exercise.is_right(tap("KH 6H"))
    assert "7H does not reach the run" in str(exercise.check(tap("KH 7H")).reason)


def test_layoffs_follow_the_melds_that_the_knocker_declared():
    hands = {
        "knocker": "7S 7C 7D 7H 4H 5H 6H AC AD 2S",
        "defender": "8H TC TD TS QC QD QS JC 3D 5S",
    }
    assert ask("lay-off", **hands).solution == Answer()
    assert ask("lay-off", **hands, melds=["7S 7C 7D", "4H 5H 6H 7H"]).solution == tap("8H")


def test_a_knock_is_judged_after_the_discard_and_by_the_limit_in_force():
    cards = "AS 2S 3S 7C 7D 7H TC JC QC KH KD"
    assert choices(ask("may-knock", cards=cards)) == ["knock"]
    assert choices(ask("may-knock", cards=cards, rules="oklahoma", first_upcard="9D")) == ["no"]


@pytest.mark.parametrize(
    ("knocker", "defender", "rules", "winner", "points"),
    [
        (7, 5, "pagat", "defender", 12),
        (7, 7, "pagat", "defender", 10),
        (0, 0, "pagat", "knocker", 20),
        (3, 20, "modern", "knocker", 17),
        (0, 9, "oklahoma", "knocker", 58),
    ],
)
def test_a_score_needs_the_player_and_the_points(knocker, defender, rules, winner, points):
    totals = {"knocker_deadwood": knocker, "defender_deadwood": defender}
    exercise = ask("score-totals", **totals, rules=rules, first_upcard="8S")
    assert exercise.question.right_answers == [Answer(choice=winner, numbers=(points,))]


def test_any_hand_that_meets_the_goal_is_right():
    exercise = ask("build-hand", cards="AS 2S 3S 7C 7D 7H TC JC QC KH 4D 9H", goal="knock")
    melds = "AS 2S 3S 7C 7D 7H TC JC QC"
    assert all(exercise.is_right(tap(f"{melds} {card}")) for card in ("KH", "4D", "9H"))
    assert "9 cards" in str(exercise.check(tap(melds)).reason)


def test_an_upcard_that_is_a_matter_of_judgement_is_not_asked():
    cards = "AS 2S 3S 7C 7D TC JC KH KD 9H"
    assert choices(ask("take-upcard", cards=cards, upcard="7H")) == ["take"]
    assert choices(ask("take-upcard", cards=cards, upcard="QS")) == ["leave"]
    with pytest.raises(Unreadable, match="judgement"):
        ask("take-upcard", cards=cards, upcard="AD")


@pytest.mark.parametrize(
    ("moves", "next_"),
    [
        ([], "0 offer"),
        (["pass"], "1 offer"),
        (["pass", "pass"], "0 first draw"),
        (["pass", "take"], "1 discard"),
        (["pass", "take", "discard KC"], "0 draw"),
    ],
)
def test_the_first_turn_goes_in_order(moves, next_):
    assert choices(ask("whose-turn", upcard="7H", moves=moves)) == [next_]


def test_each_illegal_move_is_a_right_answer():
    deal = {"upcard": "7H", "first": "KC", "moves": ["take"]}
    options = ["discard 7H", "discard KC", "draw"]
    assert choices(ask("illegal-move", **deal, options=options)) == ["discard 7H", "draw"]
    assert choices(ask("illegal-move", **deal, options=["discard KC"])) == ["none"]


def test_a_game_is_totalled_with_its_end_bonuses():
    exercise = ask("score-game", deals=["A 30", "B 12 undercut", "void", "A 75 gin"], ask="totals")
    assert exercise.solution.numbers == (245, 32)
    assert "A's boxes" in str(exercise.check(Answer(numbers=(205, 32))).reason)


def test_every_rule_set_that_gives_the_score_is_right():
    totals = {"knocker_deadwood": 7, "defender_deadwood": 5}
    exercise = ask("which-rules", **totals, among=["pagat", "bicycle", "modern"])
    assert choices(exercise) == ["pagat", "bicycle"]


def test_an_answer_that_the_form_does_not_offer_is_refused():
    exercise = ask("find-meld", cards="5C 6C KS")
    for answer in (tap("5C 6C 7C"), Answer(choice="run"), Answer(numbers=(3,))):
        with pytest.raises(Unreadable, match="another question"):
            exercise.check(answer)


@pytest.mark.parametrize(
    "typed",
    [" 12 ", "12 points", "12.0", "12,0", "12pts.", "+12", "１２", "012", "12 bodova", "12\u200b"],
)
def test_numbers_are_read_as_people_type_them(typed):
    assert read_number(typed) == 12


@pytest.mark.parametrize("typed", ["", " ", "-12", "12.5", "1 2", "1O", "7+5", "1,000", "9" * 5000])
def test_what_is_not_one_whole_number_is_refused(typed):
    with pytest.raises(Unreadable, match="number"):
        read_number(typed)


GROUPED = {"cards": "4H 5H 6H JC AD 5S", "grouped": True}
TOTALS = {"knocker_deadwood": 6, "defender_deadwood": 21}
HANDS = {"knocker": KNOCKER, "defender": "6H 9C 9D 9S QC QD QS JC 8D 3C"}
GAME = {"deals": ["A 30", "B 12", "A 75 gin"], "ask": "totals"}


@pytest.mark.parametrize(
    ("kind", "fields", "numbers", "said"),
    [
        ("add-values", {"cards": "KC"}, (13,), "13 is too much. KC is worth 10."),
        ("count-deadwood", GROUPED, (17,), "17 is too much. JC is worth 10. Add up AD 5S JC"),
        ("count-deadwood", GROUPED, (26,), "26 is too much. AD is worth 1."),
        ("count-deadwood", GROUPED, (11,), "11 is too little. Is 5S in your sum?"),
        ("count-deadwood", {"cards": "4H 5H 6H JC AD"}, (12,), "best melds leave 2 cards over"),
        ("count-deadwood", {"cards": "QH KH AH 2C"}, (2,), "These cards hold no meld"),
        ("score-totals", TOTALS, (27,), "27 is too much. The knocker has less, and so scores"),
        ("score-showdown", HANDS, (21,), "scores the difference"),
        ("score-showdown", HANDS, (23,), "The defender is left with 3C 8D JC."),
        ("score-game", GAME, (145, 32), "145 leaves out A's game bonus."),
        ("score-game", GAME, (245, 132), "132 is too much. B has 12 from the deals."),
    ],
)
def test_a_wrong_number_is_told_what_to_check(kind, fields, numbers, said):
    exercise = ask(kind, **fields)
    answer = Answer(choice=exercise.solution.choice, numbers=numbers)
    assert said in str(exercise.check(answer).reason)


def test_a_card_far_from_a_run_is_not_told_that_it_falls_short_of_it():
    exercise = ask("lay-off", **HANDS | {"defender": "JH 9C 9D 9S QC QD QS JC 8D 3C"})
    assert "JH fits none of the knocker's melds" in str(exercise.check(tap("JH")).reason)
