"""What several kinds of question share: a hand in mid-turn, a knock, and who scores what."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer, Form
from ginlib.course.exercises.fields import BadField, Fields
from ginlib.course.exercises.hints import off_by, sentences
from ginlib.course.exercises.question import Question
from ginlib.course.misconceptions.beliefs import TRUTH, Belief
from ginlib.rules.cards import HAND_SIZE, Card, Cards
from ginlib.rules.hand import FULL_HAND, arrange, declare, openings
from ginlib.rules.showdown import Outcome, bonus, check_knock, showdown, winner
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child

if TYPE_CHECKING:
    from ginlib.course.dealing.dealer import Dealer

_SIDES = ("knocker", "defender")


class MidTurn(Question):
    """A hand of 11 may say how its last card came: `taken` from the pile, or `drawn`."""

    rule_fields: ClassVar[tuple[str, ...]] = ("return_upcard",)

    def read_hand(self, given: Fields, least: int = FULL_HAND) -> None:
        self.cards = self.hand_to_meld = given.cards(
            "cards", least, FULL_HAND if least < FULL_HAND else None
        )
        self.taken, self.drawn = self._last(given, "taken"), self._last(given, "drawn")
        if self.taken and self.drawn:
            raise BadField("drawn", say("A turn brings one card. Give taken or drawn, not both."))
        self.barred = TRUTH.barred(self.taken, self.rules)

    def _last(self, given: Fields, name: str) -> Card | None:
        if not given.has(name):
            return None
        card = given.card(name)
        if card not in self.cards or len(self.cards) < FULL_HAND:
            raise BadField(name, say("{card} must be one of the hand's 11 cards.", card=card))
        return card

    def scene(self, hand: Child) -> Child:
        if self.taken:
            story = say("You have just taken {card} from the discard pile.", card=self.taken)
        elif self.drawn:
            story = say("You have just drawn {card} from the stock.", card=self.drawn)
        else:
            return hand
        return [scenes.caption(story), hand]


class AfterKnock(Question):
    """Both hands, and the melds that the knocker declared."""

    needs_upcard = True

    def read(self, given: Fields) -> None:
        most = FULL_HAND if self.rules.big_gin_bonus is not None else None
        knocker = given.cards("knocker", HAND_SIZE, most)
        self.defender = self.hand_to_meld = given.cards("defender", HAND_SIZE)
        given.apart("defender", self.defender, knocker)
        with given.blame("melds"):
            laid = (
                declare(knocker, given.texts("melds")) if given.has("melds") else arrange(knocker)
            )
        # Stored even when computed: which of two equal arrangements is shown changes the answer.
        given.stored["melds"] = [str(meld) for meld in laid.melds]
        with given.blame("knocker"):
            self.result = showdown(
                knocker, self.defender, self.rules, melds=laid.melds, first_upcard=self.first_upcard
            )
        self.knocker = self.result.knocker

    def scene(self, hand: Child) -> Child:
        return [
            scenes.heading(say("Knocker")),
            scenes.fanned(scenes.uncounted(self.knocker)),
            scenes.heading(say("Defender")),
            hand,
        ]

    @staticmethod
    def deal_hands(dealer: "Dealer") -> dict[str, object]:
        from ginlib.course.dealing.stacked_knocks import stack_knock  # only a drill needs it

        knocker, defender = stack_knock(dealer)
        return {"knocker": knocker, "defender": dealer.laid_out(defender)}

    def fitting(self) -> Cards:
        """The defender's cards that fit the knocker's melds as they were laid."""
        return Cards(card for card in openings(self.knocker.melds) if card in self.defender)


class Scoring(Question):
    """Who scores, and how much."""

    skill = "scoring"
    needs_upcard = True
    rule_fields = (*scenes.SCORE_FIELDS, "layoffs_after_gin")

    @abstractmethod
    def totals(self, belief: Belief) -> tuple[Outcome, int, int]:
        """The ending, the knocker's deadwood and the defender's."""

    def prompt(self) -> Phrase:
        return say("Who scores, and how many points?")

    def form(self) -> Form:
        choices = {"knocker": say("The knocker"), "defender": say("The defender")}
        if not self.rules.tie_undercuts:
            choices["nobody"] = say("Nobody")
        return Form(choices=choices, numbers=(say("Points"),))

    def answers(self, belief: Belief) -> list[Answer]:
        ending, knocker, defender = self.totals(belief)
        points = belief.score(ending, abs(defender - knocker), self.rules, self.first_upcard)
        if ending is Outcome.TIE:  # to give either player 0 says the same
            return [Answer(choice=who, numbers=(points,)) for who in ("nobody", *_SIDES)]
        return [Answer(choice=_SIDES[winner(ending, knocker=0) or 0], numbers=(points,))]

    def is_miscount(self, answer: Answer) -> bool:
        """The two totals were right, but not the subtraction."""
        ending, knocker, defender = self.totals(TRUTH)
        if ending is Outcome.KNOCK:
            slips = [defender, defender + knocker]
        else:
            slips = [knocker - defender] if knocker > defender else []
        return answer.choice == "knocker" and answer.numbers[0] in slips

    @property
    def tied(self) -> bool:
        """Whether nobody scores."""
        return self.totals(TRUTH)[0] is Outcome.TIE

    def why_not_points(self, typed: int, *advice: Phrase) -> Phrase:
        """For an answer that names the right player. Without `advice`, it gives the rule."""
        wrong = off_by(typed, self.right_answers[0].numbers[0])
        return sentences(say("That is the right player."), wrong, *(advice or self.rule_hints()))

    def rule_hints(self) -> list[Phrase]:
        if self.tied or self.rules.multiplier(self.first_upcard) == 1:
            return [self._bonus_hint()]
        doubled = say("Look at the suit of the first upcard, {card}.", card=self.first_upcard)
        return [self._bonus_hint(), doubled]

    def _bonus_hint(self) -> Phrase:
        ending = self.totals(TRUTH)[0]
        if ending is Outcome.KNOCK:
            return say("The knocker has less, and so scores the difference, with no bonus.")
        if ending is Outcome.TIE:
            return say("Under these rules, equal deadwood is no undercut, and scores nothing.")
        extra = bonus(ending, self.rules)
        if ending is Outcome.UNDERCUT:
            return say("That is an undercut: the difference, and a bonus of {n}.", n=extra)
        if ending is Outcome.BIG_GIN:
            return say("That is big gin: the defender's deadwood, and a bonus of {n}.", n=extra)
        return say("That is gin: the defender's deadwood, and a bonus of {n}.", n=extra)


def read_totals(given: Fields, limit: int) -> tuple[int, int]:
    knocker = given.number("knocker_deadwood", 0, 98)
    with given.blame("knocker_deadwood"):
        check_knock(knocker, limit)
    return knocker, given.number("defender_deadwood", 0, 98)
