"""What a learner got wrong, and how it has gone since. Today's schedule is worked out from this."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from ginlib.course.progress.events import Event

REVIEW = "review"  # where Today's events happen
MIX_UP, MOVE = "mix-up ", "move "  # how those mistakes' names start; no exercise's id has a space


def day_of(milliseconds: int) -> int:
    """Days since 1970, in this device's time zone."""
    return (milliseconds // 1000 + time.localtime().tm_gmtoff) // 86_400


def today() -> int:
    return day_of(int(time.time() * 1000))


class Attempt(NamedTuple):
    day: int
    right: bool  # at the first try, with no hint
    in_today: bool = False


@dataclass
class Mistake:
    """A missed question, a mix-up with all the questions that showed it, or a move in a deal."""

    name: str
    missed: Event | None = None  # the latest wrong answer, other than in its own review
    attempts: list[Attempt] = field(default_factory=list)

    def add(self, attempt: Attempt) -> None:
        if self.attempts[-1:] != [attempt]:  # three wrong answers in a row are one lapse
            self.attempts.append(attempt)

    def was_asked_on(self, day: int) -> bool:
        return any(each.in_today and each.day == day for each in self.attempts)


class Mistakes:
    def __init__(self) -> None:
        self.by_name: dict[str, Mistake] = {}  # the one that was missed last comes last
        self._mix_up_in: dict[str, str] = {}  # by question

    def add(self, event: Event) -> None:
        """An answer, a skip, a look at the solution, or another try at a move. In order."""
        # After a clock has run ahead, `time` stands still. So Today's events carry their day.
        day = event["asked_on"] if "asked_on" in event else day_of(event["time"])
        about, question = event.get("about"), event.get("exercise", "")
        at_once = bool(event.get("right") and event.get("unaided"))
        if about:
            self.by_name.setdefault(about, Mistake(about)).add(Attempt(day, at_once, True))
        for name in (MIX_UP + slug for slug in event.get("avoided", ())):
            if not about and name in self.by_name:  # practice elsewhere counts too
                self.by_name[name].add(Attempt(day, True))

        suspects = event.get("suspects", ())
        if len(suspects) == 1:
            name = self._mix_up_in[question] = MIX_UP + suspects[0]
        else:
            name = about or self._mix_up_in.get(question, question)
        if name == about:
            return
        if not event.get("right"):
            mistake = self.by_name[name] = self.by_name.pop(name, Mistake(name))
            mistake.missed = event
            mistake.add(Attempt(day, False))
        elif at_once and event.get("where") == REVIEW and name in self.by_name:
            self.by_name[name].add(Attempt(day, True))  # in the review of an earlier release
