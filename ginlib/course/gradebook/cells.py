"""A CSV file that knows where each cell lies, so that one can change and no other byte does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ginlib.course.classroom.documents import encodable
from ginlib.storage.decoding import NOT_TEXT, decode_any
from ginlib.text.errors import Unreadable

_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")


class Cell(NamedTuple):
    text: str
    start: int
    end: int
    unclosed: bool  # it has a quotation mark that is never closed


class Edit(NamedTuple):
    start: int
    end: int
    text: str


Record = list[Cell]


@dataclass(frozen=True)
class Sheet:
    text: str  # as it came: with its byte-order mark and its own line ends
    codec: str = "utf-8"

    @classmethod
    def read(cls, data: bytes, limit: int, encoding: str = "") -> "Sheet":
        text, legacy = decode_any(data, limit=limit, encoding=encoding)
        for codec in [legacy] if legacy else _UNICODE:
            if (
                "\0" not in text
                and decode_any(data.decode(codec, "replace"), limit=limit)[0] == text
            ):
                try:
                    return cls(data.decode(codec, "surrogateescape"), codec)
                except UnicodeError:
                    break
        raise Unreadable(NOT_TEXT)

    @property
    def legacy_encoding(self) -> str:
        return "" if self.codec in _UNICODE else self.codec

    def records(self, separator: str) -> Iterator[Record]:
        """Those that are not blank. The `csv` module would not say where their cells are."""
        rest = rf"[^{re.escape(separator)}\r\n]*+"
        pattern = re.compile(rf'(?: *+"((?:[^"]++|"")*+)")?({rest})(\r\n|.|\Z)', re.DOTALL)
        record: Record = []
        for found in pattern.finditer(self.text, len(self.text) - len(self.text.lstrip("\ufeff"))):
            quoted, bare, ending = found.groups()
            if quoted is None:
                text, unclosed = bare, bare.lstrip(" ").startswith('"')
            else:  # a later row's quote may seem to close it
                text = quoted.replace('""', '"') + bare
                unclosed = bool(bare.strip() and re.search("[\r\n]", quoted))
            record.append(Cell(encodable(text), found.start(), found.start(3), unclosed))
            if ending != separator:
                if any(cell.text.strip() for cell in record):
                    yield record
                record = []

    def edit(self, record: Record, column: int, text: str, separator: str) -> Edit:
        """In place of that cell, and quoted if it was. A short row is made long enough."""
        if column >= len(record):
            end = record[-1].end
            return Edit(end, end, separator * (column + 1 - len(record)) + _cell(text, separator))
        _, start, end, _ = record[column]
        return Edit(start, end, _cell(text, separator, self.text[start:end].endswith('"')))

    def changed(self, edits: Iterable[Edit]) -> bytes:
        pieces, done = [], 0
        for start, end, text in sorted(edits):
            ours = text.encode(self.codec, "replace").decode(self.codec)
            pieces += [self.text[done:start], ours]
            done = end
        return "".join([*pieces, self.text[done:]]).encode(self.codec, "surrogateescape")


def _cell(text: str, separator: str, quoted: bool = False) -> str:
    if quoted or any(sign in text for sign in separator + '"\r\n'):
        return '"' + text.replace('"', '""') + '"'
    return text
