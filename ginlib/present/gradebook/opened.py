"""The gradebook that a page has open, with its roster.

It is never stored: a class's names and marks must not stay on a shared computer.
"""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from ginlib.course.classroom.documents import encodable, safe_file_name
from ginlib.course.gradebook import sheets
from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.filling import Filling
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.roster import Choices, Roster
from ginlib.course.gradebook.roster_file import read_roster_file
from ginlib.course.gradebook.unpacking import Found, Refusal
from ginlib.present.gradebook.rechecks import Rechecks
from ginlib.storage.store import Store

AT_ONCE = 40  # hand-ins marked between two redraws


@dataclass(frozen=True)
class OpenRoster:
    """Its bytes are at hand, to be read again in another way."""

    name: str
    data: bytes
    roster: Roster

    @classmethod
    def read(cls, name: str, data: bytes, encoding: str = "", sheet: str = "") -> "OpenRoster":
        file = read_roster_file(data, encoding, sheet=sheet, separator=sheets.usual_separator())
        return cls(name, data, Roster(file))

    @property
    def filled_name(self) -> str:
        return safe_file_name(self.name.rsplit(".", 1)[0], "filled", ending=".csv")

    @property
    def is_utf_8(self) -> bool:
        sheet = self.roster.file.sheet
        return sheet.codec == "utf-8" and encodable(sheet.text) == sheet.text

    def choosing(self, choices: Choices) -> "OpenRoster":
        return replace(self, roster=Roster(self.roster.file, choices))


@dataclass
class OpenGradebook:
    book: Gradebook = field(default_factory=Gradebook)
    class_list: OpenRoster | None = None
    rechecks: Rechecks = field(default_factory=Rechecks)
    # Each is a `book.state()`. A download may have failed, so only the teacher's word, or
    # opening the file, shows that a state is saved.
    downloaded: object = None
    saved: object = None
    reopening: bool = False  # one saved gradebook, and nothing else, is being marked

    @property
    def unsaved(self) -> bool:
        return bool(self.book.entries) and self.book.state() != self.saved

    def receive(self, unpacked: list[Found | Refusal]) -> None:
        found = [each.is_gradebook for each in unpacked if isinstance(each, Found)]
        self.reopening = found == [True] and not (self.book.entries or self.book.waiting)
        self.book.receive(unpacked)

    def work(self) -> None:
        self.book.work(AT_ONCE)
        if self.reopening and not self.book.waiting:
            self.saved, self.reopening = self.book.state(), False

    def stop(self) -> None:
        self.book.stop()
        self.reopening = False

    def filling(self, grades: Grades) -> Filling | None:
        return Filling(grades, self.class_list.roster) if self.class_list else None


# A presenter is made anew when a link within the page is followed, or its cell is run again.
OPEN: "WeakKeyDictionary[Store, OpenGradebook]" = WeakKeyDictionary()
