"""The experiments of "Reading the other hand". Each gives its figures against one opponent."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ginlib.play.bots.simple import Simple
from ginlib.play.counting import ways
from ginlib.play.expert.bot import Expert
from ginlib.play.expert.reading import Evidence
from ginlib.play.player import Bot
from ginlib.rules.bits import WHOLE_DECK, each_card, kin, left_over, mask_of, meld_makers
from ginlib.rules.cards import DECK, Card
from ginlib.rules.deal import Deal
from ginlib.rules.moves import DISCARD, Move, Verb
from ginlib.rules.view import Phase, View
from tools.experiments.advice import Figures, gains
from tools.experiments.habits import NEARLY, OPPONENTS, feeds, promise
from tools.experiments.paired import deals, share_of

LATE = 5  # discards that the opponent has made
_VALUES = {
    name: mask_of(card for card in DECK if card.value in values)
    for name, values in {"low": range(1, 5), "middle": range(5, 10), "high": [10]}.items()
}


def clues(opponent: Bot, seed: str, count: int) -> Figures:
    """How often an unseen card is in the other hand, by what `simple` could know about it."""
    by_deal: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for deal, seat in deals(seed, count):
        hits, tries = Counter[str](), Counter[str]()
        for name, asked, true in _observed(deal, seat, opponent):
            hits[name] += (asked & true).bit_count()
            tries[name] += asked.bit_count()
        for name, total in (+tries).items():
            by_deal[name].append((hits[name], total))
    return {name: share_of(by_deal[name]) for name in sorted(by_deal)}


def _observed(deal: Deal, seat: int, opponent: Bot) -> Iterator[tuple[str, int, int]]:
    """A figure's name, the cards that it asks about, and the cards of which it is true."""
    players = {seat: Simple(), 1 - seat: opponent}
    while deal.to_move is not None and deal.knocker is None:
        view, theirs = deal.view(deal.to_move), mask_of(deal.hands[1 - seat])
        move = players[view.seat].choose(view)
        if view.seat == seat:
            if view.phase is Phase.DRAW:
                yield from ((name, cards, theirs) for name, cards in groups(view).items())
        elif view.phase in (Phase.OFFER, Phase.DRAW):
            name = "fits took" if move.verb is Verb.TAKE else "fits passed"
            yield name, view.pile[-1].bit, meld_makers(theirs)
        elif move.verb is Verb.DISCARD and move.card:
            yield "fits discarded", move.card.bit, meld_makers(theirs ^ move.card.bit)
        deal = deal.play(move)


def groups(view: View) -> dict[str, int]:
    """The unseen cards, by the clue that bears on them. A pick-up outranks the other clues."""
    seen = Evidence(view)
    took, passed, threw = (
        _related(cards) for cards in (seen.held, seen.refused, mask_of(seen.discards))
    )
    found = {
        "any": WHOLE_DECK,
        "took": took,
        "none": ~(took | passed | threw),
        "passed": passed & ~took & ~threw,
        "discarded": threw & ~took & ~passed,
        "needed": _needed(view),
    }
    stage = "late" if len(seen.discards) >= LATE else "early"
    found |= {f"{stage} {name}": cards & ~took for name, cards in _VALUES.items()}
    return {name: cards & seen.unseen for name, cards in found.items()}


def _related(cards: int) -> int:
    """Those of the same rank as any of these, or next to one in its suit."""
    same_rank, next_in_suit, _ = kin(cards)
    return same_rank | next_in_suit


def _needed(view: View) -> int:
    """The cards that are in every open way of some pick-up."""
    needed = 0
    for card in view.opponent_holds:
        if open_ways := ways(card, [*view.hand, *view.pile]):
            common = WHOLE_DECK
            for two in open_ways:
                common &= mask_of(two)
            needed |= common
    return needed


@dataclass
class Dodges(Simple):
    """Of its highest unmatched cards it discards the one with the fewest outs, as "Strategy"
    advises. `when` says whether it dodges a pick-up: "never", in "ties", or "always".
    """

    when: str

    def end_turn(self, view: View) -> Move:
        plain = super().end_turn(view)
        if plain.verb is not Verb.DISCARD or plain.card is None:
            return plain
        loose = sorted(each_card(left_over(mask_of(view.hand))[0]), reverse=True)
        choices = [card for card in loose if card is not view.taken] or [plain.card]
        if self.when == "always":
            choices = _unfed(view, choices)
        least = min(plain.card.value, choices[0].value) - NEARLY
        outs = {card: promise(view, card) for card in choices if card.value >= least}
        choices = [card for card in outs if outs[card] == min(outs.values())]
        if self.when == "ties":  # and of equal value, so that dodging costs nothing at once
            choices = _unfed(view, [card for card in choices if card.value == choices[0].value])
        return DISCARD[choices[0]]


def _unfed(view: View, cards: list[Card]) -> list[Card]:
    return [card for card in cards if not feeds(view, card)] or cards


class Forgets(Expert):
    """It sees its hand and the pile, but not who took, passed or discarded what."""

    def choose(self, view: View) -> Move:
        return super().choose(view._replace(history=()))


def dodging(opponent: Bot, seed: str, count: int) -> Figures:
    """What it gains to hold back the cards that could meld with a pick-up."""
    players = {when: Dodges(when) for when in ("ties", "always")}
    return gains(players, opponent, seed, count, over=Dodges("never"))


def memory(opponent: Bot, seed: str, count: int) -> Figures:
    """What `expert` gains by remembering the moves."""
    return gains({"expert": Expert()}, opponent, seed, count, over=Forgets())


EXPERIMENTS = {"clues": clues, "dodging": dodging, "memory": memory}


def measure(name: str, seed: str, count: int) -> dict[str, Figures]:
    """The usual opponents take only for a meld, so the clues are tried on one that need not."""
    opponents: dict[str, Bot] = {**OPPONENTS, **({"expert": Expert()} if name == "clues" else {})}
    return {each: EXPERIMENTS[name](bot, seed, count) for each, bot in opponents.items()}
