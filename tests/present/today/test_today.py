"""Today's round, on a clock that the test sets."""

import time

import pytest

from ginlib.course.drills import focused_question
from ginlib.course.exercises.files import ids_in
from ginlib.course.exercises.work import Work
from ginlib.course.games.saved import KeptDeals
from ginlib.course.misconceptions.catalogue import MISCONCEPTIONS
from ginlib.course.progress import mastery
from ginlib.course.progress.backup import write_backup
from ginlib.course.progress.journal import journal_of
from ginlib.course.today.agenda import ROUND
from ginlib.course.today.own_puzzles import clear_mistakes, own_puzzle
from ginlib.play.analysis import analyse
from ginlib.present.core.presenter import Host
from ginlib.rules.moves import Verb
from ginlib.storage.store import MemoryStore
from tests.course.games.played import keep_deals
from tests.present.classroom.pupil import answer_rightly, answer_wrongly
from tests.present.driver import Driver
from tests.present.exercises.test_drill import asked


@pytest.fixture(autouse=True)
def go_to(monkeypatch):
    """Sets the clock to noon on a day, counted from the start of the test."""

    def go_to(day):
        seconds = time.mktime((2027, 1, 1, 12, 0, 0, 0, 0, -1)) + day * 86_400
        monkeypatch.setattr(time, "time", lambda: seconds)
        monkeypatch.setattr(time, "time_ns", lambda: int(seconds) * 10**9)

    go_to(0)
    return go_to


def learner(host):
    return journal_of(host.store).read().current


def gave_up(*ids):
    host = Host()
    for id in ids:
        journal_of(host.store).note("solution", exercise=id, skill="melds")
    return host


def fell_for(slug, rules="pagat"):
    host, exercise = Host(), focused_question("missed", slug, 1, rules, 0)
    wrong = exercise.misled_answers(slug)[0]
    journal_of(host.store).record(exercise, wrong, Work(), where="drill")
    return host, exercise


def days_asked(host, go_to, days, *, wrong_on=()):
    found = []
    for day in days:
        go_to(day)
        if (today := Driver("today", host)).presenter.sitting():
            found.append(day)
            answer_rightly(answer_wrongly(today) if day in wrong_on else today)
    return found


def test_each_right_answer_keeps_a_question_away_for_longer(go_to):
    assert days_asked(gave_up("index-hearts"), go_to, range(30)) == [0, 1, 3, 9, 27]


def test_a_lapse_brings_it_back_the_next_day(go_to):
    days = days_asked(gave_up("index-hearts"), go_to, range(16), wrong_on=[9])
    assert days[:5] == [0, 1, 3, 9, 10] and len(days) > 5


def test_a_hint_is_a_lapse_and_nothing_is_asked_twice_in_a_day(go_to):
    host = gave_up("index-hearts")
    days_asked(host, go_to, [0, 1])
    go_to(3)
    today = answer_rightly(Driver("today", host).press("Hint")).press("Next")
    assert today.status == "0 of 1 right at the first try. The next review is tomorrow."
    answer_wrongly(Driver("exercise", host, id="index-hearts").press("Do it again"))
    assert Driver("today", host).status == today.status
    assert not list(mastery.to_review(learner(host)))


def test_a_round_is_short_however_much_is_due_and_more_comes_only_if_asked_for(go_to):
    host = gave_up(*ids_in("melds")[: ROUND + 2])
    go_to(400)
    for number in range(1, ROUND + 1):
        today = Driver("today", host)
        assert f"Question {number} of {ROUND}" in today.text
        answer_rightly(today).press("Next")
    assert today.status == "8 of 8 right at the first try. The rest can wait for another day."
    assert "Question 1 of 2" in today.press("Another round").press("Hint").text
    assert Driver("today", host).text == today.text


@pytest.mark.parametrize("slug", MISCONCEPTIONS)
def test_a_mix_up_comes_back_on_new_hands_that_tempt_it_until_it_is_closed(slug, go_to):
    journal = journal_of((host := Host()).store)
    journal.note("answer", exercise="x", answer={}, right=False, skill="melds", suspects=[slug])
    seen = set()
    for day in (0, 1):
        go_to(day)
        assert mastery.open_mix_ups(learner(host))
        today = Driver("today", host).presenter
        exercise = (sitting := today.sitting()).exercise
        assert exercise.misled_answers(slug) and exercise.id not in seen
        seen.add(exercise.id)
        today.keep(sitting, exercise.solution)
    assert not mastery.open_mix_ups(learner(host))


def test_a_new_hand_keeps_the_rules_and_a_miss_on_it_is_no_second_mistake(go_to):
    host, missed = fell_for("ten-too-many", "oklahoma")
    today = Driver("today", host)
    assert asked(today).id != missed.id and asked(today).rules == missed.rules
    assert str(MISCONCEPTIONS["ten-too-many"].title) not in today.text
    answer_wrongly(today)
    assert Driver("today", host).presenter.view() == today.presenter.view()
    assert "round done" in answer_rightly(today).press("Next").text
    go_to(1)
    assert "Question 1 of 1" in Driver("today", host).text


def test_two_tabs_make_one_attempt():
    host = gave_up("index-hearts", "index-ace-and-six")
    one, other = Driver("today", host).type(number="3"), Driver("today", host)
    assert other.find("input", value="3")
    (form,) = other.find("form")
    answer_rightly(one).press("Next")
    assert other.use(form, {"number": "9"}).status.startswith("Right!")
    assert len(learner(host).at("review")) == 1
    assert other.press("Next").text == one.text


