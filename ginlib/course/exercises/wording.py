"""An author's own sentence, with its cards drawn and its numbers taken from the rules."""

import re
from collections.abc import Mapping

from ginlib.course.exercises.question import Question
from ginlib.rules.cards import Card, Cards, points
from ginlib.rules.presets import PRESETS, title
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable, excerpt

_CARD = r"(?:[2-9TJQKA]|10)[SHCD]"


def fill(text: str, question: Question, fields: Mapping[str, object]) -> Phrase:
    """The text stays the catalogue's message, so a translation keeps the same placeholders."""
    if spaced := re.search(rf"\{{{_CARD}( {_CARD})+\}}", text):
        raise Unreadable(
            say("Join the cards with _, as {fixed}.", fixed=spaced[0].replace(" ", "_"))
        )
    names = re.findall(r"\{(\w+)\}", text)
    return Phrase(text, {name: _value(name, question, fields) for name in names})


def _value(name: str, question: Question, fields: Mapping[str, object]) -> object:
    if name in fields:
        return fields[name]
    if name == "limit":
        return question.limit
    if name == "rules":
        return title(question.rules)
    if found := re.fullmatch(rf"(value_)?({_CARD}(?:_{_CARD})*)", name):
        cards = Cards(map(Card, found[2].replace("10", "T").split("_")))
        return points(cards) if found[1] else cards
    preset, _, field = name.partition("_")
    rules, field = (PRESETS[preset], field) if preset in PRESETS else (question.rules, name)
    if type(number := rules.values().get(field)) is int:
        return number
    raise Unreadable(
        say(
            "{typed} is no placeholder. Write a card such as {card}, or a rule such as {rule}.",
            typed=f"{{{excerpt(name)}}}",
            card="{7C}",
            rule="{gin_bonus}",
        )
    )
