import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib.course.gradebook.grades import Grades
from ginlib.course.gradebook.roster import Roster
from ginlib.course.gradebook.roster_file import read_roster_file
from ginlib.text.errors import GinError
from tests.course.gradebook.graded import edited, filling_of, graded, read

ONE_PUPIL = graded([edited(1)])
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


def filling(roster, *files, **choices):
    return filling_of(graded(files or [full()]), roster, **choices)


def lines(filled):
    return filled.write().decode("utf-8-sig").splitlines()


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
    with pytest.raises(GinError, match="Melds and Deadwood"):
        filled.roster.column_named("Current Score", filled.roster.mark_columns)


@pytest.mark.parametrize(
    ("roster", "row"),
    [
        (
            'Identifier,"Full name",Status,Grade,"Maximum Grade"\n'
            "Participant 4,Đorđe Ilić,x,,100.00",
            "Participant 4,Đorđe Ilić,x,100,100.00",
        ),
        ("Identifier;Full name;Grade;Maximum Grade\n4;Đorđe Ilić;;7,50", "4;Đorđe Ilić;7,5;7,50"),
        ("LastName,FirstName,ID,Section\nIlić,Đorđe,4,7B", "Ilić,Đorđe,4,7B,20"),
        ("R. br.;Prezime;Ime\n1;ILIĆ;ĐORĐE", "1;ILIĆ;ĐORĐE;20"),
        ("Redni broj;Prezime i ime učenika\n1;Ilić Đorđe", "1;Ilić Đorđe;20"),
        ("Name,Grade,Maximum Grade\nĐorđe Ilić,,５０", "Đorđe Ilić,50,５０"),
        ("Name\nĐorđe Ilic\u0301", "Đorđe Ilic\u0301,20"),
        ("Name,Note\nĐorđe Ilić,=1+1", "Đorđe Ilić,=1+1,20"),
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
    assert read_roster_file(filling(data).write()).rows == (
        read_roster_file(filling(CANVAS).write()).rows
    )


@pytest.mark.parametrize(
    ("heading", "name", "encoding"),
    [
        ("Učenik", "Đorđe Ilić", "windows-1250"),
        ("Ученик", "Ђорђе Илић", "windows-1251"),
    ],
)
def test_a_roster_in_a_code_page_says_so_and_comes_back_in_it(heading, name, encoding):
    filled = filling(f"{heading};Nr\n{name};1".encode(encoding), full(name))
    assert filled.write().decode(encoding).endswith(f"{name};1;20")
    assert filled.roster.file.sheet.legacy_encoding == encoding


@pytest.mark.parametrize(("name", "encoding"), [("Iñigo Peña", "cp1252"), ("Žana Šarić", "latin2")])
def test_the_teacher_s_encoding_replaces_a_guess_and_never_unicode(name, encoding):
    for written in (encoding, "utf-8"):
        file = read_roster_file(f"Name\n{name}".encode(written), encoding)
        assert Roster(file).rows[0].name == name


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
    filled = filling(CANVAS, full(name, pupil_id)).matching
    assert not filled.matched
    assert [each.label for each in filled.suggestions(filled.unmatched[0])] == suggested


def test_an_exact_id_settles_a_spelling_and_tells_namesakes_apart():
    assert len(filling(CANVAS, full("Djordje Ilic", "DILIC")).filled) == 1
    namesakes = "Name,ID\nPupil 01,p01\nPupil 01,p02"
    assert len(filling(namesakes, edited(1), edited(2, name="Pupil 01")).filled) == 2
    assert not filling(namesakes, full("Pupil 01")).filled


@pytest.mark.parametrize("pupil_id", ["11", "auto-2"])
def test_a_pupil_with_two_hand_ins_gets_no_mark_until_the_teacher_chooses(pupil_id):
    second = edited(2, name="Đorđe Ilić", pupil_id=pupil_id)
    assert not filling(CANVAS, full(pupil_id="11"), second).filled


def test_the_teacher_s_match_is_saved_and_holds_in_a_later_export():
    matching = filling(CANVAS, full("Djordje Ilic")).matching
    (pupil,) = matching.unmatched
    matching.choose(pupil, matching.suggestions(pupil)[0].key)
    reopened = Grades(read([matching.grades.book.write(matching.grades.paper)]))
    later = CANVAS.replace('"Ilić', '"Abc, New",9,,,7B,,\n"Ilić').encode()
    assert [each.row.name for each in filling_of(reopened, later).filled] == ["Ilić, Đorđe"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no pupils"),
        (b"a,b\n1,2", "Which columns"),
        (b"Name,ID\n", "no pupils"),
        (b"Name,Class\n,7b", "no pupils"),
        (b"PK\3\4", "or CSV"),
        (b"Name,ID\nIlic, Djordje,1", "more cells"),
        (b'Name,ID\n"Ilic,1\nColic,2', "never closed"),
        (b"Name\n" + b"x\n" * 5001, "5000 rows"),
        (b"x" * 2_000_001, "too large"),
    ],
    ids=lambda each: each[:12],
)
def test_a_roster_that_cannot_be_used_says_why(data, cause):
    with pytest.raises(GinError, match=cause):
        filling(data).write()


CELLS = st.sampled_from(["Good, -2 for lateness", "=1+1", "a\n- b", "007", "7.1", " x ", ""]) | (
    st.text(',;\t"\r\n =-+@.1aČж', max_size=8)
)


@given(
    notes=st.lists(st.tuples(CELLS, CELLS), min_size=2, max_size=4),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    quoted=st.booleans(),
    has_column=st.booleans(),
)
def test_filling_changes_the_mark_and_no_other_byte(
    notes, separator, line_end, encoding, quoted, has_column
):
    def cell(text):
        special = quoted or any(sign in text for sign in separator + '"\r\n')
        return '"' + text.replace('"', '""') + '"' if special else text

    def roster(mark=None):
        header = ["Note", "Name", "Melds and deadwood" if has_column else "Quiz", "Feedback"]
        rows = [header] + [[a, f"Pupil 0{n}", "3", b] for n, (a, b) in enumerate(notes)]
        if mark and has_column:
            rows[2][2] = mark
        rows = [list(map(cell, row)) for row in rows]
        if mark and not has_column:
            for row, added in zip(rows, ["Melds and deadwood", "", mark, "", ""], strict=False):
                row.append(added)
        return "".join(separator.join(row) + line_end for row in rows).encode(encoding)

    assert filling_of(ONE_PUPIL, roster()).write() == roster("20")


@pytest.mark.parametrize(
    ("roster", "mark"),
    [
        ("Name;Grade;Maximum Grade\nĐorđe Ilić;;5.00", "4.5"),
        ('Name,Grade,Maximum Grade\nĐorđe Ilić,,"5,00"', "4,5"),
        ("Name;Grade;Maximum Grade\nAna;1.5;5\nĐorđe Ilić;;5", "4.5"),
        ('Name,Room,Grade,Maximum Grade\nĐorđe Ilić,"7,1",,5', "4.5"),
    ],
)
def test_the_decimal_sign_is_that_of_marks_and_maximums_else_of_the_separator(roster, mark):
    assert [each.mark for each in filling(roster, edited(2, name="Đorđe Ilić")).filled] == [mark]


def test_a_match_or_no_row_belongs_to_one_roster():
    grades = graded([full()])
    (pupil,) = grades.pupils
    for key in ("", filling_of(grades, "Name\nAna").roster.rows[0].key):
        filling_of(grades, "Name\nAna").matching.choose(pupil, key)
        assert len(filling_of(grades, "Name\nAna").filled) == bool(key)
        assert [each.row.name for each in filling_of(grades, CANVAS).filled] == ["Ilić, Đorđe"]
        assert filling_of(grades, "Name\nAna\nBo").matching.unmatched == [pupil]


def test_namesakes_are_matched_by_uploader_and_shown_with_their_addresses():
    roster = "Identifier,Full name,Email address,Grade,Maximum grade\n" + "".join(
        f"Participant {n},Ana,ana{n}@example.org,,20.00\n" for n in (1, 2)
    )
    files = {f"Ana_{3 - n}_assignsubmission_file/w": edited(n, name="Ana") for n in (1, 2)}
    assert [(each.row.label, each.mark) for each in filling_of(graded(files), roster).filled] == [
        ("Ana (ana1@example.org)", "18"),
        ("Ana (ana2@example.org)", "20"),
    ]