def test_a_page_left_open_keeps_its_question_and_counts_the_day_of_the_answer(go_to):
    host, _ = fell_for("ace-as-11")
    today = Driver("today", host)
    shown = asked(today)
    go_to(5)
    assert asked(today) is shown
    assert "round done" in answer_rightly(today).press("Next").text


@pytest.mark.parametrize("wrong_day", [3650, -3650])
def test_the_spacing_recovers_from_a_wrong_clock(go_to, wrong_day):
    go_to(wrong_day)
    host = gave_up("index-hearts")
    assert days_asked(host, go_to, [wrong_day]) == [wrong_day]
    days = days_asked(host, go_to, range(30))
    assert days[0] == 0 and 2 <= len(days) <= 5


def test_an_exercise_that_the_book_no_longer_has_is_not_due():
    host = gave_up("melds-gone")
    assert "Nothing is due" in Driver("today", host).text
    assert not list(mastery.to_review(learner(host)))


def test_the_schedule_goes_with_a_backup_and_with_its_learner(go_to):
    host = gave_up("index-hearts")
    days_asked(host, go_to, [0, 1])
    backup = write_backup(host.store, learner(host)).encode()
    there = Driver("today", Driver("progress").upload({"a": backup}).host)
    assert there.status.endswith("The next review is in 2 days.")
    go_to(3)
    assert asked(there).id == "index-hearts"
    journal_of(there.host.store).add_learner("Bo")
    assert "Nothing is due" in there.text


def test_the_drills_and_their_old_link_show_the_same_round():
    host = gave_up("index-hearts")
    drill = Driver("drill", Host(host.store, link={"practise": "review"}))
    assert drill.press("Hint").status == Driver("today", host).status != ""
    assert {"kind": "forget link"} in drill.press("Back").effects
    assert drill.press("Today's review").status.startswith("Hint 1")


def test_a_review_that_an_earlier_release_left_open_is_not_called_damaged():
    host = Driver("drill").press("Melds").host
    (key,) = host.store.keys("drill.")
    host.store.write(key, host.store.read(key).replace('"melds"', '"review", "questions": []'))
    drill = Driver("drill", host)
    assert drill.presenter.round is None
    assert "damaged" not in drill.text and "Carry on" not in drill.text


def test_progress_links_to_the_drills_in_a_course_that_lacks_the_page(tmp_path, monkeypatch):
    assert Driver("progress", Host()).find("a", href="today.html")
    monkeypatch.setattr("ginlib.text.content.content_root", lambda: tmp_path)
    (tmp_path / "book").mkdir()
    assert Driver("progress", Host()).find("a", href="drills.html#practise=review")


@pytest.fixture(scope="module")
def judged():
    """The deals of a simulated learner, the bot "beginner"."""
    return keep_deals(KeptDeals(store := MemoryStore(), "first"), range(3)), store


@pytest.fixture
def player(judged):
    host, store = Host(), judged[1]
    host.store.replace((), {key: store.read(key) for key in store.keys()})  # noqa: SIM118
    return host


def make(today, move):
    if move.card:
        return today.tap(move.card.code).press("Knock" if move.verb is Verb.KNOCK else "Discard")
    return today.press(str(move.verb).title())


def puzzle(today):
    return today.presenter.now()[1].puzzle


def test_only_clear_mistakes_are_asked_and_whatever_the_coach_cannot_tell_apart_is_right(judged):
    found = [own_puzzle(*each) for each in clear_mistakes(judged[0].all()).values()]
    assert any(len(each.right) > 1 for each in found)
    for each in found:
        options = analyse(each.decision.view, "simple").options
        assert each.decision.move not in each.right
        assert [*each.right] == [o.move for o in options if o.loss <= 2 * o.noise]
    deal, _ = next(iter(clear_mistakes(judged[0].all()).values()))
    sound = next(each for each in deal.verdicts if not each.mistake)
    assert own_puzzle(deal, sound._replace(mistake=True)) is None


def test_a_move_from_a_deal_is_answered_once_and_comes_back(player, go_to):
    today, other = Driver("today", player), Driver("today", player)
    first = puzzle(today)
    assert "From your deal Against Steady" in other.text
    assert make(today, first.decision.move).status.startswith("Not the best")
    assert "the coach's estimate, not a proof" in today.status
    assert other.status == today.status
    second = puzzle(today.press("Next"))
    assert second.decision != first.decision
    assert make(today, second.right[-1]).status.startswith("Right")
    assert [each["right"] for each in learner(player).did("retry")] == [False, True]
    go_to(1)
    assert puzzle(Driver("today", player)).decision in (first.decision, second.decision)


def test_exercises_and_moves_take_turns(player):
    for id in ids_in("melds")[:3]:
        journal_of(player.store).note("solution", exercise=id, skill="melds")
    today = answer_rightly(Driver("today", player)).press("Next")
    assert make(today, puzzle(today).right[0]).press("Next").presenter.sitting()


def test_the_coach_first_goes_through_a_deal_that_it_has_not_seen(judged):
    host = Host()
    keep_deals(KeptDeals(host.store, "first"), [0], judged=False)
    today = Driver("today", host)
    assert today.status == "The coach is going through the deal."
    while timer := today.find(data_after="0"):
        today.use(timer[0])
    assert puzzle(today).deal.verdicts == judged[0].all()[0].verdicts
