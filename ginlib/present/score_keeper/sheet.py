"""A score sheet drawn: a row for each deal, running totals, and the sum at the end of a game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ginlib.course.exercises.outcomes import OUTCOMES
from ginlib.rules.presets import is_assumed
from ginlib.rules.scoring import PLAYERS, Game, Line, ScoreSheet, Tally
from ginlib.rules.showdown import headline
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.drawing import Drawn
from ginlib.text.markup import Child, Node, el, to_html

Names = Sequence[str | Phrase]
"""What players 0 and 1 are called. No sentence here bends to a name, so "You" reads well too."""

NAMES = (say("Player A"), say("Player B"))  # not numbers: a score follows the name
_STYLES = Path(__file__).with_name("score-view.css")


@dataclass(frozen=True)
class ScoreFigure(Drawn):
    """A score sheet as a figure, for a chapter or a notebook."""

    sheet: ScoreSheet
    names: Names = NAMES

    def draw(self) -> Node:
        return el("div", score_view(self.sheet, self.names), class_="gin-score-figure")

    def _repr_html_(self) -> str:
        return f"<style>{_STYLES.read_text(encoding='utf-8')}</style>{to_html(self.draw())}"


def score_view(
    sheet: ScoreSheet,
    names: Names = NAMES,
    *,
    label: Callable[[int, Node], Child] = lambda _index, text: text,
    blank_rows: int = 0,
) -> Node:
    """The whole sheet. `label(index, text)` may add to a deal's heading, or make it a button.

    Blank rows show only in print, in place of the totals.
    """
    ended = [
        _game_sum(game, names, number if len(sheet.games) > 1 else None)
        for number, game in enumerate(sheet.games, 1)
        if game.over
    ]
    if len(sheet.games) > 1 and sheet.over:
        ended.append(_match_sum(sheet, names))
    return el("div", _deals(sheet, names, label, blank_rows), ended, class_="gin-score")


def scored(line: Line, names: Names = NAMES) -> Phrase:
    """One deal's result, as a sentence."""
    if line.player is None:
        return headline(line.outcome, line.points)
    return say_n(
        "{outcome}: {n} point for {name}.",
        "{outcome}: {n} points for {name}.",
        line.points,
        outcome=OUTCOMES[line.outcome],
        name=names[line.player],
    )


def standing(sheet: ScoreSheet, names: Names = NAMES) -> list[Phrase]:
    """The score in words: who won, or else how each open game stands."""
    if len(sheet.games) > 1:
        return _hollywood_standing(sheet, names)
    if sheet.winner is None:
        return [say("Score: {score}.", score=_score(sheet.totals, names))]
    return [
        say(
            "The game is over. Winner: {name}. With bonuses: {score}.",
            name=names[sheet.winner],
            score=_score(sheet.totals, names),
        )
    ]


def _hollywood_standing(sheet: ScoreSheet, names: Names) -> list[Phrase]:
    lines = [
        say("Game {number}: {score}.", number=number, score=_score(game.points, names))
        if game.winner is None
        else say("Game {number} is over. Winner: {name}.", number=number, name=names[game.winner])
        for number, game in enumerate(sheet.games, 1)
    ]
    if any(game.over for game in sheet.games):
        lines.append(_games_won(sheet, names))
    if sheet.winner is not None:
        lines.append(say("All three games are over. Winner: {name}.", name=names[sheet.winner]))
    return lines


def _games_won(sheet: ScoreSheet, names: Names) -> Phrase:
    won = [sum(game.winner == player for game in sheet.games) for player in PLAYERS]
    return say("Games won decide, not points: {score}.", score=_score(won, names))


def _score(points: Sequence[int], names: Names) -> Phrase:
    return say(
        "{one} {first}, {other} {second}",
        one=names[0],
        first=points[0],
        other=names[1],
        second=points[1],
    )


