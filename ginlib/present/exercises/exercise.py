"""One of the book's exercises. Its state is read from the journal, so a reload restores it."""

from collections.abc import Hashable, Iterable
from zlib import crc32

from ginlib.course.exercises.files import exercise_named
from ginlib.course.exercises.work import Step, Work
from ginlib.course.progress.journal import journal_of
from ginlib.present.core import controls as ui
from ginlib.present.core.early import Likely, Subject, digest_of
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises import early
from ginlib.present.exercises.question_view import QuestionPresenter, Sitting
from ginlib.storage.formats import DRAFT
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node

_ONLY_WORDS = ("prompt", "hints", "moral", "level", "version")


class Exercise(QuestionPresenter):
    name = "exercise"

    def __init__(self, host: Host, id: str) -> None:
        super().__init__(host)
        self.exercise, self.journal = exercise_named(id), journal_of(host.store)

    def sitting(self) -> Sitting:
        learner = self.journal.read().current
        name = f"answer.{crc32(self.exercise.id.encode()):08x}"  # an id need not be fit for a key
        work = learner.work(self.exercise)
        return Sitting(self.exercise, work, learner.id, DRAFT.key(learner.id, name))

    def keep(self, sitting: Sitting, step: Step) -> None:
        self.journal.record(self.exercise, step, sitting.work)

    def on_again(self) -> None:
        if self.is_over(sitting := self.sitting()):
            self.keep(sitting, "again")
            self.focus("prompt")

    def foresee(self) -> Iterable[str | Likely]:
        sitting = self.sitting()
        if sitting.work != Work():  # a verdict or a hint changes no later reply
            return ()
        return early.likely_taps(self.exercise, self.pad(sitting).groups)

    def situation(self) -> Hashable:
        sitting = self.sitting()
        if self.is_over(sitting):
            return "over"
        return self.pad(sitting).groups if self.exercise.form.tap == "groups" else ()

    def outline(self) -> Node:
        view = self.view()
        return view if self.situation() == "over" else early.in_parts(view)

    def subject(self) -> Subject:
        asked = {k: v for k, v in self.exercise.values().items() if k not in _ONLY_WORDS}
        return Subject(self.exercise.id, digest_of(asked))

    def spoken_name(self) -> Phrase:
        return self.exercise.prompt

    def view(self) -> Node:
        return super().view().having(data_exercise=self.exercise.id)

    def body(self) -> Child:
        sitting = self.sitting()
        again = ui.button(say("Do it again"), do("again")) if self.is_over(sitting) else None
        return [
            self.question(sitting, again, whose(self.host)),
            troubles(self.host),
        ]
