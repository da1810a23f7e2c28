"""May this hand knock, and is it gin?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import Fields
from ginlib.course.exercises.hints import meld_hints, only_gin
from ginlib.course.exercises.positions import MidTurn
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules import explain
from ginlib.rules.cards import HAND_SIZE, Cards
from ginlib.rules.hand import FULL_HAND, arrange, best_discards, deadwood
from ginlib.rules.presets import PAGAT
from ginlib.text.catalogue import Phrase, say, say_as
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class MayKnock(MidTurn):
    skill = "knock"
    rule_fields = scenes.KNOCK_FIELDS
    needs_upcard = True

    def read(self, given: Fields) -> None:
        self.read_hand(given, least=HAND_SIZE)
        self.grouped = given.flag("grouped")
        self.to_discard = len(self.cards) == FULL_HAND
        self.big_gin = (
            self.to_discard and self.rules.big_gin_bonus is not None and not deadwood(self.cards)
        )
        self.thrown = Cards()
        if self.to_discard and not self.big_gin:
            self.thrown = Cards(best_discards(self.cards, taken=self.barred)[:1])
        self.laid = arrange(self.cards.without(self.thrown))

    def prompt(self) -> Phrase:
        if self.to_discard:
            return say("You have not discarded yet. May you knock in this turn?")
        return say("This is your hand after the discard. May you knock?")

    def form(self) -> Form:
        choices = {"no": say("No"), "knock": say("Yes, but not gin"), "gin": say("Yes: gin")}
        if self.to_discard and self.rules.big_gin_bonus is not None:
            choices["gin"] = say("Yes: gin or big gin")
        return Form(Cards() if self.grouped else self.cards, "notes", choices=choices)

    def scene(self, hand: Child) -> Child:
        return super().scene(scenes.uncounted(arrange(self.cards)) if self.grouped else hand)

    def solved_scene(self, answer: Answer) -> Child:
        thrown = [scenes.single(say_as("card", "Discard"), card) for card in self.thrown]
        return scenes.counted(self.laid, thrown)

    def answers(self, belief: Belief) -> list[Answer]:
        if self.to_discard and not self.big_gin:
            left = belief.after_discard(self.cards, belief.barred(self.taken, self.rules))
        else:
            left = belief.deadwood(self.cards)
        if not belief.may_knock(left, self.limit):
            return [Answer(choice="no")]
        return [Answer(choice="knock" if left else "gin")]

    def is_miscount(self, answer: Answer) -> bool:
        """One point too many for the usual limit, which a sum in the head easily hides."""
        return answer.choice == "knock" and self.laid.deadwood == PAGAT.knock_limit + 1

    def why_wrong(self, answer: Answer) -> Phrase:
        left = self.laid.unmatched
        if answer.choice == "knock" and left and not self.limit:
            return only_gin(left)
        if answer.choice == "gin":
            return say("Gin leaves no card over. What would you do with {card}?", card=left[-1])
        if not left:
            return say("Look for melds in {cards}. Is any card left over?", cards=self.laid.cards)
        return say(
            "At best you are left with {cards}. Is that deadwood {limit} or less?",
            cards=left,
            limit=self.limit,
        )

    def hints(self) -> list[Phrase]:
        hints = [] if self.grouped else meld_hints(self.laid.cards)[-1:]
        if self.thrown:
            hints.append(say("Count after the discard. Try discarding {card}.", card=self.thrown))
        if not self.limit:
            return [*hints, say("Here only gin ends the deal: every card must be in a meld.")]
        return [*hints, say("You may knock with deadwood of {limit} or less.", limit=self.limit)]

    def working(self, answer: Answer) -> list[Phrase]:
        return explain.prospects(self.cards, self.rules, self.first_upcard, self.taken)

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        chance, bait = dealer.chance, dealer.bait()
        cards = dealer.hand_leaving(dealer.trap.deadwood_at_knock(dealer), bait)
        fields: dict[str, object] = {"grouped": dealer.level == 1}
        if dealer.trap.deals_eleven(dealer):
            cards = Cards(cards + dealer.loose(1))
            fields[chance.pick(["taken", "drawn"])] = chance.pick(cards)
        return {"cards": dealer.laid_out(cards), **fields}
