"""A notebook that a learner has edited is never refreshed, so the names that it uses must stay."""

import ast
from importlib import import_module
from pathlib import Path

from ginlib.chapters import pages, parse

KEPT = (Path(__file__).parents[1] / "data" / "notebook-names.txt").read_text().split()
DRAWING = ("figures", "plots")  # imported as modules


def names_in_notebooks():
    for page in pages():
        for cell in parse(page).cells:
            if cell.cell_type == "code" and "setup" not in cell.metadata.get("tags", ()):
                for node in ast.walk(ast.parse(cell.source)):
                    if isinstance(node, ast.ImportFrom) and node.module.startswith("ginlib"):
                        names = (alias.name for alias in node.names if alias.name not in DRAWING)
                        yield from (f"{node.module}:{name}" for name in names)
                    elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in DRAWING:
                        yield f"ginlib.present.{node.value.id}:{node.attr}"


def test_a_name_that_a_chapter_starts_to_use_is_added_to_the_list():
    assert sorted(set(names_in_notebooks()) - set(KEPT)) == []


def test_every_name_that_a_notebook_has_ever_used_still_imports():
    for line in KEPT:
        module, name = line.split(":")
        assert hasattr(import_module(module), name), line
