"""What the hand builder says of a hand. `show` is how far the course has come."""

from ginlib.present.hand_builder.layout import Layout
from ginlib.rules import explain
from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.hand import FULL_HAND, Arrangement, deadwood, deadwood_label
from ginlib.rules.melds import SMALLEST_MELD, is_meld, melds_in
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.names import spoken


def loose_label(laid: Arrangement, show: str) -> object:
    """What is written under the cards that are in none of the learner's melds."""
    # A knock is judged on the best melds, which a sum of all the cards would seem to contradict.
    unsorted = show == "knock" and not laid.melds and any(melds_in(laid.unmatched))
    return say("Not in a meld") if show == "melds" or unsorted else deadwood_label(laid.unmatched)


def about_selection(selected: Cards) -> tuple[Phrase, str]:
    """The verdict on the selected cards, and its tone."""
    if len(selected) == 1:
        (card,) = selected
        about = say_n(
            "{card} is the {name}, worth {n} point. Tap two more cards to try a meld.",
            "{card} is the {name}, worth {n} points. Tap two more cards to try a meld.",
            card.value,
            card=card,
            name=spoken(card.code),
        )
        return about, "plain"
    verdict = explain.meld_verdict(selected)
    if len(selected) < SMALLEST_MELD:
        return verdict, "plain"
    return verdict, "good" if is_meld(selected) else "bad"


def taken_out(card: Card, meld: Cards) -> Phrase:
    if is_meld(rest := meld.without([card])):
        return say("{card} is out of its meld.", card=card)
    return say("Without {card}, {cards} is no longer one meld.", card=card, cards=rest)


def standing(layout: Layout, show: str) -> list[Phrase]:
    """What the hand is worth."""
    hand, laid = layout.hand, layout.arrangement()
    if not hand:
        return [say("Pick cards from the deck, type them, or deal a hand.")]
    if show == "melds":
        if any(melds_in(laid.unmatched)):
            return [say("Tap three cards that belong together.")]
        return [say("No meld is left among the other cards.")]
    if show == "deadwood":
        return [_deadwood_line(laid, show)]
    if layout.rules.needs_upcard and layout.first_upcard is None and len(hand) >= HAND_SIZE:
        prospects = [say("Choose the first upcard to see whether you may knock.")]
    else:
        prospects = explain.prospects(hand, layout.rules, layout.first_upcard, layout.taken)
    return prospects if len(hand) == FULL_HAND else [_deadwood_line(laid, show), *prospects]


def _deadwood_line(laid: Arrangement, show: str) -> Phrase:
    least = deadwood(laid.cards)
    if laid.deadwood == least:
        return say("Deadwood {left}: the least that these cards allow.", left=least)
    if show == "knock":
        return say("With its best melds this hand has deadwood {left}.", left=least)
    if laid.melds:
        return say("Deadwood {left}. Other melds would leave less.", left=laid.deadwood)
    return say("Deadwood {left}. Make melds to bring it down.", left=laid.deadwood)
