"""One deal, from the first-turn offer to the score. A move gives a new deal and changes nothing."""

from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeVar

from ginlib.rules.cards import Card, Cards, by_rank, unchecked
from ginlib.rules.dealing import Dealt, check_dealt, deal_out, left_out, read_dealt
from ginlib.rules.hand import Arrangement
from ginlib.rules.laying_out import best_laying_out
from ginlib.rules.moves import Move, Verb, parse_move
from ginlib.rules.notation import CardsLike
from ginlib.rules.presets import rules_of
from ginlib.rules.referee import legal_moves, melds_meant, why_illegal
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import Layoff, Outcome, Showdown, winner
from ginlib.rules.shuffle import Seed, check_seed, shuffled_deck
from ginlib.rules.view import DEAD_STOCK, NON_DEALER, Event, Phase, Result, View, check_seat
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules, Unreadable, excerpt

MOST_PICK_UPS = 50  # assumed: without a cap, two players could take discards for ever

_T = TypeVar("_T")


@dataclass(frozen=True, repr=False)
class Deal:
    """Everything about one deal, hidden cards included. Show a player only their `view`.

    >>> deal = Deal.shuffled("pagat", seed=1)
    >>> [str(move) for move in deal.legal_moves()]
    ['pass', 'take']
    >>> deal.play("pass").to_move
    1
    """

    rules: Rules
    dealt: Dealt
    phase: Phase
    to_move: int | None
    hands: tuple[Cards, Cards]  # by seat
    pile: Cards  # top card last
    stock: Cards  # top card first
    moves: tuple[Move, ...] = ()
    history: tuple[Event, ...] = ()
    taken: Card | None = None
    pick_ups: int = 0
    returned: bool = False  # the last discard was the card just taken
    knocker: int | None = None
    face_down: Card | None = None
    melds: tuple[tuple[Cards, ...], tuple[Cards, ...]] = ((), ())  # by seat
    shown: Arrangement | None = None
    laid_off: tuple[Layoff, ...] = ()
    result: Result | None = None

    @classmethod
    def shuffled(cls, rules: Rules | str, seed: Seed) -> "Deal":
        rules = rules_of(rules)
        check_seed(seed)
        return cls._begin(deal_out(shuffled_deck(seed), rules), rules)

    @classmethod
    def from_cards(
        cls,
        first: CardsLike,
        dealer: CardsLike,
        upcard: Card | str | None,
        stock: CardsLike,
        rules: Rules | str = "pagat",
    ) -> "Deal":
        """A deal of given cards, all 52 of them. The stock's top card comes first."""
        rules, dealt = rules_of(rules), read_dealt(first, dealer, upcard, stock)
        if rules.eleven_card_deal and dealt.upcard:  # the 21st card is dealt, not turned up
            dealt = dealt._replace(first=Cards([*dealt.first, dealt.upcard]), upcard=None)
        check_dealt(dealt, rules)
        return cls._begin(dealt, rules)

    @classmethod
    def stacked(
        cls,
        first: CardsLike,
        dealer: CardsLike,
        upcard: Card | str | None,
        top: CardsLike = "",
        rules: Rules | str = "pagat",
    ) -> "Deal":
        """The same, given only the top of the stock. The other cards lie under it, shuffled."""
        dealt = read_dealt(first, dealer, upcard, top)
        rest = left_out(dealt)
        under = [card for card in shuffled_deck("stacked") if card in rest]
        return cls.from_cards(*dealt[:3], [*dealt.stock, *under], rules)

    @classmethod
    def _begin(cls, dealt: Dealt, rules: Rules) -> "Deal":
        phase = Phase.OFFER if dealt.upcard else Phase.DISCARD
        pile = Cards([dealt.upcard] if dealt.upcard else [])
        return cls(rules, dealt, phase, NON_DEALER, (dealt.first, dealt.dealer), pile, dealt.stock)

    def view(self, seat: int) -> View:
        check_seat(seat)
        return View(
            self.rules,
            seat,
            self.phase,
            self.to_move,
            self.hands[seat],
            self.pile,
            len(self.stock),
            self.dealt.upcard,
            self.history,
            self.taken,
            self.knocker,
            self.face_down if seat == self.knocker else None,
            self.melds[seat],
            self.shown,
            self.laid_off,
            self.result,
        )

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.view(self.to_move or NON_DEALER))

    def play(self, move: Move | str, *, seat: int | None = None) -> "Deal":
        """The deal after this move. Give `seat` to have a move out of turn refused."""
        move = parse_move(move)
        view = self.view((self.to_move or NON_DEALER) if seat is None else seat)
        if reason := why_illegal(view, move):
            raise AgainstTheRules(reason)
        if move.verb is Verb.LAY_OFF and move.card:
            move = Move(move.verb, move.card, melds_meant(view, move.card, move.meld)[0])
        return self._with(_EFFECTS[move.verb](self, view, move), moves=(*self.moves, move))

    def finish_turn(self) -> "Deal":
        """After a knock: the player to move lays out the rest of the hand at its best."""
        if self.to_move is None:
            return self
        if self.knocker is None:
            raise AgainstTheRules(say("Nobody has knocked yet, so there is nothing to lay out."))
        return reduce(Deal.play, best_laying_out(self.view(self.to_move)), self)

    def settle(self) -> "Deal":
        """After a knock: the finished deal, with least-deadwood melds and best layoffs."""
        return self.finish_turn().finish_turn()

    def after(self, count: int) -> "Deal":
        """This deal as it was after its first `count` moves."""
        if not isinstance(count, int):
            raise Unreadable(
                say("A count of moves is a whole number, not {typed}.", typed=excerpt(repr(count)))
            )
        return reduce(Deal.play, self.moves[:count], self._begin(self.dealt, self.rules))

    @property
    def may_take_back(self) -> bool:
        """Whether the last move is part of a laying out that is not yet final."""
        return self.phase in (Phase.DECLARE, Phase.DEFEND) and self.moves[-1].verb is not Verb.DONE

    def take_back(self) -> "Deal":
        """Without the last meld or layoff; or, if there is none, without the knock."""
        if not self.may_take_back:
            raise AgainstTheRules(say("That move is final, and cannot be taken back."))
        return self.after(len(self.moves) - 1)

    def back_out(self) -> "Deal":
        """The deal as it was before the knock, which is final only once the knocker is done."""
        if self.phase is not Phase.DECLARE or self.knocker is None:
            raise AgainstTheRules(
                say("A knock can be taken back only while the knocker is still laying out melds.")
            )
        return self.after(len(self.moves) - len(self.melds[self.knocker]) - 1)

    def _with(self, changes: dict[str, Any], **more: Any) -> "Deal":
        # As dataclasses.replace, in a fifth of its time: bots play millions of moves.
        changed = object.__new__(Deal)
        vars(changed).update(vars(self), **changes, **more)
        return changed

    def __repr__(self) -> str:
        return f"<Deal: {self.phase}, after {len(self.moves)} moves>"


