from dataclasses import replace

import pytest

from ginlib.course import drills
from ginlib.course.classroom.assignment import write_assignment
from ginlib.course.classroom.hand_in import read_hand_in
from ginlib.course.exercises.exercise import Exercise
from ginlib.present.classroom import links
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore, MemoryStore
from ginlib.text.catalogue import say
from tests.course.classroom.simulated import an_assignment
from tests.present.classroom.pupil import answer_rightly, answer_wrongly
from tests.present.driver import Driver

WORK = an_assignment(skills=("deadwood",), count=3, title="Deadwood")


def opened(store=None, assignment=WORK):
    link = links.pasted(links.assignment_link(Host(), assignment)).link
    return Driver("assignment", Host(store or MemoryStore(), "", link))


def started(store=None, assignment=WORK, name="Ana", pupil_id=""):
    return opened(store, assignment).submit(name=name, pupil_id=pupil_id)


def downloaded(pupil):
    (effect,) = [each for each in pupil.effects if each["kind"] == "download"]
    return effect["text"]


def question(pupil):
    return pupil.presenter.sitting().exercise


def test_unfinished_work_is_handed_in_with_a_receipt_as_a_file_and_as_a_code():
    pupil = answer_wrongly(started(name="  Đorđe  Ilić ", pupil_id="7b-1").press("Hint"))
    assert "Your first answer is the one that counts" in pupil.text
    assert "Your first answer is the one that counts" in answer_rightly(pupil).text
    assert "Your first answer" not in answer_rightly(pupil.press("Next")).text
    pupil.press("Hand in")
    assert pupil.status.startswith("2 of 3 answered.")
    work = read_hand_in(downloaded(pupil))
    assert (work.name, work.pupil_id) == ("Đorđe Ilić", "7b-1")
    done = [(len(each.attempts), each.early_hints) for each in work.responses]
    assert done == [(2, 1), (1, 0), (0, 0)]
    assert read_hand_in(pupil.press("Copy the code").effects[0]["text"]).values() == work.values()
    assert "Right: 1. Wrong: 1. Unanswered: 1." in pupil.press("Finish and show").text


def test_a_reload_and_a_new_release_keep_the_questions_and_the_answers(monkeypatch):
    store = MemoryStore()
    second = question(answer_rightly(started(store)).press("Next"))
    monkeypatch.delattr(drills, "generate")
    again = opened(store).press("Ana")
    assert "Question 2 of 3" in again.text
    assert question(again).values() == second.values()


def test_namesakes_on_one_laptop_have_their_own_hands_and_work():
    store = MemoryStore()
    pupil = started(store)
    first = question(pupil)
    answer_rightly(pupil).press("Not Ana?").submit(name="Ana").press("I am somebody else")
    assert question(pupil).id != first.id
    names = opened(store).text
    assert "Ana 1 of 3 answered." in names and "Ana 0 of 3 answered." in names


@pytest.mark.parametrize(("first", "then"), [("", ""), ("12", ""), ("", "12")])
def test_whoever_types_their_name_again_is_asked_before_starting_anew(first, then):
    store = answer_rightly(started(name="Đorđe Ilić", pupil_id=first)).host.store
    pupil = started(store, name="ilic djordje", pupil_id=then)
    assert "Somebody with your name" in pupil.text and len(store.keys("paper.")) == 1
    assert "Question 2 of 3" in pupil.press("Đorđe Ilić").text
    assert "Somebody new?" in started(store, name="Đorđe Ilić").press("Back").text


def test_another_name_or_another_number_starts_unasked():
    store = started(pupil_id="12").host.store
    assert question(started(store, pupil_id="13")) and question(started(store, name="Bo"))


def test_a_classmates_number_does_not_open_or_overwrite_their_work():
    store = MemoryStore()
    started(store, pupil_id="12")
    assert (
        "Ana has started here with that number" in started(store, name="Bo", pupil_id="12").status
    )
    assert len(store.keys("paper.")) == 1


