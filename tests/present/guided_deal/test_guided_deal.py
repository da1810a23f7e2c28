import re
from functools import cache
from pathlib import Path

import pytest

from ginlib import Card, deadwood
from ginlib.course.guided_deal import judge
from ginlib.course.guided_deal.played import who_has_played
from ginlib.course.guided_deal.saved import DEAL, game_at
from ginlib.course.progress.journal import journal_of
from ginlib.course.table.game import COMPUTER, YOU
from ginlib.play.bots.simple import Simple
from ginlib.present.core.presenter import Host, do
from ginlib.present.guided_deal import words
from ginlib.rules.cards import Cards
from ginlib.rules.moves import DISCARD, KNOCK, Verb
from ginlib.rules.showdown import Outcome
from ginlib.storage.store import FolderStore
from ginlib.text.drawing import aloud
from tests.present.table.at_table import Seat

RELEASED = Path(__file__).parents[2] / "data/progress/guided-deal-version-1"


def sit(host=None):
    return Seat(host, "guided-deal")


def discard(guide, card):
    return guide.tap(card).press("Discard").wait()


def able_to_knock(first="KH", second="QC"):
    guide = discard(sit().press("Take"), first)
    return discard(guide.press("Draw"), second).press("Take")


def drag(guide, what, to):
    assert guide.find(data_drag=what)
    assert guide.find(data_drop=do("drop", to))
    guide.presenter.act({"do": ["drop", to, what]})
    return guide


@cache
def sensible_play():
    """Every position that the coach lets a learner reach."""
    reached = [game_at(DEAL)]
    for game in reached:
        if (player := game.match.to_move) is None:
            continue
        deal, view = game.match.deal, game.match.view(player)
        moves = [move for move in view.legal_moves() if judge.is_sensible(view, move)]
        assert moves
        moves = [Simple().choose(view)] if player == COMPUTER else moves
        reached.extend(game_at(deal.play(move)) for move in moves)
    return reached


def test_the_cards_are_dealt_in_the_first_view_and_neither_answer_stands_out():
    guide = sit()
    assert set(guide.hand.split()) == {card.code for card in DEAL.hands[0]}
    assert "Does the face-up [9 of hearts] make one?" in guide.status
    assert not [each for each in guide.find() if "gin-main" in each.attributes.get("class", "")]
    assert guide.find("a", href="play.html")


def test_a_knock_wins_and_leads_on_to_a_game():
    guide = able_to_knock()
    assert not who_has_played(guide.host.store)
    guide.tap("JS").press("Knock")
    assert "lay off cards that fit your melds: [7 of hearts]" in guide.status
    assert "score 15 points" in guide.status  # 5 + 6 + 8 against 4
    assert guide.find("a", href="play.html", class_="gin-button gin-main")
    assert "Take it, or pass" in guide.press("Play it again").status
    assert who_has_played(guide.host.store) == {journal_of(guide.host.store).read().current.id}


def test_playing_on_leads_to_gin():
    guide = discard(able_to_knock(), "JS").press("Draw")
    assert "Gin" in guide.tap("4D").press("Discard").status
    assert "score 46 points" in guide.tap("4D").press("Gin").status  # 20, and 5 + 6 + 7 + 8


def test_every_sensible_way_wins_by_a_knock_or_by_gin():
    ends = [game.match for game in sensible_play() if game.over]
    assert len(ends) == 4 * 3 * 2 + 18  # each loose card each time; or a knock at its best
    assert {end.deal.result.outcome for end in ends} == {Outcome.KNOCK, Outcome.GIN}
    assert {end.player_at(end.deal.result.winner) for end in ends} == {YOU}


def test_what_the_coach_says_of_a_selected_card_is_true_and_its_advice_is_accepted():
    for game in sensible_play():
        view = game.match.view(YOU)
        cards = [move.card for move in view.legal_moves() if move.verb is Verb.DISCARD]
        left = {card: deadwood(view.hand.without([card])) for card in cards}
        for card in cards:
            said = aloud(words.lines(game, view, Cards([card])))
            numbers = [int(each) for each in re.findall(r"(?:deadwood is|would be) (\d+)", said)]
            assert numbers == list(dict.fromkeys([left[card], min(left.values())]))
            assert ("Discard" in said) == judge.is_sensible(view, DISCARD[card])
            assert bool(re.search("Press (Knock|Gin)", said)) == judge.is_sensible(
                view, KNOCK[card]
            )


