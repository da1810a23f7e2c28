"""Sits a test down at the table."""

import json

from ginlib import Deal, Match, bot
from ginlib.course.table.game import Game
from ginlib.present.core.presenter import Host
from ginlib.rules.moves import Verb
from tests.present.driver import Driver

# The non-dealer can take the upcard and knock on 1; the dealer can lay off 7H and 8H.
HAND, OTHER = "4H 5H 9S 9C 9D TC JC QC AD KS", "7H 8H QH QS QD 2D 3D 4D 5S 3C"


def stacked(rules="pagat", first=HAND, dealer=OTHER, upcard="6H", top="2S KD"):
    return Deal.stacked(first, dealer, upcard, top, rules)


def agree(rules):
    """A device whose house rules card has these answers."""
    host = Host()
    stored = {"version": 1, "start": "pagat", "rules": rules.values()}
    host.store.write("house-rules", json.dumps(stored))
    return host


class Seat(Driver):
    def __init__(self, host=None, name="table", **props):
        super().__init__(name, host or Host(), **props)

    @classmethod
    def dealt(cls, deal=None, *, opponent="simple", dealer=1, seed=1, host=None, **more):
        """A table that opens on a saved game with these cards."""
        host, deal = host or Host(), deal or stacked()
        match = Match.start(deal.rules, seed, first_dealer=dealer, deal=deal)
        cls(host).presenter.saved.begin(Game(match, opponent, **more))
        return cls(host)

    @property
    def match(self):
        return self.presenter.game.match

    @property
    def hand(self):
        cards = self.find("button", aria_pressed="true") + self.find("button", aria_pressed="false")
        shown = [node for node in self.find("button") if node in cards]
        return " ".join(n.attributes["data-card"] for n in shown if "data-card" in n.attributes)

    def wait(self):
        """Let everything happen that happens by itself."""
        while due := [node for node in self.find() if "data-after" in node.attributes]:
            self.use(due[0])
        return self

    def move(self):
        """Make by taps the move that the simple bot would."""
        if self.find(data_key="reveal"):
            self.press("I am")
        move = bot("simple").choose(self.match.view(self.match.to_move))
        if move.verb in (Verb.MELD, Verb.LAY_OFF, Verb.DONE):
            return self.press("Do it for me")
        if move.card:
            key = "action-1" if move.verb is Verb.DISCARD else "action-2"
            return self.tap(move.card.code).use(self.find(data_key=key)[0])
        return self.press(move.verb.capitalize())

    def finish_deal(self):
        while self.wait().match.to_move is not None:
            self.move()
        return self
