"""The progress page's account of a learner's games: results, and where points are given away."""

from collections.abc import Sequence

from ginlib.course.games import costs
from ginlib.course.games.deal import KeptDeal
from ginlib.course.games.saved import MOST_DEALS
from ginlib.course.table.game import BOTS, YOU
from ginlib.play.themes import THEMES
from ginlib.present.core import controls as ui
from ginlib.present.core.book_links import book_link
from ginlib.present.core.charts import Bar, Chart, Row
from ginlib.present.core.presenter import Host, do
from ginlib.present.exercises.results import section
from ginlib.present.progress import visits
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.content import has_page
from ginlib.text.drawing import rich
from ginlib.text.markup import Child, Node, el
from ginlib.text.quantities import decimal

FEWEST_IN_A_BAR = 5  # deals


def results(host: Host, deals: Sequence[KeptDeal]) -> Node:
    title = say("Your games")
    if not deals:
        empty = say("Finish a deal against the computer, and it shows here.")
        play = book_link(host, say("Play a deal"), "play", class_="gin-button gin-next")
        return section(title, ui.note(empty), play)
    heads = (say("Opponent"), say("Games won"), say("Deals won"))
    table = el(
        "table",
        el("thead", el("tr", [el("th", each, scope="col") for each in heads])),
        el("tbody", [_against(key, [d for d in deals if d.opponent == key]) for key in BOTS]),
        class_="gin-coach-table",
        aria_label=title,
    )
    limit = say("Only your latest {most} deals are kept and counted.", most=MOST_DEALS)
    review = visits.link(
        host, say("Review a finished deal"), "play", "v=1&show=deals", class_="gin-button gin-next"
    )
    return section(title, table, ui.note(limit), review)


def _against(opponent: str, deals: Sequence[KeptDeal]) -> Node | None:
    games = [deal.game_winner == YOU for deal in deals if deal.game_winner is not None]
    won = [deal.lines[-1].player == YOU for deal in deals]
    cells = [el("td", say("{n} of {all}", n=sum(each), all=len(each))) for each in (games, won)]
    return el("tr", el("th", BOTS[opponent], scope="row"), cells) if deals else None


def given_away(host: Host, deals: Sequence[KeptDeal], theme: str) -> Node | None:
    """`theme` is the one that is followed over time, or none for all."""
    if not deals:
        return None
    judged = [deal for deal in deals if deal.verdicts is not None]
    waiting = say_n(
        "The coach has {n} more deal to go through.",
        "The coach has {n} more deals to go through.",
        len(deals) - len(judged),
    )
    return section(
        say("Where you give points away"),
        ui.note(waiting) if len(judged) < len(deals) else None,
        _weakest(host, judged),
        _by_theme(judged[-costs.LATEST_DEALS :]) if judged else None,
        _over_time(judged, theme) if len(judged) >= 2 * FEWEST_IN_A_BAR else None,
    ).having(data_key="given-away")


def _weakest(host: Host, deals: Sequence[KeptDeal]) -> Child:
    if (lacking := costs.FEWEST_DEALS - len(deals)) > 0:
        early = say_n(
            "It is too early to tell your weakest theme. That takes at least {n} more deal.",
            "It is too early to tell your weakest theme. That takes at least {n} more deals.",
            lacking,
        )
        return el("p", early)
    if (found := costs.weakness(deals)) is None:
        return el("p", say("No theme stands out as a weakness so far."))
    name = THEMES[found.theme]
    said = say("Your weakest theme: {theme}.", theme=el("strong", name))
    if not found.stands_out:
        said = say(
            "The costliest theme so far: {theme}. It is too early to tell whether it is your "
            "weakest.",
            theme=el("strong", name),
        )
    words, place = say("Practise: {skill}", skill=name), f"v=1&theme={found.theme}"
    practise = visits.link(host, words, "puzzles", place, class_="gin-button gin-next")
    return [el("p", rich(said)), practise if has_page("puzzles") else None]


def _by_theme(deals: Sequence[KeptDeal]) -> Node:
    title = say_n(
        "Points given away in your {n} deal so far",
        "Points given away in a deal, over your latest {n} deals",
        len(deals),
    )
    note = say(
        "These are the coach's estimates of what your clear mistakes cost, weighted by the score. "
        "The line on a bar is its 95% interval."
    )
    rows = [_row(name, costs.cost(deals, key)) for key, name in THEMES.items()]
    return Chart(title, rows, note=note).draw()


def _over_time(deals: Sequence[KeptDeal], theme: str) -> Child:
    size = FEWEST_IN_A_BAR if len(deals) < 20 else 10 if len(deals) <= 100 else 20
    starts = range(0, len(deals) - FEWEST_IN_A_BAR + 1, size)  # a short rest joins the last bar
    rows = [
        _row(
            say("Deals {first} to {last}", first=start + 1, last=end),
            costs.cost(deals[start:end], theme),
        )
        for start, end in zip(starts, [*starts[1:], len(deals)], strict=True)
    ]
    themes = {"": say("All themes"), **THEMES}
    title = say("{theme}: points given away in a deal, oldest first", theme=themes[theme])
    note = say("Where two lines overlap by much, the difference may be chance.")
    menu = ui.choice(say("Over time"), themes, theme, do("follow_theme"))
    return [el("div", menu, class_="gin-form"), Chart(title, rows, note=note).draw()]


def _row(label: Phrase, cost: costs.Cost) -> Row:
    span = say("({low} to {high})", low=decimal(cost.low), high=decimal(cost.high))
    text = [decimal(cost.mean), el("small", span)]
    return Row(label, [Bar(cost.mean, text, ends=(cost.low, cost.high))])
