import doctest
import json
import subprocess
import sys
from pathlib import Path

import pytest

from ginlib import widgets
from ginlib.course.drills import focused_question, generate, generate_kind
from ginlib.course.exercises.answers import Answer
from ginlib.course.exercises.exercise import Exercise
from ginlib.course.exercises.files import (
    MOST_BYTES,
    chapters,
    exercise_named,
    ids_in,
    read_exercises,
)
from ginlib.course.exercises.question import kind_names
from ginlib.course.exercises.skills import kinds_of
from ginlib.storage.format import Newer
from ginlib.text.errors import GinError, Unreadable
from ginlib.text.markup import to_html
from tests.course.pins import fingerprint, pinned

ROOT = Path(__file__).parents[3]
IDS = [id for chapter in chapters() for id in ids_in(chapter)]
FILE = """version = 1
[[exercise]]
id = "mine"
kind = "count-deadwood"
cards = "7H 8H 9H KD"
prompt = "Žandar? {KD} costs {value_KD}; gin earns {gin_bonus} or {modern_gin_bonus}."
"""


def test_no_id_changes_its_meaning():
    now = {id: fingerprint(id) for id in IDS}
    assert now == pinned(), "Give a changed question a new id. Pin new ids: tests/course/pins.py"


def test_every_exercise_survives_json_whole():
    for exercise in map(exercise_named, IDS):
        again = Exercise(json.loads(json.dumps(exercise.values())))
        assert again.values() == exercise.values()
        assert again.values()["rules"] == exercise.rules.values()
        assert to_html(again.draw_key()) == to_html(exercise.draw_key())


def test_words_take_their_numbers_from_the_rules():
    (exercise,) = read_exercises(FILE.encode(), "mine.toml")
    assert str(exercise.prompt) == "Žandar? KD costs 10; gin earns 20 or 25."


def test_an_authors_text_stays_text():
    exercise = Exercise({"id": "a", "kind": "is-meld", "cards": "7H", "prompt": "<b>{ {}</b>"})
    assert "&lt;b&gt;{ {}&lt;/b&gt;" in to_html(exercise.draw())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    saved = FILE.replace("\n", "\r\n").encode(encoding)
    assert read_exercises(saved, "a")[0].values() == read_exercises(FILE.encode(), "a")[0].values()


def test_a_file_pasted_from_a_page_reads_the_same():
    pasted = ("```toml\n" + FILE.replace(" = ", "\xa0=\xa0") + "```\n").encode()
    assert read_exercises(pasted, "a")[0].values() == read_exercises(FILE.encode(), "a")[0].values()


@pytest.mark.parametrize(
    ("old", "new", "field", "cause"),
    [
        ("7H 8H", "7X 8H", "cards", "7X"),
        ("7H 8H", "7H 7H", "cards", "twice"),
        ('"7H 8H 9H KD"', "7", "cards", "as cards"),
        ("cards =", "hand =", "cards", "missing"),
        ("prompt =", "promt =", "promt", "no such field"),
        ("count-deadwood", "count", "kind", "count-deadwood"),
        ("count-deadwood", "discard", "cards", "needs 11"),
        ("{gin_bonus}", "{bonus}", "prompt", "{bonus}"),
        ("{KD}", "{KD 7H}", "prompt", "{KD_7H}"),
        ("cards =", 'rules = "vegas"\ncards =', "rules", "pagat"),
        ("cards =", "rules = {knock_limit = 11}\ncards =", "rules", "0 to 10"),
        ("cards =", 'hints = "one"\ncards =', "hints", "list"),
        ('"count-deadwood"', '"may-knock"\nrules = "gra"', "first_upcard", "which card"),
    ],
)
def test_an_error_names_the_file_the_id_and_the_field(old, new, field, cause):
    with pytest.raises(Unreadable) as raised:
        read_exercises(FILE.replace(old, new).encode(), "class.toml")
    assert str(raised.value).startswith(f'class.toml, exercise "mine". Field "{field}": ')
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no exercise"),
        (FILE[:-9].encode(), "not TOML"),
        (FILE.encode("cp1250"), "UTF-8"),
        (FILE.replace("version = 1", "version = 2").encode(), "newer edition"),
        ((FILE + FILE[11:]).encode(), "Two exercises"),
        (b"a = " + b"[" * 5000, "not TOML"),
        (b" " * (MOST_BYTES + 1), "500 kB"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(Unreadable, match=f"class.toml.*{cause}"):
        read_exercises(data, "class.toml")


@pytest.mark.parametrize("line", ["version = 1", 'version = "1"', ""])
def test_a_version_may_be_quoted_or_left_out(line):
    assert read_exercises(FILE.replace("version = 1", line), "a")[0].values()["version"] == 1


@pytest.mark.parametrize("version", ["0", "true", '"one"', "1.5"])
def test_a_wrong_version_is_told_what_to_be(version):
    with pytest.raises(Unreadable, match="Write version = 1"):
        read_exercises(FILE.replace("version = 1", f"version = {version}"), "a")


def test_a_newer_exercise_is_refused_as_anything_newer_is():
    with pytest.raises(Newer):
        read_exercises(FILE.replace("version = 1", "version = 2"), "a")
    with pytest.raises(Newer):
        Exercise(exercise_named(IDS[0]).values() | {"version": 2})


@pytest.mark.parametrize("odd", [5, None, ["melds"], {1: 2}, "nothing"], ids=repr)
def test_an_argument_of_the_wrong_sort_is_refused_in_words(odd):
    exercise = exercise_named("deadwood-lone-king")
    calls = [
        *(Exercise, widgets.Exercise, exercise_named, ids_in, kinds_of),
        *(exercise.check, exercise.is_right, exercise.wording_of, exercise.misled_answers),
        lambda odd: exercise.check(Answer(numbers=odd)),
        lambda odd: exercise.working([odd]),
        lambda odd: read_exercises(odd, "a"),
        lambda odd: generate(1, odd, 1),
        lambda odd: generate(1, "melds", 1, place=[odd]),
        lambda odd: generate_kind(1, odd, 1),
        lambda odd: focused_question(1, odd, 1, "pagat", 0),
    ]
    for call in calls:
        with pytest.raises(GinError):
            call(odd)


@pytest.mark.parametrize("chapter", ["melds", "odds"])
def test_a_page_loads_only_its_own_chapter_and_kind(chapter):
    id = ids_in(chapter)[0]
    script = (
        "import sys; from ginlib.present.core.presenter import prerender;"
        f"prerender('exercise', {{'id': '{id}'}});"
        "from ginlib.course.exercises.files import _chapter;"
        "print(_chapter.cache_info().currsize, *(m for m in sys.modules if 'ginlib.course.' in m))"
    )
    files, *modules = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).split()
    assert files == b"1"
    assert sum(b".kinds." in module for module in modules) == 1
    assert not {b"ginlib.course.misconceptions.catalogue", b"ginlib.course.dealing.dealer"} & set(
        modules
    )


def test_the_manual_is_true():
    manual = ROOT / "docs" / "exercises.md"
    text = manual.read_text(encoding="utf-8")
    assert [kind for kind in kind_names() if f"| `{kind}` |" not in text] == []
    assert len(read_exercises(text.split("```toml")[1].split("```")[0].encode(), "manual")) == 2
    failed, tried = doctest.testfile(str(manual), module_relative=False)
    assert tried and not failed
