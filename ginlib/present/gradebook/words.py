"""A gradebook in plain text for a terminal, and the sentences that its page shares."""

from ginlib.course.exercises.skills import Skill
from ginlib.course.gradebook import names
from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.grades import Grades, Mistake
from ginlib.course.gradebook.marking import Entry, MarkCounts
from ginlib.course.gradebook.sheets import LATE
from ginlib.text.catalogue import Phrase, Series, say, say_n

NEVER_RUN = say(
    "A pupil's code is never run here, so it is unchecked, and earns no point yet. To check it, "
    "add the hand-ins or the saved gradebook on the Gradebook page of the course's site."
)


def file_name(file: str) -> str:
    """Its end, which says the most."""
    return names.shown(file if len(file) <= 150 else "…" + file[-150:], 160)


def refusals(book: Gradebook) -> list[Phrase]:
    return [
        say("{file} was not marked. {cause}", file=file_name(each.file), cause=each.cause)
        for each in book.refused.values()
    ]


def read_as(file: str, encoding: str) -> Phrase:
    return say(
        "{file} is not Unicode, and was read as {encoding}. If a name looks wrong, choose "
        "another encoding.",
        file=file_name(file),
        encoding=encoding,
    )


def overview(grades: Grades) -> list[Phrase]:
    lines = [grades.summary]
    if grades.dropped:
        lines.append(say("Dropped questions: {places}.", places=Series((*sorted(grades.dropped),))))
    if n := grades.repeats:
        lines.append(
            say_n("{n} repeated hand-in counts once.", "{n} repeated hand-ins count once.", n)
        )
    if n := len(grades.disputed):
        lines.append(
            say_n(
                "{n} upload has no mark until you say whose work it is.",
                "{n} uploads have no mark until you say whose work they are.",
                n,
            )
        )
    return lines + [
        say(
            'This course has no Python task called "{task}", so its code cannot be checked. Use '
            "the Gradebook page of the course that set it, or drop question {n}.",
            task=id,
            n=place,
        )
        for place, id in grades.task_places.items()
        if id not in grades.tasks
    ]


def unchecked(tally: MarkCounts) -> Phrase | None:
    return say("Unchecked: {n}.", n=tally.unchecked) if tally.unchecked else None


def slow(grades: Grades) -> Phrase:
    return say("Programs that ran out of time, and count as failed: {n}.", n=len(grades.slow))


def origin(upload: Entry) -> Phrase:
    assert upload.uploader
    return say(
        "The uploader is {uploader}, and the name inside is {pupil}.",
        uploader=upload.uploader.label,
        pupil=upload.label,
    )


def dispute(upload: Entry) -> Series:
    shared = [] if upload.misnamed else [say("Somebody else uploaded this pupil's work too.")]
    return Series((origin(upload), *shared), " ")


def topics(grades: Grades) -> list[Skill]:
    """Those that get a column. A single one would only repeat the total."""
    return grades.skills if len(grades.skills) + bool(grades.task_places) > 1 else []


def share(tally: MarkCounts) -> Phrase:
    return say("{right} of {all}", right=tally.right, all=tally.questions)


def pupils_with(grades: Grades, mistake: Mistake) -> Phrase:
    return say_n(
        "{some} of {n} pupil", "{some} of {n} pupils", len(grades.pupils), some=len(mistake.pupils)
    )


def kept_apart(grades: Grades, entry: Entry) -> Phrase:
    file, cause = file_name(entry.file), grades.difference(entry)
    return say("{pupil}, in {file}. {cause}", pupil=entry.label, file=file, cause=cause)


def report(grades: Grades) -> list[object]:
    lines: list[object] = [*overview(grades), *[NEVER_RUN] * bool(grades.to_check)]
    lines += ["", *_table(grades)] if grades.results else []
    sections: list[tuple[Phrase, list[object]]] = [
        (
            say("Common mistakes"),
            [
                Series((e.misconception.title, pupils_with(grades, e)), ": ")
                for e in grades.mistakes
            ],
        ),
        (
            say("For you to check"),
            [
                Series((each.label, each.entry.time, *each.notes), "  ")
                for each in grades.results
                if each.notes
            ],
        ),
        (
            say("Whose work is this?"),
            [
                Series((dispute(e), *[LATE] * e.late, file_name(e.file)), " ")
                for e in grades.disputed
            ],
        ),
        (say("Kept apart"), [kept_apart(grades, each) for each in grades.apart]),
        (say("Left out"), [f"{each.label}  {each.time}" for each in grades.left_out]),
    ]
    for title, items in sections:
        lines += ["", title, *(f"  {item}" for item in items)] if items else []
    return lines


def _table(grades: Grades) -> list[str]:
    rows: list[list[object]] = [[say("Pupil"), say("Right"), say("Wrong"), say("Unanswered")]]
    rows[0] += [skill.title for skill in topics(grades)]
    rows[0] += grades.task_places.values()
    for result in grades.results:
        tally, by_skill = result.tally, (share(result.tally_of(each)) for each in topics(grades))
        label = Series((result.label, *[LATE] * result.entry.late), " ")
        rows.append([label, result.points, tally.wrong, tally.unanswered, *by_skill])
        rows[-1] += [each.words for each in result.programs]
    cells = [list(map(str, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in cells]
