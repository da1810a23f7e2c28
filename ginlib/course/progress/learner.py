"""One learner's events, indexed as they come, so that no tap has to go through them all."""

from bisect import bisect_left
from collections import defaultdict, deque
from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING

from ginlib.course.exercises.work import Work
from ginlib.course.progress.events import Event, work_on
from ginlib.course.progress.mistakes import REVIEW, Mistakes
from ginlib.text.catalogue import say

if TYPE_CHECKING:
    from ginlib.course.exercises.exercise import Exercise

RECENT = 10  # how many of a skill's questions decide its mastery
TO_CLOSE = 2  # new questions in a row that tempt a mix-up in vain
in_order = itemgetter("time", "id")


class Marks:
    """What the answers come to. Giving up counts as wrong, or only easy questions would count."""

    def __init__(self) -> None:
        self.recent: dict[str, deque[bool]] = defaultdict(lambda: deque(maxlen=RECENT))  # by skill
        self.solved: set[str] = set()
        self.met: set[str] = set()
        self.mistakes = Mistakes()
        self.mix_ups: dict[str, dict[str, set[str]]] = {}  # each open one's questions, by skill
        self._avoided: dict[str, int] = {}

    def add(self, event: Event) -> None:
        id, skill = event["exercise"], event.get("skill", "")
        at_once = bool(event.get("right") and event.get("unaided"))
        if id not in self.met:  # a second meeting may be memory
            self.met.add(id)
            self.recent[skill].append(at_once)
            for slug in event.get("avoided", ()):
                self._avoided[slug] = self._avoided.get(slug, 0) + 1
                if self._avoided[slug] >= TO_CLOSE:
                    self.mix_ups.pop(slug, None)
        if not event.get("right"):
            self._missed(event, id, skill)
            return
        self.solved.add(id)
        if at_once and event.get("where") == REVIEW:
            for slug, by_skill in list(self.mix_ups.items()):
                for questions in by_skill.values():
                    questions.discard(id)
                if not any(by_skill.values()):
                    del self.mix_ups[slug]

    def _missed(self, event: Event, id: str, skill: str) -> None:
        suspects = event.get("suspects", ())
        self._avoided |= dict.fromkeys(suspects, 0)
        if len(suspects) == 1:
            self.mix_ups.setdefault(suspects[0], {}).setdefault(skill, set()).add(id)


@dataclass
class Learner:
    id: str
    name: str = ""
    events: list[Event] = field(default_factory=list)  # oldest first
    switched: int = 0  # when this learner last took over

    def __post_init__(self) -> None:
        self.marks = Marks()
        self._in_chapters: dict[str, list[Event]] = defaultdict(list)
        self._by_did: dict[str, list[Event]] = defaultdict(list)
        self._by_place: dict[str, list[Event]] = defaultdict(list)

    @property
    def label(self) -> object:
        return self.name or say("Unnamed learner")

    def work(self, exercise: "Exercise") -> Work:
        return work_on(exercise, self._in_chapters.get(exercise.id, []))

    def did(self, what: str) -> list[Event]:
        return self._by_did.get(what, [])

    def at(self, where: str) -> list[Event]:
        return self._by_place.get(where, [])

    def add(self, event: Event) -> None:
        """Events must come in order."""
        did = event["did"]
        if did == "name":
            self.name = event["name"]
        elif did == "switch":
            self.switched = event["time"]
        else:
            self.events.append(event)
            self._by_did[did].append(event)
            if "where" in event:
                self._by_place[event["where"]].append(event)
            elif isinstance(event.get("exercise"), str):
                self._in_chapters[event["exercise"]].append(event)
            if did in ("answer", "solution", "skip"):
                self.marks.add(event)
            if did in ("answer", "solution", "skip", "retry"):
                self.marks.mistakes.add(event)

    def drop_code(self, event: Event) -> None:
        """Code is the one event that a later one may replace."""
        for events in (self.events, self._by_did["code"]):
            del events[bisect_left(events, in_order(event), key=in_order)]
