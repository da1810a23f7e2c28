"""The verdict on functions that a pupil wrote in a notebook's own cell."""

from collections.abc import Mapping
from typing import Any

from ginlib.course.progress.journal import journal_of
from ginlib.course.python_track.report import Finding, Report
from ginlib.course.python_track.saved import record_pass
from ginlib.course.python_track.tasks import task_named
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, Presenter
from ginlib.present.python_track import code_report
from ginlib.text.markup import Child


class CodeCheck(Presenter):
    name = "code-check"

    def __init__(self, host: Host, id: str, report: Mapping[str, Any]) -> None:
        super().__init__(host)
        self.task, self.report = task_named(id), Report.from_values(report)
        self.journal = journal_of(host.store)
        self.passed = self.report.verdict is Finding.PASSED
        if self.passed:
            record_pass(host.store, self.journal.read().current, self.task)

    def body(self) -> Child:
        lines = code_report.verdict(self.task, self.report)
        return [
            self.status(*lines, tone="good" if self.passed else "bad"),
            code_report.evidence(self.task, self.report),
            whose(self.host),
            troubles(self.host),
            code_report.help_with(self.task, passed=self.passed),
        ]
