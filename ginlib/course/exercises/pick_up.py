"""What the questions on one pick-up share: the melds that it can be in, and why not the others."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.their_turns import HABITS, TheirTurns, Turn
from ginlib.play.counting import partners
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards, by_rank
from ginlib.rules.melds import is_meld
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer


class PickUp(TheirTurns):
    def read(self, given: Fields) -> None:
        super().read(given)
        self.read_hand(given)
        takes = [place for place, turn in enumerate(self.turns) if turn.took]
        if len(takes) != 1 or not self.held:
            raise BadField("turns", say("They must take exactly one card, and keep it."))
        (self.taken,) = self.held
        self._since = [card for turn in self.turns[takes[0] :] for card in turn.let_go]
        self.every_way = [by_rank([self.taken, *two]) for two in partners(self.taken)]
        self.ways = [meld for meld in self.every_way if not self.why_closed(meld)]
        if not self.ways:
            raise BadField("turns", say("{card} has no open way. Change a card.", card=self.taken))
        for card in self.pile.without(self._since):
            # It proves nothing if they have drawn since, though players would argue that it does.
            if any(is_meld([card, *meld.without([self.taken])]) for meld in self.ways):
                raise disputed("turns", card)

    def why_closed(self, meld: Cards) -> Phrase | None:
        """Why the pick-up cannot be in this meld, if it cannot."""
        for card in meld:
            if card in self.hand:
                return say("You hold {cards}.", cards=card)
            if card in self.pile:
                return say("{card} is in the discard pile.", card=card)
        for card in self._since:
            if is_meld([card, *meld]):
                if self.passed(card):
                    return say("With {meld}, they would have taken {card}.", meld=meld, card=card)
                return say("With {meld}, they would have kept {card}.", meld=meld, card=card)
        return None

    def reasons(self, melds: Iterable[Cards]) -> list[Phrase]:
        """Why each of these is closed, and no reason twice."""
        melds = list(melds)
        own = Cards(card for card in self.hand if any(card in meld for meld in melds))
        found = [say("You hold {cards}.", cards=own)] if own else []
        found += filter(None, (self.why_closed(m) for m in melds if not set(m) & set(own)))
        return list({str(reason): reason for reason in found}.values())

    def settled(self, name: str, cards: Cards, fits: Callable[[Card, Cards], bool]) -> Cards:
        """The cards that fit some open way. One that fits only a longer meld is refused."""
        found = Cards(card for card in cards if any(fits(card, meld) for meld in self.ways))
        for meld in self._longer_melds():
            for card in cards.without(found):
                if fits(card, meld):
                    raise disputed(name, card)
        return found

    def _longer_melds(self) -> list[Cards]:
        melds = [*self.ways]
        for meld in melds:  # which grows
            for card in self.unseen.without(meld):
                grown = by_rank([card, *meld])
                if is_meld(grown) and grown not in melds and not self.why_closed(grown):
                    melds.append(grown)
        return melds[len(self.ways) :]

    def scene(self, hand: Child) -> Child:
        own = hand if self.form().cards == self.hand else scenes.fanned(drawing.row(self.hand))
        return [self.told(), scenes.caption(HABITS), scenes.heading(say("Your hand")), own]

    def ways_in_words(self) -> Phrase:
        return say_n(
            "{card} has {n} open way: {melds}.",
            "{card} has {n} open ways: {melds}.",
            len(self.ways),
            card=self.taken,
            melds=Series(tuple(self.ways), "; "),
        )

    def hints(self) -> list[Phrase]:
        first = say(
            "List the melds of three cards with {card}. Cross out those that need a card from "
            "your hand or the pile. Then cross out those that a passed or discarded card would "
            "have extended.",
            card=self.taken,
        )
        return [first, self.ways_in_words()]

    def ways_worked(self) -> list[Phrase]:
        closed = self.reasons(self.every_way)
        return [*([sentences(*closed)] if closed else []), self.ways_in_words()]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        """The first upcard is taken. From level 2, a card that they let go is a clue too."""
        chance = dealer.chance
        (taken,) = dealer.loose(1)
        near = related(taken)
        clues = min(dealer.level - 1, 1)
        own = dealer.loose(chance.between(1, 3 - clues), near.__contains__)
        gone = [*dealer.loose(clues, near.__contains__)]
        gone = chance.shuffled(gone + cls.idle_cards(dealer, 2 * dealer.level - 1 - clues, near))
        turns = [Turn(taken, True, gone[0])]
        turns += [Turn(a, False, b) for a, b in zip(gone[1::2], gone[2::2], strict=True)]
        rest = dealer.loose(
            HAND_SIZE - len(own), lambda card: card.suit != taken.suit and card not in near
        )
        return {"turns": [str(turn) for turn in turns], "cards": by_rank([*own, *rest])}


def related(card: Card) -> Cards:
    """Every card that is a partner in one of its ways."""
    found = {partner for two in partners(card) for partner in two}
    return Cards(each for each in DECK if each in found)


def disputed(field: str, card: Card) -> BadField:
    return BadField(field, say("Players could disagree about {card}. Change it.", card=card))
