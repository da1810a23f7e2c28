"""OpenSpiel's simple bot as an arena player: `ginlib arena expert benchmarks/openspiel_bot.py`.

That bot looks only at its hand, the upcard and the limit, so each choice is put to it in a new
OpenSpiel deal that has those. It never lays off; here it does, which can only help it.
"""

import pyspiel
from pyspiel import gin_rummy

from ginlib import Card, Move, View
from ginlib.play.bots.simple import Simple
from ginlib.rules.cards import DECK
from ginlib.rules.moves import DISCARD, KNOCK

NUMBERS = {card: 13 * "SCDH".index(card.suit) + card.rank - 1 for card in DECK}
CARDS = {number: card for card, number in NUMBERS.items()}
GAMES = [pyspiel.load_game("gin_rummy", {"knock_card": limit}) for limit in range(11)]


class OpenSpielSimple(Simple):
    def wants_upcard(self, view: View) -> bool:
        state, player = _offer([*view.hand, view.pile[-1]], view.limit)
        return bool(player.step(state) == gin_rummy.DRAW_UPCARD_ACTION)

    def end_turn(self, view: View) -> Move:
        state, player = _offer([*view.hand], view.limit)
        state.apply_action(gin_rummy.DRAW_UPCARD_ACTION)
        if (action := player.step(state)) == gin_rummy.KNOCK_ACTION:
            move = KNOCK[CARDS[player.step(state.child(action))]]
        else:
            move = DISCARD[CARDS[action]]
        # OpenSpiel's rules let the card just taken go back, and ours may not.
        return super().end_turn(view) if move.card is view.taken else move


def _offer(cards: list[Card], limit: int) -> tuple[pyspiel.State, pyspiel.Bot]:
    """A deal in which the first ten cards are the hand, and the eleventh is the upcard."""
    game = GAMES[limit]
    state, others = game.new_initial_state(), DECK.without(cards)[:10]
    for card in [*cards[:10], *others, cards[10]]:
        state.apply_action(NUMBERS[card])
    return state, pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 0)
