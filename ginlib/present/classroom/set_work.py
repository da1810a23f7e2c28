"""A teacher makes an assignment: a tap on a topic, and a tap for the link."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from ginlib.course.classroom import documents, saved
from ginlib.course.classroom.assignment import (
    LONGEST_TITLE,
    MARKINGS,
    Assignment,
    Settings,
    new_id,
    write_assignment,
)
from ginlib.course.classroom.hand_in import local_time, now
from ginlib.course.classroom.saved import FORM, ISSUED_LIST, OWN, REMOVED, Issued, SetWorkForm
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import MOST_BYTES, read_exercises, read_toml
from ginlib.course.exercises.skills import SKILLS, skills
from ginlib.course.python_track.tasks import TASKS
from ginlib.present.classroom import parts, sharing
from ginlib.present.classroom.links import assignment_link, pasted_assignment
from ginlib.present.classroom.own_exercise_form import KINDS, OwnExerciseForm, as_typed, filled_in
from ginlib.present.classroom.own_exercises import OwnExercises
from ginlib.present.classroom.school import offer, package
from ginlib.present.classroom.worksheets import VERSIONS, worksheet
from ginlib.present.core import controls as ui
from ginlib.present.core.keeping import warnings
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.core.rule_controls import chosen_rules, rules_choice
from ginlib.present.exercises.results import section
from ginlib.rules.presets import title
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.errors import GinError, Unreadable
from ginlib.text.markup import Child, Node, el
from ginlib.text.typed import tidy_name

COUNTS = (3, 5, 8, 10, 12, 15, 20, 30, 40)
_NOT_KEPT = say("Your assignments cannot be remembered here. Keep each one's link or file.")
_NOT_KEPT_YET = say(
    "This device is not saving your work. Make the link before you leave this page."
)


class SetWork(Presenter):
    name = "set-work"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.issued, self.forms = saved.issued(host.store), saved.set_work_form(host.store)
        self.own, self.own_form = OwnExercises(host.store, self.forms), OwnExerciseForm()
        self.made: Assignment | None = None  # on show, ready to share
        self._news: Phrase | None = None
        self._just_removed = False
        self._sheets: list[Node] = []

    def act(self, message: Mapping[str, Any]) -> None:
        self._news, self._just_removed, self._sheets = None, False, []
        super().act(message)

    # Choosing

    @property
    def form(self) -> SetWorkForm:
        return self.forms.get(FORM) or SetWorkForm()

    @property
    def choices(self) -> Settings:
        return self.form.choices

    def _fill(self, **changes: Any) -> None:
        self.forms.put(FORM, replace(self.form, **changes))

    def _choose(self, **changes: Any) -> None:
        self._fill(choices=replace(self.choices, **changes))

    def on_skill(self, slug: str) -> None:
        chosen = set(self.choices.skills) ^ {slug}
        self._choose(skills=tuple(each for each in SKILLS if each in chosen))

    def on_task(self, id: str) -> None:
        chosen = set(self.choices.tasks) ^ {id}
        self._choose(tasks=tuple(each for each in TASKS if each in chosen))

    def on_title(self, typed: Mapping[str, str]) -> None:
        self._choose(title=typed["title"])

    def on_count(self, count: str) -> None:
        self._choose(count=int(count))

    def on_level(self, level: str) -> None:
        self._choose(level=int(level))

    def on_rules(self, key: str) -> None:
        self._choose(rules=chosen_rules(key))

    def on_hints(self, chosen: str) -> None:
        self._choose(hints=chosen == "on")

    def on_marking(self, marking: str) -> None:
        self._choose(marking=marking)

    def on_make(self) -> None:
        if self.made:
            return
        typed = [self._exercise_not_added()] if filled_in(self.form) else []
        chosen = self._settled().chosen()
        assignment = Assignment(
            id=new_id(), own=self.own.all(*typed), distinct=bool(chosen["count"]), **chosen
        )
        list(assignment.dealt_to("trial"))  # the teacher hears of rules that leave no question
        self._show(assignment)
        self._empty_form()
        if typed:
            self.on_clear()
            self._news = say("The exercise that you had typed is in it too.")

    def _empty_form(self) -> None:
        """The level, the rules and the marking stay: they are the class's."""
        self.own.clear()
        self._choose(title="", skills=(), tasks=())
        self._fill(changing="")

    def _set_aside(self) -> None:
        """Empty the form. Own exercises that are in no assignment can be put back."""
        if filled_in(self.form):
            with suppress(GinError):  # an unfinished one stays in its fields, and stops the link
                typed = self.own_form.read(self.form)
                self.own.add([typed], [typed.id])
                self.on_clear()
        changed = self.issued.all(ISSUED_LIST).get(ISSUED_LIST + self.form.changing)
        safe = [each.values() for each in changed.assignment.own] if changed else []
        if self.own.remove({each.id for each in self.own.all() if each.values() not in safe}):
            self._news = say("Your exercises that were in no link yet are now under “Removed”.")
        self._empty_form()

    def _exercise_not_added(self) -> Exercise:
        try:
            return self._typed_exercise()
        except GinError as error:
            raise Unreadable(
                say(
                    "Your own exercise is not finished. Mend it, or empty its fields. {cause}",
                    cause=error.phrase,
                )
            ) from None

    # The teacher's own exercises

    def _add(self, exercises: Sequence[Exercise], following: Collection[str]) -> None:
        self.own.add(exercises, following)
        self._count_own()

    def _count_own(self) -> None:
        self._news = say_n(
            "You have {n} exercise of your own.",
            "You have {n} exercises of your own.",
            len(self.own.all()),
        )

    def on_kind(self, kind: str) -> None:
        self._fill(kind=kind)
        self.own_form.preview = self.own_form.fault = None

    def on_type(self, typed: Mapping[str, str]) -> None:
        self._fill(typed={**self.form.typed, **typed})
        self.own_form.preview = None

    def on_clear(self) -> None:
        self._fill(typed={})
        self.own_form.clear()

    def _typed_exercise(self) -> Exercise:
        try:
            return self.own_form.read(self.form)
        finally:
            if self.own_form.fault:
                self.focus(f"field {self.own_form.fault[0]}")

    def on_preview(self, typed: Mapping[str, str]) -> None:
        self.on_type(typed)
        self.own_form.preview = self._typed_exercise()
        self.focus("preview")

    def on_add(self, typed: Mapping[str, str]) -> None:
        self.on_type(typed)
        exercise = self._typed_exercise()
        self._add([exercise], [exercise.id])
        self.on_clear()

    def on_toml(self, files: Sequence[Mapping[str, Any]]) -> None:
        for upload in ui.uploads(files):
            exercises = read_exercises(upload.content(), upload.name)
            tables = zip(exercises, read_toml(upload.content())["exercise"], strict=True)
            self._add(exercises, [each.id for each, table in tables if "rules" not in table])

    def on_drop(self, id: str) -> None:
        if self.own.remove([id]):
            self._news, self._just_removed = say("The exercise is now under “Removed”."), True

    def on_edit(self, id: str) -> None:
        for each in self.own.all():
            if each.id == id and (typed := self._editable(each)):
                self.own.remove([id])
                self.own_form.clear()
                self._fill(kind=each.kind, typed=typed)
                self.focus(f"field {KINDS[each.kind][1][0]}")

    def _editable(self, exercise: Exercise) -> dict[str, str] | None:
        """Not while another is in the fields."""
        free = self.own.follows(exercise) and not filled_in(self.form)
        return as_typed(exercise) if free else None

    def on_restore_own(self, id: str) -> None:
        self.own.restore(id)
        self._count_own()

    def on_save_own(self) -> None:
        text = documents.write_exercises(self.own.all(), self.form.following)
        self.download("my-exercises.toml", text, "text/plain")

    # Sharing

    def _show(self, assignment: Assignment) -> None:
        key = ISSUED_LIST + assignment.id
        known = self.issued.get(key) or self.issued.get(REMOVED + key)
        self.issued.put(key, Issued(assignment, known.time if known else now().isoformat()))
        self.issued.remove(REMOVED + key)
        self.made = assignment
        self.focus("prompt")

    def on_show(self, id: str) -> None:
        if found := self.issued.get(ISSUED_LIST + id):
            self._show(found.assignment)

    def on_paste(self, typed: Mapping[str, str]) -> None:
        self._show(pasted_assignment(typed["link"]))

    def on_file(self, files: Sequence[Mapping[str, Any]]) -> None:
        if assignment := parts.uploaded_assignment(files):
            self._show(assignment)

    def on_copy(self) -> None:
        if self.made:
            self.copy(
                assignment_link(self.host, self.made),
                say("Copied. Paste the link into a message to your class."),
            )

    def on_save(self) -> None:
        if self.made:
            self.download(self.made.file_name, write_assignment(self.made))

    def on_package(self) -> None:
        if self.made and not offer.no_package(self.host, self.made):
            data = package.package(self.made, assignment_link(self.host, self.made))
            self.download(package.file_name(self.made), data, "application/zip")

    def on_print(self, key: bool, typed: Mapping[str, str]) -> None:
        if self.made:
            versions = VERSIONS[: int(typed["versions"])]
            self._sheets = [worksheet(self.made, version, key=key) for version in versions]
            self.print_part()

    def on_new(self) -> None:
        if self.form.changing:
            self._set_aside()
        self.made = None
        self.focus("prompt")

    def on_change(self) -> None:
        """It becomes another assignment, since pupils may already have this one's link."""
        if not (made := self.made):
            return
        self._set_aside()
        typed = "" if made.title == _default_title(made) else made.title
        restored: dict[str, Any] = {"title": typed, "count": made.count or Settings.count}
        self._choose(**made.chosen() | restored)
        self.own.add(made.own, [each.id for each in made.own if each.rules == made.rules])
        self._fill(changing=made.id)
        self.made = None
        self.focus("prompt")

    def _move(self, key: str, to: str) -> None:
        if found := self.issued.get(key):
            self.issued.put(to, found)
            self.issued.remove(key)

    def on_forget(self) -> None:
        if self.made:
            self._move(key := ISSUED_LIST + self.made.id, to=REMOVED + key)
            self.on_new()
            self._news = say("It is off your list. Its link still works.")
            self._just_removed = True

    def on_restore(self, id: str) -> None:
        self._move(REMOVED + ISSUED_LIST + id, to=ISSUED_LIST + id)

    # Drawing

    def body(self) -> Child:
        if self.made:
            screen = sharing.screen(self.host, self.made, self.status(self._news), self._sheets)
        else:
            screen = self._choosing()
        not_kept = _NOT_KEPT if self.made else _NOT_KEPT_YET
        return [
            screen,
            warnings(
                not_kept if self.host.store.trouble else None,
                *self.issued.troubles(ISSUED_LIST),
                *self.own.drafted.troubles(OWN),
                *self.forms.troubles(FORM),
            ),
        ]

    def _choosing(self) -> Child:
        chosen = self.choices.skills
        topics = [
            ui.button(each.title, do("skill", each.slug), aria_pressed=each.slug in chosen)
            for each in skills()
        ]
        own = say("Your own exercises ({n})", n=len(self.own.all()))
        changing = say("Your changes will make a new link. The old one stays.")
        return [
            parts.headline(say("Choose one topic or more.")),
            el("div", topics, class_="gin-tiles", role="group", aria_label=say("Topics")),
            self._tasks(),
            ui.drawer(say("Questions, level, rules and marking"), self._options()),
            ui.drawer(own, self._own_exercises(), start_open=bool(filled_in(self.form))).having(
                data_key="own"
            ),
            self.status(self._news or self._so_far(), changing if self.form.changing else None),
            warnings(*self.own.other_rules()),
            ui.buttons(
                ui.button(say("Make the link"), do("make"), main=True),
                ui.button(say("New assignment"), do("new")) if self.form.changing else None,
            ),
            self._earlier(),
            self._removed(),
            ui.drawer(say("Open an assignment made elsewhere"), parts.opener()),
        ]

    def _settled(self) -> Settings:
        """Each topic gets a question."""
        chosen = self.choices
        count = max(chosen.count, len(chosen.skills)) if chosen.skills else 0
        named = tidy_name(chosen.title)[:LONGEST_TITLE].strip()
        return replace(chosen, title=named or _default_title(chosen), count=count)

    def _so_far(self) -> Series:
        own = len(self.own.all()) + bool(filled_in(self.form))
        dealt = (
            self._settled().count
            if own or self.choices.tasks or self.choices.skills
            else self.choices.count
        )
        return sharing.described(self.choices, dealt, own)

    def _tasks(self) -> Node:
        chosen = self.choices.tasks
        tasks = [
            ui.button(_task_name(id), do("task", id), aria_pressed=id in chosen, translate="no")
            for id in TASKS
        ]
        label = say("Python tasks")
        how = say("Pupils write these functions, after any questions. Each is worth one mark.")
        group = el("div", tasks, class_="gin-tiles gin-tasks", role="group", aria_label=label)
        return ui.drawer(label, ui.note(how), group, start_open=bool(chosen))

    def _options(self) -> Node:
        chosen = self.choices
        counts = {str(count): count for count in sorted({*COUNTS, chosen.count})}
        hints = {"on": say("On"), "off": say("Off")}
        return ui.form(
            do("title"),
            ui.text_field(say("Title (optional)"), "title", chosen.title, maxlength=LONGEST_TITLE),
            ui.choice(say("Questions"), counts, str(chosen.count), do("count")),
            ui.choice(say("Level"), parts.LEVELS, str(chosen.level), do("level")),
            rules_choice(self.host.store, chosen.rules, label=say("Rules")),
            ui.choice(say("Hints"), hints, "on" if chosen.hints else "off", do("hints")),
            ui.choice(say("Marking"), MARKINGS, chosen.marking, do("marking")),
            typing=do("title"),
        ).having(class_="gin-form gin-options")

    def _own_exercises(self) -> Child:
        own = self.own.all()
        return [
            self.own_form.draw(self.form),
            ui.buttons(
                ui.file_button(say("Add from a TOML file"), do("toml"), most_bytes=MOST_BYTES),
                ui.button(say("Save yours as a TOML file"), do("save_own")) if own else None,
            ),
            [self._own_exercise(place, exercise) for place, exercise in enumerate(own, 1)],
        ]

    def _own_exercise(self, place: int, exercise: Exercise) -> Node:
        kind = KINDS[exercise.kind][0] if exercise.kind in KINDS else exercise.kind
        label = say("{n}. {kind} ({rules})", n=place, kind=kind, rules=title(exercise.rules))
        edit = ui.button(say("Change exercise {n}", n=place), do("edit", exercise.id))
        remove = ui.button(say("Remove exercise {n}", n=place), do("drop", exercise.id))
        actions = ui.buttons(edit if self._editable(exercise) else None, remove)
        return ui.drawer(label, exercise.draw_key(), actions).having(data_key=exercise.id)

    def _newest_first(self, prefix: str) -> list[Issued]:
        return sorted(self.issued.all(prefix).values(), key=lambda each: each.time, reverse=True)

    def _earlier(self) -> Node | None:
        tiles = [
            parts.tile(each.assignment.title, _about(each), do("show", each.assignment.id))
            for each in self._newest_first(ISSUED_LIST)
        ]
        return section(say("Your assignments"), parts.tiles(tiles)) if tiles else None

    def _removed(self) -> Node | None:
        back = say("Put it back")
        tiles = [
            parts.tile(back, [each.prompt, each.values().get("cards")], do("restore_own", each.id))
            for each in self.own.removed()
        ] + [
            parts.tile(
                back, [each.assignment.title, *_about(each)], do("restore", each.assignment.id)
            )
            for each in self._newest_first(REMOVED + ISSUED_LIST)
        ]
        drawer = ui.drawer(say("Removed"), parts.tiles(tiles), start_open=self._just_removed)
        return drawer if tiles else None


def _about(issued: Issued) -> list[object]:
    """All that can tell two on one topic apart. Worksheets and hand-ins' names have the id too."""
    work, time = issued.assignment, issued.time[:10]
    with suppress(ValueError):
        time = local_time(datetime.fromisoformat(issued.time))
    return [sharing.described(work, work.count, len(work.own)), f"{time} ({work.id})"]


def _task_name(id: str) -> str:
    return id.replace("-", "_")


def _default_title(chosen: Settings) -> str:
    titles: list[object] = [SKILLS[slug].title for slug in chosen.skills]
    if chosen.tasks:
        named = not titles and len(chosen.tasks) <= 3
        titles.append(f"Python: {', '.join(map(_task_name, chosen.tasks))}" if named else "Python")
    return str(Series(tuple(titles)) if 0 < len(titles) <= 3 else say("Gin Rummy"))[:LONGEST_TITLE]
