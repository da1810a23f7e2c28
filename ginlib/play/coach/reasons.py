"""Every reason that the coach can give, each with the condition under which it is true.

A function gives its sentence, or `None` where the cards do not bear it out. The cards and figures
stay in the sentence's `values`, where `tools.coach_check` tests them by brute force. `best` is the
move that the reason is given for, and `other` the move that it is given against.
"""

from ginlib.play.analysis import Option, margin_to_win
from ginlib.play.coach.wording import chance, percent, signed
from ginlib.play.counting import after_drawing, meld_outs, ways
from ginlib.play.expert.undercuts import LEVELS
from ginlib.rules.cards import Card, Cards, by_rank
from ginlib.rules.hand import arrange, deadwood, discards
from ginlib.rules.view import DEAD_STOCK, Phase, Standing, View
from ginlib.text.catalogue import Phrase, say, say_n

SMALL_MARGIN = 10  # a knock often wins by this much, so the game is within its reach


def _outs(option: Option) -> Cards:
    return by_rank(out.card for out in option.outs)


def _discard(option: Option) -> Card:
    card = (option.then or option.move).card
    assert card, "only asked of a turn that ends with a discard"
    return card


# Of any hand


def improving(view: View, option: Option) -> Phrase | None:
    if option.knocks or view.stock_size == DEAD_STOCK:
        return None
    if not option.outs:
        return say("No single unseen card would meld and lower your deadwood.")
    return say_n(
        "{n} of the {unseen} unseen cards would meld and help you: {cards}.",
        "{n} of the {unseen} unseen cards would meld and help you: {cards}.",
        len(option.outs),
        unseen=len(view.unseen),
        cards=_outs(option),
    )


def points(best: Option, other: Option) -> Phrase | None:
    if round(best.points) <= round(other.points):
        return None
    if best.knocks != other.knocks:
        knock, on = (best, other) if best.knocks else (other, best)
        figures = {"knock": signed(knock.points), "on": signed(on.points)}
        return say("Points to expect: {knock} by knocking, {on} by playing on.", **figures)
    figures = {"own": signed(best.points), "others": signed(other.points)}
    return say("Points to expect: {own}, against {others} for the other move.", **figures)


def score_decides(view: View, best: Option, other: Option) -> Phrase | None:
    """Where the move that is best for the game is not the best for this deal."""
    if view.standing == Standing() or round(best.points) >= round(other.points):
        return None
    if best.value <= other.value and not best.clinches:
        return None
    return say("The other move promises more points, but at this score the game comes first.")


# Of one discard against another


def _meld_of(hand: Cards, card: Card) -> Cards | None:
    """Its meld, if no arrangement as good as the best leaves the card out."""
    if deadwood(hand.without([card])) + card.value == deadwood(hand):
        return None
    return next(meld for meld in arrange(hand).melds if card in meld)


def breaks_meld(view: View, option: Option) -> Phrase | None:
    card = option.move.card
    if card is None or option.deadwood <= deadwood(view.hand):
        return None
    meld = _meld_of(view.hand, card)
    return say("Discarding {card} breaks the meld {meld}.", card=card, meld=meld)


def in_a_meld(view: View, best: Option, other: Option) -> Phrase | None:
    meld = _meld_of(view.hand, card := _discard(other))
    if meld is None or _meld_of(view.hand, _discard(best)):
        return None
    return say("{card} belongs to the meld {meld}.", card=card, meld=meld)


def less_deadwood(best: Option, other: Option) -> Phrase | None:
    if best.deadwood >= other.deadwood or not (best.move.card and other.move.card):
        return None
    return say(
        "Discarding {best} leaves deadwood {left}, and discarding {card} leaves {more}.",
        best=best.move.card,
        left=best.deadwood,
        card=other.move.card,
        more=other.deadwood,
    )


def price(best: Option, other: Option) -> Phrase | None:
    if best.deadwood <= other.deadwood:
        return None
    figures = {"left": best.deadwood, "least": other.deadwood}
    return say("The price is deadwood {left} instead of {least}.", **figures)


def one_card_short(view: View, best: Option, other: Option) -> Phrase | None:
    """The card kept gives outs, and the card thrown does not give more."""
    card = _discard(other)
    needing_it = _outs(best).without(meld_outs(best.kept.without([card])))
    if not needing_it or len(best.outs) < len(other.outs) or _meld_of(view.hand, card):
        return None
    return say(
        "Keep {card}: one more card would meld it. Still unseen: {cards}.",
        card=card,
        cards=needing_it,
    )


def more_ways(view: View, best: Option, other: Option) -> Phrase | None:
    """A meld that is two cards away takes two more turns of each player."""
    thrown, card = _discard(best), _discard(other)
    if view.stock_size < DEAD_STOCK + 4 or len(best.outs) < len(other.outs):
        return None
    gone = [*view.pile, *view.opponent_holds]
    more, fewer = len(ways(card, [*gone, thrown])), len(ways(thrown, [*gone, card]))
    if more <= fewer or _meld_of(view.hand, card) or _meld_of(view.hand, thrown):
        return None
    return say(
        "Keep {card}: more melds of three are still open to it, {more} against {fewer} for "
        "{thrown}.",
        card=card,
        more=more,
        fewer=fewer,
        thrown=thrown,
    )


