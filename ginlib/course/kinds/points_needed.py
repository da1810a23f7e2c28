"""Near the target: with how much deadwood in the defender's hand does a knock end the game?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import game_score, scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.presets import PAGAT
from ginlib.rules.showdown import check_knock, headline, outcome, score, winner
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

YOU, OPPONENT = 0, 1
_MOST_DEADWOOD = 98
_ASKED = {
    "win": say(
        "You knock. What is the least deadwood in the other hand, after layoffs, "
        "with which you win the game?"
    ),
    "lose": say(
        "You knock. What is the most deadwood in the other hand, after layoffs, "
        "with which you lose the game?"
    ),
    "survive": say(
        "Your opponent knocks. What is the most deadwood in your hand, after layoffs, "
        "with which you do not lose the game?"
    ),
}


class PointsNeeded(Question):
    skill = "ending"
    needs_upcard = True
    rule_fields = ("undercut_bonus", "tie_undercuts", "spade_doubles")

    def read(self, given: Fields) -> None:
        self.score, self.ask = game_score.read_score(given, self.rules), given.word("ask", _ASKED)
        self.knocker = OPPONENT if self.ask == "survive" else YOU
        self.knocks_with = given.number("knocker_deadwood", 1, _MOST_DEADWOOD)
        with given.blame("knocker_deadwood"):
            check_knock(self.knocks_with, self.limit)
        fitting = [left for left in range(_MOST_DEADWOOD + 1) if self._fits(left)]
        if not fitting or (self.ask == "survive" and fitting[-1] == _MOST_DEADWOOD):
            raise BadField("ask", say("This knock cannot end the game so. Change the score."))
        self.edge = fitting[0] if self.ask == "win" else fitting[-1]

    def _after(self, left: int) -> tuple[int | None, int]:
        """Who scores if the defender has this deadwood, and how much."""
        ending = outcome(self.knocks_with, left, self.rules)
        points = score(ending, abs(left - self.knocks_with), self.rules, self.first_upcard)
        return winner(ending, self.knocker), points

    def _game_goes_to(self, left: int) -> int | None:
        player, points = self._after(left)
        ends = player is not None and self.score[player] + points >= self.rules.target
        return player if ends else None

    def _fits(self, left: int) -> bool:
        if self.ask == "survive":
            return self._game_goes_to(left) != OPPONENT
        return self._game_goes_to(left) == (YOU if self.ask == "win" else OPPONENT)

    def prompt(self) -> Phrase:
        return _ASKED[self.ask]

    def form(self) -> Form:
        return Form(numbers=(say("Deadwood"),))

    def scene(self, hand: Child) -> Child:
        knock = say("The knocker has deadwood of {left}.", left=self.knocks_with)
        return [scenes.caption(knock), game_score.drawn(self.score, self.rules)]

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer(numbers=(self.edge,))]

    def _told(self, left: int) -> Phrase:
        """What happens to the deal, and to the game."""
        player, points = self._after(left)
        ending = headline(outcome(self.knocks_with, left, self.rules), points)
        deal = say("Suppose that the defender is left with {left}.", left=left)
        if player is None:
            return sentences(deal, ending)
        game = {
            (YOU, True): say("You reach {total}, and win the game.", total=self.score.own + points),
            (YOU, False): say("You reach {total}, so play goes on.", total=self.score.own + points),
            (OPPONENT, True): say(
                "Your opponent reaches {total}, and wins the game.",
                total=self.score.opponent + points,
            ),
            (OPPONENT, False): say(
                "Your opponent reaches {total}, so play goes on.",
                total=self.score.opponent + points,
            ),
        }
        return sentences(deal, ending, game[player, self._game_goes_to(left) is not None])

    def why_wrong(self, answer: Answer) -> Phrase:
        (left,) = answer.numbers
        if not self._fits(left):
            return self._told(left)
        if self.ask == "win":
            return sentences(self._told(left), say("But a smaller number does that too."))
        return sentences(self._told(left), say("But the number can be larger."))

    def hints(self) -> list[Phrase]:
        if self.ask == "win":
            lacking = self.rules.target - self.score.own
            first = say_n("You need {n} more point.", "You need {n} more points.", lacking)
        else:
            first = say_n(
                "Your opponent needs {n} more point.",
                "Your opponent needs {n} more points.",
                self.rules.target - self.score.opponent,
            )
        rule = say("A knock that wins scores the difference, with no bonus.")
        if self.ask == "lose":
            rule = say(
                "The defender scores only by an undercut: the difference, and a bonus of {n}.",
                n=self.rules.undercut_bonus,
            )
        if self.rules.multiplier(self.first_upcard) == 1:
            return [first, rule]
        doubled = say("Look at the suit of the first upcard, {card}.", card=self.first_upcard)
        return [first, rule, doubled]

    def working(self, answer: Answer) -> list[Phrase]:
        beyond = self.edge - 1 if self.ask == "win" else self.edge + 1
        return [self._told(self.edge), self._told(beyond)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        chance, rules = dealer.chance, dealer.rules if dealer.limit else PAGAT
        ask = chance.pick(list(_ASKED))
        knock = chance.between(1, dealer.limit or rules.knock_limit)
        most = rules.undercut_bonus + knock if ask == "lose" else 8 * dealer.level
        near = rules.target - chance.between(1, min(most, rules.target))
        other = chance.between(rules.target // 3, rules.target - 1)
        own, opponent = (near, other) if ask == "win" else (other, near)
        fields = {"own_score": own, "opponent_score": opponent, "knocker_deadwood": knock}
        return {**fields, "ask": ask, "rules": rules}
