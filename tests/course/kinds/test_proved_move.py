"""The puzzles as exercises. No test names a puzzle, and only one knows which are dealt."""

import json
from collections import Counter
from hashlib import sha256

import pytest

from ginlib import PRESETS, puzzles
from ginlib.course.classroom import school_record
from ginlib.course.classroom.hand_in import HandIn, read_hand_in, write_hand_in_code
from ginlib.course.classroom.saved import Paper
from ginlib.course.drills import ROUND, drill_question, generate
from ginlib.course.exercises.exercise import LEVELS, Exercise
from ginlib.course.exercises.fields import BadField
from ginlib.course.kinds import proved_move
from ginlib.course.puzzles import dealt
from ginlib.play.puzzles import Puzzle
from ginlib.play.themes import THEMES
from ginlib.present.classroom import links
from ginlib.present.classroom.worksheets import worksheet
from ginlib.present.core.presenter import Host
from ginlib.rules.moves import Verb
from ginlib.rules.referee import may_knock
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError
from ginlib.text.names import spoken
from tests.course.classroom.simulated import an_assignment, simulated
from tests.course.gradebook.graded import graded
from tests.present.classroom.pupil import answer_rightly, answer_wrongly, wrong_answers
from tests.present.driver import Driver, text_of

WORK = an_assignment(skills=("puzzles",), count=12, level=2)
PINNED = "5c7b096a7faf"
SAMPLE = [each for theme in THEMES for each in [p for p in puzzles() if p.theme == theme][:2]]


def ask(puzzle, **changes):
    return Exercise({"id": "test", "kind": "proved-move", "puzzle": puzzle.id, **changes})


def names(exercises):
    return [each.values()["puzzle"] for each in exercises]


@pytest.fixture
def no_stock(monkeypatch):
    def refuse():
        raise GinError(say("No connection."))

    return lambda: monkeypatch.setattr(proved_move, "_stock", refuse)


def test_every_puzzle_is_asked_as_it_was_proved_and_each_best_move_is_right():
    for puzzle in puzzles():
        exercise = ask(puzzle)
        assert exercise.question.view == puzzle.view
        answers = exercise.question.right_answers
        assert all(map(exercise.is_right, answers))
        made = [(each.choice or "discard", *each.cards) for each in answers]
        assert made == [(move.verb, *filter(None, [move.card])) for move in puzzle.best]


@pytest.mark.parametrize("puzzle", SAMPLE, ids=range(len(SAMPLE)))
def test_a_question_shows_all_that_was_seen_and_nothing_hidden(puzzle):
    exercise, view = ask(puzzle), puzzle.view
    shown = text_of(exercise.draw())
    assert all(f"[{spoken(card.code)}]" in shown for card in (*view.hand, *view.pile))
    assert all(f"[{spoken(card.code)}]" in shown for card in view.opponent_holds)
    assert not any(f"[{spoken(card.code)}]" in shown for card in view.unseen)
    assert f"The stock has {view.stock_size} cards" in shown
    score = f"You {view.standing.own}, they {view.standing.opponent}."
    assert (score in shown) == ("wins the game most often" in shown) == any(view.standing)
    offered = len(wrong_answers(exercise)) + len(puzzle.best)
    assert offered == (2 if len(view.hand) == 10 else 22 if may_knock(view) else 11)


def test_a_knock_that_the_rules_forbid_is_told_the_rule():
    exercise = ask(next(each for each in puzzles() if may_knock(each.view)))
    reasons = [str(exercise.check(each).reason) for each in wrong_answers(exercise)]
    legal = exercise.question.view.legal_moves()
    assert sum("is not the best" in each for each in reasons) == len(legal) - len(
        exercise.question.best
    )
    assert any("A knock needs deadwood of 10 or less" in each for each in reasons)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("rules", "modern"),
        ("moves", "take,take"),
        ("moves", "pass,pass"),
        ("moves", 7),
        ("best", []),
        ("best", ["done"]),
        ("trap", "fold"),
        ("standing", [100, 0]),
        ("standing", "96"),
        ("margins", [[float("nan"), 1, 1], [1, 1, 1]]),
        ("margins", {"a": 1, "b": 2}),
    ],
)
def test_a_bad_field_is_named(field, value):
    with pytest.raises(BadField) as refused:
        Exercise(ask(SAMPLE[0]).values() | {field: value})
    assert refused.value.field == field


def test_an_unknown_puzzle_is_refused():
    with pytest.raises(BadField, match='There is no puzzle "knock-0"'):
        Exercise({"id": "test", "kind": "proved-move", "puzzle": "knock-0"})


@pytest.mark.parametrize("level", LEVELS)
def test_no_position_comes_twice_in_a_drill_or_in_the_longest_paper(level):
    drill = [drill_question(1, "puzzles", level, "pagat", n) for n in range(4 * ROUND)]
    assert len(set(names(drill))) == 4 * ROUND
    work = an_assignment(skills=("puzzles",), count=40, level=level)
    one, other = (names(work.questions(pupil)) for pupil in "12")
    assert len(set(one)) == len(set(other)) == 40 and one != other
    assert [name.split("-")[0] for name in one] == [name.split("-")[0] for name in other]


