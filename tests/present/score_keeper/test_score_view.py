from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ginlib import PRESETS, ScoreSheet
from ginlib.present.score_keeper.sheet import ScoreFigure, score_view, standing
from ginlib.text.markup import walk
from tests.present.driver import text_of

NAMES = ("Ana", "Ben")


def sheet_of(rules, deals, outcome="knock"):
    sheet = ScoreSheet(rules)
    for deal in deals.split():
        sheet = sheet.record("AB".index(deal[0]), int(deal[1:]), outcome)
    return sheet


def tables(sheet):
    return [
        [[text_of(cell).strip() for cell in row.children] for row in walk(table) if row.tag == "tr"]
        for table in walk(score_view(sheet, NAMES))
        if table.tag == "table"
    ]


def test_a_finished_game_shows_running_totals_and_the_arithmetic_of_its_bonuses():
    sheet = sheet_of("pagat", "A30 B12").record(None, 0, "void").record(0, 75, "gin")
    assert tables(sheet) == [
        [
            ["Deal", "Ana", "Ben"],
            ["1 Knock", "+30 30", ""],
            ["2 Knock", "", "+12 12"],
            ["3 Void", "", ""],
            ["4 Gin", "+75 105", ""],
            ["Points", "105", "12"],
        ],
        [
            ["", "Ana", "Ben"],
            ["From the deals", "105", "12"],
            ["Boxes: deals won", "2 × 20 = 40", "1 × 20 = 20"],
            ["Game bonus", "100", "0"],
            ["Total", "245", "32"],
        ],
    ]


def test_hollywood_has_three_columns_for_each_player():
    sheet = sheet_of("hollywood", "A18 B12 A25 B30 A15 A22 B20")
    (rows,) = tables(sheet)
    assert rows[4] == ["3 Knock +25", "43", "25", "", "", "", ""]
    assert rows[-1] == ["Points", "80", "62", "37", "62", "50", "20"]
    assert str(standing(sheet, NAMES)[1]) == "Game 2: Ana 62, Ben 50."


def test_hollywood_announces_each_game_and_that_games_won_decide():
    def said(deals):
        return " ".join(map(str, standing(sheet_of("hollywood", deals), NAMES)))

    assert said("B1 A100").startswith("Game 1 is over. Winner: Ana. Game 2: Ana 0, Ben 0.")
    assert said("B1 A100").endswith("Games won decide, not points: Ana 1, Ben 0.")
    narrow_win = "B30 B30 B30 A1 A99 A1 B400"
    totals = sheet_of("hollywood", narrow_win).totals
    assert totals[0] < totals[1]
    assert said(narrow_win).endswith(
        "Game 3 is over. Winner: Ben. Games won decide, not points: Ana 2, Ben 1. "
        "All three games are over. Winner: Ana."
    )


@pytest.mark.parametrize("rules", [*PRESETS.values(), replace(PRESETS["pagat"], extra_boxes=True)])
@given(st.lists(st.tuples(st.sampled_from([0, 0, 1]), st.integers(50, 90)), min_size=9, max_size=9))
def test_every_sum_that_is_shown_adds_up(rules, deals):
    sheet = ScoreSheet(rules)
    for player, points in deals:
        sheet = sheet if sheet.over else sheet.record(player, points, "gin")
    _, *sums = tables(sheet)
    assert sums
    for _, *terms, total in sums:
        for column in (1, 2):
            assert sum(int(term[column].split()[-1]) for term in terms) == int(total[column])


def test_an_assumed_lack_of_a_bonus_is_said():
    assert ["Game bonus (assumed)", "0", "0"] in tables(sheet_of("gra", "A100"))[1]


def test_a_figure_carries_its_styles_and_keeps_names_as_text():
    html = ScoreFigure(sheet_of("pagat", "A5"), ["<b>", "B"])._repr_html_()
    assert ".gin-score" in html
    assert "&lt;b&gt;" in html
