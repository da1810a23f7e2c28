"""What the table says: the moves just made, and what to do next."""

from ginlib.course.table.game import BOTS, YOU, Game
from ginlib.rules import explain
from ginlib.rules.cards import Card, Cards, points
from ginlib.rules.hand import deadwood
from ginlib.rules.moves import BIG_GIN, TAKE, Verb
from ginlib.rules.referee import may_knock, why_illegal
from ginlib.rules.showdown import may_lay_off
from ginlib.rules.view import DEAD_STOCK, Event, Phase, View
from ginlib.text.catalogue import Phrase, say


def is_you(game: Game, player: int) -> bool:
    return player == YOU and not game.two_people


def told(game: Game, event: Event) -> Phrase:
    """A move, as both players saw it."""
    player, card = game.match.player_at(event.seat), event.card
    name, you = game.name(player), is_you(game, player)
    match event.verb:
        case Verb.PASS if you:
            return say("You pass {card}.", card=card)
        case Verb.PASS:
            return say("{name} passes {card}.", name=name, card=card)
        case Verb.TAKE if you:
            return say("You take {card}.", card=card)
        case Verb.TAKE:
            return say("{name} takes {card}.", name=name, card=card)
        case Verb.DRAW if you:
            return say("You draw from the stock.")
        case Verb.DRAW:
            return say("{name} draws from the stock.", name=name)
        case Verb.DISCARD if you:
            return say("You discard {card}.", card=card)
        case Verb.DISCARD:
            return say("{name} discards {card}.", name=name, card=card)
    return say("You knock.") if you else say("{name} knocks.", name=name)


def who_deals(game: Game) -> Phrase:
    dealer = game.match.dealer
    if is_you(game, dealer):
        return say("You deal, so {name} begins.", name=game.name(1 - dealer))
    return say("{name} deals.", name=game.name(dealer))


def news(game: Game, view: View) -> list[Phrase]:
    """The latest turn, as far as it has gone."""
    if not view.history:
        return [who_deals(game)]
    last = view.history[-1]
    if last.seat == view.seat and last.verb is Verb.DRAW:
        return [say("You draw {card}.", card=view.hand[-1])]
    return last_turn(game, view.history)


def last_turn(game: Game, history: tuple[Event, ...]) -> list[Phrase]:
    if not history:
        return []
    turn = [event for event in history[-2:] if event.seat == history[-1].seat]
    player = game.match.player_at(turn[0].seat)
    if len(turn) < 2 or turn[1].verb is not Verb.DISCARD or is_you(game, player):
        return [told(game, event) for event in turn]
    facts = {"name": game.name(player), "card": turn[1].card}
    if turn[0].verb is Verb.DRAW:
        return [say("{name} draws from the stock and discards {card}.", **facts)]
    return [say("{name} takes {taken} and discards {card}.", taken=turn[0].card, **facts)]


def prompt(view: View) -> Phrase:
    """What the player to move can do."""
    card = view.upcard
    match view.phase:
        case Phase.OFFER:
            return say("You are offered the first upcard. Take {card}, or pass.", card=card)
        case Phase.FIRST_DRAW:
            return say("You have both passed, so draw from the stock.")
        case Phase.DRAW if view.stock_size == DEAD_STOCK + 1:
            return say("Take {card}, or draw the last card that may be drawn.", card=card)
        case Phase.DRAW:
            return say("Your turn: take {card}, or draw from the stock.", card=card)
        case Phase.LAST_OFFER if why_illegal(view, TAKE):
            return say("The stock has run out, and {card} does not let you knock. Pass.", card=card)
        case Phase.LAST_OFFER:
            return say("The stock has run out. Take {card} and knock, or pass.", card=card)
    if not why_illegal(view, BIG_GIN):
        return say("All 11 cards meld: you have big gin.")
    if may_knock(view):
        return say("You may knock. Tap the card to discard, then choose.")
    return say("Drag a card to the discards. Or tap it, then Discard.")


def about_discard(view: View, card: Card) -> list[Phrase]:
    left = deadwood(view.hand.without([card]))
    lines = [say("Discarding {card} leaves deadwood {left}.", card=card, left=left)]
    if left <= view.limit:
        lines.append(explain.knock_verdict(left, view.limit))
    return lines


def laying_out(game: Game, view: View, selected: Cards) -> list[Phrase]:
    if len(selected) > 1:
        return [explain.meld_verdict(selected)]
    if view.shown is None:
        if view.melds:
            return [
                say("Deadwood {left} so far. Meld more, or finish.", left=points(view.unmelded))
            ]
        return [say("You knock. Tap the cards of each meld, then Meld. Or have it done for you.")]
    name, left = game.name(game.match.player_at(1 - view.seat)), view.shown.deadwood
    if not may_lay_off(left, view.rules):
        return [say("{name} has gin, so nothing can be laid off. Lay out your melds.", name=name)]
    if selected:
        return [say("Lay off {card}, or tap more cards to make a meld.", card=selected)]
    return [
        say("{name} knocks with deadwood {left}.", name=name, left=left),
        say("Lay out your melds, and lay off what fits theirs. Or have it done for you."),
    ]


def opponent(game: Game) -> Phrase | None:
    return None if game.two_people else say("Opponent: {level}.", level=BOTS[game.opponent])
