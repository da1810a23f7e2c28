"""The command that finds and proves the puzzles."""

import json
import sys
from itertools import islice

import pytest

import ginlib
from ginlib.play.puzzles import THEMES, Puzzle
from ginlib.play.puzzles.puzzle import OPPONENTS, PROVED
from ginlib.rules.cards import DECK
from ginlib.rules.view import Standing
from tools.puzzles import checks, finding, guesses, proof
from tools.puzzles.__main__ import main
from tools.puzzles.candidates import candidates, difficulty

QUICKEST = "upcard-4019"  # to prove


def first(theme):
    return next(each for each in ginlib.puzzles() if each.theme == theme)


@pytest.fixture
def short_walks(monkeypatch):
    monkeypatch.setattr(guesses, "FIRST_STEPS", 20)
    monkeypatch.setattr(guesses, "STEPS", 5)


@pytest.fixture
def last_turn():
    """Every move ends the deal, so it is quick to play out."""
    ends = (each for each in ginlib.puzzles() if each.view.stock_size == 2)
    return next(each for each in ends if each.best[0].verb == "knock")


def test_the_command_finds_a_stored_line_again(tmp_path, monkeypatch):
    stored = (PROVED / "upcard.jsonl").read_text("utf-8").splitlines(keepends=True)
    count = [json.loads(line)["id"] for line in stored].index(QUICKEST) + 1
    stored = stored[:count]
    # To spare the time of the deals since the line before, which hold no puzzle.
    monkeypatch.setattr(
        finding, "candidates", lambda theme, id: candidates(theme, id) if id == QUICKEST else ()
    )
    (file := tmp_path / "upcard.jsonl").write_text("".join(stored[:-1]), "utf-8")
    monkeypatch.setattr(sys, "argv", ["", "find", "upcard", str(count), "--into", str(tmp_path)])
    main()
    assert file.read_text("utf-8") == "".join(stored)


@pytest.mark.parametrize("theme", THEMES)
def test_a_puzzle_is_a_candidate_in_the_deal_that_its_id_shuffles(theme):
    puzzle = first(theme)
    found = next(each for each in candidates(theme, puzzle.id) if each.analysis.view == puzzle.view)
    assert (found.analysis.best.move, found.trap) == (puzzle.best[0], puzzle.trap)
    assert difficulty(found.analysis, list(puzzle.best), puzzle.id) == puzzle.difficulty


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("opponent", OPPONENTS)
def test_guesses_are_whole_deals_that_give_the_view_and_differ_in_what_it_hides(
    theme, opponent, short_walks
):
    view = first(theme).view._replace(standing=Standing())
    deals = list(islice(guesses.guesses(view, opponent, "test"), 10))
    for deal in deals:
        assert deal.view(view.seat) == view
        assert sorted([*deal.hands[0], *deal.hands[1], *deal.pile, *deal.stock]) == list(DECK)
        assert set(view.opponent_holds) <= set(deal.hands[1 - view.seat])
    assert len({frozenset(deal.hands[1 - view.seat]) for deal in deals}) > 1


def test_the_proof_is_the_same_wherever_the_hidden_cards_really_lie(short_walks):
    puzzle = first("end")
    seat = puzzle.view.seat
    other = next(guesses.guesses(puzzle.view, "simple", "elsewhere"))
    assert other.stock != puzzle.deal.stock

    def margin(deal, seed):
        return proof.Trial(deal.view(seat), seed).margin(puzzle.best[0], puzzle.trap, "expert", 8)

    assert margin(puzzle.deal, "a") == margin(other, "a") != margin(other, "b")


def test_a_wrong_answer_is_neither_proved_nor_held(last_turn, short_walks):
    view, right, trap = last_turn.view, last_turn.best[0], last_turn.trap
    assert proof.Trial(view, "test").beats(right, trap)
    assert proof.proved(view, "test", trap, right, []) is None
    assert not checks.holds(Puzzle({**last_turn._values, "best": [str(trap)]}), "test")


def test_moves_that_cannot_be_told_apart_do_not_beat_each_other(last_turn, short_walks):
    one, other, *_ = (move for move in last_turn.view.legal_moves() if move.verb == "discard")
    trial = proof.Trial(last_turn.view, "test")
    assert trial.are_same(one, other)
    assert not trial.beats(one, other) and not trial.beats(other, one)


def test_a_theme_has_no_room_for_more_of_one_habit():
    lines = (PROVED / "knock.jsonl").read_text("utf-8").splitlines()
    knocks = (Puzzle(json.loads(line)) for line in lines if '"best":["knock' in line)
    stock = finding.Stock("knock")
    for each in islice(knocks, 3):
        assert stock.has_room(["always knock"])
        stock.add(each)
    assert not stock.has_room(["always knock"])
    assert stock.has_room(["always wait"])
