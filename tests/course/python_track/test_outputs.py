"""What comes out of a sandbox is judged, and never believed."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib.course.python_track import judging
from ginlib.course.python_track.checking import check_source, run_for_the_teacher
from ginlib.course.python_track.outputs import MOST_OUTPUT, judged
from ginlib.course.python_track.report import Report
from ginlib.course.python_track.tasks import TASKS
from ginlib.present.python_track import code_report
from ginlib.text.markup import el, to_html

TASK = TASKS["card-value"]
HEAD = "def card_value(card):\n    "


def outputs_of(code):
    return run_for_the_teacher(json.dumps({"task": TASK.id, "code": code}))


@pytest.mark.parametrize(
    ("code", "finding"),
    [
        (HEAD + "return float(min(card.rank, 10))", "passed"),
        (HEAD + "print('x' * 10**6)\n    return min(card.rank, 10)", "passed"),
        (HEAD + "return card.rank", "wrong"),
        (HEAD + "print(1)", "none"),
        (HEAD + "return {'value': 1}", "type"),
        (HEAD + "return (card, [1])", "type"),
        (HEAD + "return 'x' * 10**6", "type"),
        ("class Card:\n    __repr__ = lambda _: 'mine'\n" + HEAD + "return Card()", "type"),
        (HEAD + "return card.points", "raised"),
        ("import nothing_of_that_name", "raised"),
        ("def card_value(card)", "syntax"),
        ("def value(card): pass", "missing"),
    ],
)
def test_the_teacher_finds_what_the_pupil_was_told(code, finding):
    report = judged(TASK, outputs_of(code))
    assert report == replace(check_source(TASK, code), printed="")
    assert report.verdict == finding
    assert code_report.verdict(TASK, report)


def test_code_that_bends_the_check_beside_it_still_fails_outside():
    agrees = judging._agrees
    bent = f"import {judging.__name__} as j\nj._agrees = lambda *_: True\n{HEAD}return 1"
    try:
        assert check_source(TASK, bent).verdict == "passed"
        text = outputs_of(bent)
    finally:
        judging._agrees = agrees
    assert judged(TASK, text).verdict == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "passed",
        json.dumps({"report": Report("passed").values()}),
        '{"stopped": ["passed", ["", "", 0, ""], ""]}',
        '{"calls": []}',
        '{"calls": [["plain", 1]]}',
        '{"calls": [["card", "no card"]]}',
        '{"calls": [["raised", ["", "", Infinity, ""]]]}',
        pytest.param("[" * 100_000, id="deep"),
        pytest.param(outputs_of(TASK.solution) + " " * MOST_OUTPUT, id="a flood"),
    ],
)
def test_a_claim_or_too_few_answers_is_no_pass(text):
    assert judged(TASK, text) == Report("broken")


KINDS = ["plain", "card", "list", "tuple", "other", "raised"]
WORDS = st.sampled_from([*KINDS, "Card", "7C", "\ud800"])
ANYTHING = st.recursive(WORDS | st.none() | st.integers() | st.floats(), st.lists, max_leaves=6)
CALL = st.tuples(WORDS, ANYTHING | st.tuples(WORDS, WORDS) | st.tuples(*[ANYTHING] * 4))


@given(st.lists(CALL, max_size=3), st.sampled_from(["card-value", "best-discard", "bot"]))
def test_whatever_comes_out_is_a_failure_that_can_be_shown(calls, id):
    report = judged(TASKS[id], json.dumps({"calls": calls}))
    assert report.verdict != "passed"
    assert to_html(el("div", code_report.evidence(TASKS[id], report))).encode()
