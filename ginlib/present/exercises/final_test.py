"""The final test. Nothing is marked until the end, and a reload carries on where it stopped."""

from ginlib.course.drills import final_test
from ginlib.course.drills.final_test import Paper
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.drafts import Draft
from ginlib.course.exercises.skills import SKILLS
from ginlib.course.exercises.work import Step, Work
from ginlib.course.progress import mastery
from ginlib.course.progress.events import Event, step_of
from ginlib.course.progress.journal import journal_of, token
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.early import Subject
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises import results
from ginlib.present.exercises.question_view import Help, QuestionPresenter, Sitting
from ginlib.storage.formats import DRAFT
from ginlib.text.catalogue import say, say_n
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, Node, el


class FinalTest(QuestionPresenter):
    name = "final-test"
    help = Help(hints=False, verdicts=False, solutions=False)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.journal = journal_of(host.store)
        self._looking_at = ""  # the seed of an earlier test, whose result is on show

    def _papers(self) -> list[Paper]:
        return final_test.papers(self.journal.read().current)

    def _paper(self) -> Paper | None:
        papers = self._papers()
        earlier = (paper for paper in papers if paper.seed == self._looking_at)
        return next(earlier, papers[-1] if papers else None)

    def _key(self, name: str) -> str:
        return DRAFT.key(self.journal.read().current.id, f"answer.{name}")

    def sitting(self) -> Sitting | None:
        if (paper := self._paper()) is None or paper.next is None:
            return None
        exercise, key = final_test.question(paper.seed, paper.next), f"{paper.seed} {paper.next}"
        given = self.drafts.get(self._key("test-given"))  # which may still be changed
        stands = given and given.question == key and exercise.form.admits(given.picked)
        work = Work((given.picked,) if given and stands else ())
        return Sitting(exercise, work, key, self._key("test"))

    def keep(self, sitting: Sitting, step: Step) -> None:
        if not isinstance(step, Answer):
            return
        if step.cards or step.melds or step.numbers:
            self._move_on(sitting, step)
        else:  # an answer of one tap may be a slip of the thumb, so it waits for Next
            self.drafts.put(self._key("test-given"), Draft(sitting.key, step))
            self.focus("next")

    def on_start(self) -> None:
        self._looking_at = ""
        if self.sitting() is None:
            self.journal.note("test", seed=token(), length=final_test.length())
        self.focus("prompt")

    def on_result(self, seed: str) -> None:
        self._looking_at = seed
        self.focus("prompt")

    def on_next(self, number: int) -> None:
        """The number keeps a second tap, or a stale tab, from skipping the next question too."""
        paper, sitting = self._paper(), self.sitting()
        if paper and sitting and paper.next == number:
            self._move_on(sitting, self._answer_shown(sitting))

    def _answer_shown(self, sitting: Sitting) -> Answer | None:
        pad = self.pad(sitting)
        return pad.ready or pad.last

    def _move_on(self, sitting: Sitting, answer: Answer | None) -> None:
        paper, exercise = self._papers()[-1], sitting.exercise
        if answer:
            self.journal.record(exercise, answer, Work(), where=paper.where, number=paper.next)
        else:
            self.journal.note(
                "skip",
                exercise=exercise.id,
                skill=exercise.skill,
                question=exercise.values(),
                where=paper.where,
                number=paper.next,
            )
        self.drafts.remove(self._key("test-given"))
        self.drafts.remove(sitting.draft_key)
        self.focus("prompt")

    def subject(self) -> Subject:
        return Subject("test")

    def body(self) -> Child:
        try:
            paper, sitting = self._paper(), self.sitting()
        except GinError as error:  # the puzzles are downloaded at the first question on them
            again = ui.button(say("Try again"), do("start"), main=True)
            return [self.status(error.phrase, tone="bad"), ui.buttons(again)]
        if paper and sitting:
            main = self._question(paper, sitting)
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

    def _question(self, paper: Paper, sitting: Sitting) -> Child:
        place = say("Question {n} of {all}", n=len(paper.marked) + 1, all=paper.length)
        label = say("Next") if self._answer_shown(sitting) else say("Skip this one")
        onward = ui.button(label, do("next", paper.next))
        if sitting.work.answers:
            onward = ui.button(label, do("next", paper.next), main=True, data_key="next")
        finished = [each for each in self._papers() if each.next is None]
        dots = results.dots(
            ["done"] * len(paper.marked), min(paper.length, final_test.length()), place
        )
        return [
            el("div", el("span", place), dots, class_="gin-bar"),
            self.question(sitting, onward),
            ui.aside(ui.button(say("Back to your last result"), do("result", finished[-1].seed)))
            if finished
            else None,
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
            self._other_tests(paper),
        ]

    def _other_tests(self, shown: Paper) -> Child:
        """A new test takes nothing away: every result can be opened again."""
        papers = self._papers()
        others = [
            ui.button(
                say("Test {n}: {right} of {all}", n=n, right=each.right, all=len(each.marked)),
                do("result", each.seed),
            )
            for n, each in enumerate(papers, 1)
            if each.next is None and each.seed != shown.seed
        ]
        begun = papers[-1].next is not None
        onward = say("Carry on with the new test") if begun else say("Take a new test")
        return [
            ui.buttons(ui.button(onward, do("start"))),
            ui.drawer(say("Your other results"), ui.buttons(others)) if others else None,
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
