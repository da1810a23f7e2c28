from typing import Any, cast

import traitlets

from ginlib.present.hand_builder import presenter as hand_builder
from ginlib.rules.cards import Card
from ginlib.rules.hand import parse_hand
from ginlib.rules.notation import CardsLike
from ginlib.rules.rule_set import Rules
from ginlib.widgets.base import Widget


class _Hand(traitlets.TraitType[str, CardsLike]):
    """Takes cards in any form, and holds them as text such as "7C 8C 9C"."""

    default_value = ""

    def validate(self, obj: object, value: CardsLike) -> str:
        return str(parse_hand(value))


class HandBuilder(Widget):
    """Choose cards, group them into melds, and see the deadwood and whether you may knock.

    `cards` is a trait: read it, set it or observe it. `taken` is a card of 11 that may not be
    discarded. `show` is how much the widget says: "melds", "deadwood" or "knock". With
    `follow_link` it is the Score my hand page: it offers rule sets, and on the site it opens the
    hand in the URL and keeps its hand over a reload.
    """

    cards = _Hand()

    def __init__(
        self,
        cards: CardsLike = "",
        *,
        rules: Rules | str = "pagat",
        first_upcard: Card | str | None = None,
        taken: Card | str | None = None,
        show: str = "knock",
        follow_link: bool = False,
        **options: Any,
    ) -> None:
        hand = parse_hand(cards)
        props = {
            "cards": hand,
            "rules": rules,
            "first_upcard": first_upcard,
            "taken": taken,
            "show": show,
            "follow_link": follow_link,
        }
        super().__init__("hand-builder", props, cards=hand, **options)

    @property
    def _builder(self) -> hand_builder.HandBuilder:
        return cast(hand_builder.HandBuilder, self._presenter)

    @traitlets.observe("cards")
    def _cards_were_set(self, _change: object) -> None:
        self._props["cards"] = self.cards
        if self.cards != str(self._builder.layout.hand):
            self._builder.problem = None
            self._builder.hold(self.cards)
            self._redraw()

    def _acted(self) -> None:
        self.cards = self._builder.layout.hand

    def __repr__(self) -> str:
        return f"HandBuilder(cards={self.cards!r})"
