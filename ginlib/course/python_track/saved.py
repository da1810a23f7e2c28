"""A learner's code and passes, kept with their progress: backed up with it, and erased with it.

Code is only ever text here. An editor replaces only what it has itself just saved, so the code of
another sitting, another tab or a backup remains as another version.
"""

from ginlib.course.progress.events import Event
from ginlib.course.progress.journal import journal_of
from ginlib.course.progress.learner import Learner
from ginlib.course.python_track.tasks import Task
from ginlib.storage.store import Store


def _about(learner: Learner, task: Task, did: str) -> list[Event]:
    return [event for event in learner.did(did) if event.get("task") == task.id]


def _texts(learner: Learner, task: Task) -> list[str]:
    return [e["text"] for e in _about(learner, task, "code") if isinstance(e.get("text"), str)]


def code_of(learner: Learner, task: Task) -> str:
    """The latest, whether it was typed here or came in a backup."""
    return [task.starter, *_texts(learner, task)][-1]


def other_versions(learner: Learner, task: Task) -> list[str]:
    """The latest first."""
    no_news = (code_of(learner, task), task.starter)
    texts = dict.fromkeys(reversed(_texts(learner, task)))
    return [text for text in texts if text.strip() and text not in no_news]


class CodeSaver:
    """One editor's."""

    def __init__(self, store: Store, task: Task) -> None:
        self._journal, self._task = journal_of(store), task
        self._key, self._saved = "", ("", "")  # its last log, and whose code that holds

    def save(self, learner: Learner, text: str, *, keep_last: bool = False) -> None:
        untouched = self._saved == (learner.id, code_of(learner, self._task))
        replacing = self._key if untouched and not keep_last else ""
        self._key = self._journal.note_code(learner.id, self._task.id, text, replacing=replacing)
        self._saved = learner.id, text


def has_passed(learner: Learner, task: Task) -> bool:
    return bool(_about(learner, task, "passed"))


def record_pass(store: Store, learner: Learner, task: Task) -> None:
    if not has_passed(learner, task):
        journal_of(store).note("passed", learner=learner.id, task=task.id)
