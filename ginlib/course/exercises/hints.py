"""Hints, and words for a wrong answer, that several kinds share."""

from ginlib.rules.cards import ACE, Card, Cards, points
from ginlib.rules.explain import meld_verdict
from ginlib.rules.hand import arrange
from ginlib.rules.melds import TooFew, is_run, is_set, melds_in, why_not_meld
from ginlib.text.catalogue import Phrase, Series, say

VALUES = say("An ace is worth one point, and a court card the same as a ten.")
WHERE_TO_LOOK = say("Look for three cards of one rank. Then look for a run in each suit.")
ONLY_GIN = say("Only gin may knock here.")
_HIGH_ACE = (9, 10, 13)  # what an ace adds if it is counted as 10, 11 or 14


def meld_hints(hand: Cards) -> list[Phrase]:
    """From where to look, to the melds themselves."""
    melds, best = list(melds_in(hand)), arrange(hand).melds
    in_sets = [card for meld in melds if is_set(meld) for card in meld]
    wanted_twice = [card for meld in melds if is_run(meld) for card in meld if card in in_sets]
    first = WHERE_TO_LOOK
    if wanted_twice:
        first = say("{card} could join a set or a run. Try it both ways.", card=wanted_twice[0])
    if not best:
        return [first, say("These cards hold no meld.")]
    return [first, say("Meld {melds}.", melds=Series(best))]


def meld_missed(hand: Cards) -> Phrase:
    return say("There is a meld here. Look again at {card}.", card=arrange(hand).melds[0][0])


def why_no_meld(cards: Cards) -> Phrase:
    """For cards that are none. The rules' reason names no card where there are too few."""
    if isinstance(why_not_meld(cards), TooFew):
        return say("{cards} is not a meld. {reason}", cards=cards, reason=meld_verdict(cards))
    return meld_verdict(cards)


def look_again(card: Card) -> Phrase:
    """For a learner who found no card where there is one."""
    return say("There is at least one. Look again at {card}.", card=card)


def too_few(tapped: Cards, if_none: Phrase) -> Phrase:
    """For a learner who tapped no wrong card, but not every right one."""
    return say("{cards}: right so far, but there is more.", cards=tapped) if tapped else if_none


def only_gin(left: Cards) -> Phrase:
    return sentences(ONLY_GIN, say("This hand leaves {cards}.", cards=left))


def one_left_out(typed: int, cards: Cards) -> bool:
    return len(cards) > 1 and any(card.value == points(cards) - typed for card in cards)


def off_by(typed: int, right: int) -> Phrase:
    if typed > right:
        return say("{typed} is too much.", typed=typed)
    return say("{typed} is too little.", typed=typed)


def why_not_sum(typed: int, cards: Cards) -> Phrase:
    """Which way a sum is wrong, and the value of the card most likely to be behind it."""
    over = typed - points(cards)
    aces = [card for card in cards if card.rank == ACE]
    left_out = [card for card in cards if card.value == -over]
    if left_out and typed not in (0, len(cards)):
        advice = say("Is {card} in your sum?", card=left_out[0])
    else:
        card = aces[0] if aces and over / len(aces) in _HIGH_ACE else max(cards)
        advice = say("{card} is worth {value}.", card=card, value=card.value)
    if len(cards) == 1:
        return sentences(off_by(typed, points(cards)), advice)
    again = say("Add up {cards} one card at a time.", cards=cards)
    return sentences(off_by(typed, points(cards)), advice, again)


def sentences(*parts: Phrase) -> Phrase:
    """Whole sentences, as one paragraph."""
    return Phrase("{all}", {"all": Series(parts, " ")})