def dead_card(view: View, best: Option, other: Option) -> Phrase | None:
    """Only the pile is gone for good: the opponent may yet discard what they took."""
    if ways(_discard(best), view.pile) or not ways(_discard(other), view.pile):
        return None
    return say("{card} can no longer meld: the cards it needs are gone.", card=_discard(best))


def _opponents_ways(view: View, card: Card) -> list[Cards]:
    return ways(card, [*view.hand, *view.pile])


def safer(best: Option, other: Option) -> Phrase | None:
    if percent(best.danger) >= percent(other.danger):
        return None
    return say(
        "It is safer: the chance that the opponent can meld it is {chance}, and for {card} {more}.",
        chance=chance(best.danger),
        card=other.move.card,
        more=chance(other.danger),
    )


def opponent_took(view: View, other: Option) -> Phrase | None:
    """The pick-ups that could be in one meld with the other discard."""
    partners = {card for two in _opponents_ways(view, _discard(other)) for card in two}
    took = [card for card in view.opponent_holds if card in partners]
    return say("The opponent took {cards}.", cards=took) if took else None


def void(view: View) -> Phrase | None:
    if view.stock_size > DEAD_STOCK or view.rules.fiftieth_card:
        return None
    return say("The stock has run out, so without a knock the deal is void.")


# Of the upcard


def _least_with_upcard(view: View) -> int:
    return min(discards([*view.hand, view.pile[-1]], taken=view.upcard).values())


def for_taking(view: View, take: Option) -> Phrase | None:
    card, now = view.pile[-1], deadwood(view.hand)
    if take.knocks:
        return could_knock(view, take)
    melds = card in take.kept and _meld_of(take.kept, card)
    if take.deadwood >= now:
        return say("{card} makes a meld.", card=card) if melds else None
    figures = {"card": card, "other": _discard(take), "now": now, "left": take.deadwood}
    if melds:
        return say(
            "{card} makes a meld. In place of {other} it turns deadwood {now} into {left}.",
            **figures,
        )
    return say("In place of {other}, {card} turns deadwood {now} into {left}.", **figures)


def could_knock(view: View, take: Option) -> Phrase:
    if take.deadwood == 0:
        return say("With {card} you would have gin.", card=view.upcard)
    return say("With {card} you could knock on {left}.", card=view.upcard, left=take.deadwood)


def against_taking(view: View, take: Option) -> Phrase | None:
    card = view.pile[-1]
    if take.knocks:
        return could_knock(view, take)
    lowers = _least_with_upcard(view) < deadwood(view.hand)
    if card in meld_outs(view.hand):
        if lowers:
            return say("It gives up the meld that {card} would make.", card=card)
        return say("{card} would make a meld, but would not lower your deadwood.", card=card)
    if lowers:
        return say("{card} makes no meld.", card=card)
    return say("{card} makes no meld, and would not lower your deadwood.", card=card)


def outs_gained(view: View, take: Option, decline: Option) -> Phrase | None:
    gained = _outs(take).without(meld_outs(view.hand))
    if not gained or len(take.outs) < len(decline.outs):
        return None
    return say("With it, {cards} would help you too.", cards=gained)


def outs_lost(decline: Option, take: Option) -> Phrase | None:
    lost = _outs(decline).without(meld_outs(take.kept))
    if not lost or len(decline.outs) < len(take.outs):
        return None
    return say(
        "If you took it and discarded {card}, {cards} would no longer meld.",
        card=_discard(take),
        cards=lost,
    )


def fresh_card(view: View) -> Phrase | None:
    left, upcard = [after_drawing(view.hand, card) for card in view.unseen], view.upcard
    with_upcard = _least_with_upcard(view)
    if view.phase is Phase.OFFER:
        better = min(left) < with_upcard
        return say("By passing you keep your chance of a better card.") if better else None
    if sum(left) >= with_upcard * len(left):
        return None
    return say("On average, an unseen card would leave less deadwood than {card}.", card=upcard)


# Of a knock


def risk(view: View, knock: Option, against: str | None = None) -> Phrase:
    rules = view.rules
    if knock.deadwood == 0:
        if rules.gin_bonus if _ends_with_a_discard(knock) else rules.big_gin_bonus:
            return say("Gin earns its bonus, and cannot be undercut.")
        return say("Gin cannot be undercut.")
    figures = {"left": knock.deadwood, "chance": chance(knock.undercut)}
    if against in LEVELS:
        return say(
            "Against this opponent, the chance that a knock on {left} is undercut is {chance}.",
            **figures,
        )
    return say(
        "Against a capable player, the chance that a knock on {left} is undercut is {chance}.",
        **figures,
    )


def _ends_with_a_discard(option: Option) -> bool:
    return (option.then or option.move).card is not None


def wins_the_game(view: View, knock: Option) -> Phrase | None:
    margin = margin_to_win(view)
    if margin is None or margin > SMALL_MARGIN or knock.deadwood == 0:
        return None
    return say(
        "This knock wins the game if the opponent is left with deadwood {least} or more.",
        least=knock.deadwood + margin,
    )


def gin_to_come(view: View, on: Option) -> Phrase | None:
    if view.stock_size == DEAD_STOCK:
        return None
    return say("If you play on, the chance of gin is {chance}.", chance=chance(on.gin))
