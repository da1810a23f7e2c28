"""The search index: the words of every section and glossary entry, as the reader sees them."""

import html
import re
from collections.abc import Iterator

from docutils import nodes

_CARD = re.compile(r'<span[^>]* aria-label="([^"]*)"[^>]*>.*?</svg></span>')
_BETWEEN_CARDS = re.compile(r'(?<=</svg></span>) (?=<span[^>]* aria-label=")')


def entries(page: nodes.document) -> Iterator[tuple[str, dict[str, str]]]:
    """The anchor and the words of each place that a search can lead to."""
    for node in page.findall(nodes.Element):
        if anchor := _anchor(node):
            heading, *body = node.children
            text = " ".join(filter(None, map(words, body)))
            terms = " ".join(term for part in body for term in _terms(part))
            yield anchor, {"heading": words(heading), "text": text, "terms": terms}


def words(node: nodes.Node) -> str:
    """Plain text, with cards by their names and without widgets."""
    return " ".join(_words(node).split())


def _anchor(node: nodes.Node) -> str:
    """Empty unless this is a section or a glossary's entry."""
    named = node.children[0] if isinstance(node, nodes.definition_list_item) else None
    named = node if isinstance(node, nodes.section) else named
    return named["ids"][0] if isinstance(named, nodes.Element) and named["ids"] else ""


def _terms(node: nodes.Node) -> Iterator[str]:
    """The words in bold, which is how the book marks a term where it explains it."""
    if isinstance(node, nodes.strong):
        yield words(node)
    elif not _anchor(node):
        for child in node.children:
            yield from _terms(child)


def _words(node: nodes.Node) -> str:
    if isinstance(node, nodes.raw):
        if not node.get("drawn"):
            return ""
        named = _CARD.sub(r"\1", _BETWEEN_CARDS.sub(", ", node.astext()))
        return html.unescape(re.sub("<[^>]*>", "", named))
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.math):
        return re.sub(r"\\[a-zA-Z]+|[\\{}]", " ", node.astext())
    if _anchor(node) or isinstance(node, nodes.comment | nodes.system_message | nodes.math_block):
        return ""
    if isinstance(node, nodes.inline) and node.get("dropdown"):  # "Show the answer"
        return ""
    gap = "" if isinstance(node, nodes.TextElement) else " "
    return gap.join(map(_words, node.children))
