"""Chapters become notebooks that are clean in plain Lab, and a learner's work is never lost."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt

from ginlib.chapters import evaluate, pages
from ginlib.cli import main
from ginlib.site.notebooks.export import notebooks
from ginlib.site.notebooks.folder import Report, deliver

GLOSSARY = """# Glossary

```{glossary}
Deadwood
  Cards in no {term}`meld`.

  Less is better.

Meld
Combination
  A set or a run.
```
"""


def book(chapters):
    """The notebooks of a book whose pages are `chapters`, name to text."""
    root = Path("content")
    for name, text in chapters.items():
        path = root / "book" / f"{name}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    first, *rest = chapters
    toc = {"format": "jb-book", "root": first}
    if rest:
        toc["chapters"] = [{"file": name} for name in rest]
    (root / "_toc.yml").write_text(json.dumps(toc))
    return notebooks(map(evaluate, pages(root)))


def shown(notebook):
    """The HTML of its text, on one line."""
    text = "\n\n".join(c.source for c in notebook.content.cells if c.cell_type == "markdown")
    html = MarkdownIt().enable("table").render(text).replace("\n", "")
    return re.sub("<details .*?>", "<details>", html)


def page(myst):
    melds = "# Melds\n\n(runs-label)=\n## Runs & sets\n"
    return shown(book({"index": myst, "melds": melds, "reference/glossary": GLOSSARY})[0])


@pytest.mark.parametrize(
    ("myst", "html"),
    [
        (
            "```{tip}\nOne.\n\nTwo.\n```\nAfter.",
            "<blockquote><p><strong>Tip</strong></p><p>One.</p><p>Two.</p></blockquote><p>After.</p>",
        ),
        (
            ":::{admonition} Think\n:class: tip\nOne.\n:::",
            "<blockquote><p><strong>Think</strong></p><p>One.</p></blockquote>",
        ),
        (
            ":::{dropdown} *Why?*\nSo.\n:::",
            "<details><summary><b><em>Why?</em></b></summary><p>So.</p></details>",
        ),
        (
            "```{hint}\n:class: dropdown\nSo.\n```",
            "<details><summary><b>Hint</b></summary><p>So.</p></details>",
        ),
        (
            "::::{note}\n:::{dropdown} A\nB\n:::\n::::",
            "<blockquote><p><strong>Note</strong></p>"
            "<details><summary><b>A</b></summary><p>B</p></details></blockquote>",
        ),
        (
            "1. A\n\n   :::{note}\n   B\n   :::",
            "<ol><li><p>A</p><blockquote><p><strong>Note</strong></p><p>B</p></blockquote></li></ol>",
        ),
        (
            "Set\n: One rank.\n\nRun\n: One suit.",
            "<p><strong>Set</strong></p><ul><li>One rank.</li></ul>"
            "<p><strong>Run</strong></p><ul><li>One suit.</li></ul>",
        ),
        (
            "```{list-table}\n:header-rows: 1\n\n* - A\n  - B\n* - 1\n  - 2\n    more\n```",
            "<table><thead><tr><th>A</th><th>B</th></tr></thead>"
            "<tbody><tr><td>1</td><td>2 more</td></tr></tbody></table>",
        ),
        ("% a comment\n(here)=\n{.lead}\n[A]{.big} {kbd}`Tab`", "<p>A <kbd>Tab</kbd></p>"),
        (":::{div} wide\nA\n:::", "<p>A</p>"),
        ("``{doc}`x` ``", "<p><code>{doc}`x` </code></p>"),
        ("```md\n:::{x}\n% y\n```", '<pre><code class="language-md">:::{x}% y</code></pre>'),
    ],
)
def test_myst_becomes_plain_markdown(myst, html):
    assert page(myst) == html


@pytest.mark.parametrize(
    ("myst", "address", "words"),
    [
        ("[next](melds.md)", "02-melds.ipynb", "next"),
        ("[next](melds.md){.button}", "02-melds.ipynb", "next"),
        ("[](melds)", "02-melds.ipynb", "Melds"),
        ("{doc}`/melds`", "02-melds.ipynb", "Melds"),
        ("{doc}`the\nwords <reference/glossary>`", "03-reference-glossary.ipynb", "the words"),
        ("[it](melds.md#runs--sets)", "02-melds.ipynb#cell-id=cell-1", "it"),
        ("{ref}`runs-label`", "02-melds.ipynb#cell-id=cell-1", "Runs &amp; sets"),
        ("[it](#runs-label)", "02-melds.ipynb#cell-id=cell-1", "it"),
        ("{term}`melds <meld>`", "03-reference-glossary.ipynb#cell-id=cell-2", "melds"),
        ("{term}`combination`", "03-reference-glossary.ipynb#cell-id=cell-3", "combination"),
        ("[out](https://example.org/a.md)", "https://example.org/a.md", "out"),
    ],
)
def test_links_lead_to_notebooks(myst, address, words):
    assert page(myst) == f'<p><a href="{address}">{words}</a></p>'


def test_a_link_for_a_widget_opens_its_notebook():
    made = book({"index": "# Start", "faq": "[up](index.md#v=1&theme=end)"})
    assert 'href="01-start-here.ipynb"' in shown(made[1])


def test_links_are_relative_to_their_page():
    made = book({"index": "# Start", "reference/faq": "[up](../index.md)"})
    assert 'href="01-start-here.ipynb"' in shown(made[1])


def test_a_label_starts_a_cell_and_tags_it():
    myst = "One.\n\n(a)=\n(b)=\nTwo.\n\n(c)=\nThree.\n:::{div}\n(d)=\nFour.\n:::"
    cells = book({"index": myst})[0].content.cells
    assert [(cell.source, cell.metadata.get("tags")) for cell in cells] == [
        ("One.", None),
        ("Two.", ["a", "b"]),
        ("Three.\n\nFour.", ["c", "d"]),
    ]


def test_a_heading_starts_a_cell_and_a_comment_in_code_does_not():
    cells = book({"index": "# Počni\nOne.\n\n## A, b\n```\n# code\n```"})[0].content.cells
    assert [cell.source for cell in cells] == ["# Počni\n\nOne.", "## A, b\n\n```\n# code\n```"]


def test_glossary_terms_are_headings():
    assert shown(book({"index": GLOSSARY})[0]) == (
        "<h1>Glossary</h1><h3>Deadwood</h3><p>Cards in no "
        '<a href="01-start-here.ipynb#cell-id=cell-2">'
        "meld</a>.</p><p>Less is better.</p><h3>Meld</h3><h3>Combination</h3><p>A set or a run.</p>"
    )


def test_inline_cards_are_named_coloured_text():
    cards = re.findall(r'<b title="(.*?)" style="color:(#\w+).*?>(.*?)<', page("{cards}`TH QS`"))
    assert cards == [
        ("10 of hearts", "#c4161c", "10♥\ufe0e"),
        ("queen of spades", "#111", "Q♠\ufe0e"),
    ]


def test_inline_cards_stay_in_their_sentence():
    assert re.fullmatch("<p>A <span.*</b> <b .*</span> run.</p>", page("A {cards}`2C 3C` run."))


def test_a_computed_value_stays_text():
    assert page("{py}`'*a* <i> [b](c) |'`") == "<p>*a* &lt;i&gt; [b](c) |</p>"


@pytest.mark.parametrize(
    ("myst", "cause"),
    [
        (":::{tab-set}\n:::", "{tab-set} cannot go into a notebook: Unknown directive"),
        ("```{raw} html\n<script></script>\n```", "JupyterLab strips its <script>"),
        ("![a](a.png)", "a.png: No such file"),
        (":::{figure} a.pdf\n:::", "cannot show a.pdf"),
        ("{numref}`runs-label`", '"runs-label" has no number'),
        ("{eq}`gone`", '"gone" leads to no page'),
        ("[a](gone.md)", '"gone.md" leads to no page'),
        ("[a](melds.md#gone)", '"melds.md#gone" leads to no page'),
        ("{term}`box`", '"box" leads to no page'),
    ],
)
def test_what_lab_cannot_show_is_refused_with_its_place(myst, cause):
    with pytest.raises(ValueError, match=rf"index\.md:5: .*{re.escape(cause)}"):
        page(f"# Start\n\n::::{{note}}\nOne,\n{myst}\n::::")


def sources(notebook):
    return [cell.source for cell in notebook.content.cells]


@pytest.mark.parametrize(
    ("myst", "plain"),
    [
        (r"$a_1 * \frac{{py}`2 + 2`}{b}$ {math}`c`", r"$a_1 * \frac{4}{b}$ $c$"),
        (r"\$5, {py}`'$6 $7'` and $", r"\\$5, \\$6 \\$7 and \\$"),
        ("> $$\n> a % why\n> + b\n> $$", "> $$a + b$$"),
        ("```{math}\na &= b\n\nc &= d\n```", r"$$\begin{aligned}a &= b \\ c &= d\end{aligned}$$"),
        ("| $a\\|b$ |\n|--:|", "| $a\\vert b$ |\n| ---: |"),
        (
            "[a][b][^c]\n\n[b]: https://a.example\n[^c]: D",
            "[a](https://a.example)<sup>c</sup>\n\n<sup>c</sup> D",
        ),
    ],
)
def test_formulas_and_references_take_the_form_that_lab_reads(myst, plain):
    assert sources(book({"index": myst})[0]) == [plain]


def test_figures_tables_and_equations_are_numbered_through_the_book_and_images_travel():
    Path("content/book").mkdir(parents=True)
    Path("content/book/a pile.png").write_bytes(b"png")
    Path("content/book/b.svg").write_bytes(b"svg")
    figure = ":::{{figure}} {}\n:name: {}\n:width: 80\nThe *pile*\n:::\n\n$$x$$ (eq-{})"
    links = "{numref}`two` {numref}`No. %s <one>` {ref}`two` {eq}`eq-two` {numref}`t`"
    first, second = book(
        {
            "index": f"{links} ![](a%20pile.png)\n\n" + figure.format("b.svg", "one", "one"),
            "in/more": figure.format("/a pile.png", "two", "two")
            + "\n\n(t)=\n:::{table} Odds\n| a |\n|-|\n:::",
        }
    )
    nbformat.validate(second.content)
    assert re.findall(r"\[(.*?)\]\((\d+).*?cell-(\d)\)", sources(first)[0]) == [
        ("Figure 2", "02", "0"),
        ("No. 1", "01", "1"),
        ("The pile", "02", "0"),
        ("(2)", "02", "1"),
        ("Table 1", "02", "2"),
    ]
    assert 'src="data:image/svg+xml;base64,c3Zn"' in sources(first)[1]
    [(name, data)] = second.content.cells[0].attachments.items()
    assert data == {"image/png": "cG5n"} == first.content.cells[0].attachments[name]
    assert sources(second)[:2] == [
        f'<img src="attachment:{name}" alt="Figure 2 The pile" style="width:80px">\n\n'
        "**Figure 2** The *pile*",
        r"$$x \tag{2}$$",
    ]


EXTENSION = """
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

