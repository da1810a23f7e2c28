"""Slips that anybody makes. They have no name: an answer that one gives is blamed on nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.positions import AfterKnock
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.course.misconceptions.deadwood import worse_arrangements
from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import Arrangement
from ginlib.rules.presets import PAGAT
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import Outcome


def is_slip(question: Question, answer: Answer) -> bool:
    """Whether carelessness alone gives this wrong answer."""
    return question.is_miscount(answer) or any(
        question.points_to(answer, slip) for slip in _slips(question, answer)
    )


def _slips(question: Question, answer: Answer) -> Iterator[Belief]:
    yield from (_UsualRules(), _DoublingForgotten())
    # An overlooked meld turns any yes into a no, so of a bare choice it would explain too much.
    if not answer.is_bare_choice:
        yield from worse_arrangements(question, overlooking=True)
    if isinstance(question, AfterKnock):
        for slip in map(_LayoffOverlooked, question.fitting()):
            _, best = slip.defend(question.defender, question.knocker, question.rules)
            if best[0]:  # to lay off nothing at all has a name
                yield slip


class _UsualRules(Belief):
    """Plays as the first chapters teach, where the question's rules differ."""

    def barred(self, taken: Card | None, rules: Rules) -> Card | None:
        return super().barred(taken, PAGAT)

    def may_lay_off(self, knocker: Arrangement, rules: Rules) -> bool:
        return super().may_lay_off(knocker, PAGAT)

    def ending(self, knocker: int, defender: int, rules: Rules) -> Outcome:
        return super().ending(knocker, defender, PAGAT)

    def towards_target(self, points: int, boxes: int, rules: Rules) -> int:
        return points + rules.target - PAGAT.target


class _DoublingForgotten(Belief):
    def score(self, ending: Outcome, difference: int, rules: Rules, upcard: Card | None) -> int:
        return super().score(ending, difference, replace(rules, spade_doubles=False), upcard)


class _LayoffOverlooked(Belief):
    def __init__(self, card: Card) -> None:
        self.card = card

    def layoffs(self, hand: Cards, knocker: Arrangement) -> Sequence[int]:
        return [way for way in super().layoffs(hand, knocker) if not way & self.card.bit]
