"""What the site's menu shows of each learner's progress, stored so that it needs no Python.

Work comes in units: a file of exercises, a Python task, the drills, the final test, the first deal.
The build marks each page with its units, and `contents.js` only matches those against the summary.
"""

from collections.abc import Iterator
from zlib import crc32

from ginlib.course.exercises.files import chapters, ids_in
from ginlib.course.guided_deal.played import who_has_played
from ginlib.course.progress.events import Event
from ginlib.course.progress.journal import FIRST, journal_of
from ginlib.course.progress.learner import Learner
from ginlib.course.progress.logs import owner_of
from ginlib.course.progress.mistakes import REVIEW
from ginlib.storage.format import Values
from ginlib.storage.formats import KEPT_DEAL, SUMMARY, TABLE_GAME
from ginlib.storage.store import Store

DRILL, FINAL_TEST, FIRST_DEAL = "drill", "final-test", "first-deal"
TODAY = "today"
DONE = "done"


def exercises_unit(chapter: str) -> tuple[str, str]:
    """Its name, and the mark of having done it: one earned on other exercises does not match."""
    return f"exercises/{chapter}", f"{crc32(' '.join(sorted(ids_in(chapter))).encode()):08x}"


def task_unit(id: str) -> str:
    return f"tasks/{id}"


def chapter_of(exercise: str) -> str | None:
    return next(
        (c for c in chapters() if exercise.startswith(f"{c}-") and exercise in ids_in(c)), None
    )


def anchor(id: str) -> str:
    """An exercise's or a task's place on its page. The id itself may give the answer away."""
    return f"at-{crc32(id.encode()):08x}"


def summary_of(store: Store) -> str:
    """Empty if nobody has worked or played. It holds nothing that the store does not."""
    now, first_dealt = journal_of(store).read(), who_has_played(store)
    players = first_dealt | set(map(owner_of, store.keys(f"{TABLE_GAME.learner_prefix}.")))
    learners = {
        id: _summary_of(each, id in first_dealt)
        for id, each in now.learners.items()
        if each.events or each.name or each.switched
    }
    learners |= {id: _summary_of(Learner(id), True) for id in sorted(first_dealt - learners.keys())}
    if not (learners or players or now.unreadable):
        return ""
    chosen = now.last_chosen.id if now.last_chosen.id in learners else FIRST
    reviewers = {id for id, each in now.learners.items() if each.marks.mistakes.by_name}
    reviewers |= set(map(owner_of, store.keys(f"{KEPT_DEAL.learner_prefix}.")))
    who = {"chosen": chosen, "players": sorted(players), "reviewers": sorted(reviewers)}
    return SUMMARY.write({**who, "learners": learners})


def _summary_of(learner: Learner, played_first_deal: bool) -> Values:
    places = (_place(learner, event) for event in reversed(learner.events))
    done = dict(_done(learner)) | ({FIRST_DEAL: DONE} if played_first_deal else {})
    return {"name": learner.name, "done": done, "stopped": next(filter(None, places), None)}


def _done(learner: Learner) -> Iterator[tuple[str, str]]:
    solved = learner.marks.solved
    # A chapter's file is slow to read, and there may be thousands of ids to look through.
    lines = "\n".join(["", *solved])
    for chapter in chapters():
        if f"\n{chapter}-" in lines and solved.issuperset(ids_in(chapter)):
            yield exercises_unit(chapter)
    for event in learner.did("passed"):
        yield task_unit(str(event.get("task"))), DONE
    if any(_tests_finished(learner)):
        yield FINAL_TEST, DONE


def _tests_finished(learner: Learner) -> list[bool]:
    if not learner.did("test"):
        return []
    from ginlib.course.drills.final_test import papers  # slow to load in a browser

    return [paper.next is None for paper in papers(learner)]


def _place(learner: Learner, event: Event) -> Values | None:
    """Where this happened, and whether it left nothing open there. None if that place is gone."""
    where, task, exercise = event.get("where", ""), event.get("task"), event.get("exercise")
    if event["did"] == "test" or where.startswith("test "):
        return {"unit": FINAL_TEST, "finished": _tests_finished(learner)[-1:] == [True]}
    if where == REVIEW:
        return {"unit": TODAY, "finished": False}
    if where == "drill":
        return {"unit": DRILL, "finished": False}
    if isinstance(task, str):
        passed = any(each.get("task") == task for each in learner.did("passed"))
        return {"unit": task_unit(task), "anchor": anchor(task), "finished": passed}
    if not where and isinstance(exercise, str) and (chapter := chapter_of(exercise)):
        unit, right = exercises_unit(chapter)[0], event.get("right") is True
        return {"unit": unit, "anchor": anchor(exercise), "finished": right}
    return None
