"""Cards as markup. Suits are paths of our own, since fonts turn them into emoji."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ginlib.text.catalogue import CardLike, Phrase, Series, cache_per_language, say
from ginlib.text.courts import COURTS, face_rules
from ginlib.text.markup import Child, Node, el, to_html
from ginlib.text.names import corner, spoken

SUIT_PATHS = {
    "S": "M10 0C7 5 1 8 1 12c0 4 5 5.5 8 2.5C9 17 8 19 6 20h8c-2-1-3-3-3-5.5"
    "c3 3 8 1.5 8-2.5C19 8 13 5 10 0z",
    "H": "M10 19.5C7 15 .5 11 .5 6 .5 0 8-.8 10 5c2-5.8 9.5-5 9.5 1 0 5-6.5 9-9.5 13.5z",
    "C": "M7.2 8A4.4 4.4 0 1 1 12.8 8a4.4 4.4 0 1 1-1.9 6C11 17 12 19 14 20H6c2-1 3-3 3.1-6"
    "A4.4 4.4 0 1 1 7.2 8z",
    "D": "M10 0q3.5 5.5 8 10-4.5 4.5-8 10Q6.5 14.5 2 10q4.5-4.5 8-10z",
}


@cache
def suit_mark(suit: str) -> Node:
    path = el("path", d=SUIT_PATHS[suit])
    return el("svg", path, viewBox="0 0 20 20", class_=f"gin-suit gin-{suit}", aria_hidden=True)


@cache
def face(code: str) -> tuple[Node, ...]:
    """What is printed on a card: its rank and suit in the corner, then a face or a large suit."""
    suit = suit_mark(code[1])
    middle = el("span", class_=f"gin-court gin-{code[0]}") if code[0] in COURTS else suit
    return el("span", corner(code), class_="gin-rank"), suit, middle


def card(shown: CardLike, *, marked: bool = False) -> Node:
    """A card to look at. A marked one stands out from its row."""
    return _card(shown.code, marked)


@cache_per_language(128)
def _card(code: str, marked: bool) -> Node:
    style = f"gin-card gin-{code[1]}" + " gin-marked" * marked
    name = say("{card}, marked", card=spoken(code)) if marked else spoken(code)
    return el("span", face(code), class_=style, role="img", aria_label=name)


def card_back() -> Node:
    return el("span", class_="gin-card gin-back", role="img", aria_label=say("a face-down card"))


def inline_card(shown: CardLike) -> Node:
    """A card that fits in a line of text."""
    return _inline_card(shown.code)


@cache_per_language(64)
def _inline_card(code: str) -> Node:
    style = f"gin-inline gin-{code[1]}"
    return el("span", face(code)[:2], class_=style, role="img", aria_label=spoken(code))


def rich(value: object) -> list[Node | str]:
    """A sentence, a number, a card or a list of them, with every card drawn."""
    if isinstance(value, str | Node):
        return [value]
    if isinstance(value, int):
        return [str(value)]
    if isinstance(value, Phrase | Series):
        return [piece for part in value.parts() for piece in rich(part)]
    if isinstance(value, tuple | list):
        pieces = rich(Series(tuple(value), " "))
        if 1 < len(value) <= 4 and all(isinstance(each, CardLike) for each in value):
            return [el("span", pieces, class_="gin-together")]  # a meld is not split over lines
        return pieces
    return [inline_card(value) if isinstance(value, CardLike) else str(value)]


def aloud(value: object) -> str:
    """Whatever `rich` draws, as plain words for a label: every card has its spoken name."""
    if isinstance(value, str):
        return value
    if isinstance(value, Node):
        return value.attributes.get("aria-label") or "".join(map(aloud, value.children))
    return "".join(map(aloud, rich(value)))


def row(cards: Iterable[CardLike], *, marked: Iterable[CardLike] = ()) -> Node:
    """Cards side by side."""
    codes = {each.code for each in marked}
    return spread([card(each, marked=each.code in codes) for each in cards])


def spread(cards: list[Node]) -> Node:
    """Cards that are already drawn, side by side: in two even rows where one is too narrow."""
    per_row = (len(cards) + 1) // 2 if len(cards) > 6 else len(cards)
    return el("div", cards, class_="gin-row", style=f"--gin-per-row:{min(per_row, 7)}")


def group(label: object, cards: Child, *, kind: str = "meld") -> Node:
    """Cards that belong together, under a label. `kind` is meld, deadwood, layoff or wrong."""
    caption = el("div", rich(label), class_="gin-label")
    return el("div", cards, caption, class_=f"gin-group gin-group-{kind}")


def groups(*children: Child) -> Node:
    return el("div", children, class_="gin-groups")


@cache
def card_stylesheet() -> str:
    return Path(__file__).with_name("cards.css").read_text(encoding="utf-8") + face_rules()


class Drawn(ABC):
    """Something that draws itself, in the book and as the output of a notebook's cell."""

    __slots__ = ()

    @abstractmethod
    def draw(self) -> Node: ...

    def _repr_html_(self) -> str:
        return f"<style>{card_stylesheet()}</style>{to_html(self.draw())}"


def figure(*children: Child) -> Node:
    """Cards on the baize, outside any widget."""
    return el("div", children, class_="gin-figure gin-baize")
