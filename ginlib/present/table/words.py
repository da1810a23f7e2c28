"""What the table says: the moves just made, what to do next, and how a deal ended."""

from ginlib.course.exercises.outcomes import OUTCOMES
from ginlib.course.table.game import BOTS, YOU, Game
from ginlib.present.showdown import steps
from ginlib.rules import explain
from ginlib.rules.cards import Card, Cards, points
from ginlib.rules.hand import deadwood
from ginlib.rules.moves import BIG_GIN, TAKE, Verb
from ginlib.rules.referee import may_knock, why_illegal
from ginlib.rules.scoring import PLAYERS, ScoreSheet
from ginlib.rules.showdown import Showdown, headline, may_lay_off, showdown
from ginlib.rules.view import DEAD_STOCK, Event, Phase, View
from ginlib.text.catalogue import Phrase, say, say_n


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
        return say("You deal, so the computer begins.")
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
    turn = [event for event in history[-2:] if event.seat == history[-1].seat]
    return [told(game, event) for event in turn]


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
    return say("Tap a card, then Discard.")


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


def at_step(game: Game, result: Showdown, step: int) -> list[Phrase]:
    if step == steps.SCORE:
        return [deal_result(game), *explain.arithmetic(result)]
    if step == steps.LAYOFFS and (missed := missed_layoffs(result)):
        return [*map(explain.layoff_line, result.laid_off), missed]
    return steps.words_at(result, step)


def missed_layoffs(result: Showdown) -> Phrase | None:
    least = showdown(
        result.knocker.cards,
        result.defender.cards + result.layoffs,
        result.rules,
        melds=result.knocker.melds,
        first_upcard=result.first_upcard,
    ).defender_deadwood
    if least == result.defender_deadwood:
        return None
    return say(
        "The defender is left with deadwood {left}. The best melds and layoffs would have left "
        "{least}.",
        left=result.defender_deadwood,
        least=least,
    )


def deal_result(game: Game) -> Phrase:
    result = game.match.deal.result
    assert result
    if result.winner is None:
        return headline(result.outcome, 0)
    winner, ending = game.match.player_at(result.winner), OUTCOMES[result.outcome]
    if is_you(game, winner):
        return say_n(
            "{ending}: you score {n} point.",
            "{ending}: you score {n} points.",
            result.points,
            ending=ending,
        )
    return say_n(
        "{ending}: {name} scores {n} point.",
        "{ending}: {name} scores {n} points.",
        result.points,
        ending=ending,
        name=game.name(winner),
    )


def game_result(game: Game) -> list[Phrase]:
    """What the deal on the table has decided: one of Hollywood's games, or the whole."""
    sheet = game.match.sheet
    if game.one_deal:
        return []
    if len(sheet.games) == 1:
        return [] if sheet.winner is None else _single_game(game, sheet.winner)
    lines = [
        _one_of_three(game, number, now.winner)
        for number, (was, now) in enumerate(
            zip(game.match.before.games, sheet.games, strict=True), 1
        )
        if now.winner is not None and not was.over
    ]
    if sheet.winner is not None:
        return [*lines, *_all_three(game, sheet.winner)]
    return [*lines, say("Play goes on until all three games are won.")] if lines else []


def _single_game(game: Game, winner: int) -> list[Phrase]:
    won, lost = game.match.sheet.totals[winner], game.match.sheet.totals[1 - winner]
    if is_you(game, winner):
        line = say("You win the game. Final score: {won} to {lost}.", won=won, lost=lost)
    else:
        line = say(
            "{name} wins the game. Final score: {won} to {lost}.",
            name=game.name(winner),
            won=won,
            lost=lost,
        )
    if won > lost:
        return [line]
    target = game.match.rules.target
    return [line, say("Reaching {target} first decides, not the bonuses.", target=target)]


def _one_of_three(game: Game, number: int, winner: int) -> Phrase:
    if is_you(game, winner):
        return say("You win game {number}.", number=number)
    return say("{name} wins game {number}.", name=game.name(winner), number=number)


def _all_three(game: Game, winner: int) -> list[Phrase]:
    sheet = game.match.sheet
    games = {"won": games_won(sheet)[winner], "lost": games_won(sheet)[1 - winner]}
    if is_you(game, winner):
        line = say("You win, by {won} games to {lost}.", **games)
    else:
        line = say("{name} wins, by {won} games to {lost}.", name=game.name(winner), **games)
    points = {"won": sheet.totals[winner], "lost": sheet.totals[1 - winner]}
    return [line, say("Games won decide, not points. Final score: {won} to {lost}.", **points)]


def games_won(sheet: ScoreSheet) -> tuple[int, ...]:
    return tuple(sum(game.winner == player for game in sheet.games) for player in PLAYERS)


def opponent(game: Game) -> Phrase | None:
    return None if game.two_people else say("Opponent: {level}.", level=BOTS[game.opponent])
