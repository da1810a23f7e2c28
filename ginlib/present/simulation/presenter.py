"""Deals random hands before the reader's eyes, and sets their tally beside the exact odds."""

from random import Random

from ginlib.course.dealt_hands import HandCounts, exact
from ginlib.present.core import controls as ui
from ginlib.present.core.charts import Bar, Chart, Row
from ginlib.present.core.presenter import Host, Presenter, do
from ginlib.rules.hand import arrange
from ginlib.rules.presets import PAGAT
from ginlib.rules.shuffle import Seed, check_seed
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Child, Node, el
from ginlib.text.quantities import decimal, percent, whole

BATCHES = (1, 1000, 100_000)
STEP = 2500  # hands between two redraws, so that no tap on the page waits long
MOST_WAITING = 1_000_000
BANDS = [range(PAGAT.knock_limit + 1), *(range(low, low + 10) for low in range(11, 100, 10))]


class Simulation(Presenter):
    name = "simulation"

    def __init__(self, host: Host, seed: Seed | None = None) -> None:
        super().__init__(host)
        if seed is not None:
            check_seed(seed)
        self.tally, self.waiting = HandCounts(Random(seed)), 0

    def on_deal(self, count: int) -> None:
        if count in BATCHES:
            self.waiting = min(self.waiting + count, MOST_WAITING)
            self.on_step()

    def on_step(self) -> None:
        count = min(self.waiting, STEP)
        self.tally.deal(count)
        self.waiting -= count

    def on_stop(self) -> None:
        self.waiting = 0

    def on_clear(self) -> None:
        self.tally, self.waiting = HandCounts(self.tally.luck), 0

    def body(self) -> Child:
        deal = [
            ui.button(
                say("Deal {count}", count=whole(count)),
                do("deal", count),
                main=count == 1000,
                data_repeat="",
            )
            for count in BATCHES
        ]
        label, action = (say("Stop"), "stop") if self.waiting else (say("Clear"), "clear")
        return [
            ui.buttons(deal, ui.button(label, do(action), data_key="halt")),
            self.status(self._summary()),
            self._odds(),
            self._spread().draw(),
            self._best(),
            el("span", hidden=True, data_after=0, data_do=do("step")) if self.waiting else None,
        ]

    def _summary(self) -> Phrase:
        if self.waiting:  # unchanging, or a screen reader would announce every step
            return say("Dealing…")
        if not self.tally.hands:
            return say("No hands yet. Each will come from a freshly shuffled deck.")
        return say_n(
            "{hands} hand dealt, with deadwood of {mean}.",
            "{hands} hands dealt, with deadwood of {mean} on average.",
            self.tally.hands,
            hands=whole(self.tally.hands),
            mean=decimal(self.tally.mean, int(self.tally.hands > 1)),
        )

    def _odds(self) -> Node:
        tally, truth = self.tally, exact()
        counts = [
            (say("A meld"), tally.with_a_meld, truth.with_a_meld),
            (say("Knock or gin"), tally.knocks, truth.knocks),
            (say("Gin"), tally.gins, truth.gins),
        ]
        rows = [
            el(
                "tr",
                el("th", label, scope="row"),
                el("td", whole(count)),
                el("td", _expected(tally.hands * ways / truth.hands)),
            )
            for label, count, ways in counts
        ]
        heads = [
            el("th", h, scope="col") for h in (say("Hands with"), say("Dealt"), say("Expected"))
        ]
        return el("table", el("thead", el("tr", heads)), el("tbody", rows), class_="gin-tallied")

    def _spread(self) -> Chart:
        rows = []
        for band in BANDS:
            share = sum(self.tally.by_deadwood[left] for left in band) / max(self.tally.hands, 1)
            rows.append(Row(f"{band[0]}–{band[-1]}", [Bar(share, percent(share, 2))]))
        return Chart(
            say("Deadwood of the hands dealt: {hands}", hands=whole(self.tally.hands)), rows
        )

    def _best(self) -> Node | None:
        if not self.tally.hands:
            return None
        laid = drawing.groups(arrange(self.tally.best).groups())
        return ui.baize(ui.heading(say("Your best hand so far")), laid)


def _expected(hands: float) -> str:
    return whole(round(hands)) if hands >= 100 else decimal(hands, 1 if hands >= 1 else 2)
