"""Checks the coach's stated chances and costs against what happens, on deals that it never saw.

    python -m tools.calibration [--deals 10800] [--jobs N]

Each deal gives at most one case of each kind, so the cases are independent. It writes
docs/coach-calibration.svg and prints the tables of docs/coach.md.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from ginlib import Deal, bot
from ginlib.play.analysis import analyse
from ginlib.play.autoplay import play_deal
from ginlib.play.coach.knock import knock_or_not
from ginlib.play.expert.bot import Expert
from ginlib.play.expert.judge import Estimate, Judge
from ginlib.play.expert.model import fitted
from ginlib.play.expert.undercuts import LEVELS
from ginlib.rules.melds import melds_in
from ginlib.rules.moves import Verb
from ginlib.rules.referee import may_knock
from ginlib.rules.showdown import Outcome
from ginlib.rules.view import Phase, View
from ginlib.storage.files import write_whole
from ginlib.text.markup import Node, el, to_html
from tools.fitting.undercuts import RULES, main_facts, points

PLOT = Path(__file__).resolve().parents[1] / "docs" / "coach-calibration.svg"
CHANCES = {
    "undercut": "A knock is undercut",
    "typed": "The same, for a typed position",
    "danger": "A discard melds for the opponent",
    "gin": "Playing on ends in gin",
}
COSTS = ("Within the noise", "A mistake, under 5 points", "A mistake, 5 points or more")
GAIN = "Points gained by knowing the opponent"
FEWEST = 30  # cases in a band, for it to be plotted


_STYLES = {
    name: {"fill": "none", "stroke": colour, "stroke_width": 1.5, "stroke_dasharray": dashes}
    for name, colour, dashes in zip(
        LEVELS, ("#b35c00", "#0057b8", "#a3261f"), ("2 3", "7 3", "none"), strict=True
    )
}


class Case(NamedTuple):
    kind: str
    opponent: str
    stated: float
    happened: float


class Coach(Expert):
    """Follows every hint, and notes the turns at which the expert might have done otherwise."""

    def __init__(self, against: str) -> None:
        super().__init__(0)
        self.against = against
        self.weighed_a_knock: list[View] = []

    def best(self, view: View) -> Estimate:
        shortlist = Judge(view, fitted(), self.against).shortlist()
        if any(estimate.move.verb is Verb.KNOCK for estimate in shortlist):
            self.weighed_a_knock.append(view)
        return max(shortlist, key=lambda estimate: estimate.value)


def cases(number: int) -> list[Case]:
    """The coach plays one deal, and is asked about some of its positions."""
    seed, seat = f"coach check {number}", number % 2
    luck, opponent = random.Random(seed), LEVELS[number // 2 % len(LEVELS)]
    coach, expert = Coach(opponent), bot("expert")
    players, unaware = ([one, bot(opponent, seed)][:: 1 - 2 * seat] for one in (coach, expert))
    deal, turns = Deal.shuffled(RULES[number // 6 % len(RULES)], seed), []
    while deal.to_move is not None and deal.knocker is None:
        turns += [deal] * (deal.to_move == seat and len(deal.legal_moves()) > 1)
        deal = deal.play(players[deal.to_move].choose(deal.view(deal.to_move)))
    end = deal.settle()
    discarding = [each for each in turns if each.phase is Phase.DISCARD]
    found = [*_chances(discarding, end, seat, opponent, luck)]
    parted, gained = False, 0
    for turn in turns:
        view = turn.view(seat)
        if view in coach.weighed_a_knock and expert.choose(view) != end.moves[len(turn.moves)]:
            parted, gained = True, points(end, seat) - points(play_deal(turn, unaware), seat)
            break
    found.append((GAIN, parted, gained))
    if luck.random() < 0.5 and (at := _one_of(turns, luck, 0.2)):  # the slowest check
        other = luck.choice(analyse(at.view(seat), opponent).options[1:5])
        lost = points(end, seat) - points(play_deal(at.play(other.move), players), seat)
        found.append((COSTS[other.is_mistake * (1 + (other.loss >= 5))], other.loss, lost))
    return [Case(kind, opponent, *figures) for kind, *figures in found]


def _one_of(turns: list[Deal], luck: random.Random, chance: float) -> Deal | None:
    """Turn by turn: a choice among all would favour short deals, and so know the future."""
    return next((turn for turn in turns if luck.random() < chance), None)


def _chances(
    turns: list[Deal], end: Deal, seat: int, opponent: str, luck: random.Random
) -> Iterator[tuple[str, float, float]]:
    if asked := _one_of(turns, luck, 0.25):
        analysis = analyse(asked.view(seat), opponent)
        options = [each for each in analysis.options if not each.knocks]
        if options and (card := (thrown := luck.choice(options[:5])).move.card):
            melds = any(card in meld for meld in melds_in([*asked.hands[1 - seat], card]))
            yield "danger", thrown.danger or 0, melds
        if options and options[0].move == end.moves[len(asked.moves)] and end.result:
            gin = end.result.winner == seat and end.result.outcome in (Outcome.GIN, Outcome.BIG_GIN)
            yield "gin", options[0].gin, gin
    for turn in turns:
        view = turn.view(seat)
        if not may_knock(view) or luck.random() < 0.2:
            continue
        typed = knock_or_not(view.hand, view.rules, **main_facts(view))
        live = next(each for each in analyse(view, opponent).options if each.knocks)
        for kind, knock in (("undercut", live), ("typed", typed.knock)):
            if knock and knock.deadwood and (result := turn.play(knock.move).settle().result):
                yield kind, knock.undercut or 0, result.outcome is Outcome.UNDERCUT
        return


class Band(NamedTuple):
    cases: int
    stated: float
    happened: float
    low: float
    high: float


def band(some: Sequence[Case]) -> Band:
    """With Wilson's 95% interval."""
    n, share, z = len(some), fmean(case.happened for case in some), 1.96
    middle = (share + z * z / (2 * n)) / (1 + z * z / n)
    half = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return Band(n, fmean(case.stated for case in some), share, max(middle - half, 0), middle + half)


