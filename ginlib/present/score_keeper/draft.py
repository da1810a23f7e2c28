"""What is typed but not yet on the sheet. A phone may reload the page at any moment."""

from dataclasses import dataclass, field, replace

from ginlib.course.exercises.drafts import typed_fields
from ginlib.present.score_keeper.ending_form import NOBODY, EndingForm
from ginlib.rules.cards import Card
from ginlib.rules.scoring import PLAYERS
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT

KEY = "unfinished.score-sheet"


@dataclass
class Correction:
    was: EndingForm  # the deal as the sheet had it
    form: EndingForm

    @property
    def begun(self) -> bool:
        filled = {name: text for name, text in self.form.typed.items() if text}
        retyped = any(self.was.typed.get(name) != text for name, text in filled.items())
        return retyped or replace(self.form, typed=self.was.typed) != self.was


@dataclass
class Draft:
    next_deal: EndingForm = field(default_factory=EndingForm)
    corrections: dict[int, Correction] = field(default_factory=dict)  # by the deal's index
    correcting: int | None = None  # which of those is on show
    sheet: str = ""  # the key of the sheet that they correct
    names: dict[str, str] = field(default_factory=dict)  # by field, until it is left

    @property
    def form(self) -> EndingForm:
        return self.next_deal if self.correcting is None else self.corrections[self.correcting].form

    def values(self) -> Values:
        corrections = {
            index: [vars(each.was), vars(each.form)] for index, each in self.corrections.items()
        }
        return vars(self) | {"next_deal": vars(self.next_deal), "corrections": corrections}

    @classmethod
    def read(cls, values: Values) -> "Draft":
        corrections = {
            int(index): Correction(_form(was), _form(form))
            for index, (was, form) in values["corrections"].items()
        }
        correcting = (
            None if values["correcting"] is None else DRAFT.field(values, "correcting", int)
        )
        return cls(
            _form(values["next_deal"]),
            corrections,
            correcting if correcting in corrections else None,
            DRAFT.field(values, "sheet", str),
            typed_fields(values["names"]),
        )


def _form(values: Values) -> EndingForm:
    knocker = None if values["knocker"] is None else DRAFT.field(values, "knocker", int)
    if knocker not in (None, *PLAYERS, NOBODY):
        raise DRAFT.damaged("knocker")
    return EndingForm(
        knocker,
        DRAFT.field(values, "big_gin", bool),
        DRAFT.field(values, "by_hands", bool),
        typed_fields(values["typed"]),
        None if values["upcard"] is None else Card(values["upcard"]),
    )
