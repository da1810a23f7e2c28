"""What a page's Python starts with, and what it fetches later."""

import ast
import gzip
import sys
from collections import ChainMap

import pytest

from ginlib.languages.language import ENGLISH
from ginlib.settings import BookError
from ginlib.site import assets, bundle, parts, runtime
from ginlib.site.imports import imported_by
from ginlib.site.sitecustomize import LaterParts
from ginlib.text.content import content_root
from ginlib.text.errors import GinError

NEW = "ginlib/course/gradebook/new.py"


def split(added=None):
    """The paths in each zip, if the library had these files too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "members", lambda root: bundle.members(root) | (added or {}))
        return {name: set(bundle.unzipped(z)) for name, z in parts.parts(content_root()).items()}


def test_at_most_five_megabytes_come_before_python_answers():
    shared = assets.shared(content_root(), (ENGLISH,))
    first = (*assets.AT_START, "/worker.js", "/page.js", "/view.js", "/site.css")
    sent = sum(len(gzip.compress(d, 6)) for name, d in shared.files.items() if name.endswith(first))
    assert 4e6 < sent < 4.9e6  # the rest is for the page itself


def test_the_split_follows_new_imports_and_loses_nothing():
    added = {NEW: b"import wave", "ginlib/rules/new.py": b"def f():\n    import colorsys"}
    zips = split(added)
    assert {NEW, "wave.py"} <= zips["gradebook.zip"]
    assert "colorsys.py" in zips[parts.START_STDLIB]
    assert not {NEW, "wave.py", "chardet/__init__.py"} & (
        zips[parts.LIBRARY] | zips[parts.START_STDLIB]
    )
    for_today = {"fsrs/scheduler.py", "typing_extensions.py"}
    assert [name for name, paths in zips.items() if for_today & paths] == ["today.zip"]
    assert for_today <= zips["today.zip"]
    assert set(bundle.members(content_root())) <= set().union(*zips.values())


def test_a_package_that_the_site_would_lack_stops_the_build():
    with pytest.raises(BookError, match=r"reader/__init__.py imports helper, which the site would"):
        split({NEW: b"def f():\n    import reader", "reader/__init__.py": b"import helper"})


def test_imports_are_read_as_python_reads_them():
    for path, source in bundle.library().items():
        if path.endswith(".py") and b"TYPE_CHECKING" not in source:
            meant = {
                f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                for node in ast.walk(ast.parse(source))
                if isinstance(node, ast.Import | ast.ImportFrom)
                for alias in node.names
            }
            assert set(imported_by(path, source, in_functions=True)) == meant, path


def test_the_standard_library_is_shipped_with_the_same_code_on_the_same_lines():
    def code(source):
        found = []
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = None  # a docstring, which the walk has yet to reach
            value = node.value if isinstance(node, ast.Constant) else None
            found.append((type(node), value, getattr(node, "lineno", 0)))
        return found

    stdlib, compared = bundle.unzipped(runtime.untrimmed()[runtime.STDLIB]), 0
    shipped = ChainMap(*map(bundle.unzipped, parts.parts(content_root()).values()))
    for path in sorted(stdlib.keys() & shipped.keys()):
        try:
            before = code(stdlib[path])
        except SyntaxError:
            continue  # the browser's Python is newer
        assert code(shipped[path]) == before, path
        compared += 1
    assert compared > 100


def test_an_import_whose_part_did_not_arrive_says_so_and_can_be_tried_again(tmp_path, monkeypatch):
    (tmp_path / "dev").mkdir()
    finder = LaterParts({"late_comer.py": "late.zip"}, str(tmp_path))
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, finder])
    with pytest.raises(GinError, match="could not be downloaded"):
        __import__("late_comer")
    assert (tmp_path / "dev/download").read_text() == "late.zip late_comer.py"
    (tmp_path / "late.zip").write_bytes(bundle.zipped({"late_comer.py": b"here = 7"}))
    assert __import__("late_comer").here == 7
    del sys.modules["late_comer"]


def test_the_kind_that_asks_a_puzzle_comes_without_the_puzzles():
    zips = parts.parts(content_root())
    for name in (parts.LIBRARY, "classroom.zip", "gradebook.zip"):
        assert not [path for path in bundle.unzipped(zips[name]) if "play/puzzles/" in path]
    assert "ginlib/course/kinds/proved_move.py" in bundle.unzipped(zips[parts.LIBRARY])
    assert "ginlib/course/puzzles/dealt.py" in bundle.unzipped(zips["puzzles.zip"])
