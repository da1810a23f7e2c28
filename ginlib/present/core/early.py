"""How a presenter names the replies that a page can give before Python has arrived."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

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
    """What a widget records progress about."""

    id: str = ""  # as its events name it, so that a page can tell that there is saved work
    digest: str = ""  # changes if taps that were made on one edition would mean something else
