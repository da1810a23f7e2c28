import builtins
import json
import subprocess
import sys

import pytest

from ginlib import best_discards, showdown
from ginlib.course.python_track import functions
from ginlib.course.python_track.checking import check_source, handle
from ginlib.course.python_track.report import Report
from ginlib.course.python_track.tasks import TASKS

each_task = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
TOOLS = "from ginlib.course.toolbox import *\nfrom itertools import combinations\n"


def altered(id, old, new):
    assert old in TASKS[id].solution
    return check_source(TASKS[id], TASKS[id].solution.replace(old, new))


def one_liner(id, body):
    (function,) = TASKS[id].functions
    source = f"{TOOLS}def {function.name}({', '.join(function.parameters)}):\n    {body}"
    return check_source(TASKS[id], source)


def test_task_ids_keep_their_meaning():
    assert {id: [f.name for f in task.functions] for id, task in TASKS.items()} == {
        "card-value": ["card_value"],
        "total-value": ["total_value"],
        "is-set": ["is_set"],
        "is-run": ["is_run"],
        "has-meld": ["has_meld"],
        "least-deadwood": ["least_deadwood"],
        "outcome": ["outcome"],
        "score": ["score"],
        "best-discard": ["best_discard"],
        "bot": ["wants_upcard", "choose_discard", "wants_to_knock"],
    }


@each_task
def test_the_starter_runs_and_fails_and_the_solution_passes(task):
    assert check_source(task, task.starter).verdict == ("outplayed" if task.plays else "wrong")
    assert check_source(task, task.solution).verdict == "passed"


def run_if(condition, ranks="sorted(c.rank for c in cards)"):
    return f"ranks = {ranks}; return len(cards) > 2 and {condition}"


RANKS = "ranks = sorted(c.rank for c in cards); "
ONE_SUIT = "len({c.suit for c in cards}) == 1"
FOLLOW = "all(b - a == 1 for a, b in zip(ranks, ranks[1:]))"
ONE_MELD = "return min(total_value(without(cards, m)) for m in [[], *all_melds(cards)])"
LEAVES = "lambda c: deadwood(without(hand, c))"


def greedy(key):
    return (
        f"meld = max(all_melds(cards), key={key}, default=None)\n"
        "    return least_deadwood(without(cards, meld)) if meld else total_value(cards)"
    )


@pytest.mark.parametrize(
    ("id", "body", "size"),
    [
        ("total-value", "return sum(c.rank for c in cards)", 1),
        ("total-value", "return len(cards)", 1),
        ("total-value", "return sum({c.value for c in cards})", 2),
        ("total-value", "return deadwood(cards)", 3),
        ("is-set", "return len({c.rank for c in cards}) == 1", 1),
        ("is-set", "return len(cards) > 1 and len({c.rank for c in cards}) == 1", 2),
        ("is-set", "return len(cards) == 3 and len({c.rank for c in cards}) == 1", 4),
        ("is-set", "return len(cards) > 2 and len({c.value for c in cards}) == 1", 3),
        ("is-set", "return len(cards) > 2 and cards[0].rank == cards[-1].rank", 3),
        ("is-set", "return len(cards) > 2 and len({c.rank for c in cards[:3]}) == 1", 4),
        ("is-run", f"{RANKS}return {ONE_SUIT} and {FOLLOW}", 1),
        ("is-run", f"{RANKS}return len(cards) > 2 and {FOLLOW}", 3),
        ("is-run", f"return len(cards) > 2 and {ONE_SUIT}", 3),
        ("is-run", f"{RANKS}return len(cards) in (3, 4) and {ONE_SUIT} and {FOLLOW}", 5),
        ("is-run", run_if(f"len({{c.is_red for c in cards}}) == 1 and {FOLLOW}"), 3),
        ("is-run", run_if(f"{ONE_SUIT} and {FOLLOW}", "[c.rank for c in cards]"), 3),
        ("is-run", run_if(f"{ONE_SUIT} and {FOLLOW}", "sorted(c.value for c in cards)"), 3),
        ("is-run", run_if(f"{ONE_SUIT} and ({FOLLOW} or ranks == [1, 12, 13])"), 3),
        ("is-run", run_if(f"{ONE_SUIT} and ranks[2] - ranks[0] == 2"), 4),
        ("has-meld", "return is_meld(cards)", 4),
        ("has-meld", "return any(is_meld(sorted(cards)[i:i + 3]) for i in range(len(cards)))", 4),
        ("least-deadwood", greedy("len"), 5),
        ("least-deadwood", greedy("total_value"), 6),
        ("least-deadwood", "return total_value(without(cards, sum(all_melds(cards), [])))", 5),
        ("least-deadwood", ONE_MELD, 6),
        ("best-discard", f"return min(hand, key={LEAVES})", 2),
        ("best-discard", "return max(c for c in hand if c != taken)", 4),
    ],
)  # fmt: skip
def test_a_typical_mistake_is_caught_and_shrunk_to_a_few_cards(id, body, size):
    report = one_liner(id, body)
    assert report.verdict == "wrong"
    assert len(report.case[0]) == size


