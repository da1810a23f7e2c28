"""A chapter's text as MyST's own parser reads it, with the place of each piece in the source.

Running a chapter, translating it and making its notebook all start here. Places let them change
one piece and leave the rest, such as an author's own directive, exactly as it was written.
"""

import itertools
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from docutils.parsers.rst.directives.misc import TestDirective
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser

EXTENSIONS = {"amsmath", "attrs_block", "attrs_inline", "colon_fence", "deflist", "dollarmath"}
FORMULAS = ("math_block", "math_block_label", "amsmath", "{math}")
"""The kinds of block that hold TeX."""

# Directives whose body is not MyST.
_LITERAL = (
    *("{code}", "{code-block}", "{code-cell}", "{sourcecode}", "{literalinclude}", "{include}"),
    *("{raw}", "{eval-rst}", "{math}", "{csv-table}", "{toctree}", "{graphviz}", "{mermaid}"),
)
_UNTITLED = ("{div}", "{container}", "{image}", "{figure}", *_LITERAL)

Definitions = dict[str, Any]
"""The link references and footnotes that the parser has met, which inline markup may name."""
FOR_A_WIDGET = "v="
"""How a link's fragment starts if it is for the page's widget, and names no heading."""
_Rule = Callable[[StateInline, bool], bool]


@dataclass(frozen=True)
class Text:
    """A run of inline markup, without the indents and markers that begin its lines."""

    content: str
    line: int
    """Counted from 0."""
    starts: tuple[int, ...]
    """Where in the source each of its lines begins."""

    def offset(self, index: int) -> int:
        """Where in the source this index of `content` is."""
        before = self.content[:index].split("\n")
        return self.starts[len(before) - 1] + len(before[-1])

    @property
    def span(self) -> tuple[int, int]:
        return self.starts[0], self.offset(len(self.content))


@dataclass
class Block:
    kind: str
    """The parser's name for it, such as "paragraph", or a directive's, such as "{note}".

    A glossary holds an "entry" for each "term", with the blocks of its meaning.
    """
    first: int
    after: int
    """Its first line and the line after its last, counted from 0."""
    token: Token
    children: list["Block"] = field(default_factory=list)
    text: Text | None = None
    """Its own words, or a directive's title."""
    argument: str = ""
    options: dict[str, str] = field(default_factory=dict)
    body: str = ""
    alt: Text | None = None
    """What a picture shows, as written in its options."""


@dataclass(frozen=True)
class Markup:
    """A piece of inline markup, and its place in the text."""

    kind: str
    """The parser's rule, such as "link", or a role, such as "{py}"."""
    start: int
    end: int
    token: Token
    label: str = ""
    """What stands between the brackets of a link, an image or a span."""

    @property
    def is_formula(self) -> bool:
        return self.kind in ("math_inline", "{math}")


def blocks(source: str, definitions: Definitions | None = None) -> list[Block]:
    return _Reader(source, {} if definitions is None else definitions).read(source, 0)


def walk(found: Iterable[Block]) -> Iterator[Block]:
    """Every block, in reading order."""
    for block in found:
        yield block
        yield from walk(block.children)


def line_starts(source: str) -> list[int]:
    """Where each line begins, and where one more would."""
    return [0, *itertools.accumulate(len(line) + 1 for line in source.split("\n"))]


def markup(text: str, definitions: Definitions | None = None) -> list[Markup]:
    """The outermost pieces of inline markup. Emphasis is the same in any Markdown, and left out."""
    found: list[Markup] = []
    _parser().inline.parse(text, _parser(), {**(definitions or {}), "found": found}, [])
    return found


def roles_in(literal: str) -> Iterator[Markup]:
    """The roles in text that is not Markdown: a formula, or a picture's description."""
    end = 0
    for start in (index for index, sign in enumerate(literal) if sign == "{"):
        if start >= end and (found := markup(literal[start:])) and found[0].start == 0:
            end = start + found[0].end
            yield Markup(found[0].kind, start, end, found[0].token)


def spliced(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """`text`, with what lies between each start and end replaced."""
    pieces, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[done:start], new]
        done = end
    return "".join(pieces) + text[done:]


@cache
def _parser() -> MarkdownIt:
    parser = create_md_parser(MdParserConfig(enable_extensions=EXTENSIONS), RendererHTML)
    parser.disable("front_matter")  # a chapter's is taken off before its cells are read
    parser.core.ruler.disable("inline")  # `markup` does that, for the texts that need it
    rules = parser.inline.ruler
    for name, rule in list(zip(rules.get_active_rules(), rules.getRules(""), strict=True)):
        if name not in ("text", "newline", "emphasis"):
            rules.at(name, _placing(name, rule))
    return parser


