"""Bar charts with intervals. Only the bars are SVG: labels and values stay text in a table, which
wraps on a phone, grows with the reader's font, and is the chart's text alternative.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ginlib.text import drawing
from ginlib.text.catalogue import Phrase
from ginlib.text.markup import Node, el, to_html

_STYLESHEET = Path(__file__).with_name("charts.css")


class Bar(NamedTuple):
    value: float
    text: object  # the value as it is read
    margin: float = 0  # half of its interval
    ends: tuple[float, float] | None = None  # of an interval that is lopsided

    @property
    def interval(self) -> tuple[float, float]:
        return self.ends or (self.value - self.margin, self.value + self.margin)


class Row(NamedTuple):
    label: object
    bars: Sequence[Bar]  # one for each series


@dataclass(frozen=True, repr=False)
class Chart(drawing.Drawn):
    title: Phrase
    rows: Sequence[Row]
    series: Sequence[Phrase] = ()  # their names, if there are two
    note: Phrase | None = None

    def draw(self) -> Node:
        bars = [bar for row in self.rows for bar in row.bars]
        low = min([0, *(bar.interval[0] for bar in bars)])
        high = max([0, *(bar.interval[1] for bar in bars)])
        scale = _Scale(low, high if high > low else 1)
        title = el("caption", drawing.rich(self.title))
        table = el("table", title, [self._lines(row, scale) for row in self.rows])
        note = el("p", drawing.rich(self.note)) if self.note else None
        return el("div", table, note, class_="gin-chart")

    def _lines(self, row: Row, scale: "_Scale") -> Node:
        label = drawing.rich(row.label)
        if not self.series:
            return el("tbody", _line(label, row.bars[0], scale, 0))
        heading = el("tr", el("th", label, scope="rowgroup", colspan=3))
        named = enumerate(zip(self.series, row.bars, strict=True))
        lines = [_line([str(name)], bar, scale, place) for place, (name, bar) in named]
        return el("tbody", heading, lines)

    def _repr_html_(self) -> str:
        # A notebook may hold no widget, and then nothing else brings these styles.
        return f"<style>{_STYLESHEET.read_text(encoding='utf-8')}</style>{to_html(self.draw())}"

    def __repr__(self) -> str:
        return f"<Chart: {self.title}>"


class _Scale(NamedTuple):
    low: float
    high: float

    def share(self, length: float) -> float:
        return 96 * length / (self.high - self.low)  # the rest leaves room for an end's stroke

    def x(self, value: float) -> str:
        return f"{2 + self.share(value - self.low):.1f}%"


def _line(label: list[Node | str], bar: Bar, scale: _Scale, series: int) -> Node:
    return el(
        "tr",
        el("th", label, scope="row"),
        el("td", _drawn(bar, scale, series), class_="gin-chart-bar"),
        el("td", drawing.rich(bar.text), class_="gin-chart-value"),
    )


def _drawn(bar: Bar, scale: _Scale, series: int) -> Node:
    start, width = scale.x(min(bar.value, 0)), f"{scale.share(abs(bar.value)):.1f}%"
    zero, ends = scale.x(0), [scale.x(end) for end in bar.interval]
    interval = [
        el("line", x1=ends[0], x2=ends[1], y1="50%", y2="50%"),
        [el("line", x1=end, x2=end, y1="32%", y2="68%") for end in ends],
    ]
    return el(
        "svg",
        el("rect", x=start, y="17%", width=width, height="66%", class_=f"gin-series-{series}"),
        el("line", x1=zero, x2=zero, y1="0", y2="100%", class_="gin-chart-zero"),
        interval if bar.margin or bar.ends else None,
        aria_hidden=True,
    )
