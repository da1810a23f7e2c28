"""At this score, which of two moves wins the game more often? Measured, as `best-move` is."""

from ginlib.course.exercises import game_score
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import sentences
from ginlib.course.kinds.best_move import BestMove
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child


class ScoreMove(BestMove):
    skill = "ending"
    experiment = "score-moves"

    def read(self, given: Fields) -> None:
        self.score = game_score.read_score(given, self.rules)
        super().read(given)

    def position(self) -> dict[str, object]:
        own, opponent = self.score
        return super().position() | {"own_score": own, "opponent_score": opponent}

    def prompt(self) -> Phrase:
        return say("Which move wins the game more often?")

    def scene(self, hand: Child) -> Child:
        return [game_score.drawn(self.score, self.rules), super().scene(hand)]

    def _needs(self) -> Phrase:
        own, opponent = (self.rules.target - points for points in self.score)
        return say_n(
            "You need {n} more point, and your opponent needs {other}.",
            "You need {n} more points, and your opponent needs {other}.",
            own,
            other=opponent,
        )

    def why_wrong(self, answer: Answer) -> Phrase:
        worse = say("“{move}” wins the game less often.", move=self.worse.label)
        return sentences(worse, self._needs(), self._fact(self.better))

    def hints(self) -> list[Phrase]:
        return [self._needs(), *super().hints()]

    def _measurement(self, steady: str, waiter: str) -> Phrase:
        return say(
            "Both moves were played out on the same {samples} guesses at the hidden cards. In a "
            "hundred games, the better one wins {steady} more against Steady, who knocks at once, "
            "and {waiter} more against Patient, who waits for gin.",
            samples=self.leads[0].n,
            steady=steady,
            waiter=waiter,
        )