# What each legal move changes: the fields of the deal that get a new value.
Changes = dict[str, Any]


def _pass(deal: Deal, view: View, move: Move) -> Changes:
    seen = _seen(view, move, view.upcard)
    if deal.phase is Phase.LAST_OFFER:
        return seen | _void(_STOCK_RAN_OUT)
    phase = Phase.OFFER if view.seat == NON_DEALER else Phase.FIRST_DRAW
    return seen | {"phase": phase, "to_move": 1 - view.seat}


def _take(deal: Deal, view: View, move: Move) -> Changes:
    card = deal.pile[-1]
    return _seen(view, move, card) | {
        "phase": Phase.DISCARD,
        "hands": _put(deal.hands, view.seat, unchecked((*view.hand, card))),
        "pile": unchecked(deal.pile[:-1]),
        "taken": card,
        "pick_ups": deal.pick_ups + 1,
    }


def _draw(deal: Deal, view: View, move: Move) -> Changes:
    return _seen(view, move, view.upcard if deal.phase is Phase.DRAW else None) | {
        "phase": Phase.DISCARD,
        "hands": _put(deal.hands, view.seat, unchecked((*view.hand, deal.stock[0]))),
        "stock": unchecked(deal.stock[1:]),
    }


def _discard(deal: Deal, view: View, move: Move) -> Changes:
    returned = move.card is deal.taken
    changes = _seen(view, move, move.card) | {
        "phase": Phase.DRAW,
        "to_move": 1 - view.seat,
        "hands": _hands_without(deal, view.seat, move.card),
        "pile": unchecked((*deal.pile, move.card)),
        "taken": None,
        "returned": returned,
    }
    if returned and deal.returned:
        return changes | _void(say("Both players in a row took the upcard and discarded it again."))
    if deal.pick_ups >= MOST_PICK_UPS:
        reason = say("The upcard was taken {n} times, and nobody knocked.", n=MOST_PICK_UPS)
        return changes | _void(reason)
    if len(deal.stock) > DEAD_STOCK:
        return changes
    if deal.rules.fiftieth_card:
        return changes | {"phase": Phase.LAST_OFFER}
    return changes | _void(_STOCK_RAN_OUT)


