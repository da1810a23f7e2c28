"""The buttons, fields and tappable cards that presenters are made of.

`action` is always the result of `do(...)`. The attributes that the JavaScript view acts on are
listed in docs/architecture.md.
"""

from base64 import b64decode
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ginlib.present.core.presenter import do
from ginlib.rules.cards import DECK, SUITS, Card, by_suit
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, cache_per_language, say
from ginlib.text.errors import Unreadable, excerpt
from ginlib.text.markup import Child, Node, el
from ginlib.text.names import spoken


def button(label: object, action: str, *, main: bool = False, **attributes: object) -> Node:
    """Pass `aria_pressed` for a switch, and `disabled` only where no queued tap could enable it."""
    style = "gin-button gin-main" if main else "gin-button"
    return el(
        "button", drawing.rich(label), type="button", class_=style, data_do=action, **attributes
    )


def submit(label: Phrase, *, main: bool = True) -> Node:
    return el(
        "button", label, type="submit", class_="gin-button gin-main" if main else "gin-button"
    )


def buttons(*children: Child, **attributes: object) -> Node:
    return el("div", children, class_="gin-buttons", **attributes)


def aside(*children: Child) -> Node:
    """A quieter row of buttons."""
    return el("div", children, class_="gin-buttons gin-aside")


@cache_per_language(1024)
def card_button(card: Card, action: str, *, pressed: bool | None = False) -> Node:
    """A card to tap. With `pressed=None` it acts at once, and is never shown as selected."""
    return el(
        "button",
        drawing.face(card.code),
        type="button",
        class_=f"gin-card gin-{card.suit}",
        data_card=card.code,
        data_do=action,
        aria_pressed=pressed,
        aria_label=spoken(card.code),
    )


def card_buttons(cards: Iterable[Card], selected: Collection[Card], action: str = "tap") -> Node:
    """A row of cards; tapping one calls `on_tap(code)`, or the action named."""
    return drawing.spread(
        [card_button(card, do(action, card), pressed=card in selected) for card in cards]
    )


def hand(label: Phrase, *children: Child, pick_one: bool = False) -> Node:
    """Tappable cards as one Tab stop, with arrow keys between them."""
    return el(
        "div", children, role="toolbar", aria_label=label, data_hand="", data_one=pick_one or None
    )


def deck(selected: Collection[Card], action: str = "pick") -> Node:
    """All 52 cards, to pick from."""
    return _deck(frozenset(selected), action)


@cache_per_language(16)  # it is redrawn at every tap
def _deck(selected: frozenset[Card], action: str) -> Node:
    suits = [
        el(
            "div",
            [
                card_button(card, do(action, card), pressed=card in selected)
                for card in by_suit(DECK)
                if card.suit == suit
            ],
            class_="gin-deck-suit",
        )
        for suit in SUITS
    ]
    return hand(say("The deck"), suits).having(class_="gin-deck", data_steady="")


def baize(*children: Child) -> Node:
    return el("div", children, class_="gin-baize")


def heading(label: object) -> Node:
    return el("div", drawing.rich(label), class_="gin-heading")


def note(text: object) -> Node:
    return el("p", drawing.rich(text), class_="gin-note")


def drawer(label: Phrase, *children: Child, start_open: bool = False) -> Node:
    """Folded away until asked for. Once drawn, whether it is open is the learner's business."""
    summary = el("summary", label)
    return el("details", summary, children, class_="gin-drawer", open=start_open, data_key=label)


def form(action: str, *children: Child, typing: str | None = None) -> Node:
    """On submit, the action gets one more argument: a dict of the fields' texts by name.

    `typing` gets the same at every key, so that what is typed can be kept before it is submitted.
    """
    return el(
        "form", children, class_="gin-form", data_do=action, data_typing=typing, novalidate=True
    )


def stacked_form(action: str, *children: Child, typing: str | None = None) -> Node:
    """Each field on a line of its own."""
    return form(action, *children, typing=typing).having(class_="gin-form gin-stacked")


def text_field(label: Phrase, name: str, value: str = "", **attributes: object) -> Node:
    """What was typed stays in the field until `value` changes."""
    defaults = {"type": "text", "autocomplete": "off", "spellcheck": "false"}
    box = el("input", name=name, value=value, **(defaults | attributes))
    return el("label", el("span", label), box, class_="gin-field")


def choice(
    label: Phrase,
    options: Mapping[str, object],
    chosen: str,
    action: str | None = None,
    **more: object,
) -> Node:
    """A menu. Its action gets the chosen key; inside a form, give it a `name` instead."""
    items = [
        el("option", str(text), value=key, selected=key == chosen) for key, text in options.items()
    ]
    menu = el("select", items, data_do=action, **more)
    return el("label", el("span", label), menu, class_="gin-field")


def file_button(label: Phrase, action: str, *, most_bytes: int, **attributes: object) -> Node:
    """Choose or drop files. Read the action's last argument with `uploads`."""
    chooser = el("input", type="file", data_do=action, data_most_bytes=most_bytes, **attributes)
    return el("label", label, chooser, class_="gin-button gin-file")


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    data: bytes | None  # None: over the limit, so the browser did not read it

    def content(self) -> bytes:
        if self.data is None:
            raise Unreadable(
                say(
                    '"{name}" is too large or could not be opened. Choose another file.',
                    name=excerpt(self.name, 60),
                )
            )
        return self.data


def uploads(files: Iterable[Mapping[str, Any]]) -> list[Upload]:
    return [
        Upload(
            file["name"], file["size"], None if file["data"] is None else b64decode(file["data"])
        )
        for file in files
    ]
