"""Where a pupil writes and checks an assignment's Python tasks."""

from collections.abc import Mapping
from typing import Any

from ginlib.course.classroom.hand_in import Program
from ginlib.course.classroom.saved import Paper
from ginlib.course.python_track.tasks import TASKS
from ginlib.present.classroom import parts, python_tasks
from ginlib.present.core import controls as ui
from ginlib.present.core.keeping import warnings
from ginlib.present.core.presenter import Presenter, do
from ginlib.present.python_track import editor
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, el

_INTERRUPT = say("Running your code. If it goes on and on, choose Interrupt Kernel.")


class TaskDesk:
    """The code is in the paper. This holds only the latest check, and what a paper cannot keep."""

    def __init__(self) -> None:
        self.run: editor.Run | None = None
        self._runs = 0
        # By paper and task: an editor that was emptied, or one that is too full, and why.
        self._unkept: dict[tuple[str, str], tuple[str, Phrase | None]] = {}

    def _shown(self, paper: Paper, program: Program) -> tuple[str, Phrase | None]:
        unkept = self._unkept.get((paper.key, program.task))
        if unkept and (unkept[1] or not program.code):  # else another tab has written since
            return unkept
        return program.code or TASKS[program.task].starter, None

    def _run_of(self, paper: Paper, task: str) -> editor.Run | None:
        run = self.run
        return run if run and (run.owner, run.task.id) == (paper.key, task) else None

    def write(self, paper: Paper, task: str, text: str) -> Paper:
        self._unkept.pop((paper.key, task), None)
        if not text.strip():
            self._unkept[paper.key, task] = text, None
        run = self._run_of(paper, task)
        passed = bool(run and run.passed and run.code == text)
        untouched = text.strip() in ("", TASKS[task].starter.strip())
        try:
            return paper.with_code(task, "" if untouched else text, claims_pass=passed)
        except GinError as error:
            self._unkept[paper.key, task] = text, error.phrase
            return paper

    def check(self, paper: Paper, program: Program) -> editor.Run | None:
        code, refusal = self._shown(paper, program)
        if refusal:
            return None
        self._runs += 1
        self.run = editor.Run(self._runs, paper.key, TASKS[program.task], code)
        return self.run

    def hear(self, paper: Paper, number: int, result: Mapping[str, Any]) -> Paper:
        """A verdict counts only for the very code that was checked."""
        run = self.run
        if not (run and run.running and run.number == number):
            return paper
        run.hear(result)
        written = {each.task: each.code for each in paper.work.programs}
        if run.report and run.owner == paper.key and written[run.task.id] == run.code:
            return paper.with_code(run.task.id, run.code, claims_pass=run.passed)
        return paper

    def draw(self, presenter: Presenter, paper: Paper, program: Program, onward: Child) -> Child:
        if program.task not in TASKS:
            missing = parts.headline(python_tasks.unknown(program.task))
            return [missing, presenter.status(), ui.aside(onward)]
        host, task, assignment = presenter.host, TASKS[program.task], paper.work.assignment
        (code, refusal), run = self._shown(paper, program), self._run_of(paper, task.id)
        typing, key = do("write", paper.key, task.id), f"code {paper.key} {task.id}"
        if refusal:
            status = presenter.status(refusal, tone="bad")
        elif run and run.running and host.in_notebook:
            status = presenter.status(_INTERRUPT)
        elif run:
            status = presenter.status(*run.lines, tone=run.tone)
        elif program.claims_pass:
            status = presenter.status(say("This code has passed its check."), tone="good")
        else:
            status = presenter.status(say("Change the code, then press Check."))
        stop = None if host.in_notebook else editor.stop_button(run)
        unsaved = say("Until then, your hand-in has the last code that fitted.")
        desk = [
            python_tasks.brief(task, assignment),
            editor.editor(task, code, typing, key),
            ui.buttons(editor.check_button(do("run")), stop),
            status,
            warnings(refusal and unsaved),
            run.evidence(code) if run else None,
            ui.aside(onward),
            python_tasks.helps(host, task, hints=assignment.hints),
        ]
        return el("div", desk, class_="gin-code-task", data_key=key + " desk")
