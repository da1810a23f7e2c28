"""What a gradebook shows: one assignment's results, and the hand-ins that are kept apart."""

import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ginlib.course.classroom.assignment import MARKINGS, same_id
from ginlib.course.classroom.hand_in import Program
from ginlib.course.exercises.skills import SKILLS, Skill
from ginlib.course.gradebook import names
from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.marking import Entry, Mark, MarkCounts
from ginlib.course.gradebook.programs import ProgramMark, counts, failure
from ginlib.course.gradebook.pupils import (
    Lookalikes,
    Pupil,
    disputed,
    find_lookalikes,
    find_pupils,
    grouped,
)
from ginlib.course.python_track.report import Report
from ginlib.course.python_track.tasks import Task, task_named
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import GinError

if TYPE_CHECKING:
    from ginlib.course.misconceptions.catalogue import Misconception


@dataclass(frozen=True)
class Result:
    entry: Entry
    pupil: Pupil | None  # None while it is disputed
    marks: list[Mark]  # without the dropped questions
    programs: list[ProgramMark]  # likewise
    notes: list[Phrase]  # what the teacher should check

    @property
    def points(self) -> int:
        """The mark, out of `Grades.out_of`. It is not final while any code is unchecked."""
        return self.tally.right

    @property
    def label(self) -> str:
        return self.pupil.label if self.pupil else self.entry.label

    @cached_property
    def tally(self) -> MarkCounts:
        return MarkCounts.of(self.marks) + counts(self.programs)

    def tally_of(self, skill: Skill) -> MarkCounts:
        return MarkCounts.of(
            each for each in self.marks if each.response.exercise.skill == skill.slug
        )

    @property
    def mix_ups(self) -> list["Misconception"]:
        return list({each.mix_up.slug: each.mix_up for each in self.marks if each.mix_up}.values())


@dataclass
class Mistake:
    misconception: "Misconception"
    example: Mark
    pupils: list[Pupil] = field(default_factory=list)