def test_no_solution_is_shown_before_the_hand_in():
    pupil = started()
    for _ in question(pupil).hints:
        pupil.use(pupil.find("button", data_key="help")[0])
    assert not pupil.find("button", data_key="help")
    for early in ("solution", "solutions"):
        pupil.presenter.act({"do": [early]})
    assert "Answer:" not in pupil.text and not pupil.presenter.paper().closed
    assert "Answer:" not in pupil.press("Hand in").text
    assert pupil.press("Finish and show").text.count("Answer:") == 3


def test_work_cannot_change_once_its_solutions_are_seen():
    store = MemoryStore()
    pupil = started(store, pupil_id="12")
    other_tab = opened(store).press("Ana")
    before = downloaded(answer_wrongly(pupil).press("Hand in"))
    assert "Question 1: wrong" in pupil.press("Finish and show").text
    other_tab.presenter.act({"do": ["hint"]})
    afresh = started(store, name="ana", pupil_id=" 12")
    for each in (pupil, other_tab, afresh):
        assert each.presenter.sitting() is None
        assert downloaded(each.press("Save the file again")) == before
    elsewhere = started(pupil_id="12").press("Hand in")
    assert read_hand_in(downloaded(elsewhere)).sitting != read_hand_in(before).sitting


def test_a_pupil_may_finish_after_the_bell_and_is_told_to_hand_in_again():
    pupil = started().press("Hand in")
    first = read_hand_in(downloaded(pupil))
    answer_rightly(pupil.press("2"))
    assert "Hand it in again." in pupil.text
    second = read_hand_in(downloaded(pupil.press("Hand in")))
    assert (second.sitting, second.answered) == (first.sitting, 1)
    assert read_hand_in(downloaded(pupil.submit(name="Ana B"))).name == "Ana B"


def test_a_quiet_assignment_gives_no_hint_and_no_verdict():
    pupil = answer_wrongly(started(assignment=replace(WORK, hints=False, marking="last")))
    assert pupil.status.startswith("Saved:") and "Hint" not in pupil.text
    assert answer_rightly(pupil).status.startswith("Saved:")


def test_an_own_exercise_says_so_if_its_rules_differ():
    own = Exercise({"id": "x", "kind": "add-values", "cards": "KH AS", "rules": "modern"})
    pupil = started(assignment=replace(WORK, skills=(), count=0, own=(own,)))
    assert "This question has other rules" in pupil.text


@pytest.mark.parametrize("by_file", [True, False])
def test_in_a_notebook_the_hand_in_lands_beside_it(tmp_path, by_file):
    pupil = Driver("assignment", Host(FolderStore(tmp_path / "ginlib-progress")))
    if by_file:
        pupil.upload({"work.json.txt": write_assignment(WORK).encode("utf-16")})
    else:
        pupil.submit(link=f" <{links.assignment_link(Host(), WORK)}>")
    answer_rightly(pupil.submit(name="../Čeda")).press("Hand in")
    (file,) = tmp_path.glob("hand-in-Čeda-*.json")
    assert read_hand_in(file.read_bytes()).answered == 1 and file.name in pupil.status


def test_bad_input_is_named():
    assert "Type your name" in started(name=" ").status
    assert "up to 60" in started(name="x" * 61).status
    assert "cut short" in Driver("assignment", Host(link={"v": "1", "set": "a1"})).status
    assert "not the link" in Driver("assignment").submit(link="hello").status
    assert 'Cannot open "a.json"' in Driver("assignment").upload({"a.json": b"{}"}).status


def test_damaged_work_is_reported_and_left_alone():
    store = MemoryStore()
    store.write("paper.a1.x", "{")
    assert "left as it is" in started(store).text
    assert store.read("paper.a1.x") == "{"


