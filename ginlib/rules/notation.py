"""Cards as people type them: one by one, as a range such as 4H-7H, or as 7-8-9♠."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeAlias

from ginlib.rules.bits import mask_of
from ginlib.rules.cards import DECK, RANKS, Card, Cards
from ginlib.rules.spelling import DASHES, RANGE_WORDS, Mention, mentions, which_suits
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules, Unreadable, excerpt

CardsLike: TypeAlias = str | Card | Iterable[Card | str]

LONGEST_TEXT = 2000  # the whole deck, in words, fits

# What we store, which may be no cards. The whole grammar takes a phone a tap's time to compile.
_PLAIN = re.compile(r"([A2-9TJQK][SHCD]( [A2-9TJQK][SHCD])*)?", re.IGNORECASE | re.ASCII)
_DASH = re.compile(rf" *[{DASHES}]+ *")  # not at the start of a line, where it is a bullet
_RANGE_WORD = re.compile(RANGE_WORDS)


def parse_cards(text: CardsLike) -> Cards:
    """The cards in `text`, in the order typed.

    >>> parse_cards("queen of hearts, 10♠ 7c")
    Cards('QH TS 7C')
    >>> parse_cards("4h-7h 9-10-J♠")
    Cards('4H 5H 6H 7H 9S TS JS')
    """
    if type(text) is Cards and text._mask:
        return text
    if isinstance(text, str):
        cards = Cards(_read(text))
    elif isinstance(text, Card):
        cards = Cards([text])
    elif isinstance(text, Iterable) and not isinstance(text, bytes):
        # One more than the deck must hold a card twice, so an endless iterator ends here.
        cards = Cards(map(parse_card, islice(text, len(DECK) + 1)))
    else:
        raise Unreadable(_not_cards(text))
    cards._mask = mask_of(cards)
    if cards._mask.bit_count() < len(cards):
        twice = next(card for place, card in enumerate(cards) if card in cards[:place])
        raise AgainstTheRules(
            say("{card} is there twice. The deck has one of each card: remove one.", card=twice)
        )
    return cards


def parse_card(text: Card | str) -> Card:
    """Exactly one card."""
    if isinstance(text, Card):
        return text
    if not isinstance(text, str):
        raise Unreadable(_not_cards(text))
    cards = _read(text)
    if len(cards) != 1:
        raise Unreadable(
            say('"{typed}" is not one card. Write just one, such as 7C.', typed=excerpt(text))
        )
    return cards[0]


def _not_cards(value: object) -> Phrase:
    return say(
        'Cannot read {typed} as cards. Give text such as "7C 8C 9C".', typed=excerpt(repr(value))
    )


def _read(text: str) -> list[Card]:
    if len(text) > LONGEST_TEXT:
        raise Unreadable(
            say(
                "That text is too long to be cards. The limit is {limit} characters.",
                limit=LONGEST_TEXT,
            )
        )
    if _PLAIN.fullmatch(text):
        return [Card(code) for code in text.upper().split()]
    return _cards(mentions(text))


def _cards(typed: list[Mention]) -> list[Card]:
    chains = _chains(typed)
    read: list[Mention] = []
    for place, chain in enumerate(chains):
        if _is_range(chain) and not _parts_melds(read, chain, chains[place + 1 : place + 3]):
            read += _run_between(chain[0], chain[1], typed)
        elif any(_RANGE_WORD.search(each.gap) for each in chain):
            raise Unreadable(
                say(
                    'Cannot read the range at "{typed}". Give two ends of one suit, such as 4H-7H.',
                    typed=chain[-1].word,
                )
            )
        else:
            read += _sharing_suits(chain)
    read = _sharing_suits(read)
    for place, each in enumerate(read):
        if not each.suit:
            raise Unreadable(_why_no_suit(each, read[max(place - 2, 0) : place + 3]))
    return [Card(each.rank + each.suit) for each in read]


def _chains(typed: list[Mention]) -> list[list[Mention]]:
    """The mentions that are joined to each other, as in 7-8-9♠, 7C8C9C or 4H to 7H."""
    chains = []
    for chain in _split(typed, lambda gap: bool(gap) and not _joins(gap)):
        if any(_DASH.fullmatch(each.gap) and " " not in each.gap for each in chain[1:]):
            chains += _split(chain, _is_loose_dash)  # 4H-7H - 9S-JS
        else:
            chains.append(chain)
    return chains


def _split(typed: list[Mention], parts: Callable[[str], bool]) -> list[list[Mention]]:
    groups: list[list[Mention]] = []
    for each in typed:
        if not groups or parts(each.gap):
            groups.append([])
        groups[-1].append(each)
    return groups


def _joins(gap: str) -> bool:
    return bool(_DASH.fullmatch(gap) or _RANGE_WORD.search(gap))


def _is_loose_dash(gap: str) -> bool:
    return " " in gap and bool(_DASH.fullmatch(gap))


def _is_range(chain: list[Mention]) -> bool:
    """Just two cards of one suit, joined. Either may carry the suit."""
    suits = {each.suit for each in chain if each.suit}
    return len(chain) == 2 and len(suits) == 1 and _joins(chain[1].gap) and not _one_rank(chain)


def _parts_melds(before: list[Mention], ends: list[Mention], after: list[list[Mention]]) -> bool:
    """In "2H 3H 4H - 8H 9H TH" the dash stands between two melds, and is no range."""
    first, last = ends
    if not (_is_loose_dash(last.gap) and first.suit and last.suit):
        return False
    closes = _is_meld([*before[-2:], first])
    opens = _is_meld([last, *(each for chain in after for each in chain)][:3])
    if closes != opens and not _in_sequence(ends):
        raise Unreadable(
            say(
                "Cannot tell whether {first} - {last} is two cards or a run. Write {first}, {last} "
                "for two cards, or {first}-{last} with no spaces for the run.",
                first=first.rank + first.suit,
                last=last.rank + last.suit,
            )
        )
    return closes and opens


def _run_between(first: Mention, last: Mention, typed: list[Mention]) -> list[Mention]:
    suit = first.suit or last.suit
    # Q-A and A-Q may well mean Q-K-A. Nobody should get twelve cards for it.
    if (last.rank == "A" and first.rank in "89TJQK") or (first.rank == "A" and last.rank in "JQK"):
        raise Unreadable(_ace_is_low(first.word, suit))
    start, end = RANKS.index(first.rank), RANKS.index(last.rank)
    ranks = RANKS[start : end + 1] if start < end else RANKS[end : start + 1][::-1]
    for each in typed:
        if each.suit == suit and each.rank in ranks[1:-1]:
            raise AgainstTheRules(
                say(
                    "{card} is there twice, since {run} means every card between its ends. "
                    "Remove one, or put a comma in place of the dash.",
                    card=Card(each.rank + suit),
                    run=f"{first.rank}{suit}-{last.rank}{suit}",
                )
            )
    return [first._replace(rank=rank, suit=suit) for rank in ranks]


def _sharing_suits(typed: list[Mention]) -> list[Mention]:
    """One suit serves three or more ranks in sequence, from either end: 7-8-9♠ or ♠7-8-9."""
    shared = list(typed)
    with_suit = [place for place, each in enumerate(typed) if each.suit]
    for before, after in zip([-1, *with_suit], [*with_suit, len(typed)], strict=True):
        bare = typed[before + 1 : after]
        if len(bare) < 2:
            continue
        suits = set()
        if before >= 0 and bare[0].gap == bare[1].gap and _in_sequence([typed[before], *bare]):
            suits.add(typed[before].suit)
        if after < len(typed) and _in_sequence([*bare, typed[after]]):
            suits.add(typed[after].suit)
        if len(suits) == 1:  # in "7♠ 8 9 10♥" it could be either
            shared[before + 1 : after] = [each._replace(suit=min(suits)) for each in bare]
    return shared


def _in_sequence(typed: Sequence[Mention]) -> bool:
    ranks = "".join(each.rank for each in typed)
    return ranks in RANKS or ranks[::-1] in RANKS


def _one_rank(typed: Sequence[Mention]) -> bool:
    return len({each.rank for each in typed}) == 1


def _is_meld(typed: Sequence[Mention]) -> bool:
    one_suit = len({each.suit for each in typed}) == 1
    return len(typed) == 3 and (_one_rank(typed) or (one_suit and _in_sequence(typed)))


def _why_no_suit(bare: Mention, around: Sequence[Mention]) -> Phrase:
    ranks = "".join(each.rank for each in around)
    if bare.rank * 2 in ranks:
        return which_suits(bare.word, bare.rank)
    if bare.rank in "JQKA" and re.search("QKA|AKQ|KA2", ranks):
        return _ace_is_low(bare.word, "".join(each.suit for each in around)[-1:] or "H")
    return say(
        'Cannot read "{typed}": the suit is missing. Add S, H, C or D, such as {example}.',
        typed=bare.word,
        example=bare.rank + "C",
    )


def _ace_is_low(typed: str, suit: str) -> Phrase:
    return say(
        'Cannot read "{typed}" as a run: the ace is low, and never next to a king. '
        "Write each card with its suit and no dash, such as {example}.",
        typed=typed,
        example=" ".join(rank + suit for rank in "QKA"),
    )
