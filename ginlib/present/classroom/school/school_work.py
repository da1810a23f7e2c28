"""A pupil does an assignment in the frame of a SCORM package. The school's system keeps it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ginlib.course.classroom import school_record
from ginlib.course.classroom.hand_in import write_hand_in_code
from ginlib.course.classroom.saved import Paper
from ginlib.present.classroom import parts
from ginlib.present.classroom.assignment import HOW_MARKED, Assignment
from ginlib.present.classroom.links import assignment_link
from ginlib.present.classroom.marked_paper import solutions, tally
from ginlib.present.classroom.school.package import WITHOUT_SCHOOL
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, do
from ginlib.storage.store import MemoryStore
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules, Unreadable
from ginlib.text.markup import Child, el

_SILENT = say("The school's system did not answer. Open the assignment from your course there.")
_REFUSED = say(
    "The school's system did not take your latest work. Try again. If that fails, finish here, "
    "and send your teacher the code below before you leave this page."
)
_UNREADABLE = say(
    "The school's system holds earlier work that this page cannot read, and it has been left as "
    "it is. Finish here, and send your teacher the code below before you leave this page."
)
_LOOK_ONLY = say(
    "The school's system opened this as a preview or a review, so nothing that you do now is kept "
    "or marked."
)


class SchoolWork(Assignment):
    def __init__(self, host: Host, link: str = "") -> None:
        # The device keeps nothing: a frame's storage may be blocked, and the laptop shared.
        super().__init__(replace(host, store=MemoryStore()), link)
        self.host.store.trouble = _REFUSED  # so that no question says "Saved" before the system has
        self._silent = False
        self._cannot_save: Phrase | None = None
        self._tried = ""  # the record last sent
        self._saving = self._refused = False
        if self.opened:
            self.errand("school", {"ask": "open"}, "school_opened")

    def act(self, message: Mapping[str, Any]) -> None:
        super().act(message)
        if (paper := self.paper()) is None or self._cannot_save or self._saving:
            return
        if (record := school_record.write(paper)) != self._tried:
            self._tried, self._saving = record, True
            work = {"record": record, "score": school_record.score(paper), "finished": paper.closed}
            self.errand("school", {"ask": "save", **work}, "school_saved")

    def on_school_opened(self, pupil: Mapping[str, Any]) -> None:
        self._silent = "record" not in pupil
        if self._silent or self.opened is None or self.paper():
            return
        who = self.opened, str(pupil["name"]), str(pupil["id"])
        try:
            paper = school_record.read(str(pupil["record"]), *who)
        except (Unreadable, AgainstTheRules):  # a download that failed says so itself
            paper, self._cannot_save = school_record.read("", *who), _UNREADABLE
        if not pupil["counts"]:
            self._cannot_save = _LOOK_ONLY
        self.papers.put(paper.key, paper)
        self.on_resume(paper.key)

    def on_school_saved(self, result: Mapping[str, Any]) -> None:
        self._saving, self._refused = False, result.get("saved") is not True

    def on_save_again(self) -> None:
        self._tried = ""

    def on_deliver(self) -> None:
        self._place, self._last_call = None, False
        self.focus("prompt")

    def on_finish(self) -> None:
        """For good: the system shows the mark, and afterwards opens the work only for review."""
        if (paper := self.paper()) and not paper.closed:
            self.papers.put(paper.key, replace(paper.handed(), closed=True))
            self.focus("prompt")

    def on_copy(self) -> None:
        if paper := self.paper():
            copied = say("Copied. Paste the code into a message to your teacher.")
            self.copy(write_hand_in_code(paper.work), copied)

    # Drawing

    def body(self) -> Child:
        if self.paper():
            return super().body()
        if not (self._silent and self.opened):
            return self.status(say("Opening…"))
        return [
            self.status(_SILENT, tone="bad"),
            ui.buttons(parts.new_tab(WITHOUT_SCHOOL, assignment_link(Host(), self.opened))),
        ]

    def way_out(self, paper: Paper) -> Child:
        return None

    def keeping(self, paper: Paper | None) -> Child:
        if paper is None:
            return None
        trouble = self._cannot_save or (_REFUSED if self._refused else None)
        if trouble is _LOOK_ONLY:
            return None if paper.closed else el("p", trouble, class_="gin-trouble")
        rules = None if paper.closed else HOW_MARKED[paper.work.assignment.marking]
        who = say("Your work goes to the school's system as {name}.", name=paper.work.name)
        warning = el("p", trouble, class_="gin-trouble") if trouble else None
        unsaved = bool(trouble or self._saving) or None
        return [
            el("div", warning, role="alert", class_="gin-not-taken", data_unsaved=unsaved),
            self._code(paper) if trouble else el("p", who, " ", rules, class_="gin-note"),
        ]

    def _code(self, paper: Paper) -> Child:
        again = ui.button(say("Try again"), do("save_again"), main=True) if self._refused else None
        return [
            ui.buttons(again, ui.button(say("Copy the code"), do("copy"))),
            parts.text_area(
                say("Your code"), "code", write_hand_in_code(paper.work), readonly=True
            ),
        ]

    def _receipt(self, paper: Paper) -> Child:
        work = paper.work
        if not paper.closed:
            waiting = (each.place for each in work.responses if not each.attempts)
            return [
                parts.headline(say("Hand in now? Afterwards you cannot change anything.")),
                # At the top, so that neither is where Hand in was.
                ui.buttons(
                    ui.button(say("Hand in for good"), do("finish"), main=True),
                    ui.button(say("Back to the questions"), do("go", next(waiting, 1))),
                ),
                self.status(tally(work)),
            ]
        if not (self._cannot_save or self._saving or self._refused):
            said = say("Handed in. The school's system has your work and your mark.")
            status = self.status(el("strong", said), tone="good")
        else:
            status = self.status(say("Sending…") if self._saving else tally(work))
        title = say("{title}: {name}", title=work.assignment.title, name=work.name)
        return [parts.headline(title), status, solutions(self.host, work)]
