"""Finished deals for a test."""

from ginlib import Match, bot
from ginlib.course.table.game import YOU, Game


def finished(match, learner="beginner", opponent="simple"):
    """The game, with its last deal played out by bots."""
    luck = Game(match, opponent).luck
    while match.to_move is not None and match.deal.knocker is None:
        player = bot(learner if match.to_move == YOU else opponent, luck)
        match = match.play(player.choose(match.view(match.to_move)))
    return Game(match.with_deal(match.deal.settle()), opponent)


def keep_deals(kept, seeds, *, judged=True, **players):
    for seed in seeds:
        kept.add(finished(Match.start("pagat", seed), **players))
    for deal in kept.unjudged() if judged else ():
        kept.judge(deal)
    return kept
