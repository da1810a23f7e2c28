"""What the classroom's files share: exercises without repeated rules, and a safe name."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any
from unicodedata import normalize

from ginlib.course.exercises.exercise import Exercise
from ginlib.rules.presets import preset_name
from ginlib.rules.rule_set import Rules


def write_json(values: object) -> str:
    """In ASCII, so that saving it in an old code page cannot garble a name."""
    return json.dumps(values, separators=(",", ":"))


def without_rules(exercise: Exercise, rules: Rules) -> dict[str, Any]:
    """The exercise's values. Its rules are left out if they are those that the file states."""
    values = exercise.values()
    if exercise.rules == rules:
        del values["rules"]
    return values


def with_rules(values: Any, rules: Rules) -> Exercise:
    return Exercise({"rules": rules, **values} if isinstance(values, Mapping) else values)


def write_exercises(exercises: Iterable[Exercise], following: Collection[str] = ()) -> str:
    """As a TOML file for a teacher to edit, with a preset's name where one fits.

    A file that names no rules means Pagat's, so those `following` an assignment's leave these out.
    """
    import tomli_w  # only a teacher's page waits for it

    tables = [
        each.values() | {"rules": preset_name(each.rules) or each.rules.values()}
        for each in exercises
    ]
    for table in tables:
        del table["version"]
        if table["id"] in following and table["rules"] == "pagat":
            del table["rules"]
    # Given a list, the library would squeeze each short exercise onto one line.
    written = (tomli_w.dumps({"exercise": table}) for table in tables)
    return "\n".join(
        ["version = 1\n", *(t.replace("[exercise]", "[[exercise]]", 1) for t in written)]
    )


def safe_file_name(*parts: str, ending: str) -> str:
    """Letters, digits and hyphens, short enough for any file system.

    >>> safe_file_name("hand-in", "../Đorđe <b>", ending=".json")
    'hand-in-Đorđe-b.json'
    """
    joined = ("-".join(re.findall(r"[^\W_]+", normalize("NFC", part))) for part in parts)
    short = (words.encode()[:60].decode(errors="ignore").strip("-") for words in joined)
    return "-".join(filter(None, short)) + ending


def encodable(text: str) -> str:
    """JSON can hold half a character, which no file or page can."""
    return text.encode(errors="replace").decode()
