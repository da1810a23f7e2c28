"""The expert's view of one decision: what each move is worth, and the figures behind that."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from math import ceil, comb, fsum, sqrt
from operator import mul
from typing import NamedTuple

from ginlib.play.expert.chances import Chances
from ginlib.play.expert.features import GROUPS
from ginlib.play.expert.judge import Estimate, Judge
from ginlib.play.expert.model import fitted
from ginlib.play.expert.stakes import Endings, plain_stakes
from ginlib.rules.bits import WHOLE_DECK, best_discard, cards_in, least_deadwood, meld_makers
from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import arrange, openings
from ginlib.rules.moves import PASS, TAKE, Move, Verb, parse_move
from ginlib.rules.referee import legal_moves, why_illegal
from ginlib.rules.showdown import may_lay_off
from ginlib.rules.view import DEAD_STOCK, Phase, Standing, View
from ginlib.text.catalogue import say
from ginlib.text.errors import AgainstTheRules

_KNOCKS = (Verb.KNOCK, Verb.BIG_GIN)
# With no more risk than this, playing on could gain less than its forecast can tell.
CLINCHING_RISK = 0.125
_LEAST_SCALE = 0.5  # of the noise: a forecast near certainty understates its own spread
_MARGIN_VARIANCE = 0.6  # of the difference in deadwood, as a share of its mean squared


class Out(NamedTuple):
    """An unseen card that would make or extend a meld, and so lower the deadwood."""

    card: Card
    deadwood: int  # after it and the best discard
    chance: float  # that it is the next card of the stock


@dataclass(frozen=True)
class Option:
    """One legal move. The figures of a take are those of the best end to that turn, `then`."""

    move: Move
    then: Move | None
    value: float  # what the expert maximises: `points`, bent by the score of the game
    points: float  # expected from this deal, won less lost
    loss: float  # in value, against the best option
    noise: float  # the standard error of `loss`
    kept: Cards  # the hand after it
    deadwood: int
    outs: tuple[Out, ...]
    dead_outs: Cards  # they would have helped too, but are in the pile or with the opponent
    danger: float | None  # the chance that the discard melds in the opponent's hand
    undercut: float | None  # the chance that this knock is undercut
    openings: Cards  # what the opponent might hold and lay off on this knock
    wins: float  # the chance to win this deal
    gin: float  # the chance to win it by gin
    estimate: Estimate = field(repr=False, compare=False)
    clinches: bool = False  # a knock that wins the game about seven times in eight, or more

    @property
    def knocks(self) -> bool:
        """Whether the turn ends with a knock, gin or big gin."""
        return self.undercut is not None

    @property
    def is_mistake(self) -> bool:
        """Whether it is worse than the best by more than the noise can explain."""
        return self.loss > 2 * self.noise


@dataclass(frozen=True)
class Analysis:
    view: View
    options: tuple[Option, ...]  # every legal move, the best first
    opponent_took: Cards  # and still holds
    opponent_refused: Cards
    opponent_discarded: Cards
    holds: dict[Card, float]  # for each unseen card, the chance that the opponent has it
    against: str | None  # as given to `analyse`
    judge: Judge = field(repr=False, compare=False)

    @property
    def best(self) -> Option:
        """What `bot("expert")` plays, unless the analysis is `against` somebody."""
        return self.options[0]

    def option(self, move: Move | str) -> Option:
        move = parse_move(move)
        if reason := why_illegal(self.view, move):
            raise AgainstTheRules(reason)
        return next(option for option in self.options if option.move == move)

    def drivers(self, one: Option, other: Option) -> dict[str, float]:
        """How much of `one`'s lead in value over `other` is due to each kind of figure.

        The kinds are "deadwood", "outs", "danger" and "fresh card" (drawing against taking). Each
        share is a Shapley value: the mean effect of giving `other` those figures of `one`. It is
        empty where a move ends the deal, since `points` and `undercut` then tell the story.
        """
        ours, theirs = one.estimate, other.estimate
        if not all(e.move.verb not in _KNOCKS and any(e.forecast) for e in (ours, theirs)):
            return {}

        def value(swapped: tuple[str, ...]) -> float:
            features = [*theirs.features]
            for place in (place for name in swapped for place in GROUPS[name]):
                features[place] = ours.features[place]
            return fsum(map(mul, self.judge.model.playing_on(features), self.judge.stakes))

        count = len(GROUPS)
        values = {some: value(some) for n in range(count + 1) for some in combinations(GROUPS, n)}
        times = self.view.rules.multiplier(self.view.first_upcard)
        return {
            name: fsum(
                (worth - values[tuple(each for each in some if each != name)])
                * times
                / (count * comb(count - 1, len(some) - 1))
                for some, worth in values.items()
                if name in some
            )
            for name in GROUPS
        }


def analyse(view: View, against: str | None = None) -> Analysis:
    """Of any decision up to the knock. `position` makes a view from typed cards.

    `against` fits the worth of a knock, and so the advice, to "beginner", "simple", "expert" or
    "person", or to a "typed" position. The last two assume a capable player. It also fits the
    stated `undercut`, `danger`, `gin` and `holds` more closely, which changes no advice.
    """
    if view.seat != view.to_move and (reason := why_illegal(view, PASS)):
        raise AgainstTheRules(reason)
    if view.knocker is not None:
        raise AgainstTheRules(say("After a knock there is nothing left to judge: lay out melds."))
    judge = Judge(view, fitted(), against)
    shortlist = [judge.declining()] if view.phase is Phase.FIRST_DRAW else judge.shortlist()
    best = advised(judge, shortlist)
    waiting = any(estimate.move.verb in _KNOCKS for estimate in shortlist)
    stated = Chances(view, judge.reading, against, waiting=waiting)
    options = [
        _option(judge, stated, move, _estimate(judge, move, best), best)
        for move in legal_moves(view)
    ]
    options.sort(
        key=lambda option: (
            option.estimate is not best,
            not option.clinches,
            -option.estimate.value,
        )
    )
    evidence = judge.reading.evidence
    return Analysis(
        view,
        tuple(options),
        view.opponent_holds,
        cards_in(evidence.refused & ~evidence.held),
        Cards(dict.fromkeys(evidence.discards)),
        stated.holds(),
        against,
        judge,
    )


def advised(judge: Judge, estimates: list[Estimate]) -> Estimate:
    return max(estimates, key=lambda estimate: (_clinches(judge, estimate), estimate.value))


def margin_to_win(view: View) -> int | None:
    """The difference in deadwood by which a knock wins the game. Hollywood has no one game."""
    if view.rules.hollywood:
        return None
    return ceil((view.rules.target - view.standing.own) / view.rules.multiplier(view.first_upcard))


def _clinches(judge: Judge, estimate: Estimate) -> bool:
    """Only the coach asks this: the expert, which has no `correction`, goes by value alone."""
    chances = Endings(*estimate.forecast)
    return (
        judge.correction is not None
        and estimate.move.verb in _KNOCKS
        and margin_to_win(judge.view) == 1
        and chances.gin + chances.knock_wins >= 1 - CLINCHING_RISK  # a tie wins nothing
    )


def _variance(forecast: list[float], stakes: Endings) -> float:
    """Of what the deal will turn out to be worth."""
    chances = [max(chance, 0) for chance in forecast]
    mean = square = 0.0
    for endings, difference in ((range(3), 6), (range(3, 6), 7)):  # won, then lost
        share = max(fsum(chances[ending] for ending in endings), 0.01)
        margin = stakes[difference] * chances[difference] / share
        for ending in endings:
            worth = stakes[ending] + margin
            mean += chances[ending] * worth
            square += chances[ending] * (worth * worth + _MARGIN_VARIANCE * margin * margin)
    return max(square - mean * mean, 1)


def _noise_scale(judge: Judge, one: Estimate, other: Estimate) -> float:
    """The noise was measured in points, and most of it is about how much a deal is won by.

    Near the target that hardly counts, so the noise shrinks as the spread of the outcomes does.
    """
    if judge.view.standing == Standing():
        return 1
    if _clinches(judge, one) != _clinches(judge, other):  # no margin counts at all
        return _LEAST_SCALE
    bent, plain = (
        _variance(one.forecast, stakes) + _variance(other.forecast, stakes)
        for stakes in (judge.stakes, plain_stakes(judge.view))
    )
    return min(max(sqrt(bent / plain), _LEAST_SCALE), 1)


def _estimate(judge: Judge, move: Move, best: Estimate) -> Estimate:
    view = judge.view
    if move == best.move or (move == TAKE and best.move.verb not in (Verb.PASS, Verb.DRAW)):
        return best
    if move.verb in (Verb.PASS, Verb.DRAW):
        return judge.declining()
    if move != TAKE:
        return _end_of_turn(judge, judge.hand, move)
    upcard = view.pile[-1]
    after = view._replace(phase=Phase.DISCARD, hand=Cards([*view.hand, upcard]), taken=upcard)
    ends = [_end_of_turn(judge, judge.hand | upcard.bit, end) for end in legal_moves(after)]
    return max(ends, key=lambda estimate: estimate.value)


def _end_of_turn(judge: Judge, hand: int, move: Move) -> Estimate:
    if move.verb is Verb.DISCARD and move.card:
        return judge.discarding(hand, move.card)
    return judge.knocking(hand, move.card)


def _option(
    judge: Judge, stated: Chances, move: Move, estimate: Estimate, best: Estimate
) -> Option:
    view, end = judge.view, estimate.move
    times = view.rules.multiplier(view.first_upcard)
    # A move that missed the shortlist is rarely played, so a lead for it is not to be trusted.
    loss = max(best.value - estimate.value, 0)
    floor, slope = judge.model.noise[_kind(end, best.move)]
    chances, kept = Endings(*estimate.forecast), cards_in(estimate.kept)
    gin, wins = stated.gin(estimate), chances.gin + chances.undercuts + chances.knock_wins
    undercut = stated.undercut(estimate) if end.verb in _KNOCKS else None
    wins += 0 if undercut is None else chances.is_undercut - undercut
    option = Option(
        move=move,
        then=end if move == TAKE else None,
        value=times * (best.value - loss),
        points=times * fsum(map(mul, estimate.forecast, plain_stakes(view))),
        loss=times * loss,
        noise=times * (floor * _noise_scale(judge, estimate, best) + slope * loss),
        kept=kept,
        deadwood=least_deadwood(estimate.kept),
        outs=(),
        dead_outs=Cards(),
        danger=stated.danger(end.card) if end.verb is Verb.DISCARD and end.card else None,
        undercut=undercut,
        openings=Cards(),
        wins=min(max(wins, gin if judge.correction else 0), 1),
        gin=gin,
        estimate=estimate,
        clinches=_clinches(judge, estimate),
    )
    evidence = judge.reading.evidence
    if end.verb in _KNOCKS:
        melds = arrange(kept).melds if may_lay_off(option.deadwood, view.rules) else ()
        fitting = [card for card in openings(melds) if card.bit & (evidence.unseen | evidence.held)]
        return replace(option, openings=Cards(fitting))
    if view.stock_size == DEAD_STOCK:
        return option
    helpers = _helpers(estimate.kept)
    gone = WHOLE_DECK & ~evidence.unseen & ~judge.hand
    return replace(
        option,
        outs=tuple(
            Out(card, left, judge.reading.draws[card.index])
            for card, left in helpers.items()
            if card.bit & evidence.unseen
        ),
        dead_outs=Cards(card for card in helpers if card.bit & gone),
    )


def _helpers(hand: int) -> dict[Card, int]:
    """Each card that would meld and lower the deadwood, with the deadwood that it would leave."""
    now, nine, found = least_deadwood(hand), best_discard(hand)[1], {}
    for card in cards_in(meld_makers(hand)):
        left = best_discard(hand | card.bit, card)[1]
        # A meld may pay only after the discard, which sheds a card of the meld that it broke up.
        melds = least_deadwood(hand | card.bit) < now + card.value or left < nine + card.value
        if left < now and melds:
            found[card] = left
    return found


def _kind(one: Move, other: Move) -> str:
    if (one.verb in _KNOCKS) != (other.verb in _KNOCKS):
        return "knock"
    return "draw" if {one.verb, other.verb} & {Verb.PASS, Verb.DRAW} else "discard"
