"""Simulated learners: the expert with one bad habit. No habit asks the coach what it costs."""

from collections.abc import Iterator

from ginlib.course.games.deal import KeptDeal
from ginlib.course.games.saved import KeptDeals
from ginlib.course.progress.journal import FIRST
from ginlib.course.table.game import YOU, Game
from ginlib.play.bots import bot
from ginlib.play.expert.bot import Expert
from ginlib.play.expert.judge import Judge
from ginlib.play.expert.model import fitted
from ginlib.play.player import Bot
from ginlib.play.themes import LAST_CARDS
from ginlib.rules.cards import Card
from ginlib.rules.hand import arrange, deadwood
from ginlib.rules.match import Match
from ginlib.rules.moves import DISCARD, Move, Verb
from ginlib.rules.shuffle import chance
from ginlib.rules.view import Standing, View
from ginlib.storage.store import MemoryStore


class Habit(Expert):
    theme = ""  # of the weakness

    def luck(self, view: View, about: str) -> float:
        return chance(f"{self.seed} {about} {view.hand} {len(view.history)}")

    def any_loose_card(self, view: View, move: Move) -> Move:
        cards = _loose(view)
        return DISCARD[cards[int(self.luck(view, "card") * len(cards))]] if cards else move


class Ignores(Habit):
    """Never takes the upcard."""

    theme = "upcard"

    def wants_upcard(self, view: View) -> bool:
        return False


class Overlooks(Habit):
    """Overlooks half of the upcards that are worth taking."""

    theme = "upcard"

    def wants_upcard(self, view: View) -> bool:
        return self.luck(view, "upcard") < 1 / 2 and super().wants_upcard(view)


class Grabs(Habit):
    """Takes every upcard up to a 5."""

    theme = "upcard"

    def wants_upcard(self, view: View) -> bool:
        return view.pile[-1].value <= 5 or super().wants_upcard(view)


class Careless(Habit):
    """In one turn of three, discards any unmatched card."""

    theme = "keep"
    share = 1 / 3

    def end_turn(self, view: View) -> Move:
        move = super().end_turn(view)
        slips = move.verb is Verb.DISCARD and self.luck(view, "slip") < self.share
        return self.any_loose_card(view, move) if slips else move


class Aimless(Careless):
    """In every turn, discards any unmatched card."""

    share = 1


class Feeds(Habit):
    """Discards the most dangerous unmatched card, if it is an even bet to meld."""

    theme = "safe"

    def end_turn(self, view: View) -> Move:
        move, danger = super().end_turn(view), Judge(view, fitted()).reading.danger
        cards = [card for card in _loose(view) if danger(card) >= 1 / 2]
        return DISCARD[max(cards, key=danger)] if cards and move.verb is Verb.DISCARD else move


class Waits(Habit):
    """Knocks only with gin."""

    theme = "knock"

    def end_turn(self, view: View) -> Move:
        move = super().end_turn(view)
        if move.verb is Verb.KNOCK and move.card and deadwood(view.hand.without([move.card])):
            return DISCARD[move.card]
        return move


class Hasty(Habit):
    """Knocks as soon as it may."""

    theme = "knock"

    def end_turn(self, view: View) -> Move:
        move = bot("simple").choose(view)
        return super().end_turn(view) if move.verb is Verb.DISCARD else move


class Tires(Habit):
    """Near the end of the stock, discards any unmatched card."""

    theme = "end"

    def end_turn(self, view: View) -> Move:
        move = super().end_turn(view)
        return self.any_loose_card(view, move) if view.stock_size <= LAST_CARDS else move


class Forgets(Habit):
    """Plays every deal as if the score were 0–0."""

    theme = "score"

    def choose(self, view: View) -> Move:
        return super().choose(view._replace(standing=Standing()))


HABITS = (Ignores, Overlooks, Grabs, Aimless, Careless, Feeds, Waits, Hasty, Tires, Forgets)


def _loose(view: View) -> list[Card]:
    return [card for card in arrange(view.hand).unmatched if card != view.taken]


def judged_deals(learner: Bot, opponent: str, seed: str, count: int) -> list[KeptDeal]:
    """From games under Pagat's rules, kept and judged as the table does it."""
    kept = KeptDeals(MemoryStore(), FIRST)
    for _, game in zip(range(count), _deals(learner, opponent, seed), strict=False):
        kept.add(game)
    for deal in kept.unjudged():
        kept.judge(deal)
    return kept.all()


def _deals(learner: Bot, opponent: str, seed: str) -> Iterator[Game]:
    match, games = Match.start("pagat", seed), 1
    while True:
        other = bot(opponent, Game(match, opponent).luck)
        while (player := match.to_move) is not None and match.deal.knocker is None:
            match = match.play((learner if player == YOU else other).choose(match.view(player)))
        match = match.with_deal(match.deal.settle())
        yield Game(match, opponent)
        games += match.over
        match = Match.start("pagat", f"{seed} {games}") if match.over else match.next_deal()
