"""The judgement questions: both moves played out, on the same guesses at the hidden cards."""

import tomllib
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from ginlib.course.exercises.decision import Decision, Option
from ginlib.course.exercises.fields import Fields
from ginlib.play.player import Bot
from ginlib.rules.bits import (
    best_discard,
    cards_in,
    least_deadwood,
    left_over,
    mask_of,
    meld_makers,
)
from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.deal import Deal
from ginlib.rules.dealing import Dealt
from ginlib.rules.moves import Verb
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.view import DEALER, NON_DEALER, Event, Phase
from ginlib.text import content
from tools.experiments.habits import OPPONENTS, LooksAhead, lowers
from tools.experiments.paired import Ending, ending, mean_of, play_each

MOST_GUESSES = 100_000  # for one deal: past that, no opponent could have played so


def measure_book(seed: str, samples: int) -> list[dict[str, Any]]:
    return [measure(table, seed, samples) for table in asked_in("strategy", "best-move")]


def asked_in(chapter: str, kind: str) -> list[dict[str, Any]]:
    text = (content.folder("exercises") / f"{chapter}.toml").read_text(encoding="utf-8")
    return [table for table in tomllib.loads(text)["exercise"] if table["kind"] == kind]


def measure(table: Mapping[str, Any], seed: str, samples: int) -> dict[str, Any]:
    """The first option's lead over the second, and its standard error, against each opponent."""
    decision, played = play_out(table, seed, samples)
    result = {"id": table["id"], "rules": table.get("rules", "pagat"), "position": decision.values}
    for figure, boxes in {"measured": False, "with_boxes": True}.items():
        leads = {name: _lead(ends, decision.rules, boxes) for name, ends in played.items()}
        result[figure] = {"samples": samples, **leads}
    return result


def play_out(
    table: Mapping[str, Any], seed: str, samples: int
) -> tuple[Decision, dict[str, list[list[Ending]]]]:
    """Against each opponent, on each guess, how each option ended."""
    decision = Decision(Fields(table), rules_of(table.get("rules", "pagat")))
    played = {}
    for name, opponent in OPPONENTS.items():
        luck = Random(f"{seed} {table['id']} {name}")
        knocks_with = decision.rules.limit() if name == "simple" else 0
        guesses = [guess(decision, knocks_with, luck) for _ in range(samples)]
        played[name] = [[_end(deal, o, opponent) for o in decision.options] for deal in guesses]
    return decision, played


def _lead(ends: list[list[Ending]], rules: Rules, boxes: bool) -> list[float]:
    return lead_of(one.points(rules, boxes) - other.points(rules, boxes) for one, other in ends)


def lead_of(differences: Iterable[float]) -> list[float]:
    lead = mean_of(list(differences))
    return [round(lead["mean"], 2), round(lead["error"], 2)]


def _end(deal: Deal, option: Option, opponent: Bot) -> Ending:
    waits = option.verb == "wait"
    deal = deal.play(str(option._replace(verb="discard") if waits else option))
    player = OPPONENTS["gin-waiter"] if waits else LooksAhead()
    return ending(play_each(deal, DEALER, {"": player}, opponent)[""], DEALER)


def guess(decision: Decision, knocks_with: int, luck: Random) -> Deal:
    """A whole deal that agrees with what the player knows.

    Ten random cards would be far too weak a hand, so the opponent first plays its turns so far.
    It cannot have been able to knock, and what it took must lie in a meld.
    """
    known, upcard = decision.known, [decision.upcard] if decision.upcard else []
    took, hidden = mask_of(known.took), list(known.unseen.without(upcard))
    for _ in range(MOST_GUESSES):
        rest = _shuffled(hidden, luck)
        hand = took | mask_of(rest.pop() for _ in range(HAND_SIZE - len(known.took)))
        hand, pile = _after_turns(hand, rest, decision.turn - len(known.took))
        if least_deadwood(hand) > knocks_with and not took & (~hand | left_over(hand)[0]):
            break
    else:
        raise ValueError(f"No hand of the opponent agrees with {decision.values}")
    # The discards that the player remembers stand in for as many of the guessed ones.
    buried = max(len(pile) + len(known.took) - len(known.pile) - 1, 0)
    stock = Cards(_shuffled(rest + pile[buried:], luck))
    hands = cards_in(hand), known.hand
    return Deal(
        decision.rules,
        Dealt(*hands, None, stock),
        Phase.DRAW if upcard else Phase.DISCARD,
        DEALER,
        hands,
        Cards([*pile[:buried], *known.pile, *upcard]),
        stock,
        history=tuple(Event(NON_DEALER, Verb.TAKE, card) for card in known.took),
    )


def _after_turns(hand: int, cards: list[Card], turns: int) -> tuple[int, list[Card]]:
    """As `simple` plays, with random upcards: the hand, and its discards before those it left."""
    thrown, refused = [], []
    for _ in range(turns):
        card = cards.pop()
        taken: Card | None = card
        if not (meld_makers(hand) & card.bit and lowers(hand, card)):
            refused.append(card)
            card, taken = cards.pop(), None
        thrown.append(best_discard(hand | card.bit, taken)[0])
        hand = (hand | card.bit) ^ thrown[-1].bit
    return hand, thrown + refused


def _shuffled(cards: list[Card], luck: Random) -> list[Card]:
    # Python promises that `random()` repeats in every version, but not that `shuffle` does.
    return sorted(cards, key=lambda _: luck.random())
