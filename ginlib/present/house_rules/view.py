"""A rule set drawn for two players to agree on: whole, in short, or against another."""

from collections.abc import Collection

from ginlib.rules.explain import TIE_ASSUMED
from ginlib.rules.fields import FIELDS, Section
from ginlib.rules.presets import SOURCES, is_assumed, title
from ginlib.rules.rule_set import Rules
from ginlib.rules.wording import in_words
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el

_SECTIONS = {
    Section.DEALING: say("Dealing"),
    Section.PLAYING: say("Playing"),
    Section.DEAL_SCORE: say("Scoring a deal"),
    Section.GAME_SCORE: say("Scoring the game"),
}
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
    if field == "tie_undercuts":  # gin is never tied
        return rules.knock_limit > 0
    return field != "extra_boxes" or rules.box_bonus > 0


def _told_in(section: Section, rules: Rules) -> list[str]:
    return [name for name in FIELDS if FIELDS[name].section is section and applies(rules, name)]


def assumed_in(rules: Rules) -> list[str]:
    return [field for field in FIELDS if is_assumed(rules, field)]


def table(rules: Rules, assumed: Collection[str] | None = None) -> Node:
    """Every rule that applies. Unless told otherwise, it marks what a preset assumes."""
    assumed = assumed_in(rules) if assumed is None else assumed
    shown = [(name, _told_in(section, rules)) for section, name in _SECTIONS.items()]
    sections = [
        el(
            "table",
            el("caption", name),
            el(
                "tbody",
                [
                    el(
                        "tr",
                        el("th", FIELDS[field].label, scope="row"),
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
        label = FIELDS["return_upcard"].label
        notes.append(say("{rule}: {value}", rule=label, value=condition))
    if applies(rules, "tie_undercuts") and not rules.tie_undercuts:
        notes.append(TIE_ASSUMED)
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
        for section in Section
        for field in _told_in(section, rules)
        if in_words(rules, field) != in_words(others, field)
    ]


def summary(rules: Rules) -> Child:
    """In a line or two: the main values, and whatever is not as in the base rules."""
    lines = [
        say("{rule}: {value}", rule=FIELDS[field].label, value=told(rules, field))
        for field in dict.fromkeys([*_ALWAYS_TOLD, *_differing(rules, Rules())])
    ]
    return rich(Series((title(rules), *lines), " · "))


def differences(new: Rules, old: Rules) -> Node:
    lines = [
        say(
            "{rule}: {new} (in this game: {old})",
            rule=FIELDS[field].label,
            new=in_words(new, field),
            old=in_words(old, field),
        )
        for field in _differing(new, old)
    ]
    return el("ul", [el("li", line) for line in lines])
