"""The hand builder's cards, in their melds: each can be tapped, or dragged onto others."""

from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.hand_builder import words
from ginlib.present.hand_builder.layout import Layout
from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import meld_name
from ginlib.rules.melds import fits
from ginlib.rules.presets import PAGAT, title
from ginlib.text import drawing
from ginlib.text.catalogue import say
from ginlib.text.markup import Node, el

LOOSE = "loose"  # the key of the cards that are in no meld


def hand(layout: Layout, selected: Cards, show: str) -> Node:
    """A card that is dropped on the bare baize leaves its meld, as when every card is in one."""
    if not layout.hand:
        return ui.baize(_rules_line(layout), el("p", say("No cards yet."), class_="gin-empty"))

    def button(card: Card) -> Node:
        melded = layout.meld_of(card)
        targets = [_key(meld) for meld in layout.melds if fits(card, meld)]
        return ui.card_button(card, do("tap", card), pressed=card in selected).having(
            data_travel=card,
            data_drag=card,
            data_drop=None if melded else do("drop", card),
            data_fits=" ".join([*targets, LOOSE] if melded else targets) or "none",
        )

    def group(label: object, cards: Cards, kind: str = "meld") -> Node:
        return drawing.group(label, drawing.spread([button(card) for card in cards]), kind=kind)

    laid = layout.arrangement()
    groups = [
        group(meld_name(meld), meld).having(data_key=_key(meld), data_drop=do("drop", meld[0]))
        for meld in laid.melds
    ]
    if laid.unmatched:
        loose = group(words.loose_label(laid, show), laid.unmatched, "deadwood")
        groups.append(loose.having(data_key=LOOSE, data_drop=do("drop_out")))
    cards = ui.hand(say("Your hand"), drawing.groups(groups))
    return ui.baize(_rules_line(layout), cards).having(data_drop=do("drop_out"))


def _key(meld: Cards) -> str:
    return f"meld-{meld[0]}"


def _rules_line(layout: Layout) -> Node | None:
    if layout.rules == PAGAT:
        return None
    if upcard := layout.first_upcard:
        text = say("{rules}, first upcard {card}", rules=title(layout.rules), card=upcard)
        return ui.heading(text)
    return ui.heading(title(layout.rules))