@pytest.mark.parametrize(
    ("id", "old", "new", "ending"),
    [
        ("score", "theirs <= mine", "theirs < mine", "undercut"),
        ("score", "RULES.undercut_bonus", "0", "undercut"),
        ("score", "-(mine - theirs + ", "-(mine - theirs - ", "undercut"),
        ("score", "RULES.gin_bonus", "25", "gin"),
        ("score", "bonus + theirs", "bonus + deadwood_after_layoffs(defender, knocker)", "gin"),
        ("score", "if mine == 0", "if mine == 0 < deadwood(defender)", "gin"),
        ("score", "theirs = deadwood_after_layoffs", "unused = deadwood_after_layoffs", None),
    ],
)
def test_a_mistake_in_scoring_is_shown_on_a_legal_showdown(id, old, new, ending):
    report = altered(id, old, new)
    assert report.verdict == "wrong"
    result = showdown(*report.case)
    assert result.outcome == ending if ending else result.layoffs


def test_a_tie_is_an_undercut_and_gin_cannot_be_one():
    assert altered("outcome", "<=", "<").case == (1, 1)
    assert altered("outcome", "knocker == 0", "knocker == 0 < defender").case == (0, 0)


@pytest.mark.parametrize(
    ("id", "body"),
    [
        ("card-value", "return min(card.rank, 10) / 1"),
        ("is-run", f"cards.sort(); {RANKS}return len(cards) > 2 and {ONE_SUIT} and {FOLLOW}"),
        ("is-set", "return len(cards) > 2 and {cards.pop().rank} == {c.rank for c in cards}"),
        ("best-discard", f"return str(min(without(hand, taken)[::-1], key={LEAVES}))"),
    ],
)  # fmt: skip
def test_another_right_way_passes_even_if_it_changes_its_list(id, body):
    assert one_liner(id, body).verdict == "passed"


def test_the_expected_discards_are_the_librarys():
    for hand, taken in functions.BEST_DISCARD.cases:
        assert set(functions.BEST_DISCARD.answers(hand, taken)) == set(
            best_discards(hand, taken=taken)
        )


def test_a_bot_that_returns_the_upcard_is_stopped_with_that_hand():
    report = altered("bot", "return best", "return taken or hand[0]")
    assert (report.verdict, report.function) == ("wrong", "choose_discard")
    assert report.got == report.case[1].code


def test_a_check_leaves_input_and_output_as_they_were():
    before = builtins.input, sys.stdout
    assert one_liner("is-set", "return input()").verdict == "raised"
    assert (builtins.input, sys.stdout) == before


def test_a_report_survives_the_trip_from_the_worker():
    task = TASKS["best-discard"]
    reply = handle(json.dumps({"task": task.id, "code": task.starter}))
    assert Report.from_values(json.loads(reply)["report"]) == check_source(task, task.starter)


def test_nothing_that_shows_or_grades_progress_can_run_code():
    program = """
import importlib, pkgutil, sys, ginlib.cli, ginlib.course, ginlib.present
for package in (ginlib.cli, ginlib.course, ginlib.present):
    for module in pkgutil.iter_modules(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
print([name for name in sys.modules if name.endswith(("track.checking", "track.calling"))])
"""
    root = functions.__file__.rpartition("ginlib")[0]
    done = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr
