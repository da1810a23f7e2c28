"""How ranks and suits are spelt, in English and Serbian. `notation.py` makes cards of them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ginlib.rules.cards import RANKS
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable, excerpt


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {word: letter for letter, words in table.items() for word in words.split()}


_RANK_WORDS = _spellings(
    {
        "A": "ace as kec",
        "2": "two deuce dva dvojka dvica",
        "3": "three tri trojka trica",
        "4": "four cetiri cetvorka",
        "5": "five pet petica",
        "6": "six sest sestica",
        "7": "seven sedam sedmica",
        "8": "eight osam osmica",
        "9": "nine devet devetka",
        "T": "ten deset desetka",
        "J": "jack knave zandar pub decko",
        "Q": "queen dama kraljica",
        "K": "king kralj pop",
    }
)
_RANK_SIGNS = {rank.lower(): rank for rank in RANKS} | {"10": "T", "1": "A", "d": "Q", "z": "J"}
_SERBIAN_SUITS = _spellings(
    {
        "S": "pik pika list",
        "H": "herc herca herz srce",
        "C": "tref trefa detelina",
        "D": "karo kara kocka",
    }
)
_SUIT_WORDS = _SERBIAN_SUITS | _spellings(
    {
        "S": "♠ ♤ spade spades",
        "H": "♥ ♡ ❤ heart hearts",
        "C": "♣ ♧ club clubs",
        "D": "♦ ♢ diamond diamonds",
    }
)
# Karo, tref and pik by their initials. K and T are ranks too, so these must touch their rank.
_SUIT_LETTERS = {"s": "S", "h": "H", "c": "C", "d": "D", "k": "D", "t": "C", "p": "S"}
_RANK = _RANK_WORDS | _RANK_SIGNS
_SUIT = _SUIT_WORDS | _SUIT_LETTERS

_LATIN = str.maketrans(
    dict(zip("абвгдежзијклмнопрстћуфхцчш", "abvgdezzijklmnoprstcufhccs", strict=True)) | {"љ": "lj"}
)
DASHES = "‐‑‒–—―−-"
RANGE_WORDS = "to|through|thru|do"
_GAP = rf"[\s,;:.|/+&_*'\"`‘’“”„()\[\]{{}}{DASHES}]"
_BETWEEN = rf"{_GAP}+|\b(?:and|the|i|from|od|{RANGE_WORDS})\b"
_LINK = r"[\s_–-]*+(?:of[\s_-]++)?"  # between a rank and its own suit
_SIGN_IN_A_WORD = "10|[2-9atjqk]"


class Mention(NamedTuple):
    """One card as it was typed."""

    rank: str
    suit: str  # empty if it was left out
    gap: str  # what stands between it and the mention before
    word: str  # for a message to quote


def mentions(text: str) -> list[Mention]:
    """
    >>> [each.rank + each.suit for each in mentions("7-8-9♠, dama herc")]
    ['7', '8', '9S', 'QH']
    """
    folded, origins = _fold(text)
    folded = _serbian_runs(folded)

    def scan(grammar: re.Pattern[str]) -> tuple[list[Mention], int]:
        """What can be read, and where that ends."""
        read, gap, place = list[Mention](), "", 0
        while found := grammar.match(folded, place):
            if spelt := [word for word in found.groups() if word]:
                ranks, suit = reversed(spelt) if found["suit_first"] else [*spelt, ""][:2]
                for rank in _RANK.get(ranks) or ranks.replace("10", "t").upper():
                    word = _word_at(text, origins[place])
                    read.append(Mention(rank, _SUIT.get(suit, ""), gap, word))
                    gap = ""
            else:
                gap += found[0]
            place = found.end()
        return read, place

    read, end = scan(_usual())
    if end < len(folded) or not all(each.suit for each in read):
        other, other_end = scan(_suit_first())
        if other_end == len(folded) and other[0].suit:
            return other
    if end < len(folded):
        raise Unreadable(_why_unreadable(_word_at(text, origins[end]), folded[end:]))
    return read


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


def _spelt() -> tuple[str, str, str, str]:
    """Patterns for a rank's word, a rank's sign, a run with no gaps (789) and a suit's word."""
    runs = [
        order[low:high].replace("t", "(?:t|10)")
        for order in (RANKS.lower(), RANKS.lower()[::-1])
        for low in range(len(RANKS))
        for high in range(len(RANKS), low + 2, -1)
    ]
    sign = rf"(?:10|[1-9])(?!\d)|[{''.join(filter(str.isalpha, _RANK_SIGNS))}]"
    return _any_of(_RANK_WORDS), sign, "|".join(runs), _any_of(_SUIT_WORDS)


@cache
def _usual() -> re.Pattern[str]:
    """One card, or what stands between two. The rank is tried first, which settles D, K and T."""
    word, sign, run, suit = _spelt()
    return re.compile(
        "|".join(
            [
                _BETWEEN,
                r"(a)(s)(?=\s+[♠♤♥♡❤♣♧♦♢]\w)",  # in "AS ♥7" the heart belongs to the seven
                rf"\b({run}){_LINK}({suit}|[shcd]\b)",  # 789♠
                rf"({word}|{sign}){_LINK}({suit})",  # 7 of clubs; as karo
                rf"(?P<suit_first>{suit}){_LINK}((?:{run})(?=[\s,;]|$)|{word}|{sign})",  # herc-dama
                rf"({sign})([{''.join(_SUIT_LETTERS)}])",  # 7c
                rf"({word}|{sign})(?=[\s_–-]){_LINK}([shcd])\b",  # 7 c
                rf"({word}|{sign})(?={_GAP}|$)",  # 7, whose suit may stand elsewhere
            ]
        )
    )


@cache
def _suit_first() -> re.Pattern[str]:
    """For a text in which every suit comes first: S5 S6 S7. Here K and T are only ranks."""
    word, sign, run, suit = _spelt()
    card = rf"(?P<suit_first>{suit}|[shcp]|d(?=\w)){_LINK}({run}|{word}|{sign})"
    return re.compile(rf"{_BETWEEN}|{card}|({word}|{sign})(?={_GAP}|$)")


def _serbian_runs(folded: str) -> str:
    """In a run that ends in a Serbian suit, "as" is the ace and D the queen: they have no suit."""
    if not any(suit in folded for suit in _SERBIAN_SUITS):
        return folded
    suit = _any_of(_SERBIAN_SUITS)
    rest = rf"(?:{_GAP}++(?:{_any_of(_RANK)}))*{_LINK}(?:{suit})"
    two, three = (_any_of(word for word in _RANK if _RANK[word] == rank) for rank in "23")
    for run, spelt, meant in [
        (rf"\bas(?=({_GAP}++)(?:{two})\1(?:{three}){rest})", "as", "a "),
        (rf"\b(?:[jz]({_GAP}++)d\1k|k({_GAP}++)d\2[jz])(?={_LINK}(?:{suit}))", "d", "q"),
        (rf"\b10({_GAP}++)[jz]\1d(?={_LINK}(?:{suit}))", "d", "q"),
    ]:
        for found in re.finditer(run, folded):
            folded = folded[: found.start()] + folded[found.start() :].replace(spelt, meant, 1)
    return folded


def _fold(text: str) -> tuple[str, list[int]]:
    """The text in bare small Latin letters, and where each of those came from."""
    # Only whole Cyrillic words: a lone С or Н looks like one Latin letter and means another.
    cyrillic = [word.span() for word in re.finditer(r"(?i)[а-џ]{3,}|ас(?=\s+[а-џ]{3})", text)]
    folded, origins = [], []
    for place, typed in enumerate(text):
        letters = _picture(typed) or unicodedata.normalize("NFKD", typed).casefold()
        if any(start <= place < end for start, end in cyrillic):
            letters = letters.translate(_LATIN)
        for letter in letters:
            if unicodedata.category(letter) not in ("Mn", "Cf"):  # accents, U+FE0F, a BOM
                folded.append(letter)
                origins.append(place)
    return "".join(folded), origins


def _picture(typed: str) -> str | None:
    """Unicode's playing cards, spelt out. Our deck lacks the knight, which follows the jack."""
    suit, rank = divmod(ord(typed) - 0x1F0A0, 16)
    if not 0 <= suit < 4 or rank in (0, 12):
        return None
    return " joker " if rank == 15 else f" {'_a23456789tj_qk'[rank]}{'♠♥♦♣'[suit]} "


def _word_at(text: str, place: int) -> str:
    before = re.split(r"[\s,;]", text[:place])[-1]
    after = re.split(r"[\s,;]", text[place:])[0]
    return excerpt(before[-10:] + after)


def which_suits(typed: str, rank: str) -> Phrase:
    return say(
        'Cannot read "{typed}": which suits? Write each card with its own, such as {example}.',
        typed=typed,
        example=" ".join(rank + suit for suit in "SHD"),
    )


def _why_unreadable(typed: str, rest: str) -> Phrase:
    if re.match(r"d?[jz]oker|đoker|🃏", rest):
        return say('Cannot read "{typed}": gin rummy has no jokers. Leave it out.', typed=typed)
    if thrice := re.match(rf"({_SIGN_IN_A_WORD})\1\1", rest):
        return which_suits(typed, _RANK[thrice[1]])
    suits = _any_of(_SUIT)
    if number := re.match(rf"(?:({suits})\W*)?(?:1[1-9]|[2-9]\d)(?!\d)\W*({suits})?", rest):
        suit = _SUIT.get(number[1] or number[2], "")
        return say(
            'Cannot read "{typed}": numbers above 10 are ambiguous, since players count the court '
            "cards differently. Write J, Q or K, or A for the ace, such as {example}.",
            typed=typed,
            example="Q" + (suit or "H"),
        )
    return say(
        'Cannot read "{typed}". Write the rank, then the suit, such as 7C, 10H or queen of spades.',
        typed=typed,
    )
