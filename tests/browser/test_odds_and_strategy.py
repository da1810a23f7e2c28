"""The simulation, the charts and a judgement question, on the narrowest phone."""

from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def check_fit_and_access(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    narrowest = "bars => Math.min(...bars.map(bar => bar.getBoundingClientRect().width))"
    assert page.locator(".gin-chart svg").evaluate_all(narrowest) > 80
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert not page.evaluate("axe.run('.gin-chart, .gin-simulation')")["violations"]


def test_the_simulation_runs_by_itself_while_the_page_answers(visit):
    page = visit("odds.html", width=320)
    simulation = page.locator("[data-ginlib=simulation]")
    simulation.get_by_role("button", name="Deal 100,000").click()
    expect(simulation.get_by_role("status")).to_contain_text("100,000 hands dealt")
    for _ in range(10):
        simulation.get_by_role("button", name="Deal 100,000").click()
    exercise = page.locator("[data-exercise=odds-all-gone]")
    exercise.locator("button[data-card='6C']").click()
    exercise.get_by_role("button", name="Check").click()
    expect(exercise.get_by_role("status")).to_contain_text("Right!")
    simulation.get_by_role("button", name="Stop").click()
    expect(simulation.get_by_role("status")).to_contain_text("hands dealt")
    check_fit_and_access(page)


def test_a_judgement_question_shows_its_measurement(visit):
    page = visit("strategy.html", width=320, color_scheme="dark")
    exercise = page.locator("[data-exercise=strategy-upcard-fills-a-run]")
    exercise.get_by_role("button", name="Take the upcard").click()
    expect(exercise.get_by_role("status")).to_contain_text("points a deal against Steady")
    check_fit_and_access(page)


def test_the_last_chapter_asks_at_a_score_and_leads_to_its_puzzles(visit):
    page = visit("ending.html", width=320)
    exercise = page.locator("[data-exercise=ending-far-behind-with-outs]")
    tiles = exercise.locator(".gin-figures").bounding_box()
    caption = exercise.get_by_text("It is your turn number").bounding_box()
    assert caption["y"] > tiles["y"] + tiles["height"]
    exercise.get_by_role("button", name="wait for gin").click()
    expect(exercise.get_by_role("status")).to_contain_text("In a hundred games")
    check_fit_and_access(page)
    link = page.get_by_role("link", name="playing to the score")
    expect(link).to_have_attribute("href", "puzzles.html#v=1&theme=score")
