from ginlib.course.python_track.checking import prove
from ginlib.course.python_track.tasks import task_named
from ginlib.present.core.presenter import prerender
from ginlib.text.catalogue import say
from ginlib.text.markup import Node


class CodeTask:
    """A task of the Python track, as the last line of a chapter's cell.

    On the site it is an editor. In the chapter's notebook, `cell_source` takes that cell's place.
    """

    def __init__(self, id: str) -> None:
        self.task = task_named(id)
        prove(self.task)

    def prerender(self) -> Node:
        return prerender("code-task", {"id": self.task.id})

    def cell_source(self) -> str:
        return (
            f"{self.task.starter}\n\n"
            f"# {say('Keep these two lines: they check your code.')}\n"
            "from ginlib.widgets import CodeCheck\n"
            f'CodeCheck("{self.task.id}", globals())'
        )

    def __repr__(self) -> str:
        return f"# {say('Copy this into a code cell.')}\n{self.cell_source()}"
