"""The chapters as notebooks for plain JupyterLab. The same book always gives the same bytes."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from urllib.parse import unquote

from markdown_it import MarkdownIt
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ginlib.chapters import Chapter, Code, Page, Prose
from ginlib.languages.language import ENGLISH, language_in_use
from ginlib.site.notebooks.plain_markdown import Converter, Link, inline, words_of
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable
from ginlib.widgets.code_task import CodeTask

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}

_SET_LANGUAGE = 'from ginlib.widgets.language import use_language\nuse_language("{}")'
_HOW_TO_START = say(
    "**To start, open the Run menu and choose Run All Cells.** That deals the cards on this page. "
    "Do it each time you open a chapter; your answers are kept. You need not read the code."
)
_HOW_TO_WRITE = say(
    "**To start, open the Run menu and choose Run All Cells.** For each task, change the code in "
    "its cell and press Shift+Enter. If a cell never finishes, choose Interrupt Kernel from the "
    "Kernel menu. Your code is kept when you save the notebook."
)


@dataclass(frozen=True)
class Notebook:
    page: str
    """The page's name, which stays when a new chapter changes the numbers."""
    file: str
    content: NotebookNode


def notebooks(chapters: Iterable[Chapter]) -> list[Notebook]:
    """A notebook for each chapter. They come in reading order, and so sort their files."""
    chapters = list(chapters)
    places = _Places()
    for number, chapter in enumerate(chapters, start=1):
        # A first pass finds every place that a link may name.
        survey = Converter(lambda kind, target: Link("", ""))
        cells = _cells(chapter, survey)
        places.add(chapter.page, _file_name(number, chapter.page), cells, survey)
    return [_notebook(chapter, places) for chapter in chapters]


def _file_name(number: int, page: Page) -> str:
    name = "start-here" if page.name == "index" else page.name.removesuffix("/index")
    return f"{number:02}-{name.replace('/', '-')}.ipynb"


def _notebook(chapter: Chapter, places: "_Places") -> Notebook:
    name = chapter.page.name
    cells = _cells(chapter, Converter(partial(places.find, name)))
    content = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return Notebook(name, places.pages[name].address, content)


def _cells(chapter: Chapter, converter: Converter) -> list[NotebookNode]:
    cells: list[NotebookNode] = []
    for cell in chapter.cells:
        try:
            cells += (
                [new_code_cell(_source(cell))]
                if isinstance(cell, Code)
                else _prose(cell, converter)
            )
        except GinError as error:
            where = f"{chapter.page.path}:{cell.line}"
            raise Unreadable(say("{where}: {cause}", where=where, cause=error)) from None
    if any(cell.cell_type == "code" for cell in cells):
        if (language := language_in_use()) != ENGLISH:
            cells.insert(0, new_code_cell(_SET_LANGUAGE.format(language.code)))
        tasks = any(isinstance(c, Code) and isinstance(c.value, CodeTask) for c in chapter.cells)
        # Run All leaves Lab at the last cell. Lab looks for this id in every open notebook.
        top = f"top-of-{_slug(chapter.page.name.replace('/', '-'))}"
        how = _HOW_TO_WRITE if tasks else _HOW_TO_START
        cells.insert(0, new_markdown_cell(f'> <span id="{top}"></span>{how}'))
        cells.append(new_markdown_cell(f"> **[{say('Go to the top of this chapter')}](#{top})**"))
    for number, made in enumerate(cells):
        made.id = f"cell-{number}"
    return cells


def _source(cell: Code) -> str:
    """Where the site has an editor, a notebook has an ordinary cell to write in."""
    return cell.value.cell_source() if isinstance(cell.value, CodeTask) else cell.source


def _prose(prose: Prose, converter: Converter) -> list[NotebookNode]:
    """Labels become tags, by which a widget finds the paragraph that explains a mistake."""
    cells = []
    for section in converter.sections(prose.markdown(inline)):
        first, *rest = _cut_at_headings(section.text)
        cells.append(
            new_markdown_cell(first, metadata={"tags": section.labels} if section.labels else {})
        )
        cells += map(new_markdown_cell, rest)
    return cells


def _cut_at_headings(text: str) -> list[str]:
    """Links name a heading's cell: Lab finds no heading that has a comma or a "č" by its name."""
    starts = {
        token.map[0]
        for token in MarkdownIt().parse(text)
        if token.type == "heading_open" and token.level == 0 and token.map
    }
    lines = text.split("\n")
    cuts = pairwise(sorted({0, *starts, len(lines)}))
    return ["\n".join(lines[start:end]).strip("\n") for start, end in cuts]


class _Places:
    """Where each page, heading, label and glossary term is among the notebooks."""

    def __init__(self) -> None:
        self.pages: dict[str, Link] = {}
        self.headings: dict[tuple[str, str], Link] = {}
        self.labels: dict[str, Link] = {}
        self.terms: dict[str, Link] = {}

    def add(self, page: Page, file: str, cells: list[NotebookNode], survey: Converter) -> None:
        headings = survey.headings or [page.name]
        self.pages[page.name] = Link(headings[0], file)
        addresses: dict[str, str] = {}
        for cell in cells:
            opening = re.match(r"#+ (.*)", cell.source) if cell.cell_type == "markdown" else None
            link = Link(
                words_of(opening[1]) if opening else headings[0], f"{file}#cell-id={cell.id}"
            )
            addresses.setdefault(link.title, link.address)
            self.labels |= dict.fromkeys(cell.metadata.get("tags", ()), link)

        def at(heading: str) -> Link:
            return Link(heading, addresses.get(heading, file))

        self.terms |= {survey.english.get(term, term).lower(): at(term) for term in survey.terms}
        for heading in reversed(headings):
            self.headings[page.name, _slug(survey.english.get(heading, heading))] = at(heading)

    def find(self, origin: str, kind: str, target: str) -> Link:
        """What `target` means on the page called `origin`."""
        path, _, fragment = unquote(target).partition("#")
        path = posixpath.normpath(posixpath.join("/", origin, "..", path) if path else origin)
        page = path.lstrip("/").removesuffix(".md")
        if kind == "term":
            link = self.terms.get(target.lower())
        elif kind == "ref":
            link = self.labels.get(target.lower())
        elif fragment:
            link = self.headings.get((page, fragment)) or self.labels.get(fragment.lower())
        else:
            link = self.pages.get(page) or self.labels.get(target.lower())
        if link is None:
            raise Unreadable(
                say(
                    'The link to "{target}" leads to no page, heading, label or glossary term.',
                    target=target,
                )
            )
        return link


def _slug(heading: str) -> str:
    """The name that MyST gives a heading."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
