"""An open mix-up blocks mastery, comes first in the advice, and can be closed."""

import pytest

from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS
from ginlib.course.progress import mastery
from ginlib.course.progress.journal import journal_of
from ginlib.present.core.presenter import Host
from tests.present.driver import Driver


def play(host, asked, seed, holding=None):
    """One round, as somebody who has this mix-up and no other fault."""
    drill = Driver("drill", Host(host.store, link={"practise": asked}), seed=seed)
    while sitting := drill.presenter.sitting():
        exercise = sitting.exercise
        if holding and (wrong := exercise.misled_answers(holding)):
            drill.presenter.keep(sitting, wrong[0])
        drill.presenter.keep(drill.presenter.sitting(), exercise.solution)
        drill.press("Next")


def melds(host):
    return mastery.standing(journal_of(host.store).read().current, "melds")


def advice(host):
    return Driver("progress", host).find("a")[0].attributes["href"]


@pytest.fixture
def host():
    host = Host()
    for seed in range(3):
        play(host, "melds", seed, holding="ace-high")
    return host


def test_whoever_plays_queen_king_ace_in_every_round_has_not_mastered_melds(host):
    assert melds(host).right >= mastery.NEEDED
    assert "Mastered" not in Driver("progress", host).text + Driver("drill", host).text
    assert "next Clear up a mix-up: The ace played high" in Driver("progress", host).text
    assert advice(host) == "drills.html#practise=ace-high"


def test_practice_closes_it(host):
    play(host, "ace-high", "mended")
    assert melds(host).mastered
    assert "mix-up" not in Driver("progress", host).text
    play(host, "melds", "relapse", holding="ace-high")
    assert not melds(host).mastered


def test_questions_that_do_not_tempt_it_do_not_close_it(host):
    play(host, "cards", 1)
    assert advice(host) == "drills.html#practise=ace-high"


@pytest.mark.parametrize("slug", MISCONCEPTIONS)
def test_every_mix_up_is_closed_by_its_own_drill(slug):
    journal = journal_of((host := Host()).store)
    journal.note("answer", exercise="x", answer={}, right=False, skill="melds", suspects=[slug])
    assert advice(host) == f"drills.html#practise={slug}"
    play(host, slug, 1), play(host, slug, 2)
    assert mastery.open_mix_ups(journal.read().current) == []