def _placing(name: str, rule: _Rule) -> _Rule:
    """Inline tokens have no place of their own, so note how much text each rule takes."""

    def placed(state: StateInline, silent: bool) -> bool:
        found, start, count = state.env["found"], state.pos, len(state.tokens)
        state.env["found"] = []  # what is nested in this piece is not outermost
        matched = rule(state, silent)
        if matched and not silent:
            token = next((t for t in state.tokens[count:] if t.type != "text"), Token("", "", 0))
            kind = f"{{{token.meta['name']}}}" if name == "myst_role" else name
            label = ""
            if name in ("link", "image", "span"):
                bracket = state.src.index("[", start)
                label = state.src[bracket + 1 : state.md.helpers.parseLinkLabel(state, bracket)]
            found.append(Markup(kind, start, state.pos, token, label))
        state.env["found"] = found
        return matched

    return placed


class _Reader:
    """Whatever a list, a quotation or a directive holds is the end of a line of the source."""

    def __init__(self, source: str, definitions: Definitions) -> None:
        self.lines = source.split("\n")
        self.starts = line_starts(source)
        self.definitions = definitions

    def read(self, text: str, line: int) -> list[Block]:
        tree = SyntaxTreeNode(_parser().parse(text, self.definitions))
        return [self._block(node, line) for node in tree.children]

    def _block(self, node: SyntaxTreeNode, base: int) -> Block:
        token = node.to_tokens()[0]
        first, after = token.map or (0, 0)
        block = Block(node.type, base + first, base + after, token, body=token.content)
        info = token.info.strip()
        if node.type == "colon_fence" or (node.type == "fence" and info.startswith("{")):
            self._directive(block, info)
        elif node.type == "html_block":
            block.text = self._text(token.content.rstrip(), block.first)
        elif node.type == "tr":
            self._row(block, node)
        elif node.children and node.children[0].type == "inline":
            block.text = self._text(node.children[0].content, block.first)
        else:
            block.children = [self._block(child, base) for child in node.children]
        return block

    def _text(self, content: str, line: int) -> Text:
        parts = [part.lstrip() for part in content.split("\n")]
        starts = (self.starts[n] + self.lines[n].rfind(part) for n, part in enumerate(parts, line))
        return Text("\n".join(parts), line, tuple(starts))

    def _row(self, row: Block, node: SyntaxTreeNode) -> None:
        line, start, column = self.lines[row.first], self.starts[row.first], 0
        row.text = Text(line, row.first, (start,))
        for cell in node.children:
            content = cell.children[0].content.replace("|", r"\|")
            column = line.find(content, column)
            text = Text(content, row.first, (start + column,))
            row.children.append(Block("cell", row.first, row.after, cell.to_tokens()[0], text=text))
            column += len(content)

    def _directive(self, block: Block, info: str) -> None:
        name, _, argument = info.partition(" ") if info.startswith("{") else ("{div}", "", info)
        block.kind, block.argument = name, argument.strip()
        if block.argument and name not in _UNTITLED:
            block.text = self._text(block.argument, block.first)
        content, head = block.token.content.rstrip(), 0
        if not content.startswith(":::"):  # a directive, not an option
            parsed = parse_directive_text(TestDirective, "", content)  # it takes any option
            block.options = {option: value or "" for option, value in parsed.options.items()}
            head = parsed.body_offset
        lines, line = content.split("\n"), block.first + 1
        for number, option in enumerate(lines[:head], line):
            key, _, value = option.strip(": ").partition(": ")
            if key == "alt" and value.strip(' "') == block.options.get("alt"):
                block.alt = self._text(value, number)
        block.body = "\n".join(lines[head:])
        if name == "{glossary}":
            block.children = list(self._entries(block.token, lines[head:], line + head))
        elif name not in _LITERAL:
            block.children = self.read(block.body, line + head)

    def _entries(self, token: Token, lines: list[str], base: int) -> Iterator[Block]:
        """Sphinx reads a glossary by its indents, and only then hands the meanings to MyST."""
        terms = [number for number, line in enumerate(lines) if line[:1].strip()]
        for first, after in itertools.pairwise([*terms, len(lines)]):
            line = base + first
            term = Block("term", line, line + 1, token, text=self._text(lines[first].strip(), line))
            meaning = self.read(textwrap.dedent("\n".join(lines[first + 1 : after])), line + 1)
            yield Block("entry", line, base + after, token, [term, *meaning])
