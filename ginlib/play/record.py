"""A match as a TOML file that a person can read. Loading one replays it through the engine."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from ginlib.rules.deal import Deal
from ginlib.rules.match import Match
from ginlib.rules.moves import Verb
from ginlib.rules.rule_set import Rules
from ginlib.storage.decoding import decode
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable, excerpt

FORMAT = "ginlib game record"
VERSION = 1
MOST_DEALS = 500

_ENDS_A_TURN = (Verb.PASS, Verb.DISCARD, Verb.DONE)
_T = TypeVar("_T")


class Record(NamedTuple):
    match: Match
    names: tuple[str, str] = ("", "")  # of players 0 and 1


def write_record(match: Match, names: tuple[str, str] = ("", "")) -> str:
    """The match so far. It shows both hands and the stock, so keep it from a player in mid-deal."""
    import tomli_w  # here, like tomllib below, to keep a page's start quick

    head = {
        "format": FORMAT,
        "version": VERSION,
        "names": names,
        "first_dealer": match.dealers[0],
        "seed": str(match.seed),
        "rules": match.rules.values(),
    }
    return tomli_w.dumps(head) + "".join(
        f"\n[[deals]]\n{tomli_w.dumps(_deal_table(deal))}" for deal in match.deals
    )


def _deal_table(deal: Deal) -> dict[str, object]:
    first, dealer, upcard, stock = deal.dealt
    cards = {"non_dealer": first, "dealer": dealer, "upcard": upcard, "stock": stock}
    return {name: str(held) for name, held in cards.items() if held} | {"turns": [*_turns(deal)]}


def _turns(deal: Deal) -> Iterator[str]:
    turn = []
    for move in deal.moves:
        turn.append(str(move))
        if move.verb in _ENDS_A_TURN:
            yield ", ".join(turn)
            turn = []
    if turn:
        yield ", ".join(turn)


def read_record(data: bytes | str) -> Record:
    """The match in a record. A bad one is refused with the deal and the move that is wrong."""
    table = _table(decode(data))
    rules = Rules.from_values(_field(table, "rules", dict))
    deals = _field(table, "deals", list)
    names = _field(table, "names", list, ["", ""])
    if len(names) != 2 or not all(isinstance(name, str) for name in names):
        raise Unreadable(_damaged("names"))
    if not deals or not all(isinstance(deal, dict) for deal in deals):
        raise Unreadable(_damaged("deals"))
    if len(deals) > MOST_DEALS:
        raise Unreadable(say("That record is too long. The limit is {n} deals.", n=MOST_DEALS))
    match = Match.start(
        rules,
        table.get("seed", 0),
        first_dealer=_field(table, "first_dealer", int),
        deal=_replay(deals[0], 1, rules),
    )
    for number, written in enumerate(deals[1:], start=2):
        deal = _replay(written, number, rules)
        try:
            match = match.next_deal(deal)
        except GinError as error:
            reason = say("Deal {deal} cannot begin. {reason}", deal=number, reason=error.phrase)
            raise type(error)(reason) from None
    return Record(match, (names[0], names[1]))


def _table(text: str) -> dict[str, Any]:
    import tomllib

    not_a_record = say("That file is not a game record. Choose one that was saved from the table.")
    try:
        table = tomllib.loads(_unwrapped(text))
    except (ValueError, RecursionError) as error:
        if FORMAT not in text:
            raise Unreadable(not_a_record) from None
        raise Unreadable(
            say(
                "That game record is damaged: {fault}. Mend it there, or open another copy.",
                fault=excerpt(error, 100),
            )
        ) from None
    if table.get("format") != FORMAT:
        raise Unreadable(not_a_record)
    if _field(table, "version", int) > VERSION:
        raise Unreadable(say("That record comes from a newer ginlib. Update ginlib to open it."))
    return table


def _unwrapped(text: str) -> str:
    """Without what mail and chat programs add: no-break spaces, and a fence around the text."""
    return re.sub(r"(?m)^```\w* *$", "", text.replace("\xa0", " "))


def _replay(written: dict[str, Any], number: int, rules: Rules) -> Deal:
    try:
        deal = Deal.from_cards(
            _field(written, "non_dealer", str),
            _field(written, "dealer", str),
            _field(written, "upcard", str, ""),
            _field(written, "stock", str),
            rules,
        )
        turns = _field(written, "turns", list)
    except GinError as error:
        raise type(error)(say("Deal {deal}: {reason}", deal=number, reason=error.phrase)) from None
    for place, turn in enumerate(turns, start=1):
        for move in filter(str.strip, str(turn).split(",")):
            try:
                deal = deal.play(move)
            except GinError as error:
                raise type(error)(
                    say(
                        'Deal {deal}, turn {turn}: "{move}" cannot be played. {reason}',
                        deal=number,
                        turn=place,
                        move=excerpt(move.strip(), 40),
                        reason=error.phrase,
                    )
                ) from None
    return deal


def _field(table: dict[str, Any], name: str, kind: type[_T], default: _T | None = None) -> _T:
    value = table.get(name, default)
    if not isinstance(value, kind):
        raise Unreadable(_damaged(name))
    return value


def _damaged(name: str) -> Phrase:
    return say(
        'The record\'s "{name}" is missing or damaged. Mend it, or open another copy.', name=name
    )
