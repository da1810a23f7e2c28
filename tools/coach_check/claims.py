"""What each sentence claims, as a test on the cards. A sentence that is not listed is a fault.

A chance or an expectation is an estimate, which `tools.calibration` measures. Here it must be the
estimate for the move that it is quoted for, be possible on the cards, and favour that move.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ginlib.play.analysis import Option
from ginlib.play.expert.stakes import Endings
from ginlib.rules.view import View
from ginlib.text.catalogue import Phrase
from tools.coach_check import brute_force as brute
from tools.coach_check.brute_force import Hand, deadwood, melds_with


def codes(cards: Any) -> Hand:
    return frozenset(card.code for card in cards)


class Side:
    """One move, with the hand that it leaves worked out afresh."""

    def __init__(self, view: View, option: Option) -> None:
        end, self.estimate, self.verb = option.then or option.move, option, option.move.verb
        self.takes, self.knocks = self.verb == "take", end.verb in ("knock", "big gin")
        self.thrown = end.card.code if end.card else ""
        self.kept = codes([*view.hand, *view.pile[-1:]] if self.takes else view.hand)
        self.kept -= {self.thrown}
        self.left = deadwood(self.kept)


class Case:
    """A position, the move that the coach speaks for, and the one that it speaks against."""

    def __init__(self, view: View, best: Option, other: Option) -> None:
        self.view, self.rules, self.stock = view, view.rules, view.stock_size
        self.best, self.other = Side(view, best), Side(view, other)
        self.hand, self.pile = codes(view.hand), codes(view.pile)
        self.upcard = view.pile[-1].code if view.pile else ""
        self.now, self.took = deadwood(self.hand), set[str]()
        for seat, verb, card in view.history:
            if seat != view.seat and card and verb == "take":
                self.took.add(card.code)
            elif seat != view.seat and card and verb == "discard":
                self.took.discard(card.code)
        self.unseen = brute.DECK - self.hand - self.pile - self.took
        sides = self.best, self.other
        self.knock = next((side for side in sides if side.knocks), self.best)
        self.on = next((side for side in sides if not side.knocks), self.best)
        self.take = next((side for side in sides if side.takes), self.best)

    @property
    def least(self) -> int:
        """The least deadwood that a legal discard leaves."""
        barred = {self.view.taken.code} if self.view.taken and not self.rules.return_upcard else ()
        return min(deadwood(self.hand - {card}) for card in self.hand.difference(barred))

    @property
    def may_knock(self) -> bool:
        return self.least <= self.view.limit

    @property
    def sure_of_the_game(self) -> bool:
        """Whether the knock is all but sure to stand, and would then reach the target."""
        reaches = self.knock.knocks and not self.rules.hollywood and self.wins_game_by(1)
        weighed = Endings(*self.knock.estimate.estimate.forecast)
        return reaches and weighed.gin + weighed.knock_wins >= 7 / 8

    def wins_game_by(self, margin: int) -> bool:
        first = self.view.first_upcard
        times = 2 if self.rules.spade_doubles and first and first.suit == "S" else 1
        return self.view.standing.own + margin * times >= self.rules.target

    def threes(self, card: str, without: str) -> int:
        return sum(len(m) == 3 for m in melds_with(card, (self.hand | self.unseen) - {without}))

    def outs(self, side: Side) -> set[str]:
        return {card for card in self.unseen if brute.helps(side.kept, card)}


@dataclass(frozen=True)
class Said:
    """A sentence's values as plain data: codes for cards, and numbers."""

    phrase: Phrase

    def __getattr__(self, name: str) -> Any:
        value: Any = self.phrase.values[name]
        if isinstance(value, Phrase):
            return {"under {n}%": 0, "over {n}%": 100}.get(value.message, value.values.get("n"))
        if isinstance(value, str):
            return int(value.replace("−", "-"))
        return codes(value) if isinstance(value, list | tuple) else getattr(value, "code", value)


def _states(percent: int, share: float | None) -> bool:
    return share is not None and abs(percent - 100 * share) <= 2.5001


def _improving(c: Case, s: Said) -> bool:
    """Every card named does help, and none is left out that is best used in a meld."""
    named, kept = s.cards if s.phrase.values else set(), c.on.kept
    sure = {
        card
        for card in c.outs(c.on)
        if brute.after_melding(kept, card) < brute.after_not_melding(kept, card)
    }
    counted = not named or (s.n == len(named) and s.unseen == len(c.unseen))
    return c.stock > 2 and counted and sure <= named <= c.outs(c.on)


def _in_a_best_meld(c: Case, s: Said) -> bool:
    return s.meld in melds_with(s.card, c.hand) and deadwood(c.hand - s.meld) == c.now


def _breaks(c: Case, s: Said) -> bool:
    broken = s.meld - {s.card} not in brute.MELDS and deadwood(c.hand - {s.card}) > c.now
    return s.card in (c.best.thrown, c.other.thrown) and _in_a_best_meld(c, s) and broken


def _one_card_short(c: Case, s: Said) -> bool:
    melds_it = all(any(s.card in m for m in melds_with(out, c.best.kept)) for out in s.cards)
    return s.card == c.other.thrown and bool(s.cards) and s.cards <= c.outs(c.best) and melds_it


