import json

import pytest

from ginlib.course.exercises.files import ids_in
from ginlib.course.progress.journal import Journal
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore, MemoryStore
from tests.present.classroom.pupil import answer_rightly, answer_wrongly
from tests.present.driver import Driver

ONE, TWO, *_ = ids_in("melds")
FIRST_RELEASE = b"""{"format": "ginlib-progress", "version": 1, "name": "Ana", "events": [
 {"id": "a-1", "time": 1, "did": "answer", "exercise": "drill-x", "answer": {"choice": "run"},
  "right": false, "skill": "melds", "unaided": true, "suspects": ["ace-high"], "where": "drill",
  "question": {"version": 1, "id": "drill-x", "kind": "is-meld", "cards": "QH KH AH",
               "rules": {"knock_limit": 10, "gin_bonus": 20}}}]}"""


def solve(host, id):
    return answer_rightly(Driver("exercise", host, id=id))


def solved(host):
    return [id for id in (ONE, TWO) if Driver("exercise", host, id=id).status.startswith("Right!")]


def learners(host):
    return Driver("progress", host).press("Switch or reset")


def backup_of(host):
    return Driver("progress", host).press("Save a backup").effects[0]["text"].encode()


def contents(store):
    return {key: store.read(key) for key in store.keys("")}


def test_two_notebooks_never_overwrite_each_other(tmp_path):
    hosts = [Host(FolderStore(tmp_path)) for _ in range(2)]
    one, two = Driver("exercise", hosts[0], id=ONE), Driver("exercise", hosts[1], id=TWO)
    for answer in (answer_wrongly, answer_rightly):
        answer(one), answer(two)
    assert solved(Host(FolderStore(tmp_path))) == [ONE, TWO]
    assert len(Journal(FolderStore(tmp_path)).read().current.events) == 4


def test_a_long_sitting_loses_no_event():
    journal = Journal(store := MemoryStore())
    for number in range(250):
        journal.note("hint", exercise=str(number))
    assert journal.read() == Journal(store).read()
    assert [int(event["exercise"]) for event in Journal(store).read().current.events] == [
        *range(250)
    ]


def test_each_learner_has_their_own_progress():
    host = Host()
    assert "Learner:" not in solve(host, ONE).text
    panel = learners(host).submit(new="  <b>Đorđe</b> ")
    assert "Learner: <b>Đorđe</b>" in solve(host, TWO).text
    assert solved(host) == [TWO]
    assert "here already" in panel.submit(new="<b>đorđe</b>").status
    panel.press("Unnamed learner")
    assert solved(host) == [ONE]


def test_loading_a_backup_merges_and_loses_nothing(tmp_path):
    site, lab = Host(), Host(FolderStore(tmp_path))
    solve(site, ONE), solve(lab, TWO)
    panel = Driver("progress", lab).upload({"a.json": backup_of(site)})
    assert "1 step was added" in panel.status
    assert solved(lab) == [ONE, TWO]
    assert "here already" in panel.upload({"a.json": backup_of(site)}).status


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_loads_however_it_was_saved_again(encoding):
    text = json.dumps(json.loads(backup_of(solve(Host(), ONE).host)), indent=2).replace(
        "\n", "\r\n"
    )
    assert solved(Driver("progress").upload({"a.txt": text.encode(encoding)}).host) == [ONE]


def test_a_backup_of_the_first_release_opens_with_its_review():
    panel = Driver("progress").upload({"old.json": FIRST_RELEASE})
    assert "Progress of Ana" in panel.text
    assert "The ace played high" in panel.text
    assert "[queen of hearts]" in Driver("drill", panel.host).press("Review 1 mistake").text


def test_somebody_elses_backup_is_not_mixed_in_unasked():
    host = solve(Host(), ONE).host
    before = contents(host.store)
    panel = Driver("progress", host).upload({"a.json": FIRST_RELEASE})
    assert "Whose progress" in panel.status
    assert contents(host.store) == before
    panel.press("Load it for Ana")
    assert solved(host) == []
    assert solved(learners(host).press("Unnamed learner").host) == [ONE]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FIRST_RELEASE[:-20], "cut short"),
        (b"\x89PNG\xff\xfe", "not text"),
        (b'{"name": "Ana"}', "not a progress backup"),
        (b"[" * 100_000, "not a progress backup"),
        (FIRST_RELEASE.replace(b'"version": 1, "name"', b'"version": 2, "name"'), "newer edition"),
        (FIRST_RELEASE.replace(b"false", b'"no"'), "damaged"),
        (b" " * 5_000_001, "too large"),
    ],
    ids=range(7),
)
def test_a_bad_backup_is_refused_and_changes_nothing(data, cause):
    host = solve(Host(), ONE).host
    before = contents(host.store)
    assert cause in Driver("progress", host).upload({"a.json": data}).status
    assert contents(host.store) == before


def test_erasing_waits_for_a_yes_and_spares_other_learners():
    host = solve(Host(), ONE).host
    panel = learners(host).submit(new="Ana")
    solve(host, TWO)
    host.store.write(game := f"table.{Journal(host.store).read().current.id}.play", "")
    panel.presenter.act({"do": ["erase", True]})
    panel.press("Erase this learner").press("Cancel")
    assert solved(host) == [TWO]
    assert "Progress of Ana" in panel.press("Erase this learner").press("Yes, erase").text
    assert solved(host) == []
    assert host.store.read(game) is None
    panel.press("Erase this learner").press("Erase it and remove")
    assert solved(host) == [ONE]


def test_an_open_notebook_does_not_bring_erased_work_back(tmp_path):
    still_open = solve(Host(FolderStore(tmp_path)), ONE).host
    learners(Host(FolderStore(tmp_path))).press("Erase this").press("Yes, erase")
    assert solved(solve(still_open, TWO).host) == [TWO]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "ginlib-pro', "damaged"),
        ('{"format": "ginlib-progress", "version": 2}', "newer"),
    ],
)
def test_what_cannot_be_read_is_reported_and_left_untouched(text, cause):
    host = solve(Host(), ONE).host
    (key,) = host.store.keys()
    host.store.write(key, text)
    driver = solve(host, TWO)
    assert cause in driver.text
    assert solved(host) == [TWO]
    panel = learners(host).press("Erase this").press("Yes, erase")
    assert host.store.read(key) == text
    assert json.loads(panel.press("Download and remove").effects[0]["text"]) == {key: text}
    assert cause not in driver.text


def test_with_storage_blocked_the_exercise_works_and_says_so(tmp_path):
    (tmp_path / "file").touch()
    driver = solve(Host(FolderStore(tmp_path / "file" / "progress")), ONE)
    assert driver.status.startswith("Right!")
    assert "cannot be kept" in driver.text
    assert ONE in driver.press("Save a backup").effects[0]["text"]


def test_the_next_step_moves_on_as_a_chapter_is_solved():
    panel = Driver("progress")
    assert "Do the exercises: Cards and values" in panel.text
    for id in ids_in("index"):
        solve(panel.host, id)
    assert "Do the exercises: Melds" in panel.text
