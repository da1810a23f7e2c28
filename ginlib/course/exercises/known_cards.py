"""What a player has seen in the middle of a deal: the hand, the discards and the pick-ups."""

from ginlib.course.exercises import scenes
from ginlib.course.exercises.fields import Fields
from ginlib.rules.cards import DECK, HAND_SIZE, Cards
from ginlib.rules.hand import arrange
from ginlib.text import drawing
from ginlib.text.catalogue import say
from ginlib.text.markup import Child

MOST_DISCARDS = 20


class KnownCards:
    def __init__(self, given: Fields, least: int, most: int | None = None) -> None:
        self.hand = given.cards("cards", least, most)
        self.pile = given.cards("pile", 1, MOST_DISCARDS) if given.has("pile") else Cards()
        given.apart("pile", self.pile, self.hand)
        took = given.has("opponent_took")
        self.took = given.cards("opponent_took", 1, HAND_SIZE) if took else Cards()
        given.apart("opponent_took", self.took, [*self.hand, *self.pile])
        self.unseen = DECK.without([*self.hand, *self.pile, *self.took])

    def elsewhere(self, *more: Child) -> Child:
        """The cards that are not in the hand."""
        places = [(say("Discarded"), self.pile), (say("Opponent took"), self.took)]
        groups = [
            drawing.group(label, drawing.row(cards), kind="layoff")
            for label, cards in places
            if cards
        ]
        return scenes.fanned(drawing.groups(groups, more)) if groups or any(more) else None

    def arranged(self, *, counted: bool = True) -> Child:
        laid = arrange(self.hand)
        groups = scenes.counted(laid) if counted else scenes.fanned(scenes.uncounted(laid))
        return [scenes.heading(say("Your hand")), groups]
