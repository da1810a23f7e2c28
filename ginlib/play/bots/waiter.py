"""A second yardstick, unlike `Simple`, so that no bot is tuned to one opponent."""

from ginlib.play.bots.simple import Simple
from ginlib.rules.bits import WHOLE_DECK, each_card, left_over, mask_of, meld_makers
from ginlib.rules.moves import DISCARD, Move
from ginlib.rules.view import DEAD_STOCK, View


class GinWaiter(Simple):
    """Looks one draw ahead, and knocks only with gin, or when the stock has run out."""

    def end_turn(self, view: View) -> Move:
        hand = mask_of(view.hand)
        loose = [card for card in each_card(left_over(hand)[0]) if card is not view.taken]
        plain = super().end_turn(view)
        if plain.card is None or not left_over(hand ^ plain.card.bit)[1]:
            return plain
        if view.stock_size == DEAD_STOCK:
            return plain
        unseen = WHOLE_DECK & ~(hand | mask_of(view.pile) | mask_of(view.opponent_holds))
        values = [card.value for card in each_card(unseen)]
        return DISCARD[
            min(
                sorted(loose, reverse=True) or [plain.card],
                key=lambda card: _after_a_draw(hand ^ card.bit, unseen, values),
            )
        ]


def _after_a_draw(hand: int, unseen: int, values: list[int]) -> int:
    """The deadwood after the next draw and discard, added up over the cards that could come."""
    _, left, top = left_over(hand)
    total = left * len(values) - sum([top - value for value in values if value < top])
    for card in each_card(meld_makers(hand) & unseen):
        _, then, then_top = left_over(hand | card.bit)
        total += then - then_top - (left - max(top - card.value, 0))
    return total
