from typing import Any

from ginlib.rules.shuffle import Seed
from ginlib.widgets.base import Widget


class HandReader(Widget):
    """Guess the other hand on a grid of the 52 cards. Another `seed` gives other deals."""

    def __init__(self, opponent: str = "simple", seed: Seed = 0, **options: Any) -> None:
        super().__init__("hand-reader", {"opponent": opponent, "seed": seed}, **options)
