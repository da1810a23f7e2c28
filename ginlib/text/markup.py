"""Trees of HTML elements: the view model of every widget.

Markup is written once, here in Python. The book's build turns a tree into HTML; a live widget
sends the same tree as JSON. Text is only ever a text node, so what users type cannot become markup.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from ginlib.text.catalogue import Phrase


class Node(NamedTuple):
    """One element. As a tuple it is its own JSON: `[tag, attributes, children]`."""

    tag: str
    attributes: dict[str, str]
    children: tuple["Node | str", ...]

    def having(self, **attributes: object) -> "Node":
        """This element with more attributes."""
        return self._replace(attributes=self.attributes | _attributes(attributes))


Child: TypeAlias = "Node | str | int | Phrase | Iterable[Child] | None"

_EMPTY = frozenset({"br", "col", "hr", "img", "input"})
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;"})


def el(tag: str, /, *children: Child, **attributes: object) -> Node:
    """An element. `None` is left out and lists are flattened.

    A phrase becomes plain text; pass it through `drawing.rich` to draw its cards. In attribute
    names `_` stands for `-`, and a last `_` is dropped.

    >>> to_html(el("p", "1 < 2", None, class_="sum", aria_hidden=True, hidden=False))
    '<p class="sum" aria-hidden="true">1 &lt; 2</p>'
    """
    return Node(tag, _attributes(attributes), tuple(_flatten(children)))


def _attributes(given: dict[str, object]) -> dict[str, str]:
    attributes = {}
    for name, value in given.items():
        name = name.rstrip("_").replace("_", "-")
        if type(value) is str:
            attributes[name] = value
        elif isinstance(value, bool) and name.startswith(("aria-", "data-")):
            attributes[name] = "true" if value else "false"
        elif value is not None and value is not False:
            attributes[name] = "" if value is True else str(value)
    return attributes


def _flatten(children: Iterable[Child]) -> Iterator[Node | str]:
    for child in children:
        if isinstance(child, Node | str):
            if child:
                yield child
        elif isinstance(child, int | Phrase):
            yield str(child)
        elif child is not None:
            yield from _flatten(child)


def to_html(node: Node | str) -> str:
    """The tree as one line of HTML."""
    if isinstance(node, str):
        return node.translate(_ESCAPES)
    attributes = "".join(f' {name}="{to_html(value)}"' for name, value in node.attributes.items())
    if node.tag in _EMPTY:
        return f"<{node.tag}{attributes}>"
    return f"<{node.tag}{attributes}>{''.join(map(to_html, node.children))}</{node.tag}>"


def walk(node: Node) -> Iterator[Node]:
    """Every element of a tree, in reading order."""
    yield node
    for child in node.children:
        if isinstance(child, Node):
            yield from walk(child)
