"""A class list that was saved as .xlsx, as the rows that a CSV file would have."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import datetime
from typing import Any, NamedTuple

from ginlib.course.gradebook import names
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable

MOST_UNPACKED, _MOST_CELLS = 3_000_000, 1_000_000

NOT_XLSX = say(
    "That is not an .xlsx workbook that can be read. Save the roster as .xlsx or CSV, with no "
    "password."
)
_TOO_LARGE = say(
    "That workbook is too large: the limit is {size} MB once unpacked. Save the class's sheet "
    "as CSV.",
    size=MOST_UNPACKED // 10**6,
)
# In a workbook this is only text, but our CSV would make it a formula. "- aces are low" is none.
_FORMULA = re.compile(r"\s*(=|[-+@].*\w[(|!])")


class Workbook(NamedTuple):
    sheets: list[str]
    sheet: str  # the one that was read
    rows: list[list[str]]


def read_workbook(data: bytes, sheet: str = "") -> Workbook:
    """The sheet of this name, or else the one that was open when it was saved."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if not any(each.filename == "xl/workbook.xml" for each in members):
            raise Unreadable(NOT_XLSX)
        if sum(each.file_size for each in members) > MOST_UNPACKED:
            raise Unreadable(_TOO_LARGE)
        with warnings.catch_warnings(action="ignore"), closing(_opened(data)) as workbook:
            titles = [each.title for each in workbook.worksheets if each.sheet_state == "visible"]
            if sheet and sheet not in titles:
                raise Unreadable(
                    say(
                        'No sheet is called "{typed}". The workbook has: {known}',
                        typed=names.shown(sheet),
                        known=names.shown("; ".join(titles), 500),
                    )
                )
            table = workbook[sheet] if sheet else workbook.active
            table.reset_dimensions()  # some programs declare them wrongly
            return Workbook(titles, table.title, _texts(table.iter_rows()))
    except GinError:
        raise
    except Exception:  # the library raises whatever its parsers do
        raise Unreadable(NOT_XLSX) from None


def _opened(data: bytes) -> Any:
    import openpyxl  # a page downloads it here, or raises a GinError

    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)


def _texts(table: Iterable[Sequence[Any]]) -> list[list[str]]:
    rows, cells = [], 0
    for row in table:
        if (cells := cells + len(row) + 1) > _MOST_CELLS:
            raise Unreadable(_TOO_LARGE)
        texts = list(map(_text, row))
        while texts and not texts[-1]:
            texts.pop()
        rows += [texts] if texts else []
    width = max(map(len, rows), default=0)
    if width * len(rows) > _MOST_CELLS:
        raise Unreadable(_TOO_LARGE)
    return [row + [""] * (width - len(row)) for row in rows]


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case str(text):
            return f"'{text}" if _FORMULA.match(text) else text
        case int(number) if re.fullmatch("0+", cell.number_format):  # an id such as 007
            return str(number).zfill(len(cell.number_format))
        case float(number):
            return f"{number:.15g}"
        case datetime() as moment:
            return moment.isoformat(" ").removesuffix(" 00:00:00")
        case other:
            return str(other)
