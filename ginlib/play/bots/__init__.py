"""The computer players, by name."""

from importlib import import_module

from ginlib.play.player import Bot
from ginlib.rules.shuffle import Seed, check_seed
from ginlib.text.catalogue import Series, say
from ginlib.text.errors import Unreadable, excerpt

# Name: module and class. Each is loaded when it is first asked for, to keep a page's start quick.
BOTS = {
    "beginner": ("bots.beginner", "Beginner"),
    "simple": ("bots.simple", "Simple"),
    "expert": ("expert.bot", "Expert"),
    "gin-waiter": ("bots.waiter", "GinWaiter"),
}


def bot(name: str, seed: Seed = 0) -> Bot:
    """A player whose `choose(view)` gives a legal move.

    >>> from ginlib import Deal
    >>> print(bot("simple").choose(Deal.shuffled("pagat", seed=1).view(0)))
    take
    """
    check_seed(seed)
    if not isinstance(name, str) or (found := BOTS.get(name.strip().lower())) is None:
        raise Unreadable(
            say(
                'There is no bot called "{typed}". Choose one of: {known}.',
                typed=excerpt(name),
                known=Series(tuple(BOTS)),
            )
        )
    player: Bot = getattr(import_module(f"ginlib.play.{found[0]}"), found[1])(seed)
    return player
