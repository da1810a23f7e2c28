"""The score sheet: deals added up to a game, and the bonuses at its end."""

from dataclasses import dataclass
from functools import cached_property, reduce

from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.showdown import NO_WINNER, Outcome
from ginlib.text.catalogue import Series, say
from ginlib.text.errors import AgainstTheRules, Unreadable, excerpt

PLAYERS = (0, 1)
HOLLYWOOD_GAMES = 3
MOST_POINTS = 10_000  # more than any deal can score, whatever the house rules
EXTRA_BOXES = {Outcome.UNDERCUT: 1, Outcome.GIN: 2, Outcome.BIG_GIN: 2}


@dataclass(frozen=True)
class Line:
    """One deal on the sheet."""

    player: int | None  # who scored; None for a void deal or a tie
    points: int
    outcome: Outcome


@dataclass(frozen=True)
class Tally:
    """One player's sum in one game. The bonuses are 0 until that game is over."""

    points: int  # from the deals: only these count towards the target
    deals_won: int
    boxes: int  # the deals won, and any extra boxes
    box_bonus: int = 0  # for all the boxes together
    game_bonus: int = 0
    shutout_bonus: int = 0
    doubling: int = 0  # the deals' points once more, where a shutout doubles them

    @property
    def total(self) -> int:
        return self.points + self.doubling + self.box_bonus + self.game_bonus + self.shutout_bonus


@dataclass(frozen=True)
class Game:
    """One race to the target: the whole sheet, or one of Hollywood's three columns."""

    rules: Rules
    entries: tuple[Line | None, ...] = ()  # for each line of the sheet: itself, if it counts here

    def won_by(self, player: int) -> list[Line]:
        return [line for line in self.entries if line and line.player == player]

    @cached_property
    def points(self) -> tuple[int, ...]:
        """Each player's points from the deals."""
        return tuple(sum(line.points for line in self.won_by(player)) for player in PLAYERS)

    @property
    def running(self) -> tuple[int | None, ...]:
        """For each line of the sheet: its scorer's points so far, if it counts here."""
        so_far: dict[int | None, int] = dict.fromkeys(PLAYERS, 0)
        column = []
        for line in self.entries:
            if line:
                so_far[line.player] += line.points
            column.append(so_far[line.player] if line else None)
        return tuple(column)

    @property
    def winner(self) -> int | None:
        return next((each for each in PLAYERS if self.points[each] >= self.rules.target), None)

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def shutout(self) -> bool:
        return self.over and 0 in self.points

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return tuple(map(self._tally, PLAYERS))

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(tally.total for tally in self.tallies)

    def _tally(self, player: int) -> Tally:
        rules, won, points = self.rules, self.won_by(player), self.points[player]
        extra = sum(EXTRA_BOXES.get(line.outcome, 0) for line in won) if rules.extra_boxes else 0
        boxes = len(won) + extra
        wins = player == self.winner
        shuts_out = wins and self.shutout
        return Tally(
            points,
            len(won),
            boxes,
            box_bonus=boxes * rules.box_bonus if self.over else 0,
            game_bonus=rules.game_bonus if wins else 0,
            shutout_bonus=rules.shutout_bonus if shuts_out else 0,
            doubling=points if shuts_out and rules.shutout_doubles else 0,
        )


