"""Is the game over, and what are the totals?"""

import re
from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import off_by, sentences
from ginlib.course.exercises.outcomes import OUTCOMES
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.rules.scoring import PLAYERS, Game, ScoreSheet, Tally
from ginlib.rules.showdown import NO_WINNER, Outcome, bonus
from ginlib.text.catalogue import Phrase, Series, say
from ginlib.text.errors import Unreadable, excerpt
from ginlib.text.markup import Child, el

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

NAMES = "AB"
_LINE = re.compile(r"([ab])[\s:]*(\d{1,5})[\s,]*(.*)")


class ScoreGame(Question):
    skill = "game"
    rule_fields = (
        *("target", "game_bonus", "box_bonus", "extra_boxes"),
        *("shutout_bonus", "shutout_doubles", "hollywood"),
    )

    def read(self, given: Fields) -> None:
        self.sheet = ScoreSheet(self.rules)
        for typed in given.texts("deals"):
            with given.blame("deals"):
                self.sheet = self.sheet.record(*_deal(typed))
        self.asks_totals = given.word("ask", ["totals", "over"]) == "totals"
        self.number = given.number("game", 1, len(self.sheet.games)) if given.has("game") else 1
        self.game = self.sheet.games[self.number - 1]

    def prompt(self) -> Phrase:
        if self.rules.hollywood and self.asks_totals:
            return say("What are the totals in game {n}, with any end bonuses?", n=self.number)
        if self.rules.hollywood:
            return say("Has anybody won game {n}?", n=self.number)
        if not self.asks_totals:
            return say("Has anybody won the game?")
        if self.game.over:
            return say("The game is over. What are the final totals?")
        return say("The game goes on. What are the scores so far?")

    def form(self) -> Form:
        if self.asks_totals:
            return Form(numbers=tuple(say("{name}'s total", name=name) for name in NAMES))
        won = {name: say("{name} has won", name=name) for name in NAMES}
        return Form(choices=won | {"nobody": say("Nobody yet")})

    def scene(self, hand: Child) -> Child:
        head = el("tr", [el("th", name, scope="col") for name in (say("Deal"), *NAMES)])
        rows = [
            el(
                "tr",
                el("th", f"{number}. ", OUTCOMES[line.outcome], scope="row"),
                [el("td", line.points if line.player == player else None) for player in PLAYERS],
            )
            for number, line in enumerate(self.sheet.lines, start=1)
        ]
        # The score sheet shows running totals, so a bare number here could be read as one.
        note = scenes.caption(say("Each number is the points for that one deal."))
        return [note, el("table", el("thead", head), el("tbody", rows), class_="gin-deals")]

    def answers(self, belief: Belief) -> list[Answer]:
        if self.asks_totals:
            return [Answer(numbers=self.game.totals)]
        winner = self.game.winner if belief is TRUTH else self._first_home(belief)
        return [Answer(choice="nobody" if winner is None else NAMES[winner])]

    def _first_home(self, belief: Belief) -> int | None:
        for deals in range(len(self.game.entries) + 1):
            for player, tally in enumerate(Game(self.rules, self.game.entries[:deals]).tallies):
                counted = belief.towards_target(tally.points, tally.boxes, self.rules)
                if counted >= self.rules.target:
                    return player
        return None

    def why_wrong(self, answer: Answer) -> Phrase:
        if not self.asks_totals:
            if answer.choice == "nobody":
                return say("Add up each column again, and compare it with the target.")
            scored = self.game.points[NAMES.index(answer.choice)]
            return say(
                "{name} has {n} from the deals. Is that enough?", name=answer.choice, n=scored
            )
        if answer.numbers == self.game.totals[::-1]:
            return say("Those are the right numbers, the wrong way round.")
        player = next(p for p in PLAYERS if answer.numbers[p] != self.game.totals[p])
        return _why_not_total(answer.numbers[player], NAMES[player], self.game.tallies[player])

    def hints(self) -> list[Phrase]:
        hints = [say("Only the points from the deals count towards {n}.", n=self.rules.target)]
        if self.rules.hollywood:
            hints = [say("A first win counts in game 1, a second in two games, later ones in all.")]
        if self.asks_totals and self.game.over:
            fields = ["game_bonus", "box_bonus", *(["extra_boxes"] * self.rules.extra_boxes)]
            fields += ["shutout_bonus", "shutout_doubles"] * self.game.shutout
            fields = [field for field in fields if getattr(self.rules, field)] or ["game_bonus"]
            hints.append(say("At the end: {values}.", values=scenes.stated(self.rules, fields)))
        return [*hints, self._from_deals()]

    def _from_deals(self) -> Phrase:
        a, b = self.game.points
        return say("From the deals, A has {a} and B has {b}.", a=a, b=b)

    def working(self, answer: Answer) -> list[Phrase]:
        if self.asks_totals and self.game.over:
            return [_sum(name, tally) for name, tally in zip(NAMES, self.game.tallies, strict=True)]
        target = self.rules.target
        if self.game.winner is None:
            return [self._from_deals(), say("Nobody has {n} yet, so play goes on.", n=target)]
        name = NAMES[self.game.winner]
        return [self._from_deals(), say("{name} has reached {n}, and wins.", name=name, n=target)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        chance, rules = dealer.chance, dealer.rules
        sheet, deals = ScoreSheet(rules), []
        step = 5 if dealer.level == 1 else 1
        most = max(20, rules.target // (dealer.level + 1))
        while not sheet.games[0].over:
            player = chance.pick(PLAYERS)
            ending = chance.pick([Outcome.KNOCK, Outcome.KNOCK, Outcome.GIN, Outcome.UNDERCUT])
            ending = ending if rules.knock_limit else Outcome.GIN
            points = bonus(ending, rules) + chance.between(most // 4, most)
            points += -points % step
            sheet = sheet.record(player, points, ending)
            deals.append(f"{NAMES[player]} {points} {ending}")
            if dealer.level > 1 and chance.one_in(8) and not sheet.games[0].over:
                deals.append("void")
        if dealer.aimed or (chance.one_in(6) and len(deals) > 1):
            return {"deals": deals[:-1], "ask": "over"}
        return {"deals": deals, "ask": "over" if chance.one_in(3) else "totals"}


def _deal(typed: str) -> tuple[int | None, int, str]:
    if typed.lower() in NO_WINNER:
        return None, 0, typed.lower()
    if not (found := _LINE.fullmatch(typed.lower())):
        raise Unreadable(
            say('Cannot read "{typed}". Write "A 30", "B 25 gin" or "void".', typed=excerpt(typed))
        )
    return NAMES.index(found[1].upper()), int(found[2]), found[3] or Outcome.KNOCK


def _why_not_total(typed: int, name: str, tally: Tally) -> Phrase:
    named, missing = {"name": name, "typed": typed}, tally.total - typed
    if typed == tally.points:
        return say("{typed} is what {name} scored in the deals. The end adds more.", **named)
    if missing == tally.box_bonus:
        return say("{typed} leaves out {name}'s boxes.", **named)
    if missing == tally.shutout_bonus + tally.doubling:
        return say("{typed} is too little for {name}. How much did the loser score?", **named)
    if missing == tally.game_bonus:
        return say("{typed} leaves out {name}'s game bonus.", **named)
    start = say(
        "{name} has {n} from the deals. Which end bonuses does {name} get, if any?",
        name=name,
        n=tally.points,
    )
    return sentences(off_by(typed, tally.total), start)


def _sum(name: str, tally: Tally) -> Phrase:
    terms = [
        (tally.doubling, say("{n} again for the shutout", n=tally.doubling)),
        (tally.box_bonus, say("{n} for boxes", n=tally.box_bonus)),
        (tally.game_bonus, say("{n} for the game", n=tally.game_bonus)),
        (tally.shutout_bonus, say("{n} for the shutout", n=tally.shutout_bonus)),
    ]
    if tally.total == tally.points:
        return say("{name}: {n} from the deals, with no bonus.", name=name, n=tally.points)
    parts = [say("{n} from the deals", n=tally.points), *(term for amount, term in terms if amount)]
    return say("{name}: {sum} = {n}.", name=name, sum=Series(tuple(parts), " + "), n=tally.total)
