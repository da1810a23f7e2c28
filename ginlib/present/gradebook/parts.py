"""What all of the gradebook's sections are drawn with."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from ginlib.present.core import controls as ui
from ginlib.text.catalogue import Phrase, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el

T = TypeVar("T")

PAGE = 50  # rows, so that a redraw stays quick with any number of hand-ins


def section(title: Phrase, *children: Child) -> Node:
    return el("div", el("h2", title), children, class_="gin-section", data_key=title)


def table(label: Phrase, header: Sequence[object], rows: Iterable[Sequence[Child]]) -> Node:
    """It scrolls by itself where it is too wide, so the page never does."""
    top = el("tr", [el("th", rich(each), scope="col") for each in header])
    body = [
        el("tr", el("th", first, scope="row"), [el("td", cell) for cell in cells])
        for first, *cells in rows
    ]
    grid = el("table", el("thead", top), el("tbody", body))
    return el("div", grid, class_="gin-marks", role="region", aria_label=label, tabindex=0)


def line(words: object, **attributes: object) -> Node:
    return el("p", rich(words), **attributes)


def paged(items: Sequence[T], page: int, action: str) -> tuple[Node | None, Sequence[T]]:
    """A menu of pages if there is more than one, and what is on this one."""
    starts = range(0, len(items), PAGE)
    page = max(0, min(page, len(starts) - 1))
    pages = {
        str(number): say("{first} to {last}", first=start + 1, last=min(start + PAGE, starts.stop))
        for number, start in enumerate(starts)
    }
    menu = ui.choice(say("Rows"), pages, str(page), action) if len(pages) > 1 else None
    return menu, items[page * PAGE :][:PAGE]
