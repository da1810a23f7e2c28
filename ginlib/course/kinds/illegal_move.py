"""Which of these moves breaks a rule?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import ONLY_GIN, sentences
from ginlib.course.exercises.mid_deal import MidDeal
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.rules.cards import by_suit
from ginlib.rules.hand import arrange, deadwood
from ginlib.rules.moves import DISCARD, DRAW, KNOCK, PASS, TAKE, Move, Verb, parse_move
from ginlib.rules.referee import why_illegal
from ginlib.rules.view import Phase
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_RULES = {
    Phase.OFFER: say("The first upcard is offered to each player, who takes it or passes."),
    Phase.FIRST_DRAW: say("What follows when both players pass the first upcard?"),
    Phase.DRAW: say("A turn begins with one new card, from the stock or the discard pile."),
    Phase.DISCARD: say("The turn now ends with a discard. Check each card, and count for a knock."),
    Phase.LAST_OFFER: say("The stock is used up. The last discard may be taken only to knock."),
    Phase.DECLARE: say("The knocker shows melds, and never lays off."),
    Phase.DEFEND: say("The defender shows melds, and lays off if that is allowed."),
}
MOST_OPTIONS = 6


def _label(move: Move) -> Phrase:
    return {
        Verb.PASS: say("Pass"),
        Verb.TAKE: say("Take the upcard"),
        Verb.DRAW: say("Draw from the stock"),
        Verb.DISCARD: say("Discard {card}", card=move.card),
        Verb.KNOCK: say("Knock, discarding {card}", card=move.card),
        Verb.BIG_GIN: say("Go big gin"),
        Verb.MELD: say("Show {meld}", meld=move.meld),
        Verb.LAY_OFF: say("Lay off {card}", card=move.card),
        Verb.DONE: say("Finish showing cards"),
    }[move.verb]


class IllegalMove(MidDeal):
    def read(self, given: Fields) -> None:
        super().read(given)
        if self.view.phase is Phase.OVER:
            raise BadField("moves", say("These moves end the deal. Leave out the last."))
        with given.blame("options"):
            self.options = {str(move): move for move in map(parse_move, given.texts("options"))}
        given.stored["options"] = list(self.options)
        if not 1 <= len(self.options) <= MOST_OPTIONS:
            raise BadField("options", say("Give 1 to {most} moves.", most=MOST_OPTIONS))

    def prompt(self) -> Phrase:
        return say("Which move is not allowed now?")

    def form(self) -> Form:
        labels = {key: _label(move) for key, move in self.options.items()}
        return Form(choices=labels | {"none": say("All are allowed")})

    def scene(self, hand: Child) -> Child:
        view = self.view
        holds = (say("The non-dealer holds"), say("The dealer holds"))[view.seat]
        shown = (
            [scenes.heading(say("Knocker")), scenes.uncounted(view.shown)] if view.shown else None
        )
        return [self.told(), shown, scenes.heading(holds), drawing.row(by_suit(view.hand))]

    def _allows(self, move: Move, belief: Belief) -> bool:
        view = self.view
        ends_turn = view.phase is Phase.DISCARD and move.verb in (Verb.DISCARD, Verb.KNOCK)
        if belief is TRUTH or not (ends_turn and move.card and move.card in view.hand):
            return why_illegal(view, move) is None
        if move.card is belief.barred(view.taken, self.rules):
            return False
        left = belief.deadwood(view.hand.without([move.card]))
        return move.verb is Verb.DISCARD or belief.may_knock(left, view.limit)

    def answers(self, belief: Belief) -> list[Answer]:
        barred = [key for key, move in self.options.items() if not self._allows(move, belief)]
        return [Answer(choice=key) for key in barred or ["none"]]

    def points_to(self, answer: Answer, belief: Belief) -> bool:
        """A belief knows no rule of the last turn, so even one with no mistake can be wrong."""
        return self.accepts(answer, belief) and not self.accepts(answer, Belief())

    def why_wrong(self, answer: Answer) -> Phrase:
        if answer.choice == "none":
            return self._why_not_all()
        move = self.options[answer.choice]
        if move.verb is Verb.KNOCK and move.card:
            return say(
                "Discarding {card} leaves deadwood {left}, so that knock is allowed.",
                card=move.card,
                left=deadwood(self.view.hand.without([move.card])),
            )
        allowed = say(
            "“{move}” is allowed here. It does not have to be a good move.", move=_label(move)
        )
        return allowed if move.card or move.meld else sentences(allowed, *self.landmark())

    def _why_not_all(self) -> Phrase:
        again = say("One of them breaks a rule. Check each move again.")
        move, view = self.options[self.right_answers[0].choice], self.view
        if move.verb is Verb.KNOCK and view.phase is Phase.DISCARD and not view.limit:
            again = sentences(again, ONLY_GIN)
        if move.card:
            return sentences(again, say("Look again at {card}.", card=move.card))
        return sentences(again, *self.landmark())

    def hints(self) -> list[Phrase]:
        return [
            say("Read what has happened so far. What has to come next?"),
            _RULES[self.view.phase],
        ]

    def working(self, answer: Answer) -> list[Phrase]:
        move = self.options.get(answer.choice)
        reason = why_illegal(self.view, move) if move else None
        return [reason or say("Each of these moves is within the rules.")]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        chance, deal = dealer.chance, cls.play_some(dealer)
        view = deal.view(deal.to_move or 0)
        dearest = max(arrange(view.hand).unmatched or view.hand)
        if view.phase is Phase.DISCARD:
            newest, other = view.hand[-1], chance.pick(view.hand)
            moves = [DISCARD[newest], DISCARD[other], DISCARD[dearest], KNOCK[dearest], DRAW]
        else:
            moves = [PASS, TAKE, DRAW, DISCARD[dearest]]
        moves = list(dict.fromkeys(moves))
        options = [move for move in moves if not why_illegal(view, move)][:3]
        illegal = [move for move in moves if why_illegal(view, move)]
        if dealer.aimed or len(options) < 2 or not chance.one_in(5):
            options.append(illegal[0] if dealer.aimed else chance.pick(illegal))
        return {**cls.fields_of(deal), "options": chance.shuffled(map(str, options))}
