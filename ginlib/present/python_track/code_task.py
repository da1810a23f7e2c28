"""A task of the Python track on the site: an editor, and the verdict on what is in it.

This presenter never runs the code. It asks the page to, with the effects `run` and `stop`, and the
page answers with `on_ran`. Nothing about a run is stored, so a reload starts none.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from ginlib.course.progress.journal import Learner, journal_of
from ginlib.course.python_track.report import Finding, Report
from ginlib.course.python_track.saved import (
    CodeSaver,
    code_of,
    has_passed,
    other_versions,
    record_pass,
)
from ginlib.course.python_track.tasks import task_named
from ginlib.present.core import controls as ui
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.python_track import code_report
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, Node, el

LONGEST_CODE = 20_000  # characters
PATIENCE = 60  # seconds, after which the page stops a run by itself
_SIGNS = ':()[]=_"'  # each is two taps away on a phone's keyboard
_STOPPED = say("Stopped. Your code is as you left it.")
_ENDINGS: dict[str, list[object]] = {
    "stopped": [_STOPPED, code_report.LOOP_ADVICE],
    "slow": [
        say(
            "Your code was still running after {seconds} seconds, so we stopped it.",
            seconds=PATIENCE,
        ),
        code_report.LOOP_ADVICE,
    ],
    "no start": [say("Python could not start. Check your connection, then press Check again.")],
    "crashed": [
        say(
            "Your code brought Python down, perhaps by using up its memory. Nothing is lost: "
            "change the code and press Check again."
        )
    ],
}
_TOO_LONG = say(
    "This is over {most} characters, so it is neither saved nor checked. Take some out.",
    most=LONGEST_CODE,
)


@dataclass
class Run:
    number: int
    learner: str
    code: str
    report: Report | None = None
    ending: str | None = None  # why it gave no report

    @property
    def running(self) -> bool:
        return not (self.report or self.ending)

    @property
    def passed(self) -> bool:
        return self.report is not None and self.report.verdict is Finding.PASSED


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
        self.run = Run(self.runs, learner.id, code_of(learner, self.task))
        request = json.dumps({"task": self.task.id, "code": self.run.code})
        self._effects.append(
            {"kind": "run", "text": request, "seconds": PATIENCE, "then": ["ran", self.runs]}
        )

    def on_stop(self) -> None:
        if self.run and self.run.running:
            self.run.ending = "stopped"
            self._effects.append({"kind": "stop"})
            self.focus("check")

    def on_ran(self, number: int, result: Mapping[str, Any]) -> None:
        run = self.run
        if not (run and run.running and run.number == number):
            return
        try:
            report = Report.from_values(result["report"])
            code_report.verdict(self.task, report)  # the pupil's code may have garbled it
            code_report.evidence(self.task, report)
        except (KeyError, TypeError, ValueError, AttributeError, IndexError):
            run.ending = str(result.get("ending"))
            return
        run.report = report
        learner = self.journal.read().learners.get(run.learner)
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

    def spoken_name(self) -> Phrase:
        return say("Python task: {name}", name=self.task.names)

    def body(self) -> Child:
        learner = self._learner()
        code = code_of(learner, self.task)
        run = self.run if self.run and self.run.learner == learner.id else None
        report = run.report if run else None
        others = other_versions(learner, self.task)
        return [
            whose(self.host),
            self._editor(learner, code),
            _keys(),
            ui.buttons(
                ui.button(say("Check"), do("check"), main=True, data_key="check", data_run=""),
                ui.button(say("Stop"), do("stop"), disabled=not (run and run.running)),
            ),
            self._verdict(learner, run),
            ui.note(say("You have changed the code since this check."))
            if run and report and run.code != code
            else None,
            code_report.evidence(self.task, report) if report else None,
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

    def _editor(self, learner: Learner, code: str) -> Node:
        lines = code.count("\n") + 1
        keys = f"gin-keys-{self.task.id}"
        area = el(
            "textarea",
            code,
            value=code,
            rows=max(lines, 5) + 1,
            wrap="off",
            spellcheck="false",
            autocapitalize="off",
            autocorrect="off",
            autocomplete="off",
            translate="no",
            aria_label=say("Your code for {name}", name=self.task.names),
            aria_describedby=keys,
            data_code=do("type", learner.id),
            data_key=f"code-{learner.id}-{self.resets}",
        )
        numbers = "\n".join(map(str, range(1, lines + 1)))
        how = say(
            "Ctrl+Enter checks. Tab indents while you edit; to leave, press Escape, then Tab."
        )
        return el(
            "div",
            el("div", el("div", numbers, aria_hidden=True), area, class_="gin-editor"),
            ui.note(how).having(id=keys, class_="gin-note gin-editor-keys"),
            data_key="editor",
        )

    def _verdict(self, learner: Learner, run: Run | None) -> Node:
        if run is None:
            if has_passed(learner, self.task):
                return self.status(say("You have passed this task before."), tone="good")
            if self.host.store.trouble:
                return self.status(say("Change the code, then press Check."))
            return self.status(say("Change the code, then press Check. It is saved as you type."))
        if run.report:
            tone = "good" if run.passed else "bad"
            return self.status(*code_report.verdict(self.task, run.report), tone=tone)
        if run.ending:
            return self.status(*_ENDINGS.get(run.ending, _ENDINGS["crashed"]))
        return self.status(say("Running your code. If it goes on and on, press Stop."))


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


def _keys() -> Node:
    def key(text: str, edit: str, label: Phrase | None = None) -> Node:
        return el(
            "button", text, type="button", class_="gin-button", data_edit=edit, aria_label=label
        )

    keys = [key("→", "indent", say("Indent")), key("←", "outdent", say("Outdent"))]
    return el(
        "div",
        keys,
        [key(sign, sign) for sign in _SIGNS],
        class_="gin-code-keys",
        role="toolbar",
        aria_label=say("Keys for code"),
        data_hand="",
    )
