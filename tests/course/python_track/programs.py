"""Programs as pupils write them: the body of each task's function, named by its idea."""

ONE_SUIT = "len({c.suit for c in cards}) == 1"
RANKS = "ranks = sorted(c.rank for c in cards)\n"
FOLLOW = "all(b - a == 1 for a, b in zip(ranks, ranks[1:]))"
LONGEST = "not any(set(m) < set(other) for other in all_melds(cards))"
LEAVES = "lambda c: deadwood(without(hand, c))"
IS_GIN = "if knocker == 0: return 'gin'\n"
SIDES = "mine, theirs = deadwood(knocker), deadwood(defender)\n"
GIN = "if mine == 0: return 20 + theirs\n"
LAID_OFF = "theirs = deadwood_after_layoffs(defender, knocker)\n"
DIFFERENCE = "return theirs - mine if theirs > mine else theirs - mine - 10"


def search(melds="all_melds(cards)", rest="least_deadwood(without(cards, m))"):
    return f"return min([total_value(cards)] + [{rest} for m in {melds}])"


def up_to(most, tried="True"):
    return f"""least = total_value(cards)
for n in range(1, {most} + 1):
    for melds in combinations([m for m in all_melds(cards) if {tried}], n):
        used = sum(melds, [])
        if len(set(used)) == len(used):
            least = min(least, total_value(without(cards, used)))
return least"""


def greedy(key):
    return f"""m = max(all_melds(cards), key={key}, default=None)
return least_deadwood(without(cards, m)) if m else total_value(cards)"""


def run_if(condition, ranks=RANKS):
    return f"{ranks}return len(cards) > 2 and {condition}"


def threes_if(condition):
    return f"return any({condition} for a, b, c in combinations(sorted(cards), 3))"


SET_OF_THREE = "a.rank == b.rank == c.rank"
IN_A_ROW = "a.rank + 2 == b.rank + 1 == c.rank"
RUN_OF_THREE = f"a.suit == b.suit == c.suit and {IN_A_ROW}"
MELD_THEN_LAY_OFF = """from ginlib import arrange
laid = [list(meld) for meld in arrange(knocker).melds]
loose = list(arrange(defender).unmatched)
for _ in range({rounds}):
    for meld in laid:
        fitting = [c for c in loose if is_meld(meld + [c])]
        meld += fitting
        loose = without(loose, fitting)
theirs = total_value(loose)
"""

