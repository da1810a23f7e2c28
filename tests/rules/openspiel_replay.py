"""Plays each deal here and in OpenSpiel at once, and compares the legal moves and the score.

`python -m tests.rules.openspiel_replay 2100` gives the figures in docs/engine.md. A difference
whose reason is not known, and shown to hold in that position, fails an assertion.
"""

import random
import sys
from collections import Counter
from dataclasses import replace

import pyspiel
from pyspiel import gin_rummy as theirs

from ginlib import PRESETS, Deal, Phase, bot, deadwood
from ginlib.rules.deal import MOST_PICK_UPS
from ginlib.rules.melds import is_run
from ginlib.rules.moves import DONE, DRAW, PASS, TAKE, Verb

UTILS = theirs.GinRummyUtils(13, 4, 10)
FIXED_LIMIT = replace(PRESETS["gra"], upcard_sets_limit=False, ace_means_gin=False)
RULES = [FIXED_LIMIT, PRESETS["gra"], replace(FIXED_LIMIT, gin_bonus=20, undercut_bonus=10)]
BARE = {
    PASS: theirs.PASS_ACTION,
    DONE: theirs.PASS_ACTION,
    TAKE: theirs.DRAW_UPCARD_ACTION,
    DRAW: theirs.DRAW_STOCK_ACTION,
}


def number(card):
    return 13 * "SCDH".index(card.suit) + card.rank - 1


def action(move):
    if move.verb is Verb.MELD:
        return theirs.MELD_ACTION_BASE + UTILS.meld_to_int([number(card) for card in move.meld])
    return number(move.card) if move.card else BARE[move]


def is_long(move):
    return move.verb is Verb.MELD and len(move.meld) > 5


class PartedWays(Exception):
    """The move played does not exist in OpenSpiel, so the deal cannot be followed further."""


