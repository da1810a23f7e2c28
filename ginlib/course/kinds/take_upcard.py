"""Take the upcard or leave it, where the cards settle the matter."""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.rules.cards import HAND_SIZE, Cards
from ginlib.rules.hand import arrange, best_discards, deadwood
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class TakeUpcard(Question):
    skill = "turn"

    def read(self, given: Fields) -> None:
        self.cards = given.cards("cards", HAND_SIZE)
        self.upcard = given.card("upcard")
        given.apart("upcard", [self.upcard], self.cards)
        self.both = Cards([*self.cards, self.upcard])
        self.before, self.after = deadwood(self.cards), TRUTH.after_discard(self.both, self.upcard)
        self.kept = self.both.without(best_discards(self.both, taken=self.upcard)[:1])
        helps = self.after < self.before and self.upcard not in arrange(self.kept).unmatched
        useless = self.after >= self.before and not self._joins(TRUTH)
        if not (helps or useless):
            raise BadField(
                "upcard",
                say(
                    "Whether to take {card} is a matter of judgement here. Choose a card that "
                    "both joins a meld and lowers the deadwood, or one that does neither.",
                    card=self.upcard,
                ),
            )

    def _joins(self, belief: Belief) -> bool:
        return any(self.upcard in meld for meld in belief.melds_in(self.both))

    def prompt(self) -> Phrase:
        return say("You want the upcard only if it makes a meld, or adds to one. Do you take it?")

    def form(self) -> Form:
        return Form(choices={"take": say("Take it"), "leave": say("Leave it")})

    def scene(self, hand: Child) -> Child:
        upcard = drawing.groups(scenes.single(say("Upcard"), self.upcard))
        return [upcard, scenes.heading(say("Your hand")), drawing.row(self.cards)]

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer(choice="take" if self._joins(belief) else "leave")]

    def why_wrong(self, answer: Answer) -> Phrase:
        if answer.choice == "take":
            return say("Which two of your cards would make a meld with {card}?", card=self.upcard)
        return say("Look again: {card} makes a meld with cards in your hand.", card=self.upcard)

    def hints(self) -> list[Phrase]:
        card = self.upcard
        return [
            say("For a set, {card} needs two more of its rank.", card=card),
            say(
                "For a run, {card} needs two cards of its suit, with no gap between the three.",
                card=card,
            ),
        ]

    def working(self, answer: Answer) -> list[Phrase]:
        if answer.choice == "leave":
            return [
                say("{card} makes no meld, and would not lower your deadwood.", card=self.upcard)
            ]
        return [
            say(
                "{card} makes {meld}. After the discard, your deadwood falls from {before} to "
                "{after}.",
                card=self.upcard,
                meld=next(meld for meld in arrange(self.kept).melds if self.upcard in meld),
                before=self.before,
                after=self.after,
            )
        ]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        from ginlib.course.misconceptions.melds import near_miss  # only a drill needs it

        tempting = dealer.bait() or (
            near_miss(dealer) if dealer.chance.one_in(4) else dealer.meld()
        )
        upcard, *cards = dealer.chance.shuffled(tempting)
        cards += dealer.melded((7, 4, 3)[dealer.level - 1])
        cards += dealer.loose(HAND_SIZE - len(cards))
        return {"cards": dealer.laid_out(cards), "upcard": upcard}
