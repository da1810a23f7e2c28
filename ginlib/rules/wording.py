"""A rule's value in words, as it applies beside the other rules."""

from ginlib.rules.fields import FIELDS
from ginlib.rules.rule_set import Rules
from ginlib.text.catalogue import Phrase, say


def in_words(rules: Rules, name: str) -> Phrase:
    """The value of one field, as it applies under these rules.

    >>> print(in_words(Rules(), "knock_limit"))
    10 or less
    >>> print(in_words(Rules(upcard_sets_limit=True), "knock_limit"))
    The first upcard's value
    """
    if name == "knock_limit" and rules.upcard_sets_limit and rules.knock_limit:
        if rules.knock_limit == Rules().knock_limit:  # no card is worth more
            return say("The first upcard's value")
        return say("The first upcard's value, at most {limit}", limit=rules.knock_limit)
    if name == "ace_means_gin" and not (rules.upcard_sets_limit and rules.knock_limit):
        return say("Changes nothing")
    return FIELDS[name].answer(getattr(rules, name))
