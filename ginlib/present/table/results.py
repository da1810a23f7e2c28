"""What the table says when a deal or a game has ended."""

from ginlib.course.table.game import Game
from ginlib.present.table.words import is_you
from ginlib.rules import explain
from ginlib.rules.scoring import PLAYERS, ScoreSheet
from ginlib.rules.showdown import Outcome, Showdown, headline, showdown
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import el

_CALLS = {
    Outcome.GIN: say("Gin!"),
    Outcome.BIG_GIN: say("Big gin!"),
    Outcome.UNDERCUT: say("Undercut!"),
}


def deal_story(game: Game) -> list[object]:
    """How the deal on the table ended, in whole sentences: a paragraph an item."""
    deal = game.match.deal
    assert deal.result
    if (result := deal.result.showdown) is None or deal.knocker is None:
        return [deal.result.reason, deal_result(game)]
    knocker = game.match.player_at(deal.knocker)
    story = [_knock(game, knocker, result), _defence(game, 1 - knocker, result)]
    if result.outcome is Outcome.UNDERCUT:
        story.append(say("That is an undercut."))
    working = explain.arithmetic(result)
    # The sum on the table shows the plain case to those who can see it.
    told = el("span", working, class_="gin-unseen") if len(working) == 1 else working
    return [[*story, deal_result(game), told], missed_layoffs(result)]


def _knock(game: Game, player: int, result: Showdown) -> Phrase:
    name, you, left = game.name(player), is_you(game, player), result.knocker_deadwood
    if result.outcome is Outcome.BIG_GIN:
        return say("You have big gin.") if you else say("{name} has big gin.", name=name)
    if result.outcome is Outcome.GIN:
        return say("You have gin.") if you else say("{name} has gin.", name=name)
    if you:
        return say("You knock with deadwood {left}.", left=left)
    return say("{name} knocks with deadwood {left}.", name=name, left=left)


def _defence(game: Game, player: int, result: Showdown) -> Phrase:
    name, cards, left = game.name(player), result.layoffs, result.defender_deadwood
    if is_you(game, player):
        if cards:
            return say("You lay off {cards} and are left with {left}.", cards=cards, left=left)
        return say("You are left with deadwood {left}.", left=left)
    if cards:
        return say(
            "{name} lays off {cards} and is left with {left}.", name=name, cards=cards, left=left
        )
    return say("{name} is left with deadwood {left}.", name=name, left=left)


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
    winner = game.match.player_at(result.winner)
    if is_you(game, winner):
        return say_n(
            "You win the deal and score {n} point.",
            "You win the deal and score {n} points.",
            result.points,
        )
    return say_n(
        "{name} wins the deal and scores {n} point.",
        "{name} wins the deal and scores {n} points.",
        result.points,
        name=game.name(winner),
    )


def deal_title(game: Game) -> Phrase:
    result = game.match.deal.result
    assert result
    if result.winner is None:
        return say("Nobody scores")
    winner = game.match.player_at(result.winner)
    title = say("{name} wins the deal", name=game.name(winner))
    if is_you(game, winner):
        title = say("You win the deal")
    call = _CALLS.get(result.outcome)
    return say("{call} {winner}", call=call, winner=title) if call else title


def game_title(game: Game, winner: int) -> Phrase:
    if is_you(game, winner):
        return say("You win the game!")
    return say("{name} wins the game", name=game.name(winner))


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
