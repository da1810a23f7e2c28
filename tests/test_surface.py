"""What a release has offered to programs stays. A line of data/surface.txt is never removed.

`python tests/test_surface.py` adds what is new.
"""

import inspect
import re
from enum import Enum
from pathlib import Path

import ginlib
import ginlib.widgets
from ginlib.chapters import pages
from ginlib.cli import parsers
from ginlib.course import toolbox
from ginlib.course.python_track.tasks import TASKS

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "tests" / "data" / "surface.txt"
MANUAL = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "engine.md"))
DOCUMENTED = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL))))


def arguments(name, function):
    """A line each, so that adding an optional one leaves the other lines true."""
    given = [
        each for each in inspect.signature(function).parameters.values() if each.name != "self"
    ]
    for place, each in enumerate(given):
        where = {each.KEYWORD_ONLY: "keyword", each.VAR_KEYWORD: "keywords"}.get(each.kind, place)
        yield f"{name}({where}: {each.name}{'' if each.default is each.empty else '=…'})"


def members(name, kind):
    if issubclass(kind, Enum):
        yield from (f"{name}.{each.name} = {each.value}" for each in kind)
        return
    own = {*vars(kind), *inspect.get_annotations(kind)}
    for member in DOCUMENTED & own:
        yield f"{name}.{member}"
        if inspect.isroutine(method := getattr(kind, member, None)):
            yield from arguments(f"{name}.{member}", method)


def surface():
    for module in (ginlib, ginlib.widgets, toolbox):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isfunction(value):
                yield from arguments(name, value)
            elif module is ginlib.widgets or short in ("Rules", "ScoreSheet"):
                yield from arguments(name, value.__init__)
            if module is ginlib and inspect.isclass(value):
                yield from members(name, value)
    for command, parser in parsers()[1].items():
        yield f"command {command}"
        flags = (flag for action in parser._actions for flag in action.option_strings)
        yield from (f"command {command} {flag}" for flag in flags if flag not in ("-h", "--help"))
    yield from (f"page {page.name}" for page in pages())
    yield from (f"preset {name}" for name in ginlib.PRESETS)
    yield from (f"task {name}" for name in TASKS)


def released():
    return set(RELEASED.read_text("utf-8").splitlines())


def test_nothing_that_was_released_has_gone_or_moved():
    assert sorted(released() - set(surface())) == []


def test_what_is_new_is_listed():
    assert sorted(set(surface()) - released()) == []


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted({*released(), *surface()})), "utf-8")
