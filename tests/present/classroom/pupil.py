"""Answers questions through a presenter's view."""

import json
from dataclasses import replace
from itertools import combinations

from ginlib.course.exercises.answers import Answer


def _press(driver, *action):
    (button,) = [
        b
        for b in driver.find("button")
        if json.loads(b.attributes.get("data-do", "0")) == [*action]
    ]
    driver.use(button)


def give(driver, answer):
    form = driver.presenter.sitting().exercise.form
    if not form.answered_with_cards:
        if answer.choice:
            _press(driver, "choose", answer.choice)
        if answer.numbers:
            driver.submit(
                **dict(zip(("number", "number2"), map(str, answer.numbers), strict=False))
            )
        return driver
    while grouped := [b for b in driver.find("button") if _is_grouped(b)]:
        driver.use(grouped[0])
    if form.tap != "one":
        for card in driver.find("button", aria_pressed="true"):
            driver.use(card)
    for meld in answer.melds:
        driver.tap(str(meld)).press("Group")
    driver.tap(str(answer.cards))
    if answer.choice:
        _press(driver, "choose", answer.choice)
    _press(driver, "check" if answer.cards or answer.melds else "nothing")
    return driver


def _is_grouped(button):
    return "data-card" in button.attributes and "aria-pressed" not in button.attributes


def wrong_answers(exercise):
    """Of every shape that the form offers."""
    form, right = exercise.form, exercise.solution
    if form.answered_with_cards:
        sizes = (1,) if form.tap == "one" else (1, 2, len(form.cards))
        picks = [cards for size in sizes for cards in combinations(form.cards, size)]
        grouping = form.tap == "groups"
        tried = [Answer.grouping([p]) if grouping else Answer.tapping(p) for p in picks]
        tried = [replace(each, choice=key) for each in tried for key in form.choices or [""]]
        tried += [Answer()] if form.nothing else []
    else:
        totals = [tuple(max(0, n + off) for n in right.numbers) for off in (1, -1, 0, 40)]
        tried = [
            Answer(choice=key, numbers=each) for key in form.choices or [""] for each in totals
        ]
    return [answer for answer in dict.fromkeys(tried) if not exercise.is_right(answer)]


def answer_rightly(driver):
    return give(driver, driver.presenter.sitting().exercise.solution)


def answer_wrongly(driver):
    return give(driver, wrong_answers(driver.presenter.sitting().exercise)[0])
