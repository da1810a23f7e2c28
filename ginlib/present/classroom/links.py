"""The link to an assignment, and the link that puts one question on the projector."""

import json
import re
from collections.abc import Mapping
from zlib import crc32

from ginlib.course.classroom import codes
from ginlib.course.classroom.assignment import Assignment
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.present.core.links import link_to, linked, read_rules, write_rules
from ginlib.present.core.presenter import Host
from ginlib.storage.format import Damaged
from ginlib.storage.formats import ASSIGNMENT, ASSIGNMENT_LINK
from ginlib.text.catalogue import say
from ginlib.text.errors import Unreadable

_PARTS = ("set", "title", "skills", "n", "level", "rules", "hints", "mark", "own")
_LATER_PARTS = ("tasks", "distinct")
_DAMAGED = say("This link is cut short or damaged. Ask for it again, and copy all of it.")


def assignment_link(host: Host, assignment: Assignment, page: str = "assignment") -> str:
    """Plain parameters make a smaller QR code than compressed JSON would."""
    own = assignment.values()["own"]
    parts = {
        "set": assignment.id,
        "title": assignment.title,
        "skills": ".".join(assignment.skills),
        "n": str(assignment.count),
        "level": str(assignment.level),
        "rules": write_rules(assignment.rules),
        "hints": "y" if assignment.hints else "n",
        "mark": assignment.marking,
        "own": codes.pack(own) if own else "",
        "tasks": ".".join(assignment.tasks),
        "distinct": "y" if assignment.distinct else "",
    }
    return link_to(host, page, v=str(assignment.version), **parts, sum=_check_sum(parts))


def _check_sum(parts: Mapping[str, str]) -> str:
    names = (*_PARTS, *(name for name in _LATER_PARTS if parts.get(name)))
    return f"{crc32(json.dumps([parts.get(name, '') for name in names]).encode()):08x}"


def linked_assignment(host: Host) -> Assignment | None:
    """The assignment in the link that opened this page."""
    if (parts := linked(host, "set", ASSIGNMENT_LINK)) is None:
        return None
    if parts.get("sum", "")[:8] != _check_sum(parts):  # a message may run a full stop into it
        raise Damaged(_DAMAGED)
    return Assignment.from_values(
        {
            "format": ASSIGNMENT.name,
            "version": ASSIGNMENT.version,
            "id": parts["set"],
            "title": parts.get("title"),
            "skills": parts["skills"].split(".") if parts.get("skills") else [],
            "count": parts.get("n"),
            "level": parts.get("level"),
            "rules": read_rules(parts.get("rules", "")).values(),
            "hints": parts.get("hints") == "y",
            "marking": parts.get("mark"),
            "own": codes.unpack(parts["own"]) if parts.get("own") else [],
            "tasks": parts["tasks"].split(".") if parts.get("tasks") else [],
            "distinct": parts.get("distinct") == "y",
        }
    )


def pasted(text: str) -> Host:
    """As if the link in this text had opened the page. A mail program may have wrapped it."""
    from urllib.parse import parse_qsl

    joined = re.sub(r"[\s>\u200b]+", "", text[: ASSIGNMENT.most_bytes]).replace("&amp;", "&")
    fragment = re.search(r"#(v=\d+&(show=[A-Z2-7]*|.*?(&sum=\w{8}|$)))", joined)
    return Host(link=dict(parse_qsl(fragment[1])) if fragment else {})


def pasted_assignment(text: str) -> Assignment:
    if (assignment := linked_assignment(pasted(text))) is None:
        raise Unreadable(say("That is not the link of an assignment. Paste all of it."))
    return assignment


def projector_link(host: Host, exercise: Exercise, answer: Answer | None = None) -> str:
    """One question in large cards. With an answer, the class is asked whether that is right."""
    shown = {"exercise": exercise.values()} | ({"answer": answer.values()} if answer else {})
    return link_to(host, "projector", show=codes.pack(shown))


def linked_question(host: Host) -> tuple[Exercise, Answer | None] | None:
    if (parts := linked(host, "show")) is None:
        return None
    shown = codes.unpack(parts["show"].rstrip(".,;)!? "))
    if not isinstance(shown, dict) or "exercise" not in shown:
        raise Damaged(_DAMAGED)
    exercise = Exercise(shown["exercise"])
    answer = Answer.from_values(shown["answer"]) if "answer" in shown else None
    if answer:
        exercise.form.require(answer)
    return exercise, answer
