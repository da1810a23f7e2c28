"""The questions on the end of a deal, each against the engine or the score sheet."""

from itertools import combinations

import pytest

from ginlib import Deal, Rules, showdown
from ginlib.course import findings
from ginlib.course.drills import final_test, generate_kind
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.rules.hand import arrangements
from ginlib.rules.scoring import ScoreSheet
from ginlib.rules.showdown import outcome, score, winner
from ginlib.text.errors import Unreadable

BOOK = [exercise_named(id) for id in ids_in("ending")]


def asked(kind, **fields):
    return Exercise({"id": "test", "kind": kind, **fields})


def draw_and_discard(deal):
    return deal.play("draw").play(f"discard {deal.stock[0]}")


@pytest.mark.parametrize("stock", [3, 4, 7, 12])
@pytest.mark.parametrize("first", ["draw", "take", "opponent"])
def test_the_draws_are_those_that_the_engine_allows(stock, first):
    deal = Deal.shuffled("pagat", 1).play("pass").play("pass")
    while len(deal.stock) > stock:
        deal = draw_and_discard(deal)
    seat, draws = deal.to_move ^ (first == "opponent"), [0, 0]
    if first == "take":
        deal = deal.play("take").play(f"discard {deal.hands[seat][0]}")
    while deal.to_move is not None:
        draws[deal.to_move != seat] += 1
        deal = draw_and_discard(deal)
    assert asked("draws-left", in_stock=stock, next=first).solution.numbers == tuple(draws)


def points_of(question, laid):
    """Against every hand that the opponent could hold."""
    ends = [showdown(laid.cards, h, melds=laid.melds) for h in combinations(question.rest, 10)]
    return [end.points if end.outcome == "knock" else -end.points for end in ends]


def test_the_last_move_is_right_against_every_hand_and_by_the_points_that_it_says():
    dealt = [generate_kind(seed, "last-draw", 1 + seed % 3) for seed in range(4)]
    assert {each.solution.choice for each in dealt} == {"knock", "void"}
    for exercise in [*dealt, *(each for each in BOOK if each.kind == "last-draw")]:
        sign = 1 if exercise.solution.choice == "knock" else -1
        least = min(sign * each for each in points_of(exercise.question, exercise.question.laid))
        assert least > 0 and f"at least {least} point" in str(exercise.working()[1])


def test_no_other_knock_beats_the_books_void_deal():
    question = exercise_named("ending-last-draw-layoffs").question
    cards = question.laid.cards.toggled(question.discard)
    ways = [laid for card in cards for laid in arrangements(cards.without([card]))]
    knocks = [laid for laid in ways if laid.deadwood <= question.limit]
    assert len(knocks) > 1 and all(max(points_of(question, laid)) < 0 for laid in knocks)


LAST = {"cards": "4D 5D 6D 8C 9C TC 9H TH JH 8S KS", "rest": "AS AH 2S 2H 2C 2D 3D 7D 7C JC 8H QH"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rest": LAST["rest"].replace("AS", "KD")}, "could win or be undercut"),
        ({"rest": LAST["rest"].replace("AS", "KS")}, "used twice"),
        ({"cards": LAST["cards"].replace("8S", "QC").replace("TC", "QS")}, "10 or less"),
        ({"cards": "4D 5D 6D 8C 9C TC 9S TS JS 8S KH"}, "is gin"),
        ({"rules": "gra"}, "ends as it does in Pagat's"),
    ],
)
def test_a_last_draw_that_could_be_disputed_is_not_asked(change, cause):
    with pytest.raises(Unreadable, match=cause):
        asked("last-draw", **LAST | change)


def game_goes_to(question, left):
    rules, sheet = question.rules, ScoreSheet(question.rules)
    for player, points in enumerate(question.score):
        sheet = sheet.record(player, points)
    ending = outcome(question.knocks_with, left, rules)
    points = score(ending, abs(left - question.knocks_with), rules, question.first_upcard)
    return sheet.record(winner(ending, question.knocker), points, ending).games[0].winner


@pytest.mark.parametrize("rules", ["pagat", "modern", "oklahoma", Rules(tie_undercuts=False)])
def test_one_point_of_deadwood_beyond_the_answer_changes_the_game(rules):
    for seed in range(12):
        question = generate_kind(seed, "points-needed", 1 + seed % 3, rules).question
        edge, step = question.edge, -1 if question.ask == "win" else 1
        ends = game_goes_to(question, edge), game_goes_to(question, edge + step)
        decided, other = ends[::-1] if question.ask == "survive" else ends
        assert decided == (0 if question.ask == "win" else 1) != other


def test_a_wrong_number_is_told_what_it_would_score():
    exercise = exercise_named("ending-knock-to-win")
    told = {n: str(exercise.check(Answer(numbers=(n,))).reason) for n in (5, 12, 14)}
    assert exercise.solution.numbers == (13,)
    assert "Undercut: 13 points" in told[5] and "Your opponent reaches 73, so play" in told[5]
    assert told[12].endswith("You reach 99, so play goes on.")
    assert told[14].endswith("You reach 101, and win the game. But a smaller number does that too.")


def test_a_knock_that_cannot_end_the_game_is_not_asked():
    with pytest.raises(Unreadable, match="cannot end the game"):
        asked("points-needed", own_score=0, opponent_score=50, knocker_deadwood=5, ask="lose")


def test_the_score_changes_the_answer_for_the_same_hand():
    near, far = (exercise_named(f"ending-{s}-with-outs") for s in ("near-home", "far-behind"))
    assert near.question.decision.values == far.question.decision.values
    assert (near.solution.choice, far.solution.choice) == ("knock QH", "wait QH")


def test_a_move_is_asked_only_at_the_score_where_it_was_measured():
    stored = findings.stored("score-moves")["positions"]
    assert [each["id"] for each in stored] == [e.id for e in BOOK if e.kind == "score-move"]
    with pytest.raises(Unreadable, match="not been compared"):
        asked("score-move", **stored[0]["position"] | {"own_score": 10})


def test_the_final_test_begins_with_the_questions_that_it_always_had():
    skills = [final_test.question("pin", number).skill for number in range(0, 22, 2)]
    assert " ".join(skills) == (
        "cards melds deadwood turn knock layoffs scoring game variants odds strategy"
    )
