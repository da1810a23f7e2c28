"""JSON as letters and digits that survive a message: compressed, with a check sum.

Base 32 has no sign that a chat app takes for formatting, and no small letters, so a reader can
drop everything else: spaces, line breaks, a mail program's ">".
"""

import json
import re
import zlib
from base64 import b32decode, b32encode
from typing import Any

from ginlib.course.classroom.documents import write_json
from ginlib.storage.decoding import decode
from ginlib.storage.format import Damaged
from ginlib.storage.formats import HAND_IN_CODE
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError

START, VERSION, END = "GINCODE", str(HAND_IN_CODE.version), "9END"  # base 32 has neither 1 nor 9
_GROUP = 20  # letters between spaces, where a line may wrap
_DAMAGED = say("The code is cut short or damaged. Ask for it again, and copy all of it.")


def pack(values: object) -> str:
    """
    >>> unpack(pack({"cards": "7C"}))
    {'cards': '7C'}
    """
    packer = zlib.compressobj(9, wbits=-15)
    data = packer.compress(write_json(values).encode()) + packer.flush()
    return b32encode(data + _check_sum(data)).decode().rstrip("=")


def unpack(letters: str) -> Any:
    most = HAND_IN_CODE.most_bytes
    if len(letters) > most:
        raise Damaged(_DAMAGED)
    try:
        data = b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        if _check_sum(data[:-4]) != data[-4:]:
            raise Damaged(_DAMAGED)
        # One byte past the limit is enough to refuse a bomb.
        unpacked = zlib.decompressobj(wbits=-15).decompress(data[:-4], most + 1)
        return json.loads(decode(unpacked.decode(), limit=most))
    except GinError:
        raise
    except (ValueError, RecursionError, zlib.error):
        raise Damaged(_DAMAGED) from None


def _check_sum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def write_code(values: object) -> str:
    letters = pack(values)
    groups = [letters[start : start + _GROUP] for start in range(0, len(letters), _GROUP)]
    return " ".join([START + VERSION, *groups, END])


def codes_in(text: str) -> list[str]:
    """Each code in a message, whole or cut short, without whatever was put between its letters."""
    letters = re.sub("[^A-Za-z0-9]+", "", text).upper()
    return [
        START + "".join(rest.partition(END)[:2])
        for rest in re.split(rf"{START}(?=\d)", letters)[1:]
    ]


def read_code(code: str) -> Any:
    """The values in one of `codes_in`."""
    if not (whole := re.fullmatch(rf"{START}([0-9])(.*){END}", code, re.DOTALL)):
        raise Damaged(_DAMAGED)
    HAND_IN_CODE.check_version(int(whole[1]))
    return unpack(whole[2])
