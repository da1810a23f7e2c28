"""The text of a file that a user brings, however their editor saved it."""

import codecs
from types import ModuleType
from typing import NamedTuple

from ginlib.text.catalogue import say
from ginlib.text.errors import Unreadable, excerpt

LARGEST_FILE = 1_000_000  # bytes
NOT_TEXT = say("That file is not text that we can read. Save it as UTF-8 text.")

_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# Not Windows-1252: offered that too, the library garbles a quarter of the rosters that have
# Serbian names under English headings.
_CODE_PAGES = ("cp1250", "cp1251")


class Decoded(NamedTuple):
    text: str  # with no byte-order mark, and with "\n" at the end of each line
    encoding: str = ""  # what it was read as, if it was not Unicode


def decode(data: bytes | str, *, limit: int = LARGEST_FILE) -> str:
    r"""Unicode only. A code page is a guess, which a caller must show: see `decode_any`.

    >>> decode("Đorđe\r\n".encode("utf-16"))
    'Đorđe\n'
    """
    text, guess = decode_any(data, limit=limit, errors="strict")
    if guess or "\0" in text:
        raise Unreadable(NOT_TEXT)
    return text


def decode_any(
    data: bytes | str, *, limit: int = LARGEST_FILE, encoding: str = "", errors: str = "replace"
) -> Decoded:
    """Whatever the bytes are. If they are not Unicode, `encoding` takes the place of a guess.

    >>> decode_any("Ђорђе Илић".encode("cp1251"))
    Decoded(text='Ђорђе Илић', encoding='windows-1251')
    """
    if len(data) > limit:
        raise Unreadable(say("That file is too large. The limit is {size} kB.", size=limit // 1000))
    if isinstance(data, str):
        return Decoded(_tidied(data))
    found = detector().detect(
        data,
        include_encodings=_UNICODE + _CODE_PAGES,
        max_bytes=limit,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    legacy = "" if found in _UNICODE else encoding_named(encoding or found or _CODE_PAGES[0])
    try:
        return Decoded(_tidied(data.decode(legacy or found, errors)), legacy)
    except UnicodeError:
        raise Unreadable(NOT_TEXT) from None


def _tidied(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def detector() -> ModuleType:
    """A page downloads it at this import, so only whoever opens a file waits for it.

    If the download fails, the import raises a `GinError` that says so.
    """
    import chardet

    return chardet


def encoding_named(typed: str) -> str:
    """One spelling for each, and the one that spreadsheets show.

    >>> encoding_named("CP1250"), encoding_named("1251"), encoding_named("latin2")
    ('windows-1250', 'windows-1251', 'iso-8859-2')
    """
    try:
        b"a".decode(typed, "replace")  # "zip" and "hex" are codecs too, but not of text
        return codecs.lookup(typed).name.replace("cp125", "windows-125").replace("iso8", "iso-8")
    except (LookupError, ValueError):
        raise Unreadable(
            say(
                'There is no encoding called "{typed}". Give one such as windows-1250.',
                typed=excerpt(typed, 40),
            )
        ) from None
