"""Which of your cards could extend the meld that a pick-up made?"""

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import look_again, sentences, too_few
from ginlib.course.exercises.pick_up import PickUp
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.cards import Card, Cards
from ginlib.rules.melds import is_meld
from ginlib.text.catalogue import Phrase, say


def _extends(card: Card, meld: Cards) -> bool:
    return card not in meld and is_meld([card, *meld])


class FeedMeld(PickUp):
    def read(self, given: Fields) -> None:
        super().read(given)
        self.feeders = self.settled("cards", self.hand, _extends)

    def prompt(self) -> Phrase:
        return say(
            "Tap each of your cards that could extend their meld with {card}.", card=self.taken
        )

    def form(self) -> Form:
        return Form(self.hand, nothing=say("None of them"))

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer.tapping(self.feeders)]

    def why_wrong(self, answer: Answer) -> Phrase:
        for card in answer.cards.without(self.feeders):
            verdict = say(
                "{card} extends no meld that they can have with {taken}.",
                card=card,
                taken=self.taken,
            )
            return sentences(verdict, *self.reasons(m for m in self.every_way if _extends(card, m)))
        return too_few(answer.cards, look_again(self.feeders[0]))

    def working(self, answer: Answer) -> list[Phrase]:
        lines = [
            say("{card} would extend {meld}.", card=card, meld=meld)
            for card in self.feeders
            for meld in self.ways
            if _extends(card, meld)
        ]
        return [*self.ways_worked(), *(lines or [say("No card of yours extends an open way.")])]
