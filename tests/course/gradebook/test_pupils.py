"""Who is who, over any order of hand-ins and of the teacher's decisions."""

from dataclasses import replace
from datetime import timedelta
from itertools import combinations

from hypothesis import assume, example, given
from hypothesis import strategies as st

from ginlib.course.gradebook.book import Gradebook
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.pupils import call_different, call_one
from tests.course.classroom.simulated import an_assignment, simulated
from tests.course.gradebook.graded import read

WORK = simulated(an_assignment(count=1), "Ana")
PEOPLE = st.lists(
    st.tuples(
        st.sampled_from(["Ana Ilić", "Ilic Ana", "Bo"]),
        st.sampled_from(["own", "7b", "none"]),  # the id that they type
    ),
    min_size=3,
    max_size=3,
)
ARRIVAL = st.tuples(st.integers(0, 2), st.integers(0, 1), st.booleans())  # who, device, uploaded
STEPS = st.lists(ARRIVAL | st.sampled_from(["decide", "settle", "reopen"]), max_size=14)


def person(entry):
    return int(entry.hand_in.sitting[0])


def people_of(pupil):
    return {person(each) for each in pupil.counted}


def decide(grades):
    """Answer one question that the page asks, as a teacher who knows the class."""
    for pupil in grades.pupils:
        if len(people_of(pupil)) > 1:
            assert pupil.sources > 1, "the page would offer no way to part them"
            alone = [each for each in pupil.counted if len(_sources(pupil, person(each))) == 1]
            assume(alone)  # else two with one name and one id have each started twice
            pupil.separate(alone[0])
            return True
    for group in grades.lookalikes:
        same = [two for two in combinations(group.pupils, 2) if len({*map(_who, two)}) == 1]
        call_one(same[0]) if same else call_different(group.pupils)
        return True
    for pupil in grades.pupils:
        if len(pupil.counted) > 1:
            pupil.count_only(pupil.counted[-1])
            return True
    return False


def _sources(pupil, who):
    return {pupil.source(each) for each in pupil.counted if person(each) == who}


def _who(pupil):
    return person(pupil.counted[0])


def settle(book):
    assert any(not decide(Grades(book)) for _ in range(40)), "the questions never end"
    return Grades(book)


@example(  # namesakes are settled as different, and one hands in again
    [("Ana Ilić", "none")] * 3, (0, 0, False), [(1, 0, False), "settle", (0, 0, False)]
)
@example(  # a second start was left out, and its device is used again after a namesake has come
    [("Ana Ilić", "7b")] * 3,
    (0, 0, False),
    [(0, 1, False), "settle", (1, 0, False), "settle", (0, 0, False)],
)
@given(PEOPLE, ARRIVAL, STEPS)
def test_each_pupil_ends_with_their_own_latest_hand_in_and_is_never_lost(people, first, steps):
    book, latest, settled = Gradebook(), {}, set()
    for minute, step in enumerate([first, *steps, "settle", "reopen"]):
        if step == "decide":
            decide(Grades(book))
        elif step == "settle":
            assert sorted((person(e), e.hand_in.time) for e in settle(book).counted) == sorted(
                latest.items()
            )
            settled = {each.file for each in book.entries.values()}
        elif step == "reopen":
            book = read([book.write(Grades(book).paper)])
        else:
            who, device, is_upload = step
            name, typed = people[who]
            id = {"own": f"p{who}", "7b": "7b", "none": f"auto-{who}{device}"}[typed]
            time = latest[who] = WORK.time + timedelta(minutes=minute)
            work = replace(WORK, name=name, pupil_id=id, sitting=f"{who}{device}", time=time)
            file = f"{name}_{who}_assignsubmission_file/{device}" if is_upload else step[:2]
            book.add(str(file), replace(work, started=time))
        grades = Grades(book)
        assert {person(each) for each in grades.counted} == set(latest)
        if settled == {each.file for each in book.entries.values()}:
            assert not grades.lookalikes, "nothing new came but resubmissions"
    assert not decide(grades)
