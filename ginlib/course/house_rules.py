"""The rules that two players have agreed on this device, for wherever a rule set is chosen."""

from dataclasses import dataclass

from ginlib.rules.presets import PAGAT, PRESETS, SOURCES, preset_name
from ginlib.rules.rule_set import Rules
from ginlib.storage.format import Values
from ginlib.storage.formats import HOUSE_RULES
from ginlib.storage.saved import Saved
from ginlib.storage.store import Store

KEY = "house-rules"
EARLIER_KEY = "house-rules.earlier"  # the answers that a link or a preset replaced


@dataclass(frozen=True)
class Agreement:
    rules: Rules = PAGAT
    start: str = "pagat"  # the preset that the answers began from

    @property
    def assumed(self) -> list[str]:
        """The fields that still hold a value which the preset only assumes."""
        preset = PRESETS[self.start]
        return [
            field
            for field, source in SOURCES[self.start].items()
            if source.assumed and getattr(self.rules, field) == getattr(preset, field)
        ]

    @classmethod
    def of(cls, rules: Rules, start: object) -> "Agreement":
        known = isinstance(start, str) and start in PRESETS
        return cls(rules, str(start) if known else preset_name(rules) or "pagat")

    @classmethod
    def from_values(cls, values: Values) -> "Agreement":
        return cls.of(Rules.from_values(HOUSE_RULES.field(values, "rules", dict)), values["start"])

    def values(self) -> Values:
        return {"start": self.start, "rules": self.rules.values()}


def saved_agreements(store: Store) -> Saved[Agreement]:
    return Saved(store, HOUSE_RULES, Agreement.from_values, Agreement.values)


def agreed_rules(store: Store) -> Rules | None:
    """The rules on this device's card, if it has any that can be read."""
    agreement = saved_agreements(store).get(KEY)
    return agreement.rules if agreement else None
