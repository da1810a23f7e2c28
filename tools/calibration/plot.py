"""The bands as a picture."""

from ginlib.text.markup import Node, el, to_html
from tools.calibration.bands import Band, Lines, Panels

SIDE, ACROSS, DOWN = 220, 310, 300
_COLOURS = ("#b35c00", "#0057b8", "#a3261f", "#17593f")
_DASHES = ("2 3", "7 3", "none", "8 3 2 3")


def _style(place: int) -> dict[str, object]:
    return {"fill": "none", "stroke": _COLOURS[place], "stroke_dasharray": _DASHES[place]}


def _x(share: float) -> int:
    return round(share * SIDE)


def _y(share: float) -> int:
    return SIDE - _x(share)


def _text(words: str, at: tuple[int, int], anchor: str = "middle", **more: object) -> Node:
    return el("text", words, x=at[0], y=at[1], text_anchor=anchor, **more)


def _corner(place: int) -> str:
    return f"translate({66 + place % 2 * ACROSS} {34 + place // 2 * DOWN})"


def _line(place: int, some: list[Band]) -> list[Node]:
    bars = "".join(f"M{_x(each.stated)} {_y(each.low)}V{_y(each.high)}" for each in some)
    dots = " ".join(f"{_x(each.stated)},{_y(each.happened)}" for each in some)
    return [
        el("path", d=bars, stroke=_COLOURS[place]),
        el("polyline", points=dots, **_style(place)),
    ]


def _panel(place: int, title: str, lines: Lines) -> Node:
    ticks = [fifth / 5 for fifth in range(6)]
    grid = "".join(f"M{_x(tick)} 0V{SIDE}M0 {_y(tick)}H{SIDE}" for tick in ticks)
    return el(
        "g",
        _text(title, (SIDE // 2, -12), font_weight="bold"),
        el("path", d=grid, stroke="#ddd"),
        el("path", d=f"M0 {SIDE}L{SIDE} 0", stroke="#999"),
        [_line(*each) for each in enumerate(lines.values())],
        [_text(f"{tick:.0%}", (_x(tick), SIDE + 16)) for tick in ticks],
        [_text(f"{tick:.0%}", (-6, _y(tick) + 4), "end") for tick in ticks],
        _text("Stated chance", (SIDE // 2, SIDE + 34)),
        _text("How often it happened", (-SIDE // 2, -46), transform="rotate(-90)"),
        transform=_corner(place),
    )


def plot(panels: Panels) -> str:
    names = [*next(iter(panels.values()))]
    key = [
        [
            el("path", d=f"M0 {24 * place}h30", **_style(place)),
            _text(name, (38, 24 * place + 4), "start"),
        ]
        for place, name in enumerate(names)
    ]
    width, height = 2 * ACROSS, (len(panels) // 2 + 1) * DOWN
    svg = el(
        "svg",
        el("title", "The coach's stated chances against what happened"),
        el("rect", width=width, height=height, fill="#fff"),
        [_panel(place, *each) for place, each in enumerate(panels.items())],
        el(
            "g",
            key,
            _text("Bars: 95% intervals, for all at once.", (0, 24 * len(names) + 4), "start"),
            transform=_corner(len(panels)),
        ),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        font_family="sans-serif",
        font_size=12,
    )
    return to_html(svg) + "\n"
