"""Who uploaded a file, as Moodle and Canvas say in the names inside their zips."""

import re
from dataclasses import dataclass, field
from itertools import permutations

from ginlib.course.gradebook import names

MOODLE, CANVAS = "Moodle", "Canvas"

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>\d{1,20})_assignsubmission_")
_CANVAS = re.compile(
    r"(?:(?P<name>[^\W_A-Z]+)_)??(?P<late>LATE_)?(?P<number>(?(name)[1-9]\d{0,19}|anon_[^\W_]{5}))"
    r"_(?:[1-9]\d{2,}_.|(?:text|link)\.html)"
)
# What Moodle writes for a name under anonymous marking. In another language, the teacher is asked.
_NAMELESS = re.compile(r"(\d+ )?(participante?|ucesnik|teilnehmer(in)?)( \d+)?")


@dataclass(frozen=True)
class Uploader:
    system: str
    number: str  # Moodle's participant number, or Canvas's user id
    name: str = field(default="", compare=False)  # Canvas runs its words together, in small letters

    @property
    def label(self) -> str:
        return f"{names.shown(self.name)} ({self.number})" if self.name else self.number

    def may_be(self, name: str) -> bool:
        """Whether nothing in the two names says that this is somebody else.

        >>> [Uploader(CANVAS, "7", "ilićđorđe").may_be(n) for n in ("Djordje Ilic", "Ana Ilić")]
        [True, False]
        """
        if not self.name or self.system == MOODLE:
            return names.agree(self.name, name)
        words = [re.sub(r"\W", "", word) for word in names.loose(name).split()]
        joined = names.loose(self.name)
        orders = permutations(words) if len(words) <= 6 else []
        return not words or any(names.loose("".join(order)) == joined for order in orders)


@dataclass(frozen=True)
class Upload:
    uploader: Uploader
    late: bool
    part: str  # of the path, which says so


def upload_in(path: str) -> Upload | None:
    """The outermost name counts: those inside it are the pupil's own.

    >>> upload_in("all.zip/Ana Ilić_4701_assignsubmission_file/work.json").uploader
    Uploader(system='Moodle', number='4701', name='Ana Ilić')
    >>> upload_in("all.zip/ilićana_LATE_107_55501_work.json").late
    True
    """
    parts = re.split(r"[/\\]", path)
    for place, part in enumerate(parts, 1):
        part = names.shown(part, 250)
        if found := _MOODLE.match(part):
            name = "" if _NAMELESS.fullmatch(names.loose(found["name"])) else found["name"]
            return Upload(Uploader(MOODLE, found["number"], name), False, part)
        is_file = place == len(parts) or re.search(r"(?i)\.(zip|eml|docx|odt)$", part)
        if is_file and (found := _CANVAS.match(part)):
            uploader = Uploader(CANVAS, found["number"], found["name"] or "")
            return Upload(uploader, bool(found["late"]), part)
    return None
