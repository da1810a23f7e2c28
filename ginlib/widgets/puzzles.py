"""The puzzle page."""

from typing import Any

from ginlib.widgets.base import Widget


class Puzzles(Widget):
    """Positions from played deals, answered by making the move. A rating picks the next."""

    def __init__(self, **options: Any) -> None:
        super().__init__("puzzles", {}, **options)
