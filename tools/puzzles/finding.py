"""Goes through a theme's deals in order, and adds each proved position to its file."""

import json
from collections import Counter
from itertools import count
from pathlib import Path
from typing import Any

from ginlib.rules.view import Standing
from tools.puzzles.candidates import Candidate, candidates, difficulty
from tools.puzzles.proof import proved

ONE_ANSWER = 0.6  # the most of a theme that one habit may solve, where it has two or more


def find(theme: str, wanted: int, file: Path) -> None:
    """It carries on after the file's last puzzle, so that none is ever replaced."""
    found = list(map(json.loads, file.read_text("utf-8").splitlines())) if file.exists() else []
    answers = Counter(each["answer"] for each in found)
    for number in count(int(found[-1]["id"].partition("-")[2]) + 1 if found else 1):
        if answers.total() >= wanted:
            return
        id = f"{theme}-{number}"
        for candidate in candidates(theme, id):
            if _has_room(theme, candidate.answer, answers) and (values := puzzle(id, candidate)):
                with file.open("a", encoding="utf-8") as lines:
                    lines.write(json.dumps(values, separators=(",", ":")) + "\n")
                answers[candidate.answer] += 1
                break


def _has_room(theme: str, answer: str, answers: Counter[str]) -> bool:
    return theme in ("keep", "safe") or answers[answer] + 1 <= ONE_ANSWER * answers.total() + 2


def puzzle(id: str, candidate: Candidate) -> dict[str, Any] | None:
    deal, analysis, trap, answer = candidate
    view, (best, *moves) = analysis.view, [each.move for each in analysis.options]
    if not (found := proved(view, id, best, trap, [each for each in moves if each != trap])):
        return None
    right, margins = found
    if len({move.verb for move in right}) > 1:  # to knock or not would make no difference
        return None
    return {
        "id": id,
        **({"standing": list(view.standing)} if view.standing != Standing() else {}),
        "moves": ",".join(map(str, deal.moves)),
        "answer": answer,
        "best": list(map(str, right)),
        "trap": str(trap),
        "margins": [[round(lead, 1), round(error, 1), n] for lead, error, n in margins],
        "difficulty": difficulty(analysis, right, id),
    }
