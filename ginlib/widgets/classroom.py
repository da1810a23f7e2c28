"""Setting work, doing it, and projecting it."""

import json
from typing import Any, cast

from ginlib.course.python_track import checking
from ginlib.present.classroom import assignment
from ginlib.widgets.base import Widget


class SetWork(Widget):
    """Makes an assignment, with its link, QR code, file and worksheets."""

    def __init__(self, **options: Any) -> None:
        super().__init__("set-work", {}, **options)


class Assignment(Widget):
    """A pupil's work on the assignment that `link` holds. With no link, it asks for one."""

    def __init__(self, link: str = "", **options: Any) -> None:
        super().__init__("assignment", {"link": link}, **options)

    def _acted(self) -> None:
        """Check runs the pupil's code in their own kernel, as a cell would."""
        presenter = cast(assignment.Assignment, self._presenter)
        if (run := presenter.desk.run) and run.running:
            result = json.loads(checking.handle(run.request))
            presenter.act({"do": ["ran", run.number], "input": result})
            self._redraw()


class Projector(Widget):
    """Questions in large cards. `link` is that of an assignment, or of one question."""

    def __init__(self, link: str = "", **options: Any) -> None:
        super().__init__("projector", {"link": link}, **options)
