"""Which two cards does a pass, or a discard, rule out?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import sentences, why_no_meld
from ginlib.course.exercises.pick_up import disputed, related
from ginlib.course.exercises.their_turns import HABITS, TheirTurns, Turn
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.play.counting import partners
from ginlib.rules.cards import Cards, by_rank
from ginlib.rules.melds import is_meld
from ginlib.rules.notation import parse_cards
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

MOST_OPTIONS = 4


class RuledOut(TheirTurns):
    def read(self, given: Fields) -> None:
        super().read(given)
        if len(self.turns) > 1 or self.held:
            raise BadField("turns", say("Give one turn, with a pass."))
        self.by_pass = given.word("clue", ("pass", "discard")) == "pass"
        self.clue, other = self.pile if self.by_pass else self.pile[::-1]
        with given.blame("options"):
            twos = [by_rank(parse_cards(text)) for text in given.texts("options")]
        self.options = {str(two): two for two in twos}
        given.stored["options"] = list(self.options)
        if not 2 <= len(self.options) <= MOST_OPTIONS or any(len(two) != 2 for two in twos):
            raise BadField(
                "options", say("Give 2 to {most} options, of two cards each.", most=MOST_OPTIONS)
            )
        for two in twos:
            given.apart("options", two, self.pile)
            if is_meld([other, *two]) or other in related(self.clue):
                raise disputed("turns", other)
        if len(self.right_answers) != 1:
            raise BadField("options", say("Exactly one must meld with {card}.", card=self.clue))

    def prompt(self) -> Phrase:
        if self.by_pass:
            return say(
                "When they passed {card}, which two cards can they not both have held?",
                card=self.clue,
            )
        return say(
            "They have just discarded {card}. Which two cards can they not both hold?",
            card=self.clue,
        )

    def form(self) -> Form:
        return Form(choices=self.options)

    def scene(self, hand: Child) -> Child:
        return [self.told(), scenes.caption(HABITS)]

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer(choice=k) for k, two in self.options.items() if is_meld([self.clue, *two])]

    def _with_clue(self, answer: Answer) -> Cards:
        return by_rank([self.clue, *self.options[answer.choice]])

    def why_wrong(self, answer: Answer) -> Phrase:
        return sentences(
            why_no_meld(self._with_clue(answer)),
            say("So {card} does not rule those two out.", card=self.clue),
        )

    def hints(self) -> list[Phrase]:
        return [say("Which two cards would make a meld with {card}?", card=self.clue)]

    def working(self, answer: Answer) -> list[Phrase]:
        cards = {"card": self.clue, "meld": self._with_clue(answer)}
        if self.by_pass:
            return [say("They would have taken {card}, to make {meld}.", **cards)]
        return [say("They would have kept {card}, to make {meld}.", **cards)]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        """A wrong option has two partners of the clue, but from different ways."""
        chance = dealer.chance
        clue, other = cls.idle_cards(dealer, 2)
        near = [*related(clue)]
        twos = [chance.pick(partners(clue))]
        while len(twos) < min(dealer.level + 2, MOST_OPTIONS):
            two = by_rank(chance.shuffled(near)[:2])
            if two not in twos and not is_meld([clue, *two]):
                twos.append(two)
        by_pass = chance.one_in(2)
        turn = Turn(clue, False, other) if by_pass else Turn(other, False, clue)
        return {
            "turns": [str(turn)],
            "clue": "pass" if by_pass else "discard",
            "options": [str(two) for two in chance.shuffled(twos)],
        }
