"""How a presenter names the replies that a page can give before Python has arrived."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

ANY_TEXT: Mapping[str, str] = {}
"""As the `input` of a form's typing action: whatever is typed, the view only shows it."""


@dataclass(frozen=True)
class Likely:
    """A message whose reply depends on what is selected or typed. Actions are from `do(...)`.

    With no `action`, it is the selection itself: its taps may come in any order.
    """

    action: str = ""
    pressed: Sequence[str] = ()  # the actions of all the `aria-pressed` controls that are on
    input: Mapping[str, str] | None = None  # the form's fields
    ignoring: Sequence[str] = ()  # controls that may be on or off, and stay as they are
    after: Sequence[str] = ()  # what must be done first, where that is no other situation
    counted: bool = False  # whether it stands for every selection of this size


class Subject(NamedTuple):
    """What a page must know of the work that a widget keeps."""

    word: str = ""  # a name or a value in the events that it shows: with one, there is saved work
    digest: str = ""
    """With one, early taps outlive the page. It changes if they would mean something else."""


def digest_of(values: object) -> str:
    return f"{crc32(json.dumps(values, sort_keys=True, default=str).encode()):08x}"
