from collections.abc import Sequence
from typing import Any

from ginlib.present.showdown.presenter import COMPARED
from ginlib.rules.cards import Card
from ginlib.rules.notation import CardsLike, parse_cards
from ginlib.rules.rule_set import Rules
from ginlib.widgets.base import Widget


class Showdown(Widget):
    """Two hands, stepped through knock, melds, layoffs and score.

    The arguments are those of `ginlib.showdown`. `compare` names the presets that are scored side
    by side; with none, the rule set cannot be switched. `editing` opens the form for typing hands.
    """

    def __init__(
        self,
        knocker: CardsLike,
        defender: CardsLike,
        rules: Rules | str = "pagat",
        *,
        melds: Sequence[CardsLike] | None = None,
        first_upcard: Card | str | None = None,
        compare: Sequence[str] = COMPARED,
        start_at_score: bool = False,
        editing: bool = False,
        **options: Any,
    ) -> None:
        props = {
            "knocker": parse_cards(knocker),
            "defender": parse_cards(defender),
            "rules": rules,
            "melds": melds,
            "first_upcard": first_upcard,
            "compare": compare,
            "start_at_score": start_at_score,
            "editing": editing,
        }
        super().__init__("showdown", props, **options)
