"""Read the book's chapters and run them, for the site and for JupyterLab alike.

A chapter is a MyST Markdown file in `book/`, listed in `_toc.yml`. It needs no front matter,
but may have `description: …` there, for search engines and link previews.

Code cells
    ```{code-cell} ipython3
    from ginlib.widgets import HandBuilder
    HandBuilder("7C 8C 9C KD")
    ```
    The value of the last line is shown: a widget, cards, a showdown, anything that draws itself.
    So is whatever the cell prints, or draws with matplotlib. Cells are plain Python: of IPython's
    magics, only `%matplotlib inline` is allowed.

Tags, on a cell's first line as `:tags: [setup]`
    setup      The cell only prepares names for the inline roles. It is in neither the site nor
               the notebook, so other code cells cannot use its names.
    show-code  The site shows the code too. Otherwise only JupyterLab does.
    needs-kernel  The value, such as a slider, is left off the site. The notebook has it.

Inline roles, anywhere in the text: paragraphs, lists, tables, notes
    {cards}`7C 8C 9C`      draws the cards in the line.
    {py}`deadwood(hand)`   is a value computed from the cells above it: a number, text, a Phrase,
                           a card or cards.
    In a formula, or in a picture's description, the value is plain text.
    To write about a role without running it, put it in ``double backticks``.

Directives
    MyST's own ({note}, {tip}, {admonition}, {glossary}), definition lists and tables, and
    `:::{dropdown} Title`, whose body is hidden until the reader asks for it.

An error names the file, the line and the expression.
"""

import ast
import base64
import contextlib
import io
import itertools
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jupytext.myst
import yaml
from nbformat import NotebookNode
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

import ginlib
from ginlib import myst
from ginlib.settings import BookError, read_text, read_yaml
from ginlib.text.catalogue import agree, plain, say
from ginlib.text.content import content_root
from ginlib.text.drawing import aloud
from ginlib.text.errors import GinError
from ginlib.text.markup import el, to_html

SETUP = "setup"
SHOW_CODE = "show-code"
NEEDS_KERNEL = "needs-kernel"
_ROLES = ("{cards}", "{py}")


class ChapterError(BookError):
    """A chapter or the table of contents cannot be read or run."""


@dataclass(frozen=True)
class Page:
    name: str
    """As in `_toc.yml`, without an ending: "melds", "reference/glossary"."""
    path: Path
    part: str = ""
    """The caption of the part that it is in."""

    @property
    def book(self) -> Path:
        """The folder that holds every page."""
        return self.path.parents[self.name.count("/")]


@dataclass(frozen=True)
class Inline:
    """What a role gave."""

    value: object


@dataclass(frozen=True)
class Prose:
    parts: tuple[str | Inline, ...]
    line: int

    def markdown(self, render: Callable[[object], str]) -> str:
        """The text, with `render(value)` in the place of each role."""
        return "".join(p if isinstance(p, str) else render(p.value) for p in self.parts)


@dataclass(frozen=True)
class Plot:
    png: bytes = field(repr=False)
    description: str
    width: int

    def _repr_html_(self) -> str:
        data = f"data:image/png;base64,{base64.b64encode(self.png).decode()}"
        style = "max-width:100%;height:auto"
        return to_html(el("img", src=data, alt=self.description, width=self.width, style=style))


class Plots(tuple[Plot, ...]):
    """The value of a cell that draws with matplotlib."""

    def _repr_html_(self) -> str:
        return "".join(plot._repr_html_() for plot in self)


@dataclass(frozen=True)
class Code:
    source: str
    line: int
    tags: tuple[str, ...]
    printed: str
    value: object
    """What it drew with matplotlib, or else that of its last line, if that is an expression."""
    live: object = None
    """In the place of `value`, if only a notebook can show it."""


@dataclass(frozen=True, eq=False)
class Chapter:
    """One run of a page."""

    page: Page
    metadata: dict[str, Any]
    """The front matter."""
    cells: tuple[Prose | Code, ...]
    """In order, without the setup cells."""
    description: str = ""


