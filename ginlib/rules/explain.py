"""A hand or a showdown in words, for the page, the notebook and the terminal alike."""

from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.hand import FULL_HAND, Arrangement, as_sum, best_discards, deadwood
from ginlib.rules.melds import is_set, why_not_meld
from ginlib.rules.presets import is_assumed
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import BONUS_FIELDS, Layoff, Outcome, Showdown, bonus, may_lay_off
from ginlib.text.catalogue import Phrase, say, say_n

TIE_ASSUMED = say(
    "We assume that a tie counts like a void deal: nobody gets a box, and the same dealer deals "
    "again."
)


def meld_verdict(cards: Cards) -> Phrase:
    """Why these cards are a meld, or why not."""
    if reason := why_not_meld(cards):
        return reason.phrase()
    if is_set(cards):
        return say("{cards} is a set: three or four cards of one rank.", cards=sorted(cards))
    return say("{cards} is a run: three or more in sequence, in one suit.", cards=sorted(cards))


def deadwood_sum(laid: Arrangement) -> Phrase:
    if not laid.unmatched:
        return say("Every card is in a meld, so the deadwood is 0.")
    return say(
        "Left over: {cards}. Deadwood {sum}.", cards=laid.unmatched, sum=as_sum(laid.unmatched)
    )


def knock_verdict(left: int, limit: int) -> Phrase:
    """Whether a player with this deadwood, after the discard, may knock."""
    if left == 0:
        return say("Deadwood 0 is gin: you may knock.")
    if left <= limit:
        return say(
            "You may knock: deadwood {left} is within the limit of {limit}.", left=left, limit=limit
        )
    if limit == 0:
        return say("You may not knock: only gin ends this deal, and you have {left}.", left=left)
    return say(
        "You may not knock: deadwood {left} is over the limit of {limit}.", left=left, limit=limit
    )


def discard_advice(hand: Cards, taken: Card | None = None) -> Phrase:
    best = best_discards(hand, taken=taken)
    left = deadwood(hand.without(best[:1]))
    if len(best) == 1:
        return say("Discarding {card} leaves the least deadwood: {left}.", card=best, left=left)
    return say(
        "Discarding any of {cards} leaves the least deadwood: {left}.", cards=best, left=left
    )


def just_taken(card: Card) -> Phrase:
    return say(
        "{card} was just taken from the discard pile, so it may not be discarded in this turn.",
        card=card,
    )


def prospects(
    hand: Cards, rules: Rules, first_upcard: Card | None = None, taken: Card | None = None
) -> list[Phrase]:
    """What this hand can do when it is played at its best: discard, knock or go big gin."""
    if len(hand) < HAND_SIZE:
        return [
            say_n(
                "Add {n} more card to make a whole hand.",
                "Add {n} more cards to make a whole hand.",
                HAND_SIZE - len(hand),
            )
        ]
    limit = rules.limit(first_upcard)
    if len(hand) < FULL_HAND:
        return [knock_verdict(deadwood(hand), limit)]
    if rules.big_gin_bonus is not None and deadwood(hand) == 0:
        return [say("All 11 cards meld: that is big gin, and needs no discard.")]
    taken = None if rules.return_upcard else taken
    kept = hand.without(best_discards(hand, taken=taken)[:1])
    lines = [discard_advice(hand, taken), knock_verdict(deadwood(kept), limit)]
    if taken:
        lines.insert(0, just_taken(taken))
    return lines


def layoff_line(layoff: Layoff) -> Phrase:
    return say("{card} is laid off on {meld}.", card=layoff.card, meld=layoff.meld)


def layoff_lines(result: Showdown) -> list[Phrase]:
    if not may_lay_off(result.knocker_deadwood, result.rules):
        return [say("Nothing may be laid off after gin.")]
    if not result.laid_off:
        return [say("No layoff would lower the defender's deadwood.")]
    return [layoff_line(layoff) for layoff in result.laid_off]


def arithmetic(result: Showdown) -> list[Phrase]:
    """How the points come about."""
    return score_lines(
        result.outcome,
        result.knocker_deadwood,
        result.defender_deadwood,
        result.rules,
        result.first_upcard,
    )


def score_lines(
    ending: Outcome, knocker: int, defender: int, rules: Rules, first_upcard: Card | None = None
) -> list[Phrase]:
    """How the points come about, given each side's deadwood."""
    if ending is Outcome.TIE:
        tie = say("Both have deadwood {n}. Under these rules a tie is no undercut.", n=knocker)
        return [tie, TIE_ASSUMED]
    extra = bonus(ending, rules)
    total = abs(defender - knocker) + extra
    sums = {"knocker": knocker, "defender": defender, "bonus": extra, "total": total}
    lines = []
    if ending is Outcome.KNOCK:
        lines.append(
            say(
                "The knocker scores the difference: {defender} − {knocker} = {total}.",
                **sums,
            )
        )
    elif ending is Outcome.UNDERCUT:
        if knocker == defender:
            lines.append(say("A tie goes to the defender."))
            if is_assumed(rules, "tie_undercuts"):
                lines.append(say("That is assumed: we found no source for it in this rule set."))
        lines.append(
            say(
                "The defender scores the difference and the undercut bonus: "
                "{knocker} − {defender} + {bonus} = {total}.",
                **sums,
            )
        )
    else:
        lines.append(
            say(
                "The knocker scores the bonus and all the defender's deadwood: "
                "{bonus} + {defender} = {total}.",
                **sums,
            )
        )
    if (times := rules.multiplier(first_upcard)) > 1:
        lines.append(
            say(
                "The first upcard, {card}, is a spade and doubles it: {total} × 2 = {doubled}.",
                card=first_upcard,
                total=total,
                doubled=total * times,
            )
        )
    if ending in BONUS_FIELDS and is_assumed(rules, BONUS_FIELDS[ending]):
        lines.append(say("That bonus is assumed: we found no source for it in this rule set."))
    return lines
