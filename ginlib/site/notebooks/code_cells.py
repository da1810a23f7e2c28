"""A chapter's code cell in a notebook, with a picture of what it will show once it is run."""

import base64
import re
from typing import Any, cast

from IPython.lib.pretty import pretty
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from ginlib.chapters import SHOW_CODE, Code, Plots
from ginlib.text.catalogue import say
from ginlib.text.markup import Node, el, to_html
from ginlib.widgets.code_task import CodeTask
from ginlib.widgets.picture import picture


def code_cell(cell: Code) -> NotebookNode:
    if isinstance(cell.value, CodeTask):  # where the site has an editor
        return cast(NotebookNode, new_code_cell(cell.value.cell_source()))
    value = cell.value if cell.live is None else cell.live
    view = _view(value)
    only_places = view is not None and SHOW_CODE not in cell.tags
    made = folded(cell.source) if only_places else new_code_cell(cell.source)
    if cell.printed:
        made.outputs.append(new_output("stream", text=cell.printed))
    made.outputs += [new_output("display_data", data) for data in _shown(value, view)]
    return made


def folded(source: str) -> NotebookNode:
    """Lab shows the first line of a folded cell, and an exercise's id may tell its answer."""
    source = f"# {say('You need not read this code.')}\n{source}"
    return cast(NotebookNode, new_code_cell(source, metadata={"jupyter": {"source_hidden": True}}))


def _view(value: Any) -> Node | None:
    """A widget's is its first, with nobody's answers in it."""
    for method in ("prerender", "draw"):
        if hasattr(value, method):
            return el("div", getattr(value, method)())
    if not hasattr(value, "model_id"):
        return None
    if hasattr(value, "children"):  # a box of widgets
        return el("div", map(_view, value.children))
    return el("p", str(getattr(value, "description", "")), " ", str(getattr(value, "value", "")))


def _shown(value: Any, view: Node | None) -> list[dict[str, str]]:
    if view:
        still = picture(view)
        return [{"text/html": to_html(still), "text/plain": _in_words(still)}]
    if isinstance(value, Plots):
        return [
            {
                "text/html": plot._repr_html_(),  # for its description, which a bare PNG lacks
                "image/png": base64.b64encode(plot.png).decode(),
                "text/plain": plot.description,
            }
            for plot in value
        ]
    if value is None:
        return []
    html = value._repr_html_() if hasattr(value, "_repr_html_") else None
    # An object's address would make every build differ.
    text = re.sub(" at 0x[0-9a-f]+", "", pretty(value))
    return [{"text/plain": text} | ({"text/html": html} if html else {})]


def _in_words(still: Node) -> str:
    def words(node: Node | str) -> str:
        if isinstance(node, str):
            return node
        return node.attributes.get("title") or " ".join(map(words, node.children))

    return " ".join(words(still).split())
