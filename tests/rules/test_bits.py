"""Each bit trick against its slow and obvious twin."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from ginlib import Cards, best_discards, deadwood, parse_cards
from ginlib.rules import bits
from ginlib.rules.bits import mask_of
from ginlib.rules.cards import DECK, points
from ginlib.rules.melds import is_run, is_set

ENDS = [*DECK[:12], *DECK[-12:]]  # where a shift could wrap from one suit into the next
HANDS = st.sampled_from([DECK, DECK[16:36], ENDS]).flatmap(
    lambda cards: st.lists(st.sampled_from(cards), min_size=11, max_size=11, unique=True)
)


def completes(hand, is_kind, cards):
    pairs = list(combinations(hand, 2))
    return mask_of(c for c in cards if any(c not in p and is_kind([c, *p]) for p in pairs))


@given(HANDS, st.integers(0, 11))
def test_the_tables_give_what_the_plain_rule_gives(hand, size):
    hand = hand[:size]
    forms = [hand, tuple(hand), Cards(hand), parse_cards(hand), str(Cards(hand))]
    assert {deadwood(form) for form in forms} == {deadwood.__wrapped__(hand)}


@given(HANDS)
def test_the_cards_that_are_or_would_be_in_melds(hand):
    mask, others = mask_of(hand), DECK.without(hand)
    assert bits.in_runs(mask) == completes(hand, is_run, hand)
    assert bits.in_sets(mask) == completes(hand, is_set, hand)
    assert bits.run_makers(mask) == completes(hand, is_run, DECK)
    assert bits.meld_makers(mask) == completes(hand, is_run, others) | completes(
        hand, is_set, others
    )


@given(HANDS)
def test_a_cards_kin(hand):
    def apart(steps):
        return mask_of(
            card
            for card in DECK
            for held in hand
            if abs(card.rank - held.rank) == steps and (not steps or card.suit == held.suit)
        )

    assert bits.kin(mask_of(hand)) == (apart(0), apart(1), apart(2))


@given(HANDS)
def test_what_is_left_over_is_the_least_deadwood_and_the_rest_melds(hand):
    loose, left, top = bits.left_over(mask_of(hand))
    cards = bits.each_card(loose)
    assert left == points(cards) == deadwood(hand)
    assert top == max((card.value for card in cards), default=0)
    assert deadwood([card for card in hand if card not in cards]) == 0


@given(HANDS)
def test_the_best_discard_is_the_highest_of_the_best(hand):
    card, left = bits.best_discard(mask_of(hand), hand[0])
    assert card is best_discards(hand, taken=hand[0])[-1]
    assert left == deadwood([other for other in hand if other is not card])
