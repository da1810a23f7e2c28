"""What Jupyter Book promises an author, and what the book must refuse."""

import re
import shutil

import pytest

from ginlib.site.assets import THEME
from tests.site.small_course import edit, ginlib, write, write_course

pytestmark = pytest.mark.slow

FEATURES = r"""# Quiz

## Values

See {numref}`table`, {eq}`half`, {ref}`the start <start>` and {shout}`gin`: $a^2$. {cite}`hoyle`

:::{figure} pictures/table.png
:name: table
:alt: A card table

Where we play.
:::

$$
\frac{ {py}`2 + 3` }{10}
$$ (half)

```{code-cell} ipython3
import matplotlib.pyplot as plt
plt.bar(["gin", "knock"], [1, 9])
plt.show()
```

:::{todo}
Deal again.
:::

```{bibliography}
```
"""
EXTENSION = """from docutils import nodes

def setup(app):
    app.add_role("shout", lambda name, raw, text, *more: ([nodes.Text(text.upper() + "!")], []))
    app.add_js_file(None, body="window.shouts = true")
"""
SETTINGS = """logo: logo.png
bibtex_bibfiles: [books.bib]
sphinx:
  extra_extensions: [sphinx.ext.todo, sphinx_design]
  local_extensions: {shout: _ext}
  config:
    todo_include_todos: true
"""
REFUSED = r"""# Quiz

## Values

![A hand](https://example.org/hand.png)

<div>
<script src="//example.org/count.js"></script>
</div>

```{code-cell} ipython3
from IPython.display import HTML
HTML('<iframe src="https://example.org/film"></iframe>')
```

$\fraq{1}{2}$

![A hand](missing.png)

<img src="hand.png">

[A plain link](https://example.org/rules) is fine.
"""


def build(root):
    with ginlib(root, "build", "out") as process:
        return process.communicate()[0], process.returncode


def test_pictures_formulas_references_and_extensions_reach_the_site(tmp_path):
    root = write_course(tmp_path)
    edit(root / "_config.yml", "sphinx:\n  config:\n", SETTINGS)
    (root / "book/index.md").write_text("(start)=\n# Početak\n", encoding="utf-16")
    write(root / "book/quiz.md", FEATURES)
    write(root / "_ext/shout.py", EXTENSION)
    write(root / "_static/school.js", "window.school = true;")
    write(
        root / "books.bib", "@book{hoyle, author={Ed Hoyle}, title={Games}, publisher={P}, year=1}"
    )
    (root / "book/pictures").mkdir()
    for name in ("logo.png", "book/pictures/table.png"):
        shutil.copyfile(THEME / "assets/icon-192.png", root / name)
    said, status = build(root)
    assert status == 0, said

    out = root / "out"
    page = (out / "quiz.html").read_text(encoding="utf-8")
    words = " ".join(re.sub("<.*?>", "", page[page.index("<article>") :]).split())
    assert "See Figure 1, (1), the start and GIN!: a2. [Hoy" in words
    assert all(each in words for each in ("Figure 1 Where we play.", "Deal again.", "Ed Hoyle"))
    assert "<mfrac><mrow><mn>5</mn></mrow><mrow><mn>10</mn></mrow></mfrac>" in page
    assert 'href="index.html#start"' in page and "Početak" in page
    assert 'src="data:image/png;base64,' in page
    assert "window.shouts = true" in page
    loaded = re.findall(r'<(?:img|script|link)[^>]* (?:src|href)="(?!data:)([^"?]+)', page)
    assert {"_images/table.png", "_static/school.js"} <= set(loaded)
    assert [name for name in loaded if not (out / name).is_file()] == []
    assert (out / "_static/logo.png").is_file()


def test_what_cannot_work_is_refused_with_file_and_line(tmp_path):
    root = write_course(tmp_path)
    remote = "  config:\n    html_js_files: [https://example.org/spy.js]\n"
    edit(root / "_config.yml", "  config:\n", remote)
    write(root / "book/quiz.md", REFUSED)
    write(root / "book/_static/fonts.css", '\n@import "https://example.org/font.css";')
    said, status = build(root)
    assert status == 2
    line = (root / "_config.yml").read_text(encoding="utf-8").partition("spy.js")[0].count("\n") + 1
    for place, cause in {
        "quiz.md:5": "hand.png is on another host",
        "quiz.md:8": "count.js is on another host",
        "quiz.md:11": "film is on another host",
        "quiz.md:16": r"the command \fraq is not known",
        "quiz.md:18": "missing.png",
        "quiz.md:20": "Write ![what it shows](hand.png)",
        "fonts.css:2": "font.css is on another host",
        f"_config.yml:{line}": "spy.js is on another host",
    }.items():
        assert re.search(f"{place}:.*{re.escape(cause)}", said), said
    assert said.count("WARNING") == 8, said
    assert not (root / "out").exists()
