"""A teacher makes an assignment: a tap on a topic, and a tap for the link."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ginlib.course.classroom import documents
from ginlib.course.classroom import saved as shelves
from ginlib.course.classroom.assignment import (
    LONGEST_TITLE,
    MARKINGS,
    Assignment,
    Settings,
    check_own,
    new_id,
    write_assignment,
)
from ginlib.course.classroom.hand_in import now
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import MOST_BYTES, read_exercises
from ginlib.course.exercises.skills import SKILLS, skills
from ginlib.course.house_rules import agreed_rules
from ginlib.present.classroom import parts, sharing
from ginlib.present.classroom.links import assignment_link, pasted_assignment
from ginlib.present.classroom.own_exercise_form import KINDS, OwnExerciseForm
from ginlib.present.classroom.worksheets import VERSIONS, worksheet
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.rules.presets import PAGAT, PRESETS, TITLES, preset_name, title
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, Node, el
from ginlib.text.typed import tidy_name

COUNTS = (3, 5, 8, 10, 12, 15, 20, 30, 40)
_OWN, _HOUSE = "own", "house"
_NOT_KEPT = say("Your assignments cannot be remembered here. Keep each one's link or file.")


class SetWork(Presenter):
    name = "set-work"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.issued, self.drafted = shelves.issued(host.store), shelves.drafted(host.store)
        self.choices, self.form = Settings(), OwnExerciseForm()
        self.made: Assignment | None = None  # on show, ready to share
        self._forgotten: shelves.Issued | None = None
        self._news: Phrase | None = None
        self._sheets: list[Node] = []

    def act(self, message: Mapping[str, Any]) -> None:
        self._news, self._sheets = None, []
        super().act(message)

    # Choosing

    def on_skill(self, slug: str) -> None:
        chosen = set(self.choices.skills) ^ {slug}
        self.choices = replace(self.choices, skills=tuple(s for s in SKILLS if s in chosen))

    def on_title(self, typed: str) -> None:
        self.choices = replace(self.choices, title=tidy_name(typed)[:LONGEST_TITLE].strip())

    def on_count(self, count: str) -> None:
        self.choices = replace(self.choices, count=int(count))

    def on_level(self, level: str) -> None:
        self.choices = replace(self.choices, level=int(level))

    def on_rules(self, name: str) -> None:
        self.choices = replace(
            self.choices, rules=PRESETS.get(name) or self._house_rules() or PAGAT
        )

    def on_hints(self, chosen: str) -> None:
        self.choices = replace(self.choices, hints=chosen == "on")

    def on_marking(self, marking: str) -> None:
        self.choices = replace(self.choices, marking=marking)

    def _house_rules(self) -> Rules | None:
        known = (self.choices.rules, agreed_rules(self.host.store))
        return next((rules for rules in known if rules and not preset_name(rules)), None)

    def on_make(self) -> None:
        if self.made:
            return
        if self.form.preview:
            self.form.preview = None
            raise Unreadable(
                say("Your previewed exercise is not added yet. Add it, or go on without it.")
            )
        assignment = Assignment(id=new_id(), own=self._own(), **self._settled().chosen())
        list(assignment.dealt_to("trial"))  # the teacher hears of rules that leave no question
        self._show(assignment)
        self.drafted.remove(_OWN)

    # The teacher's own exercises

    def _own(self) -> tuple[Exercise, ...]:
        return (self.drafted.get(_OWN) or shelves.Drafted()).exercises

    def _add(self, exercises: Sequence[Exercise]) -> None:
        """One with a known id takes the other's place, so a corrected file can be opened again."""
        own = tuple({each.id: each for each in (*self._own(), *exercises)}.values())
        check_own(own, self.choices.rules)
        self.drafted.put(_OWN, shelves.Drafted(own))
        self._news = say_n(
            "You have {n} exercise of your own.", "You have {n} exercises of your own.", len(own)
        )

    def on_kind(self, kind: str) -> None:
        self.form.choose(kind)

    def _typed_exercise(self, typed: Mapping[str, str]) -> Exercise:
        try:
            return self.form.read(typed, self.choices.rules)
        finally:
            if self.form.fault:
                self.focus(f"field {self.form.fault[0]}")

    def on_preview(self, typed: Mapping[str, str]) -> None:
        self.form.preview = self._typed_exercise(typed)
        self.focus("preview")

    def on_add(self, typed: Mapping[str, str]) -> None:
        self._add([self._typed_exercise(typed)])
        self.form.clear()

    def on_toml(self, files: Sequence[Mapping[str, Any]]) -> None:
        for upload in ui.uploads(files):
            self._add(read_exercises(upload.content(), upload.name))

    def on_drop(self, id: str) -> None:
        self.drafted.put(_OWN, shelves.Drafted(tuple(e for e in self._own() if e.id != id)))

    def on_save_own(self) -> None:
        self.download("my-exercises.toml", documents.write_exercises(self._own()), "text/plain")

    # Sharing

    def _show(self, assignment: Assignment) -> None:
        known = self.issued.get(assignment.id)
        time = known.time if known else now().isoformat()
        self.issued.put(assignment.id, shelves.Issued(assignment, time))
        self.made = assignment
        self.focus("prompt")

    def on_show(self, id: str) -> None:
        if found := self.issued.get(id):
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

    def on_print(self, key: bool, typed: Mapping[str, str]) -> None:
        if self.made:
            versions = VERSIONS[: int(typed["versions"])]
            self._sheets = [worksheet(self.made, version, key=key) for version in versions]
            self.print_part()

    def on_new(self) -> None:
        self.made, self.choices = None, replace(self.choices, title="", skills=())
        self.focus("prompt")

    def on_change(self) -> None:
        """It becomes another assignment, since pupils may already have this one's link."""
        if not (made := self.made):
            return
        if made.own:
            self._add(made.own)
        typed = "" if made.title == _default_title(made.skills) else made.title
        restored: dict[str, Any] = {"title": typed, "count": made.count or Settings.count}
        self.choices = Settings(**made.chosen() | restored)
        self.made, self._news = None, say("Your changes will make a new link. The old one stays.")
        self.focus("prompt")

    def on_forget(self) -> None:
        if self.made:
            self._forgotten = self.issued.get(self.made.id)
            self.issued.remove(self.made.id)
            self.on_new()
            self._news = say("It is off your list. Its link still works.")

    def on_restore(self) -> None:
        if forgotten := self._forgotten:
            self.issued.put(forgotten.assignment.id, forgotten)
            self._forgotten = None

    # Drawing

    def body(self) -> Child:
        if self.made:
            screen = sharing.screen(self.host, self.made, self.status(self._news), self._sheets)
        else:
            screen = self._choosing()
        troubles = self.issued.troubles() or self.drafted.troubles()
        return [screen, parts.warnings(_NOT_KEPT if self.host.store.trouble else None, *troubles)]

    def _choosing(self) -> Child:
        topics = [
            ui.button(
                each.title, do("skill", each.slug), aria_pressed=each.slug in self.choices.skills
            )
            for each in skills()
        ]
        own = say("Your own exercises ({n})", n=len(self._own()))
        undo = ui.button(say("Put it back"), do("restore")) if self._forgotten else None
        return [
            parts.headline(say("Choose one topic or more.")),
            el("div", topics, class_="gin-tiles", role="group", aria_label=say("Topics")),
            ui.drawer(say("Questions, level, rules and marking"), self._options()),
            ui.drawer(own, self._own_exercises()).having(data_key="own"),
            self.status(self._news or self._so_far()),
            ui.buttons(ui.button(say("Make the link"), do("make"), main=True), undo),
            self._earlier(),
            ui.drawer(say("Open an assignment made elsewhere"), parts.opener()),
        ]

    def _settled(self) -> Settings:
        """Each topic gets a question."""
        chosen = self.choices
        count = max(chosen.count, len(chosen.skills)) if chosen.skills else 0
        return replace(chosen, title=chosen.title or _default_title(chosen.skills), count=count)

    def _so_far(self) -> Phrase:
        length = self._settled().count + len(self._own())
        return sharing.described(self.choices, length or self.choices.count)

    def _options(self) -> Node:
        chosen = self.choices
        counts = {str(count): count for count in sorted({*COUNTS, chosen.count})}
        rule_sets = dict(TITLES) | ({_HOUSE: say("House rules")} if self._house_rules() else {})
        hints = {"on": say("On"), "off": say("Off")}
        named = {"maxlength": LONGEST_TITLE, "data_do": do("title")}
        return el(
            "div",
            ui.text_field(say("Title (optional)"), "title", chosen.title, **named),
            ui.choice(say("Questions"), counts, str(chosen.count), do("count")),
            ui.choice(say("Level"), parts.LEVELS, str(chosen.level), do("level")),
            ui.choice(say("Rules"), rule_sets, preset_name(chosen.rules) or _HOUSE, do("rules")),
            ui.choice(say("Hints"), hints, "on" if chosen.hints else "off", do("hints")),
            ui.choice(say("Marking"), MARKINGS, chosen.marking, do("marking")),
            class_="gin-form gin-options",
        )

    def _own_exercises(self) -> Child:
        own = self._own()
        return [
            self.form.draw(self.choices.rules),
            ui.buttons(
                ui.file_button(say("Add from a TOML file"), do("toml"), most_bytes=MOST_BYTES),
                ui.button(say("Save yours as a TOML file"), do("save_own")) if own else None,
            ),
            [_own_exercise(place, exercise) for place, exercise in enumerate(own, 1)],
        ]

    def _earlier(self) -> Node | None:
        newest_first = sorted(self.issued.all().values(), key=lambda each: each.time, reverse=True)
        tiles = [
            parts.tile(
                each.assignment.title,
                [parts.summary(each.assignment), each.time[:10]],
                do("show", each.assignment.id),
            )
            for each in newest_first
        ]
        return parts.shelf(say("Your assignments"), tiles)


def _default_title(slugs: Sequence[str]) -> str:
    titles = Series(tuple(SKILLS[slug].title for slug in slugs))
    return str(titles if 0 < len(slugs) <= 3 else say("Gin Rummy"))[:LONGEST_TITLE]


def _own_exercise(place: int, exercise: Exercise) -> Node:
    kind = KINDS[exercise.kind][0] if exercise.kind in KINDS else exercise.kind
    label = say("{n}. {kind} ({rules})", n=place, kind=kind, rules=title(exercise.rules))
    remove = ui.buttons(ui.button(say("Remove exercise {n}", n=place), do("drop", exercise.id)))
    return ui.drawer(label, exercise.draw_key(), remove).having(data_key=exercise.id)
