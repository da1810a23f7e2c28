"""An exercise: a question, its words, and the checking of an answer to it."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.question import kind_named
from ginlib.course.exercises.wording import fill
from ginlib.course.misconceptions.beliefs import TRUTH
from ginlib.rules.presets import PAGAT, rules_of
from ginlib.storage.format import Damaged
from ginlib.storage.formats import EXERCISE
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, Node, el

if TYPE_CHECKING:
    from ginlib.course.misconceptions.catalogue import Misconception

LEVELS = (1, 2, 3)


@dataclass(frozen=True)
class Verdict:
    right: bool
    reason: Phrase | None = None  # why not
    suspects: tuple["Misconception", ...] = ()  # the likely causes of this wrong answer

    @property
    def misconception(self) -> "Misconception | None":
        """Where two would give the same answer, we do not know which it was."""
        return self.suspects[0] if len(self.suspects) == 1 else None


class Exercise(drawing.Drawn):
    """Made from the fields of docs/exercises.md, or from what `values()` gave."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        if not isinstance(values, Mapping):
            raise Unreadable(say("An exercise is a table of fields, and this is not."))
        given = Fields(values)
        if given.has("version"):
            check_version(given.raw("version"))
        self.id = given.text("id")
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,99}", self.id):
            raise BadField("id", say("Use up to 100 small letters, digits and hyphens."))
        self.kind = given.stored["kind"] = re.sub("[ _]", "-", given.text("kind").lower())
        with given.blame("kind"):
            kind = kind_named(self.kind)
        with given.blame("rules"):
            self.rules = rules_of(given.raw("rules")) if given.has("rules") else PAGAT
        upcard = given.card("first_upcard") if given.has("first_upcard") else None
        if kind.needs_upcard:
            with given.blame("first_upcard"):
                self.rules.limit(upcard)
                self.rules.multiplier(upcard)
        self.level = given.number("level", 1, LEVELS[-1]) if given.has("level") else None
        self.question = kind(given, self.rules, upcard)
        self.skill, self.form = kind.skill, self.question.form()
        self._words = {name: self._read_words(given, name) for name in ("prompt", "hints", "moral")}
        given.refuse_others()
        self._values = EXERCISE.stamp({**given.stored, "rules": self.rules.values()})
        self._verdicts: dict[Answer, Verdict] = {}

    def _read_words(self, given: Fields, name: str) -> list[Phrase]:
        if not given.has(name):
            return []
        texts = given.texts(name) if name == "hints" else [given.text(name)]
        with given.blame(name):
            return [fill(text, self.question, given.shown) for text in texts]

    def values(self) -> dict[str, Any]:
        """The whole exercise as JSON, with its rules' values."""
        return deepcopy(self._values)

    @property
    def prompt(self) -> Phrase:
        return (self._words["prompt"] or [self.question.prompt()])[0]

    @property
    def hints(self) -> list[Phrase]:
        return self._words["hints"] or self.question.hints()

    @property
    def solution(self) -> Answer:
        """One right answer."""
        return self.question.right_answers[0]

    def working(self, answer: Answer | None = None) -> list[Phrase]:
        """Why the solution, or this other right answer, is right."""
        return [*self.question.working(self._or_solution(answer)), *self._words["moral"]]

    def _or_solution(self, answer: Answer | None) -> Answer:
        if answer is None:
            return self.solution
        self.form.require(answer)
        return answer

    def is_right(self, answer: Answer) -> bool:
        self.form.require(answer)
        return self.question.accepts(answer, TRUTH)

    def check(self, answer: Answer) -> Verdict:
        """Right, or why not, with the misconceptions that this answer points to."""
        self.form.require(answer)
        if answer not in self._verdicts:
            self._verdicts[answer] = Verdict(True) if self.is_right(answer) else self._fault(answer)
        return self._verdicts[answer]

    def _fault(self, answer: Answer) -> Verdict:
        return Verdict(False, self.question.why_wrong(answer), self._suspects(answer))

    def _suspects(self, answer: Answer) -> tuple["Misconception", ...]:
        from ginlib.course.misconceptions.diagnosis import suspects  # no page needs it to start

        return suspects(self.kind, self.question, answer)

    def mix_up(self, answer: Answer) -> "Misconception | None":
        """As `check` names it, without the reason, which may be slow to find for a whole class."""
        if self.is_right(answer):
            return None
        return Verdict(False, suspects=self._suspects(answer)).misconception

    def misconceptions(self) -> dict[str, "Misconception"]:
        from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS

        return dict(MISCONCEPTIONS)

    def misled_answers(self, slug: str) -> list[Answer]:
        """The wrong answers of somebody who holds this misconception; none if it does no harm."""
        from ginlib.course.misconceptions.catalogue import misconception_named

        for belief in misconception_named(slug).forms(self.question):
            answers = [each for each in self.question.answers(belief) if self.form.admits(each)]
            if answers and not any(map(self.is_right, answers)):
                return answers
        return []

    def wording_of(self, answer: Answer) -> Series:
        """An answer in a line of text."""
        form = self.form
        form.require(answer)
        if named := self.question.named(answer):
            return Series((named,))
        if len(answer.numbers) == 1 and not answer.choice:
            return Series(answer.numbers)
        parts: list[object] = [form.choices[answer.choice]] if answer.choice else []
        for label, number in zip(form.numbers, answer.numbers, strict=True):
            parts.append(say("{label}: {number}", label=label, number=number))
        parts += filter(None, [answer.cards, *answer.melds])
        return Series(tuple(parts or [form.nothing]), "; ")

    def scene(self, hand: Child = None) -> Child:
        """What lies on the baize, with the form's cards drawn still unless `hand` has them."""
        still = drawing.row(self.form.cards) if self.form.cards else None
        return [scenes.rules_line(self.question), self.question.scene(hand or still)]

    def solved_scene(self, answer: Answer | None = None) -> Child:
        solved = self.question.solved_scene(self._or_solution(answer))
        return [scenes.rules_line(self.question), solved]

    def draw(self) -> Node:
        """The question on paper, with room for the answer."""
        form = self.form
        ticks = [*form.choices.values(), *filter(None, [form.nothing])]
        blanks = [el("span", "☐ ", drawing.rich(label)) for label in ticks]
        blanks += [el("span", label, " ________") for label in form.numbers]
        return self._on_paper(self.scene(), el("p", blanks, class_="gin-blanks"))

    def draw_key(self) -> Node:
        """The question on paper, solved."""
        answer = say("Answer: {answer}", answer=self.wording_of(self.solution))
        lines = [el("p", el("strong", drawing.rich(answer))), el("p", drawing.rich(self.working()))]
        return self._on_paper(self.solved_scene(), lines)

    def _on_paper(self, scene: Child, below: Child) -> Node:
        prompt = el("p", drawing.rich(self.prompt), class_="gin-prompt")
        return el("div", prompt, drawing.figure(scene), below, class_="gin-on-paper")

    def __repr__(self) -> str:
        return f"<Exercise {self.id}>"


def check_version(version: object) -> None:
    """People write it by hand, so it may be in quotes, and a wrong one is told what to be."""
    try:
        EXERCISE.check_version(EXERCISE.version if version == str(EXERCISE.version) else version)
    except Damaged:
        advice = say("Write version = {version}.", version=EXERCISE.version)
        raise BadField("version", advice) from None
