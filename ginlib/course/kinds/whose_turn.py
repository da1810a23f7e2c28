"""Who is to move, and what may they do?"""

from typing import TYPE_CHECKING

from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.hints import sentences
from ginlib.course.exercises.mid_deal import SEATS, MidDeal
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.cards import HAND_SIZE
from ginlib.rules.moves import Verb
from ginlib.rules.view import Phase
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_MISTAKEN_FOR = {
    Phase.DRAW: Phase.DISCARD,
    Phase.DECLARE: Phase.DEFEND,
    Phase.DEFEND: Phase.DECLARE,
}
_RULES = {
    Phase.OFFER: say("The first upcard is offered to the non-dealer, and then to the dealer."),
    Phase.FIRST_DRAW: say("When both pass the first upcard, the non-dealer starts from the stock."),
    Phase.DRAW: say("A discard ends a turn. The other player then takes it, or draws."),
    Phase.DISCARD: say("Whoever holds 11 cards has a turn to finish, with a discard."),
    Phase.LAST_OFFER: say("The stock is used up. The last discard may be taken only to knock."),
    Phase.DECLARE: say("After a knock, the knocker's melds are shown first."),
    Phase.DEFEND: say("The knocker has shown melds, so the defender is next."),
    Phase.OVER: say("A deal ends with the showdown, or when two cards are left in the stock."),
}


def _duties(player: Phrase) -> dict[Phase, Phrase]:
    return {
        Phase.OFFER: say("{player} takes the upcard or passes", player=player),
        Phase.FIRST_DRAW: say("{player} must draw from the stock", player=player),
        Phase.DRAW: say("{player} takes the upcard or draws", player=player),
        Phase.DISCARD: say("{player} discards", player=player),
        Phase.LAST_OFFER: say("{player} takes the upcard to knock, or passes", player=player),
        Phase.DECLARE: say("{player} shows melds, and may not lay off", player=player),
        Phase.DEFEND: say("{player} shows melds, and lays off if allowed", player=player),
    }


class WhoseTurn(MidDeal):
    def prompt(self) -> Phrase:
        return say("What happens next?")

    def form(self) -> Form:
        phase = self.view.phase
        offered = (phase, _MISTAKEN_FOR.get(phase, Phase.DRAW))
        choices = {
            f"{seat} {each}": _duties(player)[each]
            for each in _duties(SEATS[0])
            for seat, player in enumerate(SEATS)
            if each in offered
        }
        if phase is Phase.OVER or self.view.stock_size <= HAND_SIZE:
            choices["over"] = say("Nothing: the deal is over")
        return Form(choices=choices)

    def scene(self, hand: Child) -> Child:
        return self.told()

    def answers(self, belief: Belief) -> list[Answer]:
        view = self.view
        return [Answer(choice="over" if view.phase is Phase.OVER else f"{view.seat} {view.phase}")]

    def why_wrong(self, answer: Answer) -> Phrase:
        other_player = answer.choice[0] == str(1 - self.view.seat)
        last = self.position.moves[-1] if self.story else None
        if (
            other_player
            and last
            and last.verb in (Verb.TAKE, Verb.DISCARD)
            and self.view.phase is not Phase.OVER
        ):
            return self._fault(answer)  # it tells that move, with its card
        return sentences(self._fault(answer), *self.landmark())

    def _fault(self, answer: Answer) -> Phrase:
        if self.view.phase is Phase.OVER or answer.choice == "over":
            return _RULES[Phase.OVER]
        if answer.choice[0] == str(self.view.seat):
            return sentences(say("That is the right player."), _RULES[self.view.phase])
        if not self.story:
            return say("Nobody has moved yet. Think about how a deal begins.")
        return say("It is not that player's move. The last move: {move}", move=self.story[-1])

    def hints(self) -> list[Phrase]:
        if self.view.phase in (Phase.DECLARE, Phase.DEFEND):
            return [say("Who knocked, and who defends? Only one of them may lay off.")]
        return [say("A turn is one new card, then one discard. The first turn is special.")]

    def working(self, answer: Answer) -> list[Phrase]:
        result = self.position.result
        return [(result and result.reason) or _RULES[self.view.phase]]

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        return cls.fields_of(cls.play_some(dealer))
