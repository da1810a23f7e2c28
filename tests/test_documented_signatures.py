"""A signature in the manual of the library is the real one."""

import ast
import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

import ginlib
import ginlib.widgets
from ginlib.play import analysis, arena, autoplay, record
from ginlib.rules import referee, scoring, view

DOCS = Path(__file__).resolve().parents[1] / "docs"
CLASSES = [ginlib.Deal, ginlib.Match, ginlib.ScoreSheet, ginlib.View, ginlib.Cards, ginlib.Rules]
HOMES = [
    *(ginlib, ginlib.widgets, import_module("ginlib.widgets.language")),
    *(analysis, arena, autoplay, record, referee, scoring, view),
    *CLASSES,
    *(analysis.Analysis, ginlib.bot("simple")),
]


def written(page):
    """Each `name(parameters)`. A call with values in it is an example, and is no signature."""
    text = (DOCS / page).read_text("utf-8")
    for name, parameters in re.findall(r"`[\w.]*?(\w+)\(([^`]*)\)`", text):
        try:
            (function,) = ast.parse(f"def f({parameters}): ...").body
        except SyntaxError:
            continue
        yield pytest.param(name, function.args, id=f"{page}:{name}")


def agrees(documented, function):
    """Optional keywords may be left out. So may defaults, in the table of widgets."""
    padding = [None] * (len(documented.args) - len(documented.defaults))
    defaults = [*padding, *documented.defaults, *documented.kw_defaults]
    names = [(each.arg, False) for each in documented.args]
    names += [(each.arg, True) for each in documented.kwonlyargs]
    signature = inspect.signature(function.__init__ if is_widget(function) else function)
    real = [
        p
        for p in signature.parameters.values()
        if p.name != "self" and p.kind is not p.VAR_KEYWORD
        if p.kind is not p.KEYWORD_ONLY or p.default is p.empty or (p.name, True) in names
    ]
    return names == [(p.name, p.kind is p.KEYWORD_ONLY) for p in real] and all(
        p.default == ast.literal_eval(said) if said else p.default is p.empty or is_widget(function)
        for p, said in zip(real, defaults, strict=True)
    )


def is_widget(function):
    return function.__module__.startswith("ginlib.widgets") and inspect.isclass(function)


@pytest.mark.parametrize(
    ("name", "documented"), [*written("api.md"), *written("engine.md"), *written("opponents.md")]
)
def test_a_documented_signature_is_the_real_one(name, documented):
    found = [getattr(home, name) for home in HOMES if callable(getattr(home, name, None))]
    assert any(agrees(documented, each) for each in found), [*map(inspect.signature, found)]


def test_every_module_that_the_manual_calls_public_can_be_imported():
    section = (DOCS / "api.md").read_text("utf-8").split("## Other modules")[1].split("\n## ")[0]
    names = re.findall(r"`(ginlib\.[\w.]+)`", section)
    assert len(names) > 10
    for name in names:
        assert pkgutil.resolve_name(name)
