"""Turn an evaluated chapter into plain MyST, with what its cells drew as HTML.

Lines keep their numbers, so that Jupyter Book's warnings point into the author's own file.
"""

from urllib.parse import quote

from ginlib.chapters import SHOW_CODE, Chapter, ChapterError, Code, Prose
from ginlib.text.catalogue import CardLike, Phrase
from ginlib.text.drawing import rich
from ginlib.text.markup import Node, el, to_html


def finished(chapter: Chapter) -> str:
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
    blocks = [f"``````python\n{cell.source}\n``````"] if SHOW_CODE in cell.tags else []
    if cell.printed:
        blocks.append(f'<div class="output">{_plain(cell.printed.rstrip())}</div>')
    if cell.value is not None:
        try:
            blocks.append(f'<div class="output">{_drawn(cell.value)}</div>')
        except Exception as error:
            where = f"{chapter.page.path}:{cell.line}"
            raise ChapterError(f"{where}: this cell cannot be drawn: {error}") from error
    return "\n\n".join(blocks)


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
