"""Guess the other hand, then see the coach's chances and the real cards. No guess is graded."""

from zlib import crc32

from ginlib.course.exercises import scenes
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.drafts import Draft, answer_drafts
from ginlib.course.exercises.their_turns import story
from ginlib.course.progress.journal import journal_of
from ginlib.course.table.game import BOTS, check_opponent
from ginlib.present.core import controls as ui
from ginlib.present.core import keeping
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.present.hand_reader import grid
from ginlib.present.hand_reader.position import Position, position
from ginlib.rules.cards import Card, Cards
from ginlib.rules.hand import arrange
from ginlib.rules.shuffle import Seed, check_seed
from ginlib.storage.formats import DRAFT
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, el
from ginlib.text.quantities import decimal

_SHOWN = "shown"


class HandReader(Presenter):
    """The guess is stored as a draft answer. Each action names its deal, so a stale one is idle."""

    name = "hand-reader"

    def __init__(self, host: Host, opponent: str = "simple", seed: Seed = 0) -> None:
        super().__init__(host)
        check_seed(seed)
        check_opponent(opponent, BOTS)
        self.opponent, self.seed = opponent, f"reading {opponent} {seed}"
        self.drafts = answer_drafts(host.store)

    @property
    def _key(self) -> str:
        learner = journal_of(self.host.store).read().current
        return DRAFT.key(learner.id, f"guess.{crc32(self.seed.encode()):08x}")

    def _state(self) -> tuple[int, Position, Cards, bool]:
        """The deal's number, the deal, the marked cards, and whether the hand is shown."""
        draft = self.drafts.get(self._key) or Draft("0")
        number = int(draft.question) if draft.question.isdecimal() else 0
        posed = position(self.seed, self.opponent, number)
        marked = Cards(card for card in posed.view.unseen if card in draft.picked.cards)
        return number, posed, marked, draft.picked.choice == _SHOWN

    def _keep(self, number: int, marked: Cards, *, shown: bool = False) -> None:
        self.drafts.put(self._key, Draft(str(number), Answer(marked, choice=_SHOWN * shown)))

    def on_mark(self, deal: int, code: str) -> None:
        number, _, marked, shown = self._state()
        if deal == number and not shown:
            self._keep(number, marked.toggled(Card(code)))

    def on_show(self, deal: int) -> None:
        number, posed, marked, shown = self._state()
        if deal != number or shown:
            return
        if not marked:
            raise Unreadable(say("Tap some cards first."))
        if len(marked) > len(posed.hidden):
            raise Unreadable(
                say(
                    "Too many cards are marked: {marked}. Keep at most {most}.",
                    marked=len(marked),
                    most=len(posed.hidden),
                )
            )
        self._keep(number, marked, shown=True)

    def on_another(self, deal: int) -> None:
        number, _, _, shown = self._state()
        if deal == number and shown:
            self._keep(number + 1, Cards())
            self.focus("prompt")

    def spoken_name(self) -> Phrase:
        return say("Guess the other hand: {name}", name=BOTS[self.opponent])

    def body(self) -> Child:
        number, posed, marked, shown = self._state()
        view, hidden = posed.view, len(posed.hidden)
        if shown:
            from ginlib.play.analysis import analyse  # the first view needs no coach

            prompt = say("Here are the coach's chances, and the real hand.")
            chances = analyse(view, self.opponent).holds
            cards = grid.revealed(view, chances, posed.hand, marked)
            laid = scenes.fanned(scenes.uncounted(arrange(posed.hand)))
            below: Child = el("div", ui.heading(say("The real hand")), laid)
            lines = _verdict(posed, marked, chances)
            button = ui.button(say("Another deal"), do("another", number), data_key="on")
        else:
            prompt = say_n(
                "{name} has {n} card that you have not seen. Mark your guess.",
                "{name} has {n} cards that you have not seen. Mark up to {n} as your guess.",
                hidden,
                name=BOTS[self.opponent],
            )
            cards = grid.to_mark(view, marked, lambda card: do("mark", number, card))
            below = el("div", ui.heading(say("Chosen: {n} of {all}", n=len(marked), all=hidden)))
            lines = []
            button = ui.button(say("Show the hand"), do("show", number), main=True, data_key="on")
        told = el("div", ui.heading(say("Their turns")), story(posed.turns))
        return [
            el("p", drawing.rich(prompt), class_="gin-prompt", data_key="prompt"),
            ui.baize(el("div", told, el("div", cards), below, class_="gin-reading")),
            self.status(*lines),
            ui.buttons(button),
            keeping.whose(self.host),
            keeping.troubles(self.host, *self.drafts.troubles(self._key)),
        ]


def _verdict(posed: Position, marked: Cards, chances: dict[Card, float]) -> list[Phrase]:
    count, hidden = len(marked), posed.hidden
    likeliest = sorted(chances, key=lambda card: -chances[card])[:count]
    own, coachs = (sum(card in hidden for card in guess) for guess in (marked, likeliest))
    return [
        say("Right guesses: {right} of {all}.", right=own, all=count),
        say(
            "With as many guesses, the coach gets {right}. Blind luck gets {mean} on average.",
            right=coachs,
            mean=decimal(count * len(hidden) / len(chances)),
        ),
        grid.ABOUT_CHANCES,
    ]