class Twins:
    def __init__(self, seed, counts):
        rules = RULES[seed % len(RULES)]
        self.deal, self.counts, self.rng = Deal.shuffled(rules, seed), counts, random.Random(seed)
        settings = {"gin_bonus": rules.gin_bonus, "undercut_bonus": rules.undercut_bonus}
        game = pyspiel.load_game("gin_rummy", settings | {"oklahoma": rules.upcard_sets_limit})
        self.state = game.new_initial_state()
        first, dealer, upcard, _ = self.deal.dealt
        self.apply(*map(number, [*first, *dealer, upcard]))
        self.bots = [bot(self.rng.choice(["simple", "simple", "gin-waiter"])) for _ in range(2)]
        self.whim = self.rng.choice([0, 0.1, 0.3, 0.8])  # how often a move is made at random
        self.grabs = self.rng.random() < 0.02  # both players always take the upcard

    def apply(self, *actions):
        for each in actions:
            self.state.apply_action_with_legality_check(each)

    def pick(self, moves):
        if self.grabs and TAKE in moves:
            return TAKE
        seat = self.deal.to_move
        best = self.bots[seat].choose(self.deal.view(seat))
        wild = self.grabs or best not in moves or self.rng.random() < self.whim
        return self.rng.choice(moves) if wild else best

    def agree(self, ours, state=None):
        state = state or self.state
        assert state.current_player() == self.deal.to_move
        assert sorted(set(ours)) == state.legal_actions(), (self.deal.moves, str(state))

    def run(self):
        while self.deal.result is None:
            if self.state.is_terminal():
                assert self.deal.pick_ups >= MOST_PICK_UPS and self.state.returns() == [0, 0]
                raise PartedWays("the cap on pick-ups falls on another move")
            step = {
                Phase.DISCARD: self.discard,
                Phase.LAST_OFFER: self.last_offer,
                Phase.DECLARE: self.lay_melds,
                Phase.DEFEND: self.defend,
            }
            step.get(self.deal.phase, self.draw)()
        self.compare_scores()

    def play(self, move):
        self.counts["moves"] += 1
        self.deal = self.deal.play(move)

    def draw(self):
        moves = self.deal.legal_moves()
        self.agree(map(action, moves))
        move = self.pick(moves)
        self.apply(action(move), *([number(self.deal.stock[0])] if move is DRAW else []))
        self.play(move)

    def offers_knock(self, hand, possible):
        """Whether OpenSpiel offers the knock, which it decides by its own count of 11 cards."""
        offered = theirs.KNOCK_ACTION in self.state.legal_actions()
        if offered != possible:
            least = min(deadwood([c for c in hand if c is not gone]) for gone in hand)
            assert possible and UTILS.min_deadwood([*map(number, hand)]) > least
            raise PartedWays("OpenSpiel counts 11 cards too high, and so offers no knock")
        return offered

    def last_offer(self):
        moves = self.deal.legal_moves()
        hand = [*self.deal.hands[self.deal.to_move], self.deal.pile[-1]]
        knock = [theirs.KNOCK_ACTION] * self.offers_knock(hand, TAKE in moves)
        self.agree([theirs.PASS_ACTION, *knock])
        move = self.pick(moves)
        self.apply(theirs.KNOCK_ACTION if move is TAKE else theirs.PASS_ACTION)
        self.play(move)

    def discard(self):
        moves = self.deal.legal_moves()
        knocks = [action(move) for move in moves if move.verb is Verb.KNOCK]
        discards = [action(move) for move in moves if move.verb is Verb.DISCARD]
        if knocked := self.state.current_phase() == theirs.KNOCK:  # with the last discard
            assert not discards
            self.agree(knocks)
        elif self.offers_knock(self.deal.hands[self.deal.to_move], bool(knocks)):
            self.agree([*discards, theirs.KNOCK_ACTION])
            self.agree(knocks, self.state.child(theirs.KNOCK_ACTION))
        else:
            self.agree(discards)
        move = self.pick(moves)
        self.apply(*[theirs.KNOCK_ACTION] * (move.verb is Verb.KNOCK and not knocked), action(move))
        self.play(move)

    def lay_melds(self):
        moves = [move for move in self.deal.legal_moves() if move.verb is not Verb.LAY_OFF]
        if any(map(is_long, moves)):
            self.counts["a run of six or more is two melds in OpenSpiel"] += 1
            moves = [move for move in moves if not is_long(move)]
        self.agree(map(action, moves))
        move = self.pick(moves)
        self.apply(action(move))
        self.play(move)

    def defend(self):
        """OpenSpiel has the defender lay off first, then pass, then meld."""
        while not self.state.finished_layoffs():
            moves = [move for move in self.deal.legal_moves() if move.verb is Verb.LAY_OFF]
            offered = set(self.state.legal_actions()) - {theirs.PASS_ACTION}
            self.explain_layoffs(moves, offered)
            move = self.pick([*moves, DONE] if self.whim or not moves else moves)
            if move is not DONE and action(move) not in offered:
                raise PartedWays("a chained layoff that OpenSpiel lacks was played")
            self.apply(action(move))
            if move is not DONE:
                self.play(move)
        self.lay_melds()

    def explain_layoffs(self, moves, offered):
        laid = {layoff.card: layoff.meld for layoff in self.deal.laid_off}
        for move in moves:
            if action(move) not in offered:
                assert is_run(move.meld) and sum(card in laid for card in move.meld) >= 2
                self.counts["OpenSpiel offers no third layoff in a chain"] += 1
        for extra in offered - set(map(action, moves)):
            assert any(abs(number(card) - extra) == 1 and not is_run(laid[card]) for card in laid)
            self.counts["OpenSpiel lets a card laid off on a set extend a run as well"] += 1

    def compare_scores(self):
        result = self.deal.result
        if not self.state.is_terminal():
            assert self.deal.pick_ups == MOST_PICK_UPS
            raise PartedWays("the cap on pick-ups falls on another move")
        ours = [result.points if seat == result.winner else -result.points for seat in (0, 1)]
        shown = result.showdown
        if shown and shown.knocker_deadwood == shown.defender_deadwood != 0:
            assert self.state.returns() == [0, 0] and result.outcome == "undercut"
            self.counts["a tie scores 0 in OpenSpiel"] += 1
        else:
            assert self.state.returns() == ours
            self.counts[f"same score: {result.outcome}"] += 1


def replay(deals):
    counts = Counter()
    for seed in range(deals):
        try:
            Twins(seed, counts).run()
        except PartedWays as reason:
            counts[str(reason)] += 1
    return counts


if __name__ == "__main__":
    for what, count in sorted(replay(int(sys.argv[1])).items()):
        print(f"{count:8,} {what}")