def bands(some: Sequence[Case]) -> list[Band]:
    """By the stated chance, to the nearest 10%."""
    tenths = defaultdict(list)
    for case in some:
        tenths[round(case.stated * 10)].append(case)
    return [band(tenths[tenth]) for tenth in sorted(tenths) if len(tenths[tenth]) >= FEWEST]


def panel(place: int, title: str, some: list[Case]) -> Node:
    side, dots = 220, bands(some)

    def x(share: float) -> int:
        return round(share * side)

    def y(share: float) -> int:
        return side - x(share)

    def text(words: str, at: tuple[int, int], anchor: str = "middle", **more: object) -> Node:
        return el("text", words, x=at[0], y=at[1], text_anchor=anchor, **more)

    ticks = [fifth / 5 for fifth in range(6)]
    grid = "".join(f"M{x(tick)} 0V{side}M0 {y(tick)}H{side}" for tick in ticks)
    bars = "".join(f"M{x(each.stated)} {y(each.low)}V{y(each.high)}" for each in dots)
    lines = [
        el(
            "polyline",
            points=" ".join(
                f"{x(each.stated)},{y(each.happened)}"
                for each in bands([case for case in some if case.opponent == name])
            ),
            **style,
        )
        for name, style in _STYLES.items()
    ]
    return el(
        "g",
        text(title, (side // 2, -12), font_weight="bold"),
        el("path", d=grid, stroke="#ddd"),
        el("path", d=f"M0 {side}L{side} 0", stroke="#999"),
        lines,
        el("path", d=bars, stroke="#17593f", stroke_width=2),
        [el("circle", cx=x(p.stated), cy=y(p.happened), r=3.5, fill="#17593f") for p in dots],
        [text(f"{tick:.0%}", (x(tick), side + 16)) for tick in ticks],
        [text(f"{tick:.0%}", (-6, y(tick) + 4), "end") for tick in ticks],
        text("Stated chance", (side // 2, side + 34)),
        text("How often it happened", (-side // 2, -46), transform="rotate(-90)"),
        transform=f"translate({66 + place % 2 * 310} {34 + place // 2 * 300})",
    )


def plot(by_kind: dict[str, list[Case]]) -> str:
    panels = [
        panel(place, title, by_kind[kind]) for place, (kind, title) in enumerate(CHANCES.items())
    ]
    key = [
        el("circle", cx=40, cy=612, r=3.5, fill="#17593f"),
        el("text", "All, with 95% interval", x=50, y=616),
    ]
    for place, (name, style) in enumerate(_STYLES.items()):
        left = 195 + place * 140
        key += [
            el("path", d=f"M{left} 612h24", **style),
            el("text", f"Against {name}", x=left + 30, y=616),
        ]
    svg = el(
        "svg",
        el("title", "The coach's stated chances against what happened"),
        el("rect", width=620, height=630, fill="#fff"),
        panels,
        key,
        xmlns="http://www.w3.org/2000/svg",
        viewBox="0 0 620 630",
        width=620,
        font_family="sans-serif",
        font_size=12,
    )
    return to_html(svg) + "\n"


def tables(by_kind: dict[str, list[Case]]) -> Iterator[str]:
    yield "| Stated risk of undercut | Knocks | Undercut | 95% interval |\n|---|---|---|---|"
    for n, stated, happened, low, high in bands(by_kind["undercut"]):
        yield f"| {stated:.0%} | {n} | {happened:.0%} | {low:.0%} to {high:.0%} |"
    against = " | ".join(f"Against `{name}`" for name in LEVELS)
    yield f"\n| Stated → happened | Cases | All | {against} |\n|---|---|---|---|---|---|"
    for kind, title in CHANCES.items():
        some = by_kind[kind]
        parts = [some, *([case for case in some if case.opponent == name] for name in LEVELS)]
        cells = " | ".join(f"{b.stated:.1%} → {b.happened:.1%}" for b in map(band, parts))
        yield f"| {title} | {len(some)} | {cells} |"
    yield "\n| Against | Deals | Played otherwise | Points gained a deal |\n|---|---|---|---|"
    for name in LEVELS:
        some = [case for case in by_kind[GAIN] if case.opponent == name]
        parted = fmean(case.stated for case in some)
        yield f"| `{name}` | {len(some)} | {parted:.0%} | {_mean(some)} |"
    yield "\n| The review's verdict | Moves | Stated cost | Points lost |\n|---|---|---|---|"
    for kind in COSTS:
        some = by_kind[kind]
        stated = fmean(case.stated for case in some)
        yield f"| {kind} | {len(some)} | {stated:.1f} | {_mean(some)} |"


def _mean(some: Sequence[Case]) -> str:
    each = [case.happened for case in some]
    return f"{fmean(each):.1f} ± {1.96 * stdev(each) / sqrt(len(each)):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=10_800)
    parser.add_argument("--plot", type=Path, default=PLOT)
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    args = parser.parse_args()
    by_kind = defaultdict(list)
    with ProcessPoolExecutor(args.jobs) as pool:
        for found in pool.map(cases, range(args.deals), chunksize=50):
            for case in found:
                by_kind[case.kind].append(case)
    write_whole(args.plot, plot(by_kind).encode())
    print(*tables(by_kind), sep="\n")


if __name__ == "__main__":
    main()
