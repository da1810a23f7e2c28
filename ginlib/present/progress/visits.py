"""The way from Progress to a round, a theme or a panel of another page.

A link opens a notebook but can tell its widgets nothing, so there Progress shows the widget itself.
"""

from dataclasses import replace

from ginlib.present.core.book_links import book_link
from ginlib.present.core.presenter import Host, Presenter, do, open_presenter
from ginlib.text.drawing import rich
from ginlib.text.markup import Node, el

_WIDGETS: dict[str, tuple[str, dict[str, object]]] = {
    "drills": ("drill", {}),
    "puzzles": ("puzzles", {}),
    "play": ("table", {"follow_link": True}),
}


def link(host: Host, words: object, page: str, place: str, **attributes: object) -> Node:
    """`place` is what follows "#" on the site."""
    if not (host.in_notebook and place):
        return book_link(host, words, page, place, **attributes)
    return el("button", rich(words), type="button", data_do=do("visit", page, place), **attributes)


def opened(host: Host, page: str, place: str) -> Presenter:
    from urllib.parse import parse_qsl  # the site never comes here, and need not load it

    return open_presenter(*_WIDGETS[page], replace(host, link=dict(parse_qsl(place))))
