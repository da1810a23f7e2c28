"""The chapters' charts, from exact counts and from the stored experiments."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from ginlib.course.dealt_hands import exact
from ginlib.course.findings import Estimate, found, stored
from ginlib.play.counting import chance_within
from ginlib.present.core.charts import Bar, Chart, Row
from ginlib.rules.cards import DECK, HAND_SIZE
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.errors import GinError
from ginlib.text.quantities import decimal, give_or_take, percent, whole

DRAWS = 3
UNSEEN = len(DECK) - HAND_SIZE - 1  # on the first turn
OPPONENT_NAMES = (say("vs Steady"), say("vs Patient"))  # as `findings.OPPONENTS`


def chance_by_outs() -> Chart:
    rows = []
    for outs in (1, 2, 3, 4, 6, 8):
        chance = chance_within(DRAWS, outs, UNSEEN)
        rows.append(Row(say_n("{n} out", "{n} outs", outs), [Bar(chance, percent(chance))]))
    note = say("Exact, with {unseen} unseen cards.", unseen=UNSEEN)
    return Chart(say("The chance of an out within {draws} draws", draws=DRAWS), rows, note=note)


def dealt_knocks() -> Chart:
    rows = [
        Row(left or say("Gin"), [Bar(count, whole(count))])
        for left, count in enumerate(exact().by_deadwood)
    ]
    return Chart(
        say("Hands that could knock at once, by deadwood"), rows, note=say("Exact counts.")
    )


def by_deadwood(totals: Iterable[int], step: int = 10) -> Chart:
    """How many of these deadwood totals fall in each band of `step` points."""
    if step < 1:
        raise GinError(say("The step must be 1 or more."))
    counts = Counter(total // step for total in totals)
    rows = []
    for band in range(max(counts, default=-1) + 1):
        label = f"{band * step}–{(band + 1) * step - 1}" if step > 1 else band
        rows.append(Row(label, [Bar(counts[band], whole(counts[band]))]))
    return Chart(say("Hands, by deadwood"), rows)


def gain(estimate: Estimate) -> str:
    """Points, with their sign and their 95% interval."""
    return give_or_take(decimal(estimate.mean, signed=True), decimal(estimate.margin))


def share(estimate: Estimate) -> str:
    return give_or_take(decimal(100 * estimate.mean), percent(estimate.margin, 1))


def _measured(
    experiment: str,
    heading: Phrase,
    labels: Mapping[str, Phrase],
    words: Callable[[Estimate], str] = gain,
) -> Chart:
    rows = [
        Row(label, [Bar(each.mean, words(each), each.margin) for each in found(experiment, figure)])
        for figure, label in labels.items()
    ]
    note = say(
        "From {deals} deals against each opponent. The thin lines and ± show 95% intervals.",
        deals=whole(stored(experiment)["size"]),
    )
    return Chart(heading, rows, OPPONENT_NAMES, note)


def _figures(experiment: str, start: str) -> dict[str, str]:
    """Each figure whose name starts so, with the rest of its name."""
    names = [name for name in stored(experiment)["against"]["simple"] if name.startswith(start)]
    return {name: name.removeprefix(start).replace("-", "–") for name in names}


def upcard_habits() -> Chart:
    labels = {
        "never": say("Never take it"),
        "lowers": say("Also take any card that lowers the deadwood"),
        "pairs": say("Also take a lower card that makes a pair or two neighbours"),
        "low": say("Also take an ace, a two or a three"),
    }
    return _measured("upcard", say("Points a deal, compared with taking only for a meld"), labels)


def taken_by_ways() -> Chart:
    labels = {
        name: say_n("{n} way", "{n} ways", int(ways))
        for name, ways in _figures("danger", "ways ").items()
    }
    return _measured("danger", say("How often a discard was taken, by its ways"), labels, share)


def discard_habits() -> Chart:
    labels = {
        "loneliest-high": say("Of the highest cards, the one with the fewest outs"),
        "unfed-high": say("Of the highest cards, one that cannot meld with a card they took"),
        "safest-equal": say("Between cards of equal value, the one with the fewest ways"),
        "safest": say("Of all unmatched cards, the one with the fewest ways"),
    }
    heading = say("Points a deal, compared with discarding the highest unmatched card")
    return _measured("discard", heading, labels)


def held_by_clue() -> Chart:
    labels = {
        "took": say("Related to a pick-up"),
        "none": say("With no clue"),
        "passed": say("Related only to a card they passed"),
        "discarded": say("Related only to a card they discarded"),
    }
    return _measured("clues", say("How often an unseen card was in the other hand"), labels, share)


def holding_back() -> Chart:
    labels = {
        "ties": say("Only between cards of equal value and equal outs"),
        "always": say("Whenever another unmatched card can go"),
    }
    heading = say("Points a deal gained by holding back a card that could meld with a pick-up")
    return _measured("dodging", heading, labels)


def waiting_by_turn() -> Chart:
    heading = say("Points gained by waiting for gin, by the turn of the first chance to knock")
    figures = _figures("knock", "turn ").items()
    labels = {name: say("Turns {turns}", turns=turns) for name, turns in figures}
    return _measured("knock", heading, labels)


def waiting_by_outs() -> Chart:
    figures = _figures("knock", "outs ").items()
    labels = {name: say("Outs to gin: {outs}", outs=outs) for name, outs in figures}
    return _measured("knock", say("Points gained by waiting for gin, by your outs"), labels)


def waiting_by_bonuses() -> Chart:
    labels = {}
    for name, bonuses in _figures("knock", "bonuses ").items():
        gin, undercut = bonuses.split()
        labels[name] = say("Gin {gin}, undercut {undercut}", gin=gin, undercut=undercut)
    return _measured("knock", say("Points gained by waiting for gin, by the bonuses"), labels)


def late_discards() -> Chart:
    labels = {
        "late safe": say("Of all unmatched cards, the one with the fewest ways"),
        "late breaks": say("The card with the fewest ways, even out of a meld"),
    }
    heading = say("Points a deal, compared with discarding the highest unmatched card")
    return _measured("ending", heading, labels)


def waiting_by_score(own: int, other: int) -> Chart:
    """Beside the start of a game."""
    labels = {}
    for score in ({"own": 0, "other": 0}, {"own": own, "other": other}):
        at = "at {own}-{other}".format(**score)
        labels[f"no outs {at}"] = say("{own} against {other}, no outs to gin", **score)
        labels[f"many outs {at}"] = say("{own} against {other}, three or more outs to gin", **score)
    heading = say("Games in a hundred gained by waiting for gin, by the score")
    return _measured("ending", heading, labels)
