"""Pupils read the rules package, so it stays plain."""

import re
from pathlib import Path

import pytest

import ginlib.rules

MODULES = sorted(Path(ginlib.rules.__file__).parent.glob("*.py"))


@pytest.mark.parametrize("module", MODULES, ids=lambda path: path.name)
def test_a_module_builds_no_markup_and_hides_no_import_circle(module):
    source = module.read_text("utf-8")
    assert "text.markup" not in source
    assert not re.search(r"(?m)^ +(from|import) ginlib", source)
