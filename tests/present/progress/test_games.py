"""A learner's games on the progress page."""

from dataclasses import replace

from ginlib import Match
from ginlib.course.games.deal import KeptDeal, Verdict
from ginlib.course.games.saved import KeptDeals
from ginlib.course.progress.journal import FIRST
from ginlib.present.core.presenter import Host
from ginlib.storage.store import FolderStore
from tests.course.games.played import finished, keep_deals
from tests.present.driver import text_of
from tests.present.table.at_table import Seat


def progress(mistakes, host=None):
    """With a deal for each of these, a dict of losses by theme."""
    host, deal = host or Host(), KeptDeal.of(finished(Match.start("pagat", 1)), 0)
    kept = KeptDeals(host.store, FIRST)
    for time, losses in enumerate(mistakes):
        verdicts = tuple(Verdict(0, loss, True, theme) for theme, loss in losses.items())
        each = replace(deal, time=time, verdicts=verdicts)
        kept._saved.put(kept._key(each), each)
    return Seat(host, "progress")


def rows(page):
    return [" ".join(text_of(row).split()) for row in page.find("tr")]


def test_games_and_deals_are_counted_by_opponent():
    host, games = Host(), [finished(Match.start("pagat", 2))]
    while not games[-1].over:
        games.append(finished(games[-1].match.next_deal()))
    kept, sheet = KeptDeals(host.store, FIRST), games[-1].match.sheet
    for game in games:
        kept.add(game)
    keep_deals(kept, [7], judged=False, opponent="beginner")
    won, found = sum(line.player == 0 for line in sheet.lines), rows(Seat(host, "progress"))
    assert f"Steady {1 - sheet.winner} of 1 {won} of {len(games)}" in found
    assert found[1].startswith("Beginner 0 of 0") and "Expert" not in str(found)


def test_with_few_deals_it_is_too_early_to_tell():
    assert "Finish a deal against the computer" in progress([]).text
    assert "A safe discard 9.0 (0.1 to 50.1)" in rows(progress([{"safe": 9}]))
    page = progress([{"safe": 9}] * 7)
    assert "too early to tell your weakest theme. That takes at least 3 more deals" in page.text
    assert not page.find(href="puzzles.html#v=1&theme=safe")


def test_the_weakest_theme_is_named_with_its_practice_and_every_bar_is_also_text():
    page = progress([{"safe": 8, "keep": 2}] * 10 + [{"safe": 4}] * 13)
    assert "Your weakest theme: A safe discard." in page.text
    assert page.find("a", href="puzzles.html#v=1&theme=safe")
    means = [row.partition(" (")[0] for row in rows(page)]
    assert {"A safe discard 5.7", "Deals 1 to 10 10.0", "Deals 11 to 23 4.0"} <= set(means)
    assert any(row.startswith("Knock or wait 0.0 (0.0 to ") for row in rows(page))
    assert "Deals 1 to 10 2.0 (" in page.choose("Which cards to keep").text


def test_a_notebook_shows_the_theme_the_deals_or_the_round_in_place_of_a_link(tmp_path):
    page = progress([{"safe": 8}] * 10, Host(FolderStore(tmp_path)))
    (practise,) = [each for each in page.find("button") if "Practise:" in text_of(each)]
    page.use(practise).use(practise).wait()
    assert "Find the best move" in page.status
    assert page.presenter.visited.posed.puzzle.theme == "safe"
    (late,) = page.find(data_key="action-1")
    assert "Your weakest theme" in page.press("Back to your progress").use(late).text
    assert page.press("Review a finished deal").status == "Choose a deal to review."
    page.press("Back to your progress").press("Layoffs")
    assert page.text.startswith("Layoffs[Question 1 of")


def test_no_theme_is_called_the_weakest_without_a_clear_lead():
    assert "No theme stands out" in progress([{}] * 12).text
    text = progress([{"safe": 8}, {"keep": 7}] * 6).text
    assert "too early to tell whether" in text and "Your weakest theme:" not in text


def test_deals_left_unjudged_are_judged_here_without_disturbing_a_question():
    host = Host()
    keep_deals(KeptDeals(host.store, FIRST), [1, 2], judged=False)
    page = Seat(host, "progress")
    assert "2 more deals to go through" in page.text
    (timer,) = page.find(data_after="0")
    page.press("Switch or reset").press("Erase this").use(timer)
    assert "Erase your answers" in page.status and "Yes, erase it" in page.text
    assert "to go through" not in page.press("Back").wait().text
    assert not page.presenter.kept.unjudged()
    page.press("Switch or reset").submit(new="Ana").press("Back")
    assert "Finish a deal against the computer" in page.text
