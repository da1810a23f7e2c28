"""The parts of the score keeper's view that depend only on the games that it keeps."""

from collections.abc import Mapping

from ginlib.course.score_keeper.game import ScoredGame
from ginlib.course.score_keeper.saved import SavedSheets, number_of
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.present.core.rule_controls import rules_choice
from ginlib.present.house_rules import view as rules_card
from ginlib.present.score_keeper.sheet import NAMES, Names, score_view, scored, standing
from ginlib.rules.fields import FIELDS
from ginlib.rules.rule_set import Rules
from ginlib.rules.scoring import PLAYERS
from ginlib.storage.formats import SCORE_SHEET
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say, say_as, say_n
from ginlib.text.errors import GinError
from ginlib.text.markup import Child, Node, el

PRINTED_ROWS = 20  # an unfinished sheet is printed with empty rows, to carry on with a pen
ROWS_OF_A_SUM = 6


def offer(game: ScoredGame, offered: Rules | None, stamp: int) -> Node | None:
    if not offered or offered == game.rules:
        return None
    return el(
        "div",
        el("p", say("The game on this sheet has different rules from those that you chose.")),
        ui.drawer(say("What differs"), rules_card.differences(offered, game.rules)),
        ui.buttons(
            ui.button(say("New game with these rules"), do("new_game", stamp, "offered")),
            ui.button(say("Keep to this game"), do("carry_on")),
        ),
        class_="gin-warning",
        data_key="offer",
    )


def setup(game: ScoredGame, typed: Mapping[str, str], store: Store) -> Node:
    names = [
        ui.text_field(
            NAMES[player],
            f"name{player}",
            typed.get(f"name{player}", name),
            placeholder=say_as("player", "Name"),
            data_do=do("name", player),
        )
        for player, name in enumerate(game.names)
    ]
    dealers = {str(player): names_in(game)[player] for player in PLAYERS}
    return ui.form(
        do("type_names"),
        names,
        None if game.endings else rules_choice(store, game.rules),
        ui.choice(
            FIELDS["first_dealer"].label, dealers, str(game.first_dealer), do("first_dealer")
        ),
        typing=do("type_names"),
    ).having(class_="gin-form gin-setup", data_key="setup")


def not_kept(open_key: str) -> Node:
    """A sheet is the device's and in no learner's backup, so its own file is the way out."""
    why = say(
        "This sheet cannot be saved on this device. You can carry on, but save it as a file "
        "before you leave this page."
    )
    return el("div", el("p", why), _download(open_key), class_="gin-trouble gin-not-kept")


def unreadable(sheets: SavedSheets) -> list[Phrase]:
    return [
        say(
            "Sheet {number} cannot be opened. It is left as it is under Saved games, where you "
            "can save it as a file.",
            number=number_of(key),
        )
        for key in sheets.unreadable()
    ]


def _download(key: str) -> Node:
    return ui.button(say("Save this game as a file"), do("download", key))


def saved_games(sheets: SavedSheets, open_key: str) -> Node:
    errors = sheets.unreadable()
    others = [
        _saved(key, found)
        for key in sheets.every_key()[::-1]
        if key != open_key and (found := sheets.get(key) or errors.get(key))
    ]
    return ui.drawer(
        say("Saved games"),
        ui.note(say("Games are kept on this device only. A browser may clear its storage.")),
        ui.buttons(
            _download(open_key),
            ui.file_button(say("Open a file"), do("upload"), most_bytes=SCORE_SHEET.most_bytes),
        ),
        others,
    )


def names_in(game: ScoredGame) -> Names:
    return [name or default for name, default in zip(game.names, NAMES, strict=True)]


def sheet(game: ScoredGame, stamp: int) -> Node:
    def label(index: int, text: Node) -> Node:
        return _deal_button(
            index, stamp, text, el("small", game.endings[index].working(game.rules))
        )

    used = len(game.endings) + ROWS_OF_A_SUM * sum(each.over for each in game.sheet.games)
    blank = 0 if game.sheet.over else max(PRINTED_ROWS - used, 3)
    return el(
        "div",
        el("p", say("Gin Rummy score sheet"), class_="gin-title gin-print-only"),
        score_view(game.sheet, names_in(game), label=label, blank_rows=blank),
        ui.note(say("Tap a deal to correct or delete it.")).having(
            class_="gin-note gin-screen-only"
        )
        if game.endings
        else None,
        el("p", rules_card.summary(game.rules), class_="gin-note gin-print-only"),
        class_="gin-printable",
        data_key="sheet",
    )


def _deal_button(index: int, stamp: int, *children: Child) -> Node:
    return el(
        "button",
        el("span", say("Correct this deal:"), " ", class_="gin-unseen"),
        children,
        type="button",
        class_="gin-deal-button",
        data_do=do("correct", stamp, index),
        data_key=f"deal-{index}",
    )


def surplus(game: ScoredGame, stamp: int) -> Node | None:
    if not game.surplus:
        return None
    counted = len(game.sheet.lines)
    why = say_n(
        "The game now ends at deal {last}, so {n} later deal does not count. It is kept, in case "
        "you correct the sheet again.",
        "The game now ends at deal {last}, so {n} later deals do not count. They are kept, in case "
        "you correct the sheet again.",
        len(game.surplus),
        last=counted,
    )
    deals = [
        _deal_button(
            index,
            stamp,
            el("span", el("b", index + 1), " ", scored(ending.line(game.rules), names_in(game))),
        )
        for index, ending in enumerate(game.surplus, counted)
    ]
    onward = ui.button(say("Count them in a new game"), do("new_game", stamp, "surplus"))
    return el(
        "div", el("p", why), deals, ui.buttons(onward), class_="gin-warning", data_key="surplus"
    )


def last_showdown(game: ScoredGame) -> Node | None:
    try:
        result = game.endings[-1].showdown(game.rules) if game.endings else None
    except GinError:  # hands spoilt in a file; the score comes from the totals beside them
        return None
    return ui.drawer(say("The last deal's cards"), result.draw()) if result else None


def _saved(key: str, game: ScoredGame | GinError) -> Node:
    if isinstance(game, ScoredGame):
        about = standing(game.sheet, names_in(game))
        use = ui.button(say("Open"), do("reopen", key))
    else:
        about, use = [game.phrase], ui.button(say("Save as a file"), do("download", key))
    name = say("Sheet {number}", number=number_of(key))
    return el(
        "div",
        ui.note([el("b", name), *about]),
        ui.buttons(use, ui.button(say("Delete"), do("delete_sheet", key))),
        class_="gin-saved",
        role="group",
        aria_label=name,
        data_key=key,
    )
