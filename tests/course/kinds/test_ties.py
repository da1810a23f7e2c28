"""Questions under house rules in which equal deadwood scores nothing."""

import pytest

from ginlib import Rules
from ginlib.course.drills import generate, plan
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.text.markup import to_html

RULES = Rules(tie_undercuts=False)
TIES = {
    "score-totals": {"knocker_deadwood": 4, "defender_deadwood": 4},
    "score-showdown": {
        "knocker": "2H 3H 4H 5H KC KD KS AC AD 2S",
        "defender": "6H 7H 9C 9D 9S QC QD QS AS 3D",
    },
}


def ask(kind, **fields):
    return Exercise({"id": "test", "kind": kind, "rules": RULES, **fields})


def score(who, points):
    return Answer(choice=who, numbers=(points,))


@pytest.mark.parametrize("kind", TIES)
def test_nobody_scores_a_tie(kind):
    exercise = ask(kind, **TIES[kind])
    assert exercise.solution == score("nobody", 0)
    assert exercise.is_right(score("knocker", 0)) and exercise.is_right(score("defender", 0))
    assert "nobody scores" in str(exercise.working()[0])
    assert "no undercut" in str(exercise.hints[-1])
    assert "As Pagat, except" in to_html(exercise.draw())
    for wrong in (score("defender", 10), score("nobody", 4)):
        verdict = exercise.check(wrong)
        assert "no undercut" in str(verdict.reason) and not verdict.suspects
    assert exercise.misled_answers("tie-to-knocker") == []


def test_less_deadwood_still_undercuts():
    exercise = ask("score-totals", knocker_deadwood=4, defender_deadwood=3)
    assert exercise.question.right_answers == [score("defender", 11)]
    assert "Somebody scores" in str(exercise.check(score("nobody", 0)).reason)


def test_gin_against_nothing_is_no_tie():
    assert ask("score-totals", knocker_deadwood=0, defender_deadwood=0).solution == score(
        "knocker", 20
    )


def test_nobody_is_no_choice_under_the_usual_rules():
    assert "nobody" not in ask("score-totals", **TIES["score-totals"], rules="pagat").form.choices


def test_a_round_still_asks_about_a_tie():
    place = [trap for _, trap in plan("scoring")].index("tie-to-knocker")
    for seed in range(5):
        assert generate(seed, "scoring", 2, RULES, place=place).solution == score("nobody", 0)


def test_a_tie_on_the_sheet_earns_no_box():
    exercise = ask("score-game", deals=["A 30", "tie", "B 12", "A 75 gin"], ask="totals")
    assert exercise.solution.numbers == (245, 32)
    assert "Tie" in to_html(exercise.draw())


def test_each_rule_set_scores_a_tie_in_its_own_way():
    among = {"pagat": "pagat", "modern": RULES.values()}
    exercise = ask("which-rules", **TIES["score-totals"], among=among)
    assert exercise.solution == Answer(choice="modern")
    assert "scored 10" in str(exercise.check(Answer(choice="pagat")).reason)
