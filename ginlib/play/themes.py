"""The kinds of decision, for puzzles and for a learner's own deals."""

from ginlib.text.catalogue import say

THEMES = {
    "upcard": say("The upcard"),
    "keep": say("Which cards to keep"),
    "safe": say("A safe discard"),
    "knock": say("Knock or wait"),
    "end": say("The end of the stock"),
    "score": say("Playing to the score"),
}
LAST_CARDS = 8  # in the stock, for the theme "end"