def pages(root: Path | None = None) -> list[Page]:
    """Every page of the book, in reading order."""
    root = root or content_root()
    toc = root / "_toc.yml"
    try:
        site_map = parse_toc_data(read_yaml(toc))
    except MalformedError as error:
        raise ChapterError(f"{toc}: {error}") from None

    def walk(entry: str, part: str) -> Iterator[Page]:
        name = entry.removesuffix(".md")
        path = root / "book" / f"{name}.md"
        if name.startswith("/") or ".." in name.split("/") or not path.is_file():
            raise ChapterError(f'{toc} lists "{entry}", but book/ has no {name}.md.')
        yield Page(name, path, part)
        for tree in site_map[entry].subtrees:
            for child in tree.files():
                yield from walk(child, tree.caption or part)

    return list(walk(site_map.root.docname, ""))


def parse(page: Page) -> NotebookNode:
    """A page's cells, not yet run."""
    try:
        notebook: NotebookNode = jupytext.myst.myst_to_notebook(
            read_text(page.path), add_source_map=True
        )
    except (jupytext.myst.MystMetadataParsingError, yaml.YAMLError) as error:
        raise ChapterError(f"{page.path}: {' '.join(str(error).split())}") from None
    return notebook


def description_of(notebook: NotebookNode) -> str:
    """From the front matter, on one line."""
    return " ".join(str(notebook.metadata.get("description") or "").split())


def evaluate(page: Page, translate: Callable[[str], str] = str) -> Chapter:
    """Run a page from top to bottom, in this process, with its text put through `translate`."""
    text, notebook = read_text(page.path), parse(page)
    metadata = dict(notebook.metadata)
    del metadata["source_map"]
    run = _Run(page.path)
    cells: list[Prose | Code] = []
    position = 0
    with _collecting_figures():
        for cell in notebook.cells:
            position = max(text.find(cell.source, position), position)
            line = text.count("\n", 0, position) + 1
            position += len(cell.source)
            if cell.cell_type != "code":
                cells.append(run.prose(translate(cell.source), line))
                continue
            code = run.code(cell.source, line, cell.metadata)
            if SETUP not in code.tags:
                cells.append(code)
    return Chapter(page, metadata, tuple(cells), description_of(notebook))


