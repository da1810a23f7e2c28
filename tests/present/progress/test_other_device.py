"""A backup carries games, rounds and drafts to a device that has some of its own."""

from ginlib.course.exercises.files import exercise_named, ids_in
from ginlib.present.core.presenter import Host
from tests.present.classroom.pupil import answer_rightly
from tests.present.driver import Driver
from tests.present.table.at_table import Seat


def backup_of(host):
    return Driver("progress", host).press("Save a backup").effects[0]["text"].encode()


def load(host, backup):
    panel = Driver("progress", host).upload({"backup.json": backup})
    return (panel.press("Add it") if "Whose" in panel.status else panel).status


def with_games(*seeds):
    host = Host()
    for seed in seeds:
        Seat.dealt(seed=seed, host=host)
    return host


def seeds(host):
    saved = Seat(host).presenter.saved
    return [int(game.match.seed) for game in (saved.game, *saved.earlier().values())]


def test_an_empty_device_gets_the_games_in_their_order():
    load(host := Host(), backup_of(with_games(1, 2, 3, 4)))
    assert seeds(host) == [4, 3, 2, 1]


def test_games_whose_place_is_taken_go_under_earlier_games_once():
    here, backup = with_games(7, 8, 9), backup_of(with_games(1, 2, 3))
    assert load(here, backup).endswith("under Earlier games in the table's menu: 3.")
    assert seeds(here) == [9, 8, 3, 2, 1, 7]
    assert load(here, backup) == "Everything in that backup is here already."


def test_a_game_goes_on_from_wherever_it_got_further():
    here, there = with_games(1), with_games(1)
    older = backup_of(there)
    played = Seat(there).finish_deal().press("Next deal").match
    assert (
        load(here, backup_of(there))
        == "Games, rounds and drafts added: 1. Finished deals added: 1."
    )
    assert load(here, older) == "Everything in that backup is here already."
    assert (Seat(here).match, seeds(here)) == (played, [1])


def test_a_game_that_went_two_ways_is_kept_both_ways():
    here, there = Seat.dealt().press("Take"), Seat.dealt().press("Pass")
    load(here.host, backup_of(there.host))
    saved = Seat(here.host).presenter.saved
    assert [each.match for each in (saved.game, *saved.earlier().values())] == [
        here.match,
        there.match,
    ]


def one_question(drill, skill):
    return answer_rightly(drill.press(skill)).press("Next")


def test_rounds_join_those_that_are_here_and_the_open_one_stays_open():
    here = one_question(Driver("drill"), "Layoffs")
    there = one_question(one_question(Driver("drill"), "Melds").press("Stop"), "Deadwood")
    assert load(here.host, backup_of(there.host)).endswith("drafts added: 2.")
    drill = Driver("drill", here.host)
    assert drill.text.startswith("Layoffs")
    assert drill.press("Stop").text.count("Question 2 of 10") == 3


def test_a_round_goes_on_from_wherever_it_got_further():
    here, there = Host(), one_question(Driver("drill"), "Melds")
    load(here, older := backup_of(there.host))
    load(here, backup_of(answer_rightly(there).press("Next").host))
    load(here, older)
    assert Driver("drill", here).text == there.text


def test_a_half_typed_answer_is_left_out_only_for_another_to_the_same_question():
    one, two, *_ = (id for id in ids_in("deadwood") if exercise_named(id).form.numbers)
    here, there = Driver("exercise", id=one).type(number="1").host, Host()
    for id in (one, two):
        Driver("exercise", there, id=id).type(number="2")
    assert "in their place: 1." in load(here, backup_of(there))
    fields = [Driver("exercise", here, id=id).find("input", name="number")[0] for id in (one, two)]
    assert [each.attributes["value"] for each in fields] == ["1", "2"]
