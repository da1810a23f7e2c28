"""The chance that the next draw helps: so many outs among so many unseen cards."""

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.outs import OutsQuestion
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.cards import DECK, HAND_SIZE
from ginlib.rules.hand import arrange
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child


class DrawChance(OutsQuestion):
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
        unseen, hidden = self.known.unseen, HAND_SIZE - len(self.known.took)
        outs = belief.drawable(self.helpful, unseen)
        return [Answer(numbers=(len(outs), belief.unseen(len(unseen) - hidden, hidden)))]

    def why_wrong(self, answer: Answer) -> Phrase:
        outs, _ = answer.numbers
        if outs == len(self.outs):
            return say(
                "The outs are right. For the unseen cards, take all that you see away from "
                "{deck}, {card} included.",
                deck=len(DECK),
                card=[*self.known.took, *self.known.pile, *self.known.hand][0],
            )
        if outs < len(self.outs):
            return say("You have more outs than that. One of them is {card}.", card=self.outs[0])
        fewer = say("You have fewer outs than that. Count each card once, and none that is gone.")
        if self.dead:
            return sentences(fewer, self.why_no_out(self.dead[0]))
        left = arrange(self.known.hand).unmatched or self.known.hand
        return sentences(fewer, say("Look again at what would help {cards}.", cards=left))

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
