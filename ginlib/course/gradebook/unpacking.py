"""Finds hand-ins in whatever a teacher brings: files, zips, mails, web pages and pasted text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from ginlib.course.classroom.enclosures import LARGEST_MESSAGE, NONE_FOUND, Enclosure, enclosures
from ginlib.course.gradebook.uploaders import upload_in
from ginlib.storage.decoding import decode_any
from ginlib.storage.formats import GRADEBOOK, HAND_IN
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable

MOST_BYTES = GRADEBOOK.most_bytes  # in one go, once unpacked
MOST_FILES, DEEPEST = 5000, 3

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
_BROKEN_ZIP = say("The zip is damaged or has a password. Unpack it yourself, or download it again.")
_RESCUED = say(
    "This saved gradebook is damaged. The hand-ins that could be read were added, but your "
    "decisions were not: settle them, and drop any question, again."
)
_NOTEBOOK = say(
    "It is a Jupyter notebook, and not a hand-in. Ask the pupil for the file that the course saved."
)
_UPLOADED_GRADEBOOK = say("It is a gradebook that a pupil uploaded, so it was not opened.")
_OTHER_ARCHIVES = {
    ".tar.gz / .gz": rb"\x1f\x8b\x08",
    ".tar.bz2 / .bz2": rb"BZh\d1AY&SY",
    ".tar.xz / .xz": rb"\xfd7zXZ\0",
    ".tar": rb"(?s).{257}ustar(\0|  \0)",
    ".7z": rb"7z\xbc\xaf\x27\x1c",
    ".rar": rb"Rar!\x1a\x07",
}
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}
_DOCUMENT_TEXTS = ("word/document.xml", "content.xml")  # of a .docx and an .odt
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Refusal:
    file: str
    cause: Phrase


@dataclass(frozen=True)
class LegacyFile:
    """One that is not Unicode. Its bytes are at hand, to be read again in another encoding."""

    name: str
    data: bytes
    encoding: str


@dataclass(frozen=True)
class Found:
    file: str
    enclosure: Enclosure
    legacy: LegacyFile | None = None

    @property
    def is_gradebook(self) -> bool:
        return self.enclosure.format == GRADEBOOK.name


def is_litter(path: str) -> bool:
    """What a system leaves beside people's files. It is passed over in silence."""
    parts = re.split(r"[/\\]", path.lower())
    return any(part in _LITTER or (part[:1] == "." and part.strip(".")) for part in parts)


def too_large(name: str) -> Phrase:
    """Why a file that is past `largest` was not read."""
    if found := re.search(r"(?i)\.(tar(\.\w+)?|tgz|gz|7z|rar)$", name):
        return _other_archive(found[0])
    return _NOTEBOOK if name.lower().endswith(".ipynb") else TOO_LARGE


def _other_archive(kind: str) -> Phrase:
    return say(
        "It is an archive ({kind}), and only zips are opened. Unpack it, and add what is in it.",
        kind=kind,
    )


def largest(name: str) -> int:
    """How much of a file with this name is worth reading."""
    return MOST_BYTES if re.search(r"(?i)\.(zip|json)\b", name) else LARGEST_MESSAGE


class Unpacker:
    """One go. The limits hold for all of it, however it is split between zips."""

    def __init__(self, encoding: str = "") -> None:
        self._encoding = encoding  # the teacher's word for files that are not Unicode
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
        for kind, start in _OTHER_ARCHIVES.items():
            if isinstance(data, bytes) and re.match(start, data):
                raise Unreadable(_other_archive(kind))
        is_zip = isinstance(data, bytes) and data.startswith((b"PK\3\4", b"PK\5\6"))
        if not depth:
            self._take(1, 0 if is_zip else len(data))
        if isinstance(data, bytes) and (is_zip or file.lower().endswith(".eml")):
            if depth >= DEEPEST:
                raise Unreadable(
                    say("Zips are nested more than {most} deep. Unpack it first.", most=DEEPEST)
                )
            inside = list((self._zip if is_zip else self._mail)(file, data, depth + 1))
            yield from inside or [Refusal(file, NONE_FOUND)]
        else:
            text, encoding = decode_any(data, limit=MOST_BYTES, encoding=self._encoding)
            legacy = None
            if encoding and isinstance(data, bytes):
                legacy = LegacyFile(file, data, encoding)
            found = _in_text(file, text, legacy)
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
            raise Unreadable(
                say("It is a spreadsheet, and not a hand-in. A class list goes in as the roster.")
            )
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
            raise Unreadable(NONE_FOUND) from None
        self._take(len(parts), len(data))
        inside = [
            each
            for part in parts
            if isinstance(content := part.get_payload(decode=True), bytes)
            for each in self.unpack(f"{file}/{part.get_filename() or 'text'}", content, depth)
        ]
        # A greeting beside an attachment is no fault.
        yield from (each for each in inside if isinstance(each, Found) or each.cause != NONE_FOUND)


def _extracted(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | Phrase:
    if member.file_size > largest(member.filename):
        return too_large(member.filename)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return say("It is packed in an unusual way. Unpack the zip yourself.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # never more than the zip declared
    except _ZIP_FAULTS:
        return _BROKEN_ZIP


def _in_text(file: str, text: str, legacy: LegacyFile | None) -> list[Found | Refusal]:
    was_saved = re.search(rf'"format"\s*:\s*"{GRADEBOOK.name}"', text)
    if re.match(r'\s*\{\s*"cells"\s*:', text) or re.search(r'"nbformat"\s*:\s*\d', text):
        raise Unreadable(_NOTEBOOK)
    if len(text) > LARGEST_MESSAGE and not was_saved:
        raise Unreadable(TOO_LARGE)
    first, *others = inside = enclosures(text)
    if first.format == GRADEBOOK.name:
        if upload_in(file):  # it could drop questions, and name any uploader
            raise Unreadable(_UPLOADED_GRADEBOOK)
        return [Found(file, first, legacy)]
    if len(text) > HAND_IN.most_bytes and first.is_whole:
        size = HAND_IN.most_bytes // 1000
        raise Unreadable(say("It is too large. A hand-in has at most {size} kB.", size=size))
    found: list[Found | Refusal] = [Refusal(file, _RESCUED)] if was_saved else []
    for place, each in enumerate(inside, 1):
        name = f"{file} #{place}" if others else file
        found.append(Found(name, each, None if each.is_code else legacy))  # a code is ASCII
    return found
