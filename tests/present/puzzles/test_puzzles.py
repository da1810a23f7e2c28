"""The stock changes between editions, so nothing here names a puzzle or counts them."""

from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from ginlib.course.progress import backup, loading
from ginlib.course.progress.journal import journal_of
from ginlib.course.puzzles.place import read_place
from ginlib.course.puzzles.rating import START, ratings
from ginlib.course.puzzles.tries import Tries
from ginlib.play.puzzles import THEMES, puzzles
from ginlib.present.core.presenter import Host, prerender
from ginlib.present.puzzles import view
from ginlib.rules.moves import Verb
from ginlib.rules.view import Standing
from ginlib.storage.formats import DRAFT
from ginlib.storage.store import MemoryStore
from ginlib.text.markup import to_html
from tests.present.table.at_table import Seat

DATA = Path(__file__).parents[2] / "data/puzzles"
ONE_OF_EACH = {each.theme: each for each in puzzles()}


class Page(Seat):
    def __init__(self, store=None, **link):
        super().__init__(Host(store or MemoryStore(), "https://example.org/", link), "puzzles")
        self.store = self.host.store
        self.wait()

    @property
    def puzzle(self):
        return self.presenter.posed.puzzle

    @property
    def rating(self):
        return ratings(self.presenter.tries.all())[-1]

    def answer(self, move):
        if move.card:
            key = "action-1" if move.verb is Verb.DISCARD else "action-2"
            return self.tap(move.card.code).use(self.find(data_key=key)[0])
        return self.press(move.verb.capitalize())

    def solve(self):
        return self.answer(self.puzzle.best[0])

    def miss(self):
        return self.answer(self.puzzle.trap)


def stored(store):
    return {key: store.read(key) for key in store.keys()}  # noqa: SIM118


def test_the_first_view_shows_no_puzzle_and_a_look_stores_nothing():
    assert "data-card" not in to_html(prerender("puzzles", {}))
    assert "They discarded" in (page := Page()).text
    assert not page.store.keys()


@pytest.mark.parametrize("puzzle", ONE_OF_EACH.values(), ids=ONE_OF_EACH)
def test_every_right_move_is_right_and_the_trap_is_not(puzzle):
    for move in puzzle.best:
        page = Page(puzzle=puzzle.id)
        assert "Difficulty" not in page.text and "Measured" not in page.text
        assert page.answer(move).status.startswith("Right") and page.rating > START
    page = Page(puzzle=puzzle.id).miss()
    assert page.status.startswith("Not the best") and page.rating < START
    assert f"Rating −{START - page.rating}." in page.status
    assert f"about {round(puzzle.margins['simple'].lead)} " in page.status
    assert ("games in 100" in page.status) == (puzzle.view.standing != Standing())
    assert "estimated from bots" in page.text


def test_a_reload_neither_skips_a_puzzle_nor_gives_a_second_try():
    page = Page()
    assert Page(page.store).puzzle is page.puzzle
    assert Page(page.miss().store).status == page.status
    again = Page(page.store, puzzle=page.puzzle.id)
    assert "Tried before" in again.text
    assert again.solve().rating == page.rating < START
    assert "Rating" not in again.status


def test_of_two_tabs_only_the_first_answer_counts():
    one = Page()
    other = Page(one.store)
    rating = one.miss().rating
    assert other.solve().rating == rating
    assert "Tried before" in other.text and "Tried before" not in one.text


def test_next_pressed_twice_moves_on_once():
    page = Page().solve()
    first, onward = page.puzzle, page.find(data_key="action-1")[0]
    second = page.use(onward).puzzle
    assert page.use(onward).puzzle is second is not first


@pytest.mark.parametrize("theme", ONE_OF_EACH)
def test_a_theme_is_kept_once_its_link_is_forgotten(theme):
    page = Page(v="1", theme=theme).solve()
    assert {"kind": "forget link"} in page.effects
    assert Page(page.store).press("Next").puzzle.theme == theme
    assert Page().press("Menu").press(str(THEMES[theme])).puzzle.theme == theme


