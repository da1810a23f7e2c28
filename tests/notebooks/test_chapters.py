"""Every chapter's notebook runs in a real kernel, and is plain Markdown."""

import copy
import re

import nbformat
import pytest
from IPython.lib.pretty import pretty
from markdown_it.renderer import RendererHTML
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser
from pytest_notebook.nb_regression import NBRegressionFixture

from ginlib.chapters import Code, evaluate, pages
from ginlib.course.python_track.tasks import TASKS
from ginlib.site.notebooks.export import notebooks
from ginlib.widgets.base import Widget
from ginlib.widgets.code_task import CodeTask

each_page = pytest.mark.parametrize("name", [page.name for page in pages()])
each_page_with_code = pytest.mark.parametrize(
    "name", [page.name for page in pages() if "{code-cell}" in page.path.read_text("utf-8-sig")]
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("progress"))
        chapters = [evaluate(page) for page in pages()]
    return {
        each.page: (chapter, each)
        for chapter, each in zip(chapters, notebooks(chapters), strict=True)
    }


def outputs_on_the_site(cell: Code):
    """What a kernel must show for a cell, given what the site's build got from it."""
    outputs = [nbformat.v4.new_output("stream", text=cell.printed)] if cell.printed else []
    if isinstance(cell.value, Widget | CodeTask):
        solved = isinstance(cell.value, CodeTask)
        text = f"<CodeCheck of {cell.value.task.id}: passed>" if solved else repr(cell.value)
        widget, spare = {"text/plain": text}, {}
        outputs += [nbformat.v4.new_output("display_data", data) for data in (widget, spare)]
    elif cell.live:  # an ipywidget of any kind
        data = {"text/plain": cell.live._repr_mimebundle_()["text/plain"]}
        outputs.append(nbformat.v4.new_output("execute_result", data))
    elif cell.value is not None:
        data = {"text/plain": pretty(cell.value)}
        outputs.append(nbformat.v4.new_output("execute_result", data))
    return outputs


@each_page_with_code
def test_a_kernel_shows_what_the_site_shows(book, name, tmp_path):
    chapter, notebook = book[name]
    expected = copy.deepcopy(notebook.content)
    cells = [cell for cell in expected.cells if cell.cell_type == "code"]
    results = [cell for cell in chapter.cells if isinstance(cell, Code)]
    for cell, result in zip(cells, results, strict=True):
        cell.outputs = outputs_on_the_site(result)
        if isinstance(result.value, CodeTask):  # a pupil writes the solution, and it must pass
            cell.source = cell.source.replace(result.value.task.starter, result.value.task.solution)
    path = tmp_path / notebook.file
    nbformat.write(expected, path)
    NBRegressionFixture(
        exec_timeout=120,
        diff_ignore=(
            "/metadata",
            "/cells/*/metadata",
            "/cells/*/execution_count",
            "/cells/*/outputs/*/execution_count",
            "/cells/*/outputs/*/data/text/html",
            "/cells/*/outputs/*/data/application/vnd.jupyter.widget-view+json",
        ),
    ).check(str(path))


def test_every_python_task_is_in_the_book_once(book):
    values = [c.value for chapter, _ in book.values() for c in chapter.cells if isinstance(c, Code)]
    assert [value.task.id for value in values if isinstance(value, CodeTask)] == list(TASKS)


@each_page
def test_mysts_own_parser_finds_nothing_of_its_own(book, name):
    extensions = {"attrs_block", "attrs_inline", "colon_fence", "deflist"}
    parser = create_md_parser(MdParserConfig(enable_extensions=extensions), RendererHTML)
    texts = [cell.source for cell in book[name][1].content.cells if cell.cell_type == "markdown"]
    assert texts
    for block in parser.parse("\n\n".join(texts)):
        for token in [block, *(block.children or ())]:
            assert not re.match("myst_|colon_fence|dl_|span_", token.type), block.content
            assert not token.info.startswith("{"), token.info
            assert not {"class", "id"} & set(token.attrs) or token.tag in ("th", "td"), token
