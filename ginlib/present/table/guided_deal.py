"""A fixed deal that walks a beginner from the first-turn offer to a knock."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ginlib.course.progress.journal import journal_of
from ginlib.course.table.game import COMPUTER, YOU, Game
from ginlib.course.table.saved import read_order
from ginlib.present.core import controls as ui
from ginlib.present.core import keeping
from ginlib.present.core.presenter import Host, do
from ginlib.present.showdown import steps
from ginlib.present.table import felt, words
from ginlib.present.table.hand import lays_out
from ginlib.present.table.play import Playing
from ginlib.rules.cards import Card
from ginlib.rules.deal import Deal
from ginlib.rules.hand import deadwood
from ginlib.rules.match import Match
from ginlib.rules.moves import Move, Verb, parse_move
from ginlib.rules.view import View
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT
from ginlib.storage.saved import Saved
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import AgainstTheRules
from ginlib.text.markup import Child, Node, el

DEAL = Deal.stacked(
    "4H 5H 9S 9C 9D JC QC 2S AD KH", "QH QS 2D 3D 4D 6H 8S 5S 3H AC", "6C", top="TC 5C QD"
)


class Turn(NamedTuple):
    """One move of the script. The learner's moves have `advice`, which can name any number."""

    move: str
    advice: Phrase | None = None


SCRIPT = (
    Turn(
        "pass",
        say(
            "The computer has dealt, so the first upcard is offered to you. "
            "{card} makes no meld with your cards: press Pass.",
            card=Card("6C"),
        ),
    ),
    Turn("pass"),
    Turn("draw", say("When both players pass, you must draw. Tap the stock, the face-down pile.")),
    Turn(
        "discard KH",
        say(
            "It makes a run! A turn ends with a discard. "
            "{card} is your highest deadwood: tap it, then Discard.",
            card=Card("KH"),
        ),
    ),
    Turn("draw"),
    Turn("discard 8S"),
    Turn("draw", say("You may take that card, but it makes no meld. Draw from the stock.")),
    Turn(
        "discard QD",
        say("It is no help. A card drawn from the stock may go at once: tap it, then Discard."),
    ),
    Turn("take"),
    Turn("discard 6H"),
    Turn(
        "take",
        say("That card makes a run with {cards}. Tap it to take it.", cards=DEAL.hands[0][:2]),
    ),
    Turn(
        "knock 2S",
        say(
            "Without {card} your deadwood is {left}. With {limit} or less you may end the deal: "
            "tap {card}, then Knock.",
            card=Card("2S"),
            left=deadwood("4H 5H 6H 9S 9C 9D TC JC QC AD"),
            limit=DEAL.rules.knock_limit,
        ),
    ),
)
_OWN = [place for place, turn in enumerate(SCRIPT) if turn.advice]


class Place(NamedTuple):
    """How far a learner has come."""

    game: Game
    step: int = steps.MELDS  # of the showdown

    @classmethod
    def at(cls, deal: Deal) -> "Place":
        match = Match.start(DEAL.rules, 0, first_dealer=COMPUTER, deal=deal)
        return cls(Game(match, "simple", one_deal=True))

    @classmethod
    def read(cls, values: Values) -> "Place":
        deal, moves = DEAL, DRAFT.field(values, "moves", list)
        for move in moves:
            deal = deal.play(move)
        for move, turn in zip(deal.moves, SCRIPT, strict=False):
            if not _follows(move, parse_move(turn.move)):
                raise DRAFT.damaged("moves")
        if (step := DRAFT.field(values, "step", int)) not in range(len(steps.STEPS)):
            raise DRAFT.damaged("step")
        return cls(cls.at(deal).game.ordered(YOU, read_order(values["order"])), step)

    def values(self) -> Values:
        moves = [str(move) for move in self.game.match.deal.moves]
        return {"moves": moves, "order": str(self.game.orders[YOU]), "step": self.step}


START = Place.at(DEAL)


