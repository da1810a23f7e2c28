"""Puzzles: one after another by the learner's rating, each with its reason, and played out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from ginlib.course.progress.journal import journal_of
from ginlib.course.puzzles import place as places
from ginlib.course.puzzles.choosing import next_puzzle, puzzle_of_the_day
from ginlib.course.puzzles.place import Place
from ginlib.course.puzzles.tries import Tries
from ginlib.course.table.game import Game
from ginlib.play.bots import bot
from ginlib.play.coach.proved import reasons
from ginlib.play.puzzles import THEMES, Puzzle, puzzle_named, puzzles
from ginlib.present.core import controls as ui
from ginlib.present.core import keeping, links
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.puzzles import view as drawn
from ginlib.present.table import felt, panels
from ginlib.present.table.play import Playing
from ginlib.present.table.posed import Posed
from ginlib.rules.moves import Move, parse_move
from ginlib.rules.view import View
from ginlib.storage.formats import DRAFT, LINK
from ginlib.storage.saved import Saved
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import GinError, Unreadable, excerpt
from ginlib.text.markup import Child, Node

_PLAYING_OUT = set(dir(Playing)) - set(dir(Presenter))


class PosedPuzzle(Posed):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.view, puzzle.best, puzzle.trap, margin=drawn.margin(puzzle))
        self.puzzle = puzzle

    def reasons(self, right: Move, wrong: Move) -> list[Phrase]:
        return reasons(self.puzzle.view, right, wrong)


class Puzzles(Playing):
    """Each tab keeps to its own puzzle. One that is played out is stored apart from any game."""

    name = "puzzles"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._saved = Saved(host.store, DRAFT, places.read_place, places.write_place)
        self._linked = bool({"puzzle", "theme"} & host.link.keys())
        self._sit_down()

    def _sit_down(self) -> None:
        self.tries = Tries(self.host.store, journal_of(self.host.store).read().current.id)
        self._key = DRAFT.key(self.tries.learner, places.NAME)
        self.place, self.in_menu = Place(), False
        self.posed: PosedPuzzle | None = None
        self._game: Game | None = None
        self._seen: list[str] = []

    def _follow_learner(self) -> None:
        if journal_of(self.host.store).read().current.id != self.tries.learner:
            self._sit_down()

    def act(self, message: Mapping[str, Any]) -> None:
        self._follow_learner()
        if self._game or f"on_{message['do'][0]}" not in _PLAYING_OUT:  # else it came too late
            super().act(message)

    def on_begin(self) -> None:
        if self.posed:
            return
        place = self._saved.get(self._key) or Place()
        if place.theme not in THEMES or not drawn.of_theme(place.theme):
            place = replace(place, theme="")
        try:
            if self._linked:
                self._follow_link(place.theme)
        finally:  # a damaged link is reported over the puzzle that would have come without it
            if not self.posed:
                self._resume(place)

    def _follow_link(self, theme: str) -> None:
        """A message may run its full stop into the link."""
        name = "puzzle" if "puzzle" in self.host.link else "theme"
        wanted = (links.linked(self.host, name) or {})[name].rstrip(".,;)!? ")
        if name == "puzzle" and (puzzle := puzzle_named(wanted)):
            self._pose(theme, puzzle)
        elif name == "theme" and wanted in THEMES and drawn.of_theme(wanted):
            self._pose(wanted)
        elif not wanted:
            raise LINK.damaged()
        else:
            raise Unreadable(
                say(
                    'The link asks for "{typed}", and this edition has no such puzzle. '
                    "Try this one, or choose in the menu.",
                    typed=excerpt(wanted, 20),
                )
            )

    def _resume(self, place: Place) -> None:
        if puzzle := puzzle_named(place.puzzle):
            with suppress(GinError):  # a later edition may have other cards under this id
                posed = PosedPuzzle(puzzle)
                if place.answer:
                    posed.play(parse_move(place.answer))
                self._game = places.played_out(puzzle, place) if place.playing else None
                self.place, self.posed = place, posed
                return
        self._pose(place.theme)

    def _pose(self, theme: str, puzzle: Puzzle | None = None) -> None:
        self._seen.append(self.place.puzzle)
        puzzle = puzzle or next_puzzle(drawn.of_theme(theme), self.tries.all(), self._seen)
        self.place, self.posed = Place(theme, puzzle.id), PosedPuzzle(puzzle)
        self._game, self.in_menu = None, False

    def _store(self, **changes: Any) -> None:
        """From here on, a reload carries on and does not follow the link again."""
        self.place = replace(self.place, **changes)
        self._saved.put(self._key, self.place)
        if self._linked:
            self._linked = False
            self.forget_link()

    def _move_on(self, theme: str, puzzle: Puzzle | None = None) -> None:
        self._pose(theme, puzzle)
        self._store()
        self.focus("felt")  # not on a button, where another Enter would answer

    def on_posed(self, *action: str) -> None:
        if (posed := self.posed) and posed.act(*action):
            puzzle, move = posed.puzzle, str(posed.answer)
            first = self.tries.add(puzzle.id, puzzle.difficulty, move, right=posed.correct)
            self._store(answer=move, rated=first)

    def on_next(self, after: str) -> None:
        if after == self.place.puzzle and self.place.answer:
            self._move_on(self.place.theme)

    def on_theme(self, theme: str) -> None:
        self._move_on(theme)

    def on_daily(self) -> None:
        self._move_on(self.place.theme, _todays())

    def on_show(self, panel: str) -> None:
        self.in_menu = bool(panel)
        self.focus("stage-panel" if panel else "felt")

    def on_copy_link(self) -> None:
        link = links.link_to(self.host, "puzzles", puzzle=self.place.puzzle)
        self.copy(link, say("The link to this puzzle is copied."))

    def on_play_out(self, playing: bool) -> None:
        """A deal that was left is taken up again, and one that has ended begins anew."""
        if self.posed and self.place.answer:
            ended = self._game and self._game.over
            self._store(playing=playing, moves="" if ended else self.place.moves)
            self._game = places.played_out(self.posed.puzzle, self.place) if playing else None
            self.tidy()
            self.focus("felt")

    @property
    def game(self) -> Game:
        assert self._game
        return self._game

    def keep(self, game: Game) -> None:
        assert self.posed
        self._game, self.place = game, places.after(self.place, self.posed.puzzle, game)
        self._store()

    def computer_move(self, view: View) -> Move:
        return bot(self.game.opponent, self.game.luck).choose(view)

    def after_deal(self) -> list[Node]:
        return [ui.button(say("Play it again"), do("play_out", True)), self._next()]

    def _next(self) -> Node:
        return ui.button(say("Next puzzle"), do("next", self.place.puzzle), main=True)

    def _link(self) -> list[Node]:
        """A notebook has none to give, unless the book is published."""
        return [ui.button(say("Copy link"), do("copy_link"))] if self.host.site_url else []

    def _table(self) -> Node:
        if not self.posed:
            return self._felt(drawn.arriving(), panels.heading(say("Puzzles")))
        puzzle, place, tries = self.posed.puzzle, self.place, self.tries.all()
        if self._game:
            screen, title = self.screen(), drawn.practice_heading(puzzle)
            if self._game.over:
                lines = [*screen.lines, drawn.after_playing(self._game, puzzle)]
                screen = screen._replace(lines=lines)
            leave, again = do("play_out", False), do("play_out", True)
            back = ui.button(say("Back"), leave, data_key="menu")
            return self._felt(screen, [title, back.having(data_back=leave, data_forward=again)])
        if self.in_menu:
            title = drawn.heading(say("Puzzles"), tries, counts=True)
            close = ui.button(say("Close"), do("show", ""), data_key="menu")
            return self._felt(
                drawn.menu(place.theme, tries, _todays(), self._link()), [title, close]
            )
        about = THEMES[place.theme] if place.theme == puzzle.theme else drawn.MIXED
        counts = place.rated if place.answer else not self.tries.at(puzzle.id)
        top = [
            drawn.heading(drawn.DAILY if puzzle is _todays() else about, tries, counts=counts),
            ui.button(say("Menu"), do("show", "menu"), data_key="menu"),
        ]
        onward = [*self._link(), ui.button(say("Play it out"), do("play_out", True)), self._next()]
        change = drawn.rating_change(tries, puzzle) if place.rated else None
        return self.posed.drawn(top, self.status, onward, *filter(None, [change]))

    def _felt(self, screen: felt.Screen, top: Child) -> Node:
        return felt.felt(screen, top, self.status(*screen.lines))

    def body(self) -> Child:
        self._follow_learner()
        answered = bool(self.place.answer)
        return [
            self._table(),
            drawn.notes(self.posed.puzzle, answered=answered) if self.posed else None,
            keeping.whose(self.host),
            keeping.troubles(self.host, *self.tries.troubles(), *self._saved.troubles(self._key)),
        ]


def _todays() -> Puzzle:
    """By the date in Greenwich, so that it is the same everywhere at once."""
    return puzzle_of_the_day(puzzles(), datetime.now(UTC).date())
