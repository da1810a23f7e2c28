"""A match as a TOML file that a person can read. Loading one replays it through the engine."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ginlib.rules.deal import Deal
from ginlib.rules.match import Match
from ginlib.rules.moves import Verb
from ginlib.rules.rule_set import Rules
from ginlib.storage.decoding import decode
from ginlib.storage.format import Damaged, Values
from ginlib.storage.formats import GAME_RECORD
from ginlib.text.catalogue import say
from ginlib.text.errors import GinError, Unreadable, excerpt

MOST_DEALS = 500

_ENDS_A_TURN = (Verb.PASS, Verb.DISCARD, Verb.DONE)


class Record(NamedTuple):
    match: Match
    names: tuple[str, str] = ("", "")  # of players 0 and 1


def write_record(match: Match, names: tuple[str, str] = ("", ""), *, opponent: str = "") -> str:
    """The match so far. It shows both hands and the stock, so keep it from a player in mid-deal."""
    import tomli_w  # here, like tomllib below, to keep a page's start quick

    head = {
        "names": names,
        **({"opponent": opponent} if opponent else {}),
        "first_dealer": match.dealers[0],
        "seed": str(match.seed),
        "rules": match.rules.values(),
    }
    return tomli_w.dumps(GAME_RECORD.stamp(head)) + "".join(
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
    table = _table(data)
    rules = Rules.from_values(GAME_RECORD.field(table, "rules", dict))
    deals = GAME_RECORD.field(table, "deals", list)
    names = GAME_RECORD.field(table, "names", list, ["", ""])
    if len(names) != 2 or not all(isinstance(name, str) for name in names):
        raise GAME_RECORD.damaged("names")
    if not deals or not all(isinstance(deal, dict) for deal in deals):
        raise GAME_RECORD.damaged("deals")
    if len(deals) > MOST_DEALS:
        raise Unreadable(say("That record is too long. The limit is {n} deals.", n=MOST_DEALS))
    match = Match.start(
        rules,
        table.get("seed", 0),
        first_dealer=GAME_RECORD.field(table, "first_dealer", int),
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


def read_opponent(data: bytes | str) -> str:
    """The bot that was player 1. Empty if the record does not say."""
    return GAME_RECORD.field(_table(data), "opponent", str, "")


def _table(data: bytes | str) -> Values:
    import tomllib

    text = _unwrapped(decode(data))
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if GAME_RECORD.name not in text:
            raise GAME_RECORD.not_this() from None
        raise Damaged(
            say(
                "That game record is damaged: {fault}. Mend it there, or open another copy.",
                fault=excerpt(error, 100),
            )
        ) from None
    return GAME_RECORD.check(table)


def _unwrapped(text: str) -> str:
    """Without what mail and chat programs add: no-break spaces, and a fence around the text."""
    return re.sub(r"(?m)^```\w* *$", "", text.replace("\xa0", " "))


def _replay(written: Values, number: int, rules: Rules) -> Deal:
    try:
        deal = Deal.from_cards(
            GAME_RECORD.field(written, "non_dealer", str),
            GAME_RECORD.field(written, "dealer", str),
            GAME_RECORD.field(written, "upcard", str, ""),
            GAME_RECORD.field(written, "stock", str),
            rules,
        )
        turns = GAME_RECORD.field(written, "turns", list)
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
