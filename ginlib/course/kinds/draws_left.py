"""How many more cards will each player draw before the stock runs out?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.cards import DECK, HAND_SIZE
from ginlib.rules.view import DEAD_STOCK
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_NEXT = {
    "draw": say("It is your turn, and you will draw."),
    "take": say("It is your turn, and this once you will take the upcard."),
    "opponent": say("You have just discarded, so it is your opponent's turn."),
}
_FIRST = {
    "draw": say("You draw first, and then the draws alternate."),
    "take": say("Taking the upcard uses no card of the stock, so your opponent draws first."),
    "opponent": say("Your opponent draws first, and then the draws alternate."),
}


class DrawsLeft(Question):
    skill = "ending"

    def read(self, given: Fields) -> None:
        self.stock = given.number("in_stock", DEAD_STOCK + 1, len(DECK) - 2 * HAND_SIZE - 1)
        self.next = given.word("next", _NEXT)
        self.draws = self.stock - DEAD_STOCK

    def prompt(self) -> Phrase:
        return say("How many more cards will each of you draw from the stock?")

    def form(self) -> Form:
        return Form(numbers=(say("Your draws"), say("The opponent's draws")))

    def scene(self, hand: Child) -> Child:
        return [
            scenes.caption(_NEXT[self.next]),
            scenes.caption(say("From then on, nobody takes the upcard and nobody knocks.")),
            scenes.figures((say("Cards in the stock"), self.stock)),
        ]

    def answers(self, belief: Belief) -> list[Answer]:
        own = (self.draws + (self.next == "draw")) // 2
        return [Answer(numbers=(own, self.draws - own))]

    def why_wrong(self, answer: Answer) -> Phrase:
        if sum(answer.numbers) == self.draws:
            return say("The total is right. {first}", first=_FIRST[self.next])
        return say(
            "Your two numbers add up to {total}. {drawn}",
            total=sum(answer.numbers),
            drawn=self._drawable(),
        )

    def _drawable(self) -> Phrase:
        return say_n(
            "The last {dead} cards are never drawn, which leaves {n} draw.",
            "The last {dead} cards are never drawn, which leaves {n} draws.",
            self.draws,
            dead=DEAD_STOCK,
        )

    def hints(self) -> list[Phrase]:
        return [self._drawable(), _FIRST[self.next]]

    def working(self, answer: Answer) -> list[Phrase]:
        if (self.draws % 2 == 1) == (self.next == "draw"):
            return [*self.hints(), say("The last draw is yours.")]
        return [*self.hints(), say("The last draw is your opponent's.")]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        stock = DEAD_STOCK + dealer.chance.between(1, 4 + 3 * dealer.level)
        return {"in_stock": stock, "next": dealer.chance.pick(list(_NEXT))}
