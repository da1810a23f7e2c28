"""Questions about a deal that has been played up to some move."""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.question import Question
from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.deal import Deal
from ginlib.rules.hand import best_discards
from ginlib.rules.moves import DISCARD, Move, Verb, parse_move
from ginlib.rules.shuffle import shuffled_deck
from ginlib.rules.view import Phase
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.drawing import rich
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, el

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

SEATS = (say("The non-dealer"), say("The dealer"))
_MOVES_TOLD = 5


def _told(move: Move, player: Phrase, pile: Cards) -> Phrase:
    return {
        Verb.PASS: say("{player} passes.", player=player),
        Verb.TAKE: say("{player} takes {card}.", player=player, card=pile[-1:]),
        Verb.DRAW: say("{player} draws from the stock.", player=player),
        Verb.DISCARD: say("{player} discards {card}.", player=player, card=move.card),
        Verb.KNOCK: say("{player} knocks, with a discard face down.", player=player),
        Verb.BIG_GIN: say("{player} goes big gin.", player=player),
        Verb.MELD: say("{player} shows {meld}.", player=player, meld=move.meld),
        Verb.LAY_OFF: say("{player} lays off {card}.", player=player, card=move.card),
        Verb.DONE: say("{player} has finished showing cards.", player=player),
    }[move.verb]


class MidDeal(Question):
    skill = "turn"
    rule_fields = (*scenes.KNOCK_FIELDS, "eleven_card_deal", "fiftieth_card")

    def read(self, given: Fields) -> None:
        with given.blame("moves"):
            moves = (
                [parse_move(move) for move in given.texts("moves")] if given.has("moves") else []
            )
        given.stored["moves"] = [str(move) for move in moves]
        self.first_upcard = given.card("upcard")
        self.position = self._dealt(given, self.first_upcard, moves)
        self.story: list[Phrase] = []
        for number, move in enumerate(moves, start=1):
            before = self.position
            try:
                self.position = before.play(move)
            except GinError as error:
                cause = say(
                    "Move {n}, {move}: {cause}", n=number, move=str(move), cause=error.phrase
                )
                raise BadField("moves", cause) from None
            self.story.append(_told(move, SEATS[before.to_move or 0], Cards(before.pile)))
        self.view = self.position.view(self.position.to_move or 0)

    def _dealt(self, given: Fields, upcard: Card, moves: list[Move]) -> Deal:
        """What is left out is filled in, and stored, so that the question never changes."""
        placed = [upcard]
        parts: dict[str, list[Card]] = {}
        for name, most in (("first", HAND_SIZE), ("dealer", HAND_SIZE), ("stock", 31)):
            parts[name] = [*given.cards(name, 0, most)] if given.has(name) else []
            given.apart(name, parts[name], placed)
            placed += parts[name]
        hands, seat = (parts["first"], parts["dealer"]), 0
        for move in moves:  # whoever discards a card that nobody was given was dealt it
            if move.card and move.card not in placed and len(hands[seat]) < HAND_SIZE:
                hands[seat].append(move.card)
                placed.append(move.card)
            seat ^= move.verb in (Verb.PASS, Verb.DISCARD, Verb.DONE)
        spare = list(shuffled_deck("exercise").without(placed))
        draws = sum(move.verb is Verb.DRAW for move in moves)
        for name, size in (("first", HAND_SIZE), ("dealer", HAND_SIZE), ("stock", draws)):
            while len(parts[name]) < size and spare:
                parts[name].append(spare.pop())
            given.stored[name] = str(Cards(parts[name]))
        return Deal.from_cards(*hands, upcard, [*parts["stock"], *spare], self.rules)

    def landmark(self) -> list[Phrase]:
        """Where the deal stands, by its cards. Nothing, if none has been face up yet."""
        view = self.view
        if view.shown and view.shown.melds:
            return [say("The knocker shows {melds}.", melds=Series(view.shown.melds))]
        if view.taken:
            return [say("{card} has just been taken from the discard pile.", card=view.taken)]
        if view.pile:
            return [say("The top card face up on the discard pile is {card}.", card=view.pile[-1])]
        return []

    def told(self) -> Child:
        """The deal so far; of a long one, its last moves."""
        if self.rules.eleven_card_deal:
            start = say("The cards are dealt: 11 to the non-dealer, and 10 to the dealer.")
        else:
            start = say("The cards are dealt. The upcard is {card}.", card=self.first_upcard)
        lines = [start, *self.story]
        shown = [el("li", rich(line)) for line in lines[-_MOVES_TOLD:]]
        story = el("ol", shown, class_="gin-story", start=len(lines) - len(shown) + 1)
        left = self.view.stock_size
        if left > HAND_SIZE:
            return story
        stock = say_n("{n} card is left in the stock.", "{n} cards are left in the stock.", left)
        return [story, scenes.caption(stock)]

    @staticmethod
    def play_some(dealer: "Dealer") -> Deal:
        """A deal played plausibly for a few moves, more at each level, with no knock."""
        chance = dealer.chance
        first, second = (dealer.hand_leaving(chance.between(6, 18)) for _ in SEATS)
        deal = Deal.stacked(first, second, dealer.loose(1)[0], dealer.loose(5), dealer.rules)
        for _ in range(chance.between(dealer.level - 1, 3 * dealer.level)):
            if deal.phase is Phase.DISCARD:
                hand = deal.hands[deal.to_move or 0]
                deal = deal.play(DISCARD[best_discards(hand, taken=deal.taken)[-1]])
            else:
                deal = deal.play(chance.pick(deal.legal_moves()))
        return deal

    @staticmethod
    def fields_of(deal: Deal) -> dict[str, object]:
        dealt = deal.dealt
        return {
            "first": Cards(dealt.first[:HAND_SIZE]),
            "dealer": dealt.dealer,
            "upcard": dealt.upcard or dealt.first[-1],
            "stock": Cards(dealt.stock[: len(dealt.stock) - len(deal.stock)]),
            "moves": [str(move) for move in deal.moves],
        }
