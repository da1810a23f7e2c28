"""The experiments measure what they say, and their stored results still follow from the code."""

import json
from itertools import combinations
from random import Random

import pytest

from ginlib import PRESETS, deadwood
from ginlib.course import findings
from ginlib.course.exercises.decision import Decision
from ginlib.course.exercises.fields import Fields
from ginlib.play.autoplay import play_deal
from ginlib.rules.cards import DECK
from ginlib.rules.hand import arrange
from tools.experiments import habits, hands, positions
from tools.experiments.__main__ import NAMES, SEED, SIZES, run
from tools.experiments.habits import OPPONENTS
from tools.experiments.paired import deals, endings, play_each, share_of


def test_counting_by_ranks_agrees_with_trying_every_hand_of_a_small_deck():
    small = [card for card in DECK if card.rank <= 5]
    left = [deadwood(hand) for hand in combinations(small, 7)]
    assert hands.by_deadwood(10, [1, 2, 3, 4, 5], 7) == [left.count(n) for n in range(11)]


def test_the_stored_counts_are_made_by_the_code():
    assert run("hands", SEED, None) == findings.stored("hands")


@pytest.mark.parametrize("opponent", OPPONENTS.values())
def test_sharing_moves_gives_what_playing_each_deal_alone_gives(opponent):
    players = {
        "never": habits.NeverTakes(),
        "lowers": habits.AlsoTakes(habits.lowers),
        "safe": habits.Discards(habits.danger),
        "gin": habits.KnocksWith(0),
    }
    for deal, seat in deals("test", 10):
        for name, end in endings(play_each(deal, seat, players, opponent), seat).items():
            pair = [players[name], opponent]
            result = play_deal(deal, pair[::-1] if seat else pair).result
            assert end.points() == (result.points if result.winner == seat else -result.points)


def test_discards_of_one_deal_do_not_count_as_independent():
    alone, together = [(1, 1), (0, 1)] * 50, [(10, 10), (0, 10)] * 5
    assert share_of(alone)["error"] == 0.05 and share_of(together)["error"] == 0.1581


def test_a_guess_has_every_card_once_and_agrees_with_what_was_seen():
    seen = {"cards": "AS 2S 3S 7D 7C 7S TH KC 4D 5C", "pile": "KS KD", "opponent_took": "9H"}
    asked = Fields(seen | {"upcard": "2H", "turn": 6, "options": ["take", "draw"]})
    decision, luck = Decision(asked, PRESETS["pagat"]), Random(1)
    for _ in range(20):
        deal = positions.guess(decision, 10, luck)
        theirs, ours = deal.hands
        assert sorted([*theirs, *ours, *deal.pile, *deal.stock]) == list(DECK)
        assert len(theirs) == 10 and deadwood(theirs) > 10 and str(deal.pile[-1]) == "2H"
        assert "9H" in str(theirs) and "9H" not in str(arrange(theirs).unmatched)
        assert 20 <= len(deal.stock) <= 25


def test_a_stored_position_repeats_exactly():
    stored = findings.stored("positions")
    (one,) = [each for each in stored["positions"] if each["id"] == "strategy-upcard-to-knock"]
    again = positions.measure({"id": one["id"], **one["position"]}, stored["seed"], stored["size"])
    assert json.loads(json.dumps(again)) == one


@pytest.mark.parametrize("name", SIZES)
def test_a_stored_result_is_from_the_plain_command(name):
    stored = findings.stored(name)
    assert (stored["seed"], stored["size"]) == (SEED, SIZES[name]) and name in NAMES


def test_a_small_run_on_another_seed_agrees_with_the_stored_one():
    again = run("danger", "test", 300)["against"]["simple"]
    for figure in ("ways 3", "ways 6", "clue took"):
        fresh = findings.Estimate(**again[figure])
        assert fresh.less(findings.found("danger", figure)[0]).sign(4) == 0
    assert again["ways 0"]["mean"] == 0
