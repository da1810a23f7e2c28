"""What the coach says: a headline, then a word of the game when it is needed, then a task."""

from ginlib.course.guided_deal.judge import (
    best_discard,
    least_left,
    left_without,
    meld_with,
    why_poor,
)
from ginlib.course.table.game import Game
from ginlib.present.table import results, words
from ginlib.rules.cards import ACE, Card, Cards
from ginlib.rules.hand import deadwood
from ginlib.rules.melds import is_set
from ginlib.rules.moves import DISCARD, Verb
from ginlib.rules.showdown import Outcome, Showdown
from ginlib.rules.view import Phase, View
from ginlib.text.catalogue import Phrase, say
from ginlib.text.drawing import rich
from ginlib.text.markup import Node, el


def with_terms(line: object) -> Node:
    """A line with its cards drawn, and each **word** that it explains marked as a definition."""
    pieces = [
        el("dfn", text) if place % 2 else text
        for piece in rich(line)
        for place, text in enumerate(piece.split("**") if isinstance(piece, str) else [piece])
    ]
    return el("span", pieces)


def lines(game: Game, view: View, selected: Cards) -> list[object]:
    if view.result:
        return _ending(game, view)
    if view.to_move != view.seat:
        return _waiting(view)
    if view.phase is not Phase.DISCARD:
        return _picking_up(game, view)
    return _selected(view, selected[0]) if selected else [_new_card(view), *_discarding(view)]


def _discards(view: View) -> list[Card]:
    own = (event for event in view.history if event.seat == view.seat)
    return [event.card for event in own if event.verb is Verb.DISCARD and event.card]


def _picking_up(game: Game, view: View) -> list[object]:
    if not view.history:
        return [
            say("Make **melds**: runs and sets"),
            say(
                "A **run** is three or more in a row, in one suit. A **set** is three or four of a "
                "kind."
            ),
            say("Does the face-up {card} make one? Take it, or pass.", card=view.upcard),
        ]
    if view.phase is not Phase.DRAW:
        return [words.news(game, view), words.prompt(view)]
    news = say("Your opponent discards {card}", card=view.upcard)
    if len(_discards(view)) > 1:
        return [news, say("Your turn. Would it help you? Take it, or draw from the stock.")]
    return [
        news,
        say(
            "Your turn. **Take** that card if it makes a meld or adds to one. If not, **draw** a "
            "new one from the **stock**, the face-down pile."
        ),
    ]


def _new_card(view: View) -> Phrase:
    card = view.hand[-1]
    meld = meld_with(view.hand, card)
    if not meld:
        return say("Your new card is {card}", card=card)
    if not view.taken:
        return say("You draw {card}, and it fits!", card=card)
    if is_set(meld):
        return say("Yes! {meld} is a set", meld=meld)
    return say("Yes! {meld} is a run", meld=meld)


def _discarding(view: View) -> list[object]:
    least = least_left(view)
    if least == 0:
        ace = [say("The ace comes before the 2.")] if view.hand[-1].rank == ACE else []
        gin = say("No deadwood at all is **gin**, and it always wins.")
        return [[*ace, gin], say("Tap the card that is left over, then press Gin.")]
    if least <= view.limit:
        return [
            say(
                "If your discard leaves deadwood of {limit} or less, you may **knock**: the deal "
                "ends, and the lower deadwood wins.",
                limit=view.limit,
            ),
            say("Tap the card to discard."),
        ]
    if _discards(view):
        return [
            say(
                "Every turn ends with a discard. Get your deadwood down to {limit} or less, and "
                "you may end the deal.",
                limit=view.limit,
            ),
            say("Which card goes this time?"),
        ]
    return [
        say(
            "Cards in no meld are **deadwood**: points against you. A picture card counts {ten}.",
            ten=Card("KS").value,
        ),
        say("Now **discard**: tap a card to throw away."),
    ]


def _selected(view: View, card: Card) -> list[object]:
    left, least = left_without(view, card), least_left(view)
    news = say("Without {card}, your deadwood is {left}", card=card, left=left)
    if left == 0:
        return [news, say("Press Gin to end the deal.")]
    if left == least <= view.limit:
        return [
            news,
            say("Press Knock to end the deal now."),
            say(
                "Or Discard, and try for **gin**: no deadwood at all. It earns a bonus, but your "
                "opponent may knock first."
            ),
        ]
    if left == least:
        return [news, say("No discard leaves less. Press Discard.")]
    cheaper = say("Without {card} it would be {least}.", card=best_discard(view), least=least)
    if why_poor(view, DISCARD[card]):
        return [news, cheaper, say("Tap another card.")]
    return [news, cheaper, say("Press Discard, or tap another card.")]


def _waiting(view: View) -> list[object]:
    turn = say("Now it is your opponent's turn.")
    if not (discards := _discards(view)):
        return [turn]
    # The turn as it stood before the discard.
    pick_up = [event for event in view.history if event.seat == view.seat][-2]
    taken = pick_up.card if pick_up.verb is Verb.TAKE else None
    before, left = view._replace(hand=Cards([*view.hand, discards[-1]]), taken=taken), view.hand
    if deadwood(left) == (least := least_left(before)):
        return [say("Good: your deadwood is now {left}", left=least), turn]
    tip = say("Discarding {card} would have left {least}.", card=best_discard(before), least=least)
    return [say("That works: your deadwood is now {left}", left=deadwood(left)), tip, turn]


def _ending(game: Game, view: View) -> list[object]:
    """The sum is drawn on the table, and spelt out for those who cannot see it."""
    assert view.result
    result, story = view.result.showdown, results.deal_story(game)
    onward = say("A game goes on, deal after deal, to {target} points.", target=view.rules.target)
    if not (result and view.result.winner == view.knocker == view.seat):
        return [*story, onward]
    return [[_win(result), el("span", rich(story[0]), class_="gin-unseen"), onward]]


def _win(result: Showdown) -> Phrase:
    if result.outcome is Outcome.GIN:
        return say("Gin scores a bonus, and all of your opponent's deadwood.")
    if not result.layoffs:
        return say("You score the difference in deadwood.")
    return say(
        "Your opponent may **lay off** cards that fit your melds: {cards}. You score the "
        "difference in deadwood.",
        cards=result.layoffs,
    )
