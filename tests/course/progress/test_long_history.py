import random

import pytest

from ginlib.course.progress import backup, logs
from ginlib.course.progress.journal import Journal, journal_of
from ginlib.course.progress.learner import Learner
from ginlib.course.progress.loading import load
from ginlib.storage import store as stores
from ginlib.storage.store import FolderStore, MemoryStore
from tests.course.progress.simulated import size_of, with_history


def events(store):
    return Journal(store).read().current.events


def hinted(store):
    return sorted(int(event["exercise"]) for event in events(store) if event["did"] == "hint")


@pytest.fixture
def small_logs(monkeypatch):
    monkeypatch.setattr(logs, "MOST_PLAIN_TEXT", 600)
    monkeypatch.setattr(logs, "PACK_LENGTH", 20)


def test_released_logs_are_packed_whole_and_small_enough_for_50_000_attempts():
    store = with_history(MemoryStore(), 2000)
    before = events(store)
    assert sum("question" in event for event in before) > 400
    Journal(store).note("hint", exercise="1")
    assert events(store)[:-1] == before
    assert size_of(store) / 2000 * 50_000 < 3_000_000  # of the 5 million that a browser has


def test_many_short_sittings_leave_few_keys():
    store = MemoryStore()
    for number in range(130):
        Journal(store).note("hint", exercise=str(number))
    assert hinted(store) == [*range(130)]
    assert len(store.keys()) <= logs.MOST_PLAIN_LOGS + 1


def test_a_tap_reads_no_old_event_again(monkeypatch):
    store = with_history(MemoryStore(), 2000)
    journal, other_tab = Journal(store), Journal(store)
    journal.note("hint", exercise="1")
    other_tab.read(), journal.read()
    added, add = [], Learner.add
    monkeypatch.setattr(Learner, "add", lambda *both: added.append(add(*both)))
    journal.note("hint", exercise="2")
    journal.note_code("first", "t", "ab", replacing=journal.note_code("first", "t", "a"))
    assert other_tab.read() == journal.read()
    assert len(added) == 3 + 2


@pytest.mark.parametrize("seed", range(5))
def test_tabs_that_write_and_pack_unaware_of_each_other_lose_nothing(seed, small_logs):
    """Each tab acts on a mirror that may be out of date, as on the site."""
    chance, shared = random.Random(seed), {}
    tabs = [MemoryStore() for _ in range(3)]
    journals = [Journal(tab) for tab in tabs]
    for number in range(200):
        tab, journal = chance.choice(list(zip(tabs, journals, strict=True)))
        if chance.random() < 0.3:
            tab.replace(set(tab.keys()) - shared.keys(), shared)
        before = set(tab.keys())
        journal.note("hint", exercise=str(number))
        shared |= {key: tab.read(key) for key in set(tab.keys()) - before}
        shared = {key: text for key, text in shared.items() if key not in before - set(tab.keys())}
    assert any(key.startswith("packed.") for key in shared)
    for tab, journal in zip(tabs, journals, strict=True):
        tab.replace(set(tab.keys()) - shared.keys(), shared)
        assert hinted(tab) == [*range(200)]
        assert journal.read() == Journal(tab).read()


def test_a_full_disk_keeps_the_old_logs_and_catches_up_later(tmp_path, monkeypatch, small_logs):
    def full(*_):
        raise OSError(28, "No space left on device")

    journal = Journal(store := FolderStore(tmp_path))
    for number in range(3):
        journal.note("hint", exercise=str(number))
    with monkeypatch.context() as patch:
        patch.setattr(stores, "write_whole", full)
        for number in range(3, 40):
            journal.note("hint", exercise=str(number))
    assert (hinted(FolderStore(tmp_path)), hinted(store)) == ([0, 1, 2], [*range(40)])
    journal.note("hint", exercise="40")
    assert (hinted(FolderStore(tmp_path)), store.trouble) == ([*range(41)], None)


def test_a_damaged_pack_is_reported_and_left_alone(small_logs):
    journal = Journal(store := MemoryStore())
    for number in range(10):
        journal.note("hint", exercise=str(number))
    (key,) = store.keys("packed.")
    store.write(key, cut := store.read(key)[:-10] + '"}')
    journal = Journal(store)
    for number in range(30):
        journal.note("hint", exercise=str(number))
    assert store.read(key) == cut
    assert "damaged" in str(*journal.troubles())


def test_a_backup_too_long_to_be_plain_is_packed_and_loads_whole(monkeypatch):
    monkeypatch.setattr(backup, "LARGEST_PLAIN", 100_000)
    here, there = with_history(MemoryStore(), 1500), MemoryStore()
    text = backup.write_backup(here, journal_of(here).read().current)
    assert len(text) < 100_000
    assert load(there, backup.read_backup(text.encode(), "a.json")).steps == 1500
    assert events(there) == events(here)
    assert size_of(there) < 100_000
