"""The rules that two players have agreed on this device, for wherever a rule set is chosen."""

import json
from dataclasses import dataclass

from ginlib.rules.presets import PAGAT, PRESETS, SOURCES, preset_name
from ginlib.rules.rule_set import Rules
from ginlib.storage.store import Store

KEY, VERSION = "house-rules", 1
HOUSE = "house"  # in a menu, beside the presets' names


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


def stored_agreement(store: Store) -> Agreement | None:
    """The answers on this device's card, if it has any that can be read."""
    try:
        stored = json.loads(store.read(KEY) or "")
        if stored["version"] != VERSION or not isinstance(stored["rules"], dict):
            return None
        return Agreement.of(Rules.from_values(stored["rules"]), stored["start"])
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def agreed_rules(store: Store) -> Rules | None:
    agreement = stored_agreement(store)
    return agreement.rules if agreement else None


def rule_sets(store: Store) -> dict[str, Rules]:
    """What a menu offers: the agreed rules, if they are no preset's, and the presets."""
    agreed = agreed_rules(store)
    return ({HOUSE: agreed} if agreed and not preset_name(agreed) else {}) | dict(PRESETS)