WRONG = {
    "card-value": {
        "the rank": "return card.rank",
        "an ace is 11": "return 11 if card.rank == 1 else min(card.rank, 10)",
        "the jack is forgotten": "return 10 if card.rank > 11 else card.rank",
        "a nine is 10": "return 10 if card.rank >= 9 else card.rank",
    },
    "total-value": {
        "returns inside the loop": "for c in cards: return card_value(c)\nreturn 0",
        "skips the first": "return sum(card_value(c) for c in cards[1:])",
        "starts from the first": "return card_value(cards[0]) + sum(map(card_value, cards[1:]))",
        "each value once": "return sum({card_value(c) for c in cards})",
        "leaves out melds": "return deadwood(cards)",
    },
    "is-set": {
        "any meld": "return is_meld(cards)",
        "a pair will do": "return len(cards) > 1 and len({c.rank for c in cards}) == 1",
        "only the last card decides": "return len(cards) > 2 and cards[-1].rank == cards[0].rank",
        "three alike among them": "return sum(c.rank == cards[0].rank for c in cards) >= 3",
        "only the suits differ": "return 2 < len(cards) == len({c.suit for c in cards})",
        "only the first four": "return len(cards) > 2 and len({c.rank for c in cards[:4]}) == 1",
        "ranks average out": "return 2 < len(cards) == sum(c.rank for c in cards) / cards[0].rank",
    },
    "is-run": {
        "any meld": "return is_meld(cards)",
        "the span alone": run_if("ranks[-1] - ranks[0] == len(cards) - 1"),
        "the ends' suits": run_if(f"{FOLLOW} and min(cards).suit == max(cards).suit"),
        "three cards' suits": run_if(f"{FOLLOW} and len({{c.suit for c in cards[:3]}}) == 1"),
        "the last step alone": run_if(f"{ONE_SUIT} and ranks[-1] - ranks[-2] == 1"),
        "a gap of one": run_if(f"{ONE_SUIT} and ranks[-1] - ranks[0] <= len(cards)"),
        "the ace is high": run_if(
            f"{ONE_SUIT} and {FOLLOW}", "ranks = sorted((c.rank - 2) % 13 for c in cards)\n"
        ),
        "the ace is either": run_if(f"{ONE_SUIT} and ({FOLLOW} or ranks == [1, 12, 13])"),
    },
    "has-meld": {
        "the first three decide": "return len(cards) > 2 and is_meld(cards[:3])",
        "sets only": threes_if(SET_OF_THREE),
        "runs only": threes_if(RUN_OF_THREE),
        "a run of any suits": threes_if(f"{SET_OF_THREE} or {IN_A_ROW}"),
        "a set by value": threes_if(f"a.value == b.value == c.value or {RUN_OF_THREE}"),
        "Q-K-A": threes_if(
            "is_meld([a, b, c]) or a.suit == b.suit == c.suit and (a.rank, b.rank) == (1, 12)"
            " and c.rank == 13"
        ),
        "the last card is missed": "return any(map(is_meld, combinations(cards[:-1], 3)))",
        "exactly three of a rank": (
            "ranks = [c.rank for c in cards]\nif 3 in map(ranks.count, ranks): return True\n"
            + threes_if(RUN_OF_THREE)
        ),
    },
    "least-deadwood": {
        "one meld": up_to(1),
        "at most two melds": up_to(2),
        "the longest first": greedy("len"),
        "the dearest first": greedy("total_value"),
        "runs first": greedy("lambda m: (m[0].suit == m[1].suit, total_value(m))"),
        "sets first": greedy("lambda m: (m[0].rank == m[1].rank, total_value(m))"),
        "a card in two melds": "return total_value(without(cards, sum(all_melds(cards), [])))",
        "threes only": search("[m for m in all_melds(cards) if len(m) == 3]"),
        "no run of five": search("[m for m in all_melds(cards) if len(m) < 5]"),
        "never splits four alike": up_to(3, f"m[0].rank != m[1].rank or {LONGEST}"),
        "never shortens a run": up_to(3, f"m[0].rank == m[1].rank or {LONGEST}"),
    },
    "outcome": {
        "a tie is a knock": f"{IS_GIN}return 'undercut' if defender < knocker else 'knock'",
        "the wrong way round": f"{IS_GIN}return 'undercut' if defender >= knocker else 'knock'",
        "undercut first": f"if defender <= knocker: return 'undercut'\n{IS_GIN}return 'knock'",
        "either side's gin": (
            "if 0 in (knocker, defender): return 'gin'\n"
            "return 'undercut' if defender <= knocker else 'knock'"
        ),
    },
    "score": {
        "no layoffs": SIDES + GIN + DIFFERENCE,
        "layoffs after gin": SIDES + LAID_OFF + GIN + DIFFERENCE,
        "a tie is 0": SIDES + GIN + LAID_OFF + DIFFERENCE.replace(">", ">="),
        "the undercut is judged before layoffs": (
            SIDES + GIN + "was = theirs\n" + LAID_OFF + DIFFERENCE.replace("theirs >", "was >")
        ),
        "the defender's 0 is gin": (
            SIDES + GIN + LAID_OFF + "if theirs == 0: return -20 - mine\n" + DIFFERENCE
        ),
        "layoffs do not chain": SIDES + GIN + MELD_THEN_LAY_OFF.format(rounds=1) + DIFFERENCE,
        "melds before layoffs": SIDES + GIN + MELD_THEN_LAY_OFF.format(rounds=4) + DIFFERENCE,
    },
    "best-discard": {
        "returns the card taken": f"return min(hand, key={LEAVES})",
        "the highest": "return max(without(hand, taken))",
        "the highest in no meld": (
            "free = without(hand, taken)\n"
            "return max(without(free, sum(all_melds(hand), [])) or free)"
        ),
        "the highest unmatched": (
            "from ginlib import arrange\nfree = without(hand, taken)\n"
            "return max([c for c in free if c in arrange(hand).unmatched] or free)"
        ),
        "drops the taken card first": (
            f"hand = without(hand, taken)\nreturn min(hand, key={LEAVES})"
        ),
        "never the last card": f"return min(without(hand[:-1], taken) or hand, key={LEAVES})",
        "never the first card": f"return min(without(hand[1:], taken) or hand, key={LEAVES})",
        "0 is taken for nothing yet": """least = 0
for card in without(hand, taken):
    left = deadwood(without(hand, card))
    if not least or left < least:
        least, best = left, card
return best""",
    },
}  # fmt: skip

RIGHT = {
    "card-value": {"a table": "return ([*range(11), 10, 10, 10])[card.rank]"},
    "total-value": {"empties its list": "t = 0\nwhile cards: t += cards.pop().value\nreturn t"},
    "is-set": {"counts": "return len(cards) in (3, 4) and len({c.rank for c in cards}) == 1"},
    "is-run": {"the span": run_if(f"{ONE_SUIT} and ranks[-1] - ranks[0] == len(cards) - 1")},
    "has-meld": {
        "by hand": threes_if(f"{SET_OF_THREE} or {RUN_OF_THREE}"),
        "by deadwood": "return deadwood(cards) < total_value(cards)",
    },
    "least-deadwood": {
        "up to three melds": up_to(3),
        "runs of up to five": search("[m for m in all_melds(cards) if len(m) < 6]"),
    },
    "outcome": {
        "knock first": (
            "if 0 < knocker < defender: return 'knock'\nreturn 'undercut' if knocker else 'gin'"
        )
    },
    "score": {"bonuses written out": SIDES + GIN + LAID_OFF + DIFFERENCE},
    "best-discard": {"the last of equals": f"return min(without(hand, taken)[::-1], key={LEAVES})"},
}

# A bot is the solution with one part replaced.
WRONG_BOTS = {
    "always takes the upcard": ("return True\n    return False", "return True\n    return True"),
    "never takes the upcard": ("if upcard in meld", "if False"),
    "takes once it has any meld": ("if upcard in meld", "if meld"),
    "throws its highest card": ("return best", "return max(without(hand, taken))"),
    "keeps the most deadwood": (
        "deadwood(rest) < least",
        "least == 1000 or deadwood(rest) > least",
    ),
    "never knocks": ("knock(hand):\n    return True", "knock(hand):\n    return False"),
}
RIGHT_BOTS = {
    "takes low cards too": ("if upcard in meld", "if upcard in meld or upcard.rank < 3"),
    "knocks on 5": (
        "knock(hand):\n    return True",
        "knock(hand):\n    return deadwood(hand) <= 5",
    ),
}
