"""The bridge, as a page's script speaks to it about taps that were made before Python came."""

import json
from pathlib import Path

import pytest

from ginlib.course.progress.journal import FIRST, journal_of
from ginlib.present.core.bridge import Bridge
from ginlib.present.core.presenter import Host, open_presenter
from ginlib.storage.store import MemoryStore

SAMPLE = Path(__file__).parents[2] / "data/progress/waiting-taps-version-1.json"
PROPS = '{"id":"index-hearts"}'
HINT = {"do": ["hint", 1]}
WRONG = [{"do": ["tap", "CARD"]}, {"do": ["check"]}]


def waiting(messages, **changed):
    """As `before_python.js` stores them."""
    presenter = open_presenter("exercise", json.loads(PROPS), Host())
    tap = {"format": "ginlib-waiting-tap", "version": 1, "learner": "", "name": "exercise"}
    tap |= {"props": PROPS, "digest": presenter.subject().digest} | changed
    card = str(presenter.exercise.form.cards[0])
    return {
        f"waiting.{n:015}.tap{n}": json.dumps(tap | {"message": each}).replace("CARD", card)
        for n, each in enumerate(messages)
    }


def ask(bridge, changes, **more):
    request = {"id": 0, "name": "exercise", "props": PROPS, "link": {}, "visits": 0, "url": ""}
    request |= {"changes": changes, "trouble": None, "learner": None} | more
    return json.loads(bridge.handle(json.dumps(request)))


def store_after(stored, *answers):
    store = MemoryStore()
    for answer in answers:
        stored = stored | answer["writes"]
    for key, text in stored.items():
        if text is not None:
            store.write(key, text)
    return store


def done_by(store, learner=FIRST):
    return [event["did"] for event in journal_of(store).read().learners[learner].events]


def test_two_tabs_that_replay_the_same_taps_at_once_record_them_once():
    stored = waiting([*WRONG, HINT])
    store = store_after(stored, *(ask(Bridge(), stored, ours=[]) for _ in range(2)))
    assert done_by(store) == ["answer", "hint"]
    assert not store.keys("waiting.")


def test_a_page_sends_its_own_taps_and_one_that_another_tab_took_is_passed_over():
    stored = waiting(WRONG)
    bridge, (tapped, checked) = Bridge(), stored
    assert not ask(bridge, stored, ours=[*stored])["writes"].keys() & stored.keys()
    other = ask(Bridge(), stored, ours=[checked])
    own = [
        ask(bridge, changes, key=key, message=json.loads(stored[key])["message"], answered=True)
        for key, changes in [(tapped, other["writes"]), (checked, {})]
    ]
    assert done_by(store_after(stored, other, *own)) == ["answer"]


def test_a_tap_goes_to_the_learner_who_made_it():
    journal = journal_of(store := MemoryStore())
    journal.add_learner("Ana")
    ana = store.learner
    journal.add_learner("Bo")
    stored = {key: store.read(key) for key in store.keys()} | waiting([HINT], learner=ana)  # noqa: SIM118
    answer = ask(Bridge(), stored, ours=[])
    assert answer["learner"] == store.learner != ana
    assert done_by(store_after(stored, answer), ana)[-1] == "hint"
    assert "hint" not in done_by(store_after(stored, answer), store.learner)


@pytest.mark.parametrize(
    ("changed", "stays"),
    [
        ({"digest": "of another edition"}, False),
        ({"name": "gone"}, False),
        ({"props": '{"id":"gone"}'}, False),
        ({"version": 2}, True),
        ({"learner": 7}, True),
    ],
)
def test_a_tap_that_cannot_be_carried_out_records_nothing_and_stops_no_page(changed, stays):
    stored = waiting([HINT], **changed)
    answer = ask(Bridge(), stored, ours=[])
    store = store_after(stored, answer)
    assert answer["reply"]
    assert (done_by(store), bool(store.keys("waiting."))) == ([], stays)


def test_only_the_widgets_that_show_what_changed_are_stale():
    bridge = Bridge()
    ask(bridge, {}, id=1, props='{"id":"index-clubs-among-spades"}')
    ask(bridge, {}, id=2, name="hand-builder", props='{"cards":"7C 8C 9C"}')
    tap = json.loads(*waiting(WRONG[:1]).values())["message"]
    assert ask(bridge, {}, message=tap)["stale"] == []
    assert ask(bridge, {}, message=HINT)["stale"] == [1]


def test_taps_stored_in_version_1_are_carried_out():
    stored = json.loads(SAMPLE.read_text("utf-8"))
    assert done_by(store_after(stored, ask(Bridge(), stored, ours=[]))) == ["answer", "hint"]
