"""Views in little room: each element once a widget, and a reply as edits to the view before it.

What is selected and typed is left out, since the page's script knows that and fills it in.
"""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, TypeAlias

from ginlib.text.markup import Node

Edit: TypeAlias = tuple[Any, ...]
"""A path of children's places, then a new child; or a path, a new head and a 0."""


class Trees:
    def __init__(self) -> None:
        self.shared: list[object] = []
        """A head is `[tag, attributes]`. An element is its head's place here, and its children."""
        self._places: dict[Hashable, int] = {}
        self._cards: dict[int, tuple[Node, int]] = {}  # their faces are the same objects each time

    def add(self, node: Node | str, typed: Mapping[str, str]) -> int | str:
        if isinstance(node, str):
            return node
        if known := self._cards.get(id(node)):
            return known[1]
        element = (self._head(node, typed), *(self.add(child, typed) for child in node.children))
        place = self._place(element, element)
        if node.tag == "svg" or "data-card" in node.attributes:
            self._cards[id(node)] = node, place
        return place

    def edits(
        self, old: Node | str, new: Node | str, typed: Mapping[str, str], path: tuple[int, ...] = ()
    ) -> Iterator[Edit]:
        if old == new:
            return
        if isinstance(old, str) or isinstance(new, str) or not _same_shape(old, new):
            yield path, self.add(new, typed)
            return
        if old.attributes != new.attributes and self._head(old, {}) != self._head(new, typed):
            yield path, self._head(new, typed), 0
        for place, (before, after) in enumerate(zip(old.children, new.children, strict=True)):
            if before != after:
                yield from self.edits(before, after, typed, (*path, place))

    def _head(self, node: Node, typed: Mapping[str, str]) -> int:
        attributes = node.attributes
        if attributes.get("aria-pressed") == "true":
            attributes = attributes | {"aria-pressed": "false"}
        if node.tag == "input" and attributes.get("name") in typed:
            attributes = attributes | {"value": ""}
        return self._place((node.tag, *attributes.items()), (node.tag, attributes))

    def _place(self, key: Hashable, entry: object) -> int:
        place = self._places.setdefault(key, len(self.shared))
        if place == len(self.shared):
            self.shared.append(entry)
        return place


def _same_shape(old: Node, new: Node) -> bool:
    """Whether it is shorter to edit an element than to name the new one."""
    return (
        old.tag == new.tag
        and len(old.children) == len(new.children)
        and new.tag != "p"
        and old.attributes.get("aria-label") == new.attributes.get("aria-label")
    )


def pressed_in(node: Node, found: list[str]) -> list[str]:
    """Add the actions of the controls that are on."""
    if node.attributes.get("aria-pressed") == "true":
        found.append(node.attributes.get("data-do", ""))
    elif node.tag not in ("button", "p", "span"):
        for child in node.children:
            if not isinstance(child, str):
                pressed_in(child, found)
    return found
