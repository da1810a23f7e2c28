"""The expert's analysis in words. Reasons come in the order of their share in the choice."""

from ginlib.play.analysis import Analysis, Option
from ginlib.play.expert.undercuts import LEVELS
from ginlib.rules.bits import kin
from ginlib.rules.cards import Card, Cards, by_rank
from ginlib.rules.hand import arrange, deadwood
from ginlib.rules.moves import Move, Verb
from ginlib.rules.referee import may_knock
from ginlib.rules.view import DEAD_STOCK, Phase, View
from ginlib.text.catalogue import Phrase, say, say_n

STEP = 5  # chances are rounded to so many per cent
LEAST_SHARE = 0.2  # of the lead: a figure that accounts for less is not given as a reason


def chance(share: float | None) -> Phrase:
    """
    >>> print(chance(0.31), chance(0.01))
    about 30% under 5%
    """
    percent = _percent(share)
    if percent == 0:
        return say("under {n}%", n=STEP)
    return say("over {n}%", n=100 - STEP) if percent == 100 else say("about {n}%", n=percent)


def _percent(share: float | None) -> int:
    return STEP * round((share or 0) * 100 / STEP)


def signed(points: float) -> str:
    return f"{round(points):+}".replace("-", "−") if round(points) else "0"


def knocks(option: Option) -> bool:
    return option.undercut is not None


def outs(option: Option) -> Cards:
    return by_rank(out.card for out in option.outs)


def named(move: Move) -> Phrase:
    """A move, as a label."""
    return {
        Verb.PASS: say("Pass"),
        Verb.TAKE: say("Take"),
        Verb.DRAW: say("Draw"),
        Verb.DISCARD: say("Discard {card}", card=move.card),
        Verb.KNOCK: say("Knock, discarding {card}", card=move.card),
        Verb.BIG_GIN: say("Big gin"),
    }[move.verb]


def advice(view: View, best: Option) -> Phrase:
    card = best.move.card
    match best.move.verb:
        case Verb.PASS:
            return say("The coach would pass.")
        case Verb.TAKE:
            return say("The coach would take {card}.", card=view.upcard)
        case Verb.DRAW:
            return say("The coach would draw from the stock.")
        case Verb.DISCARD if may_knock(view):
            return say("The coach would not knock yet, but discard {card}.", card=card)
        case Verb.DISCARD:
            return say("The coach would discard {card}.", card=card)
        case Verb.KNOCK if best.deadwood:
            return say("The coach would knock, discarding {card}.", card=card)
        case Verb.KNOCK:
            return say("The coach would go gin, discarding {card}.", card=card)
    return say("The coach would go big gin.")


def hint(analysis: Analysis) -> list[Phrase]:
    view, best, other = analysis.view, analysis.best, rival(analysis)
    if other is None:
        return [advice(view, best), say("The rules allow no other move.")]
    lines = [advice(view, best), *reasons(analysis, best, other)]
    if not knocks(best) and view.stock_size > DEAD_STOCK:
        lines.append(improving(view, best))
    plainly_worse = (knocks(best) and best.deadwood == 0) or (
        other.then and other.deadwood >= best.deadwood
    )
    if not other.is_mistake and not plainly_worse:
        lines.append(say("But it is close. About as good: {move}.", move=named(other.move)))
    return lines


def rival(analysis: Analysis) -> Option | None:
    """The move that a learner is likely to have in mind instead of the best."""
    best, *others = analysis.options
    if not others:
        return None
    plain = min(others, key=lambda option: option.deadwood)
    runner_up = plain if plain.deadwood < best.deadwood else others[0]
    return next((option for option in others if knocks(option) != knocks(best)), runner_up)


def reasons(analysis: Analysis, best: Option, other: Option) -> list[Phrase]:
    """Why `best` and not `other`."""
    view = analysis.view
    lines = [] if view.phase is Phase.DISCARD else [_upcard_fact(view, best, other)]
    if knocks(best) or knocks(other):
        return [*lines, *_about_knocking(analysis, best, other)]
    shares = analysis.drivers(best, other)
    if not shares:
        return [*lines, say("The stock has run out, so without a knock the deal is void.")]
    lead = sum(share for share in shares.values() if share > 0)
    for kind in sorted(shares, key=lambda kind: -shares[kind]):
        if shares[kind] > LEAST_SHARE * lead:
            lines += _because(kind, view, best, other)
    if not lines:
        lines.append(
            say(
                "No single figure decides it. Points to expect: {own}, against {others} for "
                "discarding {card}.",
                own=signed(best.points),
                others=signed(other.points),
                card=other.move.card,
            )
        )
    if view.phase is Phase.DISCARD and best.deadwood > other.deadwood:
        figures = {"left": best.deadwood, "least": other.deadwood}
        lines.append(say("The price is deadwood {left} instead of {least}.", **figures))
    return lines


