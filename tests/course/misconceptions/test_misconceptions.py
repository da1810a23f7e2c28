import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib import PRESETS, Cards, best_discards, deadwood, parse_cards, showdown
from ginlib.course.drills import drill_question, focused_question, generate_kind, plan
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.files import chapters, exercise_named, ids_in
from ginlib.course.exercises.skills import skills
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS as KNOWN
from ginlib.rules.cards import DECK
from ginlib.text import content

BOOK = [exercise_named(id) for chapter in chapters() for id in ids_in(chapter)]
AIMS = {trap: skill.slug for skill in reversed(skills()) for _, trap in plan(skill.slug) if trap}


def test_no_slug_that_progress_may_hold_is_ever_dropped():
    stored = """ace-high colour-for-suit pair-as-meld gap-in-run card-used-twice court-values
    ace-as-11 counting-cards longest-meld-first returning-upcard counting-before-discard
    ten-too-many bonus-forgotten layoff-missed chain-missed layoff-on-gin layoff-on-deadwood
    knocker-lays-off tie-to-knocker boxes-to-target other-bonus dead-outs stock-for-unseen
    worse-meld usual-limit gin-for-big-gin"""
    assert set(stored.split()) <= set(KNOWN)


@pytest.mark.parametrize("slug", KNOWN)
def test_its_own_example_is_recognised(slug):
    kind, fields, answer = KNOWN[slug].example
    exercise = Exercise({"id": "test", "kind": kind, **fields})
    assert exercise.check(answer).suspects == (KNOWN[slug],)
    assert answer in exercise.misled_answers(slug)


@pytest.mark.parametrize("slug", KNOWN)
def test_a_drill_on_just_this_brings_it_out(slug):
    drill = [focused_question(1, slug, 2, "pagat", number) for number in range(5)]
    named = [
        each.check(answer).misconception for each in drill for answer in each.misled_answers(slug)
    ]
    assert KNOWN[slug] in named


@pytest.mark.parametrize("slug", KNOWN)
def test_each_is_recognised_on_three_of_the_books_exercises(slug):
    named = [
        exercise.id
        for exercise in BOOK
        for answer in exercise.misled_answers(slug)[:1]
        if exercise.check(answer).misconception is KNOWN[slug]
    ]
    assert len(named) >= 3, named


@pytest.mark.parametrize("slug", AIMS)
def test_a_learner_who_holds_it_is_found_out_within_two_rounds(slug):
    for level in LEVELS:
        drill = [
            drill_question(slug, AIMS[slug], level, "pagat", n)
            for n in range(2 * len(plan(AIMS[slug])))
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
def test_its_link_leads_to_a_labelled_paragraph_or_a_heading(slug):
    chapter = content.folder("book") / f"{KNOWN[slug].page}.md"
    label = KNOWN[slug].label
    heading = label.replace("-", " ")
    assert re.search(rf"(?mi)^(\({label}\)=|## {heading})$", chapter.read_text(encoding="utf-8"))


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
