import pytest

from ginlib.course.gradebook.filling import Filling
from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.roster import read_roster
from ginlib.text.errors import GinError
from tests.course.gradebook.graded import edited, graded, read

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,50.00,(read only)
"Ilić, Đorđe",11,,dilic,7B,8.00,80.00
"02, Pupil",12,p02,,7B,,
"Čolić, Žana",13,,zcolic,7B,EX,
"""


def full(name="Đorđe Ilić", pupil_id="auto-1"):
    return edited(1, name=name, pupil_id=pupil_id)


def filling(roster, *files):
    grades = graded(files or [full()])
    data = roster.encode() if isinstance(roster, str) else roster
    return Filling(grades, read_roster(data))


def lines(filled):
    return filled.write().removeprefix("\ufeff").splitlines()


def test_canvas_gets_a_new_column_with_its_points_and_an_absent_pupil_stays_blank():
    added = ["Melds and deadwood", "", "20", "20", "", ""]
    expected = [f"{line},{cell}" for line, cell in zip(CANVAS.splitlines(), added, strict=True)]
    assert lines(filling(CANVAS)) == expected


def test_a_column_with_the_assignment_s_title_is_filled_to_its_own_scale():
    roster = CANVAS.replace("Quiz", "Melds and Deadwood")
    filled = filling(roster, full(), edited(5, name="Pupil", pupil_id="P02"))
    right = filled.grades.results[1].tally.right
    assert (
        lines(filled)
        == roster.replace("8.00", "50").replace("p02,,7B,", f"p02,,7B,{right * 2.5:g}").splitlines()
    )
    assert "1 mark there is replaced." in map(str, filled.report())
    with pytest.raises(GinError, match="Melds and Deadwood"):
        filled.column_named("Current Score")


@pytest.mark.parametrize(
    ("roster", "row"),
    [
        (
            'Identifier,"Full name",Status,Grade,"Maximum Grade"\n'
            "Participant 4,Đorđe Ilić,x,,100.00",
            "Participant 4,Đorđe Ilić,x,100,100.00",
        ),
        ("Identifier;Full name;Grade;Maximum Grade\n4;Đorđe Ilić;;7,50", "4;Đorđe Ilić;7,5;7,50"),
        (
            '"First name","Last name","ID number","Assignment: Melds and deadwood (Real)",Total\n'
            "Đorđe,Ilić,,-,-",
            "Đorđe,Ilić,,20,-",
        ),
        ("LastName,FirstName,ID,Section\nIlić,Đorđe,4,7B", "Ilić,Đorđe,4,7B,20"),
        ("R. br.;Prezime;Ime\n1;ILIĆ;ĐORĐE", "1;ILIĆ;ĐORĐE;20"),
        ("Redni broj;Prezime i ime učenika\n1;Ilić Đorđe", "1;Ilić Đorđe;20"),
        ("Name,Grade,Maximum Grade\nĐorđe Ilić,,５０", "Đorđe Ilić,50,５０"),
        ("Name\nĐorđe Ilic\u0301", "Đorđe Ilic\u0301,20"),
        ("Name,Note\nĐorđe Ilić,=1+1", "Đorđe Ilić,'=1+1,20"),
    ],
)
def test_each_layout_comes_back_in_its_own_shape(roster, row):
    assert lines(filling(roster))[1:] == [row]


@pytest.mark.parametrize(
    "data",
    [
        CANVAS.encode("utf-8-sig"),
        CANVAS.encode("utf-16"),
        CANVAS.encode("windows-1250"),
        CANVAS.replace("\n", "\r\n\r\n").encode(),
        f"Class 7B, autumn\n,,,,,,\n{CANVAS},,,,,,\n".encode(),
        f"```csv\n{CANVAS}```\n".encode(),
        f"sep=,\n{CANVAS}".encode(),
    ],
)
def test_a_messy_roster_is_filled_as_a_clean_one(data):
    assert filling(data).write() == filling(CANVAS).write()


@pytest.mark.parametrize(
    ("heading", "name", "encoding"),
    [
        ("Učenik", "Đorđe Ilić", "windows-1250"),
        ("Ученик", "Ђорђе Илић", "windows-1251"),
    ],
)
def test_a_roster_in_a_code_page_says_so_and_comes_back_in_utf_8(heading, name, encoding):
    filled = filling(f"{heading};Nr\n{name};1".encode(encoding), full(name))
    assert lines(filled)[1] == f"{name};1;20"
    assert filled.roster.encoding == encoding


@pytest.mark.parametrize(("name", "encoding"), [("Iñigo Peña", "cp1252"), ("Žana Šarić", "latin2")])
def test_the_teacher_s_encoding_replaces_a_guess_and_never_unicode(name, encoding):
    for written in (encoding, "utf-8"):
        assert read_roster(f"Name\n{name}".encode(written), encoding).pupils[0].name == name


def test_excel_gets_a_byte_order_mark_and_canvas_s_split_names_none():
    assert filling(CANVAS).write().startswith("\ufeffStudent,")
    assert filling("LastName,FirstName\nIlić,Đorđe").write().startswith("LastName,")


@pytest.mark.parametrize(
    ("name", "pupil_id", "suggested"),
    [
        ("Djordje Ilic", "auto-1", ["Ilić, Đorđe (11)"]),
        ("Đorđe", "auto-1", ["Ilić, Đorđe (11)"]),
        ("Đorđe Illić", "auto-1", ["Ilić, Đorđe (11)"]),
        ("Đorđe Ilić", "13", ["Čolić, Žana (13)", "Ilić, Đorđe (11)"]),
        ("Pupil 77", "13", ["Čolić, Žana (13)"]),
        ("Nobody", "auto-1", []),
    ],
)
def test_anything_short_of_exact_is_only_a_suggestion(name, pupil_id, suggested):
    filled = filling(CANVAS, full(name, pupil_id))
    assert not filled.matched
    assert [each.label for each in filled.suggestions(filled.unmatched[0].entry)] == suggested


def test_an_exact_id_settles_a_spelling_and_tells_namesakes_apart():
    assert len(filling(CANVAS, full("Djordje Ilic", "DILIC")).matched) == 1
    namesakes = "Name,ID\nPupil 01,p01\nPupil 01,p02"
    assert len(filling(namesakes, edited(1), edited(2, name="Pupil 01")).matched) == 2
    assert not filling(namesakes, full("Pupil 01")).matched


@pytest.mark.parametrize("pupil_id", ["11", "auto-2"])
def test_a_pupil_with_two_hand_ins_gets_no_mark_until_the_teacher_chooses(pupil_id):
    second = edited(2, name="Đorđe Ilić", pupil_id=pupil_id)
    assert not filling(CANVAS, full(pupil_id="11"), second).matched


def test_the_teacher_s_match_is_saved_and_holds_in_a_later_export():
    filled = filling(CANVAS, full("Djordje Ilic"))
    entry = filled.unmatched[0].entry
    entry.decided.row = filled.suggestions(entry)[0].key
    reopened = Grades(read([filled.grades.book.write(entry.paper)]))
    later = CANVAS.replace('"Ilić', '"Abc, New",9,,,7B,,\n"Ilić').encode()
    assert [each.name for each in Filling(reopened, read_roster(later)).matched] == ["Ilić, Đorđe"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no heading"),
        (b"a,b\n1,2", "no heading"),
        (b"Name,ID\n", "no pupils"),
        (b"Name,Class\n,7b", "no pupils"),
        (b"PK\3\4", "as CSV"),
        (b"Name,ID\nIlic, Djordje,1", "more cells"),
        (b'Name,ID\n"Ilic,1\nColic,2', "never closed"),
        (b"Name\n" + b"x\n" * 5001, "5000 rows"),
        (b"x" * 2_000_001, "too large"),
    ],
    ids=lambda each: each[:12],
)
def test_a_roster_that_cannot_be_used_says_why(data, cause):
    with pytest.raises(GinError, match=cause):
        read_roster(data)