def test_an_empty_theme_is_not_offered_and_its_link_gives_another_puzzle(monkeypatch):
    empty = puzzles()[0].theme
    store = Page(theme=empty).solve().store
    monkeypatch.setattr(view, "puzzles", lambda: [p for p in puzzles() if p.theme != empty])
    assert Page(store).press("Next").puzzle.theme != empty
    page = Page(theme=empty)
    assert "no such puzzle" in page.status
    assert str(THEMES[empty]) not in page.press("Menu").text


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({"puzzle": "<b>"}, 'asks for "<b>"'),
        ({"theme": "kno"}, "no such puzzle"),
        ({"puzzle": ""}, "cut short"),
        ({"v": "2", "theme": "knock"}, "newer edition"),
        ({"v": "x", "puzzle": "a"}, "damaged"),
    ],
)
def test_a_bad_link_is_explained_over_a_puzzle_that_works(link, said):
    page = Page(**link)
    assert said in page.status
    assert page.solve().status.startswith("Right")


def test_the_link_and_the_puzzle_of_the_day_are_the_same_for_another_learner():
    page = Page().solve().press("Next").press("Menu").press("Puzzle of the day")
    assert "Puzzle of the day" in page.text
    assert Page().press("Menu").press("Puzzle of the day").puzzle is page.puzzle
    (copy,) = page.press("Menu").press("Copy link").effects
    assert copy["text"].startswith("https://example.org/puzzles.html#v=1&")
    assert Page(**dict(parse_qsl(copy["text"].partition("#")[2] + "."))).puzzle is page.puzzle


@pytest.mark.parametrize("puzzle", ONE_OF_EACH.values(), ids=ONE_OF_EACH)
def test_playing_it_out_survives_a_reload_and_touches_no_game_and_no_rating(puzzle):
    store = Seat.dealt().host.store
    page = Page(store, puzzle=puzzle.id).miss()
    before = stored(store)
    assert page.press("Play it out").match.view(0) == puzzle.view
    assert ("Game to 100" in page.text) == (puzzle.view.standing != Standing())
    match = page.answer(puzzle.trap).wait().match
    page = Page(store)
    assert page.match == match
    assert "This was one deal" in page.finish_deal().status
    assert {key for key, text in stored(store).items() if before.get(key) != text} == {
        DRAFT.key("first", "puzzles")
    }
    late = page.press("Play it again").find(data_key="stock")[0]
    assert page.match.view(0) == puzzle.view
    assert page.press("Back").use(late).status.startswith("Not the best")


def test_each_learner_has_a_rating_which_is_erased_with_them():
    page = Page().solve()
    journal = journal_of(page.store)
    journal.add_learner("Ana")
    assert f"Your rating: {START}" in page.wait().text
    assert page.miss().rating < START
    journal.erase(journal.read().current.id, keep_name=False)
    assert len(page.store.keys("puzzle.")) == 1
    assert page.wait().rating > START


def test_backups_merge_to_one_rating_in_which_the_earlier_try_stands(monkeypatch):
    clock = iter(range(10**15, 10**16, 10**9))
    monkeypatch.setattr("ginlib.course.puzzles.tries.time.time_ns", lambda: next(clock))
    phone, laptop = Page().miss(), Page().solve().press("Next").solve()
    files = [
        backup.write_backup(p.store, journal_of(p.store).read().current) for p in (phone, laptop)
    ]
    for page, file in zip((laptop, phone), files, strict=True):
        loaded = backup.read_backup(file.encode(), "backup.json")
        assert [loading.load(page.store, loaded).puzzles for _ in range(2)] == [1, 0]
        assert [each.right for each in page.presenter.tries.all()] == [False, True]
    assert phone.rating == laptop.rating


def test_what_version_1_stored_opens_though_its_puzzle_be_gone():
    store, place = MemoryStore(), (DATA / "place-version-1.json").read_text("utf-8")
    assert read_place(DRAFT.read(place)).moves == "discard KS,draw"
    store.write("puzzle.first.knock-1", (DATA / "try-version-1.json").read_text("utf-8"))
    assert ratings(Tries(store, "first").all()) == [1200, 1325]
    for gone in ("knock-0", puzzles()[0].id):
        store.write("draft.first.puzzles", place.replace("knock-1", gone).replace("draw", "done"))
        assert "Find the best move" in Page(store).status


def test_a_damaged_try_is_reported_and_left():
    store, text = MemoryStore(), (DATA / "try-version-1.json").read_text("utf-8")
    store.write("puzzle.first.knock-1", damaged := text.replace("1220", "9" * 400))
    page = Page(store).solve()
    assert "Puzzle rating: something saved here is damaged" in page.text
    assert store.read("puzzle.first.knock-1") == damaged
