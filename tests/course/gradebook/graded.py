"""The sample class, and short ways to grade it."""

import io
import json
import zipfile
from pathlib import Path

from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.filling import Filling
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.roster import Choices, Roster
from ginlib.course.gradebook.roster_file import read_roster_file
from ginlib.course.gradebook.unpacking import Unpacker

DATA = Path(__file__).parents[2] / "data"
SAMPLES = {path.name: path.read_bytes() for path in sorted((DATA / "hand-ins").glob("Pupil*"))}


def edited(number, **changes):
    """A sample's file, with other values at its top level."""
    return json.dumps(json.loads(SAMPLES[f"Pupil 0{number}.json"]) | changes).encode()


def read(files, book=None):
    """Files are bytes by name, or just a list of them."""
    book, unpacker = book or Gradebook(), Unpacker()
    for name, data in files.items() if isinstance(files, dict) else enumerate(files):
        book.receive(unpacker.unpack(str(name), data))
    book.work()
    return book


def graded(files):
    return Grades(read(files))


def filling_of(grades, roster, **choices):
    data = roster.encode() if isinstance(roster, str) else roster
    return Filling(grades, Roster(read_roster_file(data), Choices(**choices)))


def uploaded(files):
    """A zip as Moodle or Canvas gives it: each path holds the sample of that number."""
    return zipped({path: edited(number) for path, number in files.items()})


def scores(grades):
    return [(each.entry.name, each.tally.right) for each in grades.results]


def causes(book):
    return {each.file: str(each.cause) for each in book.refused.values()}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()
