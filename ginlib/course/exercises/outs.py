"""What the questions on outs share: the goal, and its outs."""

from typing import TYPE_CHECKING

from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import ONLY_GIN, sentences
from ginlib.course.exercises.known_cards import KnownCards
from ginlib.course.exercises.question import Question
from ginlib.play.counting import after_drawing, meld_outs, outs_to
from ginlib.rules.cards import HAND_SIZE, Card, Cards, by_rank
from ginlib.rules.hand import deadwood
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class OutsQuestion(Question):
    skill = "odds"
    rule_fields = ("knock_limit", "upcard_sets_limit", "ace_means_gin")
    needs_upcard = True

    def read(self, given: Fields) -> None:
        self.known = KnownCards(given, HAND_SIZE)
        self.goal = given.word("goal", ("meld", "knock", "gin")) if given.has("goal") else "meld"
        self.most = self.limit if self.goal == "knock" else 0
        hand = self.known.hand
        if self.first_upcard in self.known.unseen:
            raise BadField("first_upcard", say("It has been seen, so put it in the pile too."))
        if self.goal != "meld" and deadwood(hand) <= self.most:
            raise BadField("cards", say("This hand is already there. Give one with more deadwood."))
        self.helpful = meld_outs(hand) if self.goal == "meld" else outs_to(hand, self.most)
        self.dead = self.helpful.without(self.known.unseen)
        self.outs = self.helpful.without(self.dead)
        for card in self.outs if self.goal == "meld" else ():
            if deadwood([*hand, card]) > deadwood(hand):
                raise BadField(
                    "cards",
                    say(
                        "{card} would make a meld only by spoiling another, so players would "
                        "disagree on whether it is an out. Change the hand.",
                        card=card,
                    ),
                )

    def hand_shown(self) -> Child:
        return self.known.arranged(counted=self.goal == "knock")

    def why_no_out(self, card: Card) -> Phrase:
        if card in self.dead:
            return say("{card} would help, but it is gone: you cannot draw it.", card=card)
        if self.goal == "meld":
            return say("{card} makes no meld with your cards.", card=card)
        reason = say(
            "With {card}, your best discard still leaves deadwood of {left}.",
            card=card,
            left=after_drawing(self.known.hand, card),
        )
        return sentences(reason, ONLY_GIN) if self.goal == "knock" and not self.limit else reason

    def first_hint(self) -> Phrase:
        if self.goal == "meld":
            return say("Look at each pair, each two cards of a suit, and each meld that can grow.")
        if not self.most:
            return say("You discard one card after the draw. All the others must be in melds.")
        return say(
            "You need {limit} or less after the discard. A low card can do it without a meld.",
            limit=self.limit,
        )

    def outs_in_words(self) -> list[Phrase]:
        count = len(self.outs)
        lines = [
            say_n(
                "You have {n} out: {cards}.", "You have {n} outs: {cards}.", count, cards=self.outs
            )
            if count
            else say("You have no outs.")
        ]
        if self.dead:
            lines.append(say("Gone, and so not counted: {cards}.", cards=self.dead))
        return lines

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        chance = dealer.chance
        goal = "meld" if dealer.level < 3 else chance.pick(["knock", "gin"])
        goal = "gin" if goal == "knock" and not dealer.limit else goal
        cards = list(dealer.melded((3, chance.pick([3, 4]), 7)[dealer.level - 1]))
        for _ in range(2 if dealer.level == 2 else 1):
            cards += dealer.run(2) if chance.one_in(2) else dealer.of_a_kind(2)
        hand = by_rank([*cards, *dealer.loose(HAND_SIZE - len(cards))])
        helpful = meld_outs(hand)
        dead = dealer.trap.needs_dead_out or (dealer.level > 1 and chance.one_in(2))
        pile = [*dealer.loose(int(dead), helpful.__contains__)]
        pile += dealer.loose(1 + dealer.level, lambda card: card not in helpful)
        pile += filter(None, [dealer.first_upcard])
        return {"cards": hand, "pile": Cards(chance.shuffled(pile)), "goal": goal}
