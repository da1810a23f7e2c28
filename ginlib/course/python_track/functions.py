"""Each function that a pupil writes: what it is given, and what the library says it must return."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from ginlib.course.python_track import cases
from ginlib.course.python_track.cases import Case
from ginlib.rules import explain
from ginlib.rules.cards import Card, Cards, points
from ginlib.rules.hand import arrange, as_sum, deadwood
from ginlib.rules.melds import is_run, is_set, melds_in, why_not_meld
from ginlib.rules.showdown import Outcome, outcome, showdown
from ginlib.text.catalogue import Phrase, Series, say


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[str, ...]
    returns: type
    answers: Callable[..., Sequence[object]]  # every right answer for these arguments
    why: Callable[..., list[Phrase]] = lambda *_: []
    generate: Callable[[], Iterable[Case]] = tuple
    smaller: Callable[[Case], Iterable[Case]] = lambda _: ()
    in_order: bool = False  # whether the order of a returned list matters

    @cached_property
    def cases(self) -> list[Case]:
        """Fewest cards first."""
        return sorted(
            dict.fromkeys(self.generate()),
            key=lambda case: sum(len(each) for each in case if isinstance(each, Cards)),
        )


def _why_value(card: Card) -> list[Phrase]:
    return [say("As deadwood, {card} costs {value}.", card=card, value=card.value)]


def _why_total(cards: Cards) -> list[Phrase]:
    if not cards:
        return [say("No cards are worth 0.")]
    return [say("The values add up to {sum}.", sum=as_sum(cards))]


def _why_set(cards: Cards) -> list[Phrase]:
    if is_set(cards):
        return [say("Three or four cards of one rank are a set.")]
    if len({card.rank for card in cards}) > 1:
        return [say("These cards are not all of one rank, so they are not a set.")]
    return [say("A set needs at least three cards.")]


def _why_run(cards: Cards) -> list[Phrase]:
    if is_run(cards):
        return [say("These cards are a run, in whatever order they come.")]
    reason = why_not_meld(cards)
    return [reason.phrase() if reason else say("These cards are a set, not a run.")]


def _why_meld(cards: Cards) -> list[Phrase]:
    meld = next(melds_in(cards), None)
    return [explain.meld_verdict(meld) if meld else say("These cards hold no meld.")]


def _why_deadwood(cards: Cards) -> list[Phrase]:
    if not cards:
        return _why_total(cards)
    best = arrange(cards)
    melds = [say("It is best to meld {melds}.", melds=Series(best.melds))] if best.melds else []
    return [*melds, explain.deadwood_sum(best)]


def _why_outcome(knocker: int, defender: int) -> list[Phrase]:
    if (ending := outcome(knocker, defender)) is Outcome.GIN:
        return [say("A knocker with deadwood 0 has gin, and cannot be undercut.")]
    if ending is Outcome.KNOCK:
        return [say("The knocker has some deadwood, but less than the defender.")]
    if knocker == defender:
        return [say("A tie goes to the defender.")]
    return [say("The defender has less deadwood than the knocker.")]


def _knockers_points(knocker: Cards, defender: Cards) -> list[int]:
    result = showdown(knocker, defender)
    return [-result.points if result.outcome is Outcome.UNDERCUT else result.points]


def _why_points(knocker: Cards, defender: Cards) -> list[Phrase]:
    result = showdown(knocker, defender)
    lines = [*explain.layoff_lines(result), *explain.arithmetic(result)]
    if result.outcome is Outcome.UNDERCUT:
        lines.append(say("The defender scores, so the answer is negative."))
    return lines


def _legal_discards(hand: Cards, taken: Card | None) -> Cards:
    return hand.without([taken] if taken else [])


def _best_discards(hand: Cards, taken: Card | None) -> list[Card]:
    """As `best_discards`, but of a hand of any size, so that a failing one can be shrunk."""
    left = {card: deadwood(hand.without([card])) for card in _legal_discards(hand, taken)}
    return [card for card in left if left[card] == min(left.values())]


def _why_legal(_hand: Cards, taken: Card | None) -> list[Phrase]:
    held = say("The discard must be a card of the hand.")
    return [held, explain.just_taken(taken)] if taken else [held]


def _why_discard(hand: Cards, taken: Card | None) -> list[Phrase]:
    best = _best_discards(hand, taken)[0]
    left = deadwood(hand.without([best]))
    least = say("Discarding {card} leaves deadwood {left}, the least.", card=best, left=left)
    return [least, explain.just_taken(taken)] if taken else [least]


_down_to_none, _down_to_one, _down_to_two = (partial(cases.fewer_cards, least=n) for n in range(3))

CARD_VALUE = Function(
    "card_value", ("card",), int, lambda card: [card.value], _why_value, cases.each_card
)
TOTAL_VALUE = Function(
    "total_value",
    ("cards",),
    int,
    lambda cards: [points(cards)],
    _why_total,
    cases.hands,
    _down_to_none,
)
IS_SET = Function(
    "is_set",
    ("cards",),
    bool,
    lambda cards: [is_set(cards)],
    _why_set,
    cases.melds_and_near_misses,
    _down_to_one,
)
IS_RUN = Function(
    "is_run",
    ("cards",),
    bool,
    lambda cards: [is_run(cards)],
    _why_run,
    cases.melds_and_near_misses,
    _down_to_one,
)
HAS_MELD = Function(
    "has_meld",
    ("cards",),
    bool,
    lambda cards: [any(melds_in(cards))],
    _why_meld,
    cases.hands,
    _down_to_none,
)
LEAST_DEADWOOD = Function(
    "least_deadwood",
    ("cards",),
    int,
    lambda cards: [deadwood(cards)],
    _why_deadwood,
    cases.hands,
    _down_to_none,
)
OUTCOME = Function(
    "outcome",
    ("knocker", "defender"),
    str,
    lambda knocker, defender: [outcome(knocker, defender).value],
    _why_outcome,
    cases.totals,
)
SCORE = Function(
    "score",
    ("knocker", "defender"),
    int,
    _knockers_points,
    _why_points,
    cases.showdowns,
    cases.less_deadwood,
)
BEST_DISCARD = Function(
    "best_discard",
    ("hand", "taken"),
    Card,
    _best_discards,
    _why_discard,
    cases.hands_to_discard_from,
    _down_to_two,
)

# A bot may decide as it likes, so here every legal answer is right. Its deals supply the cases.
WANTS_UPCARD = Function("wants_upcard", ("hand", "upcard"), bool, lambda *_: [True, False])
CHOOSE_DISCARD = Function("choose_discard", ("hand", "taken"), Card, _legal_discards, _why_legal)
WANTS_TO_KNOCK = Function("wants_to_knock", ("hand",), bool, lambda *_: [True, False])