class Grades:
    """Of a gradebook with at least one hand-in. Make it anew after each change."""

    def __init__(self, book: Gradebook) -> None:
        self.book = book
        entries = sorted(book.entries.values(), key=lambda each: _in_order(each.name, each))
        self.papers: dict[str, list[Entry]] = {}
        for entry in sorted(entries, key=lambda each: (each.hand_in.time, each.key)):
            self.papers.setdefault(entry.paper, []).append(entry)
        self.paper = book.chosen or max(self.papers, key=self._pupils_with)
        self.assignment = self.papers[self.paper][0].hand_in.assignment
        self.title = names.shown(self.assignment.title)
        places = range(1, self.assignment.worth + 1)
        self.dropped = book.dropped.get(self.assignment.id, set()).intersection(places)
        self.out_of = self.assignment.worth - len(self.dropped)
        tasks = enumerate(self.assignment.tasks, self.assignment.length + 1)
        self.task_places = {place: id for place, id in tasks if place not in self.dropped}
        self._admitted = {each.work for each in entries if each.decided.admitted}
        belonging = [each for each in entries if self._belongs(each)]
        self.apart = [each for each in entries if not self._belongs(each)]
        nobody_s = dict.fromkeys(disputed(belonging, book.whose))
        self.disputed = [each for each in nobody_s if not each.decided.left_out]
        everybody = find_pupils([each for each in belonging if each not in nobody_s], book.whose)
        self.pupil_of = {entry: pupil for pupil in everybody for entry in pupil.entries}
        self.lookalikes = find_lookalikes(everybody)
        self.lookalikes_of: dict[Hashable, list[Lookalikes]]
        self.lookalikes_of = grouped(self.lookalikes, lambda each: each.pupils)
        everybody.sort(key=lambda each: _in_order(each.name, each.entries[0]))
        self.pupils = [each for each in everybody if each.counted]
        self.counted = [entry for pupil in self.pupils for entry in pupil.counted]
        self.left_out = [each for each in nobody_s if each.decided.left_out]
        self.left_out += [e for pupil in everybody for e in pupil.works if e not in pupil.counted]
        self.repeats = book.repeats + sum(len(each.entries) - len(each.works) for each in everybody)
        hands = {(each.hands, self.pupil_of[each]) for each in self.counted if each.hands}
        self._pupils_with_hands = Counter(hand for hand, _ in hands)
        self.results = [self.result(each) for each in self.counted]

    def _pupils_with(self, paper: str) -> int:
        return len({(each.id, each.exact) for each in self.papers[paper]})

    def paper_of(self, id: str) -> str:
        """The commonest paper of the assignment with this id."""
        ids = {paper: entries[0].hand_in.assignment.id for paper, entries in self.papers.items()}
        if papers := [paper for paper in ids if ids[paper] == same_id(id)]:
            return max(papers, key=self._pupils_with)
        raise GinError(
            say(
                'No hand-in belongs to the assignment "{typed}". Choose one of: {known}.',
                typed=names.shown(id, 40),
                known=", ".join(dict.fromkeys(ids.values())),
            )
        )

    def _belongs(self, entry: Entry) -> bool:
        return entry.paper == self.paper or (entry.work in self._admitted and self.may_admit(entry))

    def may_admit(self, entry: Entry) -> bool:
        theirs, ours = entry.hand_in.assignment, self.assignment
        return (theirs.id, theirs.length, theirs.tasks) == (ours.id, ours.length, ours.tasks)

    def difference(self, entry: Entry) -> Phrase:
        """Why this is not one of the class's."""
        theirs, ours = entry.hand_in.assignment, self.assignment
        if theirs.id != ours.id:
            return say(
                'It belongs to another assignment, "{title}" ({id}).',
                title=names.shown(theirs.title),
                id=theirs.id,
            )
        if theirs.marking != ours.marking:
            return say(
                'Its marking differs from the class\'s: "{marking}".',
                marking=MARKINGS[theirs.marking],
            )
        if theirs.rules != ours.rules:
            return say("Its rules differ from the class's.")
        if (theirs.hints, theirs.title) != (ours.hints, ours.title):
            return say("Its title or its setting for hints differs from the class's.")
        return say("Its questions differ from the class's.")

    def all_marks(self, entry: Entry) -> list[Mark]:
        return entry.marks(self.assignment.marking)

    def all_programs(self, entry: Entry) -> list[ProgramMark]:
        reports = self.book.reports
        return [ProgramMark(e, reports.get((e.task, e.code))) for e in entry.hand_in.programs]

    def result(self, entry: Entry) -> Result:
        marks = [each for each in self.all_marks(entry) if each.response.place not in self.dropped]
        programs = [e for e in self.all_programs(entry) if e.program.place not in self.dropped]
        notes = []
        if pupil := self.pupil_of.get(entry):
            notes += [pupil.cause] if len(pupil.counted) > 1 else []
            notes += [each.cause for each in self.lookalikes_of.get(pupil, [])[:1]]
        if entry.paper != self.paper:
            notes.append(self.difference(entry))
        if self._pupils_with_hands[entry.hands] > 1:
            notes.append(say("Another pupil has the very same hands: one may be a copy."))
        notes += filter(None, (each.note for each in programs))
        return Result(entry, pupil, marks, programs, notes)

    @cached_property
    def skills(self) -> list[Skill]:
        asked = {each.response.exercise.skill for result in self.results for each in result.marks}
        return [skill for skill in SKILLS.values() if skill.slug in asked]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Only mix-ups that an answer singles out; the one that most pupils hold comes first."""
        found: dict[str, Mistake] = {}
        for result in self.results:
            for each in result.marks:
                if each.mix_up:
                    mistake = found.setdefault(each.mix_up.slug, Mistake(each.mix_up, each))
                    if result.pupil and result.pupil not in mistake.pupils:
                        mistake.pupils.append(result.pupil)
        return [found[slug] for slug in sorted(found, key=lambda s: (-len(found[s].pupils), s))]

    def tally_at(self, place: int) -> MarkCounts:
        if (task := place - 1 - self.assignment.length) >= 0:
            return counts(self.all_programs(each)[task] for each in self.counted)
        return MarkCounts.of(self.all_marks(each)[place - 1] for each in self.counted)

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """Those of the assignment that this course has."""
        found = {}
        for id in self.assignment.tasks:
            with suppress(GinError):
                found[id] = task_named(id)
        return found

    @cached_property
    def to_check(self) -> list[Program]:
        """Unchecked code that a mark may depend on. The same code for a task is here once."""
        results = [*self.results, *map(self.result, self.disputed)] if self.tasks else []
        unchecked = (mark.program for each in results for mark in each.programs if mark.unchecked)
        return list({(e.task, e.code): e for e in unchecked if e.task in self.tasks}.values())

    @property
    def slow(self) -> list[Program]:
        return [mark.program for each in self.results for mark in each.programs if mark.slow]

    def failures_at(self, place: int) -> list[tuple[Report, list[Result]]]:
        """An example of each way to fail a task, with a hand-in for each pupil; commonest first."""
        found: dict[Hashable, tuple[Report, dict[Pupil | None, Result]]] = {}
        for result in self.results:
            for mark in result.programs:
                if mark.program.place == place and mark.report and not mark.passed:
                    _, pupils = found.setdefault(failure(mark.report), (mark.report, {}))
                    pupils.setdefault(result.pupil, result)
        ways = [(report, list(pupils.values())) for report, pupils in found.values()]
        return sorted(ways, key=lambda way: -len(way[1]))

    def leave_out(self, entry: Entry, left_out: bool = True) -> None:
        """With the same pupil's other copies of that work."""
        for each in self.pupil_of[entry].entries if entry in self.pupil_of else [entry]:
            if each.work == entry.work:
                each.decided.left_out = left_out

    def drop(self, place: int, dropped: bool = True) -> None:
        """Take a question out of everybody's marks, or put it back."""
        length = self.assignment.worth
        if not 1 <= place <= length:
            raise GinError(say("The questions are numbered from 1 to {last}.", last=length))
        places = self.book.dropped.setdefault(self.assignment.id, set())
        if not dropped:
            places.discard(place)
        elif len(places | {place}) >= length:
            raise GinError(say("At least one question must stay."))
        else:
            places.add(place)

    @property
    def summary(self) -> Phrase:
        return say_n(
            "{title}: {n} hand-in, marked out of {most}. {marking}.",
            "{title}: {n} hand-ins, marked out of {most}. {marking}.",
            len(self.results),
            title=self.title,
            most=self.out_of,
            marking=MARKINGS[self.assignment.marking],
        )


def _in_order(name: str, entry: Entry) -> tuple[str, str, object, str]:
    """By the name as it was typed, with "Pupil 9" before "Pupil 10"."""
    words = " ".join(map(names.loose, name.split()))
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(9), words)
    return padded, entry.id, entry.hand_in.time, entry.key
