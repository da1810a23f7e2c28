from typing import Any

from ginlib.widgets.base import Widget


class Progress(Widget):
    """A learner's skills and next step, with backups and the switch of learner."""

    def __init__(self, **options: Any) -> None:
        super().__init__("progress", {}, **options)


class Today(Widget):
    """One short round of the learner's mistakes that are due for review."""

    def __init__(self, **options: Any) -> None:
        super().__init__("today", {}, **options)
