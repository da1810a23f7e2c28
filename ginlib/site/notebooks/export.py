"""The chapters as notebooks for plain JupyterLab. The same book always gives the same bytes."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import unquote
from weakref import WeakKeyDictionary

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from ginlib.chapters import Chapter, Code, Page, Prose
from ginlib.languages.language import ENGLISH, language_in_use
from ginlib.myst import FOR_A_WIDGET
from ginlib.settings import BookError
from ginlib.site.notebooks.code_cells import code_cell, folded
from ginlib.site.notebooks.own_markup import Snippet, typeset
from ginlib.site.notebooks.plain_markdown import Converter, Link, Section, inline
from ginlib.text.catalogue import say
from ginlib.widgets.code_task import CodeTask

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}

_SET_LANGUAGE = 'from ginlib.widgets.language import use_language\nuse_language("{}")'
_HOW_TO_START = say(
    "**To bring the pictures to life, open the Run menu and choose Run All Cells**, each time "
    "you open a chapter. Your answers are kept."
)
_HOW_TO_WRITE = say(
    "**To start, open the Run menu and choose Run All Cells.** For each task, change the code in "
    "its cell and press Shift+Enter. If a cell never finishes, choose Interrupt Kernel from the "
    "Kernel menu. Your code is kept when you save the notebook."
)

_Part = Section | Code | str
"""A cell to be: text, a chapter's code, or code of ours."""


@dataclass(frozen=True)
class Notebook:
    page: str
    """The page's name, which stays when a new chapter changes the numbers."""
    file: str
    content: NotebookNode


@dataclass
class _Draft:
    """What is known of a chapter's notebook. `ginlib serve` asks for them all at every change."""

    counts: tuple[Counter[str], Counter[str]]
    """The figures, tables and equations before this chapter, and up to its end."""
    parts: list[_Part]
    snippets: list[Snippet]
    made: "tuple[_Places, NotebookNode] | None" = None

    @property
    def reads_files(self) -> bool:
        """Images and extensions may change while the chapter does not."""
        texts = (part.text for part in self.parts if isinstance(part, Section))
        return bool(self.snippets) or any("<img" in text for text in texts)


_drafts: WeakKeyDictionary[Chapter, _Draft] = WeakKeyDictionary()


def notebooks(chapters: Iterable[Chapter]) -> list[Notebook]:
    """A notebook for each chapter. They come in reading order, and so sort their files."""
    drafts: dict[Chapter, _Draft] = {}
    places = _Places()
    counts: Counter[str] = Counter()
    for number, chapter in enumerate(chapters, start=1):
        draft = _drafts.get(chapter)
        if not draft or draft.counts[0] != counts:
            draft = _drafts[chapter] = _survey(chapter, counts)
        drafts[chapter], counts = draft, draft.counts[1]
        places.add(chapter.page, _file_name(number, chapter.page), draft.parts)
    drawn = typeset(snippet for draft in drafts.values() for snippet in draft.snippets)
    made = []
    for chapter, draft in drafts.items():
        name = chapter.page.name
        if not draft.made or draft.made[0] != places or draft.reads_files:
            find = partial(places.find, name)
            converter = Converter(chapter.page, find, drawn.__getitem__, draft.counts[0].copy())
            cells = [_cell(*each) for each in enumerate(_outline(chapter, converter))]
            draft.made = places, new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        made.append(Notebook(name, places.pages[name].address, draft.made[1]))
    return made


def _survey(chapter: Chapter, before: Counter[str]) -> _Draft:
    """A first pass finds every place that a link may name, and all that Sphinx must typeset."""
    snippets, after = [], before.copy()

    def collect(snippet: Snippet) -> str:
        snippets.append(snippet)
        return "…"

    converter = Converter(chapter.page, lambda role, target: Link("", ""), collect, after)
    return _Draft((before, after), _outline(chapter, converter), snippets)


def _file_name(number: int, page: Page) -> str:
    name = "start-here" if page.name == "index" else page.name.removesuffix("/index")
    return f"{number:02}-{name.replace('/', '-')}.ipynb"


