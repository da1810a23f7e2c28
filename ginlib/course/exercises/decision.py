"""A choice between two moves in the middle of a deal, as a judgement question puts it."""

from typing import NamedTuple

from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.known_cards import KnownCards
from ginlib.rules.cards import HAND_SIZE, Card
from ginlib.rules.hand import FULL_HAND, deadwood
from ginlib.rules.notation import parse_card
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase, say

FIELDS = ("cards", "pile", "opponent_took", "upcard", "turn", "options")
LAST_TURN = 12


class Option(NamedTuple):
    verb: str  # take, draw, discard or knock; or wait, which is a discard and then gin only
    card: Card | None

    def __str__(self) -> str:
        return f"{self.verb} {self.card}" if self.card else self.verb

    @property
    def label(self) -> Phrase:
        return {
            "take": say("Take the upcard"),
            "draw": say("Draw from the stock"),
            "discard": say("Discard {card}", card=self.card),
            "knock": say("Discard {card} and knock", card=self.card),
            "wait": say("Discard {card} and wait for gin", card=self.card),
        }[self.verb]


class Decision:
    def __init__(self, given: Fields, rules: Rules) -> None:
        if rules.needs_upcard:
            raise BadField("rules", say("Choose rules in which the first upcard changes nothing."))
        self.rules, drawing = rules, given.has("upcard")
        self.known = KnownCards(given, HAND_SIZE if drawing else FULL_HAND)
        self.upcard = given.card("upcard") if drawing else None
        if self.upcard:
            given.apart(
                "upcard", [self.upcard], [*self.known.hand, *self.known.pile, *self.known.took]
            )
        self.turn = given.number("turn", 1, LAST_TURN)
        with given.blame("options"):
            self.options = [self._option(text) for text in given.texts("options")]
        if len(self.options) != 2 or self.options[0] == self.options[1]:
            raise BadField("options", say("Give two different moves."))
        given.stored["options"] = [str(option) for option in self.options]
        self.values = {name: given.stored[name] for name in FIELDS if name in given.stored}

    def _option(self, text: str) -> Option:
        verb, _, typed = text.lower().partition(" ")
        card, hand = parse_card(typed) if typed else None, self.known.hand
        if self.upcard:
            possible = verb in ("take", "draw") and card is None
        elif card is None or card not in hand:
            possible = False
        else:
            may_knock = deadwood(hand.without([card])) <= self.rules.limit()
            possible = verb == "discard" or (may_knock and verb in ("knock", "wait"))
        if not possible:
            raise BadField("options", say('"{move}" cannot be played here.', move=text[:40]))
        return Option(verb, card)
