"""The stacked cards, and how far a learner has played them."""

from ginlib.course.table.game import COMPUTER, YOU, Game
from ginlib.course.table.saved import read_order
from ginlib.rules.deal import Deal
from ginlib.rules.match import Match
from ginlib.storage.format import Values
from ginlib.storage.formats import DRAFT

NAME, EARLIER_NAME = "first-deal", "guided-deal"

# Any of the four loose cards may go at any turn, and the opponent wants none of them. So sensible
# play always takes 9H, draws 2H and takes 9C. Then it knocks, or plays on and draws AH for gin.
DEAL = Deal.stacked(
    "3H 4H 5H 6H 9S 9D KH QC JS 4D", "5S 6S 7S 2C 2D 2S TD 9C 7H 8D", "9H", top="5D 2H 6C KS AH"
)
# Nobody starts on these cards, but a learner may have left them half played.
_EARLIER = Deal.stacked(
    "4H 5H 9S 9C 9D JC QC 2S AD KH", "QH QS 2D 3D 4D 6H 8S 5S 3H AC", "6C", top="TC 5C QD"
)
_DEALS = {NAME: DEAL, EARLIER_NAME: _EARLIER}


def game_at(deal: Deal) -> Game:
    """After a knock both hands are laid out at once, and at their best."""
    deal = deal if deal.knocker is None else deal.settle()
    return Game(
        Match.start(deal.rules, 0, first_dealer=COMPUTER, deal=deal), "simple", one_deal=True
    )


def read_game(values: Values) -> Game:
    deal = _DEALS[values.get("deal", EARLIER_NAME)]
    for move in DRAFT.field(values, "moves", list):
        deal = deal.play(move)
    return game_at(deal).ordered(YOU, read_order(values["order"]))


def game_values(game: Game) -> Values:
    deal = game.match.deal
    return {
        "deal": NAME if deal.dealt == DEAL.dealt else EARLIER_NAME,
        "moves": [str(move) for move in deal.moves],
        "order": str(game.orders[YOU]),
    }
