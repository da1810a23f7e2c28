"""Find the words in a chapter's MyST, a paragraph at a time, and put others in their place.

A heading, a list item, a table's cell, a glossary's term, a dropdown's title and a picture's
description are each a paragraph. Everything between them is structure, which exists once.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ginlib import myst
from ginlib.languages.faults import WARNING
from ginlib.myst import Block, Text

UNTRANSLATED = '<span class="untranslated" lang="en">'
RENAMED = "renamed"
"""A heading or term keeps its English, which gives it its anchor. A paragraph of this class
follows, with its translation."""

# Directives that are known to hold prose. Another may hold data, which a mark would spoil.
_PROSE = (
    *("{admonition}", "{attention}", "{caution}", "{danger}", "{error}", "{hint}", "{important}"),
    *("{note}", "{seealso}", "{tip}", "{warning}", "{dropdown}", "{div}", "{container}"),
    *("{glossary}", "{rubric}", "{table}", "{list-table}", "{figure}", "{image}", "{epigraph}"),
)
_LISTS = ("bullet_list", "ordered_list", "blockquote")

_Edit = tuple[int, int, str]


@dataclass(frozen=True)
class Paragraph:
    text: str
    """On one line."""
    kind: str
    """"text", "heading", "term" or "description"."""
    place: Text
    block: Block
    markable: bool
    """Whether HTML may be put around it."""


def paragraphs(source: str) -> list[Paragraph]:
    return list(_paragraphs(myst.blocks(source)))


def _paragraphs(
    blocks: Iterable[Block], top: bool = True, prose: bool = True
) -> Iterator[Paragraph]:
    for block in blocks:
        markable = prose and (block.kind in _PROSE or block.kind[0] != "{")
        named = block.kind == "term" or (block.kind == "heading" and top)
        if block.text and block.kind != "tr" and _has_words(block.text.content):
            text = " ".join(map(str.strip, block.text.content.split("\n")))
            kind = block.kind if named else "text"
            yield Paragraph(text, kind, block.text, block, markable and block.kind != "html_block")
        if block.alt:
            yield Paragraph(block.options["alt"], "description", block.alt, block, False)
        yield from _paragraphs(block.children, False, markable)


def _has_words(text: str) -> bool:
    wordless = ("backticks", "math_inline", "html_inline", "attr", "{math}", "{py}", "{cards}")
    edits = [
        (each.start, each.end, "" if each.kind in wordless else each.label)
        for each in myst.markup(text)
        if each.kind in (*wordless, "image")
    ]
    return any(map(str.isalpha, myst.spliced(text, edits)))


def translated(source: str, lookup: Callable[[str], str | None], alphabet: str = "") -> str:
    """A paragraph for which `lookup` has nothing stays in English, and is marked so."""
    source += "\n"
    blocks, starts = myst.blocks(source), myst.line_starts(source)
    # A warning goes where it breaks no list, table or directive.
    gaps = [starts[block.first] for block in blocks if block.kind not in _LISTS]
    gaps = [gap for gap in gaps if source.endswith("\n\n", 0, gap)] + [len(source)]
    edits: list[_Edit] = []
    terms: dict[int, str] = {}
    for each in _paragraphs(blocks):
        words = lookup(each.text) or (each.markable and f"{UNTRANSLATED}{each.text}</span>")
        if not words:
            continue
        words, *warnings = map(str.strip, words.split(WARNING))
        gap = next(gap for gap in gaps if gap > each.place.starts[0])
        edits.append(_edit(each, words, starts))
        edits += [(gap, gap, f"\n:::{WARNING}\n{warning}\n:::\n\n") for warning in warnings]
        if each.kind == "term":
            terms[each.block.first] = re.sub("<.*?>", "", words).lower()

    def place(entry: Block) -> list[tuple[int, str]]:
        return [(alphabet.find(letter), letter) for letter in terms.get(entry.first, "")]

    def rewritten(entry: Block) -> str:
        start, end = starts[entry.first], starts[entry.after]
        own = [(a - start, b - start, new) for a, b, new in edits if start <= a < end]
        return myst.spliced(source[start:end], own).rstrip() + "\n\n"

    for block in myst.walk(blocks):
        if block.kind == "{glossary}" and (entries := block.children):
            start, end = starts[entries[0].first], starts[entries[-1].after]
            in_order = "".join(map(rewritten, sorted(entries, key=place)))
            edits = [edit for edit in edits if not start <= edit[0] < end]
            edits.append((start, end, in_order))
    return myst.spliced(source, edits)


def _edit(paragraph: Paragraph, words: str, starts: list[int]) -> _Edit:
    if paragraph.kind == "description":
        return *paragraph.place.span, json.dumps(words, ensure_ascii=False)
    words = re.sub(r"^(\d+)\. ", r"\1\\. ", words)  # an ordinal number starts no list
    if paragraph.kind == "text":
        return *paragraph.place.span, words
    block, indent = paragraph.block, ""
    if paragraph.kind == "term":
        indent = " " * (paragraph.place.starts[0] - starts[block.first] + 2)
    end = starts[block.after] - 1
    return end, end, f"\n{indent}{{.{RENAMED}}}\n{indent}{words}\n"
