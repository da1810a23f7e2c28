"""What a reader is likely to do with a chapter's exercise before Python has arrived."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.exercise import Exercise
from ginlib.present.core.early import ANY_TEXT, Likely
from ginlib.present.core.presenter import do
from ginlib.present.exercises.answer_pad import fields_for
from ginlib.rules.cards import Card, Cards
from ginlib.text.markup import Node, walk


def likely_taps(exercise: Exercise, groups: tuple[Cards, ...]) -> Iterator[str | Likely]:
    """With these groups made, and no verdict or hint yet."""
    form = exercise.form
    cards = _taps(form.cards.without(card for group in groups for card in group))
    choices = [do("choose", key) for key in form.choices]
    yield from _selecting(form, cards, cards + choices if form.chooses_first else cards)
    if form.numbers:
        yield Likely(do("type"), input=ANY_TEXT, ignoring=cards + choices)
    if form.tap == "groups":
        yield from _grouping(_answers(exercise), groups, cards)
    else:
        yield from (
            _giving(form, answer, cards, choices)
            for answer in _answers(exercise)
            if answer != Answer()
        )
    if form.nothing:
        yield do("nothing")
    yield from _incomplete(form, cards, choices)
    hints = [do("hint", number) for number in range(1, len(exercise.hints) + 1)]
    for place, action in enumerate([*hints, do("solution")]):
        yield Likely(action, ignoring=cards + choices, after=hints[:place])


@lru_cache(1)
def _answers(exercise: Exercise) -> list[Answer]:
    from ginlib.course.exercises.likely import likely_answers  # no page needs it

    return likely_answers(exercise)


def _taps(cards: Iterable[Card]) -> list[str]:
    return [do("tap", card) for card in cards]


def _selecting(form: Form, cards: list[str], controls: list[str]) -> Iterator[Likely]:
    if form.wanted:  # the view counts them
        yield Likely(after=cards[:1], counted=True)
        yield from (Likely(pressed=cards[: n + 1], counted=True) for n in range(len(cards)))
    elif controls:
        yield Likely(ignoring=controls)


def _giving(form: Form, answer: Answer, cards: list[str], choices: list[str]) -> Likely:
    chosen = [do("choose", answer.choice)] if answer.choice else []
    if form.numbers:
        return Likely(do("check"), chosen, fields_for(answer), ignoring=cards)
    if not form.chooses_first:
        return Likely(chosen[0], ignoring=cards + choices)
    return Likely(do("check"), _taps(answer.cards) + chosen)


def _grouping(answers: list[Answer], made: tuple[Cards, ...], loose: list[str]) -> Iterator[Likely]:
    """Towards each answer. Its last meld may be checked without being grouped."""
    onward = [
        [m for m in each.melds if m not in made] for each in answers if {*made} <= {*each.melds}
    ]
    for meld in dict.fromkeys(meld for melds in onward for meld in melds):
        yield Likely(do("group"), _taps(meld))
    yield from (Likely(do("check"), _taps(melds[0])) for melds in onward if len(melds) == 1)
    for action in _taps(card for group in made for card in group):
        yield Likely(action, ignoring=loose)


def _incomplete(form: Form, cards: list[str], choices: list[str]) -> Iterator[Likely]:
    """Pressing on with nothing selected or typed."""
    if form.tap == "groups":
        yield Likely(do("group"))
    if form.answered_with_cards:
        yield Likely(do("check"))
    elif form.numbers:
        empty = dict.fromkeys(fields_for(Answer(numbers=(0,) * len(form.numbers))), "")
        for chosen in [[], *([choice] for choice in choices)]:
            yield Likely(do("check"), chosen, empty, ignoring=cards)


def in_parts(view: Node) -> Node:
    """The verdict apart from the hints, and the status with the form that a refusal moves it to."""
    children = list(view.children)
    last = next(place for place, child in enumerate(children) if _holds_status(child))
    status = children[last]
    if (
        isinstance(status, Node)
        and "data-problem" not in status.attributes
        and status.attributes.get("role") == "status"
    ):
        hints = tuple(line for line in status.children if _is_hint(line))
        verdict = status.children[: len(status.children) - len(hints)]
        children[last] = status._replace(children=(Node("", {}, verdict), Node("", {}, hints)))
    return view._replace(
        children=(
            Node("", {}, tuple(children[:2])),
            Node("", {}, tuple(children[2 : last + 1])),
            Node("", {}, tuple(children[last + 1 :])),
        )
    )


def _holds_status(child: Node | str) -> bool:
    return isinstance(child, Node) and any(
        n.attributes.get("role") == "status" for n in walk(child)
    )


def _is_hint(line: Node | str) -> bool:
    first = line.children[0] if isinstance(line, Node) else line
    return isinstance(first, Node) and first.attributes.get("class") == "gin-hint"
