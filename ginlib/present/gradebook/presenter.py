"""The teacher's gradebook: hand-ins in; marks, common mistakes and a filled roster out."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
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
from ginlib.storage.decoding import detector
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, Node, el

AT_ONCE = 40  # hand-ins marked between two redraws
LAB_BYTES = 7_000_000  # in base 64, this fits the 10 MB that Jupyter allows a message
# The status stands in the part of this long page where the teacher pressed.
_EXPORTING = ("marks", "save", "have_file", "close", "keep_open")


@dataclass
class OpenGradebook:
    """It is never stored: a class's names and marks must not stay on a shared computer."""

    gradebook: book.Gradebook = field(default_factory=book.Gradebook)
    class_list: roster.Roster | None = None
    roster_file: str = ""
    legacy_roster: unpacking.LegacyFile | None = None  # the last one chosen, if it is not Unicode
    column: int | None = None
    # Each is a `gradebook.state()`. A download may have failed, so only the teacher's word, or
    # opening the file, shows that a state is saved.
    downloaded: object = None
    saved: object = None
    reopening: bool = False  # one saved gradebook, and nothing else, is being marked

    @property
    def unsaved(self) -> bool:
        return bool(self.gradebook.entries) and self.gradebook.state() != self.saved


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
        self.last_action = ""
        with suppress(GinError):  # now, so that marking needs no connection; else at the first file
            detector()

    @property
    def opened(self) -> OpenGradebook:
        return _open_gradebooks.setdefault(self.host.store, OpenGradebook())

    @property
    def book(self) -> book.Gradebook:
        return self.opened.gradebook

    def act(self, message: Mapping[str, Any]) -> None:
        self.news, self.last_action = None, message["do"][0]
        self.closing &= self.last_action == "save"
        super().act(message)
        if self.news or self.problem or self.last_action in ("marks", "fill", "save"):
            self.focus("news")

    def _grades(self) -> Grades:
        if not self.book.entries:
            raise GinError(say("Add some hand-ins first."))
        return Grades(self.book)

    def _entry(self, key: str) -> Entry:
        if key not in self.book.entries:
            raise GinError(say("That hand-in is no longer in the gradebook."))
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
        unpacked: list[unpacking.Found | unpacking.Refusal] = []
        for upload in ui.uploads(files):
            if upload.data is None:
                unpacked.append(unpacking.Refusal(upload.name, unread))
            else:
                unpacked += unpacker.unpack(upload.name, upload.data)
        self._receive(unpacked)

    def on_paste(self, fields: Mapping[str, str]) -> None:
        if not fields["codes"].strip():
            raise GinError(say("Paste a code first."))
        self.pastes += 1
        name = str(say("Pasted text {n}", n=self.pastes))
        self._receive(unpacking.Unpacker().unpack(name, fields["codes"]))

    def _receive(self, unpacked: list[unpacking.Found | unpacking.Refusal]) -> None:
        found = [each.is_gradebook for each in unpacked if isinstance(each, unpacking.Found)]
        self.opened.reopening = found == [True] and not (self.book.entries or self.book.waiting)
        self.book.receive(unpacked)
        self.on_work()

    def on_work(self) -> None:
        self.book.work(AT_ONCE)
        self.pupil = ""
        if self.book.waiting:
            return
        if self.opened.reopening:
            self.opened.saved, self.opened.reopening = self.book.state(), False
        if self.book.refused:
            self.focus("refused")

    def on_encoding(self, name: str, encoding: str) -> None:
        for file in self.book.legacy_files:
            if file.name == name:
                self.book.read_again(file, encoding)
        self.book.work(AT_ONCE)

    def on_stop(self) -> None:
        self.news = say_n(
            "Stopped, with {n} hand-in unread.",
            "Stopped, with {n} hand-ins unread.",
            self.book.waiting,
        )
        self.book.stop()
        self.opened.reopening = False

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
        self.book.chosen, self.page = self._entry(key).paper, 0
        self.opened.column = None
        self.focus("news")

    # Deciding

    def on_only(self, key: str) -> None:
        entry = self._entry(key)
        if group := self._grades().duplicates_of.get(key):
            count_only(entry, group)

    def on_distinct(self, key: str) -> None:
        if group := self._grades().duplicates_of.get(self._entry(key).key):
            for entry in group.entries:
                entry.decided.distinct = True

    def on_latest(self) -> None:
        count_latest(self._grades().duplicates)

    def on_leave_out(self, key: str, left_out: bool) -> None:
        decided = self._entry(key).decided
        decided.left_out, decided.distinct = left_out, False

    def on_admit(self, key: str) -> None:
        self._entry(key).decided.admitted = True

    def on_drop(self, place: int, dropped: bool) -> None:
        self._grades().drop(place, dropped)

    # The roster

    def on_roster(self, files: Iterable[Mapping[str, Any]]) -> None:
        for upload in ui.uploads(files)[:1]:
            self._read_roster(upload.name, upload.content())
            self.opened.column = None
            self.focus("roster")

    def on_roster_encoding(self, encoding: str) -> None:
        if file := self.opened.legacy_roster:
            self._read_roster(file.name, file.data, encoding)

    def _read_roster(self, name: str, data: bytes, encoding: str = "") -> None:
        opened = self.opened
        try:
            class_list = roster.read_roster(data, encoding)
        except roster.PerhapsMisread as error:  # the menu of encodings is the way out
            opened.legacy_roster = unpacking.LegacyFile(name, data, error.encoding)
            opened.class_list = None
            raise
        legacy = unpacking.LegacyFile(name, data, class_list.encoding)
        opened.class_list, opened.roster_file = class_list, name
        opened.legacy_roster = legacy if legacy.encoding else None

    def on_column(self, column: str) -> None:
        if self.opened.class_list and int(column) in (
            NEW_COLUMN,
            *self.opened.class_list.mark_columns,
        ):
            self.opened.column = int(column)

    def on_match(self, key: str, row: str) -> None:
        entry = self._entry(key)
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
        self.download(name, sheets.write_marks(grades, self.separator), "text/csv")

    def on_fill(self) -> None:
        if filling := self._filling(self._grades()):
            name = safe_file_name(
                self.opened.roster_file.rsplit(".", 1)[0], "filled", ending=".csv"
            )
            self.download(name, filling.write(), "text/csv")

    def on_save(self) -> None:
        grades = self._grades()
        name = safe_file_name("gradebook", grades.title, grades.assignment.id, ending=".json")
        self.download(name, self.book.write(grades.paper), "application/json")
        self.opened.downloaded = self.book.state()

    def on_have_file(self) -> None:
        self.opened.saved, self.opened.downloaded = self.opened.downloaded, None
        self.news = say("To carry on another day, add that file here.")

    def on_close(self, sure: bool) -> None:
        if self.opened.unsaved and not sure:
            self.closing = True
            self.news = say("This gradebook may not be saved. Close it all the same?")
        else:
            _open_gradebooks[self.host.store], self.page = OpenGradebook(), 0
            self.news = say("The gradebook is closed.")

    def on_keep_open(self) -> None:
        self.news = say("The gradebook stays open.")

    # Drawing

    def body(self) -> Child:
        unsaved = self.opened.unsaved
        return [
            self._screen(unsaved),
            el("span", hidden=True, data_unsaved="") if unsaved else None,
        ]

    def _screen(self, unsaved: bool) -> Child:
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
        exporting, filling = self.last_action in _EXPORTING, self.last_action == "fill"
        at_top = not (exporting or filling or self.problem)
        lines = overview(grades) if at_top and not self.news else [self.news]
        status = self.status(*lines).having(data_key="news")
        summary = el("div", map(results.line, overview(grades)), class_="gin-status gin-plain")
        return [
            self._adding(),
            None if exporting or filling else status,
            None if at_top else summary,
            ui.note(self._where_it_is()) if unsaved else None,
            decisions.refused(self.book),
            decisions.legacy_files(self.book),
            decisions.kept_apart(grades),
            decisions.duplicates(grades),
            results.marks_table(grades, self.page),
            results.mistakes(self.host, grades, self.example),
            self._exports(status if exporting else None, unsaved),
            decisions.roster_section(
                self._filling(grades),
                self.opened.legacy_roster,
                self.rematching,
                status if filling else None,
            ),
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

    def _where_it_is(self) -> Phrase:
        if self.host.in_notebook:
            return say("Save the gradebook before this notebook's kernel stops, or it is lost.")
        return say("Save the gradebook before you leave: this browser keeps no copy.")

    def _exports(self, status: Node | None, unsaved: bool) -> Node:
        separators = {",": say("English Excel (commas)"), ";": say("European Excel (semicolons)")}
        # Each comes below the status, and so never on the button that raised it.
        closing = ui.buttons(
            ui.button(say("Save it first"), do("save"), main=True),
            ui.button(say("Keep it open"), do("keep_open")),
            ui.button(say("Close it anyway"), do("close", True)),
        )
        have_file = ui.buttons(ui.button(say("I have the gradebook's file"), do("have_file")))
        downloaded = unsaved and self.opened.downloaded == self.book.state()
        return results.section(
            say("Save and export"),
            ui.choice(say("Spreadsheet"), separators, self.separator, do("separator")),
            ui.buttons(
                ui.button(say("Download the marks (CSV)"), do("marks"), main=True),
                ui.button(say("Save the gradebook"), do("save")),
                ui.button(say("Close it"), do("close", False)),
            ),
            status,
            closing if self.closing else None,
            have_file if downloaded else None,
        )
