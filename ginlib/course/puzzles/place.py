"""Where a learner is on the puzzle page, kept so that a reload carries on from there."""

from dataclasses import asdict, dataclass, replace
from functools import reduce

from ginlib.course.table.game import COMPUTER, YOU, Game
from ginlib.course.table.saved import read_order
from ginlib.play.puzzles import Puzzle
from ginlib.rules.deal import Deal
from ginlib.rules.match import Match
from ginlib.rules.showdown import Outcome
from ginlib.rules.view import DEALER
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT

NAME = "puzzles"
OPPONENT = "expert"


@dataclass(frozen=True)
class Place:
    theme: str = ""  # the one that the learner chose, if any
    puzzle: str = ""
    answer: str = ""
    rated: bool = False  # whether that answer was the first try
    playing: bool = False  # it out
    moves: str = ""  # of that, with commas between
    order: str = "melds"


def read_place(values: Values) -> Place:
    kinds = Place.__annotations__
    return Place(**{name: DRAFT.field(values, name, kind) for name, kind in kinds.items()})


def write_place(place: Place) -> Values:
    return asdict(place)


def played_out(puzzle: Puzzle, place: Place) -> Game:
    """The deal that the puzzle was found in, with its real hidden cards, at the puzzle's score."""
    view = puzzle.view
    deal = reduce(Deal.play, filter(None, place.moves.split(",")), puzzle.deal)
    dealer = YOU if view.seat == DEALER else COMPUTER
    match = Match.start(view.rules, puzzle.id, first_dealer=dealer, deal=deal)
    for player, points in zip((YOU, COMPUTER), view.standing, strict=True):
        if points:
            match = replace(match, before=match.before.record(player, points, Outcome.KNOCK))
    return Game(match, OPPONENT, one_deal=True).ordered(YOU, read_order(place.order))


def after(place: Place, puzzle: Puzzle, game: Game) -> Place:
    moves = game.match.deal.moves[len(puzzle.deal.moves) :]
    return replace(place, moves=",".join(map(str, moves)), order=str(game.orders[YOU]))
