"""Rewrite a chapter's MyST as the plain Markdown that JupyterLab shows without any extension.

A role or a directive that has no plain form here is left to Sphinx: see `own_markup`.
"""

import contextlib
import html
import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from ginlib import myst
from ginlib.chapters import ChapterError, Page
from ginlib.languages.paragraphs import RENAMED
from ginlib.myst import Block, Markup, Text
from ginlib.site.notebooks.images import Attachments, image
from ginlib.site.notebooks.own_markup import Snippet
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError
from ginlib.text.markup import Node, el, to_html
from ginlib.widgets.picture import inline_card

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

_NAMED_TARGET = re.compile(r"(.*?)\s*<([^<>]+)>", re.DOTALL)
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_DETAILS = '<details style="margin-bottom:1em">'
_MARKDOWN_SIGNS = str.maketrans({sign: f"&#{ord(sign)};" for sign in "\\`*_[]|~{"})
_DOLLAR = r"\\$"  # or Lab sets what lies between two of them as mathematics
_COMMONMARK = MarkdownIt()


@dataclass(frozen=True)
class Link:
    title: str
    address: str
    number: str = ""
    """Of a figure, a table or an equation."""
    numbered: str = ""
    """As the text names it: "Figure 2"."""


@dataclass
class Section:
    """The text of one cell, and the places in it that a link may name."""

    text: str = ""
    labels: list[str] = field(default_factory=list)
    headings: list[tuple[str, str]] = field(default_factory=list)
    """Each in English, by which links name it, and as it is shown. Likewise the terms."""
    terms: list[tuple[str, str]] = field(default_factory=list)
    numbered: dict[str, Link] = field(default_factory=dict)
    """By label, and as yet without an address."""
    attachments: Attachments = field(default_factory=dict)


Resolver = Callable[[str, str], Link]
"""Finds a target, given the role that named it ("doc", "ref"…, or "link") and its name."""


def inline(value: object) -> str:
    """A role's value, as text and HTML in which Markdown finds nothing to act on."""
    return _inert("".join(to_html(_restyle(piece)) for piece in drawing.rich(value)))


def _literal(value: object) -> str:
    """As `inline`, for text that is not converted again."""
    return inline(value).replace(r"\$", _DOLLAR)


def _inert(markup: str) -> str:
    return markup.translate(_MARKDOWN_SIGNS).replace("$", r"\$")


def _restyle(node: Node | str) -> Node | str:
    if isinstance(node, str):
        return node
    if "gin-inline" in node.attributes.get("class", "").split():
        return inline_card(node)
    return node._replace(children=tuple(map(_restyle, node.children)))


def words_of(markdown: str) -> str:
    """What a reader sees of one line of plain Markdown."""
    return html.unescape(re.sub(r"<[^>]*>", "", _COMMONMARK.renderInline(markdown)))


