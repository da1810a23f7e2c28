"""Setting work, doing it, and projecting it."""

from typing import Any

from ginlib.widgets.base import Widget


class SetWork(Widget):
    """Makes an assignment, with its link, QR code, file and worksheets."""

    def __init__(self, **options: Any) -> None:
        super().__init__("set-work", {}, **options)


class Assignment(Widget):
    """A pupil's work on the assignment that `link` holds. With no link, it asks for one."""

    def __init__(self, link: str = "", **options: Any) -> None:
        super().__init__("assignment", {"link": link}, **options)


class Projector(Widget):
    """Questions in large cards. `link` is that of an assignment, or of one question."""

    def __init__(self, link: str = "", **options: Any) -> None:
        super().__init__("projector", {"link": link}, **options)
