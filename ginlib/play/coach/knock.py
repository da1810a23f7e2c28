"""To knock or to play on, with a hand that someone describes."""

from typing import Any, NamedTuple

from ginlib.play.analysis import Option, analyse
from ginlib.play.coach import reasons as because
from ginlib.play.coach.advice import advice
from ginlib.play.expert.undercuts import TYPED
from ginlib.play.position import position
from ginlib.rules import explain
from ginlib.rules.bits import kin, mask_of
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards
from ginlib.rules.hand import arrange, deadwood, parse_hand
from ginlib.rules.notation import CardsLike, parse_cards
from ginlib.rules.rule_set import Rules
from ginlib.rules.view import View
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import AgainstTheRules

_ELSEWHERE = ("opponent_took", "opponent_discarded", "pile")


class KnockOrNot(NamedTuple):
    view: View
    hand: Cards  # as it was given
    options: tuple[Option, ...]  # the best first

    @property
    def knock(self) -> Option | None:
        return next((option for option in self.options if option.knocks), None)

    @property
    def playing_on(self) -> Option | None:
        return next((option for option in self.options if not option.knocks), None)

    @property
    def close(self) -> bool:
        """Whether the two differ by no more than the noise, and the knock settles nothing."""
        if not self.knock or not self.playing_on or self.knock.clinches:
            return False
        worse = max(self.knock, self.playing_on, key=lambda option: option.loss)
        return abs(self.knock.loss - self.playing_on.loss) <= 2 * worse.noise

    def verdict(self) -> list[Phrase]:
        return [line for line in self._verdict() if line]

    def _verdict(self) -> list[Phrase | None]:
        view, best, knock, on = self.view, self.options[0], self.knock, self.playing_on
        move = advice(view, best) if len(self.hand) > HAND_SIZE else None
        outs = (because.improving(view, on) or because.void(view)) if on else None
        if knock is None:
            least = min(option.deadwood for option in self.options)
            return [explain.knock_verdict(least, view.limit), move, outs]
        risk, game = because.risk(view, knock), because.wins_the_game(view, knock)
        if on is None or knock.clinches or (best is knock and knock.deadwood == 0):
            return [move or say("Knock."), game, risk]
        if self.close:
            return [say("Knock or play on: it is too close to call."), game, risk, outs]
        head, other = (say("Knock."), on) if best is knock else (say("Play on."), knock)
        return [head, game, risk, outs, because.score_decides(view, best, other)]


def knock_or_not(cards: CardsLike, rules: Rules | str, **known: Any) -> KnockOrNot:
    """`known` is as for `position`. With ten cards, one of no use stands in for the discard."""
    hand = parse_hand(cards)
    if len(hand) < HAND_SIZE:
        raise AgainstTheRules(
            say_n(
                "That is {n} card. Give your 11 cards, or the 10 that you would keep.",
                "That is {n} cards. Give your 11 cards, or the 10 that you would keep.",
                len(hand),
            )
        )
    if len(hand) > HAND_SIZE:
        analysis = analyse(position(hand, rules, **known), TYPED)
        return KnockOrNot(analysis.view, hand, analysis.options)
    took, *thrown = (parse_cards(known.get(name, "")) for name in _ELSEWHERE)
    spare = _stand_in(hand, took, DECK.without([*hand, *took, *thrown[0], *thrown[1]]))
    analysis = analyse(position([*hand, spare], rules, **known), TYPED)
    options = tuple(option for option in analysis.options if option.move.card is spare)
    return KnockOrNot(analysis.view, hand, options)


def _stand_in(hand: Cards, took: Cards, unseen: Cards) -> Card:
    related = kin(mask_of([*arrange(hand).unmatched, *took]))

    def useless(card: Card) -> tuple[int, ...]:
        unmatched = deadwood([*hand, card]) == deadwood(hand) + card.value
        return unmatched, -sum(card.bit & kind != 0 for kind in related), card.index

    return max(unseen or DECK.without(hand), key=useless)
