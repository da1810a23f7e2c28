"""A pupil opens an assignment, answers it and hands it in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ginlib.course.classroom import assignment as formats
from ginlib.course.classroom.hand_in import (
    HandIn,
    Program,
    Response,
    local_time,
    write_hand_in,
    write_hand_in_code,
)
from ginlib.course.classroom.saved import PAPERS, Paper, papers
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.work import Step, Work
from ginlib.course.gradebook import names
from ginlib.course.progress.journal import LONGEST_NAME
from ginlib.present.classroom import parts
from ginlib.present.classroom.links import linked_assignment, pasted_assignment
from ginlib.present.classroom.marked_paper import solutions, tally
from ginlib.present.classroom.task_desk import TaskDesk
from ginlib.present.core import controls as ui
from ginlib.present.core.keeping import warnings
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises import results
from ginlib.present.exercises.question_view import Help, QuestionPresenter, Sitting
from ginlib.storage.files import write_whole
from ginlib.storage.store import FolderStore
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.drawing import rich
from ginlib.text.errors import GinError, Unreadable
from ginlib.text.markup import Child, Node, el
from ginlib.text.typed import tidy_name

HOW_MARKED = {
    "first": say("Your first answer to each question counts."),
    "best": say("You may try each question until you get it right."),
    "last": say("Nothing is checked until you hand in. Your last answer counts."),
}
_TASKS = say("In a Python task, check your code as often as you like. What you hand in counts.")
_NOT_KEPT = say("Your answers cannot be kept on this device. Hand in before you leave this page.")
_RECEIPT_NOT_KEPT = say(
    "Your answers cannot be kept on this device. Make sure that you have the file or the code "
    "before you leave this page."
)


class Assignment(QuestionPresenter):
    name = "assignment"

    def __init__(self, host: Host, link: str = "") -> None:
        super().__init__(host)
        self.papers = papers(host.store)
        self.desk = TaskDesk()
        self.opened: formats.Assignment | None = None
        # Laptops are shared, so after a reload nobody is at work until they say who they are.
        self._at_work = ""
        self._place: int | None = 1  # None: the receipt is on show
        self._last_call = False  # Hand in is asking about answers that were not given
        self._newcomer: tuple[str, str] | None = None  # who is being asked about a namesake
        self._news: Phrase | None = None
        try:
            self.opened = pasted_assignment(link) if link else linked_assignment(host)
        except GinError as error:
            self.problem = error.phrase

    def act(self, message: Mapping[str, Any]) -> None:
        self._news = None
        super().act(message)

    def paper(self) -> Paper | None:
        return self.papers.get(self._at_work) if self._at_work else None

    def _on_show(self) -> tuple[Paper, int] | None:
        """The paper and the place, while the pupil is at a question or a task."""
        if (paper := self.paper()) is None or paper.closed or not self._place or self._last_call:
            return None
        return paper, self._place

    def sitting(self) -> Sitting | None:
        shown = self._on_show()
        return _sitting(*shown) if shown and not _program(*shown) else None

    def keep(self, sitting: Sitting, step: Step) -> None:
        if (paper := self.paper()) and self._place:
            self.papers.put(self._at_work, paper.after(self._place, step))
            after = self.sitting()
            if step != "hint" and after and (self.is_over(after) or not self.help.verdicts):
                self.focus("next")

    def _not_given(self, paper: Paper) -> dict[int, Answer | None]:
        """By place, each answer that is tapped or typed and not given. None: it is not whole."""
        sittings = {each.place: _sitting(paper, each.place) for each in paper.work.responses}
        pads = {n: self.pad(each) for n, each in sittings.items() if not self.is_over(each)}
        return {} if paper.closed else {n: pad.ready for n, pad in pads.items() if pad.changed}

    def _is_free(self, sitting: Sitting) -> bool:
        """Whether an answer may be given unasked. A first attempt that is checked never is."""
        return bool(sitting.work.answers) or not self.help.verdicts

    def _give_drafts(self, answers: Mapping[int, Answer | None]) -> None:
        for place, answer in answers.items():
            if answer and (paper := self.paper()):
                self.papers.put(self._at_work, paper.after(place, answer))
                self.drafts.remove(_sitting(paper, place).draft_key)

    def _leave_question(self) -> None:
        if self._place and (sitting := self._open()) and self._is_free(sitting):
            self._give_drafts({self._place: self.pad(sitting).ready})
        self._last_call = False
        self._end_run()

    # Python tasks

    def on_write(self, key: str, task: str, text: str) -> None:
        if paper := self.papers.get(key):
            self.papers.put(key, self.desk.write(paper, task, text))

    def on_run(self) -> None:
        shown = self._on_show()
        if shown and (program := _program(*shown)) and (run := self.desk.check(shown[0], program)):
            self._effects.append(run.effect())

    def on_ran(self, number: int, result: Mapping[str, Any]) -> None:
        if paper := self.paper():
            self.papers.put(self._at_work, self.desk.hear(paper, number, result))

    def on_stop(self) -> None:
        self._end_run()
        self.focus("check")

    def _end_run(self) -> None:
        if (run := self.desk.run) and run.running:
            run.ending = "stopped"
            self._effects.append({"kind": "stop"})

    # Who is working on what

    def on_paste(self, typed: Mapping[str, str]) -> None:
        self.opened = pasted_assignment(typed["link"])
        self.forget_link()
        self.focus("prompt")

    def on_file(self, files: Sequence[Mapping[str, Any]]) -> None:
        self.opened = parts.uploaded_assignment(files) or self.opened
        self.forget_link()
        self.focus("prompt")

    def on_start(self, typed: Mapping[str, str]) -> None:
        if self.opened is None or self.paper():
            return
        name, pupil_id = _name(typed["name"]), _short(typed["pupil_id"])
        for key, paper in self.papers.all(f"{PAPERS}{self.opened.id}.").items():
            if pupil_id and formats.same_id(paper.work.pupil_id) == formats.same_id(pupil_id):
                if formats.same_id(paper.work.name) != formats.same_id(name):
                    raise Unreadable(
                        say(
                            "{name} has started here with that number. If that is you, tap the "
                            "name. If not, check your number, or leave it out.",
                            name=paper.work.name,
                        )
                    )
                self.on_resume(key)
                return
        self._newcomer = name, pupil_id
        if self._namesakes():
            self.focus("prompt")
        else:
            self.on_start_anew()

    def _namesakes(self) -> dict[str, Paper]:
        """Papers here that may be the newcomer's own. Two different numbers are two pupils."""
        if not (self.opened and self._newcomer):
            return {}
        name, pupil_id = self._newcomer
        return {
            key: paper
            for key, paper in self.papers.all(f"{PAPERS}{self.opened.id}.").items()
            if names.loose(paper.work.name) == names.loose(name)
            and not (pupil_id and paper.work.typed_id)
        }

    def on_start_anew(self) -> None:
        if self.opened and self._newcomer:
            paper = Paper(HandIn.blank(self.opened, *self._newcomer))
            self.papers.put(paper.key, paper)
            self.on_resume(paper.key)

    def on_resume(self, key: str) -> None:
        if paper := self.papers.get(key):
            if self.opened is None:
                self.forget_link()
            self._at_work, self.opened, self._newcomer = key, paper.work.assignment, None
            verdicts = self.opened.marking != "last"
            self.help = Help(hints=self.opened.hints, verdicts=verdicts, solutions=False)
            answered = paper.work.answered_places
            waiting = (n for n in range(1, self.opened.worth + 1) if n not in answered)
            done = paper.handed_in and not paper.changed
            self._place = next(iter(self._not_given(paper)), None if done else next(waiting, 1))
            self.focus("prompt")

    def on_leave(self) -> None:
        self._leave_question()
        self._at_work, self._newcomer = "", None
        self.focus("prompt")

    def on_close(self) -> None:
        self._at_work, self.opened, self._newcomer = "", None, None
        self.forget_link()
        self.focus("prompt")

    def on_go(self, place: int) -> None:
        if (paper := self.paper()) and 1 <= place <= paper.work.assignment.worth:
            self._leave_question()
            self._place = place
            self.focus("prompt")

    def on_rename(self, typed: Mapping[str, str]) -> None:
        if (paper := self.paper()) and (name := _name(typed["name"])) != paper.work.name:
            self.papers.put(self._at_work, paper.renamed(name))
            self.on_deliver()

    # Handing in

    def _handed(self) -> Paper | None:
        """The paper, with whatever another tab may have added now handed in too."""
        if paper := self.paper():
            self.papers.put(self._at_work, paper := paper.handed())
        return paper

    def on_hand_in(self) -> None:
        """The answer on show goes with it, as the button says. Any other is asked about."""
        if not (paper := self.paper()):
            return
        self._end_run()
        if any(
            not answer or not (place == self._place or self._is_free(_sitting(paper, place)))
            for place, answer in self._not_given(paper).items()
        ):
            self._last_call = True
            self.focus("prompt")
        else:
            self.on_give_all()

    def on_give_all(self) -> None:
        if paper := self.paper():
            self._give_drafts(self._not_given(paper))
            self.on_deliver()

    def on_deliver(self) -> None:
        if not (paper := self._handed()):
            return
        file, text = paper.work.file_name, write_hand_in(paper.work)
        self._place, self._last_call = None, False
        self.download(file, text)
        self.focus("prompt")
        if isinstance(self.host.store, FolderStore):
            try:
                write_whole(self.host.store.folder.parent / file, text.encode())
            except (OSError, UnicodeError):
                self._news = say("The file could not be written beside this notebook.")
            else:
                self._news = say("Your file is {file}, beside this notebook.", file=file)

    def on_copy(self) -> None:
        if paper := self._handed():
            self.copy(
                write_hand_in_code(paper.work),
                say("Copied. Paste the code into a message to your teacher."),
            )

    def on_solutions(self) -> None:
        if (paper := self.paper()) and paper.handed_in:
            if paper.changed:
                self.on_deliver()
            self.papers.put(self._at_work, replace(self._handed() or paper, closed=True))
            for key in self.drafts.all(_drafts_of(paper)):
                self.drafts.remove(key)
            self.focus("solutions")

    # Drawing

    def body(self) -> Child:
        paper = self.paper()
        if shown := self._on_show():
            screen = self._place_on_show(*shown)
        elif paper and self._last_call and not paper.closed:
            screen = self._before_hand_in(paper)
        elif paper:
            screen = self._receipt(paper)
        elif namesakes := self._namesakes():
            screen = self._is_that_you(namesakes)
        else:
            screen = self._cover(self.opened) if self.opened else self._opening()
        return [screen, self.keeping(paper)]

    def keeping(self, paper: Paper | None) -> Child:
        """What stands in the way of keeping the work."""
        at_receipt = paper and (paper.closed or not (self._place or self._last_call))
        not_kept = _RECEIPT_NOT_KEPT if at_receipt else _NOT_KEPT
        return warnings(self.host.store.trouble and not_kept, *self.papers.troubles(PAPERS))

    def way_out(self, paper: Paper) -> Child:
        return ui.button(say("Not {name}?", name=paper.work.name), do("leave"))

    def _opening(self) -> Child:
        ask = parts.headline(say("Open the link or the file that your teacher gave you."))
        return [parts.until_live(ask, parts.opener()), self.status(), self._started("")]

    def _started(self, start: str) -> Node | None:
        found = self.papers.all(PAPERS + start)
        heading = say("Started here? Tap your name.")
        return results.section(heading, _tiles(found, titled=not start)) if found else None

    def _is_that_you(self, namesakes: Mapping[str, Paper]) -> Child:
        return [
            parts.headline(
                say("Somebody with your name has started here. If it is you, tap the name.")
            ),
            _tiles(namesakes, titled=False),
            self.status(),
            ui.buttons(ui.button(say("I am somebody else: start anew"), do("start_anew"))),
            ui.aside(ui.button(say("Back"), do("leave"))),
        ]

    def _cover(self, assignment: formats.Assignment) -> Child:
        started = self._started(f"{assignment.id}.")
        fields = [
            ui.text_field(say("First name and surname"), "name", autocapitalize="words"),
            ui.text_field(say("School number or login (optional)"), "pupil_id"),
        ]
        marking = HOW_MARKED[assignment.marking] if assignment.length else None
        form = ui.stacked_form(do("start"), fields, ui.submit(say("Start")))
        return [
            parts.headline(assignment.title),
            el("p", rich(parts.summary(assignment)), " ", marking),
            el("p", _TASKS) if assignment.tasks else None,
            started,
            results.section(say("Somebody new?"), form) if started else form,
            self.status(),
            ui.aside(ui.button(say("Open another assignment"), do("close"))),
        ]

    def _place_on_show(self, paper: Paper, place: int) -> Child:
        work, last, sitting = paper.work, paper.work.assignment.worth, self.sitting()
        where = say("Question {n} of {all}", n=place, all=last)
        answered = work.answered_places
        marks = ["done" if n in answered else "open" for n in range(1, last + 1)]
        ready = sitting and not self.is_over(sitting) and self.pad(sitting).ready
        words = say("Hand in with this answer") if ready else say("Hand in")
        program = _program(paper, place)
        main = not program or program.claims_pass  # until then, Check is
        if place == last:
            onward = ui.button(words, do("hand_in"), main=main, data_key="next")
        elif place in answered:
            onward = ui.button(say("Next"), do("go", place + 1), main=main, data_key="next")
        else:
            free = ready and sitting and self._is_free(sitting)
            onward = ui.button(say("Next") if free else say("Skip for now"), do("go", place + 1))
        changed = say("You have changed your work. Hand it in again.")
        return [
            el("div", where, results.dots(marks, len(marks), tally(work)), class_="gin-bar"),
            self.desk.draw(self, paper, program, onward) if program else None,
            self._question(work, sitting, onward) if sitting else None,
            warnings(changed if paper.changed else None),
            ui.drawer(say("All questions"), _places(work, place)),
            ui.aside(
                ui.button(words, do("hand_in")) if place < last else None,
                self.way_out(paper),
            ),
        ]

    def _question(self, work: HandIn, sitting: Sitting, onward: Node) -> Child:
        tried = sitting.work.answers
        slipped = (
            work.assignment.marking == "first" and tried and not sitting.exercise.is_right(tried[0])
        )
        practice = say("Your first answer is the one that counts. Other tries are for practice.")
        return [
            parts.other_rules(sitting.exercise, work.assignment),
            self.question(sitting, onward),
            ui.note(practice) if slipped else None,
        ]

    def _before_hand_in(self, paper: Paper) -> Child:
        drafts = self._not_given(paper)
        tiles = [_draft_tile(paper.work.responses[n - 1], answer) for n, answer in drafts.items()]
        with_them = ui.button(say("Hand in with these answers"), do("give_all"), main=True)
        return [
            parts.headline(
                say("Not handed in yet: you began these answers, and did not give them.")
            ),
            # At the top, so that neither is where Hand in was.
            ui.buttons(
                with_them if any(drafts.values()) else None,
                ui.button(say("Hand in without them"), do("deliver")),
            ),
            parts.tiles(tiles),
            self.status(HOW_MARKED[paper.work.assignment.marking]),
        ]

    def _receipt(self, paper: Paper) -> Child:
        work = paper.work
        send = say("Your teacher does not have it yet: send them the file, or the code.")
        rename = ui.text_field(say("First name and surname"), "name", work.name)
        return [
            parts.headline(say("{title}: {name}", title=work.assignment.title, name=_who(work))),
            self.status(el("strong", tally(work)), send, self._news, tone="good"),
            ui.buttons(
                ui.button(say("Copy the code"), do("copy"), main=True),
                ui.button(say("Save the file again"), do("deliver")),
            ),
            parts.text_area(
                say("Your hand-in code") if work.programs else say("Your code"),
                "code",
                write_hand_in_code(work),
                readonly=True,
            ),
            solutions(self.host, work) if paper.closed else _still_open(work),
            ui.drawer(
                say("Correct your name"),
                ui.form(do("rename"), rename, ui.submit(say("Hand in again"), main=False)),
            ),
            ui.aside(ui.button(say("Next pupil"), do("leave"))),
        ]


