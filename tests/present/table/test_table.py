import json
import random
from dataclasses import replace

import pytest

from ginlib import PRESETS, Deal, Match, Rules, bot, parse_cards
from ginlib.course.progress.journal import journal_of
from ginlib.course.table.game import Game
from ginlib.play.autoplay import play_deal
from ginlib.present.core import links
from ginlib.present.core.presenter import Host, prerender
from ginlib.present.table.hand import LONGEST_ROW
from ginlib.rules.cards import Cards
from ginlib.rules.shuffle import shuffled_deck
from ginlib.text.markup import walk
from tests.present.table.at_table import HAND, OTHER, Seat, stacked

KINDS = ("play", "hint", "cards", "panel")
HOUSE = Rules(eleven_card_deal=True, big_gin_bonus=50, fiftieth_card=True, target=60)


@pytest.mark.parametrize("rules", [*PRESETS.values(), HOUSE], ids=[*PRESETS, "house"])
def test_every_rule_set_plays_by_taps_to_the_engines_score(rules):
    table = Seat.dealt(Deal.shuffled(replace(rules, target=30), seed=3))
    while not table.finish_deal().match.over:
        table.press("Next deal")
    totals = table.match.sheet.totals
    winner = table.match.sheet.winner
    assert f"Final score: {totals[winner]} to {totals[1 - winner]}." in table.status
    assert "Total" in table.press("Final score").text


def test_the_first_screen_starts_the_game_that_was_chosen():
    table = Seat().choose("Oklahoma").choose("One deal").press("Two people").press("Deal the")
    game = table.presenter.game
    assert (game.match.rules, game.one_deal, game.two_people) == (PRESETS["oklahoma"], True, True)
    assert prerender("table", {}) == prerender("table", {})


def test_an_illegal_tap_names_the_rule_and_changes_nothing():
    table = Seat.dealt()
    assert "nobody draws from the stock" in table.use(table.find(data_key="stock")[0]).status
    assert "begins with the offer" in table.tap("KS").status
    assert "just taken" in table.tap("6H").tap("6H").status
    assert "leaves 22" in table.tap("4H").press("Knock").status
    assert "already hold 11" in table.use(table.find(data_key="stock")[0]).status
    assert len(table.match.deal.moves) == 1
    assert "other player's turn" in table.tap("KS").press("Discard").press("Draw").status


def test_knock_with_no_card_says_why_no_discard_would_do():
    table = Seat.dealt(stacked(upcard="8S")).press("Take").press("Knock")
    assert "needs deadwood of 10 or less" in table.status
    assert "First tap the card" in Seat.dealt().press("Take").press("Knock").status


def test_the_computers_turn_is_told_in_words_without_the_card_that_it_drew():
    table = Seat.dealt(stacked(dealer=OTHER.replace("QD", "KD"), top="AS")).press("Take")
    table.tap("AD").press("Discard").wait()
    assert "Steady takes [ace of diamonds] and discards [king of diamonds]." in table.status
    table = Seat.dealt(stacked(dealer=OTHER.replace("QD", "KD"), top="AS")).press("Take")
    table.tap("KS").press("Discard").wait()
    assert "Steady draws from the stock and discards" in table.status
    assert "ace of spades" not in table.text


def test_a_knock_can_be_taken_back_meld_by_meld():
    table = Seat.dealt().press("Take").tap("KS").press("Knock").tap("4H 5H 6H").press("Meld")
    assert "Lay out more melds" in table.press("Done").status
    table.press("Undo").press("Undo knock")
    assert [str(move) for move in table.match.deal.moves] == ["take"]
    assert "KS" in table.hand


def test_the_defender_melds_and_lays_off_by_taps():
    table = Seat.dealt(dealer=0).wait()
    assert "Steady knocks with deadwood 1" in table.status
    assert "fits none" in table.tap("8H").press("Lay off").status
    table.tap("8H 7H").use(table.find(data_key="meld-0")[0]).tap("8H").press("Lay off")
    table.tap("QH QS QD").press("Meld").tap("2D 3D 4D").press("Meld").press("Done")
    assert "Steady wins the deal and scores 7 points" in table.status


def test_done_warns_of_a_missed_layoff_and_the_showdown_is_honest_about_it():
    table = Seat.dealt(dealer=0).wait().tap("QH QS QD").press("Meld").press("Done")
    assert "leaves deadwood 32, and you could get down to 8" in table.status
    assert "could get down to 8" in table.press("Done").press("Done").status
    assert "You are left with deadwood 32." in table.press("Finish anyway").status
    assert table.text.partition("YouDefenderDeadwood 32")[2].startswith(" [queen of spades]")
    assert "Run" not in table.text.partition("YouDefender")[2]
    assert "would have left 8" in table.status
    assert "No layoff would" not in table.status
    assert table.match.deal.result.points == 31


