"""Counts how many undercuts are ties, for the shares in ginlib/play/expert/ties.py.

python -m tools.fitting.ties [--deals 2000]
"""

import argparse
from collections import Counter
from collections.abc import Iterator

from ginlib import Deal, Outcome, Showdown, best_discards, bot
from ginlib.play.expert.ties import LOW_KNOCK
from ginlib.rules.moves import KNOCK
from ginlib.rules.referee import may_knock

OPPONENTS = ("simple", "simple", "expert")


def undercuts(number: int) -> Iterator[Showdown]:
    """Each turn's lowest knock that would be undercut, whether or not it is played."""
    players = [bot("expert"), bot(OPPONENTS[number % len(OPPONENTS)])][:: 1 - 2 * (number % 2)]
    deal = Deal.shuffled("pagat", f"ties {number}")
    while deal.to_move is not None and deal.knocker is None:
        view = deal.view(deal.to_move)
        if may_knock(view):
            result = deal.play(KNOCK[best_discards(view.hand, taken=view.taken)[0]]).settle().result
            if result and result.showdown and result.outcome is Outcome.UNDERCUT:
                yield result.showdown
        deal = deal.play(players[view.seat].choose(view))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=2000)
    every, ties = Counter[str](), Counter[str]()
    for number in range(parser.parse_args().deals):
        for shown in undercuts(number):
            kind = "low knocks" if shown.knocker_deadwood <= LOW_KNOCK else "other knocks"
            every[kind] += 1
            ties[kind] += shown.knocker_deadwood == shown.defender_deadwood
    for kind, count in every.items():
        print(f"{kind}: {ties[kind]} ties in {count} undercuts, {ties[kind] / count:.2f}")


if __name__ == "__main__":
    main()
