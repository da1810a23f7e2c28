import json
import textwrap
import zlib
from base64 import b32encode
from dataclasses import replace

import pytest

from ginlib import PRESETS
from ginlib.course.classroom import codes
from ginlib.course.classroom.assignment import MOST_TASKS, read_assignment, write_assignment
from ginlib.course.classroom.hand_in import (
    MOST_CODE_BYTES,
    Program,
    read_hand_in,
    write_hand_in,
    write_hand_in_code,
)
from ginlib.course.exercises.exercise import Exercise
from ginlib.present.classroom import links
from ginlib.present.core.presenter import Host
from ginlib.text.errors import GinError
from tests.course.classroom.simulated import an_assignment, simulated

OWN = Exercise({"id": "mine", "kind": "count-deadwood", "cards": "7H 8H 9H KD", "rules": "modern"})
FULL = an_assignment(
    title="Čas 3: a & b = 100% #1+",
    skills=("melds", "scoring"),
    count=3,
    level=2,
    rules=PRESETS["oklahoma"],
    hints=False,
    marking="best",
    own=(OWN,),
)
CODE = {"is-set": "def is_set(cards):\n    return 1 < 2  # tačno\n"}
HOST = Host(site_url="https://example.org/gin/")


@pytest.fixture(scope="module")
def hand_in():
    return simulated(an_assignment(own=(OWN,)), "Đorđe", "7b/12", holds="ace-high", corrects=True)


def test_an_assignment_comes_back_from_its_file_and_its_link():
    link = links.assignment_link(HOST, FULL)
    assert link.startswith("https://example.org/gin/assignment.html#v=1&")
    assert read_assignment(write_assignment(FULL).encode("utf-16")) == FULL
    assert read_assignment(f"```json\n{write_assignment(FULL)}\n```\n") == FULL
    mailed = "\n> ".join(textwrap.wrap(f"Homework #3: {link}. See you!", 60))
    assert links.pasted_assignment(mailed) == FULL


@pytest.mark.parametrize("cards", [{}, {"skills": (), "count": 0, "own": ()}])
def test_tasks_travel_in_version_2_and_their_code_comes_back(cards):
    homework = replace(FULL, tasks=("is-set", "another-course-s"), **cards)
    link = links.assignment_link(HOST, homework)
    assert "#v=2&" in link and links.pasted_assignment(link) == homework
    assert read_assignment(write_assignment(homework)) == homework
    with pytest.raises(GinError, match="damaged"):
        links.pasted_assignment(link.replace("is-set", "is-run"))
    work, first = simulated(homework, "Ana", code=CODE), homework.length + 1
    assert (work.values()["version"], work.answered, homework.worth) == (2, first, first + 1)
    for text in (write_hand_in(work), write_hand_in_code(work)):
        assert read_hand_in(text).programs == (
            Program(first, "is-set", CODE["is-set"], claims_pass=True),
            Program(first + 1, "another-course-s"),
        )