def _more_ways(c: Case, s: Said) -> bool:
    counts = c.threes(s.card, s.thrown), c.threes(s.thrown, s.card)
    right_cards = (s.thrown, s.card) == (c.best.thrown, c.other.thrown)
    return right_cards and (s.more, s.fewer) == counts and s.more > s.fewer


def _safer(c: Case, s: Said) -> bool:
    quoted = _states(s.chance, c.best.estimate.danger) and _states(s.more, c.other.estimate.danger)
    possible = bool(melds_with(s.card, c.unseen | c.took))
    return s.card == c.other.thrown and quoted and possible and s.chance < s.more


def _opponent_took(c: Case, s: Said) -> bool:
    melds = melds_with(c.other.thrown, c.unseen | c.took)
    return s.cards <= c.took and all(any(card in meld for meld in melds) for card in s.cards)


def _swap(c: Case, s: Said) -> bool:
    cards = (s.card, s.other) == (c.upcard, c.take.thrown)
    return cards and (s.now, s.left) == (c.now, c.take.left) and c.best.takes == (s.left < s.now)


def _melded_once_taken(c: Case) -> bool:
    kept = c.take.kept
    return c.upcard in kept and any(
        deadwood(kept - meld) == c.take.left for meld in melds_with(c.upcard, kept)
    )


def _makes_a_meld(c: Case, s: Said) -> bool:
    return s.card == c.upcard and bool(melds_with(c.upcard, c.hand))


def _lowers(c: Case) -> bool:
    return brute.after(c.hand, c.upcard) < c.now


def _from_the_stock(c: Case) -> list[int]:
    """What each unseen card would leave, less what the upcard would."""
    taking = brute.after(c.hand, c.upcard)
    return [min(brute.after(c.hand, card), c.now) - taking for card in c.unseen]


def _risk(c: Case, s: Said) -> bool:
    allowed = c.knock.knocks and 0 < s.left == c.knock.left <= c.view.limit
    return allowed and _states(s.chance, c.knock.estimate.undercut)


def _gin(c: Case, _: Said) -> bool:
    return c.knock.knocks and c.knock.left == 0


def _bonus(c: Case) -> bool:
    return bool(c.rules.gin_bonus if c.knock.thrown else c.rules.big_gin_bonus)


def _points(c: Case, own: int, others: int) -> bool:
    estimates = round(c.best.estimate.points), round(c.other.estimate.points)
    return (own, others) == estimates and own > others


def _wins_the_game(c: Case, s: Said) -> bool:
    margin = s.least - c.knock.left
    least = c.wins_game_by(margin) and not c.wins_game_by(margin - 1)
    return c.knock.knocks and not c.rules.hollywood and margin > 0 and least


def _close(c: Case, _: Said) -> bool:
    best, other = c.best.estimate, c.other.estimate
    settled = c.best.knocks and (c.best.left == 0 or c.sure_of_the_game)
    return not settled and abs(other.loss - best.loss) <= 2 * max(other.noise, best.noise)


def _discards(c: Case, s: Said) -> bool:
    return c.best.verb == "discard" and s.card == c.best.thrown


def _knocks(c: Case, s: Said) -> bool:
    return c.best.verb == "knock" and s.card == c.best.thrown and c.best.left <= c.view.limit


Claim = Callable[[Case, Said], object]

