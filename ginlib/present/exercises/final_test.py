"""The final test. Nothing is marked until the end, and a reload carries on where it stopped."""

from ginlib.course.drills import final_test
from ginlib.course.drills.final_test import Paper
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.skills import SKILLS
from ginlib.course.exercises.work import Step, Work
from ginlib.course.progress import mastery
from ginlib.course.progress.events import Event, step_of
from ginlib.course.progress.journal import journal_of, token
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises import results
from ginlib.present.exercises.question_view import Help, QuestionPresenter, Sitting
from ginlib.text.catalogue import say, say_n
from ginlib.text.markup import Child, Node, el


class FinalTest(QuestionPresenter):
    name = "final-test"
    help = Help(hints=False, verdicts=False, solutions=False)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.journal = journal_of(host.store)
        self._given: dict[str, Work] = {}  # the answer that may still be changed

    def _paper(self) -> Paper | None:
        return next(reversed(final_test.papers(self.journal.read().current)), None)

    def sitting(self) -> Sitting | None:
        if (paper := self._paper()) is None or paper.next is None:
            return None
        key = f"{paper.seed} {paper.next}"
        return Sitting(
            final_test.question(paper.seed, paper.next), self._given.get(key, Work()), key
        )

    def keep(self, sitting: Sitting, step: Step) -> None:
        self._given = {sitting.key: Work().after(step)}
        paper = self._paper()
        # An answer of one tap waits for Next, or a double tap would answer two questions.
        if isinstance(step, Answer) and (step.cards or step.melds or step.numbers) and paper:
            self.on_next(paper.next or 0)
        else:
            self.focus("next")

    def on_start(self) -> None:
        if self.sitting() is None:
            self.journal.note("test", seed=token(), length=final_test.length())
        self.focus("prompt")

    def on_next(self, number: int) -> None:
        """The number keeps a double tap from skipping the next question too."""
        paper, sitting = self._paper(), self.sitting()
        if not (paper and sitting and paper.next == number):
            return
        exercise, where = sitting.exercise, paper.where
        if sitting.work.answers:
            self.journal.record(
                exercise, sitting.work.answers[0], Work(), where=where, number=number
            )
        else:
            self.journal.note(
                "skip",
                exercise=exercise.id,
                skill=exercise.skill,
                question=exercise.values(),
                where=where,
                number=number,
            )
        self.focus("prompt")

    def body(self) -> Child:
        paper, sitting = self._paper(), self.sitting()
        if paper and sitting:
            main = self._asking(paper, sitting)
        else:
            main = self._marked(paper) if paper else self._cover()
        return [main, whose(self.host), troubles(self.host)]

    def _cover(self) -> Child:
        count = say_n(
            "{n} question on the whole course.",
            "{n} questions on the whole course.",
            final_test.length(),
        )
        return [
            el("p", count, class_="gin-prompt", data_key="prompt"),
            el("p", say("There are no hints, and no clock. You see your marks at the end.")),
            self.status(),
            ui.buttons(ui.button(say("Start the test"), do("start"), main=True)),
        ]

    def _asking(self, paper: Paper, sitting: Sitting) -> Child:
        place = say("Question {n} of {all}", n=len(paper.marked) + 1, all=paper.length)
        onward = None
        if not sitting.work.answers:
            onward = ui.button(say("Skip this one"), do("next", paper.next))
        elif not self.is_changed(sitting):
            onward = ui.button(say("Next"), do("next", paper.next), main=True, data_key="next")
        dots = results.dots(
            ["done"] * len(paper.marked), min(paper.length, final_test.length()), place
        )
        return [
            el("div", el("span", place), dots, class_="gin-bar"),
            self.question(sitting, onward),
        ]

    def _marked(self, paper: Paper) -> Child:
        events = list(paper.marked.values())
        score = say("{n} of {all} right.", n=paper.right, all=len(events))
        good = mastery.is_good(paper.right, len(events))
        advice = say("You know the rules.") if good else say("Tap a skill to reread its chapter.")
        missed = [
            self._missed(n, event) for n, event in paper.marked.items() if not event.get("right")
        ]
        return [
            el("p", say("Your result"), class_="gin-prompt", data_key="prompt"),
            self.status(el("strong", score), advice, tone="good" if good else "plain"),
            el("ul", [self._skill_row(slug, events) for slug in SKILLS], class_="gin-rows"),
            results.mix_up_list(self.host, mastery.mix_ups(events)),
            results.section(say("Questions to go over"), el("div", missed)) if missed else None,
            ui.buttons(ui.button(say("Take a new test"), do("start"))),
        ]

    def _skill_row(self, slug: str, events: list[Event]) -> Node | None:
        if not (marks := [bool(event.get("right")) for event in events if event["skill"] == slug]):
            return None
        score = say("{n} of {all} right.", n=sum(marks), all=len(marks))
        link = book_link(self.host, SKILLS[slug].title, SKILLS[slug].page)
        return el("li", link, results.dots(results.marks_of(marks), len(marks), score))

    def _missed(self, number: int, event: Event) -> Node | None:
        if (exercise := mastery.asked_in(event)) is None:
            return None
        answer = step_of(event)
        if isinstance(answer, Answer) and exercise.form.admits(answer):
            given = say("Your answer: {answer}", answer=exercise.wording_of(answer))
        else:
            given = say("You skipped this one.")
        label = say("Question {n}: {skill}", n=number + 1, skill=SKILLS[exercise.skill].title)
        return ui.drawer(label, exercise.draw_key(), ui.note(given))
