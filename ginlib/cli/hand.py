"""Explain a hand, or score it against another.

Type cards as you like: 7C 8C 9C, "10h jh qh", "queen of spades", 4h-7h, 7-8-9s.

  ginlib hand AS 2S 3S 7C 7D 7H TC JC QC KH KD
  ginlib hand "2H 3H 4H 5H KC KD KS AC AD 2S" --against "6H 7H 9C 9D 9S QC QD QS JC JD"
"""

import argparse
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ginlib.rules import explain
from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.hand import (
    FULL_HAND,
    Arrangement,
    arrange,
    best_discards,
    deadwood,
    declare,
    meld_name,
    parse_hand,
)
from ginlib.rules.notation import parse_card
from ginlib.rules.presets import PRESETS, preset_name, rules_of, title
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import headline, showdown
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError

JSON_VERSION = 1


@dataclass(frozen=True)
class Question:
    hand: Cards
    rules: Rules
    upcard: Card | None
    melds: list[str] | None


@dataclass(frozen=True)
class Answer:
    lines: list[object]
    data: dict[str, object]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Each takes several words, so that cards need no quotes.
    add = parser.add_argument
    add("cards", metavar="CARDS", nargs="+", help="up to 11 cards; with --against, the knocker's")
    add("--against", metavar="CARDS", nargs="+", help="the defender's 10 cards")
    add("--rules", metavar="NAME", default="pagat", help=f"{', '.join(PRESETS)} (default: pagat)")
    add("--upcard", metavar="CARD", nargs="+", help="the first upcard, where the rules use it")
    add("--meld", metavar="CARDS", nargs="+", action="append", help="a meld of your own choice")
    add("--taken", metavar="CARD", nargs="+", help="of 11 cards, the one from the discard pile")
    add("--no-tie-undercut", action="store_true", help="equal deadwood scores nothing")
    add("--json", action="store_true", help="answer in JSON")


def run(args: argparse.Namespace) -> None:
    question = _read(args)
    if args.against and args.taken:
        raise GinError(say("With --against the discard is already made. Leave out --taken."))
    if args.against:
        answer = _showdown(question, parse_hand(" ".join(args.against)))
    else:
        answer = _hand(question, _card(args.taken))
    rules, upcard = question.rules, question.upcard
    if args.json:
        asked = {
            "version": JSON_VERSION,
            "rules": preset_name(rules),
            "rule_values": rules.values(),
            "first_upcard": upcard and upcard.code,
        }
        print(json.dumps(answer.data | asked))
        return
    print(say("Rules: {rules}", rules=title(rules)))
    if upcard:
        print(say("First upcard: {card}", card=upcard))
    print(*answer.lines, sep="\n")


def _read(args: argparse.Namespace) -> Question:
    hand, rules, upcard = parse_hand(" ".join(args.cards)), rules_of(args.rules), _card(args.upcard)
    if not hand:
        raise GinError(say("Type some cards first, such as 7C 8C 9C."))
    if rules.needs_upcard and upcard is None and len(hand) >= HAND_SIZE:
        raise GinError(
            say(
                "Under {rules} rules the first upcard sets the knock limit. "
                "Say which card it was, such as --upcard 7C.",
                rules=title(rules),
            )
        )
    if args.no_tie_undercut:
        rules = replace(rules, tie_undercuts=False)
    return Question(hand, rules, upcard, args.meld and [" ".join(meld) for meld in args.meld])


def _card(words: list[str] | None) -> Card | None:
    return parse_card(" ".join(words)) if words else None


def _hand(question: Question, taken: Card | None) -> Answer:
    hand, rules, upcard = question.hand, question.rules, question.upcard
    if taken:
        best_discards(hand, taken=taken)  # refuses a card that cannot have been taken
    if len(hand) == FULL_HAND:
        return _before_the_discard(question, taken)
    laid = declare(hand, question.melds) if question.melds else arrange(hand)
    lines = [say("Hand: {cards}", cards=hand), *_lines(laid)]
    if laid.deadwood > deadwood(hand):
        lines.append(say("With its best melds this hand has deadwood {left}.", left=deadwood(hand)))
    may_knock = None
    if len(hand) == HAND_SIZE:
        may_knock = laid.deadwood <= rules.limit(upcard)
        lines.append(explain.knock_verdict(laid.deadwood, rules.limit(upcard)))
    else:
        lines += explain.prospects(hand, rules)
    return Answer(lines, _data(hand, laid) | {"may_knock": may_knock})


def _before_the_discard(question: Question, taken: Card | None) -> Answer:
    hand, rules, upcard = question.hand, question.rules, question.upcard
    if question.melds:
        raise GinError(say("Melds are declared after the discard. Give 10 cards with --meld."))
    laid = arrange(hand)
    best = best_discards(hand, taken=None if rules.return_upcard else taken)
    kept = arrange(hand.without(best[:1]))
    big_gin = rules.big_gin_bonus is not None and laid.deadwood == 0
    lines: list[object] = [say("Hand: {cards}", cards=hand)]
    lines += explain.prospects(hand, rules, upcard, taken)
    if big_gin:
        lines += _lines(laid)
    else:
        lines += [say("After discarding {card}:", card=best[0]), *_lines(kept)]
    data = {
        "may_knock": big_gin or kept.deadwood <= rules.limit(upcard),
        "big_gin": big_gin,
        "best_discards": _codes(best),
        "deadwood_after_discard": kept.deadwood,
    }
    return Answer(lines, _data(hand, laid) | data)


def _showdown(question: Question, defender: Cards) -> Answer:
    knocker = question.hand
    result = showdown(
        knocker, defender, question.rules, melds=question.melds, first_upcard=question.upcard
    )
    lines = [
        say("Knocker: {cards}", cards=knocker),
        *_lines(result.knocker),
        say("Defender: {cards}", cards=defender),
        *_lines(result.defender, *explain.layoff_lines(result)),
        *explain.arithmetic(result),
        headline(result.outcome, result.points),
    ]
    data = {
        "outcome": result.outcome,
        "points": result.points,
        "knocker_deadwood": result.knocker_deadwood,
        "defender_deadwood": result.defender_deadwood,
        "layoffs": _codes(result.layoffs),
        "knocker": _data(knocker, result.knocker),
        "defender": _data(defender, result.defender),
    }
    return Answer(lines, data)


def _lines(laid: Arrangement, *layoffs: object) -> list[object]:
    melds = [say("{kind}: {cards}", kind=meld_name(meld), cards=meld) for meld in laid.melds]
    return [f"  {line}" for line in [*melds, *layoffs, explain.deadwood_sum(laid)]]


def _data(cards: Cards, laid: Arrangement) -> dict[str, object]:
    return {
        "cards": _codes(cards),
        "melds": [_codes(meld) for meld in laid.melds],
        "unmatched": _codes(laid.unmatched),
        "deadwood": laid.deadwood,
    }


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]
