"""An unfinished round of a drill, as it is stored so that a reload carries on."""

import json
from dataclasses import dataclass

from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.text.errors import GinError

VERSION = 1
_FIELDS = {"asked": str, "seed": str, "level": int, "since": int, "shown": int}


@dataclass(frozen=True)
class KeptRound:
    asked: str  # a skill or a misconception
    seed: str
    level: int
    rules: Rules
    since: int  # the round's events are later than this
    shown: int  # and those of the open question, later than this
    results: tuple[bool, ...] = ()

    def text(self) -> str:
        return json.dumps({"version": VERSION, **vars(self), "rules": self.rules.values()})

    @classmethod
    def read(cls, text: str | None) -> "KeptRound | None":
        """`None` for what cannot be read. No answer is lost by that: the journal has them all."""
        try:
            values = json.loads(text or "")
            sound = all(type(values[name]) is kind for name, kind in _FIELDS.items())
            if not sound or values["version"] != VERSION:
                return None
            return cls(
                **{name: values[name] for name in _FIELDS},
                rules=rules_of(values["rules"]),
                results=tuple(result is True for result in values["results"]),
            )
        except (ValueError, LookupError, TypeError, RecursionError, GinError):
            return None
