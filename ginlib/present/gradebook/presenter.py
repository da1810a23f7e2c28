"""The teacher's gradebook: hand-ins in; marks, common mistakes and a filled roster out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from ginlib.course.classroom.documents import safe_file_name
from ginlib.course.gradebook import book, roster, sheets, unpacking
from ginlib.course.gradebook.duplicates import count_latest, count_only
from ginlib.course.gradebook.filling import NEW_COLUMN, Filling
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.marking import Entry
from ginlib.present.classroom import parts
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.gradebook import decisions, results
from ginlib.present.gradebook.words import overview
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, Node, el

AT_ONCE = 40  # hand-ins marked between two redraws
LAB_BYTES = 7_000_000  # in base 64, this fits the 10 MB that Jupyter allows a message


@dataclass
class OpenGradebook:
    """What is open. It is never stored: a class's marks must not stay on a shared computer."""

    gradebook: book.Gradebook = field(default_factory=book.Gradebook)
    class_list: roster.Roster | None = None
    roster_file: str = ""
    column: int | None = None
    unsaved: bool = False


# A presenter is made anew when a link within the page is followed, or its cell is run again.
_open_gradebooks: "WeakKeyDictionary[Store, OpenGradebook]" = WeakKeyDictionary()


class Gradebook(Presenter):
    name = "gradebook"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.news: Phrase | None = None
        self.pupil = ""  # the key of the entry whose answers are shown
        self.example = ""  # the slug of the mistake whose example is shown
        self.page = self.pastes = 0
        self.separator = sheets.usual_separator()
        self.closing = False
        self.rematching = ""  # the key of an entry whose row the teacher wants to change

    @property
    def opened(self) -> OpenGradebook:
        return _open_gradebooks.setdefault(self.host.store, OpenGradebook())

    @property
    def book(self) -> book.Gradebook:
        return self.opened.gradebook

    def act(self, message: Mapping[str, Any]) -> None:
        self.news, self.closing = None, False
        super().act(message)
        if self.news or self.problem:
            self.focus("news")

    def _grades(self) -> Grades:
        if not self.book.entries:
            raise GinError(say("Add some hand-ins first."))
        return Grades(self.book)

    def _changing(self, key: str) -> Entry:
        if key not in self.book.entries:
            raise GinError(say("That hand-in is no longer in the gradebook."))
        self.opened.unsaved = True
        return self.book.entries[key]

    # Adding

    @property
    def _most_bytes(self) -> int:
        return LAB_BYTES if self.host.in_notebook else unpacking.MOST_BYTES

    def on_add(self, files: list[Mapping[str, Any]]) -> None:
        files = [file for file in files if not unpacking.is_litter(file["name"])]
        if len(files) > unpacking.MOST_FILES:
            raise GinError(unpacking.TOO_MANY)
        unread = say(
            "It is a folder, or past the limit of {size} MB at a time. "
            "Use Choose a folder, or give fewer files.",
            size=self._most_bytes // 10**6,
        )
        unpacker = unpacking.Unpacker()
        for upload in ui.uploads(files):
            if upload.data is None:
                self.book.receive([unpacking.Refusal(upload.name, unread)])
            else:
                self.book.receive(unpacker.unpack(upload.name, upload.data))
        self.on_work()

    def on_paste(self, fields: Mapping[str, str]) -> None:
        if not fields["codes"].strip():
            raise GinError(say("Paste a code first."))
        self.pastes += 1
        name = str(say("Pasted text {n}", n=self.pastes))
        self.book.receive(unpacking.Unpacker().unpack(name, fields["codes"]))
        self.on_work()

    def on_work(self) -> None:
        before = len(self.book.entries)
        self.book.work(AT_ONCE)
        self.opened.unsaved |= len(self.book.entries) > before
        self.pupil = ""

    def on_stop(self) -> None:
        self.news = say_n(
            "Stopped, with {n} hand-in unread.",
            "Stopped, with {n} hand-ins unread.",
            self.book.waiting,
        )
        self.book.stop()

    def on_forget(self) -> None:
        self.book.refused.clear()

    # Looking

    def on_pupil(self, key: str) -> None:
        before, self.pupil = self.pupil, key
        self.focus("pupil" if key else f"open {before}")

    def on_example(self, slug: str) -> None:
        self.example = "" if slug == self.example else slug

    def on_page(self, page: str) -> None:
        self.page = int(page)

    def on_paper(self, key: str) -> None:
        self.book.chosen, self.page = self._changing(key).paper, 0
        self.opened.column = None
        self.focus("news")

    # Deciding

    def on_only(self, key: str) -> None:
        entry = self._changing(key)
        if group := self._grades().duplicates_of.get(key):
            count_only(entry, group)

    def on_distinct(self, key: str) -> None:
        if group := self._grades().duplicates_of.get(self._changing(key).key):
            for entry in group.entries:
                entry.decided.distinct = True

    def on_latest(self) -> None:
        count_latest(self._grades().duplicates)
        self.opened.unsaved = True

    def on_leave_out(self, key: str, left_out: bool) -> None:
        decided = self._changing(key).decided
        decided.left_out, decided.distinct = left_out, False

    def on_admit(self, key: str) -> None:
        self._changing(key).decided.admitted = True

    def on_drop(self, place: int, dropped: bool) -> None:
        self._grades().drop(place, dropped)
        self.opened.unsaved = True

    # The roster

    def on_roster(self, files: Iterable[Mapping[str, Any]]) -> None:
        known = [each.hand_in.name for each in self._grades().counted]
        for upload in ui.uploads(files)[:1]:
            self.opened.class_list = roster.read_roster(upload.content(), known)
            self.opened.roster_file, self.opened.column = upload.name, None
            self.focus("roster")

    def on_column(self, column: str) -> None:
        if self.opened.class_list and int(column) in (
            NEW_COLUMN,
            *self.opened.class_list.mark_columns,
        ):
            self.opened.column = int(column)

    def on_match(self, key: str, row: str) -> None:
        entry = self._changing(key)
        for other in self.book.entries.values():
            if row and other.decided.row == row and other.paper == entry.paper:
                other.decided.row = None
        entry.decided.row, self.rematching = row, ""

    def on_match_chosen(self, key: str, fields: Mapping[str, str]) -> None:
        if not fields["row"]:
            raise GinError(say("Choose a row of the roster first."))
        self.on_match(key, fields["row"])

    def on_rematch(self, key: str) -> None:
        self.rematching = key
        self.focus(f"match {key}")

    def _filling(self, grades: Grades) -> Filling | None:
        opened = self.opened
        return Filling(grades, opened.class_list, opened.column) if opened.class_list else None

    # Taking away

    def on_separator(self, separator: str) -> None:
        self.separator = ";" if separator == ";" else ","

    def on_marks(self) -> None:
        grades = self._grades()
        name = safe_file_name("marks", grades.title, ending=".csv")
        self._deliver(name, sheets.write_marks(grades, self.separator), "text/csv")

    def on_fill(self) -> None:
        if filling := self._filling(self._grades()):
            name = safe_file_name(
                self.opened.roster_file.rsplit(".", 1)[0], "filled", ending=".csv"
            )
            self._deliver(name, filling.write(), "text/csv")

    def on_save(self) -> None:
        grades = self._grades()
        name = safe_file_name("gradebook", grades.title, grades.assignment.id, ending=".json")
        self._deliver(name, self.book.write(grades.paper), "application/json")
        self.opened.unsaved = False

    def _deliver(self, name: str, text: str, mime: str) -> None:
        self.download(name, text, mime)

    def on_close(self, sure: bool) -> None:
        if self.opened.unsaved and not sure:
            self.closing = True
            self.news = say("This gradebook has changes that are not saved. Close it all the same?")
        else:
            _open_gradebooks[self.host.store], self.page = OpenGradebook(), 0
            self.news = say("The gradebook is closed.")

    # Drawing

    def body(self) -> Child:
        if self.book.waiting:
            left = say_n("Marking: {n} to go.", "Marking: {n} to go.", self.book.waiting)
            return [
                self.status(left).having(data_key="news"),
                ui.buttons(ui.button(say("Stop"), do("stop"))),
                el("span", hidden=True, data_do=do("work"), data_after=0),
            ]
        if not self.book.entries:
            none = say("No hand-in was found.") if self.book.refused else None
            status = self.status(self.news or none).having(data_key="news")
            return [self._adding(), status, decisions.refused(self.book)]
        grades = Grades(self.book)
        if entry := self.book.entries.get(self.pupil):
            return [
                results.answers(self.host, grades, entry),
                self.status().having(data_key="news"),
            ]
        lines = [self.news] if self.news else overview(grades)
        return [
            self._adding(),
            self.status(*lines).having(data_key="news"),
            self._closing(),
            decisions.refused(self.book),
            decisions.kept_apart(grades),
            decisions.duplicates(grades),
            results.marks_table(grades, self.page),
            results.mistakes(self.host, grades, self.example),
            self._exports(),
            decisions.roster_section(self._filling(grades), self.rematching),
            results.questions(grades),
            decisions.left_out(grades),
        ]

    def _adding(self) -> Node:
        def chooser(label: Phrase, **more: object) -> Node:
            return ui.file_button(label, do("add"), most_bytes=self._most_bytes, **more)

        drop = chooser(
            say("Drop hand-ins, a zip or a saved gradebook here, or choose them"), multiple=True
        )
        field = parts.text_area(say("One code, or many"), "codes", data_key=self.pastes)
        paste = ui.stacked_form(do("paste"), field, ui.submit(say("Add the codes"), main=False))
        return el(
            "div",
            drop.having(class_="gin-button gin-file gin-drop"),
            ui.buttons(chooser(say("Choose a folder"), webkitdirectory=True, name="folder")),
            ui.drawer(say("Paste codes"), paste),
            class_="gin-section",
            data_key="adding",
        )

    def _closing(self) -> Node | None:
        if not self.closing:
            return None
        return ui.buttons(
            ui.button(say("Save it first"), do("save"), main=True),
            ui.button(say("Close without saving"), do("close", True)),
        )

    def _exports(self) -> Node:
        separators = {",": say("English Excel (commas)"), ";": say("European Excel (semicolons)")}
        unsaved = say("Not saved yet. Leaving this page loses the gradebook.")
        return results.section(
            say("Save and export"),
            ui.choice(say("Spreadsheet"), separators, self.separator, do("separator")),
            ui.buttons(
                ui.button(say("Download the marks (CSV)"), do("marks"), main=True),
                ui.button(say("Save the gradebook"), do("save")),
                ui.button(say("Close it"), do("close", False)),
            ),
            ui.note(unsaved) if self.opened.unsaved else None,
        )
