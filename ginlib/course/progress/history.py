"""The logs, joined into learners."""

from collections import Counter
from collections.abc import Iterable

from ginlib.course.progress.events import Event
from ginlib.course.progress.learner import Learner, in_order
from ginlib.course.progress.logs import Log


class History:
    """Follows the logs' changes, and reads a learner afresh only if their past has changed."""

    def __init__(self) -> None:
        self.learners: dict[str, Learner] = {}
        self.latest = 0
        self._logs: set[Log] = set()
        self._copies: Counter[tuple[str, str]] = Counter()  # of each event, by learner and id
        self._events: dict[tuple[str, str], Event] = {}
        self._last: dict[str, Event] = {}

    def has(self, learner: str, event: Event) -> bool:
        return (learner, event["id"]) in self._events

    def follow(self, logs: Iterable[Log]) -> None:
        fresh, gone = self._changes(list(logs))
        owners = {log.learner for log in self._logs if log.events}
        for id, event in gone:
            if event["did"] == "code" and id in owners and id in self.learners:
                self.learners[id].drop_code(event)
            else:
                self.learners.pop(id, None)
        for id, event in fresh:
            if id in self.learners and in_order(event) < in_order(self._last[id]):
                del self.learners[id]
        fresh = [each for each in fresh if each[0] in self.learners]
        if anew := owners - self.learners.keys():
            fresh += [(id, event) for (id, _), event in self._events.items() if id in anew]
            self.learners |= {id: Learner(id) for id in anew}
        for id, event in sorted(fresh, key=lambda each: in_order(each[1])):
            self.learners[id].add(event)
            self._last[id], self.latest = event, max(self.latest, event["time"])

    def _changes(self, logs: list[Log]) -> tuple[list[tuple[str, Event]], list[tuple[str, Event]]]:
        """The events that came and those that went, each with its learner."""
        fresh, gone = [], []
        for log in logs:
            for event in () if log in self._logs else log.events:
                self._copies[key := (log.learner, event["id"])] += 1
                if key not in self._events:
                    self._events[key] = event
                    fresh.append((log.learner, event))
        for log in self._logs.difference(logs):
            for event in log.events:
                self._copies[key := (log.learner, event["id"])] -= 1
                if not self._copies[key]:
                    del self._copies[key]
                    gone.append((log.learner, self._events.pop(key)))
        self._logs = set(logs)
        return fresh, gone
