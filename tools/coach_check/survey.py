"""Seeded decisions, and all that the coach says about each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice
from random import Random

from ginlib import PRESETS, Deal, Rules, bot
from ginlib.play.analysis import analyse
from ginlib.play.coach import advice as coach
from ginlib.play.coach.knock import knock_or_not
from ginlib.rules.moves import BIG_GIN, DISCARD, Move
from ginlib.rules.view import Standing, View
from ginlib.text.catalogue import Phrase, plain
from tools.coach_check.claims import Case, is_true, leaves_a_broken_meld_unsaid

RULE_SETS = [
    *PRESETS.values(),
    Rules(eleven_card_deal=True),
    Rules(tie_undercuts=False),
    replace(PRESETS["modern"], gin_bonus=0, knock_limit=5),
]
PLAYERS = ("beginner", "simple", "expert", "gin-waiter")
UNSAID = "(a broken meld is mentioned)"


@dataclass
class Findings:
    said: Counter[str] = field(default_factory=Counter)
    false: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def add(self, lines: list[Phrase], case: Case) -> None:
        self.said.update(line.message for line in lines)
        for line in lines:
            if not is_true(line, case):
                self._fault(line.message, lines, case)

    def add_reasons(self, lines: list[Phrase], case: Case) -> None:
        self.add(lines, case)
        if leaves_a_broken_meld_unsaid(lines, case):
            self._fault(UNSAID, lines, case)

    def _fault(self, fault: str, lines: list[Phrase], case: Case) -> None:
        self.false[fault] += 1
        moves = f"{case.best.estimate.move}, not {case.other.estimate.move}"
        example = f"{case.view.hand}; pile {case.view.pile}; {moves}: {plain(lines)}"
        self.examples.setdefault(fault, example)


def decisions(seed: str) -> Iterator[View]:
    """From deals between all kinds of player, at level, lopsided and last-deal scores."""
    for number in count():
        luck, rules = Random(f"{seed} {number}"), RULE_SETS[number % len(RULE_SETS)]
        top = rules.target - 1
        scores = [
            (0, 0),
            (top, top - 4),
            (top - 4, top),
            (luck.randrange(top), luck.randrange(top)),
        ]
        standing = Standing(*luck.choice(scores))
        players = [bot(luck.choice(PLAYERS)) for _ in range(2)]
        deal = Deal.shuffled(rules, f"{seed} {number}")
        late = luck.random() < 0.3  # few deals reach the end of the stock, or big gin, unaided
        while deal.to_move is not None and deal.knocker is None:
            view = deal.view(deal.to_move)._replace(standing=standing)
            if not late or view.stock_size < 6 or BIG_GIN in view.legal_moves():
                yield view
            move = players[view.seat].choose(view)
            deal = deal.play(_without_knocking(view, move) if late else move)


def _without_knocking(view: View, move: Move) -> Move:
    if move.verb == "knock" and move.card and DISCARD[move.card] in view.legal_moves():
        return DISCARD[move.card]
    return move


def survey(size: int, seed: str) -> Findings:
    findings, luck = Findings(), Random(seed)
    for view in islice(decisions(seed), size):
        analysis = analyse(view, luck.choice(("beginner", "simple", "expert", "person")))
        best, *others = analysis.options
        findings.add_reasons(coach.hint(analysis), Case(view, best, coach.rival(analysis) or best))
        for played in others:  # a review may be of any move
            findings.add_reasons(coach.reasons(analysis, best, played), Case(view, best, played))
        if view.phase == "discard":
            _ask_the_advisor(view, findings)
    return findings


def _ask_the_advisor(view: View, findings: Findings) -> None:
    advice = knock_or_not(
        view.hand,
        view.rules,
        stock_size=view.stock_size,
        pile=view.pile,
        opponent_took=view.opponent_holds,
        taken=view.taken,
        first_upcard=view.first_upcard,
        standing=view.standing,
    )
    best = advice.options[0]
    other = advice.playing_on if best is advice.knock else advice.knock
    findings.add(advice.verdict(), Case(advice.view, best, other or best))
