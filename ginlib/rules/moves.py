"""What a player can do, the phases in which to do it, and how a move is written."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from ginlib.rules.cards import DECK, Card, Cards, by_rank
from ginlib.rules.notation import LONGEST_TEXT, parse_card, parse_cards
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable, excerpt

DEAD_STOCK = 2  # the last two cards of the stock are never drawn


class Phase(StrEnum):
    OFFER = "offer"  # the first upcard: take it or pass
    FIRST_DRAW = "first draw"  # both passed, so the non-dealer must draw from the stock
    DRAW = "draw"  # take the upcard or draw from the stock
    DISCARD = "discard"  # discard, knock or go big gin
    LAST_OFFER = "last offer"  # the 50th-card rule: take the upcard in order to knock, or pass
    DECLARE = "declare"  # the knocker lays out melds
    DEFEND = "defend"  # the defender melds and lays off
    OVER = "over"


class Verb(StrEnum):
    PASS = "pass"
    TAKE = "take"  # the upcard
    DRAW = "draw"  # from the stock
    DISCARD = "discard"
    KNOCK = "knock"  # gin is a knock too
    BIG_GIN = "big gin"
    MELD = "meld"
    LAY_OFF = "lay off"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class Move:
    """One step of a deal. `parse_move` reads what `str` writes."""

    verb: Verb
    card: Card | None = None  # discarded, knocked with or laid off
    meld: Cards | None = None  # declared, or laid off on; in card order

    def __str__(self) -> str:
        words = [self.verb, self.card, "on" if self.card and self.meld else None, self.meld]
        return " ".join(str(word) for word in words if word)

    def __repr__(self) -> str:
        return f"parse_move({str(self)!r})"


PASS, TAKE, DRAW = Move(Verb.PASS), Move(Verb.TAKE), Move(Verb.DRAW)
BIG_GIN, DONE = Move(Verb.BIG_GIN), Move(Verb.DONE)
DISCARD = {card: Move(Verb.DISCARD, card) for card in DECK}
KNOCK = {card: Move(Verb.KNOCK, card) for card in DECK}

_BARE = {move.verb: move for move in (PASS, TAKE, DRAW, BIG_GIN, DONE)}
_VERBS = {verb.replace(" ", ""): verb for verb in Verb}
_VERB = re.compile("(" + "|".join(Verb).replace(" ", r"[\s_-]*") + r")\b:?(.*)", re.DOTALL)


def parse_move(text: Move | str) -> Move:
    """
    >>> print(parse_move("Lay off 7♣ on 6c 5c 4c"))
    lay off 7C on 4C 5C 6C
    """
    if isinstance(text, Move):
        return text
    found = None
    if isinstance(text, str) and len(text) <= LONGEST_TEXT:
        found = _VERB.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if found is None:
        raise Unreadable(_not_a_move(text))
    verb, rest = _VERBS[re.sub("[^a-z]", "", found[1])], found[2].strip(" .")
    if verb in _BARE and not rest:
        return _BARE[verb]
    if verb in _BARE or not rest:
        raise Unreadable(_not_a_move(text))
    if verb is Verb.MELD:
        return Move(verb, meld=by_rank(parse_cards(rest)))
    if verb is Verb.LAY_OFF:
        card, _, meld = " ".join(rest.split()).partition(" on ")
        return Move(verb, parse_card(card), by_rank(parse_cards(meld)) or None)
    return Move(verb, parse_card(rest))


def _not_a_move(text: object) -> Phrase:
    return say(
        'Cannot read "{typed}" as a move. Moves are written like these: {examples}.',
        typed=excerpt(text),
        examples="pass, take, draw, discard 7C, knock 7C, big gin, meld 7C 8C 9C, "
        "lay off 7C on 4C 5C 6C, done",
    )
