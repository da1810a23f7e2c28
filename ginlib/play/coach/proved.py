"""Why a puzzle's answer is right: the coach's words, and what the score or the stock adds."""

from collections.abc import Iterator

from ginlib.play.analysis import Option, analyse, margin_to_win
from ginlib.play.coach import advice
from ginlib.play.coach import reasons as because
from ginlib.play.counting import after_drawing
from ginlib.play.themes import LAST_CARDS
from ginlib.rules.moves import Move, Verb
from ginlib.rules.view import DEAD_STOCK, Standing, View
from ginlib.text.catalogue import Phrase, say, say_n

AGAINST = "person"


def reasons(view: View, right: Move, wrong: Move) -> list[Phrase]:
    """Without the coach's estimate of the points, since a puzzle has the measured margin."""
    analysis = analyse(view, AGAINST)
    one, other = analysis.option(right), analysis.option(wrong)
    estimate, price = because.points(one, other), because.price(one, other)
    lines = [line for line in advice.reasons(analysis, one, other) if line != estimate]
    if lines in ([], [price]):
        return []
    told: list[Phrase | None] = [*lines]
    if score_turns(view, right, wrong):
        said = because.score_decides(view, one, other)
        told = [*_of_the_score(view, other), *(line for line in lines if line != said)]
    elif one.outs and (other.knocks or other.then):  # what to hope for, by waiting or drawing
        told.append(_gin_cards(view, one) or because.improving(view, one))
    elif one.knocks and wrong.verb is Verb.DRAW:
        told.append(_few_knock(view))
    elif one.knocks and wrong.verb is Verb.DISCARD and view.stock_size > DEAD_STOCK:
        told += _against_waiting(view, other)
    return [line for line in (*told, _of_the_stock(view)) if line]


def score_turns(view: View, right: Move, wrong: Move) -> bool:
    """Whether the choice is to knock or to play on, and at 0–0 the coach would choose otherwise."""
    if view.standing == Standing() or view.rules.hollywood:
        return False
    now, level = (analyse(each, AGAINST) for each in (view, view._replace(standing=Standing())))
    knocks = now.option(right).knocks
    return now.best.knocks == knocks and now.option(wrong).knocks == level.best.knocks != knocks


def _of_the_score(view: View, wrong: Option) -> Iterator[Phrase]:
    own, other = (view.rules.target - points for points in view.standing)
    yield say(
        "To win the game you still need {own}, and the opponent {other}.", own=own, other=other
    )
    if not wrong.knocks:
        yield say("At 0–0 the coach would play on.")
        return
    yield say("At 0–0 the coach would knock.")
    if wrong.deadwood and view.rules.undercut_bonus >= other:
        yield say("Here an undercut would lose the game.")
    if wrong.deadwood and (margin := margin_to_win(view) or 0) > view.rules.gin_bonus:
        yield say(
            "A knock on {left} wins the game only if the opponent is left with deadwood {knock} "
            "or more. With gin, {gin} is enough.",
            left=wrong.deadwood,
            knock=wrong.deadwood + margin,
            gin=margin - view.rules.gin_bonus,
        )


def _gin_cards(view: View, on: Option) -> Phrase | None:
    if not (cards := [card for card in view.unseen if not after_drawing(on.kept, card)]):
        return None
    return say_n(
        "{n} of the {unseen} unseen cards would give you gin: {cards}.",
        "{n} of the {unseen} unseen cards would give you gin: {cards}.",
        len(cards),
        unseen=len(view.unseen),
        cards=cards,
    )


def _few_knock(view: View) -> Phrase | None:
    unseen = view.unseen
    count = sum(after_drawing(view.hand, card) <= view.limit for card in unseen)
    if not 0 < count < len(unseen) / 2:
        return None
    return say_n(
        "If you draw, only {n} of the {unseen} unseen cards would let you knock.",
        "If you draw, only {n} of the {unseen} unseen cards would let you knock.",
        count,
        unseen=len(unseen),
    )


def _against_waiting(view: View, wait: Option) -> Iterator[Phrase]:
    if all(after_drawing(wait.kept, card) for card in (*view.unseen, *view.opponent_holds)):
        yield say("Without {card}, your hand is at least two draws from gin.", card=wait.move.card)
    yield say("Waiting gives the opponent time to meld more, or to knock first.")


def _of_the_stock(view: View) -> Phrase | None:
    if not DEAD_STOCK < view.stock_size <= LAST_CARDS:
        return None
    return say_n(
        "Only {n} more card can be drawn from the stock. If nobody knocks, the deal is void.",
        "Only {n} more cards can be drawn from the stock. If nobody knocks, the deal is void.",
        view.stock_size - DEAD_STOCK,
    )
