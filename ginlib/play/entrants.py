"""The arena's players: one of our bots by name, or somebody's own from a Python file."""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ginlib.play.arena import Entrant
from ginlib.play.bots import bot
from ginlib.play.player import Bot
from ginlib.rules.laying_out import best_laying_out
from ginlib.rules.moves import Move, parse_move
from ginlib.rules.referee import why_illegal
from ginlib.rules.shuffle import Seed
from ginlib.rules.view import View
from ginlib.storage.decoding import decode
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import AgainstTheRules, GinError, Unreadable, excerpt


@cache
def entrant(name: str) -> Entrant:
    """`name` is a bot's name, a file such as "mine.py", or one bot in it: "mine.py:Careful"."""
    file, dot_py, part = name.rpartition(".py")
    if not dot_py or part[:1] not in ("", ":"):
        bot(name)  # a wrong name is refused now, not in the first game
        return partial(bot, name)
    path = Path(file + dot_py)
    return partial(Guest, path, _find(_run(path), path, part[1:]))


class Guest:
    """Somebody's own bot. Its mistakes are reported with the line or the position."""

    def __init__(self, path: Path, found: Callable[..., Any], seed: Seed) -> None:
        self.path, self._choose = path, found
        if inspect.isclass(found):
            wants_seed = "seed" in inspect.signature(found).parameters
            arguments = {"seed": seed} if wants_seed else {}
            self._choose = _guarded(path, partial(found, **arguments)).choose

    def choose(self, view: View) -> Move:
        if view.knocker is not None:  # there is one best way to lay out, so no bot need know it
            return best_laying_out(view)[0]
        answer = _guarded(self.path, partial(self._choose, view))
        try:
            reason = why_illegal(view, move := parse_move(answer))
        except GinError as error:
            reason = error.phrase
        if reason is None:
            return move
        raise AgainstTheRules(
            say(
                '{file} chose "{move}" in the phase "{phase}", holding {hand}. {reason}',
                file=self.path.name,
                move=excerpt(answer),
                phase=view.phase,
                hand=view.hand,
                reason=reason,
            )
        )


def _run(path: Path) -> ModuleType:
    source = decode(path.read_bytes())
    module = ModuleType(f"arena bot {path}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    sys.path.append(str(path.parent))  # the file may import its neighbours
    _guarded(path, lambda: exec(compile(source, path, "exec"), vars(module)))
    return module


def _find(module: ModuleType, path: Path, name: str) -> Callable[..., Any]:
    bots = {
        key: value
        for key, value in vars(module).items()
        if (inspect.isfunction(value) and key in ("choose", name))
        or (
            inspect.isclass(value)
            and value.__module__ == module.__name__
            and hasattr(value, "choose")
            and not (issubclass(value, Bot) and inspect.isabstract(value))
        )
    }
    if name in bots or (not name and len(bots) == 1):
        return bots[name or next(iter(bots))]
    if not bots:
        raise Unreadable(
            say(
                "{file} has no bot. Write a function choose(view) that returns a move, "
                "or a class with such a method.",
                file=path.name,
            )
        )
    choices = Series(tuple(f"{path}:{key}" for key in bots))
    raise Unreadable(say("Say which bot is to play: {choices}.", choices=choices))


def _guarded(path: Path, run: Callable[[], Any]) -> Any:
    try:
        return run()
    except (Exception, SystemExit) as error:
        raise Unreadable(_failure(path, error)) from None


def _failure(path: Path, error: BaseException) -> Phrase:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    if isinstance(error, SyntaxError) and not lines:
        lines = [error.lineno]
    fault = excerpt(f"{type(error).__name__}: {error}", 200)
    if not lines:
        return say("{file} failed. {fault}", file=path.name, fault=fault)
    return say("{file} failed on line {n}. {fault}", file=path.name, n=lines[-1], fault=fault)
