"""An answer that is half made, as it is stored so that a reload or another question leaves it."""

from dataclasses import dataclass, field

from ginlib.course.exercises.answers import Answer, Form
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT
from ginlib.storage.saved import Saved
from ginlib.storage.store import Store


@dataclass(frozen=True)
class Draft:
    question: str  # which one it is for: the next question may use the same key
    picked: Answer = field(default_factory=Answer)  # the cards, groups and choice
    typed: tuple[str, ...] = ()  # each field's text

    def fits(self, form: Form) -> bool:
        """A later edition of the book may have changed the exercise."""
        cards = [card for group in (self.picked.cards, *self.picked.melds) for card in group]
        return (
            len(set(cards) & set(form.cards)) == len(cards)
            and self.picked.choice in ("", *form.choices)
            and len(self.typed) == len(form.numbers)
        )

    def values(self) -> Values:
        return {"question": self.question, "picked": self.picked.values(), "typed": self.typed}

    @classmethod
    def read(cls, values: Values) -> "Draft":
        return cls(
            DRAFT.field(values, "question", str),
            Answer.from_values(values["picked"]),
            tuple(map(str, DRAFT.field(values, "typed", list))),
        )


def typed_fields(values: Values) -> dict[str, str]:
    """A form's texts by name, as any draft stores them."""
    return {name: DRAFT.field(values, name, str) for name, _ in values.items()}


def answer_drafts(store: Store) -> Saved[Draft]:
    return Saved(store, DRAFT, Draft.read, Draft.values)