def _drafts_of(paper: Paper) -> str:
    """They are beside the paper, and not in it: a hand-in holds only what was given."""
    return f"unfinished.{paper.key}."


def _program(paper: Paper, place: int) -> Program | None:
    return next((each for each in paper.work.programs if each.place == place), None)


def _sitting(paper: Paper, place: int) -> Sitting:
    response = paper.work.responses[place - 1]
    work = Work(response.attempts, response.hints)
    return Sitting(response.exercise, work, f"{paper.key} {place}", f"{_drafts_of(paper)}{place}")


def _draft_tile(response: Response, answer: Answer | None) -> Node:
    if answer:
        line = say("Your answer: {answer}", answer=response.exercise.wording_of(answer))
    else:
        line = say("This answer is not whole, so it cannot be handed in.")
    return parts.tile(
        say("Back to question {n}", n=response.place), [line], do("go", response.place)
    )


def _short(typed: str) -> str:
    if len(text := tidy_name(typed)) > LONGEST_NAME:
        raise Unreadable(say("Use up to {most} letters in each field.", most=LONGEST_NAME))
    return text


def _name(typed: str) -> str:
    if not (name := _short(typed)):
        raise Unreadable(say("Type your name, so that your teacher knows whose work this is."))
    return name


def _who(work: HandIn) -> object:
    return say("{name} ({id})", name=work.name, id=work.typed_id) if work.typed_id else work.name


