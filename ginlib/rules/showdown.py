"""The end of a deal: the knocker's melds, the defender's melds and layoffs, and the score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from ginlib.rules.cards import HAND_SIZE, Card, Cards, by_rank
from ginlib.rules.hand import FULL_HAND, Arrangement, arrange, deadwood, declare
from ginlib.rules.melds import fits
from ginlib.rules.notation import CardsLike, parse_card, parse_cards
from ginlib.rules.presets import PAGAT, rules_of
from ginlib.rules.rule_set import Rules
from ginlib.text import hand_drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.drawing import Drawn
from ginlib.text.errors import AgainstTheRules
from ginlib.text.hand_drawing import Picture


class Outcome(StrEnum):
    KNOCK = "knock"
    GIN = "gin"
    BIG_GIN = "big gin"
    UNDERCUT = "undercut"
    VOID = "void"  # nobody knocked, so no showdown ends this way
    TIE = "tie"  # equal deadwood, where the rules do not make that an undercut


# Assumed: like a void deal, a tie earns no box, ends no shutout, and the same dealer deals again.
NO_WINNER = (Outcome.VOID, Outcome.TIE)

BONUS_FIELDS = {
    Outcome.GIN: "gin_bonus",
    Outcome.BIG_GIN: "big_gin_bonus",
    Outcome.UNDERCUT: "undercut_bonus",
}


@dataclass(frozen=True)
class Layoff:
    card: Card
    meld: Cards  # the knocker's meld as it lies by then, earlier layoffs included


@dataclass(frozen=True)
class Showdown(Drawn):
    """Both hands on the table, and what they score."""

    knocker: Arrangement
    defender: Arrangement  # without the cards laid off
    laid_off: tuple[Layoff, ...]  # in an order in which they can be played
    rules: Rules
    first_upcard: Card | None = None

    @property
    def layoffs(self) -> Cards:
        return Cards(layoff.card for layoff in self.laid_off)

    @property
    def knocker_deadwood(self) -> int:
        return self.knocker.deadwood

    @property
    def defender_deadwood(self) -> int:
        return self.defender.deadwood

    @property
    def outcome(self) -> Outcome:
        if len(self.knocker.cards) == FULL_HAND:
            return Outcome.BIG_GIN
        return outcome(self.knocker_deadwood, self.defender_deadwood, self.rules)

    @property
    def points(self) -> int:
        """What the defender scores for an undercut, or else the knocker. A tie scores 0."""
        difference = abs(self.defender_deadwood - self.knocker_deadwood)
        return score(self.outcome, difference, self.rules, self.first_upcard)

    @property
    def headline(self) -> Phrase:
        return headline(self.outcome, self.points)

    def defender_groups(self) -> list[Picture]:
        return hand_drawing.groups(self.defender, self.layoffs)

    def draw(self) -> Picture:
        return hand_drawing.showdown(self.knocker, self.defender, self.layoffs, self.headline)


def outcome(knocker: int, defender: int, rules: Rules = PAGAT) -> Outcome:
    """How a showdown ends, given each side's deadwood. Always pass the rules in play.

    Then `winner` says who scores, `score` how much, and `explain.score_lines` why.

    >>> print(outcome(5, 5), outcome(5, 5, Rules(tie_undercuts=False)))
    undercut tie
    >>> ending = outcome(5, 5, Rules(tie_undercuts=False))
    >>> winner(ending, knocker=0), score(ending, 0, Rules(tie_undercuts=False))
    (None, 0)
    """
    if knocker == 0:
        return Outcome.GIN
    if defender == knocker and not rules.tie_undercuts:
        return Outcome.TIE
    return Outcome.UNDERCUT if defender <= knocker else Outcome.KNOCK


def winner(ending: Outcome, knocker: int) -> int | None:
    """Who scores, given who knocked: 0 or 1, as seats or as players. `None` is nobody."""
    if ending in NO_WINNER:
        return None
    return 1 - knocker if ending is Outcome.UNDERCUT else knocker


def bonus(ending: Outcome, rules: Rules) -> int:
    return (getattr(rules, BONUS_FIELDS[ending]) or 0) if ending in BONUS_FIELDS else 0


def score(ending: Outcome, difference: int, rules: Rules, first_upcard: Card | None = None) -> int:
    """The winner's points, given the difference between the two deadwoods."""
    return (difference + bonus(ending, rules)) * rules.multiplier(first_upcard)


def headline(ending: Outcome, points: int) -> Phrase:
    """Who scores what."""
    match ending:
        case Outcome.KNOCK:
            return say_n(
                "The knock wins: {n} point to the knocker.",
                "The knock wins: {n} points to the knocker.",
                points,
            )
        case Outcome.GIN:
            return say_n(
                "Gin: {n} point to the knocker.", "Gin: {n} points to the knocker.", points
            )
        case Outcome.BIG_GIN:
            return say_n(
                "Big gin: {n} point to the knocker.", "Big gin: {n} points to the knocker.", points
            )
        case Outcome.UNDERCUT:
            return say_n(
                "Undercut: {n} point to the defender.",
                "Undercut: {n} points to the defender.",
                points,
            )
        case Outcome.VOID:
            return say("The deal is void: nobody scores.")
        case Outcome.TIE:
            return say("A tie: nobody scores.")


