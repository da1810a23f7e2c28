"""The named rule sets, and where each of their values comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from ginlib.rules.fields import FIELDS, VERSION_1
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import Unreadable, excerpt

PAGAT = Rules()
BICYCLE = replace(PAGAT, first_dealer="higher card")
GRA = replace(
    PAGAT,
    upcard_sets_limit=True,
    ace_means_gin=True,
    gin_bonus=25,
    undercut_bonus=25,
    return_upcard=True,
    fiftieth_card=True,
    game_bonus=0,
    box_bonus=0,
    shutout_bonus=0,
    first_dealer="agreed",
    next_dealer="alternate",
)
MODERN = replace(
    PAGAT,
    gin_bonus=25,
    undercut_bonus=25,
    big_gin_bonus=31,
    box_bonus=25,
    shutout_bonus=0,
    shutout_doubles=True,
    first_dealer="agreed",
    next_dealer="alternate",
)
OKLAHOMA = replace(PAGAT, upcard_sets_limit=True, spade_doubles=True, target=150)
HOLLYWOOD = replace(PAGAT, hollywood=True)
STRAIGHT = replace(PAGAT, knock_limit=0)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "pagat": PAGAT,
        "bicycle": BICYCLE,
        "gra": GRA,
        "modern": MODERN,
        "oklahoma": OKLAHOMA,
        "hollywood": HOLLYWOOD,
        "straight": STRAIGHT,
    }
)

TITLES = {
    "pagat": say("Pagat"),
    "bicycle": say("Bicycle"),
    "gra": say("GRA"),
    "modern": say("Modern"),
    "oklahoma": say("Oklahoma"),
    "hollywood": say("Hollywood"),
    "straight": say("Straight"),
}


def rules_of(rules: Rules | str | Mapping[str, object]) -> Rules:
    """The rules themselves, given a preset's name or stored values."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, Mapping):
        return Rules.from_values(rules)
    if isinstance(rules, str) and (preset := PRESETS.get(rules.strip().lower())):
        return preset
    raise Unreadable(
        say(
            'There is no rule set called "{typed}". Choose one of: {known}.',
            typed=excerpt(rules),
            known=Series(tuple(PRESETS)),
        )
    )


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)


def title(rules: Rules) -> Phrase:
    name = preset_name(rules)
    return TITLES[name] if name else say("House rules")


@dataclass(frozen=True)
class Source:
    """Where a value comes from. With no name, we found no source and assumed it."""

    name: str | None
    note: Phrase | None = None

    @property
    def assumed(self) -> bool:
        return self.name is None


def _from(source: Source, *names: str) -> dict[str, Source]:
    """These fields have this source. Every other is assumed."""
    return {name: source if name in names else Source(None) for name in FIELDS}


_AS_OPENSPIEL = Source(None, say("The default of OpenSpiel, which says that it follows the GRA."))
_FROM_GRA = Source("Gin Rummy Association")
_FROM_RULEBOOK = Source("Rummy Rulebook")
_FROM_PAGAT = _from(Source("Pagat"), *VERSION_1, "tie_undercuts") | {
    "first_dealer": Source(None, say("Reported of Pagat, but we could not confirm it.")),
    "next_dealer": Source("Pagat", say("An older text of Pagat's has the loser deal.")),
}

# Pagat, Bicycle and the GRA were read through other people's digests: see the book's Sources.
SOURCES: Mapping[str, Mapping[str, Source]] = {
    "pagat": _FROM_PAGAT,
    "bicycle": _from(Source("Bicycle"), *VERSION_1)
    | {
        "layoffs_after_gin": Source(None, say("Digests of Bicycle's rules disagree on this.")),
        "fiftieth_card": Source(None, say("Bicycle does not say how the stock ends.")),
    },
    "gra": _from(_FROM_GRA, "knock_limit", "upcard_sets_limit", "ace_means_gin")
    | {
        "gin_bonus": _AS_OPENSPIEL,
        "undercut_bonus": _AS_OPENSPIEL,
        "tie_undercuts": Source(
            None, say("OpenSpiel, which says that it follows the GRA, scores a tie as 0.")
        ),
        "return_upcard": replace(
            _FROM_GRA,
            note=say(
                "The GRA attaches a condition on the opponent, and we do not know what it is. "
                "We assume OpenSpiel's: the opponent may take the card, and two returns in a "
                "row void the deal."
            ),
        ),
        "fiftieth_card": replace(_FROM_GRA, note=say("Known to us only at second hand.")),
    },
    "modern": _from(Source("Wikipedia"), *VERSION_1),
    "oklahoma": _FROM_PAGAT
    | {
        "upcard_sets_limit": Source("Bicycle"),
        "spade_doubles": Source("Bicycle", say("Optional in Bicycle's rules.")),
        "ace_means_gin": replace(
            _FROM_RULEBOOK, note=say("Under Bicycle's rules an ace means gin only.")
        ),
        "target": _FROM_RULEBOOK,
    },
    "hollywood": _FROM_PAGAT | {"hollywood": Source("Rummy-Games.com")},
    "straight": _FROM_PAGAT | {"knock_limit": _FROM_RULEBOOK},
}


def is_assumed(rules: Rules, field: str) -> bool:
    """Whether these rules are a preset whose value for this field we had to assume."""
    name = preset_name(rules)
    return name is not None and SOURCES[name][field].assumed
