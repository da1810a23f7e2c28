"""A game stepped through, move by move."""

from dataclasses import dataclass, replace
from functools import cached_property

from ginlib.course.table.game import BOTS, Game
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.table import ending, felt, panels, results, words
from ginlib.present.table.felt import Screen
from ginlib.rules.deal import Deal
from ginlib.rules.hand import arrange
from ginlib.rules.moves import Verb
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules
from ginlib.text.markup import Child, Node, el


@dataclass(frozen=True)
class Replay:
    """A place in a game: after `count` moves of the deal at `index`."""

    whole: Game
    from_file: bool = False
    opponent_known: bool = True  # if not, the learner chooses who plays on
    index: int = 0
    count: int = 0

    @cached_property
    def game(self) -> Game:
        return replace(self.whole, match=self.whole.match.at(self.index, self.count))

    @property
    def _deal(self) -> Deal:
        return self.whole.match.deals[self.index]

    def places(self) -> list[tuple[int, int]]:
        deals = self.whole.match.deals
        return [(index, count) for index, deal in enumerate(deals) for count in _stops(deal)]

    def stepped(self, by: int) -> "Replay":
        places = self.places()
        place = places.index((self.index, self.count)) + by
        if place < 0:
            raise AgainstTheRules(say("This is the start of the record."))
        if place >= len(places):
            raise AgainstTheRules(say("This is the end of the record."))
        return replace(self, index=places[place][0], count=places[place][1])

    def screen(self) -> Screen:
        actions = [
            ui.button(say("Play from here"), do("again_from", self.index, self.count)),
            ui.button(say("Back"), do("replay_step", -1), data_repeat=""),
            ui.button(say("Next"), do("replay_step", 1), main=True, data_repeat=""),
        ]
        if self.from_file and not self.whole.over:
            actions.insert(0, ui.button(say("Resume game"), do("resume")))
        cards = panels.showdown(self.game) or self._hands()
        return Screen("cards", [self._opponent(), cards], self._lines(), actions)

    def _opponent(self) -> Child:
        """Who would play on from a file."""
        if not self.from_file or self.whole.two_people:
            return None
        if self.opponent_known:
            return el("div", words.opponent(self.whole), class_="gin-felt-level")
        label = say("The record names no opponent. Play on against:")
        menu = ui.choice(label, BOTS, self.whole.opponent, do("replay_opponent"))
        return el("div", menu, class_="gin-felt-level")

    def menus(self) -> Node:
        deals = {
            str(index): say("Deal {number}", number=index + 1)
            for index in range(len(self.whole.match.deals))
        }
        moves = {str(count): say("Move {number}", number=count) for count in _stops(self._deal)}
        moves["0"] = say("The cards as dealt")
        if self._deal.result:
            moves[str(len(self._deal.moves))] = say("The result")
        return el(
            "div",
            ui.choice(say("Deal"), deals, str(self.index), do("replay_deal")),
            ui.choice(say("Move"), moves, str(self.count), do("replay_move")),
            class_="gin-form gin-felt-menus",
        )

    def _hands(self) -> Node:
        return el("div", self._hand(1), self._hand(0), class_="gin-felt-ending")

    def _piles(self) -> Phrase:
        deal = self.game.match.deal
        if not deal.pile:
            return say("Stock: {n}. No upcard.", n=len(deal.stock))
        return say("Stock: {n}. Upcard: {card}.", n=len(deal.stock), card=deal.pile[-1])

    def _hand(self, player: int) -> Child:
        hand, side = self.game.match.view(player).hand, panels.side(self.game, player)
        if self._deal.result:
            return ending.spread(arrange(hand), side, f"player {player}")
        plate = felt.name_plate(side.name, level=side.level)
        return el("div", plate, felt.backs(len(hand)), class_="gin-felt-spread")

    def _lines(self) -> list[object]:
        game, deal = self.game, self.game.match.deal
        if deal.result:
            return [*results.deal_story(game), results.game_result(game)]
        line = words.told(game, deal.history[-1]) if deal.history else words.who_deals(game)
        if not self._deal.result:
            return [
                line,
                say("This deal is unfinished, so the hands stay face down."),
                self._piles(),
            ]
        if deal.history and (last := deal.history[-1]).verb is Verb.DRAW:
            return [line, say("The card is {card}.", card=deal.hands[last.seat][-1]), self._piles()]
        return [line, self._piles()]


def _stops(deal: Deal) -> list[int]:
    """Each move up to the knock, and then the end: the showdown is shown all at once."""
    return sorted({*range(len(deal.history) + 1), len(deal.moves)})
