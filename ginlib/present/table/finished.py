"""The screens of finished deals: the list of them, one to send, and one that a friend has sent."""

import time
from collections.abc import Sequence

from ginlib.course.games.deal import KeptDeal
from ginlib.course.games.saved import MOST_DEALS
from ginlib.course.table.game import BOTS, YOU, Game
from ginlib.present.core import controls as ui
from ginlib.present.core import keeping, links
from ginlib.present.core.presenter import Host, do
from ginlib.present.table import deal_link, panels
from ginlib.present.table.felt import Screen
from ginlib.rules.presets import title
from ginlib.rules.view import Standing
from ginlib.text.catalogue import Phrase, say, say_n
from ginlib.text.markup import Node, el
from ginlib.text.quantities import decimal

LISTED_AT_ONCE = 20


def listed(host: Host, deals: Sequence[KeptDeal], most: int) -> Screen:
    rows = [_row(number, deal) for number, deal in enumerate(deals, 1)][::-1][:most]
    more = ui.button(say("Show older deals"), do("older_deals")) if len(deals) > most else None
    limit = say(
        "Your latest {most} deals against the computer are kept. Practice is not.", most=MOST_DEALS
    )
    paste = ui.form(
        do("paste_link"),
        ui.text_field(say("A link to a friend's deal"), "link"),
        ui.submit(say("Open the link"), main=False),
    )
    stage = [
        paste if host.in_notebook else None,
        el("div", rows, class_="gin-felt-deals"),
        more,
        ui.note(limit),
    ]
    line = say("Choose a deal to review.") if deals else say("You have no finished deals yet.")
    return Screen("panel", stage, [line], [panels.back(say("Back"))])


def _row(number: int, deal: KeptDeal) -> Node:
    name, points = BOTS[deal.opponent], decimal(deal.points, 0, signed=True)
    about = [time.strftime("%Y-%m-%d", time.localtime(deal.time // 1000))]
    if deal.verdicts is not None:
        about.append(str(say_n("{n} clear mistake", "{n} clear mistakes", len(deal.mistakes))))
    return el(
        "button",
        [el("b", f"{number}. ", name), " ", el("small", " · ".join(about)), " "],
        el("span", say("Points: {points}", points=points)),
        type="button",
        class_="gin-button",
        data_do=do("review_kept", deal.id),
        data_key=f"deal-{deal.id}",
    )


def score(game: Game) -> Phrase | None:
    """Where it was not 0–0, since it bears on the play of both sides."""
    if (standing := game.match.standing(YOU)) == Standing():
        return None
    return say(
        "You {own}, {name} {other} · to {target}",
        own=standing.own,
        other=standing.opponent,
        name=BOTS[game.opponent],
        target=game.match.rules.target,
    )


def to_send(host: Host, game: Game, back: Node) -> Screen:
    link = deal_link.write_link(host, game)
    trouble = None
    if not host.site_url:
        trouble = say(
            "This course has no public address. Your friend can paste the link in their own "
            "notebook, under Finished deals in the table's menu."
        )
    elif links.is_local(host.site_url):
        trouble = say("This link leads to localhost, so it opens on this computer only.")
    about = say(
        "A friend who opens this link gets your cards, your opponent and your score. Once they "
        "have played the deal, they see their moves beside yours."
    )
    stage = [
        el("p", about),
        el("div", ui.text_field(say("The link"), "link", link, readonly=True), class_="gin-form"),
        keeping.warnings(trouble),
        ui.note(say("The link holds the deal and your moves, and nothing else about you.")),
    ]
    copy = ui.button(say("Copy the link"), do("copy_link"), main=True)
    return Screen("panel", stage, [], [back, copy])


def bad_link(reason: Phrase) -> Screen:
    """A screen of its own, since the table's next move would wipe a mere refusal away."""
    leave = ui.button(say("Go to the table"), do("decline"), main=True)
    advice = say("A link must be copied whole. Nothing of yours has been changed.")
    return Screen("panel", el("p", advice), [reason], [leave], tone="bad")


def invitation(sent: Game, played: Game | None) -> Screen:
    """It tells neither the cards nor the result."""
    facts = [
        (say("Opponent"), BOTS[sent.opponent]),
        (say("Rules"), title(sent.match.rules)),
        (say("Score"), score(sent)),
    ]
    rows = [el("div", el("dt", label), el("dd", fact)) for label, fact in facts if fact]
    line = say("A friend has played a deal. Can you do better with the same cards?")
    about = say(
        "Afterwards you see their result, and their moves beside yours. A game of your own "
        "stays as it is."
    )
    accept = ui.button(say("Play this deal"), do("accept"), main=True)
    if played:
        line, about = say("You have played these cards already."), say("Compare the two plays.")
        if played.match.deal.moves == sent.match.deal.moves:
            about = say("Every move in the link is as you made it. Is it your own link?")
        accept = ui.button(say("Compare"), do("accept"), main=True)
    stage = [
        el("p", about),
        el("dl", rows, class_="gin-felt-rules"),
        ui.drawer(panels.TITLES["rules"], panels.rules_list(sent.match.rules)),
    ]
    return Screen("panel", stage, [line], [ui.button(say("Not now"), do("decline")), accept])
