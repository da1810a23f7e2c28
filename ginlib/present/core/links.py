"""Links that reopen a hand or a rule set. People keep links, so the format has a version.

Parameters follow "#", which a browser never sends to the server.
"""

from collections.abc import Mapping
from dataclasses import fields

from ginlib.present.core.presenter import Host
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import say
from ginlib.text.errors import Unreadable

VERSION = "1"

# A link has the values without their names, so the order of `Rules` is part of version 1.
_FIELDS = tuple(field.name for field in fields(Rules))
_WORDS: dict[str, object] = {
    "y": True,
    "n": False,
    "x": None,
    "lo": "lower card",
    "hi": "higher card",
    "ag": "agreed",
    "w": "winner",
    "l": "loser",
    "a": "alternate",
}
_CODES = {value: code for code, value in _WORDS.items()}
_DAMAGED = say("This link is cut short or damaged. Ask for it again, and copy all of it.")


def link_to(host: Host, page: str, **parameters: str) -> str:
    from urllib.parse import quote, urlencode  # slow to load in a browser, and rarely needed

    given = {"v": VERSION} | {name: value for name, value in parameters.items() if value}
    return f"{host.site_url}{page}.html#{urlencode(given, quote_via=quote)}"


def linked(host: Host, name: str) -> Mapping[str, str] | None:
    """The parameters of the link that opened this page, if `name` is among them."""
    if name not in host.link:
        return None
    version = host.link.get("v", VERSION)
    if version != VERSION:
        newer = say("This link was made by a newer edition of the course. Open it there.")
        raise Unreadable(newer if version.isdecimal() else _DAMAGED)
    return host.link


def write_rules(rules: Rules) -> str:
    values = [getattr(rules, name) for name in _FIELDS]
    return "-".join(str(value) if type(value) is int else _CODES[value] for value in values)


def read_rules(text: str) -> Rules:
    codes = text[:200].rstrip(".,;)!? ").split("-")  # a message may run its full stop into the link
    try:
        values = [_WORDS[code] if code in _WORDS else int(code) for code in codes]
        return Rules.from_values(dict(zip(_FIELDS, values, strict=True)))
    except ValueError:
        raise Unreadable(_DAMAGED) from None
