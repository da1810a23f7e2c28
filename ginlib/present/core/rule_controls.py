"""The menus that choose a rule set, and the first upcard where those rules need it."""

from collections.abc import Mapping

from ginlib.course.house_rules import agreed_rules
from ginlib.present.core import controls as ui
from ginlib.present.core import links
from ginlib.present.core.presenter import do
from ginlib.rules.cards import DECK, Card
from ginlib.rules.presets import PRESETS, preset_name, title
from ginlib.rules.rule_set import Rules
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say
from ginlib.text.markup import Node
from ginlib.text.names import spoken

_RULE_SET = say("Rule set")


def rules_menu(
    store: Store, chosen: Rules, own: Mapping[Rules, Phrase] | None = None
) -> dict[Rules, Phrase]:
    """The presets, the agreed rules and `own`, whose names tell one "House rules" from another."""
    menu = {rules: title(rules) for rules in (*PRESETS.values(), agreed_rules(store)) if rules}
    own = own or {chosen: say("The rules in use here")}
    # Another tab may have changed the agreed rules since they were chosen here.
    for rules, name in [*own.items(), (chosen, say("Earlier house rules"))]:
        menu.setdefault(rules, name if len(menu) > len(PRESETS) else title(rules))
    return menu


def rules_choice(
    store: Store,
    chosen: Rules,
    own: Mapping[Rules, Phrase] | None = None,
    *,
    label: Phrase = _RULE_SET,
    field: str | None = None,
) -> Node:
    """Calls `on_rules` with a key for `chosen_rules`, unless it is a form's `field`."""
    titles = {rules_key(rules): name for rules, name in rules_menu(store, chosen, own).items()}
    return ui.choice(label, titles, rules_key(chosen), None if field else do("rules"), name=field)


def rules_key(rules: Rules) -> str:
    """It spells the rules out, so it means what was shown, whatever another tab has done since."""
    return preset_name(rules) or links.write_rules(rules)


def chosen_rules(key: str) -> Rules:
    return PRESETS.get(key) or links.read_rules(key)


def upcard_choice(label: Phrase, upcard: Card | None) -> Node:
    """Calls `on_upcard` with a card's code, or with none."""
    cards = {"": say("Not chosen")} | {card.code: spoken(card.code) for card in DECK}
    return ui.choice(label, cards, str(upcard or ""), do("upcard"))
