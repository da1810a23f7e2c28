"""The best move in a position from play: one of `ginlib.puzzles()`, asked as an exercise."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.course.table.history import history
from ginlib.play.coach.wording import named
from ginlib.rules.cards import Cards, by_rank
from ginlib.rules.deal import Deal
from ginlib.rules.hand import arrange, deadwood, discards
from ginlib.rules.moves import Move, Phase, Verb, parse_move
from ginlib.rules.presets import PAGAT
from ginlib.rules.referee import may_knock, why_illegal
from ginlib.rules.view import Standing, View
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import excerpt
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_DAMAGED = say("These figures are damaged. Copy the question again.")
_TO_THINK_OF = {
    "upcard": say("Compare what the upcard does for your hand with what an unseen card may do."),
    "keep": say("Which cards would meld your loose ones, and which of those are still unseen?"),
    "safe": say("What could your opponent be collecting, by what they took and passed?"),
    "knock": say("Weigh the risk of an undercut against your chance of gin."),
    "end": say("The last two cards of the stock are never drawn. How many draws are left?"),
    "score": say("How many points does each player still need to win the game?"),
}


def _stock() -> Any:
    """Imported by name, or site/parts.py would have every page wait for the puzzles."""
    return import_module("ginlib.course.puzzles.dealt")


class ProvedMove(Question):
    """The position and its proof go wherever the question goes, so it is marked without the
    stock, and a later edition marks it the same."""

    skill = "puzzles"
    rule_fields = ("knock_limit", "gin_bonus", "undercut_bonus")
    measured = True

    def read(self, given: Fields) -> None:
        if self.rules != PAGAT:
            raise BadField("rules", say("A puzzle's answer is proved under Pagat's rules only."))
        self.puzzle = given.text("puzzle")
        proof = given if given.has("moves") else self._looked_up()
        with proof.blame("moves"):
            view = _view(self.puzzle, proof.text("moves"))
        self.view = view._replace(standing=_standing(proof))
        self.best = tuple(dict.fromkeys(self._move(proof, "best", t) for t in proof.texts("best")))
        self.trap = self._move(proof, "trap", proof.text("trap"))
        if not self.best or self.trap in self.best:
            raise BadField("best", _DAMAGED)
        self.leads = _leads(proof)
        given.stored |= proof.stored

    def _looked_up(self) -> Fields:
        if (fields := _stock().named(self.puzzle)) is None:
            cause = say(
                'There is no puzzle "{typed}". Copy its name from the end of its link.',
                typed=excerpt(self.puzzle),
            )
            raise BadField("puzzle", cause)
        return Fields(fields)

    def _move(self, proof: Fields, name: str, text: str) -> Move:
        with proof.blame(name):
            move = parse_move(text)
        if move not in self.view.legal_moves():
            raise BadField(name, say('"{move}" cannot be played here.', move=text[:40]))
        return move

    @property
    def _discarding(self) -> bool:
        return self.view.phase is Phase.DISCARD

    def prompt(self) -> Phrase:
        if self.view.standing == Standing():
            asked = say("Which move wins the most points, on average?")
        else:
            asked = say("Which move wins the game most often?")
        if not self._discarding:
            return asked
        if may_knock(self.view):
            return sentences(asked, say("Tap your discard, and choose whether to knock."))
        return sentences(asked, say("Tap your discard."))

    def form(self) -> Form:
        view = self.view
        if not self._discarding:
            return Form(choices={str(move): self._label(move) for move in view.legal_moves()})
        laid = arrange(view.hand)
        cards = Cards([*(card for meld in laid.melds for card in meld), *by_rank(laid.unmatched)])
        form = Form(cards, tap="one")
        choices = {"knock": say("Knock"), "discard": say("Do not knock")}
        return replace(form, choices=choices) if may_knock(view) else form

    def _label(self, move: Move) -> Phrase:
        if move.verb is Verb.TAKE:
            return say("Take {card}", card=self.view.upcard)
        if move.verb is Verb.DRAW:
            return say("Draw from the stock")
        if move.verb is Verb.DISCARD and may_knock(self.view):
            return say("Discard {card} without knocking", card=move.card)
        return named(move)

    def _made(self, answer: Answer) -> Move:
        return Move(Verb(answer.choice or Verb.DISCARD), *answer.cards)

    def named(self, answer: Answer) -> Phrase:
        return self._label(self._made(answer))

    def answers(self, belief: Belief) -> list[Answer]:
        chosen = bool(self.form().choices)
        return [
            Answer(Cards(filter(None, [move.card])), choice=move.verb.value * chosen)
            for move in self.best
        ]

    def scene(self, hand: Child) -> Child:
        view = self.view
        scoring = say(
            "Knock limit {limit}, gin bonus {gin}, undercut bonus {undercut}.",
            limit=view.limit,
            gin=PAGAT.gin_bonus,
            undercut=PAGAT.undercut_bonus,
        )
        left = say_n("The stock has {n} card.", "The stock has {n} cards.", view.stock_size)
        top = [scenes.caption(scoring), history(view)]
        if self._discarding:
            card = view.taken or view.hand[-1]
            took, drew = say("You take {card}.", card=card), say("You draw {card}.", card=card)
            return [top, scenes.caption(sentences(took if view.taken else drew, left)), hand]
        upcard = drawing.groups(scenes.single(say("Upcard"), view.pile[-1]))
        own = [scenes.heading(say("Your hand")), scenes.counted(arrange(view.hand))]
        return [top, scenes.caption(left), scenes.fanned(upcard), own]

    def why_wrong(self, answer: Answer) -> Phrase:
        move = self._made(answer)
        if broken := why_illegal(self.view, move):
            return broken
        if move.card or move.verb is Verb.TAKE:
            better = say(
                "“{move}” is not the best. Another move does better.", move=self._label(move)
            )
        else:
            better = say("Leaving {card} does worse on average.", card=self.view.upcard)
        return sentences(better, *_against(self.view, self.best[0], move))

    def hints(self) -> list[Phrase]:
        hand, upcard = self.view.hand, self.view.upcard
        if upcard and not self._discarding:
            counted = say(
                "You have deadwood of {before}. Taking {card} leaves {after} after the discard.",
                card=upcard,
                before=deadwood(hand),
                after=min(discards([*hand, upcard], taken=upcard).values()),
            )
        else:
            counted = say(
                "The least deadwood that a discard leaves is {least}. Is that all that matters?",
                least=min(discards(hand, taken=self.view.taken).values()),
            )
        return list(filter(None, [_TO_THINK_OF.get(self.puzzle.partition("-")[0]), counted]))

    def working(self, answer: Answer) -> list[Phrase]:
        right, trap = self._made(answer), self._label(self.trap)
        compared = say("“{right}” is better than “{trap}”.", right=self._label(right), trap=trap)
        # Every right move beat every wrong one, but only this pair's lead was kept.
        steady, expert = map(round, self.leads)
        facts = {"right": self._label(self.best[0]), "trap": trap}
        if self.view.standing == Standing():
            measurement = say(
                "Played out on the same guesses at the hidden cards, “{right}” led “{trap}” by "
                "about {steady} points a deal against Steady, and {expert} against Expert.",
                **facts,
                steady=steady,
                expert=expert,
            )
        else:
            measurement = say(
                "Played out on the same guesses at the hidden cards, “{right}” won about {steady} "
                "more games in 100 than “{trap}” against Steady, and {expert} more against Expert.",
                **facts,
                steady=steady,
                expert=expert,
            )
        return [compared, *_reasons(self.view, right, self.trap), measurement]

    @classmethod
    def deal(cls, dealer: "Dealer") -> Mapping[str, object]:
        place = dealer.chance.between(0, 10**6)
        return cls.at_place("any", dealer.level, place)

    @classmethod
    def at_place(cls, seed: object, level: int, place: int) -> dict[str, object]:
        """Always under Pagat's rules, whatever the class plays."""
        return {**_stock().dealt(seed, level, place), "rules": "pagat"}


