import json

import pytest

from ginlib.course.exercises.files import ids_in
from ginlib.course.progress.journal import Journal
from ginlib.present.core.presenter import Host
from ginlib.storage.formats import LEARNERS_OWN, PACKED_PROGRESS, PROGRESS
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
    assert "has no name in it. Whose" in panel.status
    assert solved(lab) == [TWO]
    assert "1 step was added" in panel.press("Add it to Unnamed").status
    assert solved(lab) == [ONE, TWO]
    assert "here already" in panel.upload({"a.json": backup_of(site)}).press("Add it").status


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
    assert Driver("today", panel.host).presenter.sitting().exercise.misled_answers("ace-high")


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
        (FIRST_RELEASE.replace(b'"name"', b'"saved": {"table": {"../a": ""}}, "name"'), "damaged"),
        (FIRST_RELEASE.replace(b'"name"', b'"saved": {"later": {}}, "name"'), "newer edition"),
    ],
    ids=range(8),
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
    assert json.loads(panel.press("Download what").effects[0]["text"]) == {key: text}
    assert host.store.read(key) == text
    panel.press("I have the file")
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


def test_a_notebook_stays_with_its_learner_until_asked_to_follow(tmp_path):
    ana = learners(Host(FolderStore(tmp_path))).submit(name="Ana").host
    exercise = solve(ana, ONE)
    ben = learners(Host(FolderStore(tmp_path))).submit(new="Ben").host
    solve(ana, TWO)
    assert (solved(ana), solved(ben), solved(Host(FolderStore(tmp_path)))) == ([ONE, TWO], [], [])
    assert "Learner: Ana" in exercise.text
    assert "Learner: Ben" in exercise.press("Switch to Ben").text
    assert "Switch to" not in exercise.text


def test_a_notebook_whose_learner_is_removed_elsewhere_becomes_nobody_elses(tmp_path):
    ana = solve(Host(FolderStore(tmp_path)), ONE).host
    ben = learners(Host(FolderStore(tmp_path))).submit(new="Ben").host
    learners(Host(FolderStore(tmp_path))).press("Erase this").press("Erase it and remove")
    assert "has been removed" in Driver("exercise", ben, id=TWO).text
    assert "has been removed" not in solve(ben, TWO).text
    assert (solved(ana), solved(ben)) == ([ONE], [TWO])


def test_somebody_who_has_only_played_can_be_switched_back_to():
    host = Host()
    host.store.write("table.first.play", "a game")
    learners(host).submit(new="Ana").press("Unnamed learner")
    assert Journal(host.store).read().current.id == "first"


def test_a_backup_with_no_name_can_be_given_to_a_new_learner():
    ana = learners(Host()).submit(name="Ana").host
    panel = Driver("progress", ana).upload({"a.json": backup_of(solve(Host(), ONE).host)})
    assert "here already" in panel.submit(owner="ana").status
    assert "Progress of Ben" in panel.submit(owner="Ben").text
    assert solved(ana) == [ONE]
    assert solved(learners(ana).press("Ana").host) == []


@pytest.mark.parametrize(
    "format",
    [each for each in LEARNERS_OWN if each not in (PROGRESS, PACKED_PROGRESS)],
    ids=lambda each: each.learner_prefix,
)
def test_all_that_is_a_learners_is_backed_up_and_erased(format):
    here, there = Host(), learners(Host()).submit(new="Ana").host
    here.store.write(format.key("first", "play"), "mine")
    panel = Driver("progress", there).upload({"a": backup_of(here)}).press("Add it to Ana")
    assert panel.status == "Games, rounds and drafts added: 1."
    key = format.key(there.store.learner, "play")
    assert there.store.read(key) == "mine"
    learners(there).press("Erase this").press("Yes, erase")
    assert there.store.read(key) is None


def test_erasing_takes_packed_logs_too():
    journal = Journal(store := MemoryStore())
    journal.merge({"id": str(n), "time": n, "did": "hint", "exercise": "x"} for n in range(200))
    assert store.keys() == store.keys(PACKED_PROGRESS.key("first")) != []
    journal.erase("first", keep_name=False)
    assert store.keys() == []


def test_a_game_that_cannot_be_read_replaces_nothing():
    here, there = Host(), Host()
    here.store.write("table.first.play", "mine")
    there.store.write("table.first.play", "old")
    panel = Driver("progress", here).upload({"a": backup_of(there)}).press("Add it")
    assert "left out, because you have others in their place: 1." in panel.status
    assert contents(here.store) == {"table.first.play": "mine"}
