import pytest

from ginlib.course.drills import ROUND, final_test
from ginlib.course.exercises.skills import skills
from ginlib.course.progress.journal import journal_of
from ginlib.present.core.presenter import Host
from tests.present.classroom.pupil import answer_rightly, answer_wrongly, give
from tests.present.driver import Driver


def asked(driver):
    return (getattr(driver.presenter, "today", None) or driver.presenter).sitting().exercise


def onward(test):
    return test.press("Next") if test.find(data_key="next") else test


def test_a_good_round_masters_the_skill():
    drill = Driver("drill", seed=1).press("Hard").press("Deadwood")
    for _ in range(ROUND):
        assert asked(drill).level == 3
        answer_rightly(drill).press("Next")
    assert drill.status == "10 of 10 right at the first try. This skill is mastered."
    assert "Skills mastered: 1 of" in Driver("progress", drill.host).text


def test_answers_with_a_hint_master_nothing():
    drill = Driver("drill", seed=1).press("Cards and values")
    for _ in range(ROUND):
        answer_rightly(drill.press("Hint")).press("Next")
    assert drill.status == "0 of 10 right at the first try."
    assert "Skills mastered: 0 of" in Driver("progress", drill.host).text


def test_a_question_that_is_given_up_counts_against_mastery_and_comes_back():
    drill = Driver("drill", seed=1).press("Cards and values")
    given_up = asked(drill).values()
    while not drill.find(data_key="next"):
        drill.use(drill.find(data_key="help")[0])
    answer_rightly(drill.press("Next")).press("Stop")
    assert "Recent answers: 1 of 2 right" in drill.text
    assert asked(drill.press("Today's review")).values() == given_up


def test_a_round_names_the_mix_up_and_offers_practice_on_just_that():
    drill = Driver("drill", seed=1).press("Layoffs")
    for _ in range(ROUND):
        for answer in asked(drill).misled_answers("chain-missed")[:1]:
            give(drill, answer)
        answer_rightly(drill).press("Next")
    assert [link.attributes["href"].split("#")[1] for link in drill.find("a")] == [
        "why-chain-missed"
    ]
    assert asked(drill.press("Practise just this")).misled_answers("chain-missed")


def test_a_round_carries_on_after_a_reload_until_it_is_stopped():
    drill = Driver("drill").choose("Oklahoma").press("Hard").press("Deadwood")
    answer_wrongly(answer_rightly(drill).press("Next")).press("Hint")

    reloaded = Driver("drill", drill.host)
    assert asked(reloaded).values() == asked(drill).values()
    assert reloaded.status == drill.status
    assert answer_rightly(reloaded).press("Next").presenter.round.results == [True, False]
    reloaded.press("Stop")
    assert Driver("drill", drill.host).presenter.round is None


@pytest.mark.parametrize(
    ("old", "new", "word"),
    [("}", "", "damaged"), ("deadwood", "luck", "damaged"), ('n": 1', 'n": 2', "newer edition")],
)
def test_a_round_that_cannot_be_read_is_reported_and_never_overwritten(old, new, word):
    host = Driver("drill").press("Deadwood").host
    (key,) = host.store.keys("drill.")
    host.store.write(key, spoilt := host.store.read(key).replace(old, new))
    drill = Driver("drill", host)
    assert "What would you like to practise?" in drill.text and word in drill.text
    answer_rightly(drill.press("Melds")).press("Next")
    assert "Question 2 of 10" in Driver("drill", host).text
    assert host.store.read(key) == spoilt


def melds_at_question_2():
    return answer_rightly(Driver("drill", seed=1).press("Melds")).press("Next").press("Hint")


def test_a_link_pauses_the_open_round_and_leaves_the_address():
    melds = melds_at_question_2()
    second, store = asked(melds).id, melds.host.store
    linked = Driver("drill", Host(store, link={"practise": "deadwood"}))
    assert linked.presenter.reply()["effects"] == [{"kind": "forget link"}]
    answer_wrongly(linked)
    reloaded = Driver("drill", Host(store))
    assert (asked(reloaded).skill, reloaded.status) == ("deadwood", linked.status)
    assert asked(reloaded.press("Stop").press("Carry on: Melds")).id == second
    assert reloaded.status.startswith("Hint 1")
    assert asked(Driver("drill", Host(store))).id == second


