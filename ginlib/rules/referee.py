"""Which moves are legal, and which rule each other move breaks. A player's view is enough."""

from collections.abc import Iterator
from typing import Protocol, Self

from ginlib.rules.cards import HAND_SIZE, Card, Cards, by_rank, points
from ginlib.rules.explain import just_taken
from ginlib.rules.hand import FULL_HAND, Arrangement, deadwood
from ginlib.rules.melds import fits, is_set, melds_in, why_not_meld
from ginlib.rules.moves import (
    BIG_GIN,
    DEAD_STOCK,
    DISCARD,
    DONE,
    DRAW,
    KNOCK,
    PASS,
    TAKE,
    Move,
    Phase,
    Verb,
    parse_move,
)
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import may_lay_off
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable, excerpt


class ViewLike(Protocol):
    """What the referee reads of a `View`, which in turn asks the referee for its moves."""

    @property
    def rules(self) -> Rules: ...
    @property
    def limit(self) -> int: ...
    @property
    def seat(self) -> int: ...
    @property
    def to_move(self) -> int | None: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def stock_size(self) -> int: ...
    @property
    def pile(self) -> Cards: ...
    @property
    def upcard(self) -> Card | None: ...
    @property
    def taken(self) -> Card | None: ...
    @property
    def hand(self) -> Cards: ...
    @property
    def melds(self) -> tuple[Cards, ...]: ...
    @property
    def unmelded(self) -> Cards: ...
    @property
    def shown(self) -> Arrangement | None: ...
    @property
    def table(self) -> tuple[Cards, ...]: ...

    def _replace(self, *, phase: Phase, hand: Cards, taken: Card | None) -> Self: ...


def legal_moves(view: ViewLike) -> list[Move]:
    return [move for move in _thinkable(view) if why_illegal(view, move) is None]


def may_knock(view: ViewLike) -> bool:
    return any(move.verb is Verb.KNOCK for move in legal_moves(view))


def _thinkable(view: ViewLike) -> Iterator[Move]:
    if view.phase is Phase.DISCARD:
        hand = by_rank(view.hand)
        yield from (DISCARD[card] for card in hand)
        yield from (KNOCK[card] for card in hand)
        yield BIG_GIN
    elif view.phase in (Phase.DECLARE, Phase.DEFEND):
        left = by_rank(view.unmelded)
        yield from (Move(Verb.MELD, meld=meld) for meld in melds_in(left))
        for meld in view.table:
            yield from (Move(Verb.LAY_OFF, card, meld) for card in left if fits(card, meld))
        yield DONE
    else:
        yield from (PASS, TAKE, DRAW)


def why_illegal(view: ViewLike, move: Move | str) -> Phrase | None:
    """The rule that this move would break, or `None` if it may be played."""
    check_view(view)
    move = parse_move(move)
    if view.phase is Phase.OVER:
        return say("This deal is over, so no more moves can be made.")
    if view.seat != view.to_move:
        return say("It is the other player's turn. Wait until they have finished.")
    return _CHECKS[view.phase](view, move)


def check_view(view: object) -> None:
    if not hasattr(view, "seat"):
        raise Unreadable(
            say(
                "{typed} is not one player's view. Give one, such as deal.view(0).",
                typed=excerpt(repr(view)),
            )
        )


def _at_the_offer(view: ViewLike, move: Move) -> Phrase | None:
    if move.verb in (Verb.TAKE, Verb.PASS):
        return None
    if move.verb is Verb.DRAW:
        return say(
            "On the first turn nobody draws from the stock until both players have passed the "
            "upcard. Take {card}, or pass.",
            card=view.upcard,
        )
    return say(
        "The deal begins with the offer of the upcard. Take {card}, or pass.", card=view.upcard
    )


def _at_the_first_draw(view: ViewLike, move: Move) -> Phrase | None:
    if move.verb is Verb.DRAW:
        return None
    return say(
        "Both players passed {card}, so the non-dealer must now draw from the stock.",
        card=view.upcard,
    )


def _at_the_draw(view: ViewLike, move: Move) -> Phrase | None:
    if move.verb in (Verb.TAKE, Verb.DRAW):
        return None
    if move.verb is Verb.PASS:
        return say(
            "Passing is only for the first upcard. Draw from the stock, or take {card}.",
            card=view.upcard,
        )
    if move.verb in (Verb.MELD, Verb.LAY_OFF):
        return _MELDS_STAY
    return say(
        "A turn begins with a new card. First draw from the stock, or take {card}.",
        card=view.upcard,
    )


def _at_the_last_offer(view: ViewLike, move: Move) -> Phrase | None:
    if move.verb is Verb.PASS:
        return None
    if move.verb is not Verb.TAKE:
        return say(
            "The last two cards of the stock are never drawn. "
            "Take {card} if you can then knock, or pass.",
            card=view.upcard,
        )
    after = view._replace(
        phase=Phase.DISCARD, hand=Cards([*view.hand, view.pile[-1]]), taken=view.upcard
    )
    if legal_moves(after):
        return None
    return say(
        "The last discard may be taken only to knock, and {card} would not let you knock. Pass.",
        card=view.upcard,
    )


