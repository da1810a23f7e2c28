"""A game's screens outside play: its endings, the menu, earlier games, the score and the rules."""

from ginlib.course.table.game import YOU, Game
from ginlib.course.table.saved import MOST_FINISHED, SavedGames
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.score_keeper.sheet import score_view, standing
from ginlib.present.table import ending, results, words
from ginlib.present.table.felt import Screen
from ginlib.rules.fields import FIELDS
from ginlib.rules.presets import is_assumed, title
from ginlib.rules.rule_set import Rules
from ginlib.rules.wording import in_words
from ginlib.storage.decoding import LARGEST_FILE
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Child, Node, el

TITLES = {
    "review": say("The coach's review"),
    "new": say("New game"),
    "menu": say("Menu"),
    "earlier": say("Earlier games"),
    "score": say("Score sheet"),
    "over": say("Final score"),
    "rules": say("The rules in play"),
    "link": say("Which rules?"),
    "deals": say("Finished deals"),
    "send": say("Try my deal"),
    "invited": say("Try my deal"),
    "compare": say("You and your friend"),
}


def back(label: Phrase) -> Node:
    return ui.button(label, do("show", ""), main=True)


def heading(text: Phrase, small: Phrase | None = None) -> Node:
    under = [" ", el("small", small)] if small else None
    return el("div", el("b", text), under, class_="gin-felt-title")


def score_line(game: Game) -> Node:
    """The score, as a button that opens the sheet."""
    match = game.match
    if game.one_deal:
        line = [el("b", say("One deal")), el("small", title(match.rules))]
        return ui.button(line, do("show", "rules")).having(
            class_="gin-felt-title", data_key="score"
        )
    sheet = match.sheet
    open_games = [number for number, each in enumerate(sheet.games) if not each.over]
    points = sheet.games[open_games[0]].points if open_games else sheet.totals
    facts = {"rules": title(match.rules), "deal": len(match.deals), "target": match.rules.target}
    if not open_games and len(sheet.games) > 1:
        points, small = results.games_won(sheet), say("Games won")
    elif not open_games:
        small = say("Final score, with bonuses")
    elif len(sheet.games) > 1:
        small = say("Deal {deal} · game {game} to {target}", game=open_games[0] + 1, **facts)
    else:
        small = say("Deal {deal} · {rules} · to {target}", **facts)
    sides = [el("span", el("span", game.name(each)), " ", el("b", points[each])) for each in (0, 1)]
    both: Child = [
        el("span", sides[0], " ", sides[1], class_="gin-felt-points"),
        " ",
        el("small", small),
    ]
    return el(
        "button",
        both,
        type="button",
        class_="gin-felt-title",
        data_do=do("show", "score"),
        data_key="score",
    )


def side(game: Game, player: int) -> ending.Side:
    return ending.Side(game.name(player), game.level(player))


def showdown(game: Game) -> Node | None:
    """The end of the deal on the table, if it came to a showdown."""
    deal = game.match.deal
    if not deal.result or not deal.result.showdown or deal.knocker is None:
        return None
    knocker = game.match.player_at(deal.knocker)
    return ending.showdown(
        deal.result.showdown,
        side(game, knocker),
        side(game, 1 - knocker),
        results.deal_title(game),
        # Of two people, the defender is the last to hold the device.
        knocker_below=knocker == YOU and not game.two_people,
    )


def play_again() -> list[Node]:
    return [
        ui.button(say("New game"), do("show", "new")),
        ui.button(say("Play again"), do("play_again"), main=True),
    ]


def game_over(game: Game, winner: int) -> Screen:
    names, title = [game.name(0), game.name(1)], results.game_title(game, winner)
    stage = ending.game_over(game.match.sheet, names, title, game.level(winner))
    sheet = ui.button(TITLES["score"], do("show", "score"))
    return Screen("cards", stage, [results.game_result(game)], [sheet, *play_again()])