@pytest.mark.parametrize(
    ("card", "verdict"),
    [
        *((card, "Good: your deadwood is now 24") for card in ("JS", "QC", "KH")),
        ("4D", "That works: your deadwood is now 30"),
    ],
)
def test_any_loose_card_may_go_and_a_low_one_gets_a_tip(card, verdict):
    status = sit().press("Take").tap(card).press("Discard").status
    assert status.startswith(verdict)
    assert ("would have left 24" in status) == (card == "4D")


def test_a_poor_move_is_held_back_but_never_called_illegal():
    def refusal(guide, label):
        before = guide.match
        status = guide.press(label).status
        assert guide.match == before
        assert status.startswith("That is allowed, but")
        return status

    assert "you would have the meld" in refusal(guide := sit(), "Pass")
    assert "would be 34, and you can get down to 24" in refusal(
        guide.press("Take").tap("3H"), "Discard"
    )
    assert "makes no meld" in refusal(discard(guide, "KH"), "Take")
    assert "you would have the meld" in refusal(discard(guide.press("Draw"), "QC"), "Draw")
    assert "leaves deadwood 10" in refusal(guide.press("Take").tap("4D"), "Knock")


def test_an_illegal_move_is_explained_and_knock_waits_until_it_is_allowed():
    guide = sit()
    assert "offered to both players" in guide.use(guide.find(data_key="stock")[0]).status
    assert "Your own cards can wait" in guide.tap("KH").status
    assert "just taken" in guide.press("Take").tap("9H").status
    assert not guide.find(data_do=do("knock"))


def test_the_deal_can_be_played_by_dragging():
    guide = drag(drag(sit(), "take", "hand"), "KH", "discards").wait()
    drag(drag(guide, "draw", "hand"), "4D", "discards").wait()
    assert "score 9 points" in drag(drag(guide, "take", "hand"), "QC", "knock").status


def test_a_notebook_with_no_book_beside_it_offers_no_dead_link(tmp_path):
    assert "I know the game" not in sit(Host(FolderStore(tmp_path / "progress"))).text


def test_a_reload_keeps_the_place_at_every_step():
    guide = sit()
    while not guide.presenter.game.over:
        guide.move().wait()
        assert sit(guide.host).presenter.view() == guide.presenter.view()


def test_each_learner_has_their_own_place():
    guide = sit().press("Take")
    journal = journal_of(guide.host.store)
    journal.rename("Ana")
    journal.add_learner("Ben")
    assert "Take it, or pass" in guide.status
    assert "Ben" in guide.text
    journal.switch(journal.named("Ana").id)
    assert "is a set" in guide.status


def test_a_damaged_place_is_reported_and_left_alone():
    host = sit().press("Take").host
    (key,) = host.store.keys("draft.")
    host.store.write(key, spoilt := host.store.read(key).replace("take", "draw"))
    assert "damaged" in sit(host).press("Take").text
    assert host.store.read(key) == spoilt
    assert "is a set" in sit(host).status


@pytest.mark.parametrize(("sample", "moves"), [("passed", 2), ("about-to-knock", 11), ("over", 20)])
def test_a_deal_that_a_release_stored_is_played_to_its_end_and_then_gives_way(sample, moves):
    host, key = Host(), "draft.first.guided-deal"
    host.store.write(key, stored := (RELEASED / f"{sample}.json").read_text())
    guide = sit(host)
    assert len(guide.match.deal.moves) == moves
    assert Card("9C") in guide.match.view(YOU).hand
    while not guide.wait().presenter.game.over:
        guide.move()
        assert not guide.presenter.problem
    assert (
        "Does the face-up [9 of hearts] make one?" in sit(guide.press("Play it again").host).status
    )
    assert host.store.read(key) == stored