@dataclass(frozen=True, init=False)
class ScoreSheet:
    """The deals of one match. `record` gives a new sheet and changes nothing.

    >>> sheet = ScoreSheet("pagat").record(0, 30, "gin").record(1, 12, "undercut")
    >>> sheet.totals, sheet.record(0, 75, "gin").totals
    ((30, 12), (245, 32))
    """

    rules: Rules
    lines: tuple[Line, ...]
    games: tuple[Game, ...]

    def __init__(self, rules: Rules | str = "pagat") -> None:
        rules = rules_of(rules)
        games = (Game(rules),) * (HOLLYWOOD_GAMES if rules.hollywood else 1)
        vars(self).update(rules=rules, lines=(), games=games)

    @property
    def over(self) -> bool:
        return all(game.over for game in self.games)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each player's score over all the games, with the bonuses of those that are over."""
        return tuple(sum(game.totals[player] for game in self.games) for player in PLAYERS)

    @property
    def winner(self) -> int | None:
        """Who reached the target; in Hollywood, who did so in more of the three games."""
        if not self.over:
            return None
        return max(PLAYERS, key=[game.winner for game in self.games].count)

    def record(
        self, player: int | None, points: int, outcome: Outcome | str = Outcome.KNOCK
    ) -> "ScoreSheet":
        """The sheet with one more deal. For a void deal or a tie, `player` is `None`."""
        line = _line(player, points, outcome, self.rules)
        if self.over:
            raise AgainstTheRules(
                say(
                    "The game ended when a player reached {target}, so no later deal counts.",
                    target=self.rules.target,
                )
            )
        counted = self._games_for(player)
        games = tuple(
            Game(self.rules, (*game.entries, line if number in counted else None))
            for number, game in enumerate(self.games)
        )
        sheet = ScoreSheet(self.rules)
        vars(sheet).update(lines=(*self.lines, line), games=games)
        return sheet

    def corrected(
        self, index: int, player: int | None, points: int, outcome: Outcome | str = Outcome.KNOCK
    ) -> "ScoreSheet":
        """The sheet with another line in place of `lines[index]`, and all worked out again."""
        return self._rewritten(index, [_line(player, points, outcome, self.rules)])

    def without(self, index: int) -> "ScoreSheet":
        """The sheet with `lines[index]` struck out."""
        return self._rewritten(index, [])

    def dealer(self, first_dealer: int) -> int:
        """Who deals next, given who dealt first."""
        check_player(first_dealer)
        winners = (line.player for line in self.lines)
        return reduce(lambda last, won: next_dealer(last, won, self.rules), winners, first_dealer)

    def _games_for(self, player: int | None) -> list[int]:
        """Each win counts in the open games that the player has entered, and enters one more."""
        if player is None:
            return []
        still_open = [number for number, game in enumerate(self.games) if not game.over]
        entered = [number for number in still_open if self.games[number].won_by(player)]
        return still_open[: len(entered) + 1]

    def _rewritten(self, index: int, instead: list[Line]) -> "ScoreSheet":
        if type(index) is not int or not 0 <= index < len(self.lines):
            raise Unreadable(say("The sheet has no such line."))
        sheet = ScoreSheet(self.rules)
        for line in (*self.lines[:index], *instead, *self.lines[index + 1 :]):
            if sheet.over:
                raise AgainstTheRules(
                    say(
                        "With that change the game ends at deal {number}. "
                        "Remove the deals after it first.",
                        number=len(sheet.lines),
                    )
                )
            sheet = sheet.record(line.player, line.points, line.outcome)
        return sheet


def next_dealer(dealer: int, winner: int | None, rules: Rules) -> int:
    """The player who deals next. With no winner it is the same one."""
    if winner is None:
        return dealer
    return {"winner": winner, "loser": 1 - winner, "alternate": 1 - dealer}[rules.next_dealer]


def check_player(player: object) -> None:
    if not isinstance(player, int) or player not in PLAYERS:
        raise Unreadable(
            say("There is no player {typed}. The players are 0 and 1.", typed=excerpt(repr(player)))
        )


def _line(player: int | None, points: int, typed: Outcome | str, rules: Rules) -> Line:
    outcome = _outcome(typed)
    if type(points) is not int or not 0 <= points <= MOST_POINTS:
        raise AgainstTheRules(
            say(
                "A deal's points are a whole number from 0 to {most}, not {typed}.",
                most=MOST_POINTS,
                typed=excerpt(repr(points)),
            )
        )
    if outcome is Outcome.TIE and rules.tie_undercuts:
        raise AgainstTheRules(say("Under these rules a tie is an undercut. Score it as one."))
    if outcome not in NO_WINNER and player is not None:
        check_player(player)
    elif outcome not in NO_WINNER or (player, points) != (None, 0):
        raise AgainstTheRules(
            say("A void deal has no winner and no points, and every other deal has a winner.")
            if rules.tie_undercuts
            else say("A void deal or a tie has no winner and no points. Any other has a winner.")
        )
    if outcome is Outcome.BIG_GIN and rules.big_gin_bonus is None:
        raise AgainstTheRules(say("These rules have no big gin. Score it as gin."))
    return Line(player, points, outcome)


def _outcome(typed: Outcome | str) -> Outcome:
    try:
        return Outcome(" ".join(str(typed).lower().split()))
    except ValueError:
        raise Unreadable(
            say(
                'A deal cannot end in "{typed}". Choose one of: {known}.',
                typed=excerpt(typed),
                known=Series(tuple(Outcome)),
            )
        ) from None
