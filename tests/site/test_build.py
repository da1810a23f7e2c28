"""The commands, run as a publisher runs them, on a small book of their own."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
TITLE = "Gin & <Tonic>"
INDEX = """# Start

{cards}`7C` is worth {py}`3 + 4`, {py}`"<b>*really*</b> | "`.

```{code-cell} ipython3
import ipywidgets
from ginlib.widgets import HandBuilder
ipywidgets.VBox([HandBuilder("7C 8C 9C")])
```

:::{dropdown} Why?
See [runs](more/melds.md#runs): {cards}`3H 4H`.
:::
"""


@pytest.fixture
def fork(tmp_path):
    root = tmp_path / "a fork č"
    (root / "book" / "more").mkdir(parents=True)
    (root / "book" / "_static").mkdir()
    config = (REPOSITORY / "_config.yml").read_text(encoding="utf-8")
    config = re.sub("(?m)^title: .*", f"title: {TITLE}", config)
    config = re.sub("(?m)^  baseurl: .*", "  baseurl: https://example.org/gin", config)
    (root / "_config.yml").write_text(config, encoding="utf-8-sig")
    (root / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters: [{file: more/melds}]")
    (root / "book" / "index.md").write_text(INDEX)
    (root / "book" / "more" / "melds.md").write_text("# Melds\n\n## Runs\n\nThree in a row.\n")
    (root / "book" / "_static" / "school.css").write_text(":root { --band: navy; }")
    return root


def ginlib(fork, *arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "ginlib", *arguments],
        env=os.environ | {"GINLIB_CONTENT": str(fork), "PYTHONPATH": str(REPOSITORY)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def build(fork, out):
    with ginlib(fork, "build", out) as process:
        return process.communicate()[0], process.returncode


@pytest.mark.slow
def test_a_fork_builds_into_a_whole_site(fork, tmp_path):
    out = tmp_path / "out"
    said, status = build(fork, out)
    assert status == 0, said

    page = (out / "index.html").read_text(encoding="utf-8")
    assert "<title>Gin &amp; &lt;Tonic&gt;</title>" in page
    assert '<link rel="canonical" href="https://example.org/gin/index.html">' in page
    assert "is worth 7, &lt;b&gt;*really*&lt;/b&gt; | ." in page
    assert 'data-ginlib="hand-builder"' in page
    assert "school.css" in page
    assert "import" not in re.sub('<div class="cell-code">.*?</pre>', "", page)
    assert "data-pyodide" not in (out / "more/melds.html").read_text(encoding="utf-8")
    assert '<meta name="description" content="7 of clubs is worth 7, &lt;b&gt;*really*' in page
    assert 'hreflang="sr-Latn" href="https://example.org/gin/sr/index.html"' in page
    assert 'property="og:image" content="https://example.org/gin/_assets/' in page
    assert [
        place.text
        for place in ElementTree.parse(out / "sitemap.xml").iter()
        if place.tag.endswith("loc")
    ] == [
        f"https://example.org/gin/{edition}{name}.html"
        for edition in ("", "sr/")
        for name in ("index", "more/melds")
    ]
    assert 'href="/gin/sr/index.html"' in (out / "404.html").read_text(encoding="utf-8")
    for path in set(out.rglob("*.html")) - {out / "404.html"}:
        for link in re.findall(r'(?:href|src)="([^":#?]+)["#?]', path.read_text(encoding="utf-8")):
            assert not link.startswith("/") and (path.parent / link).is_file(), (path, link)

    start, _, runs = json.loads((out / "search.json").read_text(encoding="utf-8"))
    assert (
        start["text"]
        == "7 of clubs is worth 7, <b>*really*</b> | . See runs: 3 of hearts, 4 of hearts."
    )
    assert (runs["url"], runs["text"]) == ("more/melds.html#runs", "Three in a row.")

    notices = (out / "licences.txt").read_text(encoding="utf-8")
    assert all(name in notices for name in ("MIT", "Creative Commons", "Mozilla Public License"))
    assert (out / ".nojekyll").is_file()
    with zipfile.ZipFile(next(out.glob("_assets/*/ginlib.zip"))) as library:
        assert "ginlib/present/core/bridge.py" in library.namelist()
        assert not [name for name in library.namelist() if name.startswith("ginlib/site")]


@pytest.mark.slow
def test_a_warning_stops_the_build_and_points_into_the_authors_file(fork, tmp_path):
    (fork / "book" / "index.md").write_text(INDEX + "\n[Lost](nowhere.md)\n")
    said, status = build(fork, tmp_path / "out")
    assert status == 2
    assert f"{fork / 'book' / 'index.md'}:15" in said
    assert "Traceback" not in said
    assert not (tmp_path / "out").exists()


def test_the_site_is_not_written_among_its_own_sources(fork):
    said, status = build(fork, fork / "book" / "out")
    assert (status, "among the book's sources" in said) == (2, True)
