"""After the last draw: knock, or let the deal be void? Asked only where luck plays no part."""

from itertools import combinations
from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.bits import least_deadwood, mask_of
from ginlib.rules.cards import ACE, HAND_SIZE, Cards, by_rank
from ginlib.rules.hand import FULL_HAND, arrange, best_discards, openings
from ginlib.rules.showdown import Outcome, check_knock, showdown, ways_to_lay_off
from ginlib.rules.view import DEAD_STOCK
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_REST = HAND_SIZE + DEAD_STOCK


class LastDraw(Question):
    skill = "ending"
    rule_fields = ("knock_limit", "undercut_bonus")

    def read(self, given: Fields) -> None:
        if self.rules.needs_upcard or self.rules.fiftieth_card or not self.rules.tie_undercuts:
            raise BadField("rules", say("Choose rules in which a deal ends as it does in Pagat's."))
        cards, self.rest = given.cards("cards", FULL_HAND), given.cards("rest", _REST)
        given.apart("rest", self.rest, cards)
        self.discard = max(best_discards(cards))
        self.laid = arrange(cards.without([self.discard]))
        with given.blame("cards"):
            check_knock(self.laid.deadwood, self.limit)
        if not self.laid.deadwood:
            raise BadField("cards", say("This hand is gin. Give one with some deadwood."))
        left = self._left_by_stock()
        self.knocks = min(left.values()) > self.laid.deadwood
        if not self.knocks and max(left.values()) > self.laid.deadwood:
            raise BadField("rest", say("The knock could win or be undercut. Change a card."))
        # The stock with which the wrong answer comes nearest to being right.
        self.stock = (min if self.knocks else max)(left, key=left.__getitem__)
        self.closest = showdown(self.laid.cards, self.rest.without(self.stock), self.rules)

    def _left_by_stock(self) -> dict[Cards, int]:
        """The defender's final deadwood, for each two cards that could be the stock."""
        rest, ways = mask_of(self.rest), ways_to_lay_off(self.rest, self.laid.melds)
        layoffs = [mask_of(each.card for each in way) for way in ways]
        left = {}
        for stock in map(Cards, combinations(by_rank(self.rest), DEAD_STOCK)):
            hand = rest ^ mask_of(stock)
            left[stock] = min(least_deadwood(hand ^ gone) for gone in layoffs if not gone & ~hand)
        return left

    def prompt(self) -> Phrase:
        return say("You have made the last draw. Which move is better?")

    def form(self) -> Form:
        knock = say("Discard {card} and knock", card=self.discard)
        void = say("Discard {card} and let the deal be void", card=self.discard)
        return Form(choices={"knock": knock, "void": void})

    def scene(self, hand: Child) -> Child:
        where = say(
            "You remember the whole pile. So {dead} of these cards are the stock, and the others "
            "are your opponent's hand.",
            dead=DEAD_STOCK,
        )
        return [
            scenes.heading(say("Your hand")),
            scenes.counted(self.laid, scenes.single(say("To discard"), self.discard)),
            scenes.caption(where),
            drawing.row(self.rest),
        ]

    def solved_scene(self, answer: Answer) -> Child:
        return [
            scenes.heading(say("Your hand")),
            scenes.counted(self.laid),
            scenes.heading(say("The other hand, if the stock is {cards}", cards=self.stock)),
            scenes.fanned(drawing.groups(self.closest.defender_groups())),
        ]

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer(choice="knock" if self.knocks else "void")]

    def why_wrong(self, answer: Answer) -> Phrase:
        return sentences(*self.working(answer)[:2])

    def hints(self) -> list[Phrase]:
        fitting = Cards(card for card in openings(self.laid.melds) if card in self.rest)
        first = say("None of those cards fits your melds.")
        if fitting:
            first = say("Your opponent could lay off {cards}.", cards=fitting)
        return [
            first,
            say(
                "Look for melds among the others, and add up what is left. Could any {dead} cards "
                "in the stock change who has less deadwood?",
                dead=DEAD_STOCK,
            ),
        ]

    def working(self, answer: Answer) -> list[Phrase]:
        shown = self.closest
        told = {"cards": self.stock, "left": shown.defender_deadwood, "own": self.laid.deadwood}
        if shown.outcome is Outcome.KNOCK:
            return [
                say(
                    "At worst for you, the stock is {cards}. Even then your opponent is left with "
                    "{left}, against your {own}.",
                    **told,
                ),
                say_n(
                    "So the knock wins at least {n} point, and a void deal wins nothing.",
                    "So the knock wins at least {n} points, and a void deal wins nothing.",
                    shown.points,
                ),
            ]
        return [
            say(
                "At best for you, the stock is {cards}. Even then your opponent is left with only "
                "{left}, against your {own}.",
                **told,
            ),
            say_n(
                "So the knock is undercut for at least {n} point, and a void deal costs nothing.",
                "So the knock is undercut for at least {n} points, and a void deal costs nothing.",
                shown.points,
            ),
        ]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        """Under Pagat's rules. Which answer is right follows from the cards, as in a chapter."""
        chance = dealer.chance
        melds = [dealer.run(), dealer.run(), dealer.meld()]
        held = [card for meld in melds for card in meld] + [*dealer.worth(chance.between(5, 9), 1)]
        held += dealer.loose(1, lambda card: card.value > held[-1].value)
        fits = openings(melds).without(held)
        high = 0 if chance.one_in(2) else 3 + (dealer.level == 1)
        rest = [*dealer.loose(min(len(fits), chance.between(3, 4)), fits.__contains__)]
        rest += dealer.loose(high, lambda card: card.value > 8 and card not in fits)
        rest += dealer.of_rank(chance.between(ACE, 3), 4)
        rest += dealer.loose(_REST - len(rest), lambda card: card.value <= 2 or card in fits)
        return {"cards": by_rank(held), "rest": by_rank(rest), "rules": "pagat"}
