"""The expert's analysis in words: the move, and those reasons for it that the cards bear out."""

from collections.abc import Iterator

from ginlib.play.analysis import Analysis, Option
from ginlib.play.coach import reasons as because
from ginlib.play.coach.wording import named
from ginlib.rules.moves import Verb
from ginlib.rules.referee import may_knock
from ginlib.rules.view import DEAD_STOCK, Phase, View
from ginlib.text.catalogue import Phrase, say

LEAST_SHARE = 0.2  # of the lead: a figure that accounts for less is not given as a reason


def advice(view: View, best: Option) -> Phrase:
    card = best.move.card
    match best.move.verb:
        case Verb.PASS:
            return say("The coach would pass.")
        case Verb.TAKE:
            return say("The coach would take {card}.", card=view.upcard)
        case Verb.DRAW:
            return say("The coach would draw from the stock.")
        case Verb.DISCARD if may_knock(view) and view.stock_size == DEAD_STOCK:
            return say("The coach would not knock, but discard {card}.", card=card)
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
    lines = [advice(view, best), *reasons(analysis, best, other), because.improving(view, best)]
    if _is_close(view, best, other):
        lines.append(say("But it is close. About as good: {move}.", move=named(other.move)))
    return [line for line in lines if line]


def _is_close(view: View, best: Option, other: Option) -> bool:
    plainly_worse = (
        best.clinches
        or (best.knocks and best.deadwood == 0)
        or (other.then and other.deadwood >= best.deadwood)
        or because.breaks_meld(view, other)
    )
    return not other.is_mistake and not plainly_worse


def rival(analysis: Analysis) -> Option | None:
    """The move that a learner is likely to have in mind instead of the best."""
    best, *others = analysis.options
    if not others:
        return None
    plain = min(others, key=lambda option: option.deadwood)
    runner_up = plain if plain.deadwood < best.deadwood else others[0]
    return next((option for option in others if option.knocks != best.knocks), runner_up)


def reasons(analysis: Analysis, best: Option, other: Option) -> list[Phrase]:
    """Why `best` and not `other`. It is empty where no true reason is known."""
    if best.knocks or other.knocks:
        found = _about_knocking(analysis, best, other)
    elif void := because.void(analysis.view):
        return [void]
    elif analysis.view.phase is Phase.DISCARD:
        found = _about_discarding(analysis, best, other)
    else:
        found = _about_drawing(analysis, best, other)
    return [line for line in found if line]


def _drivers(analysis: Analysis, best: Option, other: Option) -> list[str]:
    """The kinds of figure that make up much of the lead, the largest first."""
    shares = analysis.drivers(best, other)
    lead = sum(share for share in shares.values() if share > 0)
    large = [kind for kind, share in shares.items() if share > LEAST_SHARE * lead]
    return sorted(large, key=lambda kind: -shares[kind])


def _about_discarding(analysis: Analysis, best: Option, other: Option) -> Iterator[Phrase | None]:
    view, drivers = analysis.view, _drivers(analysis, best, other)
    meld = because.breaks_meld(view, other) or because.in_a_meld(view, best, other)
    lines = [meld, because.less_deadwood(best, other)] if meld else []
    for kind in drivers:
        if kind == "deadwood" and not meld:
            lines.append(because.less_deadwood(best, other))
        elif kind == "outs":
            lines.append(
                because.one_card_short(view, best, other)
                or because.dead_card(view, best, other)
                or because.more_ways(view, best, other)
            )
        elif kind == "danger" and (safer := because.safer(best, other)):
            lines += [safer, because.opponent_took(view, other)]
    if not any(lines):
        lines = [because.less_deadwood(best, other) or because.points(best, other)]
    yield from lines
    yield because.breaks_meld(view, best)
    yield because.price(best, other)


def _about_drawing(analysis: Analysis, best: Option, other: Option) -> Iterator[Phrase | None]:
    view, drivers = analysis.view, _drivers(analysis, best, other)
    yield _about_the_upcard(view, best, other)
    for kind in drivers:
        if kind == "outs":
            yield (
                because.outs_gained(view, best, other)
                if best.then
                else because.outs_lost(best, other)
            )
        elif kind == "fresh card" and other.then:
            yield because.fresh_card(view)


def _about_the_upcard(view: View, best: Option, other: Option) -> Phrase | None:
    return because.for_taking(view, best) if best.then else because.against_taking(view, other)


def _about_knocking(analysis: Analysis, best: Option, other: Option) -> Iterator[Phrase | None]:
    view = analysis.view
    knock, on = (best, other) if best.knocks else (other, best)
    if view.phase is not Phase.DISCARD:
        yield _about_the_upcard(view, best, other)
    if best.move.card is not other.move.card:
        yield because.breaks_meld(view, other)
    yield because.risk(view, knock, analysis.against)
    if best.knocks:
        yield because.wins_the_game(view, best)
    if on.knocks:
        yield because.less_deadwood(best, other) or because.points(best, other)
    elif not (best.knocks and best.deadwood == 0) and not best.clinches:
        yield because.gin_to_come(view, on) or because.void(view)
        yield because.points(best, other) or because.score_decides(view, best, other)
