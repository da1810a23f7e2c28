"""Each reply in the built pages, as the page's script finds it, against a presenter's own.

The build reaches a state by copying, and asks one state for a whole situation. Here every presenter
is new and gets every message. Node runs the script, so no browser is needed.
"""

import json
import random
import re
import subprocess
from collections import deque
from pathlib import Path

import pytest

from ginlib.course.exercises.files import chapters, exercise_named, ids_in
from ginlib.course.exercises.likely import likely_answers
from ginlib.languages.language import language_named, speaking
from ginlib.present.core.early import ANY_TEXT, Likely
from ginlib.present.core.presenter import Host, open_presenter
from ginlib.site.early.replies import SITE
from ginlib.site.early.trees import pressed_in
from ginlib.text.markup import walk

SCRIPT = Path(__file__).with_name("early_replies.mjs")
TYPED = {"number": "1x", "number2": "", "number3": "3", "number4": ""}
EXERCISES = [id for chapter in chapters() for id in ids_in(chapter)]


def pages_of(folder):
    for path in sorted(folder.glob("*.html")):
        if found := re.search(r'id="early-replies">(.*?)</script>', path.read_text("utf-8")):
            yield json.loads(found[1])


def after(widget, messages=()):
    name, props = widget.split(" ", 1)
    presenter = open_presenter(name, json.loads(props), Host(site_url=SITE))
    for message in messages:
        presenter.take_effects()
        presenter.act(message)
    return presenter


def messages_for(foreseen, on):
    """What a reader sends to do this, while these controls are on."""
    if isinstance(foreseen, str):
        return [{"do": json.loads(foreseen)}]
    off = [each for each in on if each not in (*foreseen.pressed, *foreseen.ignoring)]
    taps = [*foreseen.after, *off, *(each for each in foreseen.pressed if each not in on)]
    if foreseen.after and not foreseen.action:  # there and back
        taps += foreseen.after
    messages = [{"do": json.loads(each)} for each in taps]
    if foreseen.input is ANY_TEXT:
        return [{"do": json.loads(foreseen.action), "input": TYPED, "typing": True}]
    if foreseen.action:
        typed = {} if foreseen.input is None else {"input": foreseen.input}
        messages.append({"do": json.loads(foreseen.action), **typed})
    return messages


def selection_in(view, foreseen):
    """Without the switches, such as a showdown's step, that are on by themselves."""
    toggles = {tap for each in foreseen if isinstance(each, Likely) for tap in each.pressed}
    return [tap for tap in pressed_in(view, []) if tap in toggles]


def every_foreseen(widget):
    """The shortest walk to each reply, with that reply."""
    paths, asked = deque([[]]), set()
    while paths:
        start = after(widget, path := paths.popleft())
        situation = start.situation()
        situation = json.dumps(start.view()) if situation is None else situation
        if situation in asked or not (foreseen := list(start.foresee())):
            continue
        asked.add(situation)
        on = selection_in(start.view(), foreseen)
        for each in foreseen:
            if more := messages_for(each, on):
                presenter = after(widget, messages := path + more)
                yield messages, [presenter.reply()]
                moves = isinstance(each, str) or each.action
                if moves and not presenter.problem and presenter.situation() not in asked:
                    paths.append(messages)


def wandering(widget, seed):
    """Foreseen messages in any order that the view allows: a hint after a verdict, and so on."""
    chance, presenter, known = random.Random(seed), after(widget), {}
    messages, replies = [], [presenter.reply()]
    while len(messages) < 12:
        situation, view = presenter.situation(), replies[-1]["view"]
        foreseen = known[situation] = list(presenter.foresee()) or known.get(situation, [])
        offered = {n.attributes.get(a) for n in walk(view) for a in ("data-do", "data-typing")}
        by_action = {}
        for each in foreseen:
            if isinstance(each, Likely) and each.after:
                each = each.action
            if (action := getattr(each, "action", each)) in offered or (each and not action):
                by_action.setdefault(action, []).append(each)
        if not by_action:
            break
        each = chance.choice(chance.choice(list(by_action.values())))
        more = messages_for(each, selection_in(view, foreseen))
        if getattr(each, "ignoring", None) and chance.random() < 0.5:
            more.insert(0, {"do": json.loads(chance.choice(each.ignoring))})
        for message in more:
            presenter.act(message)
            messages.append(message)
            replies.append(presenter.reply())
    return messages, replies[1:]


def compared(page, walks):
    """Each early reply with Python's, and what led to it."""
    asked = [(widget, messages, len(replies)) for widget, messages, replies in walks]
    given = json.dumps({"page": page, "walks": asked})
    done = subprocess.run(["node", SCRIPT], input=given, capture_output=True, encoding="utf-8")
    assert not done.returncode, done.stderr
    for (widget, messages, replies), found in zip(walks, json.loads(done.stdout), strict=True):
        for place, early in enumerate(found):
            way = widget, messages[: len(messages) - len(found) + place + 1]
            yield early, json.loads(json.dumps(replies[place])), way


def foreseeing(page):
    return [widget for widget, known in page["widgets"].items() if "situations" in known]


@pytest.mark.parametrize("code", ["en", "sr"])
def test_each_foreseen_message_gets_the_reply_that_python_gives(site_folder, code):
    language, seen = language_named(code), set()
    with speaking(language):
        for page in pages_of(site_folder / language.folder):
            widgets = [widget for widget in foreseeing(page) if widget not in seen]
            seen.update(widgets)
            walks = [(widget, *each) for widget in widgets for each in every_foreseen(widget)]
            for early, python, way in compared(page, walks):
                assert early == python, way
    assert {f'exercise {{"id":"{id}"}}' for id in EXERCISES} <= seen
    assert {"hand-builder", "showdown", "guided-deal"} <= {widget.split()[0] for widget in seen}


def test_in_any_order_a_reply_is_pythons_or_there_is_none(site_folder):
    answered = []
    for page in pages_of(site_folder):
        walks = [
            (each, *wandering(each, f"{n}{each}")) for each in foreseeing(page) for n in (1, 2)
        ]
        for early, python, way in compared(page, walks):
            assert early in (python, None), way
            answered.append(early is not None)
    assert sum(answered) > 0.9 * len(answered) > 1000


def test_every_listed_right_answer_and_every_mix_ups_answer_is_foreseen():
    for exercise in map(exercise_named, EXERCISES):
        misled = [
            one for slug in exercise.misconceptions() for one in exercise.misled_answers(slug)
        ]
        assert {*exercise.question.right_answers, *misled} <= {*likely_answers(exercise)}
