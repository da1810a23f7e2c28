"""The table's screens that are not cards: a new game, the menu, the score and the rules."""

from dataclasses import dataclass, replace

from ginlib.course.table.game import LONGEST_NAME, OPPONENTS, PERSON, Game, Shelf, short_name
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.score_keeper.sheet import score_view, standing
from ginlib.present.table import words
from ginlib.present.table.felt import Screen
from ginlib.rules.match import Match
from ginlib.rules.notation import parse_cards
from ginlib.rules.presets import PRESETS, is_assumed, title
from ginlib.rules.rule_set import Rules
from ginlib.rules.wording import WORDING, in_words
from ginlib.storage.decoding import LARGEST_FILE
from ginlib.text import drawing
from ginlib.text.catalogue import Phrase, say
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, Node, el

TITLES = {
    "review": say("The coach's review"),
    "new": say("New game"),
    "menu": say("Menu"),
    "score": say("Score sheet"),
    "rules": say("The rules in play"),
    "link": say("Which rules?"),
}
_FAN = parse_cards("7H 8H 9H QS QD QC")


@dataclass(frozen=True)
class Setup:
    """What has been chosen for the next game."""

    rules: Rules
    opponent: str
    one_deal: bool
    names: tuple[str, str] = ("", "")
    house: tuple[Rules, ...] = ()  # offered beside the presets

    @property
    def offered(self) -> list[Rules]:
        return list(dict.fromkeys([*PRESETS.values(), *self.house]))

    def named(self, player: int, typed: str) -> "Setup":
        name = short_name(typed)
        return replace(self, names=(self.names[0], name) if player else (name, self.names[1]))

    def dealt(self, seed: str) -> Game:
        game = Game(Match.start(self.rules, seed), self.opponent, self.names, self.one_deal)
        if game.name(0).casefold() == game.name(1).casefold():
            raise Unreadable(say("Both players have the same name. Add an initial to one."))
        return game


def back(label: Phrase) -> Node:
    return ui.button(label, do("show", ""), main=True)


def heading(text: Phrase) -> Node:
    return el("div", el("b", text), class_="gin-felt-title")


def score_line(game: Game, *, settled: bool) -> Node:
    """The score, as a button that opens the sheet. `settled` counts the deal on the table."""
    match = game.match
    if game.one_deal:
        line = [el("b", say("One deal")), el("small", title(match.rules))]
        return ui.button(line, do("show", "rules")).having(
            class_="gin-felt-title", data_key="score"
        )
    sheet = match.sheet if settled else match.before
    open_games = [number for number, each in enumerate(sheet.games) if not each.over]
    points = sheet.games[open_games[0]].points if open_games else sheet.totals
    facts = {"rules": title(match.rules), "deal": len(match.deals), "target": match.rules.target}
    if not open_games:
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


def new_game(setup: Setup, shelf: Shelf) -> Screen:
    tiles = [
        ui.button(
            [el("b", name), el("small", about)],
            do("opponent", key),
            aria_pressed=key == setup.opponent,
        )
        for key, (name, about) in OPPONENTS.items()
    ]
    label = say("Who do you play against?")
    rules = {str(place): title(each) for place, each in enumerate(setup.offered)}
    lengths = {
        "game": say("Game to {target}", target=setup.rules.target),
        "deal": say("One deal"),
    }
    names = [
        ui.text_field(
            say("Player {number}", number=player + 1),
            f"name-{player}",
            name,
            maxlength=LONGEST_NAME,
            placeholder=say("Name"),
            data_do=do("name", player),
        )
        for player, name in enumerate(setup.names)
    ]
    fan = el("div", map(drawing.card, _FAN), class_="gin-felt-fan", aria_hidden=True)
    stage: Child = [
        fan,
        el("b", label),
        el("div", tiles, class_="gin-tiles", role="group", aria_label=label, data_one=True),
        el("div", names, class_="gin-form", data_key="names") if setup.opponent == PERSON else None,
        el(
            "div",
            ui.choice(say("Rules"), rules, str(setup.offered.index(setup.rules)), do("rules")),
            ui.choice(say("Length"), lengths, "deal" if setup.one_deal else "game", do("length")),
            class_="gin-form",
            data_key="choices",
        ),
    ]
    actions = [ui.button(say("Deal the cards"), do("start"), main=True)]
    if shelf.game and not shelf.game.over:
        kept = say("The game under way will be kept: the menu brings it back.")
        return Screen("panel", stage, [kept], [ui.button(say("Cancel"), do("show", "")), *actions])
    return Screen("panel", stage, [shelf.damage], actions, tone="bad")


def menu(shelf: Shelf) -> Screen:
    def item(label: Phrase, *action: str) -> Node:
        return ui.button(label, do(*action))

    game, items = shelf.game, [item(say("New game"), "show", "new")]
    if shelf.practising:
        items.insert(0, item(say("Stop practising"), "stop_practising"))
    if shelf.has_previous:
        items.append(item(say("Bring back the game before"), "bring_back"))
    items.append(item(say("The rules in play"), "show", "rules"))
    if game and not game.one_deal:
        items.append(item(say("Score sheet"), "show", "score"))
    if game:
        items += [
            item(say("Step through this game"), "replay"),
            item(say("Save the record"), "save_record"),
        ]
    items.append(ui.file_button(say("Open a record"), do("open"), most_bytes=LARGEST_FILE))
    if shelf.damaged():
        items.append(item(say("Save the damaged game as a file"), "save_damaged"))
    stage = el("div", items, class_="gin-felt-menu")
    return Screen("panel", stage, [], [back(say("Back to the game") if game else say("Back"))])


def score(game: Game) -> Screen:
    names, sheet = [game.name(0), game.name(1)], game.match.sheet
    actions = [back(say("Back to the game"))]
    if game.over:
        again = ui.button(say("New game"), do("show", "new"), main=True)
        actions = [ui.button(say("Back"), do("show", "")), again]
    lines = [words.game_result(game)] if sheet.over else standing(sheet, names)
    drawn = score_view(sheet, names)
    if sheet.over:  # the final sum comes first, where it is seen without scrolling
        drawn = drawn._replace(children=(*drawn.children[1:], drawn.children[0]))
    return Screen("panel", drawn, lines, actions)


def rules_in_play(rules: Rules) -> Screen:
    def value(field: str) -> Phrase:
        said = in_words(rules, field)
        return say("{rule} (assumed)", rule=said) if is_assumed(rules, field) else said

    rows = [el("div", el("dt", each.label), el("dd", value(f))) for f, each in WORDING.items()]
    stage = [el("b", title(rules)), el("dl", rows, class_="gin-felt-rules")]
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
        for field, each in WORDING.items()
        if getattr(wanted, field) != getattr(playing, field)
    ]
    lines = [say("This link has other rules than the game that you have under way.")]
    actions = [ui.button(say("New game with these"), do("show", "new")), back(say("Carry on"))]
    return Screen("panel", el("dl", changes, class_="gin-felt-rules"), lines, actions)
