"""The search index: the words of every section and glossary entry, as the reader sees them."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import asdict

from docutils import nodes
from sphinx.util import logging

from ginlib.languages.language import language_in_use
from ginlib.settings import BookError
from ginlib.site.sphinx.vocabulary import vocabulary
from ginlib.text.content import content_root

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


def as_json(index: list[dict[str, str]]) -> str:
    """The first place also carries the vocabulary, so that search is one download."""
    try:
        known = {"vocabulary": asdict(vocabulary(content_root(), language_in_use()))}
    except BookError as error:
        logging.getLogger(__name__).warning("%s", error)  # which stops `ginlib build`
        known = {}
    places = [*(first | known for first in index[:1]), *index[1:]]
    return json.dumps(places, ensure_ascii=False, separators=(",", ":"))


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
