"""Which unmatched card has the fewest ways to meld in the other hand?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.known_cards import KnownCards
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.play.counting import partners, ways
from ginlib.rules.cards import Card, Cards, by_rank
from ginlib.rules.hand import FULL_HAND, arrange, meld_name
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class SafestDiscard(Question):
    skill = "strategy"

    def read(self, given: Fields) -> None:
        self.known = KnownCards(given, FULL_HAND)
        if self.known.took:
            raise BadField(
                "opponent_took", say("After a pick-up, not all ways are equal. Drop it.")
            )
        self.laid = arrange(self.known.hand)
        gone = [*self.known.hand, *self.known.pile]
        self.ways = {card: ways(card, gone) for card in self.laid.unmatched}
        if len({len(each) for each in self.ways.values()}) < 2:
            raise BadField("cards", say("No unmatched card is safer than another. Change one."))
        self.fewest = min(map(len, self.ways.values()))

    def prompt(self) -> Phrase:
        return say("Tap the card that has the fewest ways to make a meld in the other hand.")

    def form(self) -> Form:
        return Form(self.laid.unmatched, tap="one")

    def scene(self, hand: Child) -> Child:
        melds = [drawing.group(meld_name(meld), drawing.row(meld)) for meld in self.laid.melds]
        shown = [scenes.heading(say("Your melds")), scenes.fanned(drawing.groups(melds))]
        others = scenes.heading(say("Your deadwood"))
        return [self.known.elsewhere(), shown if melds else None, others, hand]

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer.tapping([c]) for c, found in self.ways.items() if len(found) == self.fewest]

    def _ways_of(self, card: Card) -> Phrase:
        if not self.ways[card]:
            return say("{card} has no way: each meld needs a card that you can see.", card=card)
        return say_n(
            "{card} has {n} way: with {pairs}.",
            "{card} has {n} ways: with {pairs}.",
            len(self.ways[card]),
            card=card,
            pairs=Series(tuple(self.ways[card]), "; "),
        )

    def why_wrong(self, answer: Answer) -> Phrase:
        return say("{ways} Another card has fewer.", ways=self._ways_of(answer.cards[0]))

    def hints(self) -> list[Phrase]:
        return [
            say("A way is two partners, and neither may be in your hand or among the discards."),
            say_n("The safest card has {n} way.", "The safest card has {n} ways.", self.fewest),
        ]

    def working(self, answer: Answer) -> list[Phrase]:
        others = self.laid.unmatched.without(answer.cards)
        return [self._ways_of(card) for card in (*answer.cards, *others)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        melded = dealer.melded((8, 7, 6)[dealer.level - 1])
        loose = dealer.loose(FULL_HAND - len(melded), lambda card: card.value > 4)
        near = Cards(card for two in partners(loose[0]) for card in two)
        pile = [*dealer.loose(2, near.__contains__), *dealer.loose(1 + dealer.level)]
        return {"cards": by_rank([*melded, *loose]), "pile": Cards(dealer.chance.shuffled(pile))}
