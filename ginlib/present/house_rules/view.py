"""A rule set drawn for two players to agree on: whole, in short, or against another."""

from collections.abc import Collection

from ginlib.rules.presets import SOURCES, is_assumed, title
from ginlib.rules.rule_set import Rules
from ginlib.rules.wording import WORDING, in_words
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el

SECTIONS = (
    (say("Dealing"), ("first_dealer", "next_dealer", "eleven_card_deal")),
    (
        say("Playing"),
        ("knock_limit", "ace_means_gin", "return_upcard", "layoffs_after_gin", "fiftieth_card"),
    ),
    (say("Scoring a deal"), ("gin_bonus", "undercut_bonus", "big_gin_bonus", "spade_doubles")),
    (
        say("Scoring the game"),
        (
            "target",
            "game_bonus",
            "box_bonus",
            "extra_boxes",
            "shutout_bonus",
            "shutout_doubles",
            "hollywood",
        ),
    ),
)
"""Every field but `upcard_sets_limit`, which is told with the knock limit."""

_ALWAYS_TOLD = (
    "knock_limit",
    "gin_bonus",
    "undercut_bonus",
    "game_bonus",
    "box_bonus",
    "shutout_bonus",
)


def applies(rules: Rules, field: str) -> bool:
    """Whether the field changes anything under these rules."""
    if field == "ace_means_gin":
        return rules.upcard_sets_limit and rules.knock_limit > 0
    return field != "extra_boxes" or rules.box_bonus > 0


def assumed_in(rules: Rules) -> list[str]:
    return [field for field in WORDING if is_assumed(rules, field)]


def table(rules: Rules, assumed: Collection[str] | None = None) -> Node:
    """Every rule that applies. Unless told otherwise, it marks what a preset assumes."""
    assumed = assumed_in(rules) if assumed is None else assumed
    shown = [(name, [f for f in fields if applies(rules, f)]) for name, fields in SECTIONS]
    sections = [
        el(
            "table",
            el("caption", name),
            el(
                "tbody",
                [
                    el(
                        "tr",
                        el("th", WORDING[field].label, scope="row"),
                        el("td", _value(rules, field, assumed=field in assumed)),
                    )
                    for field in fields
                ],
            ),
        )
        for name, fields in shown
    ]
    notes = []
    if any(field in assumed for _, fields in shown for field in fields):
        notes.append(say("Assumed: we found no source for that value. Agree on it first."))
    if rules.return_upcard and (condition := SOURCES["gra"]["return_upcard"].note):
        label = WORDING["return_upcard"].label
        notes.append(say("{rule}: {value}", rule=label, value=condition))
    return el(
        "div",
        el("p", title(rules), class_="gin-title"),
        el("div", sections, class_="gin-rules-sections"),
        [el("p", note, class_="gin-note") for note in notes],
        class_="gin-rules-card",
    )


def _value(rules: Rules, field: str, *, assumed: bool) -> Phrase:
    words = in_words(rules, field)
    return say("{value} (assumed)", value=words) if assumed else words


def told(rules: Rules, field: str) -> Phrase:
    """A field's value in words, marked if a preset only assumes it."""
    return _value(rules, field, assumed=is_assumed(rules, field))


def _differing(rules: Rules, others: Rules) -> list[str]:
    return [
        field
        for _, fields in SECTIONS
        for field in fields
        if applies(rules, field) and in_words(rules, field) != in_words(others, field)
    ]


def summary(rules: Rules) -> Child:
    """In a line or two: the main values, and whatever is not as in the base rules."""
    lines = [
        say("{rule}: {value}", rule=WORDING[field].label, value=told(rules, field))
        for field in dict.fromkeys([*_ALWAYS_TOLD, *_differing(rules, Rules())])
    ]
    return rich(Series((title(rules), *lines), " · "))


def differences(new: Rules, old: Rules) -> Node:
    lines = [
        say(
            "{rule}: {new} (in this game: {old})",
            rule=WORDING[field].label,
            new=in_words(new, field),
            old=in_words(old, field),
        )
        for field in _differing(new, old)
    ]
    return el("ul", [el("li", line) for line in lines])
