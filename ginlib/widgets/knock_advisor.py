from typing import Any

from ginlib.present.knock_advisor.presenter import EXAMPLE
from ginlib.rules.cards import Card
from ginlib.rules.notation import CardsLike, parse_cards
from ginlib.rules.rule_set import Rules
from ginlib.widgets.base import Widget


class KnockAdvisor(Widget):
    """Whether to knock or play on. The arguments are the position that it opens with.

    `cards` is the 11 before the discard, or the 10 after it; `stock` is how many cards are left.
    """

    def __init__(
        self,
        cards: CardsLike = EXAMPLE,
        rules: Rules | str = "pagat",
        *,
        stock: int = 20,
        first_upcard: Card | str | None = None,
        opponent_took: CardsLike = "",
        **options: Any,
    ) -> None:
        props = {
            "cards": parse_cards(cards),
            "rules": rules,
            "stock": stock,
            "first_upcard": first_upcard,
            "opponent_took": parse_cards(opponent_took),
        }
        super().__init__("knock-advisor", props, **options)
