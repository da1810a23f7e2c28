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
from ginlib.storage.formats import GRADEBOOK, HAND_IN
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import GinError, excerpt

if TYPE_CHECKING:
    from ginlib.course.gradebook.book import Gradebook
    from ginlib.course.gradebook.filling import Filling
    from ginlib.course.gradebook.grades import Grades

_OTHER_ENCODING = say("To choose one, add an option such as --encoding windows-1252.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", type=_path, nargs="+", help="a file, a folder or a zip")
    add("--csv", metavar="FILE", type=_path, help="write the marks, or the filled roster, here")
    add("--semicolon", action="store_true", help="for an Excel that writes decimal commas")
    add(
        "--roster",
        metavar="FILE",
        type=_path,
        help="a class list from Canvas or Moodle, as CSV or .xlsx",
    )
    add("--column", metavar="TITLE", help="the roster's column that takes the marks")
    add("--name-column", metavar="TITLE", action="append", help="of names; again for surnames")
    add("--id-column", metavar="TITLE", action="append", help="of ids, logins or addresses")
    add("--out-of", metavar="N", help="what full marks are worth, if the roster does not say")
    add("--sheet", metavar="NAME", help="of an .xlsx roster; default: the one that was open")
    add(
        "--whose",
        metavar="NUMBER=WHO",
        action="append",
        help="count this uploader's doubtful file for: uploader, named or nobody",
    )
    add("--encoding", metavar="NAME", help="of files that are not Unicode, such as windows-1252")
    add("--assignment", metavar="ID", help="default: the one with the most pupils")
    add("--drop", metavar="N", type=int, action="append", help="leave question N out")
    add("--latest", action="store_true", help="of a pupil's resubmissions, count the latest")
    add("--save", metavar="FILE", type=_path, help="write a gradebook that can be reopened")


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for "~$roster.csv"


def run(args: argparse.Namespace) -> None:
    from ginlib.course.gradebook import sheets
    from ginlib.present.gradebook import roster_words
    from ginlib.present.gradebook.words import read_as, report

    for option in ("column", "name_column", "id_column", "out_of", "sheet"):
        if getattr(args, option) and not args.roster:
            raise GinError(say("{option} needs --roster.", option="--" + option.replace("_", "-")))
    encoding = encoding_named(args.encoding) if args.encoding else ""
    separator = ";" if args.semicolon else ","
    files = _files(args.paths)
    named = [*args.paths, *filter(None, [args.roster])]
    _check_outputs(args.csv, args.save, named, files)
    book = _read(
        [path for path in files if not _same(path, args.csv) and not _same(path, args.roster)],
        encoding,
    )
    grades = _decided(book, args)
    lines, sheet = report(grades), sheets.write_marks(grades, separator).encode()
    legacy = [read_as(each.name, each.encoding) for each in book.legacy_files]
    filling = _filling(grades, args, encoding, separator) if args.roster else None
    if filling:
        lines, sheet = [*lines, "", *roster_words.report(filling)], filling.write()
        if guess := filling.roster.file.sheet.legacy_encoding:
            legacy.append(read_as(str(args.roster), guess))
    for more in (_ways_out(grades, filling, args), legacy and [*legacy, _OTHER_ENCODING]):
        lines += ["", *more] if more else []
    for path, data in [
        (args.csv, sheet),
        (args.save, args.save and book.write(grades.paper).encode()),
    ]:
        if path:
            write_whole(path, data)
            lines.append(say("Wrote {file}.", file=path))
    print(*lines, sep="\n")


def _decided(book: "Gradebook", args: argparse.Namespace) -> "Grades":
    from ginlib.course.gradebook.grades import Grades
    from ginlib.course.gradebook.pupils import count_latest

    if args.assignment:
        book.chosen = Grades(book).paper_of(args.assignment)
    for place in args.drop or ():
        Grades(book).drop(place)
    if args.whose:
        _say_whose(Grades(book), args.whose)
    if args.latest:
        count_latest(Grades(book).pupils)
    return Grades(book)


def _say_whose(grades: "Grades", answers: list[str]) -> None:
    from ginlib.course.gradebook.marking import NAMED, UPLOADER

    book = grades.book
    asked = grades.disputed + [
        each
        for each in book.entries.values()
        if each.claim in book.whose or (each.misnamed and each.decided.left_out)
    ]
    for answer in answers:
        number, _, whose = answer.partition("=")
        uploads = [each for each in asked if each.uploader and each.uploader.number == number]
        if not uploads or whose not in (UPLOADER, NAMED, "nobody"):
            raise GinError(
                say(
                    "Cannot use --whose {typed}. Give the number of an uploader who is asked "
                    "about, then =uploader, =named or =nobody.",
                    typed=excerpt(answer, 40),
                )
            )
        for entry in uploads:
            book.say_whose(entry, "" if whose == "nobody" else whose)
            entry.decided.left_out = whose == "nobody"


