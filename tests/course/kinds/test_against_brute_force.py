"""The marking, against a second reckoning that shares no code with the library.

Set GINLIB_AUDIT_SEEDS for a longer run.
"""

import os
import re
from itertools import combinations

import pytest

from ginlib import parse_cards
from ginlib.course.drills import generate_kind
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.files import chapters, exercise_named, ids_in
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS
from tests.rules import brute_force as slow

SEEDS = int(os.environ.get("GINLIB_AUDIT_SEEDS", "1"))
PRESETS = ("pagat", "gra", "modern", "oklahoma", "straight")


def codes(cards):
    return [card.code for card in cards]


def tap(cards):
    return Answer.tapping(parse_cards(" ".join(cards)))


def limit(rules, upcard):
    if not rules.upcard_sets_limit:
        return rules.knock_limit
    return 0 if upcard.code[0] == "A" and rules.ace_means_gin else slow.value([upcard.code])


def score(rules, upcard, knocker, defender, big=False):
    times = 2 if rules.spade_doubles and upcard.code[1] == "S" else 1
    if knocker == 0:
        return "knocker", times * (defender + (rules.big_gin_bonus if big else rules.gin_bonus))
    if defender <= knocker:
        return "defender", times * (knocker - defender + rules.undercut_bonus)
    return "knocker", times * (defender - knocker)


def one_choice(q, *right):
    return {Answer(choice=key): key in right for key in q.form().choices}


def one_number(right):
    return {Answer(numbers=(n,)): n == right for n in (0, abs(right - 1), right, right + 10)}


def one_score(q, right):
    tried = [(who, n) for who in q.form().choices for n in (0, right[1], right[1] + 5)]
    return {Answer(choice=who, numbers=(n,)): (who, n) == right for who, n in tried}


def exactly(q, right):
    """The right cards, and the same with any one card more or fewer."""
    wrong = {tap(set(right) ^ {card}): False for card in codes(q.cards)}
    return {**wrong, tap(right): True}


def barred(q):
    return [] if q.rules.return_upcard or not q.taken else [q.taken.code]


def leaves(q):
    hand = set(codes(q.cards))
    return {card: slow.deadwood(hand - {card}) for card in sorted(hand) if card not in barred(q)}


def is_meld(q):
    cards = codes(q.cards)
    name = "set" if len({card[0] for card in cards}) == 1 else "run"
    return one_choice(q, name if slow.is_meld(cards) else "no")


def find_meld(q):
    tried = [some for some in slow.subsets(codes(q.cards)) if some]
    melds = {tap(some): True for some in tried if slow.is_meld(some)}
    return {tap(some): False for some in tried[::29]} | melds | {Answer(): not melds}


def complete_meld(q):
    return exactly(q, [c for c in codes(q.cards) if slow.is_meld([*codes(q.held), c])])


def arrange(q):
    hand = codes(q.cards)
    ways = [[]]
    for meld in filter(slow.is_meld, slow.subsets(hand)):
        ways += [[*way, meld] for way in ways if all(meld.isdisjoint(other) for other in way)]
    least = slow.deadwood(hand)
    return {
        Answer.grouping(tap(m).cards for m in way): slow.value(set(hand).difference(*way)) == least
        for way in ways
    }


def discard(q):
    left = leaves(q)
    return {tap([card]): left.get(card) == min(left.values()) for card in codes(q.cards)}


def may_knock(q):
    left = slow.deadwood(codes(q.cards))
    if len(q.cards) == 11 and (left or q.rules.big_gin_bonus is None):
        left = min(leaves(q).values())
    allowed = left <= limit(q.rules, q.first_upcard)
    return one_choice(q, "gin" if left == 0 else "knock" if allowed else "no")


def take_upcard(q):
    pairs = combinations(codes(q.cards), 2)
    return one_choice(
        q, "take" if any(slow.is_meld([*p, q.upcard.code]) for p in pairs) else "leave"
    )


def build_hand(q):
    wanted = range(limit(q.rules, q.first_upcard) + 1) if q.goal == "knock" else [q.exactly]
    hands = [codes(q.right_answers[0].cards), *[*combinations(codes(q.cards), q.size)][::23]]
    return {tap(hand): slow.deadwood(hand) in wanted for hand in hands}


def defence(q):
    """The knocker's deadwood, and what each legal choice of layoffs leaves the defender."""
    melds, hand = [codes(meld) for meld in q.knocker.melds], set(codes(q.defender))
    knocker = slow.value(set(codes(q.knocker.cards)).difference(*melds))
    ways = {frozenset()}
    for meld in melds if knocker or q.rules.layoffs_after_gin else []:
        fits = [some for some in slow.subsets(sorted(hand)) if slow.is_meld([*meld, *some])]
        ways = {way | some for way in ways for some in fits if way.isdisjoint(some)}
    return knocker, {way: slow.deadwood(hand - way) for way in ways}


def lay_off(q):
    left = defence(q)[1]
    tried = {*left, *(way ^ {card} for way in left for card in codes(q.defender))}
    return {tap(way): left.get(way) == min(left.values()) for way in tried}