def test_each_level_has_other_puzzles_and_no_one_answer_solves_it():
    for theme in THEMES:
        pools = [dealt.pool(theme, level) for level in LEVELS]
        assert len({each.id for pool in pools for each in pool}) == dealt.FIRST[theme]
        means = [sum(each.difficulty for each in pool) / len(pool) for pool in pools]
        assert means[0] < means[1] < means[2]
    for level in LEVELS:
        verbs = Counter(each.best[0].verb for each in dealt.pool("knock", level))
        assert 1 / 4 < verbs[Verb.KNOCK] / verbs.total() < 3 / 4


def dealt_by_links():
    pools = [dealt.pool(theme, level) for theme in dealt.FIRST for level in LEVELS]
    every = [dealt.fields_of(each) for pool in pools for each in pool]
    asked = [each.values() for each in WORK.questions("7B 12")]
    return sha256(json.dumps([every, asked], sort_keys=True).encode()).hexdigest()[:12]


def test_a_link_deals_what_it_always_dealt_however_many_puzzles_are_added(monkeypatch):
    """A link in a pupil's hands depends on it: never change this."""
    assert dealt_by_links() == PINNED
    more = [Puzzle(each._values | {"id": f"{each.theme}-0", "difficulty": 0}) for each in SAMPLE]
    monkeypatch.setattr(dealt, "puzzles", lambda: (*puzzles(), *more))
    monkeypatch.setattr(dealt, "pool", dealt.pool.__wrapped__)
    assert dealt_by_links() == PINNED


def test_a_hand_in_is_marked_without_the_stock(no_stock):
    wrong = HandIn.blank(WORK, "B", "B")
    for each in wrong.responses[:5]:
        wrong = wrong.after(each.place, wrong_answers(each.exercise)[0])
    codes = list(map(write_hand_in_code, [simulated(WORK, "A"), wrong]))
    no_stock()
    assert read_hand_in(codes[1]).values() == wrong.values()
    assert [(each.tally.right, each.tally.wrong) for each in graded(codes).results] == [
        (12, 0),
        (0, 5),
    ]


def test_a_schools_record_brings_back_the_same_positions_and_answers():
    work = simulated(WORK, "Ana", answers=6)
    back = school_record.read(school_record.write(Paper(work)), WORK, "Ana", "other")
    assert back.work.values()["questions"] == work.values()["questions"]
    assert school_record.score(back) == "50"


def test_other_rules_are_told_that_these_questions_keep_pagats():
    work = an_assignment(skills=("puzzles",), count=3, rules=PRESETS["oklahoma"])
    sheet = text_of(worksheet(work, "A", key=False))
    assert "keep Pagat's rules" in sheet and sheet.count("This question has other rules") == 3
    assert "keep Pagat's" not in text_of(worksheet(WORK, "A", key=False))
    assert "keep Pagat's rules" in Driver("drill", rules="oklahoma").text
    assert generate(1, "puzzles", 1, "gra").values() == generate(1, "puzzles", 1).values()


def test_a_key_and_the_projector_give_every_right_move():
    exercise = ask(max(puzzles(), key=lambda each: len(each.best)))
    key = text_of(worksheet(an_assignment(skills=(), count=0, own=(exercise,)), "A", key=True))
    slide = Driver("projector", link=links.projector_link(Host(), exercise))
    assert "Answer:" not in slide.text
    for said in (key, slide.press("Reveal").text):
        listed = said.partition("Also right:")[2]
        assert all(str(spoken(move.card.code)) in listed for move in exercise.question.best[1:])


def test_a_round_is_played_with_a_wrong_try_at_each_and_survives_a_reload():
    drill = Driver("drill", skill="puzzles", seed=1).press("Positions from play")
    for _ in range(ROUND):
        assert answer_wrongly(drill).status.startswith("Not yet.")
        drill = Driver("drill", drill.host, skill="puzzles")
        assert "against Steady" in answer_rightly(drill).status
        drill.press("Next")
    assert "0 of 10 right at the first try" in drill.status


def test_a_card_alone_or_a_choice_alone_is_no_attempt():
    drill = Driver("drill", skill="puzzles", seed=1).press("Positions from play")
    while not drill.presenter.sitting().exercise.form.chooses_first or not drill.find(
        "div", aria_label="Answers"
    ):
        answer_rightly(drill).press("Next")
    card = drill.presenter.sitting().exercise.form.cards[0]
    assert "Choose one of the answers" in drill.tap(card.code).press("Check").status
    drill = Driver("drill", drill.host, skill="puzzles").press("Do not knock")
    assert len(drill.find("button", aria_pressed="true")) == 2
    assert not drill.presenter.sitting().work.answers


def test_a_download_that_fails_is_not_blamed_on_the_rules(no_stock):
    no_stock()
    with pytest.raises(GinError, match="No connection"):
        WORK.questions("Ana")
    assert "No connection" in Driver("drill").press("Positions from play").status
