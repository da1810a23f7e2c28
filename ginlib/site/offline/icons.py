"""The site's icon for a home screen: two cards on the baize, well inside any round mask."""

import math
import struct
import zlib
from functools import cache

SIZES = (192, 512)
BAIZE = "#14432f"

_GREEN, _GOLD, _PAPER, _RED = (bytes.fromhex(c) for c in (BAIZE[1:], "e9b949", "fffdf7", "c4161c"))
_REACH = 0.36  # no card is further than this from the middle; the icon's side is 1


@cache
def icon(size: int) -> bytes:
    """A PNG file."""
    places = [(step + 0.5) / size - 0.5 for step in range(size)]
    rows = (b"\0" + b"".join(_colour(x, y, size) for x in places) for y in places)
    header = struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0)  # 8 bits each of red, green, blue
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"".join(rows), 9), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _colour(x: float, y: float, size: int) -> bytes:
    """Each shape is painted by how far the point is outside it, which softens its edge."""
    if math.hypot(x, y) > _REACH:
        return _GREEN
    back, front = _turned(x + 0.09, y, -13), _turned(x - 0.08, y, 9)
    diamond = (front[0] / 0.11 + front[1] / 0.15 - 1) * 0.09
    edge = _outside_card(*front)
    colour = _GREEN
    for outside, paint in (
        (_outside_card(*back), _GOLD),
        (edge - 0.012, _GREEN),
        (edge, _PAPER),
        (diamond, _RED),
    ):
        if (cover := 0.5 - outside * size) >= 1:
            colour = paint
        elif cover > 0:
            colour = bytes(round(a + (b - a) * cover) for a, b in zip(colour, paint, strict=True))
    return colour


def _turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    """How far the point is from a tilted card's two axes."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return abs(x * cos + y * sin), abs(y * cos - x * sin)


def _outside_card(x: float, y: float) -> float:
    return math.hypot(max(x - 0.125, 0), max(y - 0.195, 0)) - 0.04
