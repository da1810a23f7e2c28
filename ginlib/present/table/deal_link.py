"""The link of "Try my deal": one finished deal, in a form that nobody can read at a glance."""

import re
from functools import reduce
from string import ascii_letters

from ginlib.course.table.game import BOTS, Game, fingerprint, lone_deal
from ginlib.present.core import links
from ginlib.present.core.presenter import Host
from ginlib.rules.cards import DECK, HAND_SIZE, Card, Cards
from ginlib.rules.deal import Deal
from ginlib.rules.moves import Move, Verb
from ginlib.rules.scoring import Line
from ginlib.rules.showdown import Outcome
from ginlib.storage.format import Newer
from ginlib.storage.formats import LINK
from ginlib.text.errors import GinError

NAME = "deal"
LONGEST = 4000

# Links depend on these three orders.
_LETTERS = dict(zip(sorted(DECK), ascii_letters, strict=True))
_VERBS = ("pass", "take", "draw", "discard", "knock", "big gin", "meld", "lay off", "done")
_OUTCOMES = ("knock", "gin", "big gin", "undercut", "void", "tie")

_CARDS = {letter: card for card, letter in _LETTERS.items()}
_CHECKED = re.compile(r"(.*)\.([0-9a-f]{8})")  # a message may run its own words into the end


def write_link(host: Host, game: Game) -> str:
    """Of the last deal. It holds nothing from which the game's later deals could be told."""
    match = game.match
    first, dealer, upcard, stock = match.deal.dealt
    parts = [
        game.opponent,
        game.luck,
        str(match.dealer),
        _letters(*dealer, *first, upcard, *stock),
        "".join(map(_write_move, match.deal.moves)),
        "-".join(map(_write_line, match.before.lines)),
        links.write_rules(match.rules),
    ]
    code = ".".join(parts)
    return links.link_to(host, "play", **{NAME: f"{code}.{fingerprint(code)}"})


def read_link(host: Host) -> Game:
    """The sender's deal, played to its end."""
    found = _CHECKED.match((links.linked(host, NAME) or {}).get(NAME, "")[:LONGEST])
    if not found or found[2] != fingerprint(found[1]):
        raise LINK.damaged()
    try:
        with LINK.reading():
            return _read(found[1])
    except Newer:
        raise
    except GinError:  # its own words might give cards away
        raise LINK.damaged() from None


def read_pasted(text: str) -> Game:
    """A notebook has no address to bring a link."""
    fragment = "".join(text.partition("#")[2].split())
    return read_link(Host(link=dict(re.findall(r"(\w+)=([\w.-]*)", fragment))))


def _read(code: str) -> Game:
    opponent, luck, dealer, letters, moves, lines, rules = code.split(".", 6)
    if opponent not in BOTS:
        raise LINK.newer()
    cards, end = _cards(letters), 2 * HAND_SIZE
    deal = Deal.from_cards(
        cards[HAND_SIZE:end],
        cards[:HAND_SIZE],
        cards[end],
        cards[end + 1 :],
        links.read_rules(rules),
    )
    deal = reduce(Deal.play, map(_read_move, re.findall(r"\d\D*", moves)), deal)
    if not deal.result:
        raise LINK.damaged()
    before = map(_read_line, filter(None, lines.split("-")))
    match = lone_deal(deal, int(dealer), before, luck)
    return Game(match, opponent, one_deal=True, given_luck=luck)


def _letters(*cards: Card | None) -> str:
    return "".join(_LETTERS[card] for card in cards if card)


def _cards(letters: str) -> Cards:
    return Cards(_CARDS[letter] for letter in letters)


def _write_move(move: Move) -> str:
    return f"{_VERBS.index(move.verb)}{_letters(move.card, *move.meld or ())}"


def _read_move(text: str) -> Move:
    verb, cards = Verb(_VERBS[int(text[0])]), _cards(text[1:])
    if verb is Verb.MELD:
        return Move(verb, meld=cards)
    if verb in (Verb.DISCARD, Verb.KNOCK, Verb.LAY_OFF):
        return Move(verb, cards[0], Cards(cards[1:]) or None)
    return Move(verb)


def _write_line(line: Line) -> str:
    player = "x" if line.player is None else line.player
    return f"{player}{_OUTCOMES.index(line.outcome)}{line.points}"


def _read_line(text: str) -> Line:
    player = None if text[0] == "x" else int(text[0])
    return Line(player, int(text[2:]), Outcome(_OUTCOMES[int(text[1])]))
