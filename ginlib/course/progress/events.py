"""The stored form of progress: a list of events, each of which happened once and never changes."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.work import Step, Work
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable

if TYPE_CHECKING:
    from ginlib.course.exercises.exercise import Exercise

Event: TypeAlias = Mapping[str, Any]

FORMAT, VERSION = "ginlib-progress", 1
LAST_TIME = 2**53 - 1  # the largest whole number that JavaScript keeps exactly
_ALWAYS = {"id": str, "time": int, "did": str}
_NEEDED: dict[str, dict[str, type]] = {
    "answer": {"exercise": str, "answer": dict, "right": bool, "skill": str},
    "hint": {"exercise": str},
    "solution": {"exercise": str},
    "again": {"exercise": str},
    "skip": {"exercise": str, "skill": str},
    "test": {"seed": str, "length": int},
    "name": {"name": str},
    "switch": {},
}
_OPTIONAL = {
    "skill": str,
    "unaided": bool,
    "suspects": list,
    "question": dict,
    "where": str,
    "number": int,
}


class Newer(Unreadable):
    """Written by a later release."""


def write_events(events: list[Event], **more: object) -> str:
    document = {"format": FORMAT, "version": VERSION, **more, "events": events}
    return json.dumps(document, separators=(",", ":"))


def read_document(text: str) -> dict[str, Any]:
    """A log or a backup, with every event in it checked."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise Unreadable(say("It is cut short, or is not a progress backup.")) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Unreadable(say("It is not a progress backup."))
    version, events = document.get("version"), document.get("events")
    if type(version) is int and version > VERSION:
        raise Newer(say("It was saved by a newer edition of the course. Open it there."))
    if version != VERSION or not isinstance(events, list) or not all(map(_sound, events)):
        raise Unreadable(say("It is damaged."))
    return document


def _sound(event: object) -> bool:
    if not isinstance(event, dict) or not isinstance(event.get("did"), str):
        return False
    needed = _ALWAYS | _NEEDED.get(event["did"], {})  # a later release may add other events
    needed |= {name: kind for name, kind in _OPTIONAL.items() if name in event}
    if any(type(event.get(name)) is not kind for name, kind in needed.items()):
        return False
    return (
        0 <= event["time"] <= LAST_TIME
        and all(isinstance(slug, str) for slug in event.get("suspects", []))
        and (event["did"] != "test" or bool(re.fullmatch(r"[a-z0-9]{1,40}", event["seed"])))
    )


def step_of(event: Event) -> Step | None:
    if event["did"] == "answer":
        try:
            return Answer.from_values(event["answer"])
        except GinError:
            return None
    return event["did"] if event["did"] in ("hint", "solution", "again") else None


def work_on(exercise: "Exercise", events: Iterable[Event]) -> Work:
    """What these events did to the exercise. An answer that it cannot take is left out."""
    work = Work()
    for step in (step_of(event) for event in events if event.get("exercise") == exercise.id):
        if isinstance(step, str) or (step and exercise.form.admits(step)):
            work = work.after(step)
    return work
