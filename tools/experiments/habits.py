"""Players that differ from `simple` in one habit. None of them has a fitted number."""

from collections.abc import Callable
from dataclasses import dataclass

from ginlib.play.bots.simple import Simple
from ginlib.play.bots.waiter import GinWaiter
from ginlib.play.counting import ways
from ginlib.rules.bits import best_discard, each_card, kin, least_deadwood, left_over, mask_of
from ginlib.rules.cards import Card
from ginlib.rules.moves import DISCARD, Move, Verb
from ginlib.rules.view import DEAD_STOCK, View

OPPONENTS = {"simple": Simple(), "gin-waiter": GinWaiter()}
LOW_CARD = 3
NEARLY = 2  # points of deadwood that a player will give for a better discard


class NeverTakes(Simple):
    def wants_upcard(self, view: View) -> bool:
        return False


@dataclass
class AlsoTakes(Simple):
    """Takes the upcard into a meld, and also when it is `tempting`."""

    tempting: Callable[[int, Card], bool]

    def wants_upcard(self, view: View) -> bool:
        return self.tempting(mask_of(view.hand), view.pile[-1]) or super().wants_upcard(view)


def lowers(hand: int, upcard: Card) -> bool:
    return best_discard(hand | upcard.bit, upcard)[1] < least_deadwood(hand)


def is_low(hand: int, upcard: Card) -> bool:
    return upcard.value <= LOW_CARD and lowers(hand, upcard)


def pairs_up(hand: int, upcard: Card) -> bool:
    """It has the rank of an unmatched card, or lies next to one, and a higher card can go."""
    same_rank, next_in_suit, _ = kin(left_over(hand)[0])
    return bool((same_rank | next_in_suit) & upcard.bit) and lowers(hand, upcard)


def lets_knock(hand: int, upcard: Card) -> bool:
    return best_discard(hand | upcard.bit, upcard)[1] <= 10


@dataclass
class Discards(Simple):
    """Of its unmatched cards `within` so many points of the highest, the one with least `cost`."""

    cost: Callable[[View, Card], int]
    within: int = 10

    def end_turn(self, view: View) -> Move:
        plain = super().end_turn(view)
        if plain.verb is not Verb.DISCARD or plain.card is None:
            return plain
        least = plain.card.value - self.within
        loose = sorted(each_card(left_over(mask_of(view.hand))[0]), reverse=True)
        choices = [card for card in loose if card is not view.taken and card.value >= least]
        return DISCARD[min(choices or [plain.card], key=lambda card: self.cost(view, card))]


def danger(view: View, card: Card) -> int:
    return len(ways(card, [*view.hand, *view.pile]))


def feeds(view: View, card: Card) -> bool:
    """Whether it could lie in a meld with a card that the opponent took."""
    took = mask_of(view.opponent_holds)
    return any(took & mask_of(two) for two in ways(card, [*view.hand, *view.pile]) if took)


def promise(view: View, card: Card) -> int:
    """The unseen cards that would make a meld with this card and another unmatched one."""
    loose = left_over(mask_of(view.hand))[0]
    gone = [card for card in view.hand if not card.bit & loose]
    open_ways = ways(card, [*gone, *view.pile, *view.opponent_holds])
    return len(
        {out for two in open_ways if mask_of(two) & loose for out in two if not out.bit & loose}
    )


@dataclass
class KnocksWith(Simple):
    """Once it may knock, it plays on as `gin-waiter` does until its deadwood is `most` or less."""

    most: int

    def end_turn(self, view: View) -> Move:
        plain = super().end_turn(view)
        if plain.verb is not Verb.KNOCK or view.stock_size == DEAD_STOCK:
            return plain
        if best_discard(mask_of(view.hand), view.taken)[1] <= self.most:
            return plain
        return OPPONENTS["gin-waiter"].end_turn(view)


class LooksAhead(GinWaiter):
    """Discards as `gin-waiter` does, and knocks as soon as it may."""

    def end_turn(self, view: View) -> Move:
        plain = Simple.end_turn(self, view)
        return super().end_turn(view) if plain.verb is Verb.DISCARD else plain
