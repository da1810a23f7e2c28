import re
from dataclasses import replace

import pytest
import segno

from ginlib import PRESETS
from ginlib.course.classroom.assignment import read_assignment
from ginlib.course.drills import generate_kind
from ginlib.course.exercises.files import read_exercises
from ginlib.course.exercises.skills import skills
from ginlib.present.classroom import links
from ginlib.present.classroom.own_exercise_form import KINDS
from ginlib.present.core.presenter import Host
from ginlib.settings import content_root
from tests.course.classroom.simulated import an_assignment
from tests.present.driver import Driver, text_of

TOML = b'[[exercise]]\nid = "seven"\nkind = "count-deadwood"\ncards = "7H 7S 7C 8H 9H KD"\n'
GIN = {"knocker": "2H 3H 4H 5H KC KD KS AC AD AS", "defender": "6C 7C 8C 9C 9D 9S 9H QD QS TC"}


def link_of(teacher):
    return teacher.find("textarea", name="link")[0].attributes["value"]


def reloaded(teacher):
    return Driver("set-work", teacher.host)


def made(teacher):
    return links.pasted_assignment(link_of(teacher.press("Make the link")))


def test_two_taps_give_a_link_on_the_public_site_and_its_qr_code():
    teacher = Driver("set-work").press("Melds").press("Make the link")
    link = link_of(teacher)
    assert link.startswith("https://example.org/gin/assignment.html#")
    work = links.pasted_assignment(link)
    assert (work.title, work.length, work.marking, work.hints) == ("Melds", 10, "first", True)
    strokes = re.findall(r"M(\d+) (\d+)h(\d+)", teacher.find("path")[0].attributes["d"])
    drawn = {(int(x) + step, int(y)) for x, y, width in strokes for step in range(int(width))}
    rows = segno.make_qr(link, error="L").matrix_iter(border=4)
    assert drawn == {(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}
    assert not teacher.find(class_="gin-trouble")
    assert read_assignment(teacher.press("Save as a file").effects[0]["text"]) == work


def test_every_choice_reaches_the_link():
    teacher = Driver("set-work").press("Layoffs").press("Melds")
    for option in ("5", "3: hard", "Oklahoma", "Off", "The best attempt counts"):
        teacher.choose(option)
    work = made(teacher.type(title=" 7b:  <b>Čas</b> "))
    assert work == an_assignment(
        id=work.id,
        title="7b: <b>Čas</b>",
        skills=("melds", "layoffs"),
        count=5,
        level=3,
        rules=PRESETS["oklahoma"],
        hints=False,
        marking="best",
        distinct=True,
    )
    changed = made(teacher.press("Change it"))
    assert changed.id != work.id and replace(changed, id=work.id) == work


def test_every_topic_gets_a_question_and_no_topic_is_refused():
    teacher = Driver("set-work").press("Make the link")
    assert "Choose a topic" in teacher.status
    for skill in skills():
        teacher.press(str(skill.title))
    asked = made(teacher.choose("3")).questions("x")
    assert [each.skill for each in asked] == [skill.slug for skill in skills()]


def test_the_house_rules_of_this_device_can_be_set():
    card = Driver("house-rules")
    card.use(card.find("input", name="gin_bonus")[0], "33")
    teacher = Driver("set-work", card.host).press("Melds").choose("House rules")
    assert made(teacher).rules.gin_bonus == 33


@pytest.mark.parametrize(
    ("url", "warning"),
    [
        ("http://localhost:8000/", "localhost"),
        ("http://127.0.0.1/", "localhost"),
        ("", "no public"),
    ],
)
def test_a_link_that_pupils_cannot_reach_has_a_warning(url, warning):
    teacher = Driver("set-work", Host(site_url=url)).press("Melds").press("Make the link")
    assert warning in text_of(teacher.find(class_="gin-trouble")[0])
    assert links.pasted_assignment(link_of(teacher)).title == "Melds"


def test_assignments_are_remembered_and_forgetting_one_can_be_undone():
    teacher = Driver("set-work").press("Deadwood").press("Make the link")
    later = Driver("set-work", teacher.host)
    later.use(later.find("button", data_do=f'["show","{teacher.presenter.made.id}"]')[0])
    assert link_of(later) == link_of(teacher)
    assert "Your assignments" not in later.press("Take it off").text
    assert "Your assignments Deadwood" in reloaded(later).press("Put it back").text
    assert "Removed" not in later.text
    assert link_of(Driver("set-work").submit(link=link_of(teacher))) == link_of(teacher)


def test_two_links_on_one_topic_differ_in_the_list():
    teacher = Driver("set-work")
    for level in ("1: easy", "1: easy", "3: hard"):
        teacher.press("Melds").choose(level).press("Make the link").press("New assignment")
    tiles = {text_of(each) for each in teacher.find(class_="gin-tiles gin-wide-tiles")[0].children}
    assert len(tiles) == 3 and sum("at level 3" in each for each in tiles) == 1


def show(teacher, work):
    return teacher.use(teacher.find("button", data_do=f'["show","{work.id}"]')[0])


def cards_of(work):
    return [each.values()["cards"] for each in work.own]


def test_own_exercises_stay_with_their_assignment():
    teacher = Driver("set-work")
    first = made(teacher.submit(cards="AH 2S"))
    second = made(teacher.press("New assignment").submit(cards="3H 4S"))
    show(teacher.press("Change it"), first).press("Change it")
    assert cards_of(made(reloaded(teacher))) == ["AH 2S"]
    show(reloaded(teacher), second).press("Change it")
    assert made(show(reloaded(teacher), first).press("New assignment").press("Melds")).own == ()
    teacher = show(reloaded(teacher), second).press("Change it").press("New assignment")
    assert "Removed" not in teacher.text and made(teacher.press("Melds")).own == ()


def test_exercises_that_are_in_no_link_make_way_for_a_change_and_can_be_put_back():
    teacher = Driver("set-work").press("Melds")
    plain = made(teacher)
    teacher.press("New assignment").submit(cards="AH 2S").type(cards="3H 4S")
    assert "now under “Removed”" in show(teacher, plain).press("Change it").status
    assert made(teacher).own == ()
    teacher.press("New assignment").press("Put it back").press("Put it back")
    assert cards_of(made(teacher)) == ["AH 2S", "3H 4S"]


def test_own_exercises_take_the_assignment_s_rules_unless_their_file_names_others():
    named = TOML.replace(b"seven", b"named") + b'rules = "pagat"\n'
    teacher = Driver("set-work").choose("Score the showdown").submit(**GIN)
    teacher.upload({"mine.toml": TOML + named})
    saved = teacher.press("Save yours").effects[0]["text"].encode()
    for each in (reloaded(teacher), Driver("set-work").upload({"mine.toml": saved})):
        assert "exercise 3 has its own rules: Pagat" in each.choose("Modern").text
        work = made(each)
        assert [own.rules for own in work.own] == [PRESETS["modern"]] * 2 + [PRESETS["pagat"]]
        assert work.own[0].solution.numbers == (20 + PRESETS["modern"].gin_bonus,)
    assert made(each.press("Change it").choose("Pagat")).own[0].solution.numbers == (40,)


def test_an_exercise_that_cannot_take_the_new_rules_says_so_and_can_be_changed():
    teacher = Driver("set-work").choose("Score the showdown").submit(**GIN, hints="One\nTwo")
    assert "keeps its own: Pagat. First upcard of the deal:" in teacher.choose("Oklahoma").text
    teacher.press("Change exercise 1").submit(first_upcard="5S")
    assert "keeps its own" not in teacher.text
    (own,) = made(teacher).own
    assert (own.rules, len(own.hints)) == (PRESETS["oklahoma"], 2)


def test_an_own_exercise_is_previewed_kept_over_a_reload_and_set():
    teacher = Driver("set-work")
    typed = {"cards": "7h, 8h 9♥ k d", "prompt": "Mind the {KD}!", "hints": "One\n\nTwo\n"}
    teacher.use(teacher.find("button", data_do='["preview"]')[0], typed)
    assert "Answer: 10" in teacher.text and "Your own exercises (0)" in teacher.text
    teacher.submit(**typed)
    (own,) = made(Driver("set-work", teacher.host)).questions("anybody")
    assert (str(own.prompt), [*map(str, own.hints)]) == ("Mind the KD!", ["One", "Two"])


def test_the_link_holds_an_exercise_that_was_typed_and_not_added():
    teacher = Driver("set-work").press("Melds").type(cards="7H 8H 9H KD")
    assert teacher.status.startswith("11 questions")
    assert [each.solution.numbers for each in made(teacher).own] == [(10,)]
    assert "you had typed is in it" in teacher.status
    assert made(teacher.press("New assignment").press("Melds")).own == ()


def test_an_unfinished_exercise_stops_the_link_until_it_is_mended_or_emptied():
    teacher = Driver("set-work").press("Melds").type(cards="7H 12H").press("Make the link")
    assert teacher.status.startswith("Your own exercise is not finished.")
    assert teacher.find("input", name="cards", value="7H 12H", aria_invalid="true")
    assert made(teacher.press("Empty these fields")).length == 10


def test_the_whole_form_survives_a_reload_and_a_look_at_another_assignment():
    teacher = Driver("set-work").press("Deadwood").press("Make the link").press("New assignment")
    teacher.press("Melds").choose("5").choose("Oklahoma").choose("Off").choose("Is it a meld?")
    teacher.type(title="Friday ").type(cards="QH KH AH", hints="Low\n")
    again = reloaded(teacher)
    assert again.presenter.view() == teacher.presenter.view()
    again.use(again.find(class_="gin-tiles gin-wide-tiles")[0].children[0]).press("New assignment")
    work = made(again)
    assert (work.title, work.skills, work.count, work.hints) == ("Friday", ("melds",), 5, False)
    assert (work.rules, work.own[0].kind) == (PRESETS["oklahoma"], "is-meld")


@pytest.mark.parametrize(
    ("key", "format"),
    [("drafted.own", "ginlib-drafted"), ("unfinished.set-work", "ginlib-draft")],
)
@pytest.mark.parametrize(("version", "word"), [(2, "newer edition"), (1, "damaged")])
def test_what_cannot_be_read_is_reported_and_never_overwritten(key, format, version, word):
    host, text = Host(), f'{{"format": "{format}", "version": {version}}}'
    host.store.write(key, text)
    teacher = Driver("set-work", host).press("Melds").upload({"mine.toml": TOML})
    assert word in teacher.text
    assert made(reloaded(teacher)).length == 11
    assert host.store.read(key) == text


@pytest.mark.parametrize("kind", KINDS)
def test_the_form_has_every_field_that_its_kind_needs(kind):
    teacher = Driver("set-work").choose("Oklahoma").choose(str(KINDS[kind][0]))
    values = generate_kind(1, kind, 1, "oklahoma").values()
    offered = [field.attributes.get("name") for field in teacher.find("input")]
    teacher.submit(**{name: values[name] for name in offered if name in values})
    assert teacher.status == "You have 1 exercise of your own."


@pytest.mark.parametrize(
    ("typed", "field", "label"),
    [({"cards": "7H 12H"}, "cards", "Cards"), ({"cards": "7H", "hints": "{x}"}, "hints", "Hints")],
)
def test_an_error_on_the_form_names_and_focuses_its_field(typed, field, label):
    teacher = Driver("set-work").submit(**{"cards": "7H 8H 9H", **typed, "prompt": ""})
    assert teacher.status.startswith(label)
    assert [each.attributes["name"] for each in teacher.find(aria_invalid="true")] == [field]
    assert teacher.effects == [{"kind": "focus", "key": f"field {field}"}]


def test_a_toml_file_is_previewed_replaced_when_corrected_and_saved_again():
    teacher = Driver("set-work").upload({"mine.toml": TOML.replace(b"KD", b"KX")})
    assert teacher.status.startswith('mine.toml, exercise "seven". Field "cards":')
    teacher.upload({"mine.toml": TOML.replace(b"KD", b"AD")}).upload({"mine.toml": TOML})
    assert re.findall(r"Answer: (\d+)", teacher.text) == ["24"]
    saved = teacher.press("Save yours").effects[0]["text"].encode()
    assert read_exercises(saved, "")[0].values() == read_exercises(TOML, "")[0].values()
    assert "Answer:" not in teacher.press("Remove exercise 1").text
    assert "Answer: 24" in reloaded(teacher).press("Put it back").text


def test_a_link_too_long_for_a_qr_code_has_a_way_out():
    def file(count):
        tables = (
            TOML.replace(b"seven", b"e%d" % n) + b'prompt = "%d"\n' % 7 ** (99 + n)
            for n in range(count)
        )
        return {"mine.toml": b"".join(tables)}

    assert "up to 30 exercises" in Driver("set-work").upload(file(31)).status
    teacher = Driver("set-work").upload(file(30))
    assert made(teacher).length == 30
    assert not teacher.find(class_="gin-qr") and "Share the assignment's file" in teacher.text


def questions_on_paper(teacher):
    return [cell.children[-1] for cell in teacher.find("td") if cell.children[-1].tag == "ol"]


def test_each_version_of_a_worksheet_has_other_hands_and_a_key_that_fits():
    teacher = Driver("set-work").press("Deadwood").press("Make the link").submit(versions="3")
    assert teacher.effects == [{"kind": "print"}]
    sheets = questions_on_paper(teacher)
    assert len({text_of(sheet) for sheet in sheets}) == 3
    assert "Answer:" not in teacher.text
    for version, head in zip("ABC", teacher.find("thead"), strict=True):
        assert re.search(f"version {version} .* Name: Number:", text_of(head))
    teacher.use(teacher.find("button", data_do='["print",true]')[0], {"versions": "3"})
    for sheet, key in zip(sheets, questions_on_paper(teacher), strict=True):
        for asked, solved in zip(sheet.children, key.children, strict=True):
            cards = [set(re.findall(r"\[.*?\]", text_of(each))) for each in (asked, solved)]
            assert cards[0] == cards[1] and "Answer:" in text_of(solved)


def test_a_key_lists_an_answer_that_is_just_as_good():
    teacher = Driver("set-work").choose("Pick the discard")
    teacher.submit(cards="AH 2H 3H 4C 5C 6C 7D 8D 9D KS QH").press("Make the link")
    teacher.use(teacher.find("button", data_do='["print",true]')[0], {"versions": "1"})
    named = re.findall(r"(?:Answer|Also right): \[(.*?)\]", teacher.text)
    assert sorted(named) == ["king of spades", "queen of hearts"]


def test_the_guides_example_file_opens():
    guide = (content_root() / "book" / "teachers.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)
    assert made(Driver("set-work").upload({"mine.toml": example.encode()})).length == 2
