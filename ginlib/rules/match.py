"""Deal after deal until the score sheet is full. A player keeps their number; their seat moves."""

from dataclasses import dataclass, replace

from ginlib.rules.cards import Card
from ginlib.rules.deal import Deal
from ginlib.rules.moves import Move
from ginlib.rules.presets import rules_of
from ginlib.rules.rule_set import Rules
from ginlib.rules.scoring import ScoreSheet, check_player, next_dealer
from ginlib.rules.shuffle import Seed, check_seed, shuffled_deck
from ginlib.rules.view import DEALER, NON_DEALER, Standing, View, check_seat
from ginlib.text.catalogue import say
from ginlib.text.errors import AgainstTheRules, Unreadable, excerpt


@dataclass(frozen=True)
class Match:
    """The deals so far, the last of which is in play or has just ended. Immutable.

    >>> match = Match.start("pagat", seed=1, first_dealer=1)
    >>> match.to_move, match.play("pass").to_move
    (0, 1)
    """

    seed: Seed  # shuffles the deals that are still to come
    deals: tuple[Deal, ...]
    dealers: tuple[int, ...]  # the player who dealt each
    before: ScoreSheet  # without the last deal

    @classmethod
    def start(
        cls,
        rules: Rules | str,
        seed: Seed,
        *,
        first_dealer: int | None = None,
        deal: Deal | None = None,
    ) -> "Match":
        """A new match. Unless they are given, the seed cuts for dealer and shuffles the cards."""
        rules = rules_of(rules)
        check_seed(seed)
        if first_dealer is None:
            first_dealer = dealer_by_cut(cut(seed), rules)
        check_player(first_dealer)
        return cls(seed, (), (), ScoreSheet(rules))._begin(deal, first_dealer)

    @property
    def rules(self) -> Rules:
        return self.before.rules

    @property
    def deal(self) -> Deal:
        return self.deals[-1]

    @property
    def dealer(self) -> int:
        return self.dealers[-1]

    def seat_of(self, player: int) -> int:
        check_player(player)
        return DEALER if player == self.dealer else NON_DEALER

    def player_at(self, seat: int) -> int:
        check_seat(seat)
        return self.dealer if seat == DEALER else 1 - self.dealer

    @property
    def to_move(self) -> int | None:
        """A player, or `None` once the deal has ended."""
        return None if self.deal.to_move is None else self.player_at(self.deal.to_move)

    @property
    def sheet(self) -> ScoreSheet:
        """The score of every deal that has ended."""
        if (result := self.deal.result) is None:
            return self.before
        player = None if result.winner is None else self.player_at(result.winner)
        return self.before.record(player, result.points, result.outcome)

    @property
    def over(self) -> bool:
        return self.sheet.over

    def standing(self, player: int) -> Standing:
        """The score as the last deal began, from this player's side."""
        check_player(player)
        points = next(game for game in self.before.games if not game.over).points
        return Standing(points[player], points[1 - player])

    def view(self, player: int) -> View:
        return self.deal.view(self.seat_of(player))._replace(standing=self.standing(player))

    def play(self, move: Move | str, *, player: int | None = None) -> "Match":
        """The match after this move. Give `player` to have a move out of turn refused."""
        seat = None if player is None else self.seat_of(player)
        return self.with_deal(self.deal.play(move, seat=seat))

    def with_deal(self, deal: Deal) -> "Match":
        """The match with another state of its last deal, such as `match.deal.settle()`."""
        self._check_deal(deal)
        return Match(self.seed, (*self.deals[:-1], deal), self.dealers, self.before)

    def next_deal(self, deal: Deal | None = None) -> "Match":
        """The match with its next deal: the one given, or else a shuffled one."""
        sheet = self.sheet
        if self.deal.result is None:
            raise AgainstTheRules(say("This deal is not over yet. Finish it before the next."))
        if sheet.over:
            raise AgainstTheRules(say("The game is over. Start a new one to play on."))
        dealer = next_dealer(self.dealer, sheet.lines[-1].player, self.rules)
        return replace(self, before=sheet)._begin(deal, dealer)

    def at(self, index: int, count: int) -> "Match":
        """The match as it was after the first `count` moves of `deals[index]`."""
        if not isinstance(index, int) or not -len(self.deals) <= index < len(self.deals):
            raise Unreadable(
                say(
                    "This match has no deal {typed}. The deals are 0 to {last}.",
                    typed=excerpt(repr(index)),
                    last=len(self.deals) - 1,
                )
            )
        deals = [*self.deals[:index], self.deals[index].after(count)]
        if len(self.deals) == 1:  # it may have begun at any score
            return self.with_deal(deals[0])
        match = Match.start(self.rules, self.seed, first_dealer=self.dealers[0], deal=deals[0])
        for deal in deals[1:]:
            match = match.next_deal(deal)
        return match

    def _begin(self, deal: Deal | None, dealer: int) -> "Match":
        if deal is None:
            deal = Deal.shuffled(self.rules, shuffle_seed(self.seed, len(self.deals)))
        self._check_deal(deal)
        return replace(self, deals=(*self.deals, deal), dealers=(*self.dealers, dealer))

    def _check_deal(self, deal: object) -> None:
        if not isinstance(deal, Deal):
            raise Unreadable(
                say(
                    "{typed} is not a deal. Make one with Deal.shuffled or Deal.stacked.",
                    typed=excerpt(repr(deal)),
                )
            )
        if deal.rules is not self.rules and deal.rules != self.rules:
            raise AgainstTheRules(
                say("The rules cannot change in the middle of a game. Start a new game.")
            )


def shuffle_seed(seed: Seed, index: int) -> str:
    return f"{str(seed)[:150]}/{index + 1}"  # short enough to be a seed itself


def cut(seed: Seed) -> tuple[Card, Card]:
    """The card that each player draws to choose the first dealer. Equal ranks draw again."""
    first, *others = shuffled_deck(f"{seed}/cut")
    return first, next(card for card in others if card.rank != first.rank)


def dealer_by_cut(cards: tuple[Card, Card], rules: Rules) -> int:
    """The ace is low. Where the rules leave it to the players, the lower card deals."""
    lower = 0 if cards[0].rank < cards[1].rank else 1
    return 1 - lower if rules.first_dealer == "higher card" else lower
