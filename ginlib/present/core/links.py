"""Links that reopen a hand or a rule set. People keep links, so the format has a version.

Parameters follow "#", which a browser never sends to the server.
"""

from collections.abc import Mapping

from ginlib.present.core.presenter import Host
from ginlib.rules.fields import FIELDS, VERSION_1
from ginlib.rules.rule_set import Rules
from ginlib.storage.format import Format, Newer
from ginlib.storage.formats import LINK
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError
from ginlib.text.typed import whole_number

_CODES: dict[object, str] = {True: "y", False: "n", None: "x"} | {
    value: code for field in FIELDS.values() for value, code in field.value_codes.items()
}
_VALUES = {code: value for value, code in _CODES.items()}
_LATER = {field.code: name for name, field in FIELDS.items() if name not in VERSION_1}


def link_to(host: Host, page: str, **parameters: str) -> str:
    from urllib.parse import quote, urlencode  # slow to load in a browser, and rarely needed

    given = {"v": str(LINK.version)} | {name: value for name, value in parameters.items() if value}
    return f"{host.site_url}{page}.html#{urlencode(given, quote_via=quote)}"


def is_local(url: str) -> bool:
    """
    >>> [is_local(f"http://{host}/") for host in ("localhost:8000", "[::1]", "example.org")]
    [True, True, False]
    """
    from ipaddress import ip_address
    from urllib.parse import urlsplit

    name = urlsplit(url).hostname or "localhost"
    try:
        address = ip_address(name)
    except ValueError:
        return name.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def linked(host: Host, name: str, format: Format = LINK) -> Mapping[str, str] | None:
    """The parameters of the link that opened this page, if `name` is among them."""
    if name not in host.link:
        return None
    if (version := whole_number(host.link.get("v", "1"))) is None:
        raise format.damaged()
    format.check_version(version)
    return host.link


def write_rules(rules: Rules) -> str:
    """The values of version 1, in order. A later rule is named, unless it has its default.

    It goes in front, so that a link which is cut short cannot lose it unnoticed.

    >>> write_rules(Rules(tie_undercuts=False))
    'tie.n-10-n-n-n-20-10-x-n-n-n-n-100-100-20-n-100-n-n-lo-w'
    """
    changed = rules.values()
    later = [f"{code}.{_code(changed[name])}" for code, name in _LATER.items() if name in changed]
    return "-".join([*later, *(_code(getattr(rules, name)) for name in VERSION_1)])


def read_rules(text: str) -> Rules:
    codes = text[:400].rstrip(".,;)!? ").split("-")  # a message may run its full stop into the link
    named, listed = codes[: -len(VERSION_1)], codes[-len(VERSION_1) :]
    with LINK.reading():
        values = dict(zip(VERSION_1, map(_value, listed), strict=True))
        for code, value in (each.split(".") for each in named):
            if code not in _LATER:
                raise Newer(
                    say("This link has a rule from a newer edition of the course. Open it there.")
                )
            values[_LATER[code]] = _value(value)
    try:
        return Rules.from_values(values)
    except GinError:
        raise LINK.damaged() from None


def _code(value: object) -> str:
    return str(value) if type(value) is int else _CODES[value]


def _value(code: str) -> object:
    return _VALUES[code] if code in _VALUES else int(code)
