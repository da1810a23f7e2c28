"""The form on which a teacher writes an exercise. A TOML file can hold every other kind too."""

from zlib import crc32

from ginlib.course.classroom.documents import write_json
from ginlib.course.classroom.saved import SetWorkForm
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.fields import BadField
from ginlib.course.exercises.question import kind_named
from ginlib.present.classroom.parts import text_area
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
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


def _kind(form: SetWorkForm) -> str:
    return form.kind if form.kind in KINDS else next(iter(KINDS))


def _fields(form: SetWorkForm) -> list[str]:
    kind = _kind(form)
    upcard = form.choices.rules.needs_upcard and kind_named(kind).needs_upcard
    return [*KINDS[kind][1], *(["first_upcard"] if upcard else []), "prompt", "hints", "moral"]


def filled_in(form: SetWorkForm) -> dict[str, str]:
    """What the fields on show hold."""
    return {name: text for name in _fields(form) if (text := form.typed.get(name, "").strip())}


def as_typed(exercise: Exercise) -> dict[str, str] | None:
    """The fields of an exercise that was made on this form."""
    if not (exercise.id.startswith("own-") and exercise.kind in KINDS):
        return None
    values = exercise.values()
    values["hints"] = "\n".join(values.get("hints", ()))
    return {name: str(values[name]) for name in LABELS if values.get(name)}


class OwnExerciseForm:
    """What is typed is stored. This holds only what came of reading it."""

    def __init__(self) -> None:
        self.preview: Exercise | None = None
        self.fault: tuple[str, Phrase] | None = None  # the field, and what is wrong with it
        self._cleared = 0

    def clear(self) -> None:
        self.preview, self.fault, self._cleared = None, None, self._cleared + 1

    def read(self, form: SetWorkForm) -> Exercise:
        kind, rules = _kind(form), form.choices.rules
        fields: dict[str, object] = {**filled_in(form)}
        if "hints" in fields:
            fields["hints"] = [line for line in form.typed["hints"].splitlines() if line.strip()]
        id = f"own-{crc32(write_json([kind, fields]).encode()):08x}"
        self.preview = self.fault = None
        try:
            return Exercise({"id": id, "kind": kind, "rules": rules, **fields})
        except BadField as error:
            self.fault = error.field, error.cause
            label = LABELS.get(error.field, error.field)
            raise Unreadable(say("{field}: {cause}", field=label, cause=error.cause)) from None

    def draw(self, form: SetWorkForm) -> Child:
        kinds = {kind: label for kind, (label, _) in KINDS.items()}
        preview = ui.submit(say("Preview"), main=False).having(data_do=do("preview"))
        return [
            ui.choice(say("Kind of question"), kinds, _kind(form), do("kind")),
            ui.note(_HOW),
            ui.stacked_form(
                do("add"),
                [self._field(name, form.typed.get(name, "")) for name in _fields(form)],
                preview,
                ui.submit(say("Add this exercise")),
                typing=do("type"),
            ).having(data_key=f"own {self._cleared}"),
            ui.aside(ui.button(say("Empty these fields"), do("clear")))
            if filled_in(form)
            else None,
            el("div", self.preview.draw_key(), data_key="preview") if self.preview else None,
        ]

    def _field(self, name: str, text: str) -> Child:
        cause = self.fault[1] if self.fault and self.fault[0] == name else None
        draw = text_area if name == "hints" else ui.text_field
        field = draw(LABELS[name], name, text, aria_invalid=bool(cause), data_key=f"field {name}")
        fault = el("span", str(cause), class_="gin-trouble") if cause else None
        return el("label", field.children, fault, class_="gin-field", data_key=f"label {name}")