def test_the_longest_code_for_the_most_tasks_can_be_read():
    tasks = tuple(f"task-{n}" for n in range(MOST_TASKS))
    longest = "đ" * (MOST_CODE_BYTES // 6 - 1)
    work = simulated(replace(FULL, tasks=tasks), "Ana", code=dict.fromkeys(tasks, longest))
    assert read_hand_in(write_hand_in(work)).programs == work.programs
    with pytest.raises(GinError, match="over 20 kB"):
        work.with_code(tasks[0], longest + "đđ")


def test_a_link_of_the_first_release_still_opens():
    work = links.pasted_assignment(
        "assignment.html#v=1&set=0d7acc9b&title=7b%20%C4%8Cas&skills=melds.deadwood.turn.knock."
        "layoffs.scoring.game&n=10&level=1&rules=10-n-n-n-20-10-x-n-n-n-n-100-100-20-n-100-n-n-lo-w"
        "&hints=y&mark=first&own=ROXFMKSLFUVM5TGPKOZDFVCRZJGFDMSSZIX47UZVWE2DFMBQJVEVJUSRZLHMYA4JE3"
        "TZPZUV5CTKIJVGSTT6PJYAYWJRHC2SRKARFZQ6BILB4CUWDYFN4LSKWWYQAHRLVNFA&sum=2af27b6b"
    )
    assert (work.title, work.length, work.rules.gin_bonus) == ("7b Čas", 11, 20)
    assert work.own[0].solution.numbers == (10,)


def test_a_link_that_is_cut_or_edited_is_refused():
    link = links.assignment_link(HOST, FULL)
    for bad in [link.replace("hints=n", "hints=y"), *(link[:end] for end in range(len(link)))]:
        with pytest.raises(GinError, match="link"):
            links.pasted_assignment(bad)


def test_pupils_get_different_hands_of_the_same_kinds_and_level():
    assignment = an_assignment(skills=("deadwood", "knock"), count=5, level=2)
    ana, again, ben = (assignment.questions(id) for id in ("7b 1", "7B1 ", "7b 2"))
    assert [each.values() for each in ana] == [each.values() for each in again]
    assert [(each.kind, each.level) for each in ana] == [(each.kind, 2) for each in ben]
    assert [each.skill for each in ana] == ["deadwood"] * 3 + ["knock"] * 2
    assert len({each.id for each in ana + ben}) == 10


def test_a_hand_in_holds_its_questions_and_the_rules_once_and_no_mark(hand_in):
    text = write_hand_in(hand_in)
    assert (json.loads(text)["name"], json.loads(text)["pupil_id"]) == ("Đorđe", "7b/12")
    assert text.count("box_bonus") == 2  # the assignment's, and the own exercise's other rules
    assert not any(word in text for word in ('"score"', '"right"', '"suspects"'))
    read = read_hand_in(text)
    assert read.assignment == hand_in.assignment
    assert [(each.exercise.values(), each.attempts) for each in read.responses] == [
        (each.exercise.values(), each.attempts) for each in hand_in.responses
    ]


def test_the_marking_says_which_attempt_counts(hand_in):
    (slip, *_) = [each for each in hand_in.responses if len(each.attempts) == 2]
    assert slip.exercise.check(slip.counted("first")).misconception.slug == "ace-high"
    relapse = slip.after(slip.attempts[0])
    assert slip.exercise.is_right(relapse.counted("best"))
    assert not slip.exercise.is_right(relapse.counted("last"))
    assert replace(slip, attempts=()).counted("first") is None


def test_a_code_survives_wrapping_quoting_and_formatting(hand_in):
    code = write_hand_in_code(hand_in)
    chopped = "\r\n> ".join(code[start : start + 7] for start in range(0, len(code), 7))
    for text in (code, code.lower(), f"Hi, Gin 1 homework:\n*{code}*\nBye", chopped, code * 2):
        assert read_hand_in(text).values() == hand_in.values()


def test_a_code_with_a_letter_changed_or_lost_is_refused(hand_in):
    code = write_hand_in_code(hand_in).replace(" ", "")
    for at in range(10, len(code) - 6, 37):
        other = "A" if code[at] != "A" else "B"
        for bad in (code[:at] + other + code[at + 1 :], code[:at] + code[at + 1 :], code[:at]):
            with pytest.raises(GinError, match="cut short or damaged"):
                read_hand_in(bad)


def test_a_bomb_and_a_huge_file_are_refused():
    packer = zlib.compressobj(wbits=-15)
    data = packer.compress(b" " * 20_000_000) + packer.flush()
    letters = b32encode(data + zlib.crc32(data).to_bytes(4, "big")).decode()
    for bad in (f"{codes.START}1{letters}{codes.END}", b" " * 500_001):
        with pytest.raises(GinError, match="too large"):
            read_hand_in(bad)


def _spoilt(values):
    """The values with each part in turn replaced by rubbish."""
    yield from (None, -1, 1.5, "x", [], [[]], {}, True)
    if isinstance(values, dict):
        for key in values:
            yield from ({**values, key: bad} for bad in _spoilt(values[key]))
    elif isinstance(values, list):
        for place, item in enumerate(values):
            yield from ([*values[:place], bad, *values[place + 1 :]] for bad in _spoilt(item))


def test_any_damaged_field_gives_a_message_and_no_traceback():
    refused = 0
    for bad in _spoilt(
        simulated(replace(FULL, count=2, tasks=("is-set",)), "Ana", code=CODE).values()
    ):
        try:
            read_hand_in(json.dumps(bad))
        except GinError:
            refused += 1
    assert refused > 500


def test_a_missing_question_and_a_newer_version_are_named(hand_in):
    values = hand_in.values()
    with pytest.raises(GinError, match="each of the assignment's questions"):
        read_hand_in(json.dumps(values | {"questions": values["questions"][:-1]}))
    with pytest.raises(GinError, match="newer edition"):
        read_hand_in(json.dumps(values | {"version": 3}))


@pytest.mark.parametrize("name", ["../../etc/x", "CON", "a\\b:c*?\0\n", "Ђ" * 900, ""])
def test_a_file_name_is_safe_whatever_the_pupil_is_called(hand_in, name):
    file = replace(hand_in, name=name, pupil_id=name).file_name
    assert file.startswith("hand-in-") and len(file.encode()) < 200
    assert file.removesuffix(".json").replace("-", "").isalnum()