class _Run:
    """One page's names. Ordinary cells see only each other's, as they will in a notebook."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notebook_names: dict[str, Any] = {"__name__": "__main__"}
        self.all_names: dict[str, Any] = {"__name__": "__main__"}

    def prose(self, source: str, line: int) -> Prose:
        def computed(role: myst.Markup, start: int) -> object:
            written = f"{role.kind}`{role.token.content}`"
            with self._blame(written, line + source.count("\n", 0, start)):
                return self._role(role.kind, role.token.content)

        texts: list[str] = []
        slots: list[str | Inline] = []
        done = 0
        for start, end, piece in sorted(_computed_places(source), key=lambda place: place[0]):
            texts.append(source[done:start])
            done = end
            if isinstance(piece, myst.Markup):
                slots.append(Inline(computed(piece, start)))
                continue
            literal = source[start:end]
            edits = [
                (role.start, role.end, piece(computed(role, start + role.start)))
                for role in myst.roles_in(literal)
                if role.kind in _ROLES
            ]
            slots.append(myst.spliced(literal, edits))
        # A formula is a slot, so that its {a|b} is never taken for a choice of plural forms.
        values = [slot.value if isinstance(slot, Inline) else "" for slot in slots]
        *texts, last = agree([*texts, source[done:]], values)
        return Prose((*itertools.chain(*zip(texts, slots, strict=True)), last), line)

    def _role(self, role: str, text: str) -> object:
        if role == "{cards}":
            return ginlib.parse_cards(text)
        value = eval(text.strip(), self.all_names)
        if value is None:
            raise ValueError("it gives None, so there is nothing to show")
        return value

    def code(self, source: str, line: int, options: dict[str, Any]) -> Code:
        tags = tuple(options.get("tags", ()))
        names = self.all_names if SETUP in tags else self.notebook_names
        before = dict(names)
        with self._blame(source.partition("\n")[0], line):
            python = re.sub("(?m)^%matplotlib inline *$", "", source)  # as it is here anyway
            statements = ast.parse("\n" * (line - 1) + python, self.path).body
        value = None
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            for statement in statements:
                with self._blame(ast.unparse(statement).partition("\n")[0], statement.lineno):
                    value = self._execute(statement, names)
        self.all_names |= {k: v for k, v in names.items() if k not in before or before[k] is not v}
        if source.rstrip().endswith(";"):
            value = None
        with self._blame(source.partition("\n")[0], line):
            plots = _plots(value, options.get("mystnb", {}).get("image", {}).get("alt", ""))
            if plots and not type(value).__module__.startswith("matplotlib") and _is_drawn(value):
                raise BookError("this cell gives both a chart and another picture. Split it in two")
        if NEEDS_KERNEL in tags:
            return Code(source, line, tags, printed.getvalue(), None, plots or value)
        return Code(source, line, tags, printed.getvalue(), plots or value)

    def _execute(self, statement: ast.stmt, names: dict[str, Any]) -> object:
        if isinstance(statement, ast.Expr):
            return eval(compile(ast.Expression(statement.value), self.path, "eval"), names)
        exec(compile(ast.Module([statement], []), self.path, "exec"), names)
        return None

    @contextlib.contextmanager
    def _blame(self, expression: str, line: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            cause = (
                str(error) if isinstance(error, GinError) else f"{type(error).__name__}: {error}"
            )
            if isinstance(error, NameError) and error.name in self.all_names:
                cause += " (only a setup cell defines it, and notebooks leave those out)"
            raise ChapterError(f"{self.path}:{line}: {expression}: {cause}") from error


_Place = tuple[int, int, myst.Markup | Callable[[object], str]]
"""A start and an end. Between them is a role, or literal text whose roles a function writes."""


def _computed_places(source: str) -> Iterator[_Place]:
    starts = myst.line_starts(source)
    for block in myst.walk(myst.blocks(source)):
        if block.kind in myst.FORMULAS:
            yield starts[block.first], min(starts[block.after], len(source)), _tex
        # A table is read by rows: a role or a choice of plural forms may hold a bar.
        if block.text and block.kind != "cell":
            for start, end, piece in _inline_places(block.text.content, 0):
                yield block.text.offset(start), block.text.offset(end), piece
        if block.alt:
            yield *block.alt.span, aloud


def _inline_places(text: str, at: int) -> Iterator[_Place]:
    for each in myst.markup(text):
        start, end = at + each.start, at + each.end
        if each.kind in _ROLES:
            yield start, end, each
        elif each.is_formula:
            yield start + len(each.kind) * (each.kind == "{math}"), end, _tex
        elif each.kind == "image":
            yield start, end, aloud
        elif each.label:
            yield from _inline_places(each.label, start + 1)


def _tex(value: object) -> str:
    """To TeX, a % begins a comment, and a comma between digits is punctuation."""
    text = re.sub(r"(?<=\d)([,\xa0\u202f])(?=\d)", _in_number, plain(value))
    return re.sub(r"(?<!\\)%", r"\\%", text)


def _in_number(separator: re.Match[str]) -> str:
    return "{,}" if separator[0] == "," else r"\,"


@contextlib.contextmanager
def _collecting_figures() -> Iterator[None]:
    """matplotlib reads this variable if a cell imports it. A kernel must not inherit it."""
    before = os.environ.get("MPLBACKEND")
    os.environ["MPLBACKEND"] = "module://ginlib.matplotlib_backend"
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.use(os.environ["MPLBACKEND"])
        matplotlib.rc_file_defaults()  # each notebook has a kernel, and so styles, of its own
        _plots(None)  # left by a page that failed
    try:
        yield
    finally:
        del os.environ["MPLBACKEND"]
        os.environ.update({} if before is None else {"MPLBACKEND": before})


def _is_drawn(value: object) -> bool:
    """Unlike the lists and labels that matplotlib's functions give, which nobody wants shown."""
    return any(hasattr(value, name) for name in ("_repr_html_", "model_id", "prerender"))


def _plots(value: object, alt: str = "") -> Plots | None:
    """What the cell that gave `value` drew with matplotlib."""
    if "matplotlib" not in sys.modules:
        return None
    from ginlib.matplotlib_backend import DPI, take

    plots = []
    for png, description in take(value):
        width = int.from_bytes(png[16:20]) * 96 // DPI  # from its header, in CSS pixels
        plots.append(Plot(png, alt or description or str(say("A chart")), width))
    return Plots(plots) or None
