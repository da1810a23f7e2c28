import gzip
import html
import json
import textwrap
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib.course.classroom.hand_in import read_hand_in, write_hand_in_code
from ginlib.course.gradebook import unpacking
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.sheets import write_marks
from tests.course.gradebook.graded import SAMPLES, causes, edited, graded, read, zipped
from tests.course.gradebook.test_marking import SAVED

TEXT = SAMPLES["Pupil 02.json"].decode()
CODE = write_hand_in_code(read_hand_in(TEXT))
INDENTED = json.dumps(json.loads(TEXT), indent=2)
QUOTED = (
    "Poštovani,\r\n" + "\r\n".join(f"> > {line}" for line in textwrap.wrap(CODE, 17)) + "\r\nBye"
)


def mail(body, attached=None):
    message = EmailMessage()
    message.set_content(body, cte="quoted-printable")
    if attached:
        message.add_attachment(attached, "application", "json", filename="work.json")
    return bytes(message)


MESSY = {
    "bom.json": TEXT.encode("utf-8-sig"),
    "utf-16.json.txt": INDENTED.encode("utf-16"),
    "no-mark.txt": TEXT.encode("utf-16-be"),
    "crlf.json": INDENTED.replace("\n", "\r\n").encode(),
    "quoted.txt": QUOTED.encode("windows-1250"),
    "japanese.txt": f"先生、こんにちは。\n{CODE}".encode("shift_jis"),
    "old word.doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\x81" + CODE.encode(),
    "fenced.txt": f"```json\n{json.dumps(json.loads(TEXT), sort_keys=True)}\n```",
    "small letters": CODE.lower(),
    "twice.txt": f"{CODE}\n\nYou wrote:\n{QUOTED}",
    "pasted file.txt": f"Here it is:\n{TEXT}\nThanks",
    "onlinetext.html": "<html><body><p>" + CODE.replace(" ", '&nbsp;</p><p dir="ltr">') + "</p>",
    "json.html": f"<p>{html.escape(INDENTED).replace(chr(10), '<br>')}</p>",
    "body.eml": mail(QUOTED),
    "attached.eml": mail("Hello", TEXT.encode()),
    "word.docx": zipped({"x.xml": "<x/>", "word/document.xml": f"<w:t>{CODE}</w:t>"}),
    "lms.zip": zipped(
        {
            "class/": "",
            "class/Pupil 02_17_assignsubmission_file/mine.zip": zipped({"a/b/work.json": TEXT}),
            "__MACOSX/class/._work.json": b"\0\5\26\7",
            "class/.DS_Store": b"\0\0\0\1Bud1",
        }
    ),
}


@pytest.mark.parametrize("name", MESSY)
def test_a_messy_hand_in_grades_as_a_clean_one(name):
    grades = graded({name: MESSY[name]})
    assert causes(grades.book) == {}
    assert write_marks(grades) == write_marks(graded([TEXT]))


@pytest.mark.parametrize("name", ["fenced.txt", "pasted file.txt", "onlinetext.html", "twice.txt"])
def test_the_library_s_reader_finds_what_the_gradebook_finds(name):
    assert read_hand_in(MESSY[name]).values() == json.loads(TEXT)


def test_one_paste_holds_many_codes_and_a_cut_one_spoils_only_itself():
    book = read({"chat": f"A: {CODE[:200]}\nB: {SAMPLES['Pupil 06.txt'].decode()}\nC: {CODE}"})
    assert [each.name for each in Grades(book).counted] == ["Pupil 02", "Pupil 06"]
    assert "cut short" in causes(book)["chat #1"]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth else TEXT


BROKEN = {
    "empty.json": (lambda: b"", "empty"),
    "cut.json": (lambda: TEXT[:900], "cut short"),
    "photo.jpg": (lambda: b"\xff\xd8\xff\xe0\0\x10JFIF", "no hand-in"),
    "solution.py": (lambda: "open('ran', 'w')", "no hand-in"),
    "other.json": (lambda: '{"cells": []}', "not a hand-in"),
    "work.ipynb": (lambda: json.dumps({"cells": [{"source": TEXT}]}), "a Jupyter notebook"),
    "all.tar.gz": (lambda: gzip.compress(TEXT.encode()), "an archive (.tar.gz"),
    "Ana_1_assignsubmission_file/book.json": (lambda: SAVED, "a pupil uploaded"),
    "set.json": (lambda: json.dumps(json.loads(TEXT)["assignment"]), "assignment itself"),
    "future.json": (lambda: edited(2, version=99), "newer"),
    "brackets.json": (lambda: "[" * 100_000, "no hand-in"),
    "fat.json": (lambda: edited(2, padding="x" * 600_000), "500 kB"),
    "long.txt": (lambda: "x" * 2_000_001, "too large"),
    "cut.zip": (lambda: zipped(SAMPLES)[:500], "damaged"),
    "empty.zip": (lambda: zipped({}), "no hand-in"),
    "deep.zip": (lambda: nested(4), "nested more than 3"),
    "many.zip": (lambda: zipped(dict.fromkeys(map(str, range(5001)), "")), "more than 5000"),
    "bomb.zip": (lambda: zipped(dict.fromkeys(map(str, range(26)), bytes(2_000_000))), "50 MB"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_listed_with_its_cause_and_the_rest_are_graded(name):
    make, cause = BROKEN[name]
    book = read({name: make(), "good": nested(3)})
    ((file, said),) = causes(book).items()
    assert file.startswith(name) and cause in said
    assert len(book.entries) == 1


def test_the_limits_hold_across_zips(monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_FILES", 10)
    book = read({"a.zip": zipped(SAMPLES), "b.zip": zipped(SAMPLES)})
    assert list(causes(book)) == ["b.zip"]


ARCHIVE = zipped({"work.json": TEXT})


@given(st.integers(0, len(ARCHIVE) - 1) | st.integers(-90, 45), st.integers(0, 255))
def test_a_damaged_zip_is_graded_or_listed(place, byte):
    damaged = bytearray(ARCHIVE)
    damaged[place] = byte
    book = read([bytes(damaged)])
    assert len(book.entries) + len(book.refused) == 1


@given(st.data(), st.sampled_from([None, True, -1, 1.5, 10**30, "", "\ud800", "7C", [], [[]], {}]))
def test_any_value_anywhere_is_graded_or_listed(data, value):
    values = parent = json.loads(TEXT)
    while True:
        key = data.draw(
            st.sampled_from(list(parent if isinstance(parent, dict) else range(len(parent))))
        )
        if not (isinstance(parent[key], dict | list) and parent[key]):
            break
        parent = parent[key]
    parent[key] = value
    book = read([json.dumps(values)])
    assert book.refused or write_marks(Grades(book)).encode()
