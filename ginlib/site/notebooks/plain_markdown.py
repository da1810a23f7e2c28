"""Rewrite a chapter's MyST as the plain Markdown that JupyterLab shows without any extension.

Whatever has no plain form here is an error, so that no learner meets raw MyST.
"""

import html
import itertools
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt

from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Node, el, to_html, walk
from ginlib.text.names import SYMBOLS

RENAMED = re.compile(
    r"^(?P<start>(?:#+ )?)(?P<english>\S.*)\n *\{\.renamed\}\n *(?P<words>.*)", re.MULTILINE
)
_FENCE = re.compile(
    r"(?P<indent>\s*)(?P<fence>`{3,}(?=[^`]*$|\{)|~{3,}|:{3,})\s*"
    r"(?:\{(?P<name>[\w:-]+)\})?\s*(?P<argument>.*)"
)
_OPTION = re.compile(r":([\w-]+):(?:\s+(.*))?")
_LABEL = re.compile(r"\((\S+)\)=\s*")
_HEADING = re.compile(r"#{1,6} +(.*)")
_SILENT_LINE = re.compile(r"\s*(%.*|\{[.#][^{}]*\}\s*)")  # a comment, or a block's attributes
_INLINE = re.compile(
    r"""
      \{(?P<role>[\w:-]+)\}`(?P<content>[^`]+)`
    | (?P<code>(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`))(?:\{[.#][^{}]*\})?
    | (?P<dollar>\\?\$)
    | (?P<image>!)?\[(?P<words>[^\[\]]*)\](?:\((?P<target>[^()\s]*)\)|(?=\{[.#]))(?:\{[.#][^{}]*\})?
    """,
    re.VERBOSE | re.DOTALL,
)
_NAMED_TARGET = re.compile(r"(.*?)\s*<([^<>]+)>", re.DOTALL)
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)

NOTES = {
    "attention": say("Attention"),
    "caution": say("Caution"),
    "hint": say("Hint"),
    "important": say("Important"),
    "note": say("Note"),
    "seealso": say("See also"),
    "tip": say("Tip"),
    "warning": say("Warning"),
}

# Lab strips classes' styles, SVG and ARIA from Markdown. An inline style and a title survive.
_CARD_STYLE = "background:#fffdf7;border:1px solid #888;border-radius:4px;padding:0 3px"
_DETAILS = '<details style="margin-bottom:1em">'
_INK = {"S": "#111", "C": "#111", "H": "#c4161c", "D": "#c4161c"}
_NOT_EMOJI = "\ufe0e"
_MARKDOWN_SIGNS = str.maketrans({sign: f"&#{ord(sign)};" for sign in "\\`*_[]|~{"})


@dataclass(frozen=True)
class Link:
    title: str
    address: str


@dataclass(frozen=True)
class Section:
    text: str
    labels: list[str]


Resolver = Callable[[str, str], Link]
"""Finds a target, given how it was named ("doc", "ref", "term" or "link") and its name."""


def inline(value: object) -> str:
    """A role's value, as text and HTML in which Markdown finds nothing to act on."""
    pieces = drawing.rich(value)
    return "".join(to_html(_restyle(piece)) for piece in pieces).translate(_MARKDOWN_SIGNS)


def _restyle(node: Node | str) -> Node | str:
    if isinstance(node, str):
        return node
    classes = node.attributes.get("class", "").split()
    suit = next((suit for suit in SYMBOLS if f"gin-{suit}" in classes), None)
    if suit is None:
        return node._replace(children=tuple(map(_restyle, node.children)))
    rank = [text for part in walk(node) for text in part.children if isinstance(text, str)]
    face = el("b", rank, SYMBOLS[suit] + _NOT_EMOJI)
    style = f"color:{_INK[suit]};{_CARD_STYLE}"
    return face.having(title=node.attributes.get("aria-label"), style=style)


def words_of(markdown: str) -> str:
    """What a reader sees of one line of plain Markdown."""
    return html.unescape(re.sub(r"<[^>]*>", "", MarkdownIt().renderInline(markdown)))


