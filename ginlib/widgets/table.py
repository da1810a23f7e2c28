"""The card table, and the guided deal."""

from typing import Any

from ginlib.rules.rule_set import Rules
from ginlib.widgets.base import Widget


class Table(Widget):
    """A deal or a whole game, against the computer or between two people.

    `rules`, `opponent` and `one_deal` are what the first screen suggests. With `follow_link`, a
    link to the page may bring the rules. Tables with the same `save_as` show the same game; by
    default, so do those with the same rules. With `deal_at_once`, an empty table opens on cards
    dealt against the computer, as play.html does, unless a link brings rules.
    """

    def __init__(
        self,
        rules: Rules | str = "pagat",
        *,
        follow_link: bool = False,
        opponent: str = "simple",
        one_deal: bool = False,
        save_as: str = "",
        deal_at_once: bool = False,
        **options: Any,
    ) -> None:
        props = {
            "rules": rules,
            "follow_link": follow_link,
            "opponent": opponent,
            "one_deal": one_deal,
            "save_as": save_as,
            "deal_at_once": deal_at_once,
        }
        super().__init__("table", props, **options)


class GuidedDeal(Widget):
    """A beginner's first deal: stacked cards, and a coach who accepts any sensible move."""

    def __init__(self, **options: Any) -> None:
        super().__init__("guided-deal", {}, **options)
