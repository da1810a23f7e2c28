"""A task that a course adds is one file in its folder."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
import tomli_w

from ginlib import GinError
from ginlib.cli import main
from ginlib.course.python_track.checking import check_source, handle
from ginlib.course.python_track.own_check import CASES
from ginlib.course.python_track.tasks import TASKS, task_named
from ginlib.languages.language import language_named, speaking
from ginlib.site.bundle import bundle
from ginlib.storage.files import write_whole
from ginlib.text.content import SHIPPED
from ginlib.widgets import CodeTask
from tests.own_course import COUNT_HEARTS
from tests.present.driver import Driver

RELEASED = list(TASKS)


@pytest.fixture(autouse=True)
def course(monkeypatch):
    monkeypatch.setenv("GINLIB_CONTENT", str(Path.cwd()))


def add(text=COUNT_HEARTS, name="count-hearts", encoding="utf-8"):
    write_whole(Path(f"tasks/{name}.toml"), text.encode(encoding))
    return CodeTask(name).task


def returning(expression, parameters="cards", name="mine"):
    return f"def {name}({parameters}):\n    return {expression}\n"


def mine(solution, parameters="cards", **fields):
    given = {"cases": "hands", "starter": returning(None, parameters)}
    given |= {"solution": returning(solution, parameters)} | fields
    return add(tomli_w.dumps({k: v for k, v in given.items() if v is not None}), "mine")


def verdict(task, expression, parameters="cards"):
    return check_source(task, returning(expression, parameters)).verdict


def shown(task, code):
    reply = json.loads(handle(json.dumps({"task": task.id, "code": code})))
    return Driver("code-check", id=task.id, report=reply["report"]).status


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_the_manuals_task_is_checked_and_a_mistake_is_shrunk(encoding):
    task = add(encoding=encoding)
    assert list(TASKS) == [*RELEASED, "count-hearts"]
    assert "count_hearts is right in all" in shown(task, task.solution)
    reds = returning("sum(card.is_red for card in cards)", name="count_hearts")
    assert [card.suit for card in check_source(task, reds).case[0]] == ["D"]
    assert "returned 1. Only the hearts count." in shown(task, reds)


def test_a_course_with_no_tasks_folder_has_the_released_tasks():
    assert list(TASKS) == RELEASED
    packed = zipfile.ZipFile(io.BytesIO(bundle(Path.cwd()))).namelist()
    assert {f"ginlib/_content/tasks/{id}.toml" for id in RELEASED} <= set(packed)


def test_a_released_task_may_be_reworded_and_keeps_its_check():
    text = (SHIPPED / "tasks" / "is-set.toml").read_text(encoding="utf-8")
    assert (
        "# Three alike."
        in add(text.replace("Return True for a set", "Three alike"), "is-set").starter
    )
    with pytest.raises(GinError, match="does not pass"):
        add(text.replace(">= 3", ">= 2"), "is-set")
    with pytest.raises(GinError, match="Rename your file"):
        add(f'cases = "hands"\n{text}', "is-set")


@pytest.mark.parametrize("name", CASES)
def test_every_sort_of_case_can_be_tried_and_drawn(name):
    parameters = "a, b" if name in ("discards", "totals", "showdowns") else "a"
    task = mine("len(str(a))", parameters, cases=name)
    assert "returned -1" in shown(task, returning(-1, parameters))


def test_cases_may_be_listed():
    rows = [["7C 8C", "9C", 3], [["QH"], "2S", 5], ["", "AS", 0]]
    task = mine("len(cards) + card.rank + n", "cards, card, n", cases=rows)
    (function,) = task.functions
    assert [function.answers(*case) for case in function.cases] == [[1], [8], [14]]


def test_a_list_is_right_in_any_order_unless_the_task_says_otherwise():
    task = mine("[card for card in cards if card.is_red]")
    assert verdict(task, "sorted(card for card in cards if card.is_red)[::-1]") == "passed"
    assert verdict(task, "2 * [card for card in cards if card.is_red]") == "wrong"
    assert re.search(r"returned \[(\w+ of \w+)\] \[\1\]", shown(task, returning("cards * 2")))
    assert "must return a list" in shown(task, returning(0))
    task = mine("sorted(cards)", in_order=True)
    assert (verdict(task, "sorted(cards[::-1])"), verdict(task, "cards")) == ("passed", "wrong")


def test_rounding_does_not_fail_a_right_answer():
    task = mine("sum(card.value for card in cards) / 10")
    assert verdict(task, "sum(card.value / 10 for card in cards)") == "passed"
    assert verdict(task, "sum(card.value for card in cards) / 10.01") == "wrong"


def test_every_one_of_several_right_answers_passes():
    best = "[c for c in cards if c.value == max(each.value for each in cards)]"
    task = mine(f"{best}[0]", cases="full-hands", answers=returning(best, name="answers"))
    assert (verdict(task, f"{best}[-1]"), verdict(task, "min(cards)")) == ("passed", "wrong")


def test_braces_in_a_hint_stay():
    assert str(mine("len(cards)", hints=['Print f"{card}".']).hints[0]) == 'Print f"{card}".'


@pytest.mark.parametrize(
    ("solution", "fields", "cause"),
    [
        ("max(cards)", {}, r"mine\(\[\]\) stopped with ValueError"),
        ("len(cards) or None", {}, r"mine\(\[\]\) returns None"),
        ("cards[0] if cards else 0", {}, "the same one of these"),
        ("[cards]", {}, "a plain list"),
        ("(", {}, '"solution": Python stopped with SyntaxError'),
        ("1", {"starter": returning(1)}, "already passes"),
        ("1", {"starter": None}, '"starter": It is missing'),
        ("1", {"starter": "# {comment}"}, '"comment": It is missing'),
        ("1", {"cases": "hand"}, "Choose one of: cards, hands"),
        ("1", {"cases": ["7C 8C"]}, "List each call's arguments"),
        ("1", {"cases": [["7X"]]}, '"cases": Cannot read'),
        ("1", {"cases": "totals"}, "takes 1 positional argument"),
        ("1", {"hint": ["Add."]}, '"hint": This kind has no such field'),
        ("1", {"answers": "x = 1"}, "must define the function answers"),
        ("1", {"version": 2}, "newer edition"),
    ],
)
def test_a_task_that_cannot_work_is_refused_with_its_file(solution, fields, cause):
    with pytest.raises(GinError, match=rf"^tasks/mine\.toml: .*{cause}"):
        mine(solution, **fields)


def test_listing_the_tasks_runs_none_of_their_code():
    text = COUNT_HEARTS.replace("solution = '''", "solution = '''\nopen('ran', 'w').close()")
    write_whole(Path("tasks/count-hearts.toml"), text.encode())
    assert "0 of 11" in Driver("progress").text
    assert not Path("ran").exists()


def test_a_new_task_is_translated_like_an_exercise(capsys):
    write_whole(Path("_config.yml"), b"title: Ours\n")
    write_whole(Path("_toc.yml"), b"format: jb-book\nroot: index\n")
    write_whole(Path("book/index.md"), b"# Ours\n")
    add()
    main(["translate", "sr", "dump", "tasks/count-hearts"])
    Path("work.txt").write_text(
        capsys.readouterr().out.replace("Count the hearts", "Broj herčeve"), "utf-8"
    )
    assert main(["translate", "sr", "load", "work.txt"]) == 0
    with speaking(language_named("sr")):
        assert "# Broj herčeve." in task_named("count-hearts").starter
        assert "Return True" not in task_named("is-set").starter
