"""Finds hand-ins in whatever a teacher brings: files, zips, mails, web pages and pasted text."""

import html
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ginlib.course.classroom import assignment, codes, documents
from ginlib.course.classroom.hand_in import HandIn
from ginlib.storage.decoding import decode
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable

MOST_BYTES = 50_000_000  # in one go, once unpacked
LARGEST_MESSAGE = 2_000_000  # anything but a zip or a saved gradebook
MOST_FILES, DEEPEST = 5000, 3
SAVED_FORMAT = "ginlib-gradebook"

TOO_MANY = say("There are more than {most} files. Give fewer at a time.", most=MOST_FILES)
TOO_MUCH = say(
    "That comes to more than {size} MB. Give fewer files at a time.", size=MOST_BYTES // 10**6
)
TOO_LARGE = say(
    "It is too large to be a hand-in. The limit is {size} MB for a message, and {all} MB for a "
    "zip or a saved gradebook.",
    size=LARGEST_MESSAGE // 10**6,
    all=MOST_BYTES // 10**6,
)
_FOREIGN = say("It holds no hand-in and no code. Ask the pupil for the file that the course saved.")
_BROKEN_JSON = say("It is cut short, or was edited and is no longer JSON. Ask for it again.")
_BROKEN_ZIP = say("The zip is damaged or has a password. Unpack it yourself, or download it again.")
_RESCUED = say(
    "This saved gradebook is damaged. The hand-ins that could be read were added, but your "
    "decisions were not: settle them, and drop any question, again."
)
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_DOCUMENT_TEXTS = ("word/document.xml", "content.xml")  # of a .docx and an .odt
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Refusal:
    file: str
    cause: Phrase


@dataclass(frozen=True)
class Found:
    """JSON or a code. Reading it is the slow part, so that waits until it is asked for."""

    file: str
    content: Any
    is_code: bool = False

    @property
    def format(self) -> object:
        return self.content.get("format") if isinstance(self.content, dict) else None

    def hand_in(self) -> HandIn:
        if self.format == assignment.FORMAT:
            raise Unreadable(say("This is the assignment itself, and not a pupil's hand-in."))
        return HandIn.from_values(codes.read_code(self.content) if self.is_code else self.content)


def is_litter(path: str) -> bool:
    """What a system leaves beside people's files. It is passed over in silence."""
    parts = re.split(r"[/\\]", path.lower())
    return any(part in _LITTER or (part[:1] == "." and part.strip(".")) for part in parts)


def largest(name: str) -> int:
    """How much of a file with this name is worth reading."""
    return MOST_BYTES if re.search(r"(?i)\.(zip|json)\b", name) else LARGEST_MESSAGE


class Unpacker:
    """One go. The limits hold for all of it, however it is split between zips."""

    def __init__(self) -> None:
        self._files, self._bytes = 0, 0

    def unpack(self, file: str, data: bytes | str, depth: int = 0) -> list[Found | Refusal]:
        try:
            return list(self._contents(file, data, depth))
        except GinError as error:
            return [Refusal(file, error.phrase)]

    def _take(self, files: int, size: int) -> None:
        if self._files + files > MOST_FILES:
            raise Unreadable(TOO_MANY)
        if self._bytes + size > MOST_BYTES:
            raise Unreadable(TOO_MUCH)
        self._files += files
        self._bytes += size

    def _contents(self, file: str, data: bytes | str, depth: int) -> Iterator[Found | Refusal]:
        if len(data) > MOST_BYTES:
            raise Unreadable(TOO_LARGE)
        is_zip = isinstance(data, bytes) and data.startswith((b"PK\3\4", b"PK\5\6"))
        if not depth:
            self._take(1, 0 if is_zip else len(data))
        if isinstance(data, bytes) and (is_zip or file.lower().endswith(".eml")):
            if depth >= DEEPEST:
                raise Unreadable(
                    say("Zips are nested more than {most} deep. Unpack it first.", most=DEEPEST)
                )
            inside = list((self._zip if is_zip else self._mail)(file, data, depth + 1))
            yield from inside or [Refusal(file, _FOREIGN)]
        else:
            found = _in_text(file, _text_of(data))
            self._take(len(found) - 1, 0)
            yield from found

    def _zip(self, file: str, data: bytes, depth: int) -> Iterator[Found | Refusal]:
        # Counted before the directory is parsed. A Mac doubles the entries, and folders add more.
        if data.count(b"PK\1\2") > 4 * MOST_FILES:
            raise Unreadable(TOO_MANY)
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS:
            raise Unreadable(_BROKEN_ZIP) from None
        members = [each for each in archive.infolist() if each.filename[-1:] not in "/\\"]
        members = [each for each in members if not is_litter(each.filename)]
        members = [each for each in members if each.filename in _DOCUMENT_TEXTS] or members
        if any(each.filename == "xl/workbook.xml" for each in members):
            raise Unreadable(_FOREIGN)
        sizes = [each.file_size for each in members if each.file_size <= largest(each.filename)]
        self._take(len(members), sum(sizes))
        for member in sorted(members, key=lambda each: each.filename):
            name = f"{file}/{member.filename}"
            content = _extracted(archive, member)
            if isinstance(content, Phrase):
                yield Refusal(name, content)
            else:
                yield from self.unpack(name, content, depth)

    def _mail(self, file: str, data: bytes, depth: int) -> Iterator[Found | Refusal]:
        from email import message_from_bytes

        if len(data) > LARGEST_MESSAGE:
            raise Unreadable(TOO_LARGE)
        try:
            parts = list(message_from_bytes(data).walk())
        except RecursionError:
            raise Unreadable(_FOREIGN) from None
        self._take(len(parts), len(data))
        inside = [
            each
            for part in parts
            if isinstance(content := part.get_payload(decode=True), bytes)
            for each in self.unpack(f"{file}/{part.get_filename() or 'text'}", content, depth)
        ]
        # A greeting beside an attachment is no fault.
        yield from (each for each in inside if isinstance(each, Found) or each.cause != _FOREIGN)


