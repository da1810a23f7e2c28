"""What can be wrong with one entry of a .po file."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from ginlib.text.catalogue import FORMS, PLACEHOLDER

if TYPE_CHECKING:
    from babel.messages.catalog import Message

# Patterns, not MyST's parser: translations are checked wherever ginlib runs, a browser included.
ROLE = re.compile(
    r"\{(?:py|cards)\}`[^`]*`|\{math\}(?:``.+?``|`[^`]*`)|(?<![\\`])\$(?:\\.|[^$\\])+\$"
)
"""A computed value or a formula."""
WARNING = "{warning}"
"""In a paragraph's translation, what follows this is a warning that only this edition needs."""

_KEPT = re.compile(
    rf"{ROLE.pattern}"
    r"|(?P<named>\{[\w:-]+\})`(?:[^`]*<(?P<angled>[^`<>]*)>|(?P<bare>[^`]*))`"
    r'|`[^`]+`|!(?=\[)|\]\([^()\s]*(?=\)| ")\)?|(?<=\))\{[^{}|]*\}|\{\w+\}'
)


def forms(text: object) -> list[str]:
    """An entry's English or translation: one text, or one for each plural form."""
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def damage(entry: "Message", count: int, tag: str) -> str:
    """What is wrong with a translation into a language of `count` plural forms, if anything."""
    english, texts = forms(entry.id), forms(entry.string)
    if len(texts) != (count if entry.pluralizable else 1) or not all(texts):
        return f"it needs {count} plural forms" if entry.pluralizable else "it has plural forms"
    paragraph = "paragraph" in entry.flags
    faults = (_fault(english[-1], text, count, paragraph=paragraph) for text in texts)
    if tag.endswith("-Latn") and re.search("[\u0400-\u04ff]", "".join(texts)):
        return "it has Cyrillic letters"
    return next(filter(None, faults), "")


def _fault(english: str, text: str, plural_forms: int, *, paragraph: bool) -> str:
    wanted, found = _kept(english, paragraph), _kept(text, paragraph)
    if lost := [piece for piece in wanted if piece not in found]:
        return f"it has lost {', '.join(lost)}"
    harmless = ("{cards}`", "`", WARNING) if paragraph else ()
    if added := [p for p in found if p not in wanted and not p.startswith(harmless)]:
        return f"the English has no {', '.join(added)}"
    number = re.compile(r"\{py\}`") if paragraph else PLACEHOLDER
    text = ROLE.sub(_without_tex, text) if paragraph else text
    for choice in FORMS.finditer(text):
        if choice[2].count("|") + 1 != plural_forms:
            return f"{choice[0]} needs {plural_forms} forms"
        if not number.search(text[choice.end() :] if choice[1] else text[: choice.start()]):
            return f"{choice[0]} has no number {'after' if choice[1] else 'before'} it"
    signs, usual = (Counter(FORMS.sub("", _KEPT.sub("]", each))) for each in (text, english))
    for sign in "{}`":
        if signs[sign] > usual[sign]:
            return f"it has a stray {sign}"
    if paragraph and (text.count("**") % 2 or "\n" in text or signs["["] < usual["["]):
        return "it has an unmatched ** or ], or a line break"
    return ""


def _without_tex(found: re.Match[str]) -> str:
    return "$x$" if found[0].startswith(("$", "{math}")) else found[0]


def _kept(text: str, paragraph: bool) -> list[str]:
    """What no translation may change: placeholders, roles, formulas, code, links and images."""
    if not paragraph:
        return [found[0] for found in PLACEHOLDER.finditer(text)]
    return [
        f"{found['named']}`<{found['angled'] or found['bare']}>`" if found["named"] else found[0]
        for found in _KEPT.finditer(text)
    ]
