"""Mistakes in counting outs and unseen cards."""

from ginlib.course.exercises.answers import Answer
from ginlib.course.misconceptions.misconception import Example, Misconception
from ginlib.rules.cards import Cards
from ginlib.text.catalogue import say

# 4H, 8H, 9D and 9H would help. 4H is gone, and 40 cards are unseen.
_POSITION = {"cards": "5H 6H 7H 9S 9C AC 3D JD KS QC", "pile": "4H 2S"}


class DeadOuts(Misconception):
    """Takes no notice of the cards that are gone."""

    slug, page = "dead-outs", "odds"
    title = say("Counting a card that is gone")
    explanation = say(
        "A card that is buried in the pile, or that your opponent took, cannot be drawn."
    )
    example = Example("draw-chance", _POSITION, Answer(numbers=(4, 40)))
    kinds = ("draw-chance", "find-outs")
    needs_dead_out = True

    def drawable(self, cards: Cards, unseen: Cards) -> Cards:
        return cards


class StockForUnseen(Misconception):
    """Leaves the opponent's hidden cards out of the unseen ones."""

    slug, page = "stock-for-unseen", "odds"
    title = say("Only the stock counted as unseen")
    explanation = say(
        "Your outs may be in the other hand too, so its hidden cards count as unseen."
    )
    example = Example("draw-chance", _POSITION, Answer(numbers=(3, 30)))
    kinds = ("draw-chance",)

    def unseen(self, in_stock: int, in_other_hand: int) -> int:
        return in_stock
