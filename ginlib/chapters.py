"""Read the book's chapters and run them, for the site and for JupyterLab alike.

A chapter is a MyST Markdown file in `book/`, listed in `_toc.yml`. It needs no front matter.

Code cells
    ```{code-cell} ipython3
    from ginlib.widgets import HandBuilder
    HandBuilder("7C 8C 9C KD")
    ```
    The value of the last line is shown: a widget, cards, a showdown, anything that draws itself.
    So is whatever the cell prints. Cells are plain Python, without IPython's magics.

Tags, on a cell's first line as `:tags: [setup]`
    setup      The cell only prepares names for the inline roles. It is in neither the site nor
               the notebook, so other code cells cannot use its names.
    show-code  The site shows the code too. Otherwise only JupyterLab does.

Inline roles, anywhere in the text: paragraphs, lists, tables, notes
    {cards}`7C 8C 9C`      draws the cards in the line.
    {py}`deadwood(hand)`   is a value computed from the cells above it: a number, text, a Phrase,
                           a card or cards.
    To write about a role without running it, put it in ``double backticks``.

Directives
    MyST's own ({note}, {tip}, {admonition}, {glossary}), definition lists and tables, and
    `:::{dropdown} Title`, whose body is hidden until the reader asks for it.

An error names the file, the line and the expression.
"""

import ast
import contextlib
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jupytext.myst
import yaml
from nbformat import NotebookNode
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

import ginlib
from ginlib.settings import BookError, read_text, read_yaml
from ginlib.text.catalogue import agree
from ginlib.text.content import content_root
from ginlib.text.errors import GinError

SETUP = "setup"
SHOW_CODE = "show-code"

_ROLE_OR_CODE = re.compile(
    r"""
      ^[ ]*(?P<fence>```+|~~~+)\w.*?^[ ]*(?P=fence)       # a listing in a named language
    | \{(?P<role>cards|py)\}`(?P<text>[^`]*)`
    | (?<!`)(?P<ticks>``?)(?!`)[^\n]+?(?<!`)(?P=ticks)(?!`)  # a code span
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


class ChapterError(BookError):
    """A chapter or the table of contents cannot be read or run."""


@dataclass(frozen=True)
class Page:
    name: str
    """As in `_toc.yml`, without an ending: "melds", "reference/glossary"."""
    path: Path
    part: str = ""
    """The caption of the part that it is in."""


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
class Code:
    source: str
    line: int
    tags: tuple[str, ...]
    printed: str
    value: object
    """Of the last line; None if that is no expression."""


@dataclass(frozen=True)
class Chapter:
    page: Page
    metadata: dict[str, Any]
    """The front matter."""
    cells: tuple[Prose | Code, ...]
    """In order, without the setup cells."""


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


def evaluate(page: Page, translate: Callable[[str], str] = str) -> Chapter:
    """Run a page from top to bottom, in this process, with its text put through `translate`."""
    text, notebook = read_text(page.path), parse(page)
    metadata = dict(notebook.metadata)
    del metadata["source_map"]
    run = _Run(page.path)
    cells: list[Prose | Code] = []
    position = 0
    for cell in notebook.cells:
        position = max(text.find(cell.source, position), position)
        line = text.count("\n", 0, position) + 1
        position += len(cell.source)
        if cell.cell_type != "code":
            cells.append(run.prose(translate(cell.source), line))
            continue
        code = run.code(cell.source, line, tuple(cell.metadata.get("tags", ())))
        if SETUP not in code.tags:
            cells.append(code)
    return Chapter(page, metadata, tuple(cells))


class _Run:
    """One page's names. Ordinary cells see only each other's, as they will in a notebook."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notebook_names: dict[str, Any] = {"__name__": "__main__"}
        self.all_names: dict[str, Any] = {"__name__": "__main__"}

    def prose(self, source: str, line: int) -> Prose:
        texts, values = [], []
        end = 0
        for match in _ROLE_OR_CODE.finditer(source):
            if match["role"]:
                with self._blame(match[0], line + source.count("\n", 0, match.start())):
                    values.append(self._role(match["role"], " ".join(match["text"].splitlines())))
                texts.append(source[end : match.start()])
                end = match.end()
        *texts, last = agree([*texts, source[end:]], values)
        parts: list[str | Inline] = []
        for text, value in zip(texts, values, strict=True):
            parts += [text, Inline(value)]
        return Prose((*parts, last), line)

    def _role(self, role: str, text: str) -> object:
        if role == "cards":
            return ginlib.parse_cards(text)
        value = eval(text.strip(), self.all_names)
        if value is None:
            raise ValueError("it gives None, so there is nothing to show")
        return value

    def code(self, source: str, line: int, tags: tuple[str, ...]) -> Code:
        names = self.all_names if SETUP in tags else self.notebook_names
        before = dict(names)
        with self._blame(source.partition("\n")[0], line):
            statements = ast.parse("\n" * (line - 1) + source, self.path).body
        value = None
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            for statement in statements:
                with self._blame(ast.unparse(statement).partition("\n")[0], statement.lineno):
                    value = self._execute(statement, names)
        self.all_names |= {k: v for k, v in names.items() if k not in before or before[k] is not v}
        silenced = source.rstrip().endswith(";")
        return Code(source, line, tags, printed.getvalue(), None if silenced else value)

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
