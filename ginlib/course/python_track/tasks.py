"""The tasks of the Python track, a file each in `tasks/`. An id is stored with progress."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from ginlib.course.exercises.exercise import check_version
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.files import blaming, contents, read_toml
from ginlib.course.python_track import functions as f
from ginlib.course.python_track.own_check import OwnCheck, program, words
from ginlib.text import content
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import Unreadable, excerpt

DEALS, WINS_NEEDED = 200, 70  # for the bot: it takes sense in both drawing and discarding

# A course may reword these, but what they check is the library's, so a pass keeps its meaning.
_RELEASED = {
    "card-value": (f.CARD_VALUE,),
    "total-value": (f.TOTAL_VALUE,),
    "is-set": (f.IS_SET,),
    "is-run": (f.IS_RUN,),
    "has-meld": (f.HAS_MELD,),
    "least-deadwood": (f.LEAST_DEADWOOD,),
    "outcome": (f.OUTCOME,),
    "score": (f.SCORE,),
    "best-discard": (f.BEST_DISCARD,),
    "bot": (f.WANTS_UPCARD, f.CHOOSE_DISCARD, f.WANTS_TO_KNOCK),
}
_ID = re.compile(r"[a-z][a-z0-9-]{0,39}")


@dataclass(frozen=True)
class Task:
    id: str
    template: str  # the starter, with {comment} where the pupil is to write
    solution: str
    comment: Phrase | None
    hints: tuple[Phrase, ...]
    own_check: OwnCheck | None
    asks: Phrase | None = None  # for an assignment, where no chapter says it

    @property
    def file(self) -> str:
        return f"tasks/{self.id}.toml"

    @property
    def plays(self) -> bool:
        """Whether it is judged by deals against the simple bot, and not call by call."""
        return self.id == "bot"

    @cached_property
    def functions(self) -> tuple[f.Function, ...]:
        return (self.own_check.function(),) if self.own_check else _RELEASED[self.id]

    @property
    def names(self) -> str:
        return ", ".join(function.name for function in self.functions)

    @property
    def starter(self) -> str:
        if self.comment is None:
            return self.template
        return self.template.replace("{comment}", " ".join(str(self.comment).splitlines()))

    @property
    def sentences(self) -> list[Phrase]:
        """What there is to translate."""
        why = self.own_check.why if self.own_check else None
        return [each for each in (self.comment, *self.hints, why, self.asks) if each]

    @property
    def has_released_code(self) -> bool:
        if self.own_check:
            return False
        released = _read(content.SHIPPED / self.file)
        return (self.template, self.solution) == (released.template, released.solution)


class _Tasks(Mapping[str, Task]):
    """The released tasks in the order of their chapters, then the course's own."""

    def __iter__(self) -> Iterator[str]:
        return iter(_RELEASED | _files())

    def __len__(self) -> int:
        return len(_files())

    def __getitem__(self, id: str) -> Task:
        return _read(_files()[id])


TASKS: Mapping[str, Task] = _Tasks()


def task_named(id: object) -> Task:
    task = TASKS.get(_as_id(str(id)))
    if task is None:
        raise Unreadable(
            say(
                'There is no Python task called "{typed}". Choose one of: {known}.',
                typed=excerpt(id),
                known=Series(tuple(TASKS)),
            )
        )
    return task


def _as_id(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def _files() -> dict[str, Path]:
    """A course's file takes the place of ginlib's file of the same name."""
    return {
        _as_id(path.stem): path
        for folder in dict.fromkeys([content.SHIPPED / "tasks", content.folder("tasks")])
        for path in sorted(folder.glob("[!.]*.toml"))
    }


def _read(path: Path) -> Task:
    return _parsed(path.name, contents(path))


@cache
def _parsed(name: str, data: bytes | str) -> Task:
    id, file = _as_id(name.removesuffix(".toml")), f"tasks/{name}"
    with blaming(file):
        if not _ID.fullmatch(id):
            raise Unreadable(say("Give the file a short name like count-hearts.toml."))
        fields = Fields(read_toml(data))
        if fields.has("version"):
            check_version(fields.raw("version"))
        if id in _RELEASED and fields.has("cases"):
            raise BadField("cases", say("ginlib has a task of this name. Rename your file."))
        starter = program(fields, "starter")
        commented = fields.has("comment") or "{comment}" in starter
        task = Task(
            id,
            starter,
            program(fields, "solution"),
            words(fields.text("comment")) if commented else None,
            tuple(map(words, fields.texts("hints") if fields.has("hints") else ())),
            None if id in _RELEASED else OwnCheck(id.replace("-", "_"), file, fields),
            words(fields.text("asks")) if fields.has("asks") else None,
        )
        fields.refuse_others()
    return task
