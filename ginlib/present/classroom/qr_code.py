"""A link as a QR code."""

from functools import lru_cache
from itertools import groupby

from ginlib.text.catalogue import say
from ginlib.text.markup import Node, el

LONGEST_LINK = 850  # 97 modules a side; a denser code is hard to scan from across a room
_QUIET = 4  # the white margin that scanners need, in modules


@lru_cache(4)
def qr_code(link: str) -> Node | None:
    """`None` if the link is too long."""
    if len(link.encode()) > LONGEST_LINK:
        return None
    import segno  # only a teacher's page waits for it

    rows = segno.make_qr(link, error="L").matrix
    strokes = []
    for y, row in enumerate(rows, _QUIET):
        x = _QUIET
        for dark, run in groupby(row):
            width = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    side = len(rows) + 2 * _QUIET
    return el(
        "svg",
        el("rect", width=side, height=side, fill="#fff"),
        el("path", d="".join(strokes), fill="#000"),
        viewBox=f"0 0 {side} {side}",
        shape_rendering="crispEdges",
        class_="gin-qr",
        role="img",
        aria_label=say("QR code of the link"),
    )
