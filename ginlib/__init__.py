"""The rules of Gin Rummy. Wherever cards go in, text works too.

>>> deadwood("7C 8C 9C KH")
10
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import Arrangement, arrange, best_discards, deadwood
from ginlib.rules.melds import why_not_meld
from ginlib.rules.notation import parse_cards
from ginlib.rules.presets import PRESETS, SOURCES
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import Outcome, Showdown, showdown
from ginlib.text.errors import AgainstTheRules, GinError, Unreadable

if TYPE_CHECKING:
    from ginlib.play.bots import bot
    from ginlib.play.puzzles import puzzles
    from ginlib.rules.deal import Deal
    from ginlib.rules.match import Match
    from ginlib.rules.moves import Move, Phase, parse_move
    from ginlib.rules.scoring import ScoreSheet
    from ginlib.rules.view import View

# Every page imports this package, and few of them play: the engine is loaded on first use.
_LAZY = {
    "Deal": "ginlib.rules.deal",
    "Match": "ginlib.rules.match",
    "Move": "ginlib.rules.moves",
    "parse_move": "ginlib.rules.moves",
    "Phase": "ginlib.rules.moves",
    "View": "ginlib.rules.view",
    "ScoreSheet": "ginlib.rules.scoring",
    "bot": "ginlib.play.bots",
    "puzzles": "ginlib.play.puzzles",
}

__all__ = [
    "PRESETS",
    "SOURCES",
    "AgainstTheRules",
    "Arrangement",
    "Card",
    "Cards",
    "Deal",
    "GinError",
    "Match",
    "Move",
    "Outcome",
    "Phase",
    "Rules",
    "ScoreSheet",
    "Showdown",
    "Unreadable",
    "View",
    "arrange",
    "best_discards",
    "bot",
    "deadwood",
    "parse_cards",
    "parse_move",
    "puzzles",
    "showdown",
    "why_not_meld",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # else a type checker would accept any misspelt name

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'ginlib' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)
