"""Two hands at a knock, stacked so that one point about layoffs or scoring decides the answer."""

from ginlib.course.dealing.dealer import Dealer, Misdeal
from ginlib.rules.cards import HAND_SIZE, Card, Cards, points
from ginlib.rules.hand import arrange, openings
from ginlib.rules.melds import is_run


def stack_knock(dealer: Dealer) -> tuple[Cards, Cards]:
    """The knocker's hand and the defender's."""
    chance, trap = dealer.chance, dealer.trap
    loose, bait = trap.knock_bait(dealer)
    knocker = trap.knocker(dealer) or _knocker(dealer, loose)
    laid = arrange(knocker)
    layoffs = _layoffs(dealer, laid.melds)
    if (trap.needs_undercut or chance.one_in(4)) and laid.deadwood:
        total = laid.deadwood if trap.needs_tie else chance.between(1, laid.deadwood)
        return knocker, _fill(dealer, bait) if bait else dealer.hand_leaving(total, layoffs)
    return knocker, _fill(dealer, bait + layoffs)


def _knocker(dealer: Dealer, loose: list[Card]) -> Cards:
    room = dealer.limit - points(loose)
    if room < 0:
        raise Misdeal
    gin = dealer.trap.deals_gin(dealer) or not room
    return dealer.hand_leaving(0 if gin else dealer.chance.between(1, room), loose)


def _layoffs(dealer: Dealer, melds: tuple[Cards, ...]) -> list[Card]:
    """More at each level; at level 3, or to catch a learner who misses one, a chain."""
    chance, trap = dealer.chance, dealer.trap
    cards: list[Card] = []
    if trap.deals_chain(dealer):
        if not (runs := [meld for meld in melds if is_run(meld)]):
            raise Misdeal
        run = chance.pick(runs)
        end, step = (run[0], -1) if run[0].rank > 14 - run[-1].rank else (run[-1], 1)
        cards += dealer.of_suit(end.suit, [end.rank + step, end.rank + 2 * step])
    least = int(trap.needs_layoff or not chance.one_in(4))
    wanted = chance.between(least, dealer.level) - len(cards)
    fitting = openings(melds)
    return [*cards, *dealer.loose(max(0, wanted), lambda card: card in fitting)]


def _fill(dealer: Dealer, cards: list[Card]) -> Cards:
    """Ten cards, with few enough loose ones to add up in the head."""
    room = HAND_SIZE - len(cards)
    melded = max(3, room - dealer.chance.between(1, dealer.level + 1))
    return Cards([*cards, *dealer.melded(melded), *dealer.loose(room - melded)])
