"""Turn an evaluated chapter into plain MyST, with what its cells drew as HTML.

Lines keep their numbers, so that Jupyter Book's warnings point into the author's own file.
"""

from pathlib import Path
from urllib.parse import quote

from sphinx.highlighting import PygmentsBridge

from ginlib.chapters import SHOW_CODE, Chapter, ChapterError, Code, Page, Prose
from ginlib.languages.edition import Edition
from ginlib.languages.language import Language, language_in_use
from ginlib.text.catalogue import CardLike, Phrase, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Node, el, to_html

HIDDEN_CODE = "cell-code"
"""The class of the code that the toolbar's switch shows."""

_last_runs: dict[tuple[Path, Language], Chapter] = {}


def last_run(page: Page) -> Chapter:
    """The chapter as this process last staged it. One that Sphinx had kept is run now."""
    key = page.path, language_in_use()
    if key not in _last_runs:
        _last_runs[key] = Edition(language_in_use()).chapter(page)
    return _last_runs[key]


def finished(chapter: Chapter) -> str:
    _last_runs[chapter.page.path, language_in_use()] = chapter
    lines: list[str] = []
    for cell in chapter.cells:
        text = cell.markdown(_inline) if isinstance(cell, Prose) else _code(chapter, cell)
        first = cell.line if isinstance(cell, Prose) else cell.line - 1
        lines += [""] * max(first - 1 - len(lines), 1 if lines else 0)
        lines += text.split("\n")
    return "\n".join(lines) + "\n"


def _inline(value: object) -> str:
    """As the argument of a role, where nothing in it can be taken for Markdown."""
    html = "".join(map(to_html, rich(value)))
    return f"{{drawn}}`{quote(html or ' ', safe='')}`"


def _code(chapter: Chapter, cell: Code) -> str:
    blocks = []
    if cell.printed:
        blocks.append(f'<div class="output">{_plain(cell.printed.rstrip())}</div>')
    if cell.value is not None:
        try:
            blocks.append(f'<div class="output">{_drawn(cell.value)}</div>')
        except Exception as error:
            where = f"{chapter.page.path}:{cell.line}"
            raise ChapterError(f"{where}: this cell cannot be drawn: {error}") from error
    output = "".join(blocks)
    if SHOW_CODE in cell.tags:
        return f"``````python\n{cell.source}\n``````\n{output}".rstrip("\n")
    return _hidden_code(cell.source, ' data-exercise="' in output) + output


def _hidden_code(source: str, places_exercise: bool) -> str:
    listing = PygmentsBridge().highlight_block(source, "python", force=True)
    listing = listing.strip().replace("\n", "&#10;")
    if not places_exercise:
        return f'<div class="{HIDDEN_CODE}">{listing}</div>'
    warning = el("summary", say("Code: the exercise's name may give its answer away"))
    return f'<details class="{HIDDEN_CODE}">{to_html(warning)}{listing}</details>'


def _drawn(value: object) -> str:
    if isinstance(value, Node):
        return to_html(value)
    for method in ("prerender", "draw"):
        if hasattr(value, method):
            return to_html(getattr(value, method)())
    if hasattr(value, "model_id"):
        if hasattr(value, "children"):  # a box of widgets
            return "".join(map(_drawn, value.children))
        raise ValueError(f"only ginlib's widgets run on the site, not {type(value).__name__}")
    if isinstance(value, Phrase | CardLike):
        return to_html(el("p", rich(value)))
    if hasattr(value, "_repr_html_"):
        return str(value._repr_html_()).replace("\n", " ")
    return _plain(repr(value))


def _plain(text: str) -> str:
    return to_html(el("pre", text, tabindex=0))
