"""Mark hand-ins: files, folders, zips, messages with codes, and saved gradebooks.

A file that cannot be read is listed with its cause, and the rest are still marked. To settle
namesakes and spellings, use the book's Gradebook page, save there, and give that file as a PATH.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ginlib.storage.decoding import encoding_named
from ginlib.storage.files import write_whole
from ginlib.storage.formats import HAND_IN
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import GinError

if TYPE_CHECKING:
    from ginlib.course.gradebook.book import Gradebook
    from ginlib.course.gradebook.roster import Roster

_OTHER_ENCODING = say("To choose one, add an option such as --encoding windows-1252.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", type=_path, nargs="+", help="a file, a folder or a zip")
    add("--csv", metavar="FILE", type=_path, help="write the marks, or the filled roster, here")
    add("--semicolon", action="store_true", help="for an Excel that writes decimal commas")
    add("--roster", metavar="FILE", type=_path, help="a class list from Canvas or Moodle")
    add("--column", metavar="TITLE", help="the roster's column that takes the marks")
    add("--encoding", metavar="NAME", help="of files that are not Unicode, such as windows-1252")
    add("--assignment", metavar="ID", help="default: the one with the most pupils")
    add("--drop", metavar="N", type=int, action="append", help="leave question N out")
    add("--latest", action="store_true", help="of a pupil's resubmissions, count the latest")
    add("--save", metavar="FILE", type=_path, help="write a gradebook that can be reopened")


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for "~$roster.csv"


def run(args: argparse.Namespace) -> None:
    from ginlib.course.gradebook import sheets
    from ginlib.course.gradebook.duplicates import count_latest
    from ginlib.course.gradebook.filling import Filling
    from ginlib.course.gradebook.grades import Grades
    from ginlib.present.gradebook.words import read_as, report, roster_report

    if args.column and not args.roster:
        raise GinError(say("--column needs --roster."))
    encoding = encoding_named(args.encoding) if args.encoding else ""
    files = _files(args.paths)
    named = [*args.paths, *filter(None, [args.roster])]
    _check_outputs([path for path in (args.csv, args.save) if path], named, files)
    book = _read(
        [path for path in files if not _same(path, args.csv) and not _same(path, args.roster)],
        encoding,
    )
    if args.assignment:
        book.chosen = Grades(book).paper_of(args.assignment)
    for place in args.drop or ():
        Grades(book).drop(place)
    if args.latest:
        count_latest(Grades(book).duplicates)
    grades = Grades(book)
    lines, sheet = report(grades), sheets.write_marks(grades, ";" if args.semicolon else ",")
    if any(each.resubmitted for each in grades.duplicates):
        lines += ["", say("Add --latest to count only the latest of each resubmission.")]
    legacy = [read_as(each.name, each.encoding) for each in book.legacy_files]
    if args.roster:
        class_list = _roster(args.roster, encoding)
        if class_list.encoding:
            legacy.append(read_as(str(args.roster), class_list.encoding))
        filling = Filling(grades, class_list)
        if args.column:
            filling.column = filling.column_named(args.column)
        lines, sheet = [*lines, "", *roster_report(filling)], filling.write()
        if not args.csv:
            lines.append(say("Add --csv FILE to write the filled roster."))
    if legacy:
        lines += ["", *legacy, _OTHER_ENCODING]
    for path, text in [(args.csv, sheet), (args.save, args.save and book.write(grades.paper))]:
        if path:
            write_whole(path, text.encode())
            lines.append(say("Wrote {file}.", file=path))
    print(*lines, sep="\n")


def _files(paths: list[Path]) -> list[Path]:
    from ginlib.course.gradebook.unpacking import MOST_FILES, TOO_MANY

    files: list[Path] = []
    seen = 0
    for path in paths:
        path.stat()  # a mistyped path is an error, and not a class with fewer pupils
        for each in _under(path) if path.is_dir() else [path]:
            seen += 1
            files += filter(None, [each])
            if len(files) > MOST_FILES or seen > 4 * MOST_FILES:
                raise GinError(TOO_MANY)
    return files


def _under(top: Path) -> Iterator[Path | None]:
    """Each file, and `None` for each folder, so that a walk through empty ones ends too."""
    from ginlib.course.gradebook.unpacking import is_litter

    unvisited = [top]
    while unvisited:
        folder = unvisited.pop()
        try:
            paths = sorted(path for path in folder.iterdir() if not is_litter(path.name))
        except OSError:
            yield folder  # reading it names the cause
            continue
        for path in paths:
            if path.is_dir() and not path.is_symlink():
                unvisited.append(path)
            yield path if path.is_file() else None


def _same(path: Path, other: Path | None) -> bool:
    if other is None:
        return False
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()


def _check_outputs(outputs: list[Path], named: list[Path], files: list[Path]) -> None:
    """Marks from an earlier run may lie among the hand-ins. Nothing else there is written over."""
    from ginlib.course.gradebook.sheets import is_marks

    for place, output in enumerate(outputs):
        read = [] if output.is_file() and is_marks(_start(output, 200)) else files
        if any(_same(output, each) for each in [*named, *read, *outputs[:place]]):
            raise GinError(
                say('"{file}" is one of the files given. Write to another name.', file=output)
            )
        if output.is_file() and HAND_IN.name.encode() in _start(output, 100):
            raise GinError(say('"{file}" is a hand-in. Write to another name.', file=output))


def _start(path: Path, size: int) -> bytes:
    """One byte more than `size`, which is enough to tell that a file is too large."""
    with path.open("rb") as stream:
        return stream.read(size + 1)


def _roster(path: Path, encoding: str) -> "Roster":
    from ginlib.course.gradebook.roster import MOST_BYTES, PerhapsMisread, read_roster
    from ginlib.present.gradebook.words import read_as

    try:
        return read_roster(_start(path, MOST_BYTES), encoding)
    except PerhapsMisread as error:
        raise _failure(error.phrase, read_as(str(path), error.encoding), _OTHER_ENCODING) from None


def _failure(*lines: Phrase) -> GinError:
    return GinError(Phrase("{lines}", {"lines": Series(lines, "\n")}))


def _read(files: list[Path], encoding: str) -> "Gradebook":
    from ginlib.course.gradebook import unpacking
    from ginlib.course.gradebook.book import Gradebook
    from ginlib.present.gradebook.words import refusals

    book, unpacker = Gradebook(), unpacking.Unpacker(encoding)
    for path in files:
        try:
            if path.stat().st_size > (most := unpacking.largest(path.name)):
                book.receive([unpacking.Refusal(str(path), unpacking.TOO_LARGE)])
            else:
                book.receive(unpacker.unpack(str(path), _start(path, most)))
        except OSError as error:
            cause = say("It cannot be opened: {cause}.", cause=error.strerror)
            book.receive([unpacking.Refusal(str(path), cause)])
    book.work()
    if not book.entries:
        advice = say("No hand-in was found. Give the pupils' files, or their zip.")
        raise _failure(*refusals(book), advice)
    for line in refusals(book):
        print(line, file=sys.stderr)
    return book
