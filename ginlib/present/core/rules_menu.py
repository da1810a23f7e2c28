"""What a menu of rule sets offers, where a widget has rules of its own beside the usual ones."""

from collections.abc import Mapping

from ginlib.course.house_rules import rule_sets
from ginlib.rules.presets import PRESETS, title
from ginlib.rules.rule_set import Rules
from ginlib.storage.store import Store
from ginlib.text.catalogue import Phrase, say


def rules_menu(store: Store, chosen: Rules, own: Mapping[Rules, Phrase]) -> dict[Rules, Phrase]:
    """The presets, the agreed rules and `own`, whose names tell one "House rules" from another.

    The presets come first, so that their places are the same before and after the store is read.
    """
    menu = {rules: title(rules) for rules in (*PRESETS.values(), *rule_sets(store).values())}
    # Another tab may have changed the agreed rules since they were chosen here.
    for rules, name in [*own.items(), (chosen, say("Earlier house rules"))]:
        menu.setdefault(rules, name if len(menu) > len(PRESETS) else title(rules))
    return menu
