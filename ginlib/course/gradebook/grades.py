"""What a gradebook shows: one assignment's results, and the hand-ins that are kept apart."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ginlib.course.classroom.assignment import MARKINGS, same_id
from ginlib.course.exercises.skills import SKILLS, Skill
from ginlib.course.gradebook import names
from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.duplicates import find_duplicates
from ginlib.course.gradebook.marking import Entry, Mark, MarkCounts
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import GinError

if TYPE_CHECKING:
    from ginlib.course.misconceptions.catalogue import Misconception


@dataclass(frozen=True)
class Result:
    entry: Entry
    marks: list[Mark]  # without the dropped questions
    notes: list[Phrase]

    @cached_property
    def tally(self) -> MarkCounts:
        return MarkCounts.of(self.marks)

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
    pupils: dict[object, Entry] = field(default_factory=dict)


class Grades:
    """Of a gradebook with at least one hand-in. Make it anew after each change."""

    def __init__(self, book: Gradebook) -> None:
        self.book = book
        entries = sorted(book.entries.values(), key=_in_order)
        self.papers: dict[str, list[Entry]] = {}
        for entry in sorted(entries, key=lambda each: (each.hand_in.time, each.key)):
            self.papers.setdefault(entry.paper, []).append(entry)
        self.paper = book.chosen or max(self.papers, key=self._pupils_with)
        self.assignment = self.papers[self.paper][0].hand_in.assignment
        self.title = names.shown(self.assignment.title)
        places = range(1, self.assignment.length + 1)
        self.dropped = book.dropped.get(self.assignment.id, set()).intersection(places)
        self.out_of = self.assignment.length - len(self.dropped)
        belonging = [each for each in entries if self._belongs(each)]
        self.apart = [each for each in entries if not self._belongs(each)]
        self.left_out = [each for each in belonging if each.decided.left_out]
        self.counted = [each for each in belonging if not each.decided.left_out]
        self.duplicates = find_duplicates(self.counted)
        self.duplicates_of = {
            each.key: group for group in self.duplicates for each in group.entries
        }
        hands = {(each.hands, each.id) for each in self.counted if each.hands}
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
        return entry.paper == self.paper or (entry.decided.admitted and self.may_admit(entry))

    def may_admit(self, entry: Entry) -> bool:
        theirs = entry.hand_in.assignment
        return (theirs.id, theirs.length) == (self.assignment.id, self.assignment.length)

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

    def result(self, entry: Entry) -> Result:
        marks = [each for each in self.all_marks(entry) if each.response.place not in self.dropped]
        notes = []
        if group := self.duplicates_of.get(entry.key):
            notes.append(group.cause)
        if entry.paper != self.paper:
            notes.append(self.difference(entry))
        if self._pupils_with_hands[entry.hands] > 1:
            notes.append(say("Another pupil has the very same hands: one may be a copy."))
        return Result(entry, marks, notes)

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
                    mistake.pupils.setdefault(_pupil(result.entry), result.entry)
        return [found[slug] for slug in sorted(found, key=lambda s: (-len(found[s].pupils), s))]

    @cached_property
    def pupils(self) -> int:
        return len(set(map(_pupil, self.counted)))

    def tally_at(self, place: int) -> MarkCounts:
        return MarkCounts.of(self.all_marks(each)[place - 1] for each in self.counted)

    def drop(self, place: int, dropped: bool = True) -> None:
        """Take a question out of everybody's marks, or put it back."""
        length = self.assignment.length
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


def _pupil(entry: Entry) -> object:
    """A resubmission is not a second pupil, unless the teacher says that it is."""
    return entry.key if entry.decided.distinct else (entry.id, entry.exact)


def _in_order(entry: Entry) -> tuple[str, str, object, str]:
    """By the name as it was typed, with "Pupil 9" before "Pupil 10"."""
    words = " ".join(map(names.loose, entry.name.split()))
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(9), words)
    return padded, entry.id, entry.hand_in.time, entry.key
