"""The text of a file that a user brings, however their editor saved it."""

import codecs

from ginlib.text.catalogue import say
from ginlib.text.errors import Unreadable

LARGEST_FILE = 1_000_000  # bytes

_MARKS = (  # UTF-32 comes first, since its little-endian mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes | str, *, limit: int = LARGEST_FILE) -> str:
    r"""The text, with no byte-order mark and with "\n" at the end of each line.

    >>> decode("Đorđe\r\n".encode("utf-16"))
    'Đorđe\n'
    """
    if len(data) > limit:
        raise Unreadable(say("That file is too large. The limit is {size} kB.", size=limit // 1000))
    try:
        text = data if isinstance(data, str) else data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        # An old code page cannot be told from another, and a guess would garble names.
        raise Unreadable(say("That file is not text that we can read. Save it as UTF-8 text."))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if 0 in data[:2]:  # UTF-16 with no mark: half of a Latin letter is a zero
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