def test_a_skill_s_tile_carries_on_its_round_and_another_level_starts_one_beside_it():
    drill = melds_at_question_2()
    assert "Question 2 of 10" in drill.press("Stop").press("Melds").text
    assert "Question 1 of 10" in drill.press("Stop").press("Hard").press("Melds").text
    assert drill.press("Stop").text.count("Carry on") == 1  # the untouched one is not listed


def test_two_tabs_keep_a_round_each():
    melds = melds_at_question_2()
    other = Driver("drill", Host(melds.host.store, link={"practise": "deadwood"}))
    answer_rightly(other).press("Next")
    answer_rightly(melds).press("Next")
    menu = Driver("drill", melds.host).press("Stop").text
    assert "Melds Question 3 of 10" in menu and "Deadwood Question 2 of 10" in menu


def test_a_round_is_its_learner_s():
    drill = melds_at_question_2()
    journal = journal_of(drill.host.store)
    owner = journal.read().current.id
    journal.add_learner("Bo")
    assert "What would you like" in drill.text and "Carry on" not in drill.text
    drill.press("Deadwood")
    journal.switch(owner)
    assert asked(drill).skill == "melds" and drill.status.startswith("Hint 1")


def test_a_drill_follows_the_rule_set_chosen():
    drill = Driver("drill", seed=1).choose("Oklahoma").press("Knock or gin")
    assert "Oklahoma rules, first upcard" in drill.text


def test_a_link_starts_a_round_and_a_bad_one_says_why():
    assert asked(Driver("drill", Host(link={"practise": "melds"}))).skill == "melds"
    assert "no skill called" in Driver("drill", Host(link={"practise": "luck"})).status


def test_the_final_test_covers_every_skill_survives_a_reload_and_marks_at_the_end(monkeypatch):
    # On some papers a later right answer settles the first one's mix-up, so that it is not due.
    seeds = iter(["first", "second"])
    monkeypatch.setattr("ginlib.present.exercises.final_test.token", seeds.__next__)
    test = Driver("final-test").press("Start the test")
    seen = [asked(test).skill]
    assert "Hint" not in test.text
    assert "Not yet" not in onward(answer_wrongly(test)).text
    (skip,) = test.find("button", data_do='["next",1]')
    before = asked(test.use(skip).use(skip)).values()  # a double tap
    assert "Question 3 of" in test.text

    test = Driver("final-test", test.host)
    assert asked(test).values() == before
    while test.presenter.sitting():
        seen.append(asked(test).skill)
        onward(answer_rightly(test))
    length = final_test.length()
    assert set(seen) == {skill.slug for skill in skills()}
    assert test.status.startswith(f"{length - 2} of {length} right.")
    assert len(test.find("details")) == 2
    assert f"Final test{length - 2} of {length}" in Driver("progress", test.host).text
    assert "Question 1 of 2" in Driver("today", test.host).text  # one wrong, one skipped
    assert "Question 1 of" in test.press("Take a new test").text

    reloaded = Driver("final-test", test.host).press("Back to your last result")
    assert reloaded.status.startswith(f"{length - 2} of {length} right.")
    assert "Question 1 of" in reloaded.press("Carry on with the new test").text
    while reloaded.presenter.sitting():
        reloaded.press("Skip")
    assert reloaded.press(f"Test 1: {length - 2} of").status.startswith(f"{length - 2} of")


def final_test_at(wanted):
    test = Driver("final-test")
    test.presenter.journal.note("test", seed="fixed", length=final_test.length())
    while not wanted(asked(test).form):
        test.press("Skip")
    return test


def last_event(test):
    return test.presenter.journal.read().current.events[-1]


def test_in_the_final_test_what_is_shown_as_saved_survives_a_reload():
    test = answer_rightly(final_test_at(lambda form: form.choices and not form.numbers))
    reloaded = Driver("final-test", test.host)
    assert reloaded.status == test.status and test.status.startswith("Saved:")
    assert last_event(reloaded.press("Next"))["right"]
    assert reloaded.status == "" and not test.host.store.keys("draft.")


def test_in_the_final_test_a_typed_answer_survives_a_reload_and_is_not_skipped():
    test = final_test_at(lambda form: len(form.numbers) == 1 and not form.choices)
    test.type(number=str(asked(test).solution.numbers[0]))
    assert last_event(Driver("final-test", test.host).press("Next"))["right"]