@lru_cache(256)
def _view(seed: str, moves: str) -> View:
    deal = reduce(Deal.play, moves.split(","), Deal.shuffled(PAGAT, seed))
    if deal.phase not in (Phase.OFFER, Phase.DRAW, Phase.DISCARD):
        raise BadField("moves", say("After these moves there is nothing to choose."))
    return deal.view(deal.to_move or 0)


@lru_cache(256)
def _reasons(view: View, right: Move, wrong: Move) -> tuple[Phrase, ...]:
    from ginlib.play.coach.proved import reasons  # the coach is slow to load in a browser

    return tuple(reasons(view, right, wrong))


def _against(view: View, right: Move, wrong: Move) -> list[Phrase]:
    """The learner may try again, so what names the right card is said only if nothing else is."""
    lines = _reasons(view, right, wrong)
    if right.card is None or right.card is wrong.card:
        return list(lines)
    return [line for line in lines if right.card not in line.values.values()] or list(lines)


def _standing(proof: Fields) -> Standing:
    if not proof.has("standing"):
        return Standing()
    points = proof.raw("standing")
    if not _is_list(points, 2) or not all(type(n) is int and 0 <= n < PAGAT.target for n in points):
        cause = say(
            "In an open game each player has from 0 to {most} points.", most=PAGAT.target - 1
        )
        raise BadField("standing", cause)
    proof.stored["standing"] = list(points)
    return Standing(*points)


def _leads(proof: Fields) -> list[float]:
    """Against each opponent, from its lead, standard error and guesses. No NaN passes."""
    margins = proof.raw("margins")
    if not _is_list(margins, 2) or not all(
        _is_list(each, 3) and all(type(n) in (int, float) and 0 <= n < 10**9 for n in each)
        for each in margins
    ):
        raise BadField("margins", _DAMAGED)
    proof.stored["margins"] = list(map(list, margins))
    return [lead for lead, _, _ in margins]


def _is_list(given: object, length: int) -> bool:
    return isinstance(given, list | tuple) and len(given) == length
