"""What a score sheet calls each ending of a deal."""

from ginlib.rules.showdown import Outcome
from ginlib.text.catalogue import say, say_as

OUTCOMES = {
    Outcome.KNOCK: say_as("outcome", "Knock"),
    Outcome.GIN: say("Gin"),
    Outcome.BIG_GIN: say("Big gin"),
    Outcome.UNDERCUT: say("Undercut"),
    Outcome.VOID: say("Void"),
    Outcome.TIE: say("Tie"),
}
