"""Was the pick-up for a set, or for a run?"""

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.pick_up import PickUp
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.cards import Cards
from ginlib.rules.melds import is_set
from ginlib.text.catalogue import Phrase, say

CHOICES = {"set": say("A set"), "run": say("A run"), "either": say("It could be either")}


def _kind(meld: Cards) -> str:
    return "set" if is_set(meld) else "run"


class SetOrRun(PickUp):
    def prompt(self) -> Phrase:
        return say("What did they take {card} for?", card=self.taken)

    def form(self) -> Form:
        return Form(choices=CHOICES)

    def answers(self, belief: Belief) -> list[Answer]:
        first, *other = dict.fromkeys(map(_kind, self.ways))
        return [Answer(choice="either" if other else first)]

    def why_wrong(self, answer: Answer) -> Phrase:
        right = self.right_answers[0].choice
        if right == "either":
            meld = next(meld for meld in self.ways if _kind(meld) != answer.choice)
            return say("You cannot be sure: nothing rules out {meld}.", meld=meld)
        verdict = say("It cannot be a run.") if right == "set" else say("It cannot be a set.")
        return sentences(verdict, *self.reasons(m for m in self.every_way if _kind(m) != right))

    def working(self, answer: Answer) -> list[Phrase]:
        return self.ways_worked()