def _tiles(papers: Mapping[str, Paper], *, titled: bool) -> Node:
    oldest_first = sorted(papers.items(), key=lambda each: each[1].work.started)
    return parts.tiles(
        [
            parts.tile(_who(paper.work), _progress(paper, titled=titled), do("resume", key))
            for key, paper in reversed(oldest_first)
        ]
    )


def _progress(paper: Paper, *, titled: bool) -> list[object]:
    """The time tells two pupils with one name apart."""
    started = say("Started {time}.", time=local_time(paper.work.started))
    state = [say("Handed in.")] if paper.handed_in and not paper.changed else []
    so_far = Series((tally(paper.work), *state), " ")
    return [paper.work.assignment.title if titled else None, so_far, started]


def _places(work: HandIn, current: int | None) -> Node:
    answered = work.answered_places
    buttons = [
        ui.button(
            n,
            do("go", n),
            aria_label=say("Question {n}, answered", n=n)
            if n in answered
            else say("Question {n}, not answered", n=n),
            aria_current="step" if n == current else None,
            data_answered=n in answered,
        )
        for n in range(1, work.assignment.worth + 1)
    ]
    return el("div", buttons, class_="gin-places")


def _still_open(work: HandIn) -> Child:
    last_word = say("Once you have seen them, you can no longer answer or change anything.")
    return [
        ui.drawer(
            say("Back to the questions"),
            ui.note(say("Dashed ones have no answer yet. After a change, hand in again.")),
            _places(work, None),
            start_open=work.answered < work.assignment.worth,
        ),
        ui.drawer(
            say("Solutions"),
            ui.note(last_word),
            ui.buttons(ui.button(say("Finish and show the solutions"), do("solutions"))),
        ),
    ]
