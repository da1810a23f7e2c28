"""Exercises in TOML: the book's own, found by id, and files that teachers bring."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from ginlib.course.exercises.exercise import Exercise, check_version
from ginlib.course.exercises.fields import BadField
from ginlib.storage.decoding import decode
from ginlib.storage.format import Newer
from ginlib.storage.formats import EXERCISE
from ginlib.text import content
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import GinError, Unreadable, excerpt

MOST_BYTES = 500_000


def read_exercises(data: bytes, file: str) -> list[Exercise]:
    """Every exercise of a TOML file. `file` is its name, for messages."""
    if not isinstance(data, bytes | bytearray | str):
        raise Unreadable(say("Give the file's contents, as bytes or as text."))
    return [_exercise(file, id, table) for id, table in _tables(data, file).items()]


@cache
def chapters() -> tuple[str, ...]:
    """The pages that have exercises."""
    return tuple(sorted(path.stem for path in content.folder("exercises").glob("*.toml")))


def ids_in(chapter: str) -> list[str]:
    if chapter not in chapters():
        raise Unreadable(
            say(
                'No chapter called "{typed}" has exercises. Choose one of: {known}.',
                typed=excerpt(chapter),
                known=Series(chapters()),
            )
        )
    return list(_chapter(chapter))


def exercise_named(id: str) -> Exercise:
    """One of the book's exercises. Only its own chapter's file is read."""
    return _named(str(id))


@cache
def _named(id: str) -> Exercise:
    for chapter in chapters():
        if id.startswith(f"{chapter}-") and id in _chapter(chapter):
            return _exercise(f"exercises/{chapter}.toml", id, _chapter(chapter)[id])
    raise Unreadable(
        say(
            'There is no exercise called "{id}". An id starts with the name of its file in '
            "exercises/, and a hyphen.",
            id=excerpt(id, 60),
        )
    )


@cache
def _chapter(chapter: str) -> dict[str, dict[str, Any]]:
    file = f"exercises/{chapter}.toml"
    tables = _tables(contents(content.content_root() / file), file)
    for id in tables:
        with blaming(file, id):
            if not id.startswith(f"{chapter}-"):
                raise BadField("id", say('Start it with "{start}".', start=f"{chapter}-"))
    return tables


def contents(path: Path) -> bytes | str:
    """A course's file. The package's own copies are UTF-8, so no page needs the detector."""
    return path.read_text("utf-8") if path.is_relative_to(content.PACKAGE) else path.read_bytes()


def _exercise(file: str, id: str, table: dict[str, Any]) -> Exercise:
    with blaming(file, id):
        return Exercise(table)


def _tables(data: bytes | str, file: str) -> dict[str, dict[str, Any]]:
    with blaming(file):
        document = read_toml(data)
        check_version(document.pop("version", EXERCISE.version))
        listed = document.pop("exercise", None)
        if not (listed and isinstance(listed, list) and all(type(t) is dict for t in listed)):
            raise Unreadable(say("It holds no exercise. Start each with the line [[exercise]]."))
        for name in document:
            raise BadField(excerpt(name), say("Move it under an [[exercise]] line, or remove it."))
    tables: dict[str, dict[str, Any]] = {}
    for place, table in enumerate(listed, start=1):
        id = table.get("id")
        with blaming(file, id if isinstance(id, str) else f"#{place}"):
            if not isinstance(id, str):
                raise BadField("id", say('Give each exercise one, such as id = "my-first".'))
            if id in tables:
                raise BadField("id", say("Two exercises have it. Rename one."))
        tables[id] = table
    return tables


def read_toml(data: bytes | str) -> dict[str, Any]:
    # As pasted from a page or a message: with no-break spaces, or inside a Markdown fence.
    text = re.sub(r"(?m)^```\w*$", "", decode(data, limit=MOST_BYTES).replace("\xa0", " "))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            say(
                'It is not TOML: {cause}. Text goes in straight quotes, as in cards = "7C 8C".',
                cause=excerpt(error, 100),
            )
        ) from None


@contextmanager
def blaming(file: str, id: str | None = None) -> Iterator[None]:
    try:
        yield
    except GinError as error:
        refusal = Newer if isinstance(error, Newer) else Unreadable
        raise refusal(_located(excerpt(file, 80), id, error.phrase)) from None


def _located(file: str, id: str | None, cause: Phrase) -> Phrase:
    if id is None:
        return say("{file}: {cause}", file=file, cause=cause)
    return say('{file}, exercise "{id}". {cause}', file=file, id=excerpt(id, 60), cause=cause)
