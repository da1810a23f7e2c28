"""Two hands at a knock, stacked so that one point about layoffs or scoring decides the answer."""

from ginlib.course.dealing.dealer import Dealer, Misdeal
from ginlib.rules.cards import HAND_SIZE, Card, Cards, points
from ginlib.rules.hand import arrange, openings
from ginlib.rules.melds import is_run

_ON_BONUS = ("bonus-forgotten", "other-bonus")


def stack_knock(dealer: Dealer) -> tuple[Cards, Cards]:
    """The knocker's hand and the defender's."""
    chance, trap = dealer.chance, dealer.trap
    loose: list[Card] = []
    held: list[Card] = []  # the defender's
    if trap == "layoff-on-deadwood":
        *loose, third = dealer.of_rank(chance.between(1, max(1, dealer.limit // 2)), 3)
        held.append(third)
    elif trap == "knocker-lays-off":
        last, *held = dealer.of_rank(chance.between(1, max(1, dealer.limit - 1)), 4)
        loose.append(last)
    room = dealer.limit - points(loose)
    if room < 0:
        raise Misdeal
    gin = trap == "layoff-on-gin" or chance.one_in(2 if trap in _ON_BONUS else 8)
    knocker = dealer.hand_leaving(0 if gin or not room else chance.between(1, room), loose)
    laid = arrange(knocker)

    layoffs = _layoffs(dealer, laid.melds)
    close = trap in ("tie-to-knocker", *_ON_BONUS) or chance.one_in(4)
    if close and laid.deadwood:
        total = chance.between(1, laid.deadwood) if trap != "tie-to-knocker" else laid.deadwood
        return knocker, dealer.hand_leaving(total, layoffs) if not held else _fill(dealer, held)
    return knocker, _fill(dealer, held + layoffs)


def _layoffs(dealer: Dealer, melds: tuple[Cards, ...]) -> list[Card]:
    """More at each level; at level 3, or to catch a learner who misses one, a chain."""
    chance, trap = dealer.chance, dealer.trap
    cards: list[Card] = []
    if trap == "chain-missed" or (dealer.level == 3 and trap != "layoff-missed"):
        if not (runs := [meld for meld in melds if is_run(meld)]):
            raise Misdeal
        run = chance.pick(runs)
        end, step = (run[0], -1) if run[0].rank > 14 - run[-1].rank else (run[-1], 1)
        cards += dealer.of_suit(end.suit, [end.rank + step, end.rank + 2 * step])
    least = int(trap in ("layoff-missed", "layoff-on-gin") or not chance.one_in(4))
    wanted = chance.between(least, dealer.level) - len(cards)
    fitting = openings(melds)
    return [*cards, *dealer.loose(max(0, wanted), lambda card: card in fitting)]


def _fill(dealer: Dealer, cards: list[Card]) -> Cards:
    """Ten cards, with few enough loose ones to add up in the head."""
    room = HAND_SIZE - len(cards)
    melded = max(3, room - dealer.chance.between(1, dealer.level + 1))
    return Cards([*cards, *dealer.melded(melded), *dealer.loose(room - melded)])
