"""The check of a task that a course has added: pupils' answers are compared with its solution's.

The code that runs here is the author's, as a chapter's is. It is never a pupil's.
"""

import inspect
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from typing import Any

from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.files import blaming
from ginlib.course.python_track import cases
from ginlib.course.python_track.cases import Case, as_arguments, typed
from ginlib.course.python_track.functions import Function
from ginlib.rules.cards import Card
from ginlib.rules.notation import parse_cards
from ginlib.text.catalogue import PLACEHOLDER, Phrase, say
from ginlib.text.errors import GinError, excerpt

Smaller = Callable[[Case], Iterable[Case]]


def _none_smaller(_: Case) -> Iterable[Case]:
    return ()


# A smaller case is always of the same sort, so that a chapter can say what a function is given.
CASES: dict[str, tuple[Callable[[], Iterable[Case]], Smaller]] = {
    "cards": (cases.each_card, _none_smaller),
    "hands": (cases.hands, partial(cases.fewer_cards, least=0)),
    "full-hands": (cases.full_hands, _none_smaller),
    "melds": (cases.melds_and_near_misses, partial(cases.fewer_cards, least=1)),
    "discards": (cases.hands_to_discard_from, _none_smaller),
    "totals": (cases.totals, _none_smaller),
    "showdowns": (cases.showdowns, cases.less_deadwood),
}


def program(fields: Fields, name: str) -> str:
    code = fields.raw(name)
    if not (isinstance(code, str) and code.strip()):
        raise BadField(name, say("Give Python code, between two lines of '''."))
    return code.rstrip() + "\n"


def words(text: str) -> Phrase:
    """Braces in a task's words are Python's, and stay as they are."""
    return Phrase(text, {name: f"{{{name}}}" for name in PLACEHOLDER.findall(text)})


class OwnCheck:
    """Reading it runs nothing. `function` does."""

    def __init__(self, name: str, file: str, fields: Fields) -> None:
        self._name, self._file = name, file
        self._generate, self._smaller = _cases(fields)
        self._solution = program(fields, "solution")
        self._answers = program(fields, "answers") if fields.has("answers") else None
        self._in_order = fields.flag("in_order")
        self.why = words(fields.text("why")) if fields.has("why") else None

    def function(self) -> Function:
        solution = self._defined("solution", self._solution, self._name)
        every = self._defined("answers", self._answers, "answers") if self._answers else None
        field, name = ("answers", "answers") if every else ("solution", self._name)

        def answers(*case: Any, kind: type | None = None) -> list[object]:
            call = f"{name}({', '.join(map(typed, case))})"
            with self._running(field, call):
                given = as_arguments(case)
                found = list(every(*given)) if every else [solution(*given)]
                kinds = set(map(_kind, found))
                if len(kinds) != 1 or None in kinds or (kind and kinds != {kind}):
                    raise BadField(field, _not_an_answer(call, found if every else found[0]))
            return [list(each) if isinstance(each, tuple) else each for each in found]

        def smaller(case: Case) -> Iterator[Case]:
            for each in self._smaller(case):
                with suppress(GinError):  # the solution was proved only on the task's own cases
                    answers(*each, kind=returns)
                    yield each

        first = next(iter(self._generate()))
        returns = _kind(answers(*first)[0])
        assert returns
        parameters = tuple(inspect.signature(solution).parameters)[: len(first)]
        if len(parameters) < len(first):
            with blaming(self._file):
                raise BadField("solution", say("Name a parameter for each argument of a case."))
        return Function(
            self._name,
            parameters,
            returns,
            partial(answers, kind=returns),
            lambda *_: [self.why] if self.why else [],
            self._generate,
            smaller,
            self._in_order,
        )

    def _defined(self, field: str, code: str, name: str) -> Callable[..., Any]:
        names: dict[str, Any] = {"__name__": "task"}
        with self._running(field, "Python"):
            exec(compile(code, field, "exec"), names)
            if not callable(names.get(name)):
                raise BadField(field, say("It must define the function {name}.", name=name))
        defined: Callable[..., Any] = names[name]
        return defined

    @contextmanager
    def _running(self, field: str, what: str) -> Iterator[None]:
        with blaming(self._file), redirect_stdout(io.StringIO()):
            try:
                yield
            except BadField:
                raise
            except (Exception, SystemExit) as error:
                cause = excerpt(f"{type(error).__name__}: {error}", 200)
                stopped = say("{call} stopped with {error}", call=what, error=cause)
                raise BadField(field, stopped) from None


def _kind(answer: object) -> type | None:
    """Of the kinds that a report can name. Any number counts as `int`."""
    if isinstance(answer, Card):
        return Card
    if isinstance(answer, list | tuple):
        return None if {None, list} & set(map(_kind, answer)) else list
    if isinstance(answer, float):
        return int
    return next((kind for kind in (bool, int, str) if isinstance(answer, kind)), None)


def _not_an_answer(call: str, got: object) -> Phrase:
    return say(
        "{call} returns {got}. In every case it must return the same one of these: True or False, "
        "a number, text, a card, or a plain list of those.",
        call=call,
        got=excerpt(repr(got), 100),
    )


def _cases(fields: Fields) -> tuple[Callable[[], Iterable[Case]], Smaller]:
    rows = fields.raw("cases")
    if not isinstance(rows, list):
        return CASES[fields.word("cases", CASES)]
    if not (rows and all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows)):
        example = '[["7C 8C", 10], ["QH KH", 5]]'
        raise BadField("cases", say("List each call's arguments, as in {code}.", code=example))
    with fields.blame("cases"):
        listed = [tuple(map(_argument, row)) for row in rows]
    return lambda: listed, _none_smaller


def _argument(written: Any) -> object:
    """A whole number; a card, as "7C"; or a list of cards, as "7C 8C" or ["7C"]."""
    if type(written) is int:
        return written
    cards = parse_cards(written if isinstance(written, list) else str(written))
    return cards[0] if len(cards) == 1 and isinstance(written, str) else cards
