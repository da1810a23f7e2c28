"""Today's round. It is read from the journal, so a reload or another tab carries on with it."""

from dataclasses import dataclass, replace

from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.work import Step
from ginlib.course.games.deal import KeptDeal
from ginlib.course.games.saved import KeptDeals
from ginlib.course.progress.events import Event, work_on
from ginlib.course.progress.journal import journal_of
from ginlib.course.progress.mistakes import REVIEW, today
from ginlib.course.today.agenda import ROUND, Agenda
from ginlib.course.today.own_puzzles import OwnPuzzle, own_puzzle
from ginlib.course.today.questions import mix_up_in, question_on
from ginlib.present.core import controls as ui
from ginlib.present.core.early import Subject
from ginlib.present.core.keeping import troubles, whose
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises.question_view import QuestionPresenter, Sitting
from ginlib.present.table.posed import Posed
from ginlib.present.today import view
from ginlib.storage.formats import DRAFT, KEPT_DEAL
from ginlib.text.catalogue import say
from ginlib.text.markup import Child

_LATEST_DEALS = 5  # that the round waits for, if the coach has yet to go through them
_AT_ONCE = 4  # decisions judged between two redraws


@dataclass(frozen=True)
class Asked:
    """It stays on the screen until Next, whatever falls due meanwhile."""

    name: str  # of the mistake
    day: int
    exercise: Exercise | None = None
    puzzle: OwnPuzzle | None = None
    posed: Posed | None = None


class Today(QuestionPresenter):
    name = "today"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.journal = journal_of(host.store)
        self._take_over()

    def _take_over(self) -> None:
        self._deals = KeptDeals(self.host.store, self.journal.read().current.id)
        self._asked: Asked | None = None
        self._unaskable: set[str] = set()
        self._extra: tuple[int, int] | None = None  # the day and the start of a further round
        self._known: tuple[object, Agenda] | None = None

    def _agenda(self, day: int) -> Agenda:
        learner = self.journal.read().current
        deals = self.host.store.revision(KEPT_DEAL.key(learner.id))
        state = day, len(learner.events), deals, len(self._unaskable)
        if not self._known or self._known[0] != state:
            self._known = state, Agenda(learner, self._deals.all(), day, without=self._unaskable)
        return self._known[1]

    def now(self) -> tuple[Agenda, Asked | None]:
        if self._deals.learner != self.journal.read().current.id:
            self._take_over()
        if asked := self._asked:
            if asked.name in (agenda := self._agenda(asked.day)).work:
                return agenda, asked
            # A page that was left open overnight keeps its question, as one of the new day's.
            if asked.name in (agenda := self._agenda(today())).waiting():
                self._asked = replace(asked, day=agenda.day)
                return agenda, self._asked
        self._asked = None
        while not self._asked and (name := self._next_up(agenda := self._agenda(today()))):
            if not (asked := self._ask(name, agenda)):
                self._unaskable.add(name)
            self._asked = asked
        return agenda, self._asked

    def _next_up(self, agenda: Agenda) -> str | None:
        over, waiting = len(agenda.results()), agenda.waiting()
        if not waiting or self._unjudged():
            return None
        rested = over and not over % ROUND and self._extra != (agenda.day, over)
        return None if rested and waiting[0] not in agenda.work else waiting[0]

    def _unjudged(self) -> list[KeptDeal]:
        return [each for each in self._deals.all()[-_LATEST_DEALS:] if each.verdicts is None]

    def _ask(self, name: str, agenda: Agenda) -> Asked | None:
        if name in agenda.moves:
            puzzle = own_puzzle(*agenda.moves[name])
            return Asked(name, agenda.day, None, puzzle, view.posed(puzzle)) if puzzle else None
        begun = {each.get("exercise") for each in agenda.work.get(name, ())}
        met = self.journal.read().current.marks.met - begun
        exercise = question_on(agenda.mistakes[name], agenda.day, met)
        return Asked(name, agenda.day, exercise) if exercise else None

    def sitting(self) -> Sitting | None:
        agenda, asked = self.now()
        if not asked or not asked.exercise:
            return None
        work = work_on(asked.exercise, agenda.work.get(asked.name, ()))
        draft_key = DRAFT.key(self._deals.learner, f"answer.{REVIEW}")
        return Sitting(asked.exercise, work, REVIEW, draft_key)

    def keep(self, sitting: Sitting, step: Step) -> None:
        if asked := self._asked:
            self.journal.record(sitting.exercise, step, sitting.work, **_place(asked))
            if self.is_over(replace(sitting, work=sitting.work.after(step))):
                self.focus("next")

    def on_posed(self, position: str, action: str, *arguments: object) -> None:
        agenda, asked = self.now()
        if not asked or not (posed := asked.posed) or asked.name in agenda.work:
            return
        if posed.act(position, action, *arguments):
            tried = {"move": str(posed.answer), "right": posed.correct, "unaided": True}
            self.journal.note("retry", learner=None, **tried, **_place(asked))
            self.focus("action-1")

    def on_next(self) -> None:
        agenda, asked = self.now()
        if asked and asked.name in agenda.results():
            self._asked = None
            self.focus("prompt")

    def on_more(self) -> None:
        agenda, _ = self.now()
        self._extra = agenda.day, len(agenda.results())
        self.focus("prompt")

    def on_judge(self) -> None:
        self.now()
        for deal in self._unjudged()[-1:]:
            self._deals.judge(deal, _AT_ONCE)

    def subject(self) -> Subject:
        return Subject("did")  # every event

    def body(self) -> Child:
        agenda, asked = self.now()
        if asked:
            main = self._question(agenda, asked)
        elif self._unjudged():
            main = view.judging(self.status)
        else:
            main = view.at_rest(self.host, agenda, self.status)
        return [main, whose(self.host), troubles(self.host, *self._deals.troubles())]

    def _question(self, agenda: Agenda, asked: Asked) -> Child:
        onward = []
        if asked.name in agenda.results():
            onward = [ui.button(say("Next"), do("next"), main=True, data_key="next")]
        dots = view.dots(agenda, asked.name)
        if asked.puzzle and asked.posed:
            _show_answer(asked.posed, agenda.work.get(asked.name, []))
            return asked.posed.drawn(view.top(asked.puzzle, dots), self.status, onward)
        sitting, mix_up = self.sitting(), mix_up_in(agenda.mistakes[asked.name])
        return [view.bar(bool(mix_up), dots), self.question(sitting, onward)] if sitting else None


def _place(asked: Asked) -> dict[str, object]:
    return {"where": REVIEW, "about": asked.name, "asked_on": asked.day}


def _show_answer(posed: Posed, events: list[Event]) -> None:
    """One that was given in another tab."""
    if events and not posed.answer:
        moves = posed.own_view().legal_moves()
        posed.answer = next((each for each in moves if str(each) == events[0].get("move")), None)