class Proverb(SphinxDirective):
    has_content = True

    def run(self):
        return [nodes.paragraph(text=self.config.sage), *self.parse_content_to_nodes()]

def setup(app):
    app.add_config_value("sage", "", "env")
    app.add_directive("proverb", Proverb)
    app.add_role("shout", lambda name, raw, text, *_: ([nodes.strong(text=text.upper())], []))
"""


def test_an_authors_own_directive_and_role_are_typeset_by_their_extension():
    Path("content/ext").mkdir(parents=True)
    Path("content/ext/sayings.py").write_text(EXTENSION)
    Path("content/_config.yml").write_text(
        "sphinx: {local_extensions: {sayings: ext}, config: {sage: Ana says}}"
    )
    myst = "Go {shout}`*gin*`!\n\n:::{proverb}\nKeep {py}`1 + 1`: [](melds.md), {term}`meld`.\n:::"
    assert page(myst) == (
        "<p>Go <strong>*GIN*</strong>!</p><p>Ana says</p>&#10;"
        '<p>Keep 2: <a href="02-melds.ipynb">Melds</a>, '
        '<a href="03-reference-glossary.ipynb#cell-id=cell-2">meld</a>.</p>'
    )


def code_cells(*cells):
    text = "".join(f"```{{code-cell}}\n{cell}\n```\n" for cell in cells)
    content = book({"index": text})[0].content
    nbformat.validate(content)
    return [cell for cell in content.cells if cell.cell_type == "code"]


def test_code_that_places_an_exercise_is_folded_over_a_picture_that_needs_no_trust():
    id = "knock-or-gin-ace-spoils-gin"
    placing, teaching = code_cells(
        f'from ginlib.widgets import Exercise\nExercise("{id}")',
        ":tags: [show-code]\nimport ginlib\nprint(1)\nginlib.arrange('KH')",
    )
    assert placing.metadata.jupyter.source_hidden and not teaching.metadata
    assert placing.source.startswith("# ") and id in placing.source.splitlines()[-1]
    [picture] = placing.outputs
    assert id not in str(picture) and "ace of" in picture.data["text/plain"]
    assert not re.search("<(svg|style|button|input)|class=", picture.data["text/html"])
    assert teaching.outputs[0].text == "1\n"
    king = 'title="king of hearts"[^>]*><span[^>]*>K<br>♥'
    assert re.search(king, teaching.outputs[1].data["text/html"])


def test_a_matplotlib_figure_is_shown_before_the_notebook_is_run():
    alt = "---\nmystnb: {image: {alt: A rising line}}\n---\n"
    [cell] = code_cells(alt + "from matplotlib import pyplot\npyplot.plot([1, 2])")
    [output] = cell.outputs
    assert output.data["image/png"].startswith("iVBOR")
    assert 'alt="A rising line"' in output.data["text/html"]


def test_a_chapter_that_was_not_run_again_still_follows_the_others():
    book({"index": "{eq}`b` [](melds.md)", "melds": "# Melds\n$$b$$ (b)"})
    index, melds = map(evaluate, pages(Path("content")))
    assert notebooks([index, melds])[0].content is notebooks([index, melds])[0].content
    melds.page.path.write_text("# Runs\n$$a$$ (a)\n\n$$b$$ (b)")
    assert re.findall(r"\[(.*?)\]", sources(notebooks([index, evaluate(melds.page)])[0])[0]) == [
        "(2)",
        "Runs",
    ]


def test_code_is_kept_without_setup_and_the_pupil_is_told_to_run_it():
    text = (
        "# A turn\n```{code-cell}\n:tags: [setup]\nn = 2\n```\n{py}`n + 1`\n```{code-cell}\n4\n```"
    )
    with_code, without = book({"index": text, "faq": "Words."})
    nbformat.validate(with_code.content)
    start, *rest, end = (cell.source for cell in with_code.content.cells)
    assert "Run All Cells" in start
    assert rest == ["# A turn", "3", "4"]
    assert 'id="top-of-index"' in start
    assert "(#top-of-index)" in end
    assert shown(without) == "<p>Words.</p>"


# The learner's folder

FOLDER = Path("my notebooks")
MELDS, NEW = "02-melds.ipynb", "02-melds-new.ipynb"


def release(version, **before_melds):
    melds = f"# Melds\n\n```{{code-cell}}\n{version}\n```"
    return deliver(book({"index": "# Start", **before_melds, "melds": melds}), FOLDER)


def files():
    return {path.name: path.read_bytes() for path in FOLDER.glob("*.ipynb")}


def code(name):
    return nbformat.read(FOLDER / name, 4).cells[2].source


def save(name, source=None):
    """Run and save a notebook as Lab does, perhaps after changing its code."""
    notebook = nbformat.read(FOLDER / name, 4)
    cell = notebook.cells[2]
    cell.source = source or cell.source
    cell.execution_count = 1
    cell.outputs = [nbformat.v4.new_output("stream", text="ran")]
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, FOLDER / name)
    return files()[name]


def test_the_same_book_gives_the_same_bytes():
    assert release(1).written == ["01-start-here.ipynb", MELDS]
    first = files()
    (FOLDER / MELDS).unlink()
    assert release(1).written == [MELDS]
    assert files() == first


@pytest.mark.parametrize("source", [None, "mine"])
def test_without_an_upgrade_nothing_is_written(source):
    release(1)
    save(MELDS, source)
    before = files()
    assert release(1) == Report()
    assert files() == before


def test_a_notebook_that_was_only_run_is_refreshed():
    release(1)
    save(MELDS)
    assert release(2) == Report(refreshed=[MELDS])
    assert (code(MELDS), len(files())) == ("2", 2)


@pytest.mark.parametrize(("source", "refreshed"), [(None, [MELDS]), ("mine", [])])
def test_new_pictures_of_the_same_code_refresh_only_an_untouched_notebook(source, refreshed):
    def shows(number):
        Path("number").write_text(number)
        return release("import pathlib; pathlib.Path('number').read_text()")

    shows("1")
    save(MELDS, source)
    assert shows("2") == Report(refreshed=refreshed)


def test_a_courses_files_travel_and_a_pupils_ginlib_leaves_the_folder_alone(monkeypatch, capsys):
    book({"index": "# Ours"})
    Path("content/_config.yml").write_text("title: Ours")
    Path("content/exercises").mkdir()
    monkeypatch.setenv("GINLIB_CONTENT", "content")
    for name in ("old", "new"):
        (exercises := Path(f"content/exercises/{name}.toml")).write_text("")
        assert main(["notebooks", str(FOLDER)]) == 0
        exercises.unlink()
    assert [path.name for path in FOLDER.glob("ginlib-course/exercises/*")] == ["new.toml"]
    Path("taken/ginlib-course/book").mkdir(parents=True)
    assert main(["notebooks", "taken"]) == 2

    theirs = files()
    monkeypatch.delenv("GINLIB_CONTENT")
    assert main(["notebooks", str(FOLDER)]) == 0
    assert files() == theirs and "another course" in capsys.readouterr().out


def test_an_edited_notebook_gets_the_new_copy_beside_it_once():
    release(1)
    mine = save(MELDS, "mine")
    assert release(2) == Report(beside=[(MELDS, NEW)])
    assert release(2) == Report()
    release(3)
    assert (code(NEW), len(files())) == ("3", 3)
    (FOLDER / NEW).unlink()
    assert release(3) == Report()
    assert (files()[MELDS], len(files())) == (mine, 2)


def test_an_edited_new_copy_is_kept_too():
    release(1)
    save(MELDS, "mine")
    release(2)
    save(NEW, "mine too")
    release(3)
    assert [code(name) for name in (MELDS, NEW, "02-melds-new-2.ipynb")] == [
        "mine",
        "mine too",
        "3",
    ]


def test_a_chapter_added_earlier_renumbers_without_leaving_doubles():
    release(1)
    save(MELDS)
    release(1, cards="# Cards")
    assert sorted(files()) == ["01-start-here.ipynb", "02-cards.ipynb", "03-melds.ipynb"]


def test_an_edited_notebook_survives_renumbering():
    release(1)
    mine = save(MELDS, "mine")
    assert release(2, cards="# Cards").beside == [(MELDS, "03-melds.ipynb")]
    assert release(2, cards="# Cards") == Report()
    assert (files()[MELDS], code("03-melds.ipynb")) == (mine, "2")


def test_a_learners_duplicate_is_theirs_even_if_unchanged():
    release(1)
    copy = files()[MELDS]
    (FOLDER / "02-melds-Copy1.ipynb").write_bytes(copy)
    release(2)
    assert files()["02-melds-Copy1.ipynb"] == copy


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:100],
        lambda data: b"[]",
        lambda data: b"\xff\x00",
        lambda data: data.replace(b'"ginlib"', b'"other"'),
        lambda data: data.replace(b'"version": 1', b'"version": 2'),
    ],
)
def test_a_file_that_we_cannot_vouch_for_is_left_alone(damage):
    release(1)
    theirs = damage(files()[MELDS])
    (FOLDER / MELDS).write_bytes(theirs)
    release(2)
    assert (files()[MELDS], code(NEW)) == (theirs, "2")


def test_the_first_releases_mark_is_still_understood():
    digest = "b551f866af74d63b18ae2262ae402c7721eaae78233376f6be4b8279d95d31cb"
    mark = {"version": 1, "page": "melds", "file": MELDS, "digest": digest}
    FOLDER.mkdir()
    cells = [{"cell_type": "markdown", "source": ["# Melds\n", "7♣"]}]
    (FOLDER / MELDS).write_text(json.dumps({"cells": cells, "metadata": {"ginlib": mark}}))
    assert release(2).refreshed == [MELDS]