def _filling(
    grades: "Grades", args: argparse.Namespace, encoding: str, separator: str
) -> "Filling":
    """One that can be written."""
    from ginlib.course.gradebook.filling import Filling
    from ginlib.course.gradebook.roster import Choices, Roster, read_out_of
    from ginlib.course.gradebook.roster_file import MOST_BYTES, read_roster_file

    data = _start(args.roster, MOST_BYTES)
    file = read_roster_file(data, encoding, sheet=args.sheet or "", separator=separator)
    names, ids = (
        typed and tuple(map(Roster(file).column_named, typed))
        for typed in (args.name_column, args.id_column)
    )
    roster = Roster(file, Choices(names, ids))
    mark = roster.column_named(args.column, roster.mark_columns) if args.column else None
    out_of = read_out_of(args.out_of) if args.out_of else None
    filling = Filling(grades, Roster(file, Choices(names, ids, mark, out_of)))
    if filling.obstacle:
        raise _failure(*_obstacle(filling, args.roster))
    if out_of and out_of != filling.out_of:
        most = f"{filling.out_of:g}"
        raise GinError(say("The roster says that full marks are {n}. Leave out --out-of.", n=most))
    return filling


def _obstacle(filling: "Filling", path: Path) -> Iterator[Phrase]:
    from ginlib.course.gradebook.filling import Obstacle
    from ginlib.present.gradebook.words import read_as

    roster, file, obstacle = filling.roster, filling.roster.file, filling.obstacle
    assert obstacle
    yield obstacle.value
    if obstacle is Obstacle.WHO:
        yield say(
            "Add --name-column or --id-column, and --column for the marks, each with a heading or "
            "its number: {known}",
            known=roster.listed(range(len(file.header))),
        )
    if obstacle is Obstacle.WHERE:
        known = roster.listed(roster.mark_columns)
        yield say("Add --column with a heading or its number: {known}", known=known)
    if obstacle is Obstacle.OUT_OF:
        yield say("Add an option such as --out-of 100.")
    if file.workbook and len(file.workbook.sheets) > 1:
        yield _other_sheets(file.workbook.sheets)
    if file.sheet.legacy_encoding and obstacle is Obstacle.WHO:
        yield from (read_as(str(path), file.sheet.legacy_encoding), _OTHER_ENCODING)


def _other_sheets(sheets: list[str]) -> Phrase:
    return say("--sheet chooses the sheet: {known}", known=excerpt("; ".join(sheets), 500))


def _ways_out(
    grades: "Grades", filling: "Filling | None", args: argparse.Namespace
) -> list[Phrase]:
    """How to answer whatever the report asks."""
    lines = []
    if uploader := next((each.uploader for each in grades.disputed), None):
        lines.append(
            say(
                "To say whose work it is, add --whose {number}=uploader, --whose {number}=named "
                "or --whose {number}=nobody.",
                number=uploader.number,
            )
        )
    several = [each.resubmitted for each in grades.pupils if len(each.counted) > 1]
    if any(several):
        lines.append(say("Add --latest to count only the latest of each resubmission."))
    if grades.lookalikes or not all(several) or (filling and filling.matching.unmatched):
        lines.append(
            say(
                "To settle who is who, add --save FILE and open that file on the book's Gradebook "
                "page. Save it there, and give it here as a PATH."
            )
        )
    if filling and filling.matching.other_numbers and not args.name_column:
        lines.append(say("--name-column chooses the column of names."))
    if filling and (workbook := filling.roster.file.workbook) and len(workbook.sheets) > 1:
        lines.append(_other_sheets(workbook.sheets))
    if filling and not args.csv:
        lines.append(say("Add --csv FILE to write the filled roster."))
    return lines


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


def _check_outputs(
    csv: Path | None, save: Path | None, named: list[Path], files: list[Path]
) -> None:
    """Marks from an earlier run may lie among the hand-ins. Nothing else there is written over."""
    from ginlib.course.gradebook.sheets import is_marks

    outputs = [path for path in (csv, save) if path]
    for place, output in enumerate(outputs):
        start = _start(output, GRADEBOOK.most_bytes) if output.is_file() else b""
        read = [] if is_marks(start) else files
        if any(_same(output, each) for each in [*named, *read, *outputs[:place]]):
            raise GinError(
                say('"{file}" is one of the files given. Write to another name.', file=output)
            )
        start = start.replace(b"\0", b"")  # an editor may have saved it as UTF-16
        if f'"{GRADEBOOK.name}"'.encode() in start:
            if output is csv:
                raise GinError(
                    say('"{file}" is a saved gradebook. Write to another name.', file=output)
                )
        elif f'"{HAND_IN.name}"'.encode() in start:
            raise GinError(say('"{file}" is a hand-in. Write to another name.', file=output))
    if csv and csv.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise GinError(say("--csv writes CSV, and not a workbook. End the name with .csv."))


def _start(path: Path, size: int) -> bytes:
    """One byte more than `size`, which is enough to tell that a file is too large."""
    with path.open("rb") as stream:
        return stream.read(size + 1)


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
                book.receive([unpacking.Refusal(str(path), unpacking.too_large(path.name))])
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
