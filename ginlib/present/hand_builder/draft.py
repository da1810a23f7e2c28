"""The hand being built on Score my hand, which a reload or somebody's link must not lose."""

from dataclasses import dataclass

from ginlib.present.hand_builder.layout import Layout
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT

KEY = "unfinished.score-my-hand"
UNDO_STEPS_STORED = 20


@dataclass(frozen=True)
class Draft:
    layout: Layout
    history: tuple[Layout, ...]
    typed: str | None

    def values(self) -> Values:
        history = [layout.as_link() for layout in self.history[-UNDO_STEPS_STORED:]]
        return {"layout": self.layout.as_link(), "history": history, "typed": self.typed}

    @classmethod
    def read(cls, values: Values) -> "Draft":
        return cls(
            Layout.from_link(values["layout"]),
            tuple(map(Layout.from_link, DRAFT.field(values, "history", list))),
            None if values["typed"] is None else DRAFT.field(values, "typed", str),
        )
