"""Which moves a beginner is held back from, and why. Every other legal move is sensible."""

from ginlib.play.bots.simple import Simple
from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import arrange, best_discards, deadwood
from ginlib.rules.melds import melds_in
from ginlib.rules.moves import Move, Verb
from ginlib.rules.referee import why_illegal
from ginlib.rules.view import Phase, View
from ginlib.text.catalogue import Phrase, say


def is_sensible(view: View, move: Move) -> bool:
    return not (why_illegal(view, move) or why_poor(view, move))


def why_illegal_now(view: View, move: Move) -> Phrase | None:
    """The referee's reason, or at the first card a plainer one."""
    reason = why_illegal(view, move)
    return _at_the_offer(view, move) if reason and not view.history else reason


def why_poor(view: View, move: Move) -> Phrase | None:
    """Of a legal move."""
    if move.card:
        return _why_not_discard(view, move.card, knocking=move.verb is Verb.KNOCK)
    if view.phase is Phase.FIRST_DRAW:
        return None
    return _why_not_take(view) if move.verb is Verb.TAKE else _why_take(view)


def left_without(view: View, card: Card) -> int:
    return deadwood(view.hand.without([card]))


def best_discard(view: View) -> Card:
    return best_discards(view.hand, taken=view.taken)[0]


def least_left(view: View) -> int:
    return left_without(view, best_discard(view))


def meld_with(hand: Cards, card: Card) -> Cards | None:
    """The card's meld, when the hand is at its best."""
    return next((meld for meld in arrange(hand).melds if card in meld), None)


def _at_the_offer(view: View, move: Move) -> Phrase:
    """The referee would use words that have not been explained yet."""
    if move.verb is Verb.DRAW:
        return say(
            "Not yet: this first face-up card is offered to both players before anyone may use "
            "the face-down pile. Take {card}, or pass.",
            card=view.upcard,
        )
    return say(
        "Your own cards can wait. First look at {card}, in the middle: press Take if it makes a "
        "meld with them, or Pass if it does not.",
        card=view.upcard,
    )


def _with_upcard(view: View) -> View:
    return view._replace(hand=Cards([*view.hand, view.pile[-1]]), taken=view.upcard)


def _why_not_take(view: View) -> Phrase | None:
    taken = _with_upcard(view)
    melds = any(view.upcard in meld for meld in melds_in(taken.hand))
    if melds or least_left(taken) < deadwood(view.hand):
        return None
    return say(
        "That is allowed, but {card} makes no meld, and would not lower your deadwood. "
        "Draw instead.",
        card=view.upcard,
    )


def _why_take(view: View) -> Phrase | None:
    meld = meld_with(_with_upcard(view).hand, view.pile[-1])
    if not (meld and Simple().wants_upcard(view)):
        return None
    return say(
        "That is allowed, but with {card} you would have the meld {meld}. Take it.",
        card=view.upcard,
        meld=meld,
    )


def _why_not_discard(view: View, card: Card, *, knocking: bool) -> Phrase | None:
    left, least, best = left_without(view, card), least_left(view), best_discard(view)
    if left > least and meld_with(view.hand, card):
        return say(
            "That is allowed, but {card} is in a meld, where it costs nothing. Without it your "
            "deadwood would be {left}, and you can get down to {least}. Choose a card in no meld.",
            card=card,
            left=left,
            least=least,
        )
    if left > least and knocking:
        return say(
            "That is allowed, but that knock leaves deadwood {left}. Discard {card} as you "
            "knock, and you have only {least}.",
            left=left,
            card=best,
            least=least,
        )
    if least == 0 and not knocking:
        return say(
            "That is allowed, but gin is sure to win. Tap {card}, then press Gin.", card=best
        )
    return None