CLAIMS: dict[str, Claim] = {
    # The move
    "The coach would pass.": lambda c, s: c.best.verb == "pass",
    "The coach would take {card}.": lambda c, s: c.best.takes and s.card == c.upcard,
    "The coach would draw from the stock.": lambda c, s: c.best.verb == "draw",
    "The coach would discard {card}.": lambda c, s: _discards(c, s) and not c.may_knock,
    "The coach would not knock, but discard {card}.": lambda c, s: _discards(c, s) and c.may_knock,
    "The coach would not knock yet, but discard {card}.": lambda c, s: (
        _discards(c, s) and c.may_knock and c.stock > 2
    ),
    "The coach would knock, discarding {card}.": lambda c, s: _knocks(c, s) and c.best.left > 0,
    "The coach would go gin, discarding {card}.": lambda c, s: _knocks(c, s) and c.best.left == 0,
    "The coach would go big gin.": lambda c, s: len(c.best.kept) == 11 and c.best.left == 0,
    "The rules allow no other move.": lambda c, s: len(c.view.legal_moves()) == 1,
    "But it is close. About as good: {move}.": _close,
    "Knock.": lambda c, s: c.best.knocks,
    "Play on.": lambda c, s: not c.best.knocks and not c.sure_of_the_game,
    "Knock or play on: it is too close to call.": lambda c, s: (
        _close(c, s) and not c.sure_of_the_game
    ),
    "You may not knock: deadwood {left} is over the limit of {limit}.": lambda c, s: (
        c.least == s.left > s.limit == c.view.limit
    ),
    "You may not knock: only gin ends this deal, and you have {left}.": lambda c, s: (
        c.least == s.left > c.view.limit == 0
    ),
    # Any hand
    "No single unseen card would meld and lower your deadwood.": _improving,
    "{n} of the {unseen} unseen cards would meld and help you: {cards}.": _improving,
    "Points to expect: {own}, against {others} for the other move.": lambda c, s: _points(
        c, s.own, s.others
    ),
    "Points to expect: {knock} by knocking, {on} by playing on.": lambda c, s: (
        _points(c, s.knock, s.on) if c.best.knocks else _points(c, s.on, s.knock)
    ),
    "The other move promises more points, but at this score the game comes first.": lambda c, s: (
        any(c.view.standing) and c.other.estimate.points > c.best.estimate.points
    ),
    # Discards
    "Discarding {card} breaks the meld {meld}.": _breaks,
    "{card} belongs to the meld {meld}.": lambda c, s: (
        s.card == c.other.thrown and _in_a_best_meld(c, s)
    ),
    "Discarding {best} leaves deadwood {left}, and discarding {card} leaves {more}.": lambda c, s: (
        (s.best, s.card) == (c.best.thrown, c.other.thrown)
        and c.best.left == s.left < s.more == c.other.left
    ),
    "The price is deadwood {left} instead of {least}.": lambda c, s: (
        c.best.left == s.left > s.least == c.other.left
    ),
    "Keep {card}: one more card would meld it. Still unseen: {cards}.": _one_card_short,
    "Keep {card}: more melds of three are still open to it, {more} against {fewer} for "
    "{thrown}.": _more_ways,
    "{card} can no longer meld: the cards it needs are gone.": lambda c, s: (
        s.card == c.best.thrown and not melds_with(s.card, brute.DECK - c.pile)
    ),
    "It is safer: the chance that the opponent can meld it is {chance}, and for {card} "
    "{more}.": _safer,
    "The opponent took {cards}.": _opponent_took,
    "The stock has run out, so without a knock the deal is void.": lambda c, s: (
        c.stock == 2 and not c.rules.fiftieth_card
    ),
    # The upcard
    "{card} makes a meld.": lambda c, s: _makes_a_meld(c, s) and _melded_once_taken(c),
    "{card} makes a meld. In place of {other} it turns deadwood {now} into {left}.": lambda c, s: (
        _swap(c, s) and _melded_once_taken(c)
    ),
    "In place of {other}, {card} turns deadwood {now} into {left}.": _swap,
    "With {card} you would have gin.": lambda c, s: c.take.knocks and c.take.left == 0,
    "With {card} you could knock on {left}.": lambda c, s: (
        s.card == c.upcard and s.left == c.take.left <= c.view.limit
    ),
    "It gives up the meld that {card} would make.": lambda c, s: (
        _makes_a_meld(c, s) and not c.best.takes
    ),
    "{card} would make a meld, but would not lower your deadwood.": lambda c, s: (
        _makes_a_meld(c, s) and not _lowers(c)
    ),
    "{card} makes no meld.": lambda c, s: s.card == c.upcard and not _makes_a_meld(c, s),
    "{card} makes no meld, and would not lower your deadwood.": lambda c, s: (
        s.card == c.upcard and not _makes_a_meld(c, s) and not _lowers(c)
    ),
    "With it, {cards} would help you too.": lambda c, s: (
        c.best.takes and s.cards <= c.outs(c.best) - c.outs(c.other)
    ),
    "If you took it and discarded {card}, {cards} would no longer meld.": lambda c, s: (
        s.card == c.take.thrown
        and s.cards <= c.outs(c.best)
        and not any(melds_with(card, c.take.kept) for card in s.cards)
    ),
    "By passing you keep your chance of a better card.": lambda c, s: (
        c.stock > 2 and min(_from_the_stock(c)) < 0
    ),
    "On average, an unseen card would leave less deadwood than {card}.": lambda c, s: (
        s.card == c.upcard and sum(_from_the_stock(c)) < 0
    ),
    # Knocks
    "Gin earns its bonus, and cannot be undercut.": lambda c, s: _gin(c, s) and _bonus(c),
    "Gin cannot be undercut.": _gin,
    "Against this opponent, the chance that a knock on {left} is undercut is {chance}.": _risk,
    "Against a capable player, the chance that a knock on {left} is undercut is {chance}.": _risk,
    "This knock wins the game if the opponent is left with deadwood {least} or more.": (
        _wins_the_game
    ),
    "If you play on, the chance of gin is {chance}.": lambda c, s: (
        c.stock > 2 and _states(s.chance, c.on.estimate.gin)
    ),
}


def is_true(phrase: Phrase, case: Case) -> bool:
    claim = CLAIMS.get(phrase.message)
    return bool(claim and claim(case, Said(phrase)))


def leaves_a_broken_meld_unsaid(lines: list[Phrase], case: Case) -> bool:
    """Of two different discards, the one spoken against leaves more deadwood than all 11 cards."""
    other = case.other
    if case.stock == 2 and not (case.rules.fiftieth_card or case.knock.knocks):
        return False  # the deal is void either way
    breaks = len(case.hand) == 11 and other.thrown != case.best.thrown and other.left > case.now
    return breaks and not any("breaks the meld" in line.message for line in lines)
