"""Tap every card of a suit, a colour, a rank or a value."""

from typing import TYPE_CHECKING

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import VALUES, look_again, too_few
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.rules.cards import ACE, RANKS, SUITS, Card, card_of
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.names import SUIT_NAMES, spoken

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

MOST_CARDS = 14
_SUITS = {
    "S": say("Tap every spade."),
    "H": say("Tap every heart."),
    "C": say("Tap every club."),
    "D": say("Tap every diamond."),
}
_NAMED = {
    "A": say("Tap every ace."),
    "J": say("Tap every jack."),
    "Q": say("Tap every queen."),
    "K": say("Tap every king."),
}
_COLOURS = {"red": say("Tap every red card."), "black": say("Tap every black card.")}
_COLOUR_NAMES = {"red": say("red"), "black": say("black")}
_RANKS = ["10" if rank == "T" else rank for rank in RANKS]


class TapCards(Question):
    skill = "cards"

    def read(self, given: Fields) -> None:
        self.cards = given.cards("cards", 2, MOST_CARDS)
        self.suit = given.word("suit", SUITS) if given.has("suit") else None
        self.colour = given.word("colour", _COLOURS) if given.has("colour") else None
        self.rank = (
            given.word("rank", [*_RANKS, "T"]).replace("T", "10") if given.has("rank") else None
        )
        self.value = given.number("value", 1, 10) if given.has("value") else None
        if not (self.suit or self.colour or self.rank or self.value):
            raise BadField("suit", say("Give a suit, a colour, a rank or a value to look for."))

    def _wanted(self) -> list[Phrase]:
        wanted = [say("suit: {suit}", suit=SUIT_NAMES[self.suit])] if self.suit else []
        wanted += (
            [say("colour: {colour}", colour=_COLOUR_NAMES[self.colour])] if self.colour else []
        )
        wanted += [say("rank: {rank}", rank=self.rank)] if self.rank else []
        return wanted + ([say("value: {value}", value=self.value)] if self.value else [])

    def prompt(self) -> Phrase:
        if len(wanted := self._wanted()) > 1:
            return say(
                "Tap every card that fits all of these. {wanted}", wanted=Series(tuple(wanted))
            )
        if self.value:
            return say_n(
                "Tap every card that is worth {n} point.",
                "Tap every card that is worth {n} points.",
                self.value,
            )
        if self.rank:
            return _NAMED.get(self.rank) or say("Tap every {rank}.", rank=self.rank)
        return _SUITS[self.suit] if self.suit else _COLOURS[str(self.colour)]

    def form(self) -> Form:
        return Form(self.cards, nothing=say("There is none"))

    def _objection(self, card: Card, belief: Belief = TRUTH) -> Phrase | None:
        if self.suit not in (None, card.suit) or self.rank not in (None, _RANKS[card.rank - 1]):
            return say("{card} is the {name}.", card=card, name=spoken(card.code))
        if self.colour and (self.colour == "red") != card.is_red:
            return (
                say("{card} is red.", card=card)
                if card.is_red
                else say("{card} is black.", card=card)
            )
        if self.value not in (None, belief.value(card)):
            return say("{card} is worth {value}.", card=card, value=card.value)
        return None

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer.tapping(card for card in self.cards if not self._objection(card, belief))]

    def why_wrong(self, answer: Answer) -> Phrase:
        if objection := next(filter(None, map(self._objection, answer.cards)), None):
            return objection
        return too_few(answer.cards, look_again(self.right_answers[0].cards[0]))

    def hints(self) -> list[Phrase]:
        if self.value:
            first = VALUES
        elif self.suit:
            example = card_of(ACE, self.suit)
            first = say("{card} is the {name}.", card=example, name=spoken(example.code))
        elif self.colour:
            first = say("Hearts and diamonds are red. Spades and clubs are black.")
        else:
            first = say("A card's rank is the number or letter in its corner.")
        count = len(self.right_answers[0].cards)
        return [first, say_n("There is {n} such card.", "There are {n} such cards.", count)]

    def working(self, answer: Answer) -> list[Phrase]:
        if not answer.cards:
            return [say("There is no such card here.")]
        return [say("You need {cards}, and no other card.", cards=answer.cards)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        cards = [*dealer.bait()]
        cards += dealer.loose(3 + 2 * dealer.level - len(cards))
        model = cards[0]
        sought: list[dict[str, object]] = [
            {"value": model.value},
            {"suit": model.suit},
            {"suit": model.suit},
            {"colour": "red" if model.is_red else "black"},
        ]
        wanted = sought[0] if dealer.aimed else dealer.chance.pick(sought)
        return {"cards": dealer.chance.shuffled(cards), **wanted}
