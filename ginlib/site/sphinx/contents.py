"""The menu: the book's parts, the work that each page holds, and the sections of this one."""

import html
import json
import re
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ginlib.course.exercises.files import ids_in
from ginlib.course.progress import summary
from ginlib.site.sphinx import search

_WIDGET = re.compile(r'<div [^>]*data-ginlib="([\w-]+)"[^>]* data-props="([^"]*)"')
_UNITS = "ginlib_units"
_FEWEST_SECTIONS = 3  # of a page that lists them


def units(env: BuildEnvironment) -> dict[str, dict[str, str]]:
    """Each page's units of work, and the mark that a summary has for each once it is done."""
    return {name: env.metadata[name].get(_UNITS, {}) for name in env.found_docs}


def _note_work(app: Sphinx, name: str, source: list[str]) -> None:
    """Also gives each exercise and task the anchor that Continue leads to."""
    found: dict[str, str] = {}
    shown: set[tuple[str, str]] = set()

    def noted(widget: re.Match[str]) -> str:
        kind, id = widget[1], json.loads(html.unescape(widget[2])).get("id", "")
        if kind in (summary.DRILL, summary.TODAY, summary.FINAL_TEST):
            found[kind] = summary.DONE if kind == summary.FINAL_TEST else ""
        if kind == "guided-deal" and name == summary.FIRST_DEAL:  # chapters show it too
            found[summary.FIRST_DEAL] = summary.DONE
        if kind not in ("exercise", "code-task") or (kind, id) in shown:
            return widget[0]
        shown.add((kind, id))
        if kind == "code-task":
            found[summary.task_unit(id)] = summary.DONE
        return f'<div id="{summary.anchor(id)}"></div>{widget[0]}'

    source[0] = _WIDGET.sub(noted, source[0])
    exercises = {id for kind, id in shown if kind == "exercise"}
    for chapter in sorted(filter(None, set(map(summary.chapter_of, exercises)))):
        if exercises.issuperset(ids_in(chapter)):
            found.update([summary.exercises_unit(chapter)])
    app.env.metadata[name][_UNITS] = found


def _sections(page: nodes.document | None) -> list[tuple[str, str]]:
    chapter = page and page.next_node(nodes.section)
    inner = [each for each in chapter or () if isinstance(each, nodes.section)]
    listed = [(each["ids"][0], search.words(each[0])) for each in inner]
    return listed if len(listed) >= _FEWEST_SECTIONS else []


def _add_menu(
    app: Sphinx, name: str, template: str, context: dict[str, Any], page: nodes.document | None
) -> None:
    book = context["book"]
    context["parts"] = [(part, list(pages)) for part, pages in groupby(book, lambda p: p.part)]
    # A page that is in no part shows the first, where a newcomer goes next.
    captions = [each.part for each in book if each.name == name] + [each.part for each in book]
    context["open_part"] = next(filter(None, captions), "")
    context["units"] = {name: json.dumps(its) for name, its in units(app.env).items() if its}
    context["sections"] = _sections(page)


def setup(app: Sphinx) -> None:
    app.connect("source-read", _note_work, priority=200)  # once the chapter has been run
    app.connect("html-page-context", _add_menu)
