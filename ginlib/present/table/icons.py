"""The table's own drawings: each opponent's portrait, the cup and the full-screen mark."""

from ginlib.text.markup import Node, el

_INK = "#17302a"
_HEAD = "M15 12h10a7 7 0 0 1 7 7v6a7 7 0 0 1-7 7H15a7 7 0 0 1-7-7v-6a7 7 0 0 1 7-7z"
_EYES = "M15.5 20v1.5M24.5 20v1.5"
# By level: the colour behind the head, and the lines of the face. All three are machines.
_FACES = {
    "beginner": ("#8fd6a0", f"{_EYES}M16 26q4 3.5 8 0M20 12q0-5 5-6M20 10q-1-3-4-3"),
    "simple": ("#8fc3f0", f"{_EYES}M16.5 27h7M20 12V7M17.5 6.5h5M5 20v4M35 20v4"),
    "expert": (
        "#e3aef0",
        "M11.5 18.5h17v2a3.5 3.5 0 0 1-7 0h-3a3.5 3.5 0 0 1-7 0zM18 28q4 0 6-1.5"
        "M14 12l-1-5 4 2 3-4 3 4 4-2-1 5",
    ),
}


def _lines(path: str, colour: str, fill: str = "none") -> Node:
    rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return el("path", d=path, fill=fill, stroke=colour, stroke_width=2, **rounded)


def _icon(name: str, size: int, *shapes: Node) -> Node:
    box = f"0 0 {size} {size}"
    return el("svg", shapes, viewBox=box, class_=f"gin-felt-{name}", aria_hidden=True)


def portrait(level: str) -> Node | None:
    """A computer opponent's face. A person has none."""
    if level not in _FACES:
        return None
    colour, face = _FACES[level]
    disc = el("circle", cx=20, cy=20, r=20, fill=colour)
    return _icon("portrait", 40, disc, _lines(_HEAD, _INK, "#fffdf7"), _lines(face, _INK))


CUP = _icon(
    "cup",
    40,
    _lines("M11 8H5q0 10 8 11M29 8h6q0 10-8 11", "#ffd35c"),
    _lines("M11 4h18v10q0 9-8 11v6l6 2v3H13v-3l6-2v-6q-8-2-8-11z", "#ffd35c", "#ffd35c"),
    _lines("M15 8v6q0 3 2 5", "#fff6d6"),
)
ENLARGE = _icon("icon", 20, _lines("M2 7V2h5M13 2h5v5M18 13v5h-5M7 18H2v-5", "currentColor"))
SHRINK = _icon("icon", 20, _lines("M2 7h5V2M13 2v5h5M18 13h-5v5M7 18v-5H2", "currentColor"))