def test_big_gin_needs_no_discard():
    deal = stacked("modern", "4H 5H 9S 9C 9D TC JC QC KC 3H")
    table = Seat.dealt(deal).press("Take").press("Big gin").press("Do it for me").finish_deal()
    assert "You win the deal and score 54 points" in table.status


def test_a_hand_is_sorted_or_arranged_by_taps_and_stays_so():
    table = Seat.dealt().press("Sort")
    assert table.press("By suit").hand == "9S KS 4H 5H 9C TC JC QC AD 9D"
    assert table.press("By rank").hand == "AD 4H 5H 9S 9C 9D TC JC QC KS"
    assert table.tap("KS AD 4H 5H").hand == "KS AD 5H 4H 9S 9C 9D TC JC QC"
    assert Seat(table.host).press("Take").hand == "KS AD 5H 4H 9S 9C 9D TC JC QC 6H"


@pytest.mark.parametrize(
    "hand", ["AH 2H 3H 4H 5H 7H 8H 9H TH JH", "AS AC AD 2H 3H 4H 5H 7H 8H 9H", HAND]
)
def test_no_row_of_a_hand_is_too_long_for_a_phone(hand):
    table = Seat.dealt(stacked(first=hand, dealer="2S 3S 4S 5S 6S 2C 3C 4C 5C 6C", top=""))
    rows = table.press("Take").find(class_="gin-felt-row")
    sizes = [sum("data-card" in node.attributes for node in walk(row)) for row in rows]
    assert sum(sizes) == 11
    assert max(sizes) <= LONGEST_ROW


def test_two_people_never_see_each_others_hand():
    table = Seat.dealt(opponent="person", names=("Ana", "<b>Ben"))
    assert (table.hand, table.status) == ("", "<b>Ben deals. Pass the device to Ana.")
    assert "Pass the device" in table.tap("6H").status
    table.press("I am Ana").press("Take").tap("KS").press("Discard")
    assert table.hand == ""
    assert table.effects == [{"kind": "focus", "key": "own"}]
    assert "Ana takes [6 of hearts] and discards [king of spades]." in table.status
    assert set(table.press("I am <b>Ben").hand.split()) == set(OTHER.split())
    assert Seat(table.host).hand == ""
    assert "scores" in table.finish_deal().status


def with_hidden_cards_swapped(match, player):
    """Another match that this player could not tell from the first."""
    deal, view = match.deal, match.view(player)
    hidden = view.unseen
    swap = dict(zip(hidden, [c for c in shuffled_deck(9) if c in hidden], strict=True))
    first, dealer, upcard, stock = (
        Cards(swap.get(card, card) for card in part) if isinstance(part, Cards) else part
        for part in deal.dealt
    )
    other = Deal.from_cards(first, dealer, upcard, stock, deal.rules)
    for move in deal.moves:
        other = other.play(move)
    assert other.stock != deal.stock
    return Match.start(match.rules, "another seed", first_dealer=match.dealer, deal=other)


def everything_shown(game):
    """Each view model that a player can call up without making a move."""
    table = Seat()
    table.presenter.saved.begin(game)
    shown = [table.presenter.reply()]
    labels = ["I am"] * game.two_people + ["Sort", "Done", "Menu", "Step", "Next", "Close"]
    for label in labels + ["Hint"] * any(b.children == ("Hint",) for b in table.find("button")):
        shown.append(table.press(label).presenter.reply())
    return json.dumps(shown)


@pytest.mark.parametrize("opponent", ["simple", "person"])
def test_no_view_changes_when_the_hidden_cards_and_the_seed_do(opponent):
    table, checked = Seat.dealt(Deal.shuffled("pagat", seed=5), opponent=opponent), 0
    while table.match.deal.knocker is None:
        player = table.match.to_move if opponent == "person" else 0
        twins = table.match, with_hidden_cards_swapped(table.match, player)
        first, second = (everything_shown(Game(match, opponent)) for match in twins)
        assert first == second
        checked += 1
        due = [node for node in table.find() if "data-after" in node.attributes]
        table.use(due[0]) if due else table.move()
    assert checked > 10


def test_a_game_survives_a_reload_even_in_the_middle_of_a_knock():
    table = Seat.dealt().press("Take").tap("KS").press("Knock").tap("4H 5H 6H").press("Meld")
    assert Seat(table.host).presenter.view() == table.presenter.view()


def test_a_tap_made_before_the_saved_game_was_found_does_not_replace_it():
    start = Seat().find(data_key="action-1")[0]
    table = Seat(Seat.dealt().press("Take").host).use(start)
    assert len(table.match.deal.moves) == 1


