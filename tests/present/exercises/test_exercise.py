import json

import pytest

from ginlib.course.drills import generate_kind
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import chapters, exercise_named, ids_in
from ginlib.course.exercises.question import kind_names
from ginlib.course.exercises.work import Work
from ginlib.course.progress.journal import Journal, journal_of
from ginlib.present.core.presenter import Host
from ginlib.present.exercises.question_view import Help, QuestionPresenter, Sitting
from ginlib.storage.store import FolderStore
from tests.present.classroom.pupil import answer_rightly, answer_wrongly, give, wrong_answers
from tests.present.driver import Driver

IDS = [id for chapter in chapters() for id in ids_in(chapter)]


def first_of(kind):
    return next(id for id in IDS if exercise_named(id).kind == kind)


def events(driver):
    return [event["did"] for event in Journal(driver.host.store).read().current.events]


class Alone(QuestionPresenter):
    """The least that another presenter needs in order to ask a question."""

    name = "alone"

    def sitting(self):
        return Sitting(self.exercise, self.work)

    def keep(self, sitting, step):
        self.work = self.work.after(step)

    def body(self):
        return self.question(self.sitting())


def asking(fields, host=None, **help):
    driver = Driver("exercise", host, id=IDS[0])
    driver.presenter = Alone(driver.host)
    exercise = Exercise({"id": "test", **fields})
    vars(driver.presenter).update(exercise=exercise, work=Work(), help=Help(**help))
    return driver


CORNER = {"kind": "is-meld", "cards": "QH KH AH"}


@pytest.mark.parametrize("id", IDS)
def test_every_exercise_fails_a_wrong_answer_and_passes_its_solution(id):
    driver = Driver("exercise", id=id)
    assert driver.find(data_exercise=id)
    assert answer_wrongly(driver).status.removeprefix("Not yet.") not in ("", driver.status)
    assert answer_rightly(driver).status.startswith("Right!")
    assert events(driver) == ["answer", "answer"]


@pytest.mark.parametrize("kind", kind_names())
def test_any_wrong_answer_to_any_kind_gets_a_reason(kind):
    for seed in range(4):
        exercise = generate_kind(seed, kind, 1 + seed % 3)
        reasons = [str(exercise.question.why_wrong(answer)) for answer in wrong_answers(exercise)]
        assert reasons and all(len(reason) > 9 and "None" not in reason for reason in reasons)


def test_hints_come_a_step_at_a_time_and_then_the_solution():
    driver = Driver("exercise", id=first_of("count-deadwood"))
    exercise = driver.presenter.exercise
    for step in range(1, len(exercise.hints) + 1):
        assert "Show the solution" not in driver.text
        driver.press("Hint" if step == 1 else "Another hint")
        assert driver.status.count("Hint ") == step
    assert f"Answer: {exercise.solution.numbers[0]}" in driver.press("Show the solution").status
    assert not driver.find("form")
    assert answer_rightly(driver.press("Do it again")).status.startswith("Right!")


def test_an_empty_or_unreadable_answer_is_no_attempt():
    number = Driver("exercise", id=first_of("count-deadwood"))
    assert number.submit(number=" ").status == "Type a number first."
    assert 'Cannot read "lots"' in number.submit(number="lots").status
    cards = Driver("exercise", number.host, id=first_of("find-meld"))
    assert cards.press("Check").status == "Tap some cards first."
    score = Driver("exercise", number.host, id=first_of("score-totals"))
    assert "Choose one" in score.submit(number="12").status
    assert events(number) == []


def test_a_double_tap_is_one_attempt():
    driver = Driver("exercise", id=first_of("discard"))
    answer_wrongly(driver).press("Check")
    assert events(driver) == ["answer"]


def test_run_all_restores_the_work_and_counts_nothing(tmp_path):
    id = first_of("discard")
    before = answer_wrongly(Driver("exercise", Host(FolderStore(tmp_path)), id=id)).press("Hint")
    after = Driver("exercise", Host(FolderStore(tmp_path)), id=id)
    assert after.text == before.text
    assert len(after.find("button", aria_pressed="true")) == 1
    assert events(after) == ["answer", "hint"]


def test_taps_queued_before_python_started_leave_a_solved_exercise_alone():
    driver = answer_rightly(Driver("exercise", id=first_of("find-meld")))
    for action in (
        ["tap", str(driver.presenter.exercise.form.cards[0])],
        ["check"],
        ["nothing"],
        ["hint"],
    ):
        driver.presenter.act({"do": action})
    assert driver.status.startswith("Right!")
    assert events(driver) == ["answer"]


