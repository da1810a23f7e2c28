"""Asks one widget's presenter for the replies that it foresees. `early.js` reads the result."""

import json
from collections import deque
from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from ginlib.present.core.early import ANY_TEXT, Likely
from ginlib.present.core.presenter import Host, Presenter, open_presenter
from ginlib.site.early.trees import Trees, pressed_in
from ginlib.storage.store import WatchedStore
from ginlib.text.markup import Node

MOST_REPLIES = 2000
SITE = "\ue000"  # in a link, for the address that only the page knows
_PASSING = -1  # in place of the next situation: the reply shows until the next message


@dataclass(frozen=True)
class _State:
    attributes: dict[str, Any]
    texts: dict[str, str | None]


@dataclass(frozen=True)
class _Seen:
    """A state, and how it is drawn."""

    state: _State
    view: Node
    pressed: list[str]


class Replies:
    def __init__(self, name: str, props: Mapping[str, Any]) -> None:
        self._store, self._trees = WatchedStore(), Trees()
        self._presenter: Presenter = open_presenter(name, props, Host(self._store, SITE))
        self._controls: dict[str, int] = {}
        self._numbers: dict[Hashable, int] = {}  # of the situations
        self._unasked: deque[tuple[int, _Seen, list[str | Likely]]] = deque()
        self._foreseeing: set[int] = set()

    def values(self) -> dict[str, object]:
        """Empty if the presenter foresees nothing."""
        view = self._presenter.outline()
        pressed = pressed_in(view, [])
        self._reach(view, pressed)
        situations: dict[int, object] = {}
        room = MOST_REPLIES
        while self._unasked and room > 0:
            number, start, likely = self._unasked.popleft()
            situations[number] = self._ask_all(start, likely)
            room -= len(likely)
        if not situations:
            return {}
        first = {"view": self._trees.add(view, {}), "pressed": self._numbered(pressed)}
        # As JavaScript writes them.
        actions = (json.loads(action or "[]") for action in self._controls)
        controls = [json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in actions]
        return first | {
            "controls": controls,
            "situations": situations,
            "shared": self._trees.shared,
        }

    def _reach(self, view: Node, pressed: list[str]) -> int:
        """The number of the situation that the presenter is in. A new one will be asked about."""
        situation = self._presenter.situation()
        if situation is None:
            situation = json.dumps([view, self._texts()], check_circular=False)
        number = self._numbers.setdefault(situation, len(self._numbers))
        if number not in self._foreseeing and (likely := list(self._presenter.foresee())):
            self._foreseeing.add(number)
            self._unasked.append((number, _Seen(self._save(), view, pressed), likely))
        return number

    def _ask_all(self, start: _Seen, foreseen: Iterable[str | Likely]) -> dict[str, object]:
        rules: dict[int, dict[str, Any]] = {}
        toggles: dict[str, None] = {}
        states: dict[tuple[str, ...], _State] = {(): start.state}  # by the actions leading there
        for each in foreseen:
            likely = Likely(each) if isinstance(each, str) else each
            toggles |= dict.fromkeys([*likely.pressed, *(() if likely.action else likely.ignoring)])
            new = {"ignoring": self._numbered(likely.ignoring), "replies": {}}
            rule = rules.setdefault(self._number(likely.action) if likely.action else -1, new)
            key = "*" if isinstance(each, str) else self._key(likely)
            if key not in rule["replies"] and (reply := self._ask(start, each, states)):
                rule["replies"][key] = reply
        return {"toggles": self._numbered(toggles), "rules": rules}

    def _key(self, likely: Likely) -> str:
        on = ".".join(map(str, self._numbered(likely.pressed)))
        typed = [text for _, text in sorted((likely.input or {}).items())]
        return " ".join([f"#{len(likely.pressed)}" if likely.counted else on, *typed])

    def _ask(
        self, start: _Seen, each: str | Likely, states: dict[tuple[str, ...], _State]
    ) -> list[object] | None:
        """Edits, then the next situation, then what is pressed if that changes, then effects."""
        likely, presenter = Likely(each) if isinstance(each, str) else each, self._presenter
        if likely.input is ANY_TEXT or not (likely.action or likely.pressed or likely.after):
            return [[], _PASSING]
        before, on = start.view, start.pressed
        lasts = bool(likely.action or likely.counted)
        if likely.after:
            self._go(tuple(likely.after), states)
            on = pressed_in(view := presenter.outline(), [])
            before = view if lasts else before
        taps = [tap for tap in on if tap not in start.pressed and tap not in likely.pressed]
        taps += [tap for tap in likely.pressed if tap not in on]
        self._go((*likely.after, *taps), states)
        if likely.action:
            typed = {} if likely.input is None else {"input": likely.input}
            presenter.act({"do": json.loads(likely.action), **typed})
        view, effects = presenter.outline(), presenter.take_effects()
        if any(effect["kind"] != "focus" for effect in effects):
            return None  # such as a download, which must happen once
        edits = list(self._trees.edits(before, view, likely.input or {}))
        if not likely.action:
            return [edits] if lasts else [edits, _PASSING]
        pressed = pressed_in(view, [])
        number = _PASSING if presenter.problem else self._reach(view, pressed)
        now = self._numbered(tap for tap in pressed if tap not in likely.ignoring)
        if effects:
            return [edits, number, now, effects]
        same = each is likely and now == self._numbered({*start.pressed, *likely.pressed})
        return [edits, number] if same else [edits, number, now]

    def _go(self, actions: tuple[str, ...], states: dict[tuple[str, ...], _State]) -> None:
        if actions in states:
            self._restore(states[actions])
            return
        self._go(actions[:-1], states)
        self._presenter.act({"do": json.loads(actions[-1])})
        self._presenter.take_effects()
        states[actions] = self._save()

    def _texts(self) -> dict[str, str | None]:
        return {key: self._store.read(key) for key in self._store.keys()}  # noqa: SIM118

    def _save(self) -> _State:
        return _State(_copied(vars(self._presenter)), self._texts())

    def _restore(self, state: _State) -> None:
        self._presenter.__dict__ = _copied(state.attributes)
        now = self._texts()
        texts = dict.fromkeys(now) | state.texts
        self._store.receive({key: text for key, text in texts.items() if text != now.get(key)})

    def _number(self, action: str) -> int:
        return self._controls.setdefault(action, len(self._controls))

    def _numbered(self, actions: Iterable[str]) -> Sequence[int]:
        return sorted(map(self._number, actions))


def _copied(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: copy(value) if isinstance(value, list | set | dict | deque) else value
        for name, value in attributes.items()
    }
