"""The form on which a teacher writes an exercise. A TOML file can hold every other kind too."""

from collections.abc import Mapping
from zlib import crc32

from ginlib.course.classroom.documents import write_json
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.fields import BadField
from ginlib.course.exercises.question import kind_named
from ginlib.present.classroom.parts import text_area
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase, say, say_as
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, el

KINDS = {
    "count-deadwood": (say("Count the deadwood"), ("cards",)),
    "is-meld": (say("Is it a meld?"), ("cards",)),
    "why-not-meld": (say("Why is it no meld?"), ("cards",)),
    "find-meld": (say("Find a meld"), ("cards",)),
    "complete-meld": (say("Complete a meld"), ("held", "cards")),
    "add-values": (say("Add up the values"), ("cards",)),
    "arrange": (say("Arrange the hand"), ("cards",)),
    "take-upcard": (say("Take the upcard?"), ("cards", "upcard")),
    "discard": (say("Pick the discard"), ("cards", "taken")),
    "may-knock": (say("May you knock?"), ("cards", "taken")),
    "lay-off": (say_as("kind of question", "Lay off"), ("knocker", "defender")),
    "score-showdown": (say("Score the showdown"), ("knocker", "defender")),
}
LABELS = {
    "cards": say("Cards"),
    "held": say("Cards already held"),
    "upcard": say("Upcard"),
    "taken": say("Card just taken (optional)"),
    "knocker": say("Knocker's cards"),
    "defender": say("Defender's cards"),
    "first_upcard": say("First upcard of the deal"),
    "prompt": say("Your question (optional)"),
    "hints": say("Hints, one a line (optional)"),
    "moral": say("Shown with the solution (optional)"),
}
_HOW = say(
    "Type cards as 7H 10S KD, or in words, as king of diamonds. The answer is worked out for you."
)


class OwnExerciseForm:
    def __init__(self) -> None:
        self.kind = next(iter(KINDS))
        self.preview: Exercise | None = None
        self.fault: tuple[str, Phrase] | None = None  # the field, and what is wrong with it
        self._cleared = 0

    def _fields(self, rules: Rules) -> list[str]:
        upcard = (
            ["first_upcard"] if rules.needs_upcard and kind_named(self.kind).needs_upcard else []
        )
        return [*KINDS[self.kind][1], *upcard, "prompt", "hints", "moral"]

    def choose(self, kind: str) -> None:
        if kind in KINDS:
            self.kind, self.preview, self.fault = kind, None, None

    def clear(self) -> None:
        self.preview, self._cleared = None, self._cleared + 1

    def read(self, typed: Mapping[str, str], rules: Rules) -> Exercise:
        fields: dict[str, object] = {
            name: text for name in self._fields(rules) if (text := typed.get(name, "").strip())
        }
        if "hints" in fields:
            fields["hints"] = [line for line in typed["hints"].splitlines() if line.strip()]
        id = f"own-{crc32(write_json([self.kind, fields, rules.values()]).encode()):08x}"
        self.preview = self.fault = None
        try:
            return Exercise({"id": id, "kind": self.kind, "rules": rules, **fields})
        except BadField as error:
            self.fault = error.field, error.cause
            label = LABELS.get(error.field, error.field)
            raise Unreadable(say("{field}: {cause}", field=label, cause=error.cause)) from None

    def draw(self, rules: Rules) -> Child:
        kinds = {kind: label for kind, (label, _) in KINDS.items()}
        preview = ui.submit(say("Preview"), main=False).having(data_do=do("preview"))
        return [
            ui.choice(say("Kind of question"), kinds, self.kind, do("kind")),
            ui.note(_HOW),
            ui.stacked_form(
                do("add"),
                map(self._field, self._fields(rules)),
                preview,
                ui.submit(say("Add this exercise")),
            ).having(data_key=f"own {self._cleared}"),
            el("div", self.preview.draw_key(), data_key="preview") if self.preview else None,
        ]

    def _field(self, name: str) -> Child:
        cause = self.fault[1] if self.fault and self.fault[0] == name else None
        draw = text_area if name == "hints" else ui.text_field
        field = draw(LABELS[name], name, aria_invalid=bool(cause), data_key=f"field {name}")
        fault = el("span", str(cause), class_="gin-trouble") if cause else None
        return el("label", field.children, fault, class_="gin-field", data_key=f"label {name}")
