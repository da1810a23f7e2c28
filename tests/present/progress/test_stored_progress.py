"""What the first release stored opens whole. The samples in tests/data/progress never change."""

import shutil
from pathlib import Path

import pytest

from ginlib.course.progress import mastery
from ginlib.course.progress.journal import Journal
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from tests.present.classroom.pupil import answer_rightly
from tests.present.driver import Driver
from tests.present.exercises.test_drill import asked
from tests.present.python_track.test_code_task import Editor

SAMPLES = Path(__file__).parents[2] / "data" / "progress"


@pytest.fixture
def folder(tmp_path):
    return Host(FolderStore(shutil.copytree(SAMPLES / "version-1", tmp_path / "progress")))


@pytest.fixture
def backup():
    return Driver("progress").upload({"a": (SAMPLES / "version-1-backup.json").read_bytes()}).host


@pytest.fixture(params=["folder", "backup"])
def host(request):
    return request.getfixturevalue(request.param)


def test_answers_hints_and_solutions(host):
    now = Journal(host.store).read()
    assert (now.current.name, now.unreadable) == ("Učenik 2", {})
    solved = Driver("exercise", host, id="index-ace-and-six").presenter.sitting()
    assert [answer.numbers for answer in solved.work.answers] == [(17,), (7,)]
    assert (solved.solved, solved.work.hints) == (True, 1)
    assert Driver("exercise", host, id="index-hearts").presenter.sitting().work.restarts == 1
    assert mastery.standing(now.current, "cards").recent == (False, False, True, True, True)
    assert "The ace as 11" in Driver("progress", host).text


def test_every_question_that_is_due_can_be_reviewed(host):
    review = Driver("today", host)
    for _ in range(5):
        answer_rightly(review).press("Next")
    assert review.status.startswith("5 of 5 right at the first try.")


def test_a_finished_and_an_unfinished_final_test(host):
    assert "Final test20 of 22" in Driver("progress", host).text
    test = Driver("final-test", host)
    assert "Question 2 of 22" in test.text
    assert asked(test).id == "drill-tap-cards-ebbe2aec53ef55be"


def test_code_and_passes(host):
    assert Editor("is-set", host).code == "def is_set(cards):\n    # još nije gotovo\n"
    assert Editor("card-value", host).status == "You have passed this task before."
    assert "Write the rules in Python1 of" in Driver("progress", host).text


def test_an_unfinished_round(folder):
    drill = Driver("drill", folder)
    now = drill.presenter.round
    assert now.exercise.id == "drill-count-deadwood-ae3d5301c2875c07"
    assert (now.results, len(now.work.answers), now.work.hints) == ([True], 1, 1)


def test_the_other_learner(folder):
    Driver("progress", folder).press("Switch or reset").press("Unnamed learner")
    assert Driver("exercise", folder, id="index-hearts").status.startswith("Right!")


def test_removing_a_learner_leaves_nothing_of_theirs_and_all_that_is_not(folder):
    store, id = folder.store, Journal(folder.store).read().current.id
    for key in (f"table.{id}.play.previous", "house-rules", f"paper.{id}.x"):
        store.write(key, "")
    panel = Driver("progress", folder).press("Switch or reset")
    panel.press("Erase this").press("Erase it and remove")
    assert store.keys() == ["house-rules", f"paper.{id}.x", "progress.first.8c2cb10a16e0"]


def test_a_game_at_the_table(tmp_path):
    store = FolderStore(shutil.copytree(SAMPLES / "table-version-1", tmp_path / "progress"))
    game = Driver("table", Host(store), follow_link=True).presenter.game
    assert (game.opponent, game.names, game.one_deal) == ("person", ("Đorđe", "Ana"), False)
    assert list(map(str, game.orders)) == ["8S TH KH 4S 6H 4C 2C AC 7C JS 3D", "rank"]
    assert (game.match.rules.target, game.match.sheet.totals) == (150, (36, 0))
    assert len(game.match.deal.moves) == 5
