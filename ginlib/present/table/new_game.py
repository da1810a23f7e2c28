"""The table's first screen: who plays, by which rules, and for how long."""

from dataclasses import dataclass

from ginlib.course.table.game import BOTS, LONGEST_NAME, OPPONENTS, PERSON, Game, short_name
from ginlib.course.table.saved import SavedGames
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.table import felt, icons
from ginlib.present.table.felt import Screen
from ginlib.rules.cards import HAND_SIZE
from ginlib.rules.match import Match
from ginlib.rules.notation import parse_cards
from ginlib.rules.rule_set import Rules
from ginlib.text import drawing
from ginlib.text.catalogue import say
from ginlib.text.errors import Unreadable
from ginlib.text.markup import Child, Node, el

_FAN = parse_cards("7H 8H 9H QS QD QC")


@dataclass(frozen=True)
class Setup:
    """What has been chosen for the next game."""

    rules: Rules
    opponent: str
    one_deal: bool
    names: tuple[str, str] = ("", "")  # as typed

    @classmethod
    def of(cls, game: Game) -> "Setup":
        return cls(game.match.rules, game.opponent, game.one_deal, game.names)

    def dealt(self, seed: str) -> Game:
        first, second = map(short_name, self.names)
        game = Game(Match.start(self.rules, seed), self.opponent, (first, second), self.one_deal)
        if game.name(0).casefold() == game.name(1).casefold():
            raise Unreadable(say("Both players have the same name. Add an initial to one."))
        return game


def screen(setup: Setup, rules_menu: Node, saved: SavedGames) -> Screen:
    tiles = [
        ui.button(
            [*filter(None, [icons.portrait(key)]), el("b", name), el("small", about)],
            do("opponent", key),
            aria_pressed=key == setup.opponent,
        )
        for key, (name, about) in OPPONENTS.items()
    ]
    label = say("Who do you play against?")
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
        )
        for player, name in enumerate(setup.names)
    ]
    fan = el("div", map(drawing.card, _FAN), class_="gin-felt-fan", aria_hidden=True)
    stage: Child = [
        fan,
        el("b", label),
        el("div", tiles, class_="gin-tiles", role="group", aria_label=label, data_one=True),
        ui.form(do("names"), names, typing=do("names")) if setup.opponent == PERSON else None,
        el(
            "div",
            rules_menu,
            ui.choice(say("Length"), lengths, "deal" if setup.one_deal else "game", do("length")),
            class_="gin-form",
            data_key="choices",
        ),
    ]
    actions = [ui.button(say("Deal the cards"), do("start"), main=True)]
    if saved.game and not saved.game.over:
        kept = say("The game under way will be kept: the menu brings it back.")
        lines = [] if saved.only_offered else [kept]
        return Screen("panel", stage, lines, [ui.button(say("Cancel"), do("show", "")), *actions])
    return Screen("panel", stage, saved.troubles(), actions, tone="bad")


def shuffling(opponent: str) -> Screen:
    """Where no form comes first, this shows until there is a Python to deal."""
    stage = [*felt.undealt(str(BOTS[opponent]), opponent), felt.timer(do("deal_at_once"), 0)]
    return Screen("play", stage, [say("The cards are on their way.")], [], felt.backs(HAND_SIZE))
