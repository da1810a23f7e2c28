"""Which handed-in program the site's sandbox runs next, and what its outputs come to."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ginlib.course.classroom.hand_in import Program
from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.grades import Grades
from ginlib.course.python_track.outputs import MOST_OUTPUT, judged
from ginlib.course.python_track.report import Finding, Report
from ginlib.course.python_track.tasks import task_named
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError

SECONDS, SECONDS_AGAIN = 60, 180  # a slow computer must not fail a right program for good

_NO_START = say("The check of the code could not start. Check the connection, and try again.")


@dataclass
class Rechecks:
    """One at a time, so that no program takes another's time."""

    running: Program | None = None
    trouble: Phrase | None = None  # nothing runs until the teacher tries again
    _repeated: set[tuple[str, str]] = field(default_factory=set)

    def start(self, grades: Grades) -> dict[str, object] | None:
        """What to give the sandbox, if there is work for it."""
        if self.running or self.trouble or not grades.to_check:
            return None
        program = self.running = grades.to_check[0]
        return {
            "request": json.dumps({"task": program.task, "code": program.code}),
            "seconds": SECONDS_AGAIN if (program.task, program.code) in self._repeated else SECONDS,
            "most": MOST_OUTPUT,
        }

    def finish(self, book: Gradebook, result: Mapping[str, Any]) -> None:
        assert self.running
        task, code, self.running = self.running.task, self.running.code, None
        if "outputs" in result:
            try:
                book.reports[task, code] = judged(task_named(task), result["outputs"])
            except GinError as error:  # a fault in the course's own task, and none of the pupil's
                self.trouble = error.phrase
        elif result.get("slow"):
            book.reports[task, code] = Report(Finding.SLOW)
        else:
            self.trouble = _NO_START

    def again(self, book: Gradebook, programs: Iterable[Program]) -> None:
        self.trouble = None
        for each in programs:
            book.reports.pop((each.task, each.code), None)
            self._repeated.add((each.task, each.code))