def test_tapping_a_group_breaks_it_up():
    driver = asking({"kind": "arrange", "cards": "3H 4H 5H 6H 6S 6C"})
    assert "can do better" in driver.tap("3H 4H 5H 6H").press("Group").press("Check").status
    driver.tap("6H").tap("3H 4H 5H").press("Group").tap("6H 6S 6C")
    assert driver.press("Check").status.startswith("Right!")


def test_a_mix_up_is_named_and_linked_to_its_paragraph():
    driver = asking(CORNER).press("A run")
    assert "Likely mix-up: The ace played high." in driver.status
    assert driver.find("a", href="https://example.org/gin/melds.html#why-ace-high")


def test_in_a_notebook_the_link_leads_to_the_cell_of_the_notebook_beside_it(tmp_path):
    cells = [{"id": "cell-4", "metadata": {"tags": ["why-ace-high"]}}]
    (tmp_path / "02-melds.ipynb").write_text(json.dumps({"cells": cells}))
    driver = asking(CORNER, Host(FolderStore(tmp_path / "ginlib-progress"))).press("A run")
    assert driver.find("a", href="02-melds.ipynb#cell-id=cell-4")


def test_two_possible_mix_ups_are_offered_and_neither_is_claimed():
    driver = give(asking({"kind": "count-deadwood", "cards": "9S 9D 3C"}), Answer(numbers=(3,)))
    assert "More than one mix-up" in driver.status
    assert "Likely" not in driver.status


def test_hints_and_solutions_can_be_withheld():
    driver = asking(CORNER, hints=False, solutions=False).press("A run")
    for action in ("hint", "solution"):
        driver.presenter.act({"do": [action]})
    assert driver.presenter.work == Work((Answer(choice="run"),))
    assert len(driver.find("button")) == 3
    assert driver.press("No meld").status == "Right! Your answer: No meld"


def test_without_verdicts_a_right_and_a_wrong_answer_look_alike():
    driver = asking(CORNER, hints=False, verdicts=False, solutions=False)
    assert driver.press("A run").status == "Saved: A run"
    assert driver.press("No meld").status == "Saved: No meld"


def test_a_change_that_is_not_saved_is_pointed_out():
    driver = asking({"kind": "find-meld", "cards": "5C 6C 7C 8C"}, verdicts=False)
    assert driver.tap("5C 6C 7C").press("Answer").status.count("aved") == 1
    assert "not saved yet" in driver.tap("8C").status


@pytest.mark.parametrize("kind", ["arrange", "add-values", "score-totals", "discard"])
def test_an_answer_half_made_survives_a_reload_and_is_its_learner_s(kind):
    driver = Driver("exercise", id=(id := first_of(kind)))
    form, untouched = driver.presenter.exercise.form, driver.text
    driver.tap(" ".join(card.code for card in [*form.cards][:3]))
    if form.tap == "groups":
        driver.press("Group").tap(form.cards[3].code)
    if form.choices:
        driver.use(driver.find("button", aria_pressed="false")[-1])
    if form.numbers:
        driver.type(number="2")
    assert driver.find(aria_pressed="true") and events(driver) == []
    assert Driver("exercise", driver.host, id=id).presenter.view() == driver.presenter.view()

    journal_of(driver.host.store).add_learner("Bo")
    other = Driver("exercise", driver.host, id=id)
    assert not other.find(aria_pressed="true") and not other.find("input", value="2")
    assert other.text.startswith(untouched)


def test_a_given_answer_leaves_no_draft_and_ticks_stay_for_another_try():
    driver = Driver("exercise", id=first_of("add-values"))
    exercise = driver.presenter.exercise
    driver.tap(exercise.form.cards[0].code).type(number="99").submit(number="99")
    assert len(driver.find(aria_pressed="true")) == 1
    driver.submit(number=str(exercise.solution.numbers[0]))
    assert not driver.host.store.keys("draft.")


def test_a_draft_that_cannot_be_read_is_reported_and_left_alone():
    driver = Driver("exercise", id=first_of("count-deadwood")).type(number="2")
    (key,) = driver.host.store.keys("draft.")
    driver.host.store.write(key, "{")
    assert "left as it is" in driver.text
    assert answer_rightly(driver.type(number="3")).host.store.read(key) == "{"


def test_house_rules_are_spelt_out():
    fields = {"kind": "score-totals", "knocker_deadwood": 0, "defender_deadwood": 9}
    assert "Gin bonus: 30 points" in asking(fields | {"rules": {"gin_bonus": 30}}).text