def score_showdown(q):
    knocker, left = defence(q)
    big = len(q.knocker.cards) == 11
    return one_score(q, score(q.rules, q.first_upcard, knocker, min(left.values()), big))


def which_rules(q):
    def under(rules):
        allowed = q.knocker <= limit(rules, q.first_upcard)
        return allowed and score(rules, q.first_upcard, q.knocker, q.defender)

    return one_choice(q, *(name for name, each in q.among.items() if under(each) == under(q.rules)))


def score_game(q):
    rules = q.rules
    won = [[line.points for line in q.sheet.lines if line.player == p] for p in (0, 1)]
    totals = [sum(points) for points in won]
    winner = next((p for p in (0, 1) if totals[p] >= rules.target), None)
    if not q.asks_totals:
        return one_choice(q, "nobody" if winner is None else "AB"[winner])
    if winner is not None:
        if not won[1 - winner]:
            totals[winner] += rules.shutout_bonus + totals[winner] * rules.shutout_doubles
        totals[winner] += rules.game_bonus
        totals = [totals[p] + rules.box_bonus * len(won[p]) for p in (0, 1)]
    a, b = totals
    return {Answer(numbers=each): each == (a, b) for each in ((a, b), (b, a), (a + 20, b))}


def turn(q):
    """Who is to move, and at which step, in a deal that is far from the end of the stock."""
    seat, step = 0, "discard" if q.rules.eleven_card_deal else "offer"
    after = {"take": "discard", "draw": "discard", "discard": "draw", "knock": "declare"}
    after |= {"meld": "declare", "done": "defend", "pass": "offer"}
    for move in q.position.moves:
        verb = str(move).split()[0]
        step = "first draw" if verb == "pass" and seat == 1 else after[verb]
        seat ^= verb in ("pass", "discard", "done")
    return seat, step


def whose_turn(q):
    seat, step = turn(q)
    return one_choice(q, f"{seat} {step}")


def illegal_move(q):
    verbs = {"offer": "take pass", "first draw": "draw", "draw": "take draw"}
    hand, moves = set(codes(q.view.hand)), [str(move) for move in q.position.moves]
    took = moves[-1:] == ["take"] and not q.rules.return_upcard
    discards = [move.split()[1] for move in moves if move.startswith("discard")]
    taken = [q.first_upcard.code, *discards][-1] if took else None

    def allowed(verb, card=None):
        if verb not in verbs.get(turn(q)[1], "discard knock").split() or (card and card == taken):
            return False
        return verb != "knock" or slow.deadwood(hand - {card}) <= limit(q.rules, q.first_upcard)

    return one_choice(q, *([key for key in q.options if not allowed(*key.split())] or ["none"]))


MARKS = {
    "add-values": lambda q: one_number(slow.value(codes(q.cards))),
    "arrange": arrange,
    "build-hand": build_hand,
    "complete-meld": complete_meld,
    "count-deadwood": lambda q: one_number(slow.deadwood(codes(q.cards))),
    "discard": discard,
    "find-meld": find_meld,
    "illegal-move": illegal_move,
    "is-meld": is_meld,
    "lay-off": lay_off,
    "may-discard": lambda q: exactly(q, barred(q)),
    "may-knock": may_knock,
    "score-game": score_game,
    "score-showdown": score_showdown,
    "score-totals": lambda q: one_score(q, score(q.rules, q.first_upcard, q.knocker, q.defender)),
    "take-upcard": take_upcard,
    "which-rules": which_rules,
    "whose-turn": whose_turn,
}


def audit(exercise):
    marks = MARKS[exercise.kind](exercise.question)
    assert any(marks.values()), exercise.values()
    words = [*exercise.hints]
    for answer, right in marks.items():
        assert exercise.is_right(answer) == right, (answer, exercise.values())
        words += exercise.working(answer) if right else [exercise.question.why_wrong(answer)]
    for sentence in map(str, words):
        for terms, total in re.findall(r"\b(\d+(?: [+−] \d+)+) = (\d+)", sentence):
            signed = terms.replace("− ", "-").replace("+ ", "").split()
            assert sum(map(int, signed)) == int(total), sentence


def test_the_books_exercises_are_marked_as_brute_force_marks_them():
    exercises = [exercise_named(id) for chapter in chapters() for id in ids_in(chapter)]
    audited = [exercise for exercise in exercises if exercise.kind in MARKS]
    assert len(audited) > 90
    for exercise in audited:
        audit(exercise)


@pytest.mark.parametrize("kind", MARKS)
def test_generated_questions_are_marked_as_brute_force_marks_them(kind):
    traps = (None, *(slug for slug, each in MISCONCEPTIONS.items() if kind in each.kinds))
    for number, rules in enumerate(PRESETS * SEEDS):
        trap = traps[number % len(traps)] if rules == "pagat" else None
        audit(generate_kind(number, kind, 3 - number % 3, rules, trap=trap))
