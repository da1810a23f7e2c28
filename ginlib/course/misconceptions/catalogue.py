"""What learners get wrong: each a way to compute, an explanation and a place in the book."""

from dataclasses import dataclass

from ginlib.course.misconceptions import false_beliefs as false
from ginlib.course.misconceptions.beliefs import Belief
from ginlib.rules.notation import parse_cards
from ginlib.rules.presets import MODERN, PAGAT
from ginlib.text.catalogue import Phrase, say


@dataclass(frozen=True)
class Misconception:
    slug: str  # stored in progress, so it never changes
    page: str  # the chapter that has the paragraph labelled `why-SLUG`
    title: Phrase
    explanation: Phrase
    beliefs: tuple[Belief, ...]  # its forms; most have one

    @property
    def label(self) -> str:
        return f"why-{self.slug}"


_ALL = (
    Misconception(
        "ace-high",
        "melds",
        say("The ace played high"),
        say(
            "The ace is only ever low: {run} is a run, and {corner} is not.",
            run=parse_cards("AS 2S 3S"),
            corner=parse_cards("QS KS AS"),
        ),
        (false.AceHigh(),),
    ),
    Misconception(
        "colour-for-suit",
        "melds",
        say("Colour taken for suit"),
        say("A run needs one suit. The same colour is not enough."),
        (false.ColourForSuit(),),
    ),
    Misconception(
        "pair-as-meld",
        "melds",
        say("A pair taken for a meld"),
        say("A pair is no meld. Until a third card joins them, both cards count in full."),
        (false.PairAsMeld(),),
    ),
    Misconception(
        "gap-in-run",
        "melds",
        say("A gap in a run"),
        say("A run may not skip a rank: each card is exactly one above the last."),
        (false.GapInRun(),),
    ),
    Misconception(
        "card-used-twice",
        "deadwood",
        say("A card used twice"),
        say("A card can be in only one meld. If two melds need it, you must choose."),
        (false.CardUsedTwice(),),
    ),
    Misconception(
        "court-values",
        "deadwood",
        say("Court cards as 11, 12 and 13"),
        say("A jack, a queen and a king each count the same as a ten."),
        (false.CourtValues(),),
    ),
    Misconception(
        "ace-as-11",
        "deadwood",
        say("The ace as 11"),
        say("An ace is always worth one point."),
        (false.AceAsEleven(),),
    ),
    Misconception(
        "counting-cards",
        "deadwood",
        say("Cards counted, not points"),
        say("What counts is the cards' values added up, not how many cards there are."),
        (false.CountingCards(),),
    ),
    Misconception(
        "longest-meld-first",
        "deadwood",
        say("The longest meld made first"),
        say(
            "The longest meld is not always best. It may have a card that another meld needs more."
        ),
        (false.LongestMeldFirst(),),
    ),
    Misconception(
        "returning-upcard",
        "a-turn",
        say("The upcard returned at once"),
        say("A card taken from the discard pile stays in your hand until your next turn."),
        (false.ReturningUpcard(),),
    ),
    Misconception(
        "counting-before-discard",
        "knock-or-gin",
        say("Counting before the discard"),
        say("Discard first, then count. The card that you discard is not part of your deadwood."),
        (false.CountingBeforeDiscard(),),
    ),
    Misconception(
        "ten-too-many",
        "knock-or-gin",
        say("The limit taken as too many"),
        say("Deadwood that is exactly at the limit is low enough to knock."),
        (false.LimitIsTooMany(),),
    ),
    Misconception(
        "bonus-forgotten",
        "knock-or-gin",
        say("The bonus forgotten"),
        say("Gin and an undercut each earn a bonus, on top of the difference in deadwood."),
        (false.BonusForgotten(),),
    ),
    Misconception(
        "layoff-missed",
        "layoffs",
        say("A layoff missed"),
        say("Before counting, the defender may add cards to the knocker's melds."),
        (false.LayoffMissed(),),
    ),
    Misconception(
        "chain-missed",
        "layoffs",
        say("A chained layoff missed"),
        say("A layoff makes a run longer, so the next card of that suit then fits too."),
        (false.ChainMissed(),),
    ),
    Misconception(
        "layoff-on-gin",
        "layoffs",
        say("A layoff after gin"),
        say("Gin closes the knocker's melds: nothing may be laid off on them."),
        (false.LayoffOnGin(),),
    ),
    Misconception(
        "layoff-on-deadwood",
        "layoffs",
        say("A layoff on deadwood"),
        say("Cards are laid off on melds only, never on the knocker's deadwood."),
        (false.LayoffOnDeadwood(),),
    ),
    Misconception(
        "knocker-lays-off",
        "layoffs",
        say("The knocker lays off"),
        say("Only the defender lays off. The knocker's deadwood is fixed at the knock."),
        (false.KnockerLaysOff(),),
    ),
    Misconception(
        "tie-to-knocker",
        "layoffs",
        say("A tie given to the knocker"),
        say("The knocker must have less deadwood to win. A tie is an undercut."),
        (false.TieToKnocker(),),
    ),
    Misconception(
        "boxes-to-target",
        "scoring",
        say("Boxes counted towards the target"),
        say("Only the deals' own points end a game. Boxes are added once it is over."),
        (false.BoxesToTarget(),),
    ),
    Misconception(
        "other-bonus",
        "variants",
        say("Another rule set's bonus"),
        say("Bonuses differ from one rule set to the next. Check which one is being played."),
        (false.OtherBonus(MODERN), false.OtherBonus(PAGAT)),
    ),
)

MISCONCEPTIONS = {misconception.slug: misconception for misconception in _ALL}
