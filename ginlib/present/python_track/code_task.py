"""A task of the Python track on the site: an editor, and the verdict on what is in it."""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

from ginlib.course.progress.journal import Learner, journal_of
from ginlib.course.python_track.saved import (
    CodeSaver,
    code_of,
    has_passed,
    other_versions,
    record_pass,
)
from ginlib.course.python_track.tasks import task_named
from ginlib.present.core import controls as ui
from ginlib.present.core.early import Subject
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.python_track import code_report
from ginlib.present.python_track.editor import Run, check_button, editor, stop_button
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, Node, el

LONGEST_CODE = 20_000  # characters
_TOO_LONG = say(
    "This is over {most} characters, so it is neither saved nor checked. Take some out.",
    most=LONGEST_CODE,
)


class CodeTask(Presenter):
    name = "code-task"

    def __init__(self, host: Host, id: str) -> None:
        super().__init__(host)
        self.task, self.journal = task_named(id), journal_of(host.store)
        self.run: Run | None = None
        self.runs = 0
        self.too_long = False
        self.resets = 0  # a new number gives a new editor
        self.saver = CodeSaver(host.store, self.task)

    def _learner(self) -> Learner:
        return self.journal.read().current

    def on_type(self, learner: str, text: str) -> None:
        self.too_long = len(text) > LONGEST_CODE
        if self.too_long:
            raise Unreadable(_TOO_LONG)
        if typist := self.journal.read().learners.get(learner):
            self.saver.save(typist, text)

    def on_check(self) -> None:
        if self.too_long:
            raise Unreadable(_TOO_LONG)
        learner = self._learner()
        self.runs += 1
        self.run = Run(self.runs, learner.id, self.task, code_of(learner, self.task))
        self._effects.append(self.run.effect())

    def on_stop(self) -> None:
        if self.run and self.run.running:
            self.run.ending = "stopped"
            self._effects.append({"kind": "stop"})
            self.focus("check")

    def on_ran(self, number: int, result: Mapping[str, Any]) -> None:
        run = self.run
        if not (run and run.running and run.number == number):
            return
        run.hear(result)
        learner = self.journal.read().learners.get(run.owner)
        if learner and run.passed:
            record_pass(self.host.store, learner, self.task)

    def on_start_again(self) -> None:
        self._replace(self.task.starter)

    def on_bring_back(self, wanted: int) -> None:
        for code in other_versions(self._learner(), self.task):
            if _fingerprint(code) == wanted:
                self._replace(code)

    def _replace(self, code: str) -> None:
        self.on_stop()
        self.saver.save(self._learner(), code, keep_last=True)
        self.too_long = False
        self.run = None
        self.resets += 1
        self.focus("check")

    def subject(self) -> Subject:
        return Subject(self.task.id)

    def spoken_name(self) -> Phrase:
        return say("Python task: {name}", name=self.task.names)

    def body(self) -> Child:
        learner = self._learner()
        code = code_of(learner, self.task)
        run = self.run if self.run and self.run.owner == learner.id else None
        others = other_versions(learner, self.task)
        return [
            whose(self.host),
            editor(self.task, code, do("type", learner.id), f"code-{learner.id}-{self.resets}"),
            ui.buttons(check_button(do("check")), stop_button(run)),
            self._verdict(learner, run),
            run.evidence(code) if run else None,
            troubles(self.host),
            self._restart(code, others),
            _versions(others),
            code_report.help_with(self.task, passed=bool(run and run.passed)),
        ]

    def _restart(self, code: str, others: list[str]) -> Node | None:
        """Away from Stop, which is pressed in a hurry."""
        if code != self.task.starter or self.too_long:
            return ui.aside(ui.button(say("Start again"), do("start_again")))
        if others:
            undo = do("bring_back", _fingerprint(others[0]))
            return ui.aside(ui.button(say("Bring my code back"), undo))
        return None

    def _verdict(self, learner: Learner, run: Run | None) -> Node:
        if run is None:
            if has_passed(learner, self.task):
                return self.status(say("You have passed this task before."), tone="good")
            if self.host.store.trouble:
                return self.status(say("Change the code, then press Check."))
            return self.status(say("Change the code, then press Check. It is saved as you type."))
        return self.status(*run.lines, tone=run.tone)


def _fingerprint(code: str) -> int:
    """Names a version, whose place in the list may change before a tap arrives."""
    return crc32(code.encode(errors="replace"))


def _versions(others: list[str]) -> Node | None:
    if not others:
        return None
    shown = [_version(len(others) - place, code) for place, code in enumerate(others)]
    how = say("From earlier, from another tab or from a backup. Using one keeps your present code.")
    return ui.drawer(say("Other versions of your code"), ui.note(how), shown)


def _version(number: int, code: str) -> Node:
    label = say("Version {n}", n=number)
    return el(
        "div",
        el("pre", code, tabindex=0, role="group", aria_label=label, class_="gin-listing"),
        ui.button(say("Use version {n}", n=number), do("bring_back", _fingerprint(code))),
        class_="gin-version",
    )