def _because(kind: str, view: View, best: Option, other: Option) -> list[Phrase]:
    """One kind of figure in words, as far as a learner can check it against the cards."""
    discarding, gained = view.phase is Phase.DISCARD, outs(best).without(outs(other))
    if kind == "deadwood" and discarding and best.deadwood < other.deadwood:
        return [_less_deadwood(best, other)]
    if kind == "outs" and gained and discarding:
        return [
            say(
                "Keep {card}: without it, {cards} would not help you.",
                card=other.move.card,
                cards=gained,
            )
        ]
    if kind == "outs" and discarding:
        card = other.move.card
        return [say("Keep {card}: its melds are likelier, or would save you more.", card=card)]
    if kind == "outs" and gained:
        if best.then:
            return [say("With it, {cards} would help you too.", cards=gained)]
        return [say("If you took it, {cards} would no longer help you.", cards=gained)]
    if kind == "danger" and discarding and _percent(best.danger) < _percent(other.danger):
        safer = say(
            "It is safer: the chance that the opponent can meld it is {chance}, and for {card} "
            "{more}.",
            chance=chance(best.danger),
            card=other.move.card,
            more=chance(other.danger),
        )
        took = [card for card in view.opponent_holds if _could_meld(card, other.move.card)]
        return [safer, say("The opponent took {cards}.", cards=took)] if took else [safer]
    if kind == "fresh card" and other.then:
        if view.phase is Phase.OFFER:
            return [say("By passing you keep your chance of a better card.")]
        return [say("A card from the stock promises more.")]
    return []


def _could_meld(one: Card, other: Card | None) -> bool:
    return other is not None and any(other.bit & cards for cards in kin(one.bit))


def _upcard_fact(view: View, best: Option, other: Option) -> Phrase:
    card, take = view.pile[-1], best if best.then else other
    figures = {"card": card, "now": deadwood(view.hand), "left": take.deadwood}
    figures["other"] = take.then.card if take.then and take.then.card else card
    if knocks(take):
        return say("With {card} you could knock on {left}.", **figures)
    if card not in take.kept:
        return say("{card} is of no use to your hand.", **figures)
    if card in arrange(take.kept).unmatched:
        if take.deadwood >= deadwood(view.hand) and take is not best:
            return say("{card} makes no meld, and would not lower your deadwood.", **figures)
        return say(
            "{card} makes no meld. In place of {other} it turns deadwood {now} into {left}.",
            **figures,
        )
    return say(
        "{card} makes a meld. In place of {other} it turns deadwood {now} into {left}.", **figures
    )


def improving(view: View, option: Option) -> Phrase:
    if not option.outs:
        return say("No single unseen card would meld and lower your deadwood.")
    return say_n(
        "{n} of the {unseen} unseen cards would meld and help you: {cards}.",
        "{n} of the {unseen} unseen cards would meld and help you: {cards}.",
        len(option.outs),
        unseen=len(view.unseen),
        cards=outs(option),
    )


def risk(knock: Option, against: str | None = None) -> Phrase:
    if knock.deadwood == 0:
        return say("Gin earns its bonus, and cannot be undercut.")
    if against in LEVELS:
        return say(
            "Against this opponent, the chance that a knock on {left} is undercut is {chance}.",
            left=knock.deadwood,
            chance=chance(knock.undercut),
        )
    return say(
        "Against a capable player, the chance that a knock on {left} is undercut is {chance}.",
        left=knock.deadwood,
        chance=chance(knock.undercut),
    )


def _about_knocking(analysis: Analysis, best: Option, other: Option) -> list[Phrase]:
    knock, on = (best, other) if knocks(best) else (other, best)
    view, lines = analysis.view, [risk(knock, analysis.against)]
    if knocks(on):
        if best.deadwood < other.deadwood and best.move.card:
            lines.append(_less_deadwood(best, other))
        return lines
    if knock is best and knock.deadwood == 0:
        return lines
    if view.stock_size > DEAD_STOCK:
        lines.append(say("If you play on, the chance of gin is {chance}.", chance=chance(on.gin)))
    expected = {"knock": signed(knock.points), "on": signed(on.points)}
    lines.append(say("Points to expect: {knock} by knocking, {on} by playing on.", **expected))
    return [*lines, *score_decides(knock, on)]


def score_decides(knock: Option, on: Option) -> list[Phrase]:
    """Says so where the move that is best for the game is not the best for this deal."""
    if (knock.loss - on.loss) * (round(knock.points) - round(on.points)) > 0:
        return [say("The score of the game tips it the other way.")]
    return []


def _less_deadwood(best: Option, other: Option) -> Phrase:
    return say(
        "It leaves deadwood {left}, and discarding {card} leaves {more}.",
        left=best.deadwood,
        card=other.move.card,
        more=other.deadwood,
    )
