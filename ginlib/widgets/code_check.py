import re
from collections.abc import Mapping
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from ginlib.course.python_track.checking import check, unreadable
from ginlib.course.python_track.report import Finding
from ginlib.course.python_track.tasks import TASKS, task_named
from ginlib.text.catalogue import say
from ginlib.text.errors import Unreadable
from ginlib.widgets.base import Widget


class CodeCheck(Widget):
    """Checks a Python task's functions now, in this kernel: `CodeCheck("is-set", globals())`."""

    def __init__(self, id: str, names: Mapping[str, Any], **options: Any) -> None:
        task = task_named(id)
        if not isinstance(names, Mapping):
            line = f'CodeCheck("{task.id}", globals())'
            raise Unreadable(say("To check your code, write {line}", line=line))
        self.report = check(task, names)
        super().__init__("code-check", {"id": task.id, "report": self.report.values()}, **options)

    @property
    def passed(self) -> bool:
        """For an autograder: `assert CodeCheck("is-set", globals()).passed`."""
        return self.report.verdict is Finding.PASSED

    def __repr__(self) -> str:
        return f"<CodeCheck of {self._props['id']}: {self.report.verdict}>"


def _explain_syntax_error(result: Any) -> None:
    """A cell that Python cannot read never reaches its check, so add the advice after it."""
    error = getattr(result, "error_before_exec", None)
    if not isinstance(error, SyntaxError):
        return
    source = result.info.raw_cell.lstrip("\n")  # IPython numbers the lines without those
    found = re.search(r'CodeCheck\("([\w-]+)"', source)
    if found and found[1] in TASKS:
        report = unreadable(source, error).values()
        display(Widget("code-check", {"id": found[1], "report": report}))


if shell := get_ipython():
    shell.events.register("post_run_cell", _explain_syntax_error)