class Converter:
    """Converts one page. `counts` numbers figures, tables and equations through the book."""

    def __init__(
        self, page: Page, resolve: Resolver, render: Callable[[Snippet], str], counts: Counter[str]
    ) -> None:
        self._page, self._resolve, self._render, self._counts = page, resolve, render, counts
        self._definitions: myst.Definitions = {}
        self._section = Section()
        self._line = 0
        self._unplaced: list[str] = []
        """The labels that stand before the next block."""

    def read(self, source: str) -> list[Block]:
        """Read all of a page before any is converted: a link may be defined below its use."""
        return myst.blocks(source, self._definitions)

    def sections(self, blocks: list[Block], line: int) -> Iterator[Section]:
        """Cut at each heading and label: Lab can link to a cell, but not to a paragraph."""
        self._line = line
        for block, words in _named(_with_terms(blocks)):
            starts = block.kind in ("heading", "term", "myst_target") or _labels(block)
            if starts and self._section.text:
                yield self._section
                self._section = Section()
            text = self._block(block, words)
            self._section.text = _joined([self._section.text, text])
        if self._section.text:
            yield self._section
            self._section = Section()

    @contextlib.contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except ChapterError:
            raise
        except GinError as error:
            raise ChapterError(f"{self._page.path}:{self._line + line}: {error}") from None

    def _blocks(self, blocks: Iterable[Block], between: str = "\n\n") -> str:
        return between.join(filter(None, (self._block(*each) for each in _named(blocks))))

    def _block(self, block: Block, words: Text | None) -> str:
        labels = _labels(block)
        self._section.labels += labels
        self._unplaced += labels
        if block.kind in ("myst_target", "myst_line_comment", "myst_block_break"):
            return ""
        labels, self._unplaced = self._unplaced, []
        with self._at(block.first):
            if block.kind in ("heading", "term"):
                return self._heading(block, words)
            if block.kind in myst.FORMULAS:
                return self._formula(block, labels)
            return self._directive(block, labels) if block.kind[0] == "{" else self._plain(block)

    def _plain(self, block: Block) -> str:
        match block.kind:
            case "paragraph" | "html_block":
                return self._text(block.text)
            case "blockquote":
                return _quoted(self._blocks(block.children))
            case "bullet_list" | "ordered_list":
                tight = any(each.token.hidden for item in block.children for each in item.children)
                between = "\n" if tight else "\n\n"
                return between.join(self._item(item, between) for item in block.children)
            case "dt":
                return f"**{self._text(block.text)}**"
            case "dd":
                return _hanging("- ", self._blocks(block.children))
            case "table":
                rows = [row.children for part in block.children for row in part.children]
                styles = [str(cell.token.attrs.get("style", "")) for cell in rows[0]]
                return _table([[self._text(cell.text) for cell in row] for row in rows], styles)
            case "fence" | "code_block":
                return _listing(block.token.info, block.body)
            case "hr":
                return "***"
            case "footnote_reference":
                return (
                    f"<sup>{inline(block.token.meta['label'])}</sup> {self._blocks(block.children)}"
                )
        return self._blocks(block.children)

    def _item(self, item: Block, between: str) -> str:
        if any(each.kind[0] == "{" for each in item.children):
            between = "\n\n"  # HTML runs on to the next blank line
        marker = f"{item.token.info}{item.token.markup} "
        return _hanging(marker, self._blocks(item.children, between))

    def _heading(self, block: Block, words: Text | None) -> str:
        """A glossary's term becomes a heading too."""
        english = self._text(block.text)
        shown = (self._text(words) if words else english).replace("\n", " ")
        names = words_of(english), words_of(shown)
        self._section.headings.append(names)
        if block.kind == "term":
            self._section.terms.append(names)
        return f"{'#' * (3 if block.kind == 'term' else int(block.token.tag[1]))} {shown}"

    def _number(self, kind: str, title: str, labels: list[str]) -> Link:
        self._counts[kind] += 1
        number = str(self._counts[kind])
        names = {
            "figure": say("Figure {number}", number=number),
            "table": say("Table {number}", number=number),
        }
        link = Link(words_of(title), "", number, str(names.get(kind, f"({number})")))
        self._section.numbered |= dict.fromkeys(labels, link)
        return link

    def _formula(self, block: Block, labels: list[str]) -> str:
        """On one line, since Lab would take the > of a quotation for part of it."""
        tex = re.sub(r"(?<!\\)%.*", "", f"{block.argument}\n\n{block.body}")
        rows = [" ".join(row.split()) for row in tex.split("\n\n") if row.strip()]
        tex = r" \\ ".join(rows)
        if r"\\" in tex and not tex.startswith(r"\begin"):
            tex = rf"\begin{{aligned}}{tex}\end{{aligned}}"
        if _labels(block):
            tex += rf" \tag{{{self._number('equation', '', labels).number}}}"
        return f"$${tex}$$"

    def _directive(self, block: Block, labels: list[str]) -> str:
        name, children = block.kind.strip("{}"), block.children
        folded = name == "dropdown" or "dropdown" in block.options.get("class", "").split()
        match name:
            case "admonition" | "dropdown":
                return _note(self._text(block.text), self._blocks(children), folded=folded)
            case _ if name in NOTES:
                body = _joined([self._text(block.text), self._blocks(children)])
                return _note(NOTES[name], body, folded=folded)
            case "glossary":
                return self._blocks(_with_terms([block]))
            case "div" | "container":
                return self._blocks(children)
            case "rubric":
                return f"**{self._text(block.text)}**"
            case "table" | "list-table":
                caption = self._caption("table", self._text(block.text), labels)
                table = self._blocks(children) if name == "table" else self._list_table(block)
                return _joined([caption, table])
            case "image" | "figure":
                caption = self._caption("figure", self._blocks(children[:1]), labels)
                alt = block.options.get("alt", words_of(caption))
                shown = self._image(block.argument, alt, block.options)
                return _joined([shown, caption, self._blocks(children[1:])])
            case "code" | "code-block":
                return _listing(block.argument, block.body)
        token = block.token
        source = f"{token.markup}{token.info}\n{token.content.rstrip()}\n{token.markup}"
        return self._own(source, block.first)

    def _caption(self, kind: str, words: str, labels: list[str]) -> str:
        return words and f"**{self._number(kind, words, labels).numbered}** {words}"

    def _list_table(self, block: Block) -> str:
        rows = [
            [" ".join(self._blocks(cell.children).split()) for cell in cells.children]
            for items in block.children
            for item in items.children
            for cells in item.children
        ]
        width = max(map(len, rows), default=0)
        headed = rows and block.options.get("header-rows", "0") != "0"
        return _table(rows if headed else [[""] * width, *rows], [""] * width)

    def _image(self, path: str, alt: str, options: dict[str, str]) -> str:
        shown = image(self._page, path, alt, options, self._section.attachments)
        return to_html(shown).translate(_MARKDOWN_SIGNS).replace("$", "&#36;")

    def _own(self, source: str, line: int) -> str:
        def link(found: re.Match[str]) -> str:
            address, words = self._link(*map(html.unescape, found.groups()))
            return to_html(el("a", words, href=address))

        drawn = self._render(Snippet(self._page, self._line + line, source))
        return Snippet.LINK.sub(link, drawn)

    def _text(self, text: Text | None) -> str:
        return self._inlines(text.content, text.line) if text else ""

    def _inlines(self, text: str, line: int) -> str:
        pieces, done = [], 0
        for each in myst.markup(text, self._definitions):
            here = line + text.count("\n", 0, each.start)
            with self._at(here):
                plain = self._inline(each, text[each.start : each.end], here)
            pieces += [text[done : each.start].replace("$", _DOLLAR), plain]
            done = each.end
        return "".join(pieces) + text[done:].replace("$", _DOLLAR)

    def _inline(self, piece: Markup, source: str, line: int) -> str:
        token = piece.token
        match piece.kind:
            case "escape" if source == r"\$":
                return _DOLLAR
            case "attr":
                return ""
            case "span":
                return self._inlines(piece.label, line)
            case "math_inline" | "{math}":
                return f"${' '.join(token.content.split())}$"
            case "footnote_ref":
                return f"<sup>{inline(token.meta['label'])}</sup>"
            case "image":
                options = {name: str(value) for name, value in token.attrs.items()}
                return self._image(options["src"], words_of(piece.label), options)
            case "link":
                target, words = str(token.attrs["href"]), self._inlines(piece.label, line)
                if not _HAS_SCHEME.match(target):
                    target, title = self._link("link", target, "")
                    words = words or _literal(title)
                return f"[{words}]({target})"
            case "{kbd}" | "{sub}" | "{sup}":
                return _literal(el(piece.kind.strip("{}"), token.content))
            case "{doc}" | "{ref}" | "{term}" | "{numref}" | "{eq}":
                content = " ".join(token.content.split())
                named = _NAMED_TARGET.fullmatch(content)
                words, target = named.groups() if named else ("", content)
                address, words = self._link(piece.kind.strip("{}"), target, words)
                return f"[{_literal(words)}]({address})"
            case _ if piece.kind[0] == "{":
                drawn = self._own(source, line).removeprefix("<p>").removesuffix("</p>")
                return _inert(drawn).replace(r"\$", _DOLLAR)
        return source

    def _link(self, role: str, target: str, words: str) -> tuple[str, str]:
        """Its address, and its words as plain text."""
        link = self._resolve(role, target)
        if role == "numref":
            words = words.replace("%s", link.number).replace("{number}", link.number)
            words = words.replace("{name}", link.title)
        usual = {"term": target, "numref": link.numbered, "eq": link.numbered}
        return link.address, words or usual.get(role, link.title or link.numbered)