def _extracted(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | Phrase:
    if member.file_size > largest(member.filename):
        return TOO_LARGE
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return say("It is packed in an unusual way. Unpack the zip yourself.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # never more than the zip declared
    except _ZIP_FAULTS:
        return _BROKEN_ZIP


def _text_of(data: bytes | str) -> str:
    try:
        return decode(data, limit=MOST_BYTES)
    except GinError:
        # A code is ASCII, so the words around it may be in any old code page.
        text = data if isinstance(data, str) else data[: LARGEST_MESSAGE + 1].decode("latin-1")
        if codes.START in text.upper():
            return text
        if text.lstrip().startswith("{"):
            raise
        raise Unreadable(_FOREIGN) from None


def _in_text(file: str, text: str) -> Sequence[Found | Refusal]:
    if not text.strip():
        raise Unreadable(say("It is empty. Ask the pupil for it again."))
    if len(text) > LARGEST_MESSAGE and SAVED_FORMAT not in text:
        raise Unreadable(TOO_LARGE)
    try:
        whole = Found(file, json.loads(text))
    except (ValueError, RecursionError):
        rescued = _in_message(file, text)
        return [Refusal(file, _RESCUED), *rescued] if SAVED_FORMAT in text else rescued
    if whole.format != SAVED_FORMAT and len(text) > documents.MOST_BYTES:
        size = documents.MOST_BYTES // 1000
        raise Unreadable(say("It is too large. A hand-in has at most {size} kB.", size=size))
    return [whole]


def _in_message(file: str, text: str) -> list[Found]:
    """Codes, or the text of hand-in files, among other words. An LMS wraps them in HTML."""
    is_json = text.lstrip().startswith("{") and not text.lstrip().startswith("{\\rtf")
    if len(text) > LARGEST_MESSAGE:
        raise Unreadable(_BROKEN_JSON if is_json else TOO_LARGE)
    if re.search(r"(?i)</(p|div|body|pre|span|w:t|text:p)>|<br\b|&nbsp;", text):
        text = html.unescape(re.sub(r"<[^<>]*>", "", text))
    contents: list[tuple[object, bool]] = [(code, True) for code in codes.codes_in(text)]
    for piece in re.split(r'(?=\{\s*"format"\s*:\s*"ginlib-hand-in")', text)[1:]:
        values = None  # it is then listed as cut short
        with suppress(ValueError, RecursionError):
            values, _ = json.JSONDecoder().raw_decode(piece[: documents.MOST_BYTES])
        contents.append((values, False))
    if not contents or (is_json and contents == [(None, False)]):
        raise Unreadable(_BROKEN_JSON if is_json else _FOREIGN)
    if len(contents) == 1:
        return [Found(file, *contents[0])]
    return [Found(f"{file} #{place}", *each) for place, each in enumerate(contents, 1)]
