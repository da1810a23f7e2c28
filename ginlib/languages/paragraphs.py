"""Find the words in a chapter's MyST, a paragraph at a time, and put others in their place.

A heading, a list item, a table's cell, a glossary's term and a dropdown's title are each a
paragraph. Everything between them is structure, which exists once.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ginlib.languages.faults import WARNING

UNTRANSLATED = '<span class="untranslated" lang="en">'
RENAMED = re.compile(
    r"^(?P<start>(?:#+ )?)(?P<english>\S.*)\n *\{\.renamed\}\n *(?P<words>.*)", re.MULTILINE
)
"""A heading or term keeps its English, which gives it its anchor; its translation follows."""

_FENCE = re.compile(r"(\s*(?P<fence>`{3,}(?!.*[^}]`)|~{3,}|:{3,})(?:\{(?P<name>[\w:-]+)\})? *)(.*)")
_LISTINGS = ("code", "code-block", "raw", "math")
_UNTITLED = ("div", "container", "image", "figure")
_STRUCTURE = re.compile(r"\s*(\(\S+\)=|%.*|\{[.#][^{}]*\}|:[\w-]+:( .*)?|[-|:*+ ]*)\s*")
_MARKER = re.compile(r"#{1,6} +|\s*(?:(?:[-*+:>]|\d+[.)]) +)*")
_CELL = re.compile(r"((?:`[^`]*`|\\\||[^|])+)")
_NOT_WORDS = re.compile(r"(\{(py|cards)\})?`[^`]*`")


@dataclass
class Paragraph:
    text: str
    kind: str = "text"
    """Or "heading", or "term"."""


@dataclass
class _Line:
    pieces: list[str | Paragraph]
    top: bool = False
    """Whether a new block may come before it without breaking a list, table or directive."""
    glossary: bool = False


def paragraphs(myst: str) -> list[Paragraph]:
    pieces = (piece for line in _lines(myst) for piece in line.pieces)
    return [each for each in pieces if isinstance(each, Paragraph) and _has_words(each.text)]


def translated(myst: str, lookup: Callable[[str], str | None], alphabet: str = "") -> str:
    """A paragraph for which `lookup` has nothing stays in English, and is marked so."""
    blocks: list[str] = []
    warnings: list[str] = []
    entries: list[str] = []

    def put(piece: str | Paragraph) -> str:
        if isinstance(piece, str):
            return piece
        if not _has_words(piece.text):
            return piece.text
        words = lookup(piece.text) or f"{UNTRANSLATED}{piece.text}</span>"
        words, *own = map(str.strip, words.split(WARNING))
        warnings.extend(f"\n:::{WARNING}\n{warning}\n:::\n" for warning in own)
        words = re.sub(r"^(\d+)\. ", r"\1\\. ", words)  # an ordinal number starts no list
        if piece.kind == "text":
            return words
        indent = "  " if piece.kind == "term" else ""
        return f"{piece.text}\n{indent}{{.renamed}}\n{indent}{words}\n"

    def place(entry: str) -> list[tuple[int, str]]:
        name = RENAMED.match(entry)
        letters = re.sub("<.*?>", "", name["words"] if name else "").lower()
        return [(alphabet.find(letter), letter) for letter in letters]

    for line in [*_lines(myst), _Line([], top=True)]:
        if line.top:
            blocks += warnings
            warnings.clear()
        text = "".join(map(put, line.pieces))
        if not line.glossary:
            blocks += [*(entry.rstrip() + "\n" for entry in sorted(entries, key=place)), text]
            entries.clear()
        elif RENAMED.match(text):
            entries.append(text)
        elif entries:
            entries[-1] += "\n" + text
        else:
            blocks.append(text)
    return "\n".join(blocks)


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, _NOT_WORDS.sub("", text)))


def _lines(myst: str) -> Iterator[_Line]:
    """Each paragraph's lines are joined into one."""
    opened: list[tuple[str, str]] = []  # each open fence, and its directive; "" for a listing
    last: Paragraph | None = None
    blank = True
    lines = []
    for line in myst.split("\n"):
        fence, inside = opened[-1] if opened else ("", None)
        start = _MARKER.match(line)[0]  # type: ignore[index]  # it may be empty, so always matches
        top = blank and not opened and bool(line) and (not start or start[0] == "#")
        before, last, blank = last, None, not line.strip()
        pieces: list[str | Paragraph] = [line]
        if fence and line.strip().startswith(fence) and not line.strip().strip(fence[0]):
            opened.pop()
            inside = None
        elif inside == "":
            pass
        elif opening := _FENCE.fullmatch(line):
            name = opening["name"] or ("div" if opening["fence"][0] == ":" else "")
            opened.append((opening["fence"], "" if name in _LISTINGS else name))
            if opened[-1][1] and name not in _UNTITLED:
                pieces = [opening[1], Paragraph(opening[4].strip())]
        elif _STRUCTURE.fullmatch(line):
            pass
        elif line.lstrip().startswith("|"):
            pieces = [piece for cell in _CELL.split(line) for piece in _cell(cell)]
        elif inside == "glossary" and not start:
            pieces = [Paragraph(line.strip(), "term")]
        elif start.startswith("#"):
            pieces = [start, Paragraph(line[len(start) :].strip(), "heading")]
        elif before and start.strip() in ("", ">"):
            last = before
            last.text += " " + line[len(start) :].strip()
            continue
        else:
            last = Paragraph(line[len(start) :].strip())
            pieces = [start, last]
        lines.append(_Line(pieces, top, inside == "glossary"))
    return iter(lines)


def _cell(text: str) -> list[str | Paragraph]:
    return [" ", Paragraph(text.strip()), " "] if text.strip("| ") else [text]
