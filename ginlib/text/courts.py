"""The faces of the jack, the queen and the king.

A card only names its face, by a class: the stylesheet holds each drawing once. Each is drawn on a
whole card of 44 by 62, clear of the corner, over a robe in the colour of the card's suit.
"""

_GOLD, _SKIN, _WHITE = "#f2b724", "#ffdcb8", "#fff"
_HEAD = "M24 27h13v9a6.5 7 0 0 1-13 0z"
_EYES = "<path stroke-width='1.7' d='M27.7 33v.4m5.6-.4v.4'/>"


def _shapes(*filled: tuple[str, str]) -> str:
    return "".join(f"<path fill='{fill}' d='{outline}'/>" for fill, outline in filled)


COURTS = {
    # A page: a feather in his cap, short hair and a broad collar.
    "J": _shapes(
        (_GOLD, "M28.5 50h4v13h-4z"),
        (_WHITE, "M26 42h9l6 6-7 5-3.5-6-3.5 6-7-5z"),
        ("#8a4b1f", "M23 26h15l3 12h-21z"),
        (_SKIN, _HEAD),
        (_WHITE, "M31 22q-1-11 11-15 1 10-8 16z"),
        ("#6d4aa0", "M23 28c-8-4 0-9 9-9s14 6 6 9z"),
        (_GOLD, "M23 26.5h15v2.5h-15z"),
        ("none", "M28.5 38.5q2 1.6 4 0M33 19l6-8"),
    ),
    # Long hair, a small round crown and a necklace.
    "Q": _shapes(
        ("#e07b26", "M30.5 22c-12 0-7 14-12 23q-1 6 6 6h12q7 0 6-6c-5-9 0-23-12-23z"),
        (_SKIN, "M28 41h5v5l5 2q-7.5 13-15 0l5-2z"),
        (_SKIN, "M24.5 32q5-2 6-5 1 3 6 5v4a6 7 0 0 1-12 0z"),
        (_GOLD, "M24.5 25l-2-7 5 3 3-6 3 6 5-3-2 7q-6-2.5-12 0z"),
        ("none", "M26.5 48q4 5 8 0"),
    )
    + "<path stroke='#c4161c' stroke-width='1.7' d='M29.2 38.6q1.3.8 2.6 0'/>",
    # A tall crown, a white beard and a chain of office.
    "K": _shapes(
        (_GOLD, "M18 49q12.5 14 25 0v4q-12.5 13-27-2z"),
        (_WHITE, "M22 27h17q5 14-2 16h-13q-7-2-2-16z"),
        (_SKIN, _HEAD),
        (_WHITE, "M23.5 35q3 4 7 1 4 3 7-1 2 12-7 19-9-7-7-19z"),
        ("none", "M26 40q3 .5 4.5-2 1.5 2.5 4.5 2"),
        (_GOLD, "M23 28l-1.5-14 4.5 6 4.5-10 4.5 10 4.5-6-1.5 14z"),
        ("#c4161c", "M30.5 20.5l2.2 2.8-2.2 2.8-2.2-2.8z"),
    ),
}


def face_address(rank: str, robe: str = "none") -> str:
    """The drawing, as the address of a picture. With no robe, the stylesheet paints one."""
    svg = (
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 44 62'>"
        f"<ellipse cx='30.5' cy='62' rx='22' ry='17' fill='{robe}'/>"
        "<g fill='none' stroke='#33261a' stroke-width='.8' stroke-linecap='round' "
        f"stroke-linejoin='round'>{COURTS[rank]}{_EYES}</g></svg>"
    )
    return "data:image/svg+xml," + svg.replace("#", "%23").replace("<", "%3C").replace(">", "%3E")


def face_rules() -> str:
    """Each face over a robe. A variable would be parsed again at every restyle."""
    robe = "radial-gradient(50% 27% at 69.3% 100%, currentcolor 97%, transparent)"
    return "".join(
        f'.gin-court.gin-{rank} {{ background-image: url("{face_address(rank)}"), {robe}; }}\n'
        for rank in COURTS
    )
