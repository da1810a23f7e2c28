"""A beginner's first deal: stacked cards, real choices, and a coach who holds back a poor one."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from ginlib.course.guided_deal import judge, saved
from ginlib.course.guided_deal.played import mark_played
from ginlib.course.progress.journal import journal_of
from ginlib.course.table.game import Game, fingerprint
from ginlib.play.bots.simple import Simple
from ginlib.present.core import controls as ui
from ginlib.present.core import keeping
from ginlib.present.core.early import Likely, Subject
from ginlib.present.core.presenter import Host, do
from ginlib.present.guided_deal import view as drawn
from ginlib.present.guided_deal import words
from ginlib.present.guided_deal.early import every_control
from ginlib.present.table import felt
from ginlib.present.table.felt import Screen
from ginlib.present.table.play import Playing
from ginlib.rules.cards import Cards
from ginlib.rules.moves import Move
from ginlib.rules.view import Phase, View
from ginlib.storage.formats import DRAFT
from ginlib.storage.saved import Saved
from ginlib.text.catalogue import say
from ginlib.text.errors import AgainstTheRules
from ginlib.text.markup import Child, Node, el

START = saved.game_at(saved.DEAL)


class GuidedDeal(Playing):
    name = "guided-deal"
    pause = 1200  # long enough to read what the coach thinks of a discard

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._saved = Saved(host.store, DRAFT, saved.read_game, saved.game_values)
        self._game = START
        self._drawn: tuple[Game, Cards, Screen] | None = None
        self._refresh()

    @property
    def _learner(self) -> str:
        return journal_of(self.host.store).read().current.id

    @property
    def _keys(self) -> list[str]:
        return [DRAFT.key(self._learner, name) for name in (saved.NAME, saved.EARLIER_NAME)]

    def _refresh(self) -> None:
        """Follow the store, where another tab or another learner may be at another place."""
        game = next(filter(None, map(self._saved.get, self._keys)), START)
        if game != self._game:
            self._game = game
            self.tidy()

    def act(self, message: Mapping[str, Any]) -> None:
        self._refresh()
        super().act(message)
        if self.problem:
            self.selected = Cards()

    @property
    def game(self) -> Game:
        return self._game

    def keep(self, game: Game) -> None:
        if game.match.deal.knocker is not None:
            game = saved.game_at(game.match.deal)
        self._game = game
        self._saved.put(self._keys[0], game)
        if game.over:
            mark_played(self.host.store, self._learner)

    def on_again(self) -> None:
        if self.game.over:
            self.keep(START)

    def computer_move(self, view: View) -> Move:
        return Simple().choose(view)

    def check(self, move: Move) -> None:
        if reason := judge.why_illegal_now(self.table_view, move):
            raise AgainstTheRules(reason)

    def play(self, move: Move) -> None:
        self.check(move)
        if reason := judge.why_poor(self.table_view, move):
            raise AgainstTheRules(reason)
        super().play(move)

    def after_deal(self) -> list[Node]:
        again = ui.button(say("Play it again"), do("again"))
        return [again, *drawn.to_the_table(self.host, say("Play a game"), main=True)]

    def foresee(self) -> Iterator[str | Likely]:
        return every_control(self.view(), self.table_view)

    def situation(self) -> Hashable:
        """The opponent's play does not depend on the learner's, so the hand says where we are."""
        view = self.table_view
        discarding = view.to_move == view.seat and view.phase is Phase.DISCARD
        return len(view.history), frozenset(view.hand), None if discarding else view.upcard

    def subject(self) -> Subject:
        return Subject(digest=fingerprint(str(saved.DEAL.dealt)))

    def screen(self) -> Screen:
        """Remembered, since most of the foreseen replies are refusals that change no card."""
        if not self._drawn or self._drawn[:2] != (self.game, self.selected):
            self._drawn = self.game, self.selected, self._coached(super().screen())
        return self._drawn[2]

    def _coached(self, screen: Screen) -> Screen:
        view = self.table_view
        lines = words.lines(self.game, view, self.selected)
        said = [words.with_terms(line) for line in lines if line]
        if view.result:
            return screen._replace(lines=said)
        buttons = drawn.buttons(self.host, view, self.selected)
        stage, actions, hand = (
            drawn.with_this_turns_drags(part, view) for part in (screen.stage, buttons, screen.hand)
        )
        return Screen("hint", stage, said, actions, hand)

    def body(self) -> Child:
        self._refresh()
        screen = self.screen()
        title = el("div", el("b", say("Your first deal")), class_="gin-felt-title")
        troubles = [each for key in self._keys for each in self._saved.troubles(key)]
        return [
            felt.felt(screen, title, self.status(*screen.lines)),
            keeping.whose(self.host),
            keeping.troubles(self.host, *troubles),
        ]