def menu(saved: SavedGames) -> Screen:
    def item(label: Phrase, *action: str) -> Node:
        return ui.button(label, do(*action))

    game, items = saved.game, [item(say("New game"), "show", "new")]
    if saved.practising:
        stop = say("Leave your friend's deal") if game and game.friend else say("Stop practising")
        items.insert(0, item(stop, "stop_practising"))
    previous = saved.previous()
    items += [item(say("Bring back the game before"), "bring_back", key) for key in previous]
    if previous or saved.has_older():
        items.append(item(TITLES["earlier"], "show", "earlier"))
    items.append(item(TITLES["deals"], "show", "deals"))
    items.append(item(say("The rules in play"), "show", "rules"))
    if game and not game.one_deal:
        items.append(item(say("Score sheet"), "show", "score"))
    if game:
        items += [
            item(say("Step through this game"), "replay"),
            item(say("Save the record"), "save_record"),
        ]
    items.append(ui.file_button(say("Open a record"), do("open"), most_bytes=LARGEST_FILE))
    items += _save_damaged(saved, older=False)
    stage = el("div", items, class_="gin-felt-menu")
    lines = [words.opponent(game)] if game else []
    return Screen("panel", stage, lines, [back(say("Back to the game") if game else say("Back"))])


def earlier_games(saved: SavedGames, deleting: str) -> Screen:
    games = saved.earlier()
    if deleting in games:
        actions = [
            ui.button(say("Delete for good"), do("delete", deleting)),
            ui.button(say("Keep it"), do("show", "earlier"), main=True),
        ]
        question = say("Delete this game? That cannot be undone.")
        return Screen("panel", _described(games[deleting]), [question], actions)
    rows = [
        el(
            "div",
            _described(game),
            ui.buttons(
                ui.button(say("Bring back"), do("bring_back", key)),
                ui.button(say("Delete"), do("ask_to_delete", key)),
            ),
            role="group",
            aria_label=say("Game {number}", number=number),
            class_="gin-felt-earlier",
            data_key=key,
        )
        for number, (key, game) in enumerate(games.items(), 1)
    ]
    note = say(
        "An unfinished game stays here until you delete it. Of finished games, at least the last "
        "{most} stay.",
        most=MOST_FINISHED,
    )
    stage = [_save_damaged(saved, older=True), rows, ui.note(note)]
    return Screen("panel", stage, saved.troubles(older=True), [back(say("Back"))])


def _save_damaged(saved: SavedGames, *, older: bool) -> list[Node]:
    button = ui.button(say("Save the damaged game as a file"), do("save_damaged", older))
    return [button] if saved.unreadable(older=older) else []


def _described(game: Game) -> Node:
    match = game.match
    first, second = match.sheet.totals
    facts = {"rules": title(match.rules), "deal": len(match.deals), "move": len(match.deal.moves)}
    place = (
        say("{rules} · finished", rules=facts["rules"])
        if game.over
        else say("{rules} · deal {deal}, move {move}", **facts)
    )
    return el(
        "div", el("b", f"{game.name(0)} {first} · {game.name(1)} {second}"), " ", ui.note(place)
    )


def score(game: Game) -> Screen:
    names, sheet = [game.name(0), game.name(1)], game.match.sheet
    actions = [back(say("Back to the game"))]
    if game.over:
        actions = [ui.button(say("Back"), do("show", "")), *play_again()]
    lines = results.game_result(game) if sheet.over else standing(sheet, names)
    drawn = score_view(sheet, names)
    if sheet.over:  # the final sum comes first, where it is seen without scrolling
        drawn = drawn._replace(children=(*drawn.children[1:], drawn.children[0]))
    return Screen("panel", drawn, lines, actions)


def rules_list(rules: Rules) -> Node:
    def value(field: str) -> Phrase:
        said = in_words(rules, field)
        return say("{rule} (assumed)", rule=said) if is_assumed(rules, field) else said

    rows = [el("div", el("dt", each.label), el("dd", value(f))) for f, each in FIELDS.items()]
    return el("dl", rows, class_="gin-felt-rules")


def rules_in_play(rules: Rules) -> Screen:
    stage = [el("b", title(rules)), rules_list(rules)]
    return Screen("panel", stage, [], [back(say("Back"))])


def link_question(game: Game, wanted: Rules) -> Screen:
    playing = game.match.rules
    changes = [
        el(
            "div",
            el("dt", each.label),
            el(
                "dd",
                say(
                    "Link: {wanted}. Your game: {playing}.",
                    wanted=in_words(wanted, field),
                    playing=in_words(playing, field),
                ),
            ),
        )
        for field, each in FIELDS.items()
        if getattr(wanted, field) != getattr(playing, field)
    ]
    lines = [say("This link has other rules than the game that you have under way.")]
    actions = [ui.button(say("New game with these"), do("show", "new")), back(say("Carry on"))]
    return Screen("panel", el("dl", changes, class_="gin-felt-rules"), lines, actions)