SUMS = replace(
    WORK,
    skills=(),
    count=0,
    own=tuple(
        Exercise({"id": f"sum-{n}", "kind": "add-values", "cards": f"KH {n}S"}) for n in (2, 3, 4)
    ),
)


def sums(marking, store=None, name="Ana"):
    return started(store, replace(SUMS, marking=marking), name)


def attempts(pupil):
    responses = read_hand_in(downloaded(pupil)).responses
    return [[answer.numbers[0] for answer in each.attempts] for each in responses]


def in_field(pupil):
    return pupil.find("input", name="number")[0].attributes.get("value", "")


@pytest.mark.parametrize("marking", ["first", "best", "last"])
def test_next_keeps_a_corrected_number_and_hand_in_a_typed_one(marking):
    pupil = sums(marking).submit(number="15").type(number="12").press("Next")
    pupil.type(number="13").press("Hand in with this answer")
    assert attempts(pupil) == [[15, 12], [13], []]


def test_where_nothing_is_checked_a_typed_answer_needs_no_press_of_answer():
    pupil = sums("last").type(number="12").press("Next").type(number="13").press("1")
    assert pupil.status == "Saved: 12"
    assert attempts(pupil.press("Hand in")) == [[12], [13], []]


def test_skipping_spends_no_attempt_and_the_typing_waits_over_a_reload():
    pupil = sums("first").press("Skip for now").type(number="1").press("Skip for now")
    assert in_field(pupil) == "" and in_field(pupil.press("2")) == "1"
    again = opened(pupil.host.store, SUMS).press("Ana")
    assert "Question 2 of 3" in again.text and in_field(again) == "1"
    assert attempts(again.submit(number="13").press("Hand in")) == [[], [13], []]


@pytest.mark.parametrize(
    ("button", "given"),
    [("Hand in with these", [[12], [], []]), ("Hand in without", [[], [], []])],
)
def test_hand_in_asks_about_answers_that_are_out_of_sight_or_not_whole(button, given):
    pupil = sums("first").type(number="12").press("Skip for now").type(number="lots")
    assert pupil.press("Hand in").effects == [{"kind": "focus", "key": "prompt"}]
    assert "question 1 Your answer: 12 Back to question 2 This answer is not whole" in pupil.text
    assert in_field(pupil.press("Back to question 2")) == "lots"
    assert attempts(pupil.press("Hand in").press(button)) == given
    assert attempts(pupil.press("Save the file again")) == given
    assert not pupil.press("Finish and show").host.store.keys("unfinished.")


def test_two_pupils_in_two_tabs_never_see_or_change_each_other_s_work():
    ana = sums("last").submit(number="12").press("Next").type(number="77")
    bo = sums("last", ana.host.store, "Bo").submit(number="99").press("Next")
    assert in_field(bo) == "" and in_field(ana) == "77"
    assert attempts(bo.type(number="5").press("Hand in")) == [[99], [5], []]
    assert "Bo" not in ana.text
    assert attempts(ana.press("Hand in")) == [[12], [77], []]


def test_nothing_is_called_saved_while_the_store_is_in_trouble():
    pupil = sums("last")
    pupil.host.store.trouble = say("Type a name first.")
    assert pupil.submit(number="12").status == "Your answer: 12"
    assert "cannot be kept on this device" in pupil.text


def test_a_file_that_cannot_be_written_beside_the_notebook_is_not_claimed(tmp_path):
    pupil = sums("last", FolderStore(tmp_path / "ginlib-progress"))
    (tmp_path / pupil.presenter.paper().work.file_name).mkdir()
    assert "could not be written" in pupil.press("Hand in").status
    assert len([*tmp_path.iterdir()]) == 2


def test_the_link_stays_for_the_next_pupil_and_goes_with_another_choice():
    pupil = started().press("Not Ana?")
    assert {"kind": "forget link"} not in pupil.effects
    assert {"kind": "forget link"} in pupil.press("Open another assignment").effects