def _with_terms(blocks: Iterable[Block]) -> Iterator[Block]:
    """With each glossary's terms and meanings in its place."""
    for block in blocks:
        if block.kind == "{glossary}":
            yield from (each for entry in block.children for each in entry.children)
        else:
            yield block


def _named(blocks: Iterable[Block]) -> Iterator[tuple[Block, Text | None]]:
    """Each block, and the translation that follows it if it is a heading or a term."""
    blocks = list(blocks)
    renames = [each.text if each.token.attrs.get("class") == RENAMED else None for each in blocks]
    for block, rename, following in zip(blocks, renames, [*renames[1:], None], strict=False):
        if not rename:
            yield block, following


def _labels(block: Block) -> list[str]:
    own = {"myst_target": block.token.content, "math_block_label": block.token.info}
    names = [own.get(block.kind), *map(block.options.get, ("name", "label"))]
    return [str(name).lower() for name in (*names, block.token.attrs.get("id")) if name]


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def _hanging(marker: str, text: str) -> str:
    return marker + textwrap.indent(text, " " * len(marker)).lstrip()


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _listing(language: str, code: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return "\n".join([fence + language, code.strip("\n"), fence])


def _table(rows: list[list[str]], styles: list[str]) -> str:
    def cell(text: str) -> str:
        # Lab takes formulas out before it reads a table, and \| is a double bar in TeX.
        formulas = [each for each in myst.markup(text) if each.is_formula] if "$" in text else []
        bars = [
            (f.start, f.end, re.sub(r"\\?\|", r"\\vert ", text[f.start : f.end])) for f in formulas
        ]
        return re.sub(r"(?<!\\)\|", r"\\|", myst.spliced(text, bars))

    aligned = {"text-align:left": ":---", "text-align:center": ":---:", "text-align:right": "---:"}
    lines = [rows[0], [aligned.get(style, "---") for style in styles], *rows[1:]]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def _note(title: str | Phrase, body: str, *, folded: bool) -> str:
    if folded:
        summary = _COMMONMARK.renderInline(str(title))
        return f"{_DETAILS}\n<summary><b>{summary}</b></summary>\n\n{body}\n\n</details>"
    return _quoted(_joined([f"**{title}**", body]))
