"""A page's printed form."""

import re

from bs4 import BeautifulSoup

from ginlib.course.exercises.files import exercise_named
from ginlib.course.python_track.tasks import task_named
from ginlib.site.sphinx.whole_course import printed
from ginlib.text.markup import to_html
from ginlib.widgets import CodeTask, Drill, Exercise, HandBuilder, Showdown

KNOCKER, DEFENDER = "4H 5H 6H 9S 9C 9D KS KC KD 5C", "7H 7S 7C 7D 8H QS QC QD AS 2C"


def on_paper(*widgets):
    outputs = (f'<div class="output">{to_html(each.prerender())}</div>' for each in widgets)
    return printed("<h1>Melds</h1>" + "".join(outputs), "melds", 2)


def words(html):
    return BeautifulSoup(html, "html.parser").get_text()


def test_ids_and_addresses_stay_true_at_the_top_of_the_site():
    page = printed(
        '<h1 id="runs">Runs</h1><a href="#runs"></a><a href="../index.html#suits"></a>'
        '<a href="sets.html"></a><a href="../score-my-hand.html#v=1&amp;hand=7C"></a>'
        '<a href="https://example.org/a.html#b"></a><a href="mailto:ana@example.org"></a>'
        '<img src="../_images/a.png"><svg><clipPath id="c"/><g clip-path="url(#c)"/></svg>',
        "more/melds",
        3,
    ).text
    assert re.findall(r'(?:href|src)="(.*?)"', page) == [
        "#more/melds:runs",
        "#index:suits",
        "#more/sets:",
        "score-my-hand.html#v=1&amp;hand=7C",
        "https://example.org/a.html#b",
        "mailto:ana@example.org",
        "_images/a.png",
    ]
    assert '<h2 id="more/melds:runs">3. Runs</h2>' in page
    assert 'id="more/melds:c"' in page and "url(#more/melds:c)" in page


def test_answers_are_open_and_only_a_predictions_title_changes():
    dropdown = '<details class="dropdown"><summary>{}</summary><p>Two.</p></details>'
    page = printed(dropdown.format("Show the answer") + dropdown.format("Why?"), "melds", 2).text
    assert (words(page), "<details" in page) == ("AnswerTwo.Why?Two.", False)


def test_exercises_are_numbered_and_solved_only_in_the_key():
    page = on_paper(Exercise("index-hearts"), Exercise("index-ace-and-six"))
    assert re.findall(r"Exercise [\d.]+", page.text) == ["Exercise 2.1", "Exercise 2.2"]
    assert words(page.text).count("Circle your answer.") == 1  # the other takes a number
    assert not re.search("<button|<input|Answer:", page.text)
    assert to_html(exercise_named("index-ace-and-six").draw_key()) in page.key[1]
    assert "Answer: 7" in words(page.key[1])


def test_a_python_task_has_its_starter_and_the_key_a_solution():
    page, task = on_paper(CodeTask("is-set")), task_named("is-set")
    assert task.starter.strip() in words(page.text)
    assert task.solution.strip() in words(page.key[0])


def test_a_showdown_is_told_to_its_end_under_each_rule_set():
    told = words(on_paper(Showdown(KNOCKER, DEFENDER, compare=["pagat", "modern"])).text)
    assert "The defender is left with deadwood 3." in told
    assert "Pagat: Undercut: 12 points" in told and "Modern: Undercut: 27 points" in told


def test_a_page_that_is_only_tools_is_left_out():
    assert on_paper(Drill(), HandBuilder(), Showdown(KNOCKER, DEFENDER, editing=True)).text == ""
    mixed = on_paper(Drill(), HandBuilder("7C 8C 9C")).text
    assert "only on a screen" in mixed and mixed.count('class="gin-card') == 3
