"""Deadwood counted wrongly: the cards' values, or the choice of melds."""

from collections.abc import Iterator, Sequence

from ginlib.course.dealing.dealer import Dealer
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief, Layout, packings, true_melds
from ginlib.course.misconceptions.misconception import Example, Misconception
from ginlib.rules.bits import mask_of
from ginlib.rules.cards import ACE, JACK, KING, Card, Cards, points
from ginlib.text.catalogue import say


class CardUsedTwice(Misconception):
    """Lets a set and a run share a card."""

    slug, page = "card-used-twice", "deadwood"
    title = say("A card used twice")
    explanation = say("A card can be in only one meld. If two melds need it, you must choose.")
    example = Example.deadwood("7S 7C 7H 8H 9H 3D 3C", 6)
    kinds = ("count-deadwood",)

    def layouts(self, hand: Cards) -> Sequence[Layout]:
        melds = true_melds(hand)
        whole = tuple(meld for meld in melds if not any(set(meld) < set(each) for each in melds))
        return [Layout(whole, mask_of(card for meld in whole for card in meld))]

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        return dealer.crossing()


class CourtValues(Misconception):
    """Counts a card by its rank."""

    slug, page = "court-values", "deadwood"
    title = say("Court cards as 11, 12 and 13")
    explanation = say("A jack, a queen and a king each count the same as a ten.")
    example = Example.deadwood("JS KD 2C", 26)
    kinds = ("add-values", "count-deadwood", "tap-cards")

    def value(self, card: Card) -> int:
        return card.rank

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        return dealer.of_rank(dealer.chance.between(JACK, KING))


class AceAsEleven(Misconception):
    """Counts an ace as 11, as in blackjack."""

    slug, page = "ace-as-11", "deadwood"
    title = say("The ace as 11")
    explanation = say("An ace is always worth one point.")
    example = Example.deadwood("AS 6H", 17)
    kinds = ("add-values", "count-deadwood", "may-knock", "tap-cards")

    def value(self, card: Card) -> int:
        return 11 if card.rank == ACE else card.value

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        return dealer.of_rank(ACE)


class CountingCards(Misconception):
    """Counts how many cards are left over."""

    slug, page = "counting-cards", "deadwood"
    title = say("Cards counted, not points")
    explanation = say("What counts is the cards' values added up, not how many cards there are.")
    example = Example.deadwood("4S 6H 9C", 3)
    kinds = ("add-values", "count-deadwood", "may-knock")

    def value(self, card: Card) -> int:
        return 1

    def shows_in(self, kind: str, answer: Answer) -> bool:
        """To it every discard is as good as another, and any ten cards may knock."""
        return kind in self.kinds or bool(answer.numbers)

    def deadwood_at_knock(self, dealer: Dealer) -> int:
        return dealer.limit + dealer.chance.between(1, 4)


class _WorseArrangement(Misconception):
    page = "deadwood"
    kinds = ("arrange", "count-deadwood")

    def is_plain(self, answer: Answer) -> bool:
        """A bare "no" does not show which melds were made."""
        return not answer.is_bare_choice


class LongestMeldFirst(_WorseArrangement):
    """Of equally long melds it takes the best, so only the length misleads it."""

    slug = "longest-meld-first"
    title = say("The longest meld made first")
    explanation = say(
        "The longest meld is not always best. It may have a card that another meld needs more."
    )
    example = Example.deadwood("3H 4H 5H 6H 6S 6C", 12)

    def layouts(self, hand: Cards) -> Sequence[Layout]:
        def extend(laid: Layout, melds: Sequence[Cards]) -> Iterator[Layout]:
            if not melds:
                yield laid
            longest = max(map(len, melds), default=0)
            for meld in (meld for meld in melds if len(meld) == longest):
                rest = [other for other in melds if set(meld).isdisjoint(other)]
                yield from extend(Layout((*laid.melds, meld), laid.melded | mask_of(meld)), rest)

        return list(extend(Layout((), 0), true_melds(hand)))

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        return dealer.crossing(4)


class WorseMeld(_WorseArrangement):
    """Where two melds want one card, makes the one that leaves more."""

    slug, anchor = "worse-meld", "why-card-used-twice"
    title = say("The worse of two melds")
    explanation = say("When two melds need the same card, count both ways and keep the lower.")
    example = Example.deadwood("7H 7S 7C 8H 9H KD", 27)

    def forms(self, question: Question) -> Sequence[Belief]:
        return worse_arrangements(question, overlooking=False)

    def bait(self, dealer: Dealer, suit: str, low: int) -> Cards:
        return dealer.crossing()


class _Arranges(Belief):
    """Sees no melds but these cards'."""

    def __init__(self, melded: int) -> None:
        self.melded = melded

    def melds_in(self, hand: Cards) -> tuple[Cards, ...]:
        return true_melds(Cards(card for card in hand if card.bit & self.melded))


def worse_arrangements(question: Question, *, overlooking: bool) -> list[Belief]:
    """Those that leave out cards which could be melded as well, or else those that do not.

    The one that the longest meld leads to is in neither list: it has a name of its own.
    """
    hand = Cards() if question.grouped else question.hand_to_meld
    saved = {
        layout.melded: points(card for meld in layout.melds for card in meld)
        for layout in packings(true_melds(hand))
    }
    longest = [
        mask_of(card for meld in melds for card in meld)
        for melds in LongestMeldFirst().best_melds(hand)
    ]
    if question.form().tap != "groups":  # the answer shows no melds, so equal totals are one
        longest = [melded for melded in saved if saved[melded] == saved[longest[0]]]
    most = max(saved.values())
    return [
        _Arranges(melded)
        for melded, worth in saved.items()
        if worth < most and melded not in longest
        if overlooking == any(melded != other == melded | other for other in saved)
    ]
