"""The teacher's gradebook: hand-ins in; marks, common mistakes and a filled roster out."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ginlib.course.classroom.documents import safe_file_name
from ginlib.course.gradebook import book, pupils, sheets, unpacking
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.marking import Entry, digest
from ginlib.course.gradebook.roster import read_out_of
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, Presenter
from ginlib.present.gradebook import view
from ginlib.present.gradebook.opened import OPEN, OpenGradebook, OpenRoster
from ginlib.storage.decoding import detector
from ginlib.text.catalogue import say, say_n
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, el

_GONE = say("That hand-in is no longer in the gradebook.")


class Gradebook(Presenter):
    name = "gradebook"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.screen = view.Screen()
        with suppress(GinError):  # now, so that marking needs no connection; else at the first file
            detector()

    @property
    def opened(self) -> OpenGradebook:
        return OPEN.setdefault(self.host.store, OpenGradebook())

    @property
    def book(self) -> book.Gradebook:
        return self.opened.book

    def body(self) -> Child:
        unsaved = el("span", hidden=True, data_unsaved="") if self.opened.unsaved else None
        return [view.draw(self, self.opened, self.screen), unsaved]

    def act(self, message: Mapping[str, Any]) -> None:
        screen, action = self.screen, message["do"][0]
        by_teacher = action != "checked"  # a check that ends must not disturb them
        if by_teacher:
            screen.news, screen.last_action = None, action
            screen.closing &= action == "save"
        super().act(message)
        if by_teacher and (screen.news or self.problem or action in ("marks", "fill", "save")):
            self.focus("news")
        self._check_next()

    def _grades(self) -> Grades:
        if not self.book.entries:
            raise GinError(say("Add some hand-ins first."))
        return Grades(self.book)

    def _entry(self, key: str) -> Entry:
        if key not in self.book.entries:
            raise GinError(_GONE)
        return self.book.entries[key]

    def _pupils(self, *keys: str) -> list[pupils.Pupil]:
        """Whose hand-ins these are."""
        pupil_of, entries = self._grades().pupil_of, list(map(self._entry, keys))
        if not all(entry in pupil_of for entry in entries):
            raise GinError(_GONE)
        return list(dict.fromkeys(pupil_of[entry] for entry in entries))

    # Adding

    def on_add(self, files: list[Mapping[str, Any]]) -> None:
        files = [file for file in files if not unpacking.is_litter(file["name"])]
        if len(files) > unpacking.MOST_FILES:
            raise GinError(unpacking.TOO_MANY)
        unread = say(
            "It is a folder, or past the limit of {size} MB at a time. "
            "Use Choose a folder, or give fewer files.",
            size=view.most_bytes(self.host) // 10**6,
        )
        unpacker = unpacking.Unpacker()
        unpacked: list[unpacking.Found | unpacking.Refusal] = []
        for upload in ui.uploads(files):
            if upload.data is None:
                unpacked.append(unpacking.Refusal(upload.name, unread))
            else:
                unpacked += unpacker.unpack(upload.name, upload.data)
        self.opened.receive(unpacked)
        self.on_work()

    def on_paste(self, fields: Mapping[str, str]) -> None:
        if not fields["codes"].strip():
            raise GinError(say("Paste a code first."))
        self.screen.pastes += 1
        name = str(say("Pasted text {n}", n=self.screen.pastes))
        self.opened.receive(unpacking.Unpacker().unpack(name, fields["codes"]))
        self.on_work()

    def on_work(self) -> None:
        self.opened.work()
        self.screen.pupil = ""
        if self.book.refused and not self.book.waiting:
            self.focus("refused")

    def on_encoding(self, name: str, encoding: str) -> None:
        for file in self.book.legacy_files:
            if file.name == name:
                self.book.read_again(file, encoding)
        self.opened.work()

    def on_stop(self) -> None:
        self.screen.news = say_n(
            "Stopped, with {n} hand-in unread.",
            "Stopped, with {n} hand-ins unread.",
            self.book.waiting,
        )
        self.opened.stop()

    def on_forget(self) -> None:
        self.book.refused.clear()

    # Looking

    def on_pupil(self, key: str) -> None:
        before, self.screen.pupil = self.screen.pupil, key
        self.focus("pupil" if key else f"open {before}")

    def on_example(self, slug: str) -> None:
        self.screen.example = "" if slug == self.screen.example else slug

    def on_page(self, page: str) -> None:
        self.screen.page = int(page)

    def on_changes_page(self, page: str) -> None:
        self.screen.changes_page = int(page)

    def on_paper(self, key: str) -> None:
        self.book.chosen, self.screen.page = self._entry(key).paper, 0
        self._choose(mark=None, out_of=None)
        self.focus("news")

    # Deciding

    def on_whose(self, key: str, whose: str) -> None:
        self.book.say_whose(self._entry(key), whose)

    def on_same(self, *keys: str) -> None:
        pupils.call_one(self._pupils(*keys))

    def on_different(self, *keys: str) -> None:
        pupils.call_different(self._pupils(*keys))

    def on_separate(self, key: str) -> None:
        self._pupils(key)[0].separate(self._entry(key))

    def on_ask_again(self, key: str) -> None:
        for entry in self._pupils(key)[0].entries:
            entry.decided.parts.clear()

    def on_only(self, key: str) -> None:
        self._pupils(key)[0].count_only(self._entry(key))

    def on_latest(self) -> None:
        pupils.count_latest(self._grades().pupils)

    def on_leave_out(self, key: str, left_out: bool) -> None:
        self._grades().leave_out(self._entry(key), left_out)

    def on_admit(self, key: str) -> None:
        self._entry(key).decided.admitted = True

    def on_drop(self, place: int, dropped: bool) -> None:
        self._grades().drop(place, dropped)

    # Python tasks

    def _check_next(self) -> None:
        """Only the site has a sandbox. A kernel never runs a pupil's code."""
        has_code = any(each.hand_in.programs for each in self.book.entries.values())
        if not has_code or self.host.in_notebook or self.book.waiting:
            return
        if job := self.opened.rechecks.start(self._grades()):
            self.errand("sandbox", job, "checked", self._running())

    def _running(self) -> str | None:
        program = self.opened.rechecks.running
        return digest([program.task, program.code]) if program else None

    def on_checked(self, running: str, result: Mapping[str, Any]) -> None:
        if running == self._running():  # else its gradebook has been closed
            self.opened.rechecks.finish(self.book, result)

    def on_check_again(self) -> None:
        self.opened.rechecks.again(self.book, self._grades().slow)
        self.focus("checks")

    def on_check_one_again(self, key: str, place: int) -> None:
        programs = [each for each in self._entry(key).hand_in.programs if each.place == place]
        self.opened.rechecks.again(self.book, programs)
        self.focus(f"task {place}")

    # The roster

    def on_roster(self, files: Iterable[Mapping[str, Any]]) -> None:
        for upload in ui.uploads(files)[:1]:
            self.opened.class_list = OpenRoster.read(upload.name, upload.content())
            self.screen.rematching, self.screen.changes_page = "", 0
            self.focus("roster")

    def on_roster_encoding(self, encoding: str) -> None:
        if file := self.opened.class_list:
            self.opened.class_list = OpenRoster.read(file.name, file.data, encoding)

    def on_sheet(self, sheet: str) -> None:
        if file := self.opened.class_list:
            self.opened.class_list = OpenRoster.read(file.name, file.data, sheet=sheet)

    def _choose(self, **choices: Any) -> None:
        if file := self.opened.class_list:
            self.opened.class_list = file.choosing(replace(file.roster.choices, **choices))

    def on_who(self, fields: Mapping[str, str]) -> None:
        def columns(*names: str) -> tuple[int, ...]:
            return tuple(dict.fromkeys(int(fields[name]) for name in names if fields[name]))

        if not (file := self.opened.class_list):
            return
        names, ids = columns("name", "surname"), columns("id")
        if not names + ids or max(names + ids) >= len(file.roster.file.header):
            raise GinError(say("Choose a column for the name, or for the id."))
        # The menu shows only the first of the ids that were found.
        self._choose(
            names=names, ids=file.roster.id_columns if ids == file.roster.id_columns[:1] else ids
        )
        self.focus("roster")

    def on_column(self, column: str) -> None:
        self._choose(mark=int(column) if column else None, out_of=None)

    def on_out_of(self, fields: Mapping[str, str]) -> None:
        self._choose(out_of=read_out_of(fields["out_of"]))

    def on_match(self, key: str, row: str) -> None:
        grades, entry = self._grades(), self._entry(key)
        if (filling := self.opened.filling(grades)) and entry in grades.pupil_of:
            filling.matching.choose(grades.pupil_of[entry], row)
        self.screen.rematching = ""

    def on_match_chosen(self, key: str, fields: Mapping[str, str]) -> None:
        if not fields["row"]:
            raise GinError(say("Choose a row of the roster first."))
        self.on_match(key, fields["row"])

    def on_rematch(self, key: str) -> None:
        self.screen.rematching = key
        self.focus(f"match {key}")

    # Taking away

    def on_separator(self, separator: str) -> None:
        self.screen.separator = ";" if separator == ";" else ","

    def on_marks(self) -> None:
        grades = self._grades()
        name = safe_file_name("marks", grades.title, ending=".csv")
        self.download(name, sheets.write_marks(grades, self.screen.separator), "text/csv")

    def on_fill(self) -> None:
        file, filling = self.opened.class_list, self.opened.filling(self._grades())
        if file and filling and file.is_utf_8:
            self.download(file.filled_name, filling.write().decode(), "text/csv")

    def on_save(self) -> None:
        grades = self._grades()
        name = safe_file_name("gradebook", grades.title, grades.assignment.id, ending=".json")
        self.download(name, self.book.write(grades.paper), "application/json")
        self.opened.downloaded = self.book.state()

    def on_have_file(self) -> None:
        self.opened.saved, self.opened.downloaded = self.opened.downloaded, None
        self.screen.news = say("To carry on another day, add that file here.")

    def on_close(self, sure: bool) -> None:
        if self.opened.unsaved and not sure:
            self.screen.closing = True
            self.screen.news = say("This gradebook may not be saved. Close it all the same?")
        else:
            OPEN[self.host.store], self.screen.page = OpenGradebook(), 0
            self.screen.news = say("The gradebook is closed.")

    def on_keep_open(self) -> None:
        self.screen.news = say("The gradebook stays open.")
