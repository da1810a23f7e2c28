"""A learner's code and passes, kept with their progress: backed up with it, and erased with it.

Code is only ever text here. It is saved at every key, so it has a log of its own, in which each
`code` event replaces the last.
"""

from itertools import count

from ginlib.course.progress.events import Event, write_events
from ginlib.course.progress.journal import Learner, journal_of, key_for, token
from ginlib.course.python_track.tasks import Task
from ginlib.storage.store import Store


def _about(learner: Learner, task: Task, did: str) -> list[Event]:
    return [e for e in learner.events if e["did"] == did and e.get("task") == task.id]


def code_of(learner: Learner, task: Task) -> str:
    """The latest, whether it was typed here or came in a backup."""
    texts = [e["text"] for e in _about(learner, task, "code") if isinstance(e.get("text"), str)]
    return str(texts[-1]) if texts else task.starter


def save_code(store: Store, learner_id: str, task: Task, text: str) -> None:
    now = journal_of(store).read()
    keys = (key_for("progress", learner_id, f"code-{task.id}-{n}") for n in count(1))
    key = next(key for key in keys if key not in now.unreadable)
    event = {"id": token(), "time": now.next_time(), "did": "code", "task": task.id, "text": text}
    store.write(key, write_events([event]))


def has_passed(learner: Learner, task: Task) -> bool:
    return bool(_about(learner, task, "passed"))


def record_pass(store: Store, learner: Learner, task: Task) -> None:
    if not has_passed(learner, task):
        journal_of(store).note("passed", learner=learner.id, task=task.id)
