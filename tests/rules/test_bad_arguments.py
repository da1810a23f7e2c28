"""Whatever is given to the public rules, it works or a GinError says what is wrong."""

import pytest

from ginlib import (
    PRESETS,
    Card,
    Cards,
    Deal,
    GinError,
    Match,
    Rules,
    ScoreSheet,
    arrange,
    best_discards,
    bot,
    deadwood,
    parse_cards,
    parse_move,
    showdown,
    why_not_meld,
)
from ginlib.play.autoplay import play_deal
from ginlib.rules.referee import why_illegal

KNOCKER, DEFENDER = "2C 3C 4C 9S 9H 9D JH QH KH 5D", "5S 6S 7S 8S TS TC TD 2H 2D AS"
DEAL = Deal.stacked(KNOCKER, DEFENDER, "KS")
MATCH = Match.start("pagat", 1, deal=DEAL)
ENDED = MATCH.with_deal(play_deal(DEAL, [bot("simple")] * 2))
SHEET = ScoreSheet().record(0, 5)
ODD = [None, 5, -9, 1.0, True, "", "x", "7C", b"7C", [], [5], [[]], {1: 2}, Card("7C"), DEAL, len]

# Each function with arguments that it accepts. Every argument in turn is replaced by an odd one.
CALLS = [
    (Card, {"code": "7C"}),
    (Cards, {"cards": "7C 8C"}),
    (Cards("7C 8C").without, {"gone": "7C"}),
    (parse_cards, {"text": "7C"}),
    (parse_move, {"text": "pass"}),
    *((function, {"cards": KNOCKER}) for function in (deadwood, arrange, why_not_meld)),
    (best_discards, {"cards": f"{KNOCKER} KS", "taken": "KS"}),
    (
        showdown,
        {
            "knocker": KNOCKER,
            "defender": DEFENDER,
            "rules": "gra",
            "melds": None,
            "first_upcard": "KS",
        },
    ),
    (Rules, vars(Rules())),
    (Rules.from_values, {"values": {}}),
    (PRESETS["oklahoma"].limit, {"first_upcard": "7C"}),
    (PRESETS["oklahoma"].multiplier, {"first_upcard": "7C"}),
    (Deal.shuffled, {"rules": "pagat", "seed": 1}),
    (Deal.from_cards, DEAL.dealt._asdict() | {"rules": "pagat"}),
    (Deal.stacked, {"first": KNOCKER, "dealer": DEFENDER, "upcard": "KS", "top": "KC"}),
    (DEAL.view, {"seat": 0}),
    (DEAL.play, {"move": "pass", "seat": 0}),
    (ENDED.deal.after, {"count": 1}),
    (why_illegal, {"view": DEAL.view(0), "move": "draw"}),
    (ScoreSheet, {"rules": "pagat"}),
    (SHEET.record, {"player": 0, "points": 5, "outcome": "knock"}),
    (SHEET.corrected, {"index": 0, "player": 0, "points": 5, "outcome": "knock"}),
    (SHEET.without, {"index": 0}),
    (ScoreSheet("modern").record(0, 5).dealer, {"first_dealer": 0}),
    (Match.start, {"rules": "pagat", "seed": 1, "first_dealer": 0, "deal": DEAL}),
    *((method, {"player": 0}) for method in (MATCH.seat_of, MATCH.standing, MATCH.view)),
    (MATCH.player_at, {"seat": 0}),
    (MATCH.play, {"move": "pass", "player": MATCH.to_move}),
    (MATCH.with_deal, {"deal": DEAL}),
    (ENDED.next_deal, {"deal": DEAL}),
    (ENDED.at, {"index": 0, "count": 1}),
    (bot, {"name": "simple", "seed": 1}),
    *((bot(name).choose, {"view": DEAL.view(0)}) for name in ("simple", "expert")),
]


@pytest.mark.parametrize(("function", "good"), CALLS, ids=[call[0].__qualname__ for call in CALLS])
def test_an_odd_argument_works_or_is_refused_in_words(function, good):
    function(**good)
    for name in good:
        for odd in ODD:
            try:
                repr(function(**good | {name: odd}))
            except GinError as error:
                assert str(error).endswith("."), (name, odd)


def test_text_works_wherever_cards_or_moves_go_in():
    assert Cards("7C 8C") == Cards(["7C", Card("8C")]) == parse_cards("7C 8C")
    assert Cards("7C 8C").without("7C") == Cards(Card("8C")) == Cards("8C")
    assert PRESETS["oklahoma"].limit("five of hearts") == 5
    assert why_illegal(DEAL.view(0), "take") is None


def test_an_index_may_count_from_the_end():
    assert ENDED.at(-1, 0).deal == DEAL
    assert ENDED.deal.after(-1).moves == ENDED.deal.moves[:-1]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Cards("7C 8X"), '"8X" is not a card'),
        (lambda: MATCH.at(5, 0), "no deal 5. The deals are 0 to 0"),
        (lambda: bot("simple").choose(None), "not one player's view"),
        (lambda: bot("simple").choose(DEAL), r"deal\.view\(0\)"),
        (lambda: MATCH.player_at(5), "no seat 5"),
        (lambda: SHEET.dealer(5), "no player 5"),
        (lambda: MATCH.with_deal("7C"), "not a deal"),
    ],
)
def test_a_refusal_names_its_cause(call, said):
    with pytest.raises(GinError, match=said):
        call()