def test_a_second_tab_follows_the_game_and_a_stale_tap_makes_no_move():
    one = Seat.dealt()
    two = Seat(one.host)
    stale = two.find(data_key="action-1")[0]
    one.press("Take").tap("KS").press("Discard")
    timer = next(node for node in one.find() if "data-after" in node.attributes)
    assert "another window" in two.use(stale).status
    one.use(timer), two.use(timer), two.use(timer)
    assert len(one.match.deal.moves) == len(two.match.deal.moves) == 3


def test_tables_on_other_pages_and_other_learners_have_their_own_games():
    table = Seat.dealt().press("Take")
    for props in ({"rules": "oklahoma"}, {"save_as": "Another page"}, {"follow_link": True}):
        Seat(table.host, **props).press("Deal the cards")
    journal = journal_of(table.host.store)
    journal.rename("Ana")
    journal.add_learner("Ben")
    table.press("Deal the cards")
    journal.switch(journal.named("Ana").id)
    assert "You take [6 of hearts]" in table.status


def test_a_link_brings_its_rules_but_never_replaces_a_game_under_way():
    def follow(rules, store):
        return Seat(Host(store, link={"v": "1", "rules": rules}), follow_link=True)

    store = Host().store
    assert follow(links.write_rules(HOUSE), store).press("Deal the").match.rules == HOUSE
    asked = follow(links.write_rules(PRESETS["pagat"]), store)
    assert "Link: 100 points. Your game: 60 points." in asked.text
    assert asked.press("Carry on").match.rules == HOUSE
    assert "damaged" in follow("10-n", store).status
    asked = follow(links.write_rules(PRESETS["pagat"]), store).press("New game with")
    assert asked.press("Deal the").match.rules == PRESETS["pagat"]


def saved_record(table):
    return table.press("Menu").press("Save the record").effects[0]["text"].encode()


def test_a_record_is_saved_opened_and_stepped_through():
    record = saved_record(Seat.dealt().finish_deal())
    table = Seat().press("Menu").upload({"game.toml": record})
    assert "start of the record" in table.press("Back").status
    told = [table.press("Next").status for _ in range(4)]
    assert told[0] == "You take [6 of hearts]. Stock: 31. No upcard."
    assert told[1].startswith("You knock.")
    assert "score 7 points" in told[2]
    assert "end of the record" in told[3]
    assert "You 7 Steady 0" in table.press("Resume game").press("Next deal").text


def test_a_bad_record_names_the_wrong_move_and_the_game_stays():
    table = Seat.dealt().press("Take")
    record = saved_record(table).replace(b'"take"', b'"take, discard 6H"')
    assert '"discard 6H" cannot be played' in table.upload({"game.toml": record}).status
    assert "too large" in table.upload({"film.mp4": bytes(1_000_001)}).status
    assert set(parse_cards(table.press("Close").hand)) == set(parse_cards(HAND + " 6H"))


def test_playing_a_deal_again_leaves_the_game_and_its_score_alone():
    table = Seat.dealt().finish_deal().press("Menu").press("Step").press("Play from here")
    table = Seat(table.press("Pass").host)
    assert "Practice" in table.text
    table.finish_deal().press("Back to the game")
    assert "You 7 Steady 0" in table.text


@pytest.mark.parametrize(("name", "taps"), [("table", 400), ("guided-deal", 150)])
def test_any_tap_is_safe_even_one_aimed_at_the_screen_before(name, taps, monkeypatch):
    luck = random.Random(name)
    monkeypatch.setattr("ginlib.present.table.presenter.fresh_seed", lambda: str(luck.random()))
    table, controls, kinds = Seat(name=name), [], set()
    for _ in range(taps):
        before, controls = controls, [n for n in table.find() if "data-do" in n.attributes]
        control = luck.choice(before if before and luck.random() < 0.2 else controls)
        if control.tag == "select":
            table.use(control, luck.choice(control.children).attributes["value"])
        elif control.tag == "form":
            table.use(control, {"name-0": "Ana", "name-1": "Ben"})
        elif control.tag == "input":
            table.use(control, [] if control.attributes["type"] == "file" else "Ana")
        else:
            table.use(control)
        if name == "table" and not table.presenter.showing and luck.random() < 0.05:
            table.presenter.keep(settled_by_bots(table.presenter.game))
        kinds.add(table.find(data_key="felt")[0].attributes["class"].split()[1])
    assert name != "table" or kinds == {f"gin-felt-{kind}" for kind in KINDS}


def settled_by_bots(game):
    deal = play_deal(game.match.deal, [bot("simple")] * 2)
    return replace(game, match=game.match.with_deal(deal))
