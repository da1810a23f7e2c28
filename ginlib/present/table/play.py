"""Playing one deal by taps and drags: what the table and the guided deal have in common."""

from abc import abstractmethod
from dataclasses import replace

from ginlib.course.table.game import COMPUTER, YOU, Game, Order
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.table import actions as buttons
from ginlib.present.table import felt, panels, results, words
from ginlib.present.table import hand as hands
from ginlib.present.table.felt import Screen
from ginlib.present.table.handling import Handling
from ginlib.rules.cards import HAND_SIZE, by_rank, points
from ginlib.rules.deal import Deal
from ginlib.rules.moves import DONE, Move, Verb
from ginlib.rules.notation import parse_cards
from ginlib.rules.view import View
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules
from ginlib.text.markup import Node, el


class Playing(Handling, Presenter):
    pause = 650  # milliseconds before each of the computer's moves

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.looking: int | None = None  # which of two people holds the device
        self.tidy()

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @abstractmethod
    def keep(self, game: Game) -> None: ...

    @abstractmethod
    def computer_move(self, view: View) -> Move | str: ...

    @abstractmethod
    def after_deal(self) -> list[Node]:
        """The buttons under the result of a deal."""

    def helps(self) -> list[Node]:
        """Buttons to put beside Sort."""
        return []

    @property
    def player(self) -> int:
        """At whose side of the table we sit."""
        if not self.game.two_people:
            return YOU
        return self.game.match.to_move or 0

    @property
    def table_view(self) -> View:
        return self.game.match.view(self.player)

    @property
    def order(self) -> Order:
        return self.game.orders[self.player]

    def reorder(self, order: Order) -> None:
        self.keep(self.game.ordered(self.player, order))

    @property
    def curtained(self) -> bool:
        return self.game.two_people and self.game.match.to_move not in (None, self.looking)

    def own_view(self) -> View:
        """The view, for an action that needs the cards to be in someone's hands."""
        if self.curtained:
            raise AgainstTheRules(self._pass_the_device())
        return self.table_view

    def _pass_the_device(self) -> Phrase:
        return say("Pass the device to {name}.", name=self.game.name(self.player))

    def play(self, move: Move) -> None:
        self.check(move)
        self._go_on(self.game.match.deal.play(move))

    def _go_on(self, deal: Deal) -> None:
        self.keep(replace(self.game, match=self.game.match.with_deal(deal)))
        self.tidy()
        if deal.result:
            self.looking = None
        elif self.curtained:
            self.looking = None
            self.focus("own")  # not on its button, where another Enter would show the next hand

    def on_computer(self, count: int) -> None:
        match = self.game.match
        if self._computer_to_move() and count == len(match.deal.moves):
            if hands.lays_out(match.view(COMPUTER)):
                self._go_on(match.deal.finish_turn())
            else:
                self._go_on(match.deal.play(self.computer_move(match.view(COMPUTER))))

    def _computer_to_move(self) -> bool:
        return not self.game.two_people and self.game.match.to_move == COMPUTER

    def on_reveal(self) -> None:
        self.looking = self.game.match.to_move
        self.focus("own")

    def on_meld(self) -> None:
        if not self.selected:
            raise AgainstTheRules(say("First tap the cards of one meld."))
        self.play(Move(Verb.MELD, meld=by_rank(self.selected)))

    def on_lay_off(self, meld: str = "", dragged: str = "") -> None:
        cards = parse_cards(dragged) or self.selected
        if len(cards) != 1:
            raise AgainstTheRules(say("Tap one card of your own, then the meld that it goes on."))
        self.play(Move(Verb.LAY_OFF, cards[0], parse_cards(meld) or None))

    def on_undo(self) -> None:
        self.check_laying_out()
        deal = self.game.match.deal
        if not deal.may_take_back:
            raise AgainstTheRules(say("You have laid out nothing yet."))
        self._go_on(deal.take_back())

    def on_done(self) -> None:
        self.check(DONE)
        if _least_left(self.game.match.deal) < points(self.table_view.unmelded):
            self.warned = True
        else:
            self.play(DONE)

    def on_done_anyway(self) -> None:
        if self.warned:
            self.play(DONE)

    def on_lay_out(self) -> None:
        self.check_laying_out()
        self._go_on(self.game.match.deal.finish_turn())

    def check_laying_out(self) -> None:
        if not hands.lays_out(self.own_view()):
            self.check(DONE)

    def screen(self) -> Screen:
        view, other = self.table_view, 1 - self.player
        if cards := panels.showdown(self.game):
            return Screen("cards", cards, results.deal_story(self.game), self.after_deal())
        stage = felt.opposite(view, self.game.name(other), self.game.level(other))
        if view.result:
            hand = felt.backs(HAND_SIZE) if self.game.two_people else self._hand(view)
            return Screen("play", stage, results.deal_story(self.game), self.after_deal(), hand)
        if self.curtained:
            return self._curtain(view, stage)
        if self._computer_to_move() and not self.arranging:
            stage.append(felt.timer(do("computer", len(self.game.match.deal.moves)), self.pause))
        if self.warned:  # far from the Done that raised the warning
            stage[0] = ui.button(say("Finish anyway"), do("done_anyway"), data_key="anyway")
        lines = [*self.lines(view), self.where_placed(view)]
        return Screen("play", stage, lines, self._actions(view), self._hand(view))

    def _curtain(self, view: View, stage: list[Node]) -> Screen:
        name = self.game.name(self.player)
        reveal = ui.button(
            say("I am {name}: show my cards", name=name), do("reveal"), main=True, data_key="reveal"
        )
        past = words.last_turn(self.game, view.history) or [words.who_deals(self.game)]
        cover = el("div", felt.backs(len(view.hand)), reveal, class_="gin-felt-curtain")
        return Screen("play", stage, [past, self._pass_the_device()], [], cover)

    def lines(self, view: View) -> list[object]:
        if self.arranging:
            return [self.about_arranging()]
        if view.to_move != view.seat:
            return [words.news(self.game, view)]
        if self.warned:
            return [
                say(
                    "That leaves deadwood {left}, and you could get down to {least}. "
                    "Lay out more, or press Finish anyway.",
                    left=points(view.unmelded),
                    least=_least_left(self.game.match.deal),
                )
            ]
        if hands.lays_out(view):
            return [words.laying_out(self.game, view, self.selected)]
        if self.selected:
            return [*words.about_discard(view, self.selected[0])]
        return [words.news(self.game, view), words.prompt(view)]

    def _actions(self, view: View) -> list[Node]:
        if self.arranging:
            return buttons.sorting(self.order)
        if hands.lays_out(view):
            return buttons.laying_out(view, self.selected)
        sort = ui.button(say("Sort"), do("arrange", True))
        return [sort, *self.helps(), *buttons.moves(view, self.selected, self.advised)]

    def _hand(self, view: View) -> list[Node]:
        return felt.own_hand(view, self.game.name(self.player), self.order, self.selected)


def _least_left(deal: Deal) -> int:
    """The deadwood of the player who is laying out, if the rest is done at its best."""
    assert deal.to_move is not None
    return points(deal.finish_turn().view(deal.to_move).unmelded)
