import json
from hashlib import sha256

import pytest

from ginlib import PRESETS, Rules
from ginlib.course.drills import ROUND, drill_question, generate, generate_kind, plan
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.question import kind_names
from ginlib.course.exercises.skills import kinds_of, skills
from ginlib.text.errors import Unreadable
from ginlib.text.markup import to_html

HOUSE = Rules(knock_limit=5, layoffs_after_gin=True, eleven_card_deal=True, extra_boxes=True)


@pytest.mark.parametrize("kind", kind_names())
def test_every_kind_is_dealt_at_every_level_under_any_rules(kind):
    for rules in [*PRESETS.values(), HOUSE]:
        for level in LEVELS:
            exercise = generate_kind("any", kind, level, rules)
            assert exercise.is_right(exercise.solution)
            assert all(map(str, [exercise.prompt, *exercise.hints])) and exercise.hints
            again = Exercise(json.loads(json.dumps(exercise.values())))
            assert to_html(again.draw_key()) == to_html(exercise.draw_key())


def test_a_round_has_every_kind_of_its_skill():
    for skill in skills():
        drill = [drill_question(3, skill.slug, 1, "pagat", n) for n in range(len(plan(skill.slug)))]
        assert {exercise.kind for exercise in drill} == set(kinds_of(skill.slug))


def test_pupils_get_the_same_kind_of_question_on_other_cards():
    questions = [generate(f"pupil {n}", "deadwood", 2, place=4) for n in range(20)]
    assert len({exercise.kind for exercise in questions}) == 1
    assert len({exercise.values()["cards"] for exercise in questions}) == 20


def test_a_seed_always_gives_the_same_cards():
    assert generate(7, "deadwood", 2).values()["cards"] == "5S 2H 3H 4H 5H AD 5D TD JD QD"


def test_a_drill_does_not_end():
    ids = {drill_question(1, "deadwood", 2, "pagat", number).id for number in range(3 * ROUND)}
    assert len(ids) == 3 * ROUND


def test_a_trap_that_the_rules_make_harmless_gives_a_plain_question():
    exercise = generate_kind(1, "may-discard", 1, "gra", trap="returning-upcard")
    assert exercise.misled_answers("returning-upcard") == []


@pytest.mark.parametrize(
    ("skill", "level", "cause"), [("luck", 1, "melds"), ("melds", 4, "1, 2 or 3")]
)
def test_an_unknown_skill_or_level_is_refused(skill, level, cause):
    with pytest.raises(Unreadable, match=cause):
        generate(1, skill, level)


# As the first release dealt them. A link in a pupil's hands depends on it: never change these.
RELEASED = {
    "cards": "c190590aa3aa",
    "melds": "ef3ec5fdedb8",
    "deadwood": "2819f7226ffd",
    "turn": "232ea67c1a0a",
    "knock": "c390d6318b26",
    "layoffs": "288072410392",
    "scoring": "afeec80b08de",
    "game": "6b66a0294fe4",
    "variants": "0fbde1ca2907",
    "odds": "24372d57575b",
    "strategy": "2ab3d9d6b2dc",
}


@pytest.mark.parametrize("skill", RELEASED)
def test_a_seed_deals_the_questions_and_ids_that_it_always_dealt(skill):
    dealt = [
        generate("pin", skill, level, rules, place=place).values()
        for level, rules in zip(LEVELS, ("pagat", "oklahoma", "modern"), strict=True)
        for place in range(ROUND)
    ]
    assert sha256(json.dumps(dealt, sort_keys=True).encode()).hexdigest()[:12] == RELEASED[skill]
