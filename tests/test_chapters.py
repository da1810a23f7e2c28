import os

import pytest

from ginlib.chapters import Code, Page, evaluate, pages
from ginlib.settings import BookError, settings
from ginlib.site.sphinx.stage import finished
from ginlib.text.catalogue import plain


def cell(source, tag=None):
    tags = f":tags: [{tag}]\n" if tag else ""
    return f"```{{code-cell}} ipython3\n{tags}{source}\n```\n\n"


@pytest.fixture
def run(tmp_path):
    def run(text, encoding="utf-8"):
        path = tmp_path / "melds.md"
        path.write_bytes(text.encode(encoding))
        return evaluate(Page("melds", path))

    return run


def test_roles_are_computed_from_the_cells_above(run):
    setup = cell("from ginlib import deadwood\nhand = '7C 8C 9C KD'", "setup")
    chapter = run(setup + "{cards}`7c 8c` leave {py}`deadwood(hand)`.")
    [prose] = chapter.cells
    assert prose.markdown(plain) == "7C 8C leave 10."


def test_a_role_in_a_code_span_or_a_listing_stays_text(run):
    text = "``{py}`1 + 1` `` and `x`\n\n```text\n{py}`1 + 1`\n```\n\n```{note}\n{py}`1 + 2`\n```"
    [prose] = run(text).cells
    assert prose.markdown(plain) == text.replace("{py}`1 + 2`", "3")


@pytest.mark.parametrize(
    ("text", "computed"),
    [
        (r"$\frac{{py}`2 * 3`}{{py}`'1,5%'`}$", r"$\frac{6}{1{,}5\%}$"),
        ("> $$\n> x = {py}`6`\n> $$ (six)", "> $$\n> x = 6\n> $$ (six)"),
        ("```{math}\n{py}`6`\n```", "```{math}\n6\n```"),
        ("{math}``x^{py}`6` ``", "{math}``x^6 ``"),
        ("![{cards}`KS`](a.png)", "![king of spades](a.png)"),
        ("[{py}`6` up](a.md)", "[<6> up](a.md)"),
        ("> a {py}`1 +\n> 5` b", "> a <6> b"),
        ("| a |\n|-|\n| {py}`2 | 4` |", "| a |\n|-|\n| <6> |"),
    ],
)
def test_a_value_is_drawn_in_prose_and_plain_in_a_formula_or_a_description(run, text, computed):
    [prose] = run(text).cells
    assert prose.markdown("<{}>".format) == computed


def test_a_cell_gives_the_figures_that_it_draws_with_matplotlib(run):
    plot = "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\n"
    text = cell(plot + "plt.title('Outs')") + cell(plot + "plt.show()\nplt.plot([3]);") + cell("1")
    one, two, none = (each.value for each in run(text).cells)
    assert [each.description for each in (*one, *two)] == ["Outs", "A chart", "A chart"]
    assert (one[0].png[1:4], none) == (b"PNG", 1)
    assert '<img src="data:image/png;base64,' in one._repr_html_()
    assert "MPLBACKEND" not in os.environ
    with pytest.raises(BookError, match=r"melds\.md:2: .*Split it"):
        run(cell(plot + "import ginlib\nginlib.arrange('KS')"))


def test_a_cell_gives_its_last_value_and_what_it_printed(run):
    shown, silenced = run(cell("print('hello')\nx = 2\nx * 3") + cell("x;")).cells
    assert isinstance(shown, Code)
    assert (shown.printed, shown.value, silenced.value) == ("hello\n", 6, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# Melds\n\nA\n{py}`1 / 0`", r"melds.md:4: \{py\}`1 / 0`: ZeroDivisionError"),
        ("{cards}`7X`", r"melds.md:1: \{cards\}`7X`: .*7X"),
        ("# Melds\n\n" + cell("x = 1\ny = z"), "melds.md:5: y = z: NameError"),
        (cell("x = 1", "setup") + cell("x"), "only a setup cell defines it"),
        (cell("x = ("), "melds.md:2: .*SyntaxError"),
        ("{py}`None`", "nothing to show"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_expression(run, text, message):
    with pytest.raises(BookError, match=message):
        run(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_chapter_saved_on_windows_reads_the_same(run, encoding):
    text = "# Žandar\n\n" + cell("x = 2", "setup") + "{py}`x`\n"
    assert run(text.replace("\n", "\r\n"), encoding).cells == run(text).cells


def test_code_is_hidden_unless_tagged_and_lines_keep_their_numbers(run):
    text = "# Melds\n\n" + cell("'<b>' + 'hidden'") + cell("x = 1 + 1", "show-code") + "The end"
    page = finished(run(text))
    assert "x = 1 + 1" in page
    assert "+ 'hidden'" not in page
    assert "&lt;b&gt;hidden" in page
    assert page.splitlines().index("The end") == text.splitlines().index("The end")


def test_pages_come_in_reading_order_and_a_missing_one_is_named(tmp_path):
    (tmp_path / "_toc.yml").write_text(
        "format: jb-book\nroot: index\nparts:\n- caption: Learn\n  chapters:\n"
        "  - file: melds\n    sections: [{file: runs}]\n  - file: deadwood.md\n"
    )
    (tmp_path / "book").mkdir()
    for name in ("index", "melds", "runs"):
        (tmp_path / "book" / f"{name}.md").touch()
    with pytest.raises(BookError, match=r"no deadwood\.md"):
        pages(tmp_path)
    (tmp_path / "book" / "deadwood.md").touch()
    assert [page.name for page in pages(tmp_path)] == ["index", "melds", "runs", "deadwood"]
    assert [page.part for page in pages(tmp_path)] == ["", "Learn", "Learn", "Learn"]


@pytest.mark.parametrize("typed", ["gin", "gin/", "gin/index.html"])
def test_the_public_address_is_the_same_however_it_ends(tmp_path, typed):
    (tmp_path / "_config.yml").write_text(
        f"title: Gin\nhtml:\n  baseurl: https://a.example/{typed}"
    )
    assert settings(tmp_path).url == "https://a.example/gin/"


def test_settings_pasted_from_a_web_page_read_the_same(tmp_path):
    (tmp_path / "_config.yml").write_text("title:\xa0Gin\xa0Rummy", encoding="utf-8")
    assert settings(tmp_path).title == "Gin Rummy"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title: Gin\nhtml: {baseurl: example.org}", "whole address"),
        ("title: Gin: the game", "yml:1 is not valid YAML.*quotes"),
        ("author: Us", "needs a title"),
        ("", "must hold"),
    ],
)
def test_bad_settings_name_the_cause(tmp_path, text, message):
    (tmp_path / "_config.yml").write_text(text)
    with pytest.raises(BookError, match=message):
        settings(tmp_path)
