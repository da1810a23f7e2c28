import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib import PRESETS, Cards, best_discards, deadwood, parse_cards, showdown
from ginlib.course.drills import drill_question, generate_kind, plan
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.files import chapters, exercise_named, ids_in
from ginlib.course.exercises.skills import skills
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.course.progress.mastery import known_misconceptions
from ginlib.rules.cards import DECK
from ginlib.text import content

KNOWN = known_misconceptions()
BOOK = [exercise_named(id) for chapter in chapters() for id in ids_in(chapter)]
KNOCKER = "2H 3H 4H 5H KC KD KS AC AD 2S"  # deadwood 4
DEFENDER = "6H 7H 9C 9D 9S QC QD QS JC 3D"  # 13, once 6H and 7H are laid off


def count(cards, number):
    return {"kind": "count-deadwood", "cards": cards}, {"numbers": [number]}


def choose(kind, cards, choice):
    return {"kind": kind, "cards": cards}, {"choice": choice}


def score(winner, points, **fields):
    kind = "score-showdown" if "knocker" in fields else "score-totals"
    return {"kind": kind, **fields}, {"choice": winner, "numbers": [points]}


WORKED_OUT = {
    "ace-high": choose("is-meld", "KS AS 2S", "run"),
    "colour-for-suit": choose("is-meld", "5H 6D 7H", "run"),
    "pair-as-meld": count("9S 9D 4C", 4),
    "gap-in-run": count("4C 5C 7C 9H", 9),
    "card-used-twice": count("7S 7C 7H 8H 9H 3D 3C", 6),
    "court-values": count("JS KD 2C", 26),
    "ace-as-11": count("AS 6H", 17),
    "counting-cards": count("3S 6H 9C", 3),
    "longest-meld-first": count("3H 4H 5H 6H 6S 6C", 12),
    "returning-upcard": (
        {"kind": "discard", "cards": "2S 3S 4S 7C 7D 7H 8D 9D TD 5H KC", "taken": "KC"},
        {"cards": "KC"},
    ),
    "counting-before-discard": choose("may-knock", "2S 3S 4S 6C 6D 6H 8D 9D TD 7S 9C", "no"),
    "ten-too-many": choose("may-knock", "2S 3S 4S 6C 6D 6H 8D 9D TD TH", "no"),
    "bonus-forgotten": score("defender", 2, knocker_deadwood=7, defender_deadwood=5),
    "other-bonus": score("defender", 27, knocker_deadwood=7, defender_deadwood=5),
    "tie-to-knocker": score("knocker", 0, knocker_deadwood=7, defender_deadwood=7),
    "layoff-missed": score("knocker", 22, knocker=KNOCKER, defender=DEFENDER),
    "chain-missed": score("knocker", 16, knocker=KNOCKER, defender=DEFENDER),
    "layoff-on-gin": score(
        "knocker", 33, knocker="2H 3H 4H 5H KC KD KS AC AD AS", defender=DEFENDER
    ),
    "layoff-on-deadwood": (
        {"kind": "lay-off", "knocker": KNOCKER, "defender": "AS 8H 9C 9D 9S QC QD QS JC 3D"},
        {"cards": "AS"},
    ),
    "knocker-lays-off": score(
        "knocker",
        5,
        knocker="2H 3H 4H 5H KC KD KS AC 3D 2S",
        defender="2C 3C 4C 9C 9D 9S 8H 8S 8C TD",
    ),
    "boxes-to-target": (
        {"kind": "score-game", "deals": ["A 40", "A 30"], "ask": "over"},
        {"choice": "A"},
    ),
}


@pytest.mark.parametrize("slug", WORKED_OUT)
def test_a_mistake_worked_out_on_paper_is_recognised(slug):
    fields, answer = WORKED_OUT[slug]
    verdict = Exercise({"id": "test", **fields}).check(Answer.from_values(answer))
    assert [suspect.slug for suspect in verdict.suspects] == [slug]


@pytest.mark.parametrize("slug", KNOWN)
def test_each_is_recognised_on_three_of_the_books_exercises(slug):
    named = [
        exercise.id
        for exercise in BOOK
        if slug in exercise.misconceptions()
        for answer in exercise.misled_answers(slug)[:1]
        if exercise.check(answer).misconception is KNOWN[slug]
    ]
    assert len(named) >= 3, named


@pytest.mark.parametrize("slug", KNOWN)
def test_a_learner_who_holds_it_is_found_out_within_one_drill(slug):
    taught = [skill.slug for skill in skills() if slug in [trap for _, trap in plan(skill.slug)]]
    assert taught
    for level in LEVELS:
        drill = [
            drill_question(slug, taught[0], level, "pagat", n) for n in range(len(plan(taught[0])))
        ]
        answers = [(each, (each.misled_answers(slug) or [each.solution])[0]) for each in drill]
        named = [exercise.check(answer).misconception for exercise, answer in answers]
        assert {each.slug for each in named if each} == {slug}


def test_no_right_answer_is_ever_flagged():
    drilled = [
        drill_question(1, skill.slug, level, "pagat", number)
        for skill in skills()
        for level in LEVELS
        for number in range(len(plan(skill.slug)))
    ]
    for exercise in BOOK + drilled:
        for answer in exercise.question.right_answers:
            verdict = exercise.check(answer)
            assert (verdict.right, verdict.reason, verdict.suspects) == (True, None, ()), exercise


def test_where_two_give_the_same_answer_neither_is_claimed():
    exercise = Exercise({"id": "test", "kind": "count-deadwood", "cards": "JS AD"})
    assert exercise.check(Answer(numbers=(21,))).misconception.slug == "ace-as-11"
    both = Exercise({"id": "test", "kind": "count-deadwood", "cards": "9S 9D 3C"})
    verdict = both.check(Answer(numbers=(3,)))
    assert [suspect.slug for suspect in verdict.suspects] == ["pair-as-meld", "counting-cards"]
    assert verdict.misconception is None


@pytest.mark.parametrize("slug", KNOWN)
def test_its_link_leads_to_a_labelled_paragraph(slug):
    chapter = content.folder("book") / f"{KNOWN[slug].page}.md"
    assert re.search(rf"(?m)^\({KNOWN[slug].label}\)=$", chapter.read_text(encoding="utf-8"))


@given(st.lists(st.sampled_from(DECK[:24]), min_size=11, max_size=11, unique=True).map(Cards))
def test_a_belief_with_no_mistake_reckons_a_hand_as_the_rules_do(hand):
    assert Belief().deadwood(hand) == deadwood(hand)
    if deadwood(hand):  # with every card melded it asks the rules
        least = deadwood(hand.without(best_discards(hand)[:1]))
        assert Belief().after_discard(hand, None) == least


@pytest.mark.parametrize("rules", ["pagat", "oklahoma", "modern"])
def test_showdown_answers_are_those_of_the_rules(rules):
    for seed in range(30):
        exercise = generate_kind(seed, "score-showdown", 3, rules)
        given = exercise.values()
        result = showdown(
            given["knocker"], given["defender"], rules, first_upcard=given.get("first_upcard")
        )
        assert exercise.solution.numbers == (result.points,)
        for belief in (TRUTH, Belief()):
            left, ways = belief.defend(
                parse_cards(given["defender"]), result.knocker, PRESETS[rules]
            )
            assert left == result.defender_deadwood
            assert Cards(sorted(result.layoffs)) in ways