def _knock(deal: Deal, view: View, move: Move) -> Changes:
    return _seen(view, move, None) | {
        "phase": Phase.DECLARE,
        "hands": _hands_without(deal, view.seat, move.card),
        "taken": None,
        "knocker": view.seat,
        "face_down": move.card,
    }


def _meld(deal: Deal, view: View, move: Move) -> Changes:
    return {"melds": _put(deal.melds, view.seat, (*view.melds, by_rank(move.meld or ())))}


def _lay_off(deal: Deal, view: View, move: Move) -> Changes:
    assert move.card and move.meld
    return {
        "hands": _hands_without(deal, view.seat, move.card),
        "laid_off": (*deal.laid_off, Layoff(move.card, move.meld)),
    }


def _done(deal: Deal, view: View, move: Move) -> Changes:
    laid = Arrangement(view.melds, by_rank(view.unmelded))
    if deal.shown is None:
        return {"phase": Phase.DEFEND, "to_move": 1 - view.seat, "shown": laid}
    showdown = Showdown(deal.shown, laid, deal.laid_off, deal.rules, deal.dealt.upcard)
    ending = showdown.outcome
    return _over(Result(ending, winner(ending, knocker=1 - view.seat), showdown.points, showdown))


def _seen(view: View, move: Move, card: Card | None) -> Changes:
    return {"history": (*view.history, Event(view.seat, move.verb, card))}


def _void(reason: Phrase) -> Changes:
    return _over(Result(Outcome.VOID, None, 0, reason=reason))


def _over(result: Result) -> Changes:
    return {"phase": Phase.OVER, "to_move": None, "result": result}


def _hands_without(deal: Deal, seat: int, gone: Card | None) -> tuple[Cards, Cards]:
    return _put(
        deal.hands, seat, unchecked([card for card in deal.hands[seat] if card is not gone])
    )


def _put(pair: tuple[_T, _T], seat: int, value: _T) -> tuple[_T, _T]:
    return (value, pair[1]) if seat == NON_DEALER else (pair[0], value)


_STOCK_RAN_OUT = say("Only two cards are left in the stock, and nobody knocked.")

_EFFECTS = {
    Verb.PASS: _pass,
    Verb.TAKE: _take,
    Verb.DRAW: _draw,
    Verb.DISCARD: _discard,
    Verb.KNOCK: _knock,
    Verb.BIG_GIN: _knock,
    Verb.MELD: _meld,
    Verb.LAY_OFF: _lay_off,
    Verb.DONE: _done,
}