class Converter:
    """Converts one page, piece by piece, and notes the places that others can link to."""

    def __init__(self, resolve: Resolver) -> None:
        self._resolve = resolve
        self.headings: list[str] = []
        self.terms: list[str] = []
        self.english: dict[str, str] = {}
        """Links name a translated heading or term by its English."""
        self._labels: list[str] = []

    def sections(self, myst: str) -> Iterator[Section]:
        """The text, cut before each label: Lab can link to a cell, but not to a paragraph."""
        blocks: list[str] = []
        for block in itertools.chain(self._blocks(RENAMED.sub(self._rename, myst)), [None]):
            if block is not None:
                blocks.append(block)
            elif text := "\n".join(blocks).strip("\n"):
                yield Section(text, self._labels)
                blocks, self._labels = [], []

    def _rename(self, found: re.Match[str]) -> str:
        self.english[words_of(found["words"])] = words_of(found["english"])
        return found["start"] + found["words"]

    def convert(self, myst: str) -> str:
        return "\n".join(block for block in self._blocks(myst) if block is not None).strip("\n")

    def _blocks(self, myst: str) -> Iterator[str | None]:
        """The plain text, a piece at a time, with None where a label stood."""
        lines = iter(myst.split("\n"))
        text: list[str] = []
        for line in lines:
            if opening := _FENCE.fullmatch(line):
                yield from self._text(text)
                text = []
                yield self._fenced(opening, lines)
            elif label := _LABEL.fullmatch(line):
                yield from self._text(text)
                text = []
                yield None
                self._labels.append(label[1].lower())
            elif not _SILENT_LINE.fullmatch(line):
                text.append(line)
        yield from self._text(text)

    def _text(self, lines: list[str]) -> Iterator[str]:
        if not lines:
            return
        text = _INLINE.sub(self._inline, "\n".join(lines))
        # A definition list becomes a bullet list: ": " and "- " indent their content alike.
        text = re.sub(r"^(\S.*)\n\n?(?=: )", r"**\1**\n", text, flags=re.MULTILINE)
        for line in text.split("\n"):
            if heading := _HEADING.fullmatch(line):
                self.headings.append(words_of(heading[1]))
            yield "- " + line[2:] if line.startswith(": ") else line

    def _fenced(self, opening: re.Match[str], lines: Iterator[str]) -> str:
        fence = opening["fence"]
        body = []
        for line in lines:
            if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                break
            body.append(line)
        if opening["name"] is None and fence[0] != ":":
            return "\n".join([opening[0], *body, opening["indent"] + fence])
        body = textwrap.dedent("\n".join(body)).split("\n")
        options = {}
        while body and (option := _OPTION.fullmatch(body[0].strip())):
            options[option[1]] = option[2] or ""
            del body[0]
        if "name" in options:
            self._labels.append(options["name"].lower())
        plain = self._directive(
            opening["name"] or "div", opening["argument"].strip(), options, "\n".join(body)
        )
        return textwrap.indent(f"\n{plain}\n", opening["indent"])

    def _directive(self, name: str, argument: str, options: dict[str, str], body: str) -> str:
        folded = name == "dropdown" or "dropdown" in options.get("class", "").split()
        match name:
            case "admonition" | "dropdown":
                return _note(self.convert(argument), self.convert(body), folded=folded)
            case _ if name in NOTES:
                return _note(NOTES[name], self.convert(f"{argument}\n{body}"), folded=folded)
            case "glossary":
                return self._glossary(body)
            case "div" | "container":
                return self.convert(body)
            case "rubric":
                return f"**{self.convert(argument)}**"
            case "table":
                return self._caption(argument) + self.convert(body)
            case "list-table":
                return self._caption(argument) + self._list_table(body, "header-rows" in options)
            case "code" | "code-block":
                return f"````{argument}\n{body.strip(chr(10))}\n````"
        raise _no_plain_form(f"{{{name}}}")

    def _caption(self, argument: str) -> str:
        return f"**{self.convert(argument)}**\n\n" if argument else ""

    def _glossary(self, body: str) -> str:
        """Each term becomes a heading, since Lab links only to those."""
        entries = []
        for terms, meaning in re.findall(r"((?:^\S.*\n)+)((?:^(?: .*)?\n)*)", body + "\n", re.M):
            names = terms.splitlines()
            self.terms += names
            entries += [self.convert(f"### {name}") for name in names]
            entries.append(self.convert(textwrap.dedent(meaning)))
        return "\n\n".join(entries)

    def _list_table(self, body: str, headed: bool) -> str:
        rows = [
            [
                " ".join(self.convert(cell).split()).replace("|", r"\|")
                for cell in re.split(r"^ {0,3}[*-](?: |$)", row, flags=re.MULTILINE)[1:]
            ]
            for row in re.split(r"^[*-] ", body, flags=re.MULTILINE)[1:]
        ]
        width = max(map(len, rows), default=0)
        head = rows.pop(0) if headed and rows else [""] * width
        return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * width, *rows])

    def _inline(self, match: re.Match[str]) -> str:
        if match["code"]:
            return match["code"]
        if match["dollar"]:
            return r"\\$"  # or Lab sets what lies between two of them as mathematics
        if match["role"]:
            return self._role(match["role"], " ".join(match["content"].split()))
        words, target = _INLINE.sub(self._inline, match["words"]), match["target"]
        if match["image"]:
            raise _no_plain_form(match[0])
        if target is None:
            return words
        if _HAS_SCHEME.match(target):
            return f"[{words}]({target})"
        return self._link("link", target, words)

    def _role(self, role: str, content: str) -> str:
        if role in ("kbd", "sub", "sup"):
            return to_html(el(role, content))
        if role not in ("doc", "ref", "term"):
            raise _no_plain_form(f"{{{role}}}")
        if named := _NAMED_TARGET.fullmatch(content):
            return self._link(role, named[2], named[1])
        return self._link(role, content, content if role == "term" else "")

    def _link(self, kind: str, target: str, words: str) -> str:
        link = self._resolve(kind, target)
        return f"[{words or inline(link.title)}]({link.address})"


def _note(title: str | Phrase, body: str, *, folded: bool) -> str:
    if folded:
        summary = MarkdownIt().renderInline(str(title))
        return f"{_DETAILS}\n<summary><b>{summary}</b></summary>\n\n{body}\n\n</details>"
    return "\n".join(f"> {line}".rstrip() for line in f"**{title}**\n\n{body}".split("\n"))


def _no_plain_form(markup: str) -> Unreadable:
    return Unreadable(
        say(
            "{markup} has no form that plain JupyterLab can show. "
            "docs/jupyterlab.md lists the markup that has one.",
            markup=markup,
        )
    )
