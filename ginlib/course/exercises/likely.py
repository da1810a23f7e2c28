"""The answers that learners are likely to give: right ones, each mix-up's, and near misses."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS
from ginlib.rules.cards import Cards
from ginlib.rules.melds import melds_in

_OFF_BY = 10  # a card left out of a sum, or counted twice
_OFF_BY_AMONG_OTHERS = 2  # where the number is only a part of the answer
_FEW_CARDS = 5  # of so few, every selection


def likely_answers(exercise: Exercise) -> list[Answer]:
    """Each once, and all of them answers that the form admits."""
    form, question = exercise.form, exercise.question
    right = [*question.right_answers, *filter(exercise.is_right, _candidates(form))]
    beliefs = (belief for each in MISCONCEPTIONS.values() for belief in each.forms(question))
    misled = [answer for belief in beliefs for answer in question.answers(belief)]
    misled = list(filter(form.admits, dict.fromkeys(misled)))
    near = [each for answer in question.right_answers for each in _near(form, answer)]
    # The right outcome with a mix-up's points, and so on.
    mixed = [replace(each, choice=key) for each in (*right, *misled) for key in form.choices]
    every = [*right, *misled, *near, *mixed, *_plain(form)]
    return list(filter(form.admits, dict.fromkeys(every)))


def _candidates(form: Form) -> Iterator[Answer]:
    """For the kinds that have too many right answers to list them all."""
    if form.wanted:
        yield from map(Answer.tapping, combinations(form.cards, form.wanted))
    elif form.tap == "groups":
        yield from map(Answer.grouping, _layouts(form.cards))


def _layouts(cards: Cards) -> Iterator[tuple[Cards, ...]]:
    melds = list(melds_in(cards))
    for count in range(1, len(cards) // 3 + 1):
        for chosen in combinations(melds, count):
            if len({card for meld in chosen for card in meld}) == sum(map(len, chosen)):
                yield chosen


def _near(form: Form, answer: Answer) -> Iterator[Answer]:
    """One number a little out, or one card more, fewer or swapped."""
    most = _OFF_BY if len(answer.numbers) == 1 and not form.choices else _OFF_BY_AMONG_OTHERS
    for place, number in enumerate(answer.numbers):
        for by in (*range(-most, most + 1), -_OFF_BY, _OFF_BY):
            numbers = (*answer.numbers[:place], max(number + by, 0), *answer.numbers[place + 1 :])
            yield replace(answer, numbers=numbers)
    if form.answered_with_cards and form.tap == "some":
        for card in form.cards:
            yield Answer.tapping(answer.cards.toggled(card))
        for lost in answer.cards:
            for card in form.cards.without(answer.cards):
                yield Answer.tapping([*answer.cards.without([lost]), card])


def _plain(form: Form) -> Iterator[Answer]:
    """What somebody tries who has no idea."""
    yield Answer(numbers=(0,) * len(form.numbers))
    yield from (Answer(choice=key, numbers=(0,) * len(form.numbers)) for key in form.choices)
    if form.tap == "groups":
        yield from map(Answer.grouping, _layouts(form.cards))
    elif form.answered_with_cards:
        for size in range(1, len(form.cards) + 1 if len(form.cards) <= _FEW_CARDS else 2):
            yield from map(Answer.tapping, combinations(form.cards, size))
