"""One learner's day: what has been asked, what is due, and in which order."""

from collections import Counter
from collections.abc import Collection, Iterable

from ginlib.course.games.deal import KeptDeal
from ginlib.course.progress.events import Event
from ginlib.course.progress.learner import Learner
from ginlib.course.progress.mistakes import MOVE, REVIEW, Attempt, Mistake, day_of
from ginlib.course.today.own_puzzles import clear_mistakes
from ginlib.course.today.schedule import due_day

ROUND = 8  # questions


class Agenda:
    def __init__(
        self, learner: Learner, deals: Iterable[KeptDeal], day: int, *, without: Collection[str]
    ) -> None:
        self.day, self.moves = day, clear_mistakes(deals)
        known = learner.marks.mistakes.by_name
        self.mistakes = {name: each for name, each in known.items() if each.missed}
        for name, (deal, _) in self.moves.items():
            since = known[name].attempts if name in known else []
            self.mistakes[name] = Mistake(name, None, [Attempt(day_of(deal.time), False), *since])
        self._days = {
            name: due_day(each, day) for name, each in self.mistakes.items() if name not in without
        }
        self.work: dict[str, list[Event]] = {}  # on each that was taken up today, in that order
        for event in learner.at(REVIEW):
            if event.get("asked_on") == day and event.get("about") in self._days:
                self.work.setdefault(event["about"], []).append(event)

    def results(self) -> dict[str, bool]:
        """For each that is over, whether it was right at once."""
        return {
            name: bool(events[0].get("right") and events[0].get("unaided"))
            for name, events in self.work.items()
            if any(each.get("right") or each["did"] in ("solution", "retry") for each in events)
        }

    def waiting(self) -> list[str]:
        """What is begun comes first. Then exercises and moves take turns, so that neither crowds
        the other out: those under review by how long they have been due, then the newest.
        """
        over = self.results()
        due = [
            n for n, day in reversed(self._days.items()) if day <= self.day and n not in self.work
        ]
        due.sort(key=lambda name: self._days[name] if self._under_review(name) else self.day + 1)
        asked, turns = Counter(name.startswith(MOVE) for name in self.work), {}
        for name in due:
            is_move = name.startswith(MOVE)
            asked[is_move] += 1
            turns[name] = asked[is_move], is_move
        return [name for name in self.work if name not in over] + sorted(due, key=turns.__getitem__)

    def _under_review(self, name: str) -> bool:
        return any(each.in_today for each in self.mistakes[name].attempts)

    def days_to_next(self) -> int | None:
        return min((day - self.day for day in self._days.values() if day > self.day), default=None)