def _at_the_discard(view: ViewLike, move: Move) -> Phrase | None:
    if move.verb is Verb.BIG_GIN:
        return _why_no_big_gin(view)
    if move.verb in (Verb.TAKE, Verb.DRAW):
        return say("You already hold 11 cards, and a turn brings only one new card. Now discard.")
    if move.verb in (Verb.MELD, Verb.LAY_OFF):
        return _MELDS_STAY
    if move.card is None or move.verb not in (Verb.DISCARD, Verb.KNOCK):
        return say("A turn ends with a discard. Choose a card to discard.")
    if move.card not in view.hand:
        return _not_held(move.card)
    if move.card is view.taken and not view.rules.return_upcard:
        return just_taken(move.card)
    if move.verb is Verb.KNOCK:
        return _why_no_knock(view, move.card)
    if view.taken and view.stock_size == DEAD_STOCK:
        return say("The last discard may be taken only to knock, so now you must knock.")
    return None


def _why_no_knock(view: ViewLike, card: Card) -> Phrase | None:
    left = deadwood([other for other in view.hand if other is not card])
    if left <= view.limit:
        return None
    if view.limit == 0:
        return say(
            "Only gin ends this deal, and discarding {card} leaves deadwood {left}.",
            card=card,
            left=left,
        )
    return say(
        "A knock needs deadwood of {limit} or less, and discarding {card} leaves {left}.",
        limit=view.limit,
        card=card,
        left=left,
    )


def _why_no_big_gin(view: ViewLike) -> Phrase | None:
    if view.rules.big_gin_bonus is None:
        return say("These rules have no big gin. To end the deal, knock with a discard.")
    if left := deadwood(view.hand):
        return say("Big gin needs all 11 cards in melds, and the deadwood is {left}.", left=left)
    return None


def _at_declaring(view: ViewLike, move: Move) -> Phrase | None:
    limit = 0 if len(view.hand) > HAND_SIZE else view.limit
    if move.verb is Verb.MELD and move.meld:
        return _why_not_meld(view, move.meld) or _why_stranded(view, move.meld, limit)
    if move.verb is Verb.LAY_OFF:
        return say("The knocker never lays off. Lay out your own melds.")
    if move.verb is not Verb.DONE:
        return say("You have knocked, so the play has stopped. Lay out your melds.")
    if (left := points(view.unmelded)) > limit:
        return say(
            "The cards that you have not melded count {left}, and may count at most {limit}. "
            "Lay out more melds.",
            left=left,
            limit=limit,
        )
    return None


def _why_stranded(view: ViewLike, meld: Cards, limit: int) -> Phrase | None:
    """A meld after which the knock could not be completed is refused at once."""
    if (left := deadwood(view.unmelded.without(meld))) <= limit:
        return None
    if len(view.hand) == FULL_HAND:
        return say(
            "Big gin needs all 11 cards in melds, and after {meld} the rest would not meld. "
            "Choose other melds.",
            meld=meld,
        )
    return say(
        "After {meld} your deadwood would be at least {left}, over the limit of {limit}. "
        "Choose other melds.",
        meld=meld,
        left=left,
        limit=limit,
    )


def _at_defending(view: ViewLike, move: Move) -> Phrase | None:
    if move.verb is Verb.MELD and move.meld:
        return _why_not_meld(view, move.meld)
    if move.verb is Verb.LAY_OFF and move.card:
        return _why_no_layoff(view, move.card, move.meld)
    if move.verb is Verb.DONE:
        return None
    return say("The other player has knocked, so the play has stopped. Lay out your melds.")


def _why_not_meld(view: ViewLike, meld: Cards) -> Phrase | None:
    if reason := why_not_meld(meld):
        return reason.phrase()
    return next(filter(None, (_why_not_free(view, card) for card in meld)), None)


def _why_not_free(view: ViewLike, card: Card) -> Phrase | None:
    if card not in view.hand:
        return _not_held(card)
    if any(card in meld for meld in view.melds):
        return say("No card can be in two melds, and {card} is already in one.", card=card)
    return None


def _why_no_layoff(view: ViewLike, card: Card, named: Cards | None) -> Phrase | None:
    if view.shown and not may_lay_off(view.shown.deadwood, view.rules):
        return say("Nothing may be laid off after gin.")
    if reason := _why_not_free(view, card):
        return reason
    melds = melds_meant(view, card, named)
    if named and not melds:
        return say(
            "Cards are laid off only on the knocker's melds, and {cards} is not one of them.",
            cards=named,
        )
    if not melds:
        return say("{card} fits none of the knocker's melds.", card=card)
    if len(melds) > 1:
        return say(
            "{card} fits both {one} and {other}. Say which meld it goes on.",
            card=card,
            one=melds[0],
            other=melds[1],
        )
    if fits(card, melds[0]):
        return None
    if is_set(melds[0]):
        return say(
            "{card} does not fit {meld}: a set takes only its own rank.", card=card, meld=melds[0]
        )
    return say(
        "{card} does not fit {meld}: a run takes only the next card of its suit, at either end, "
        "and the ace is low.",
        card=card,
        meld=melds[0],
    )


def melds_meant(view: ViewLike, card: Card, named: Cards | None) -> list[Cards]:
    """Where a layoff would go. A meld may be named by some of its cards, or not at all."""
    if named:
        return [meld for meld in view.table if not named.without(meld)]
    return [meld for meld in view.table if fits(card, meld)]


def _not_held(card: Card) -> Phrase:
    return say("You do not hold {card}. Choose a card of your own hand.", card=card)


_MELDS_STAY = say("In gin rummy, melds stay in the hand until somebody knocks.")

_CHECKS = {
    Phase.OFFER: _at_the_offer,
    Phase.FIRST_DRAW: _at_the_first_draw,
    Phase.DRAW: _at_the_draw,
    Phase.LAST_OFFER: _at_the_last_offer,
    Phase.DISCARD: _at_the_discard,
    Phase.DECLARE: _at_declaring,
    Phase.DEFEND: _at_defending,
}
