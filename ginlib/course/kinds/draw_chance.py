"""The chance that the next draw helps: so many outs among so many unseen cards."""

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.outs import (
    DEAD_OUTS,
    STOCK_FOR_UNSEEN,
    CountsDeadOuts,
    CountsOnlyTheStock,
    OutsQuestion,
)
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.cards import DECK, HAND_SIZE
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child


class DrawChance(OutsQuestion):
    traps = (DEAD_OUTS.slug, STOCK_FOR_UNSEEN.slug)

    def prompt(self) -> Phrase:
        if self.goal == "meld":
            return say("What is the chance that your next draw makes or extends a meld?")
        if self.goal == "gin":
            return say("What is the chance that your next draw gives you gin?")
        return say("What is the chance that your next draw lets you knock?")

    def form(self) -> Form:
        return Form(numbers=(say("Outs"), say("Unseen cards")))

    def scene(self, hand: Child) -> Child:
        all_seen = scenes.caption(say("These are all the cards that you have seen."))
        return [all_seen, self.known.elsewhere(), self.hand_shown()]

    def answers(self, belief: Belief) -> list[Answer]:
        outs = self.helpful if isinstance(belief, CountsDeadOuts) else self.outs
        hidden = HAND_SIZE - len(self.known.took) if isinstance(belief, CountsOnlyTheStock) else 0
        return [Answer(numbers=(len(outs), len(self.known.unseen) - hidden))]

    def why_wrong(self, answer: Answer) -> Phrase:
        outs, _ = answer.numbers
        if outs == len(self.outs):
            return say(
                "The outs are right. For the unseen cards, take all that you see away from {deck}.",
                deck=len(DECK),
            )
        if outs < len(self.outs):
            return say("You have more outs than that.")
        return say("You have fewer outs than that. Count each card once, and none that is gone.")

    def hints(self) -> list[Phrase]:
        return [self.first_hint(), self._unseen()]

    def _unseen(self) -> Phrase:
        unseen = len(self.known.unseen)
        return say_n(
            "You have seen {seen} of the {deck} cards, so {n} is unseen.",
            "You have seen {seen} of the {deck} cards, so {n} are unseen.",
            unseen,
            seen=len(DECK) - unseen,
            deck=len(DECK),
        )

    def working(self, answer: Answer) -> list[Phrase]:
        outs, unseen = answer.numbers
        chance = say(
            "The chance is {outs} in {unseen}, or about {percent}%.",
            outs=outs,
            unseen=unseen,
            percent=round(100 * outs / unseen),
        )
        return [*self.outs_in_words(), self._unseen(), chance]
