"""The editor for a task's code, in a chapter or an assignment, and the checks that it asks for.

Nothing here runs the code. The presenter asks its host to, with the effects `run` and `stop`, and
the host answers with `on_ran`. Nothing about a run is stored, so a reload starts none.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ginlib.course.python_track.report import Finding, Report
from ginlib.course.python_track.tasks import Task
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.python_track import code_report
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node, el

PATIENCE = 60  # seconds, after which the page stops a run by itself
_SIGNS = ':()[]=_"'  # each is two taps away on a phone's keyboard
_ENDINGS: dict[str, list[object]] = {
    "stopped": [say("Stopped. Your code is as you left it."), code_report.LOOP_ADVICE],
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


@dataclass
class Run:
    number: int
    owner: str  # whose code it is
    task: Task
    code: str
    report: Report | None = None
    ending: str | None = None  # why it gave no report

    @property
    def running(self) -> bool:
        return not (self.report or self.ending)

    @property
    def passed(self) -> bool:
        return self.report is not None and self.report.verdict is Finding.PASSED

    @property
    def request(self) -> str:
        """For `checking.handle`."""
        return json.dumps({"task": self.task.id, "code": self.code})

    def effect(self) -> dict[str, object]:
        then = ["ran", self.number]
        return {"kind": "run", "text": self.request, "seconds": PATIENCE, "then": then}

    def hear(self, result: Mapping[str, Any]) -> None:
        try:
            report = Report.from_values(result["report"])
            code_report.verdict(self.task, report)  # the pupil's code may have garbled it
            code_report.evidence(self.task, report)
        except (KeyError, TypeError, ValueError, AttributeError, IndexError):
            self.ending = str(result.get("ending"))
        else:
            self.report = report

    @property
    def lines(self) -> list[object]:
        """For the status."""
        if self.report:
            return code_report.verdict(self.task, self.report)
        if self.ending:
            return _ENDINGS.get(self.ending, _ENDINGS["crashed"])
        return [say("Running your code. If it goes on and on, press Stop.")]

    @property
    def tone(self) -> str:
        return "good" if self.passed else "bad" if self.report else "plain"

    def evidence(self, code_now: str) -> Child:
        if not self.report:
            return None
        changed = ui.note(say("You have changed the code since this check."))
        return [
            changed if self.code != code_now else None,
            code_report.evidence(self.task, self.report),
        ]


def editor(task: Task, code: str, typing: str, key: str) -> Child:
    """`typing` gets the code at every change. A new `key` gives a new editor."""
    lines = code.count("\n") + 1
    keys = f"gin-keys-{task.id}"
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
        aria_label=say("Your code for {name}", name=task.names),
        aria_describedby=keys,
        data_code=typing,
        data_key=key,
    )
    numbers = "\n".join(map(str, range(1, lines + 1)))
    how = say("Ctrl+Enter checks. Tab indents while you edit; to leave, press Escape, then Tab.")
    box = el(
        "div",
        el("div", el("div", numbers, aria_hidden=True), area, class_="gin-editor"),
        ui.note(how).having(id=keys, class_="gin-note gin-editor-keys"),
        data_key="editor",
    )
    return [box, _keys()]


def check_button(action: str) -> Node:
    return ui.button(say("Check"), action, main=True, data_key="check", data_run="")


def stop_button(run: Run | None) -> Node:
    return ui.button(say("Stop"), do("stop"), disabled=not (run and run.running))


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
