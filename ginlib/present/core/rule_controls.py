"""The menus that choose a rule set, and the first upcard where those rules need it."""

from collections.abc import Mapping

from ginlib.course.house_rules import rule_sets
from ginlib.present.core import controls as ui
from ginlib.present.core.presenter import do
from ginlib.rules.cards import DECK, Card
from ginlib.rules.presets import PRESETS, title
from ginlib.rules.rule_set import Rules
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Node
from ginlib.text.names import spoken


def rules_menu(store: Store, chosen: Rules, own: Mapping[Rules, Phrase]) -> dict[Rules, Phrase]:
    """The presets, the agreed rules and `own`, whose names tell one "House rules" from another.

    The presets come first, so that their places are the same before and after the store is read.
    """
    menu = {rules: title(rules) for rules in (*PRESETS.values(), *rule_sets(store).values())}
    # Another tab may have changed the agreed rules since they were chosen here.
    for rules, name in [*own.items(), (chosen, say("Earlier house rules"))]:
        menu.setdefault(rules, name if len(menu) > len(PRESETS) else title(rules))
    return menu


def _offered(store: Store, in_use: Rules) -> dict[Rules, Phrase]:
    return rules_menu(store, in_use, {in_use: say("The rules in use here")})


def rules_choice(store: Store, in_use: Rules) -> Node:
    """Calls `on_rules` with what `chosen_rules` reads."""
    offered = _offered(store, in_use)
    titles = {str(place): name for place, name in enumerate(offered.values())}
    return ui.choice(say("Rule set"), titles, str(list(offered).index(in_use)), do("rules"))


def chosen_rules(store: Store, in_use: Rules, place: str) -> Rules:
    """Another tab may have made the menu shorter since it was drawn."""
    return dict(enumerate(_offered(store, in_use))).get(int(place), in_use)


def upcard_choice(label: Phrase, upcard: Card | None) -> Node:
    """Calls `on_upcard` with a card's code, or with none."""
    cards = {"": say("Not chosen")} | {card.code: spoken(card.code) for card in DECK}
    return ui.choice(label, cards, str(upcard or ""), do("upcard"))