def showdown(
    knocker: CardsLike,
    defender: CardsLike,
    rules: Rules | str = "pagat",
    *,
    melds: Iterable[CardsLike] | None = None,
    first_upcard: Card | str | None = None,
) -> Showdown:
    """Score a knock. The knocker declares `melds`, or else the least deadwood.

    >>> result = showdown("2H 3H 4H 5H KC KD KS AC AD 2S", "6H 7H 9C 9D 9S QC QD QS JC JD")
    >>> print(result.outcome, result.points, result.layoffs)
    knock 16 6H 7H
    """
    rules, knocker, defender = rules_of(rules), parse_cards(knocker), parse_cards(defender)
    upcard = None if first_upcard is None else parse_card(first_upcard)
    check_hands(knocker, defender, rules)
    rules.multiplier(upcard)  # a missing upcard is refused now, not when the points are read
    declared = arrange(knocker) if melds is None else declare(knocker, melds)
    if len(knocker) == FULL_HAND and declared.unmatched:
        raise AgainstTheRules(
            say(
                "Big gin melds all 11 cards, and this leaves {cards}. "
                "Discard one card and give the other 10.",
                cards=declared.unmatched,
            )
        )
    check_knock(declared.deadwood, rules.limit(upcard))
    open_melds = declared.melds if may_lay_off(declared.deadwood, rules) else ()
    laid_off = best_layoffs(defender, open_melds)
    kept = defender.without(layoff.card for layoff in laid_off)
    return Showdown(declared, arrange(kept), laid_off, rules, upcard)


def may_lay_off(knocker_deadwood: int, rules: Rules) -> bool:
    return knocker_deadwood > 0 or rules.layoffs_after_gin


def check_knock(left: int, limit: int) -> None:
    """Refuse a knock with more deadwood than the limit."""
    if left > limit == 0:
        raise AgainstTheRules(
            say("Only gin ends this deal, and the deadwood is {left}. Play on.", left=left)
        )
    if left > limit:
        raise AgainstTheRules(
            say(
                "A knock needs deadwood of {limit} or less, and this is {left}. "
                "Meld more, or play on.",
                limit=limit,
                left=left,
            )
        )


def check_hands(knocker: Cards, defender: Cards, rules: Rules) -> None:
    if shared := [card for card in knocker if card in defender]:
        raise AgainstTheRules(
            say(
                "Both hands hold {cards}. The deck has one of each card: change one hand.",
                cards=shared,
            )
        )
    if len(knocker) == FULL_HAND and rules.big_gin_bonus is None:
        raise AgainstTheRules(
            say("The knocker has 11 cards, and these rules have no big gin. Discard one first.")
        )
    if len(knocker) not in (HAND_SIZE, FULL_HAND):
        raise AgainstTheRules(
            say_n(
                "The knocker has {n} card. Give the 10 that are left after the discard.",
                "The knocker has {n} cards. Give the 10 that are left after the discard.",
                len(knocker),
            )
        )
    if len(defender) != HAND_SIZE:
        raise AgainstTheRules(
            say_n(
                "The defender has {n} card. Give exactly 10.",
                "The defender has {n} cards. Give exactly 10.",
                len(defender),
            )
        )


def best_layoffs(hand: Cards, melds: Iterable[Cards]) -> tuple[Layoff, ...]:
    """The fewest layoffs that leave the least deadwood, even if they break up the hand's melds."""

    def cost(laid_off: tuple[Layoff, ...]) -> tuple[int, int]:
        return deadwood(hand.without(layoff.card for layoff in laid_off)), len(laid_off)

    return min(ways_to_lay_off(hand, melds), key=cost)


def ways_to_lay_off(hand: Cards, melds: Iterable[Cards]) -> Iterator[tuple[Layoff, ...]]:
    """One way for each choice of cards that could be laid off, beginning with none."""
    hand = by_rank(hand)
    seen: set[tuple[Cards, ...]] = set()
    offered: set[Cards] = set()

    def extend(
        table: tuple[Cards, ...], left: Cards, so_far: tuple[Layoff, ...]
    ) -> Iterator[tuple[Layoff, ...]]:
        if table in seen:
            return
        seen.add(table)
        if left not in offered:
            offered.add(left)
            yield so_far
        for place, meld in enumerate(table):
            for card in left:
                if fits(card, meld):
                    grown = (*table[:place], by_rank([*meld, card]), *table[place + 1 :])
                    yield from extend(grown, left.without([card]), (*so_far, Layoff(card, meld)))

    return extend(tuple(melds), hand, ())
