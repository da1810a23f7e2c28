"""Asks one question. The exercise, the drill, the final test and an assignment are built on it."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.drafts import answer_drafts
from ginlib.course.exercises.exercise import Exercise, Verdict
from ginlib.course.exercises.work import Step, Work
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.keeping import warnings
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.exercises.answer_pad import AnswerPad
from ginlib.rules.cards import Card
from ginlib.text.catalogue import Series, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el

MOST_SUSPECTS = 3  # a longer list of what it might have been helps nobody


@dataclass(frozen=True)
class Help:
    """What a learner may see."""

    hints: bool = True
    verdicts: bool = True  # without them an answer is only saved, and may be changed
    solutions: bool = True


@dataclass(frozen=True)
class Sitting:
    """A question, and what this learner has done with it so far."""

    exercise: Exercise
    work: Work
    key: str = ""  # whatever else makes it another sitting, such as who the learner is
    draft_key: str = "unfinished.answer"  # where an answer that is half made is stored

    @property
    def verdict(self) -> Verdict | None:
        return self.exercise.check(self.work.answers[-1]) if self.work.answers else None

    @property
    def solved(self) -> bool:
        return bool(self.work.answers) and self.exercise.is_right(self.work.answers[-1])


class QuestionPresenter(Presenter):
    """A subclass says what is asked now, keeps each step, and puts `question()` in its body."""

    help = Help()

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.drafts = answer_drafts(host.store)

    @abstractmethod
    def sitting(self) -> Sitting | None:
        """`None` while no question is asked: taps then do nothing."""

    @abstractmethod
    def keep(self, sitting: Sitting, step: Step) -> None:
        """Save a step, so that the next `sitting()` shows it."""

    def is_over(self, sitting: Sitting) -> bool:
        return sitting.work.shown or (self.help.verdicts and sitting.solved)

    def pad(self, sitting: Sitting) -> AnswerPad:
        """What is tapped and typed now. It is read from the store, so every view shows the same."""
        exercise, work = sitting.exercise, sitting.work
        question = f"{exercise.id} {sitting.key} {work.restarts}"
        last = work.answers[-1] if work.answers else None
        return AnswerPad(exercise.form, question, last, self.drafts.get(sitting.draft_key))

    @contextmanager
    def _changing(self, sitting: Sitting) -> Iterator[AnswerPad]:
        yield (pad := self.pad(sitting))
        if draft := pad.draft():
            self.drafts.put(sitting.draft_key, draft)
        else:
            self.drafts.remove(sitting.draft_key)

    def _open(self) -> Sitting | None:
        """A tap that was queued, or made in a stale tab, may find the question already over."""
        sitting = self.sitting()
        return None if sitting is None or self.is_over(sitting) else sitting

    def _give(self, sitting: Sitting, answer: Answer) -> None:
        form, ticked = sitting.exercise.form, self.pad(sitting).selected
        if not form.admits(answer):
            return
        if (answer,) != sitting.work.answers[-1:]:  # a double tap is one attempt
            self.keep(sitting, answer)
        self.drafts.remove(sitting.draft_key)
        if form.tap == "notes" and (after := self._open()) and after.key == sitting.key:
            with self._changing(after) as pad:
                pad.selected = ticked

    def on_tap(self, code: str) -> None:
        if sitting := self._open():
            with self._changing(sitting) as pad:
                pad.tap(Card(code))

    def on_group(self) -> None:
        if (sitting := self._open()) and sitting.exercise.form.tap == "groups":
            with self._changing(sitting) as pad:
                pad.group()

    def on_type(self, typed: Mapping[str, str]) -> None:
        if sitting := self._open():
            with self._changing(sitting) as pad:
                pad.type(typed)

    def on_choose(self, choice: str) -> None:
        if not (sitting := self._open()) or choice not in sitting.exercise.form.choices:
            return
        if sitting.exercise.form.chooses_first:
            with self._changing(sitting) as pad:
                pad.choice = choice
        else:
            self._give(sitting, Answer(choice=choice))

    def on_nothing(self) -> None:
        if sitting := self._open():
            self._give(sitting, Answer())

    def on_check(self, typed: Mapping[str, str] | None = None) -> None:
        if sitting := self._open():
            if typed:
                self.on_type(typed)
            self._give(sitting, self.pad(sitting).answer())

    def on_hint(self, number: int | None = None) -> None:
        """With its number, a hint that was asked for in two tabs is given once."""
        sitting = self._open()
        if sitting and self._hints_left(sitting) and number in (None, sitting.work.hints + 1):
            self.keep(sitting, "hint")

    def on_solution(self) -> None:
        if (sitting := self._open()) and self.help.solutions and not self._hints_left(sitting):
            self.keep(sitting, "solution")
            self.drafts.remove(sitting.draft_key)

    def _hints_left(self, sitting: Sitting) -> bool:
        used = sitting.work.hints
        return self.help.hints and (not used or used < len(sitting.exercise.hints))

    def question(self, sitting: Sitting, *more: Child) -> Child:
        """Prompt, cards, controls and status. `more` goes into the last row, beside Hint."""
        exercise = sitting.exercise
        prompt = el("p", rich(exercise.prompt), class_="gin-prompt", data_key="prompt")
        if self.is_over(sitting):
            scene, controls, helps = self._final_scene(sitting), None, None
        else:
            pad = self.pad(sitting)
            check = say("Check") if self.help.verdicts else say("Answer")
            scene, controls = exercise.scene(pad.hand()), pad.controls(check)
            helps = self._help_button(sitting)
        last_row = ui.aside(helps, more)
        unreadable = warnings(*self.drafts.troubles(sitting.draft_key))
        return [prompt, ui.baize(scene), controls, self._status(sitting), last_row, unreadable]

    def _final_scene(self, sitting: Sitting) -> Child:
        if not self.help.solutions:
            return sitting.exercise.scene()
        return sitting.exercise.solved_scene(sitting.work.answers[-1] if sitting.solved else None)

    def _help_button(self, sitting: Sitting) -> Node | None:
        if self._hints_left(sitting):
            label = say("Another hint") if sitting.work.hints else say("Hint")
            return ui.button(label, do("hint", sitting.work.hints + 1), data_key="help")
        if self.help.solutions:
            return ui.button(say("Show the solution"), do("solution"), data_key="help")
        return None

    def _status(self, sitting: Sitting) -> Node:
        exercise, work = sitting.exercise, sitting.work
        if self.is_over(sitting) and sitting.solved:
            answer = work.answers[-1]
            given = say("Your answer: {answer}", answer=exercise.wording_of(answer))
            working: list[object] = [*exercise.working(answer)] if self.help.solutions else [given]
            if self.help.solutions and answer.choice and not answer.numbers:
                working.insert(0, el("strong", rich(exercise.wording_of(answer))))
            return self.status(headline(say("Right!"), "right"), *working, tone="good")
        if work.shown:
            answer_line = say("Answer: {answer}", answer=exercise.wording_of(exercise.solution))
            return self.status(el("strong", rich(answer_line)), *exercise.working())
        hints = [
            el("span", rich(say("Hint {n}: {hint}", n=n, hint=hint)), class_="gin-hint")
            for n, hint in enumerate(exercise.hints[: work.hints] if work.hints else [], start=1)
        ]
        if work.answers and not self.help.verdicts:
            return self.status(*self._unmarked(sitting), *hints)
        if verdict := sitting.verdict:
            lines = [
                headline(say("Not yet."), "wrong"),
                verdict.reason,
                diagnosis(self.host, verdict),
            ]
            return self.status(*lines, *hints, tone="bad")
        return self.status(*hints)

    def _unmarked(self, sitting: Sitting) -> list[object]:
        given = sitting.exercise.wording_of(sitting.work.answers[-1])
        if self.host.store.trouble:
            lines: list[object] = [say("Your answer: {answer}", answer=given)]
        else:
            lines = [say("Saved: {answer}", answer=given)]
        if self.pad(sitting).changed:
            lines.append(say("Your change is not saved yet: press Answer."))
        return lines


def headline(words: object, mark: str) -> Node:
    """`mark` is right or wrong: a tick or a cross, so that colour does not tell it alone."""
    return el("strong", rich(words), class_=f"gin-verdict gin-{mark}")


def diagnosis(host: Host, verdict: Verdict) -> Node | None:
    """The mix-up that gives this answer, with a link to where the book teaches the rule."""
    links = [book_link(host, each.title, each.page, each.label) for each in verdict.suspects]
    if known := verdict.misconception:
        words = say("Likely mix-up: {title}. {rule}", title=links[0], rule=known.explanation)
    elif 0 < len(links) <= MOST_SUSPECTS:
        words = say(
            "More than one mix-up gives this answer. It could be any of: {titles}.",
            titles=Series(tuple(links), "; "),
        )
    else:
        return None
    return el("span", rich(words), class_="gin-diagnosis")
