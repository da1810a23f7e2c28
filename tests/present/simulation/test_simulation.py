from ginlib.present import plots
from ginlib.present.core.charts import Bar, Chart, Row
from ginlib.present.simulation.presenter import STEP
from ginlib.text.catalogue import say
from ginlib.text.markup import walk
from tests.present.driver import Driver, text_of


def test_a_long_run_goes_in_steps_and_can_be_stopped():
    page = Driver("simulation", seed=1).press("Deal 100,000")
    assert page.status == "Dealing…" and page.presenter.tally.hands == STEP
    (step,) = page.find(data_after="0")
    page.use(step).press("Stop").use(step)  # a step that was already on its way deals nothing
    assert page.status.startswith(f"{2 * STEP:,} hands dealt") and not page.find(data_after="0")
    assert page.press("Clear").status.startswith("No hands yet")


def test_the_tally_stands_beside_what_the_exact_counts_expect():
    page = Driver("simulation", seed=1).press("Deal 1,000")
    tally = page.presenter.tally
    assert (
        f"A meld {tally.with_a_meld} 398 Knock or gin {tally.knocks} 0.65 Gin 0 0.01" in page.text
    )
    assert "Your best hand" in page.text


def test_the_first_view_does_not_depend_on_chance():
    assert Driver("simulation").presenter.view() == Driver("simulation").presenter.view()


def test_bars_and_intervals_share_one_scale_from_zero():
    rows = [Row("down", [Bar(-1, "−1", 1)]), Row("up", [Bar(2, "+2")])]
    drawn = list(walk(Chart(say("Title"), rows).draw()))
    bars = [(n.attributes["x"], n.attributes["width"]) for n in drawn if n.tag == "rect"]
    assert bars == [("26.0%", "24.0%"), ("50.0%", "48.0%")]
    assert ("2.0%", "50.0%") in [(n.attributes.get("x1"), n.attributes.get("x2")) for n in drawn]


def test_a_chart_reads_as_text_without_its_bars():
    words = " ".join(text_of(plots.upcard_habits().draw()).split())
    assert (
        "Never take it vs Steady −" in words and "Patient −" in words and "95% intervals" in words
    )
