"""Which of two moves is better? Asked only where a measurement leaves no doubt."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ginlib.course import findings
from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.decision import Decision, Option
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.known_cards import KnownCards
from ginlib.course.exercises.question import Question
from ginlib.course.findings import OPPONENTS, Estimate
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.play.counting import after_drawing, meld_outs, outs_to, ways
from ginlib.rules.cards import SUITS, Cards
from ginlib.rules.hand import deadwood, discards
from ginlib.rules.presets import rules_of
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child
from ginlib.text.quantities import decimal, give_or_take

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

# Against each opponent the better move must lead by so many standard errors, and so many points.
LEAST_ERRORS, LEAST_LEAD = 4, 2


class BestMove(Question):
    skill = "strategy"
    experiment = "positions"
    rule_fields = ("knock_limit", "gin_bonus", "undercut_bonus", "big_gin_bonus")
    measured = True

    @property
    def seen(self) -> KnownCards:
        """The name that the released Strategy chapter reads, in every copy of the course."""
        return self.known

    def read(self, given: Fields) -> None:
        self.decision = Decision(given, self.rules)
        self.known = self.decision.known
        measured = given.raw("measured") if given.has("measured") else self._looked_up()
        leads = _leads(measured)
        # The figures go wherever the question goes, so a later edition marks it the same.
        given.stored["measured"] = {"samples": leads[0].n} | {
            name: [lead.mean, lead.error] for name, lead in zip(OPPONENTS, leads, strict=True)
        }
        sign = findings.agreed(leads, LEAST_ERRORS)
        if not sign or any(abs(lead.mean) < LEAST_LEAD for lead in leads):
            raise BadField("options", say("Neither move wins by a clear margin. Ask another."))
        self.better, self.worse = self.decision.options[::sign]
        self.leads = [lead._replace(mean=abs(lead.mean)) for lead in leads]

    def position(self) -> dict[str, object]:
        """As the experiment stores it."""
        return self.decision.values

    def _looked_up(self) -> object:
        for each in findings.stored(self.experiment)["positions"]:
            if each["position"] == self.position() and rules_of(each["rules"]) == self.rules:
                return each["measured"]
        raise BadField(
            "measured",
            say("These two moves have not been compared. Use one of the book's positions."),
        )

    def prompt(self) -> Phrase:
        return say("Which move wins more points, on average?")

    def form(self) -> Form:
        return Form(choices={str(option): option.label for option in self.decision.options})

    def scene(self, hand: Child) -> Child:
        upcard = self.decision.upcard
        when = say(
            "It is your turn number {turn}. You remember only the cards shown.",
            turn=self.decision.turn,
        )
        offered = scenes.single(say("Upcard"), upcard) if upcard else None
        return [scenes.caption(when), self.known.elsewhere(offered), self.known.arranged()]

    def answers(self, belief: Belief) -> list[Answer]:
        return [Answer(choice=str(self.better))]

    def why_wrong(self, answer: Answer) -> Phrase:
        card, fact = self.worse.card or self.decision.upcard, self._fact(self.worse)
        if self.worse.verb == "draw":
            return say("Leaving {card} does worse on average. {fact}", card=card, fact=fact)
        if self.worse.verb in ("knock", "wait"):
            return say("“{move}” does worse on average. {fact}", move=self.worse.label, fact=fact)
        return say("That does worse on average. {fact}", fact=fact)

    def hints(self) -> list[Phrase]:
        return [self._fact(option) for option in self.decision.options]

    def _fact(self, option: Option) -> Phrase:
        """What can be counted about a move."""
        hand, upcard, card = self.known.hand, self.decision.upcard, option.card
        if upcard and option.verb == "take":
            return say(
                "You have deadwood of {before}. Taking {card} leaves {after} after the discard.",
                card=upcard,
                before=deadwood(hand),
                after=min(discards([*hand, upcard], taken=upcard).values()),
            )
        if card is None:
            unseen = self.known.unseen.without(filter(None, [upcard]))
            return say(
                "A draw leaves deadwood of {mean} on average, and {outs} of the {unseen} unseen "
                "cards would be in a meld.",
                mean=round(sum(after_drawing(hand, each) for each in unseen) / len(unseen)),
                outs=self._live(meld_outs(hand)),
                unseen=len(unseen),
            )
        kept = hand.without([card])
        if option.verb == "knock":
            return say(
                "You would knock with {left}. "
                "The earlier it is, the more deadwood your opponent holds.",
                left=deadwood(kept),
            )
        if option.verb == "wait":
            if not (outs := self._live(outs_to(kept, 0))):
                return say("If you wait, no single card gives you gin.")
            return say_n(
                "If you wait, {n} unseen card gives you gin at once.",
                "If you wait, {n} unseen cards give you gin at once.",
                outs,
            )
        return say(
            "Discarding {card} leaves deadwood of {left}. Your outs: {outs}. "
            "Its ways to meld in the other hand: {ways}.",
            card=card,
            left=deadwood(kept),
            outs=self._live(meld_outs(kept)),
            ways=len(ways(card, [*hand, *self.known.pile])),
        )

    def _live(self, cards: Cards) -> int:
        return sum(card in self.known.unseen and card != self.decision.upcard for card in cards)

    def working(self, answer: Answer) -> list[Phrase]:
        steady, waiter = (give_or_take(decimal(x.mean), decimal(x.margin)) for x in self.leads)
        return [self._fact(self.better), self._fact(self.worse), self._measurement(steady, waiter)]

    def _measurement(self, steady: str, waiter: str) -> Phrase:
        return say(
            "Both moves were played out on the same {samples} guesses at the hidden cards. The "
            "better one led by {steady} points a deal against Steady, who knocks at once, and by "
            "{waiter} against Patient, who waits for gin.",
            samples=self.leads[0].n,
            steady=steady,
            waiter=waiter,
        )

    @classmethod
    def deal(cls, dealer: "Dealer") -> dict[str, object]:
        """A measured position with its suits changed round, which changes no chance.

        Always under Pagat's rules, so that a class gets one rule set and a figure stays true.
        """
        positions = findings.stored(cls.experiment)["positions"]
        chosen = dealer.chance.pick([each for each in positions if each["rules"] == "pagat"])
        suits = str.maketrans(SUITS, "".join(dealer.chance.shuffled(SUITS)))
        position = chosen["position"]
        fields = {name: str(value).translate(suits) for name, value in position.items()}
        options = [option.translate(suits) for option in position["options"]]
        return fields | {"options": options, "rules": "pagat", "measured": chosen["measured"]}


def _leads(measured: Any) -> list[Estimate]:
    """The first move's lead against each opponent."""
    if isinstance(measured, Mapping) and type(samples := measured.get("samples")) is int:
        pairs = [measured.get(name) for name in OPPONENTS]
        if 1 < samples < 10**9 and all(map(_is_lead, pairs)):
            return [Estimate(measured[name][0], measured[name][1], samples) for name in OPPONENTS]
    raise BadField("measured", say("These figures are damaged. Copy the question again."))


def _is_lead(pair: object) -> bool:
    """A mean and its standard error. Comparing also keeps out NaN."""
    if not isinstance(pair, list) or [type(each) in (int, float) for each in pair] != [True, True]:
        return False
    return bool(abs(pair[0]) < 10**4 and 0 < pair[1] < 10**4)
