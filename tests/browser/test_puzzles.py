"""The puzzle page on the built site. The presenter's tests have the detail."""

from playwright.sync_api import expect

import ginlib


def test_a_linked_puzzle_is_solved_by_its_move_and_the_verdict_survives_a_reload(visit):
    puzzle = next(each for each in ginlib.puzzles() if each.theme == "keep")
    page = visit(f"puzzles.html#v=1&puzzle={puzzle.id}")
    widget = page.locator("[data-ginlib=puzzles]")
    widget.locator(f"[data-hand] [data-card='{puzzle.best[0].card.code}']").click()
    widget.locator(".gin-felt-actions").get_by_role("button", name="Discard").click()
    verdict = widget.locator(".gin-status.gin-good")
    expect(verdict).to_contain_text("Rating +")
    expect(verdict).to_contain_text(f"about {puzzle.margins['simple'].lead:.0f} points a deal")
    said = verdict.inner_text().strip()

    page.reload()
    visit.wait(page)
    assert verdict.inner_text().strip() == said