class GuidedDeal(Playing):
    name = "guided-deal"
    pause = 1100

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._saved = Saved(host.store, DRAFT, Place.read, Place.values)
        self._game, self.step = START

    @property
    def _key(self) -> str:
        return DRAFT.key(journal_of(self.host.store).read().current.id, "guided-deal")

    def _refresh(self) -> Place:
        """Follow the store, where another tab or another learner may be at another place."""
        place = self._saved.get(self._key) or START
        if place != (self._game, self.step):
            self._game, self.step = place
            self.tidy()
        return place

    def act(self, message: Mapping[str, Any]) -> None:
        key, before = self._key, self._refresh()
        super().act(message)
        if (place := Place(self._game, self.step)) != before:
            self._saved.put(key, place)

    @property
    def game(self) -> Game:
        return self._game

    def keep(self, game: Game) -> None:
        self._game = game

    def on_again(self) -> None:
        self._game, self.step = START
        self.tidy()

    @property
    def _turn(self) -> Turn | None:
        done = len(self.game.match.deal.moves)
        return SCRIPT[done] if done < len(SCRIPT) else None

    def computer_move(self, view: View) -> str:
        return SCRIPT[len(view.history)].move

    def play(self, move: Move) -> None:
        self.check(move)
        if (turn := self._turn) and (
            reason := _why_not_now(self.table_view, move, parse_move(turn.move))
        ):
            raise AgainstTheRules(reason)
        super().play(move)

    def lines(self, view: View) -> list[object]:
        turn = self._turn
        if self.arranging or not turn or not turn.advice:
            if lays_out(view) and not (view.melds or self.selected or view.shown):
                return [
                    say(
                        "Your discard goes face down, and now you show your melds. Press "
                        "Do it for me, or tap the cards of each meld and then Meld."
                    )
                ]
            return super().lines(view)
        return [words.news(self.game, view) if view.history else None, turn.advice]

    def after_deal(self) -> list[Node]:
        return [ui.button(say("Play it again"), do("again"), main=True)]

    def _cue(self) -> str | None:
        """The action of the control to tap next."""
        turn = self._turn
        if not turn or not turn.advice or self.arranging:
            return None
        move = parse_move(turn.move)
        if move.card:
            return do(move.verb) if move.card in self.selected else do("tap", move.card)
        return do("pile") if move.verb is Verb.TAKE else do("move", move)

    def body(self) -> Child:
        self._refresh()
        self.advised = (
            parse_move(self._turn.move).verb if self._turn and self._turn.advice else None
        )
        screen, done = self.screen(), len(self.game.match.deal.moves)
        if self.game.over and self.step == steps.SCORE:
            screen = screen._replace(lines=[*screen.lines, say("You have played a whole deal.")])
        number = min(sum(place < done for place in _OWN), len(_OWN)) + 1
        progress = say("Step {number} of {last}", number=number, last=len(_OWN) + 1)
        top = [
            el(
                "div",
                el("b", say("Your first deal")),
                el("small", progress),
                class_="gin-felt-title",
            ),
            ui.button(say("Start again"), do("again")),
        ]
        table = felt.felt(screen, top, self.status(*screen.lines))
        return [
            _cued(table, cue) if (cue := self._cue()) else table,
            keeping.whose(self.host),
            keeping.troubles(self.host, *self._saved.troubles(self._key)),
        ]


def _follows(move: Move, wanted: Move) -> bool:
    return move == wanted or move.verb is wanted.verb is Verb.KNOCK


def _why_not_now(view: View, move: Move, wanted: Move) -> Phrase | None:
    """Why the guide asks for another move than this legal one."""
    if _follows(move, wanted):
        return None
    if wanted.verb is Verb.KNOCK:
        return say("You may always play on instead. This time, try ending the deal: press Knock.")
    if move.card and wanted.card:
        return say(
            "That is allowed, but it leaves deadwood {left}. Discard {card}, which leaves {least}.",
            left=deadwood(view.hand.without([move.card])),
            card=wanted.card,
            least=deadwood(view.hand.without([wanted.card])),
        )
    if wanted.verb is Verb.TAKE:
        return say("That is allowed, but {card} is sure to make a run. Take it.", card=view.upcard)
    if wanted.verb is Verb.PASS:
        return say("That is allowed, but {card} makes no meld. This time, pass.", card=view.upcard)
    return say("That is allowed, but {card} makes no meld. This time, draw.", card=view.upcard)


def _cued(node: Node, action: str) -> Node:
    if node.attributes.get("data-do") == action:
        return node.having(data_cue=True)
    children = (_cued(each, action) if isinstance(each, Node) else each for each in node.children)
    return node._replace(children=tuple(children))