def _outline(chapter: Chapter, converter: Converter) -> list[_Part]:
    """What each of the notebook's cells is made from."""
    prose = [cell for cell in chapter.cells if isinstance(cell, Prose)]
    read = {cell.line: converter.read(cell.markdown(inline)) for cell in prose}
    parts: list[_Part] = []
    for cell in chapter.cells:
        parts += (
            [cell] if isinstance(cell, Code) else converter.sections(read[cell.line], cell.line)
        )
    code = [cell for cell in chapter.cells if isinstance(cell, Code)]
    if not code:
        return parts
    if (language := language_in_use()) != ENGLISH:
        parts.insert(0, _SET_LANGUAGE.format(language.code))
    # Run All leaves Lab at the last cell. Lab looks for this id in every open notebook.
    top = f"top-of-{_slug(chapter.page.name.replace('/', '-'))}"
    how = _HOW_TO_WRITE if any(isinstance(cell.value, CodeTask) for cell in code) else _HOW_TO_START
    return [
        Section(f'> <span id="{top}"></span>{how}'),
        *parts,
        Section(f"> **[{say('Go to the top of this chapter')}](#{top})**"),
    ]


def _cell(number: int, part: _Part) -> NotebookNode:
    if isinstance(part, Section):
        cell: NotebookNode = new_markdown_cell(part.text)
        if part.labels:  # by these a widget finds the paragraph that explains a mistake
            cell.metadata.tags = list(dict.fromkeys(part.labels))
        if part.attachments:
            cell["attachments"] = part.attachments
    else:
        cell = code_cell(part) if isinstance(part, Code) else folded(part)
    cell.id = f"cell-{number}"
    return cell


@dataclass
class _Places:
    """Where each page, heading, label and glossary term is among the notebooks.

    Links name a cell: Lab finds no heading that has a comma or a "č" by its name.
    """

    pages: dict[str, Link] = field(default_factory=dict)
    headings: dict[tuple[str, str], Link] = field(default_factory=dict)
    labels: dict[str, Link] = field(default_factory=dict)
    terms: dict[str, Link] = field(default_factory=dict)

    def add(self, page: Page, file: str, parts: list[_Part]) -> None:
        sections = {n: part for n, part in enumerate(parts) if isinstance(part, Section)}
        titles = [shown for each in sections.values() for _, shown in each.headings] or [page.name]
        self.pages[page.name] = Link(titles[0], file)
        uses: Counter[str] = Counter()
        for number, section in sections.items():
            address = f"{file}#cell-id=cell-{number}"
            title = section.headings[0][1] if section.headings else titles[0]
            for label in section.labels:
                link = section.numbered.get(label, Link(title, ""))
                self.labels[label] = replace(link, address=address)
            for english, shown in section.terms:
                self.terms[english.lower()] = Link(shown, address)
            for english, shown in section.headings:
                slug = _slug(english)
                unique = f"{slug}-{uses[slug]}" if uses[slug] else slug
                self.headings[page.name, unique] = Link(shown, address)
                uses[slug] += 1

    def find(self, origin: str, kind: str, target: str) -> Link:
        """What `target` means on the page called `origin`."""
        path, _, fragment = unquote(target).partition("#")
        path = posixpath.normpath(posixpath.join("/", origin, "..", path) if path else origin)
        page = path.lstrip("/").removesuffix(".md")
        if kind == "term":
            link = self.terms.get(target.lower())
        elif kind in ("ref", "numref", "eq"):
            link = self.labels.get(target.lower())
        elif fragment and not fragment.startswith(FOR_A_WIDGET):  # that only opens the page
            link = self.headings.get((page, fragment)) or self.labels.get(fragment.lower())
        else:
            link = self.pages.get(page) or self.labels.get(target.lower())
        if link is None:
            raise BookError(
                f'The link to "{target}" leads to no page, heading, label or glossary term.'
            )
        if kind in ("numref", "eq") and not link.number:
            raise BookError(
                f'"{target}" has no number. Equations with a label have one, and so do figures and '
                "tables with a caption. Use {ref} for anything else."
            )
        return link


def _slug(heading: str) -> str:
    """The name that MyST gives a heading."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
