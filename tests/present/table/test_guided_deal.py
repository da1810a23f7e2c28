from ginlib import arrange, best_discards
from ginlib.course.progress.journal import journal_of
from ginlib.present.table.guided_deal import DEAL, SCRIPT
from tests.present.table.at_table import Seat


def follow_cues(guide, until=None):
    while (cues := guide.wait().find(data_cue="true")) and not (until and until in guide.status):
        guide.use(cues[0])
    return guide


def test_the_cues_lead_from_the_offer_to_a_knock_with_a_layoff():
    guide = follow_cues(Seat(name="guided-deal")).press("Do it for me").wait()
    assert "[3 of hearts] and is left" in guide.status
    assert "score 10 points" in guide.status
    assert "Step 1 of" in guide.press("Play it again").text


def test_the_advice_is_true_of_the_cards():
    deal = DEAL
    for turn in SCRIPT:
        view, (verb, *card) = deal.view(deal.to_move), turn.move.split()
        if turn.advice and card:
            assert str(best_discards(view.hand, taken=view.taken)) == card[0]
        elif turn.advice:
            assert (view.upcard not in arrange([*view.hand, view.upcard]).unmatched) == (
                verb == "take"
            )
        deal = deal.play(turn.move)


def test_a_legal_move_off_the_path_is_not_called_illegal_and_an_illegal_one_is_explained():
    guide = Seat(name="guided-deal")
    assert guide.press("Take").status.startswith("That is allowed, but")
    follow_cues(guide, until="highest deadwood")
    assert "leaves deadwood 21" in guide.tap("AD").press("Discard").status
    assert "needs deadwood of 10 or less" in guide.tap("KH").press("Knock").status
    follow_cues(guide, until="end the deal")
    assert "just taken" in guide.tap("6H").status


def test_any_legal_knock_ends_the_guided_deal():
    guide = follow_cues(Seat(name="guided-deal"), until="end the deal").tap("AD").press("Knock")
    assert "score 9 points" in guide.finish_deal().status


def test_a_reload_keeps_the_place_at_every_step():
    guide = Seat(name="guided-deal").press("Sort").press("By rank").press("Done")
    follow_cues(guide, until="end the deal").tap("AD")
    for label in ("Knock", "Do it for me", "Play it again"):
        guide.press(label).wait()
        assert Seat(guide.host, "guided-deal").presenter.view() == guide.presenter.view()


def test_each_learner_has_their_own_place():
    guide = follow_cues(Seat(name="guided-deal"), until="highest deadwood")
    journal = journal_of(guide.host.store)
    journal.rename("Ana")
    journal.add_learner("Ben")
    assert "Step 1 of" in guide.text
    assert "Ben" in guide.text
    journal.switch(journal.named("Ana").id)
    assert "Step 3 of" in guide.text


def test_a_place_that_is_off_the_script_is_reported_and_left_alone():
    host = Seat(name="guided-deal").press("Pass").host
    (key,) = host.store.keys("draft.")
    host.store.write(key, spoilt := host.store.read(key).replace("pass", "take"))
    assert "damaged" in Seat(host, "guided-deal").press("Pass").text
    assert host.store.read(key) == spoilt
    assert "Step 2 of" in Seat(host, "guided-deal").text