def _deals(
    sheet: ScoreSheet, names: Names, label: Callable[[int, Node], Child], blank: int
) -> Node:
    """Hollywood's columns are grouped by player: that leaves room for a name on a phone."""
    games = sheet.games
    several = len(games) > 1
    running = [game.running for game in games]

    def row(index: int, line: Line) -> Node:
        heading = el(
            "span",
            el("b", index + 1),
            " ",
            el("span", OUTCOMES[line.outcome]),
            [" ", el("span", f"+{line.points}")] if several and line.player is not None else None,
            class_="gin-score-deal",
        )
        cells = [
            _cell(column[index], None if several else f"+{line.points}")
            if player == line.player and column[index] is not None
            else el("td")
            for player in PLAYERS
            for column in running
        ]
        return el("tr", el("th", label(index, heading), scope="row"), cells)

    players = [el("th", name, scope="col", colspan=len(games)) for name in names]
    head = [el("tr", el("th", say("Deal"), scope="col", rowspan=1 + several), players)]
    if several:
        numbers = [
            el("th", el("span", say("Game")), " ", number + 1, scope="col")
            for number in range(len(games))
        ]
        head.append(el("tr", numbers * len(PLAYERS), class_="gin-score-games"))
    so_far = [_cell(game.points[player]) for player in PLAYERS for game in games]
    empty = el("tr", el("th"), [el("td")] * len(so_far), class_="gin-score-blank")
    target = sheet.rules.target
    return el(
        "table",
        el(
            "caption",
            say("Three games at once, each to {target}", target=target)
            if several
            else say("A game to {target}", target=target),
        ),
        el("thead", head),
        el("tbody", [row(index, line) for index, line in enumerate(sheet.lines)], [empty] * blank),
        el("tfoot", el("tr", el("th", say("Points"), scope="row"), so_far)),
        class_="gin-score-three" if several else None,
    )


def _cell(amount: int | None, working: str | None = None) -> Node:
    return el("td", [el("small", working), " "] if working else None, el("b", amount))


def _game_sum(game: Game, names: Names, number: int | None) -> Node:
    winner = names[game.winner or 0]
    caption = (
        say("Game {number} is over. Winner: {name}.", number=number, name=winner)
        if number
        else say("The game is over. Winner: {name}.", name=winner)
    )
    return _sum(caption, names, list(_terms(game)), game.totals)


def _terms(game: Game) -> Iterator[tuple[Phrase, list[Node]]]:
    rules, tallies = game.rules, game.tallies

    def named(text: Phrase, field: str) -> Phrase:
        return say("{rule} (assumed)", rule=text) if is_assumed(rules, field) else text

    def boxes(tally: Tally) -> Node:
        extra = tally.boxes - tally.deals_won
        count = f"({tally.deals_won} + {extra})" if extra else tally.boxes
        return _cell(tally.box_bonus, f"{count} × {rules.box_bonus} =")

    yield say("From the deals"), [_cell(tally.points) for tally in tallies]
    if any(tally.doubling for tally in tallies):
        yield say("Shutout: the same again"), [_cell(tally.doubling) for tally in tallies]
    if rules.box_bonus:
        extra = any(tally.boxes > tally.deals_won for tally in tallies)
        text = say("Boxes: deals won, and extra") if extra else say("Boxes: deals won")
        yield named(text, "box_bonus"), [boxes(tally) for tally in tallies]
    if rules.game_bonus or is_assumed(rules, "game_bonus"):
        yield named(say("Game bonus"), "game_bonus"), [_cell(t.game_bonus) for t in tallies]
    if any(tally.shutout_bonus for tally in tallies):
        yield say("Shutout bonus"), [_cell(tally.shutout_bonus) for tally in tallies]


def _match_sum(sheet: ScoreSheet, names: Names) -> Node:
    terms = [
        (say("Game {number}", number=number), [_cell(total) for total in game.totals])
        for number, game in enumerate(sheet.games, 1)
    ]
    caption = say(
        "All three games. {games_won} Winner: {name}.",
        games_won=_games_won(sheet, names),
        name=names[sheet.winner or 0],
    )
    return _sum(caption, names, terms, sheet.totals)


def _sum(
    caption: Phrase, names: Names, terms: list[tuple[Phrase, list[Node]]], totals: Sequence[int]
) -> Node:
    return el(
        "table",
        el("caption", caption),
        el("thead", el("tr", el("td"), [el("th", name, scope="col") for name in names])),
        el("tbody", [el("tr", el("th", text, scope="row"), cells) for text, cells in terms]),
        el("tfoot", el("tr", el("th", say("Total"), scope="row"), map(_cell, totals))),
    )
