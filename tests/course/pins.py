"""Pins each exercise's id to its question. Run this file to pin the new ones."""

import json
from hashlib import sha256
from pathlib import Path

from ginlib.course.exercises.files import chapters, exercise_named, ids_in
from ginlib.rules.rule_set import Rules

FOLDER = Path(__file__).with_name("pins")
WORDS = ("version", "id", "prompt", "hints", "moral", "level", "measured")


def fingerprint(id):
    """Of the question, its rules and a right answer. Its words may change, and its measurement."""
    exercise = exercise_named(id)
    meaning = {name: value for name, value in exercise.values().items() if name not in WORDS}
    # Without the defaults, so that a new field of Rules moves no pin.
    meaning["rules"] = dict(meaning["rules"].items() - Rules().values().items())
    meaning["answers"] = sorted(json.dumps(a.values()) for a in exercise.question.right_answers)
    return sha256(json.dumps(meaning, sort_keys=True).encode()).hexdigest()[:16]


def pinned():
    lines = [line for path in FOLDER.glob("*.txt") for line in path.read_text().splitlines()]
    return dict(line.split() for line in lines)


def pin_new_ids():
    known = pinned()
    FOLDER.mkdir(exist_ok=True)
    for chapter in chapters():
        if new := [f"{id} {fingerprint(id)}\n" for id in ids_in(chapter) if id not in known]:
            with (FOLDER / f"{chapter}.txt").open("a") as pins:
                pins.writelines(new)
            print(f"{chapter}: pinned {len(new)}")


if __name__ == "__main__":
    pin_new_ids()
