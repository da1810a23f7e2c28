"""The stored form of progress: a list of events, each of which happened once and never changes."""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.work import Step, Work
from ginlib.storage.format import Values
from ginlib.storage.formats import PACKED_PROGRESS, PROGRESS
from ginlib.text.errors import GinError

if TYPE_CHECKING:
    from ginlib.course.exercises.exercise import Exercise

Event: TypeAlias = Mapping[str, Any]

_MOST_UNPACKED = 500_000_000  # bytes: over a million attempts
LAST_TIME = 2**53 - 1  # the largest whole number that JavaScript keeps exactly
_ALWAYS = {"id": str, "time": int, "did": str}
_NEEDED: dict[str, dict[str, type]] = {
    "answer": {"exercise": str, "answer": dict, "right": bool, "skill": str},
    "hint": {"exercise": str},
    "solution": {"exercise": str},
    "again": {"exercise": str},
    "skip": {"exercise": str, "skill": str},
    "retry": {"about": str, "asked_on": int, "move": str, "right": bool},
    "test": {"seed": str, "length": int},
    "name": {"name": str},
    "switch": {},
}
_OPTIONAL = {
    "skill": str,
    "unaided": bool,
    "suspects": list,
    "avoided": list,
    "question": dict,
    "where": str,
    "number": int,
    "about": str,
    "asked_on": int,
}


def write_events(events: list[Event], **more: object) -> str:
    return PROGRESS.write({**more, "events": events})


def write_packed(events: list[Event], **more: object) -> str:
    data = zlib.compress(json.dumps(events, separators=(",", ":")).encode(), 9)
    return PACKED_PROGRESS.write({**more, "events": b64encode(data).decode()})


def events_in(values: Values) -> list[Event]:
    """Those of a log or a backup, packed or not, each one checked."""
    events = values.get("events")
    if values["format"] == PACKED_PROGRESS.name:
        events = _unpack(PACKED_PROGRESS.field(values, "events", str))
    if not isinstance(events, list) or not all(map(_sound, events)):
        raise PROGRESS.damaged()
    return events


def _unpack(text: str) -> object:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(b64decode(text), _MOST_UNPACKED)
        return json.loads(data) if unpacker.eof else None  # only the end has the checksum
    except (ValueError, RecursionError, zlib.error):
        return None


def _sound(event: object) -> bool:
    if not isinstance(event, dict) or not isinstance(event.get("did"), str):
        return False
    for needed in (_ALWAYS, _NEEDED.get(event["did"], {})):  # a later release may add other events
        for name, kind in needed.items():
            if type(event.get(name)) is not kind:
                return False
    for name, kind in _OPTIONAL.items():
        if name in event:
            if type(event[name]) is not kind:
                return False
            if kind is list and not all(isinstance(slug, str) for slug in event[name]):
                return False
    return 0 <= event["time"] <= LAST_TIME and (
        event["did"] != "test" or bool(re.fullmatch(r"[a-z0-9]{1,40}", event["seed"]))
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
