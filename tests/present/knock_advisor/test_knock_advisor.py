import pytest

from ginlib import GinError, Rules
from ginlib.present.core.presenter import Host, do
from tests.present.driver import Driver, text_of

MELDS = "4H 5H 6H 9S 9C 9D TC JC QC"


def key_of(advisor, label):
    return next(n.attributes["value"] for n in advisor.find("option") if text_of(n) == label)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"cards": f"{MELDS} AD KS", "stock": "28"}, "knock on 1 is undercut is under 5%"),
        ({"cards": f"{MELDS} ace of diamonds", "stock": " ２８ "}, "knock on 1 is undercut"),
        ({"cards": f"{MELDS} KD", "stock": "14"}, "Play on."),
        ({"cards": f"{MELDS} KC 2S"}, "go gin, discarding [2 of spades]"),
        ({"cards": "4H 5H 7H 9S 9C 9D TC JC QC AD KS"}, "deadwood 17 is over the limit of 10"),
        ({"cards": f"{MELDS} KD 2S", "taken": "KD"}, "knock on 10"),
        ({"cards": "7C 8C"}, "That is 2 cards"),
        ({"stock": ""}, "A guess will do"),
        ({"stock": "many"}, '"many" is not a whole number'),
        ({"stock": "40"}, "from 2 to 31"),
        ({"opponent_took": "4H"}, "twice"),
        ({"own_score": "100"}, "from 0 to 99"),
        ({"rules": "gra"}, "Say which card"),
        ({"rules": "gra", "upcard": "2S"}, "over the limit of 2"),
    ],
)
def test_the_knock_advisor_reads_a_typed_position(typed, said):
    assert said in Driver("knock-advisor").submit(**typed).status


def test_the_knock_advisor_refuses_to_open_on_an_impossible_position():
    with pytest.raises(GinError, match="twice"):
        Driver("knock-advisor", cards=f"{MELDS} 4H")


def test_a_knock_that_all_but_wins_the_game_is_advised_without_figures_about_points():
    advisor = Driver("knock-advisor")
    advisor.submit(cards=f"{MELDS} AD KS", own_score="99", opponent_score="95")
    assert advisor.status.startswith("The coach would knock, discarding [king of spades].")
    assert "wins the game if the opponent is left with deadwood 2 or more" in advisor.status
    assert "Points to expect" not in advisor.text


def test_a_refusal_names_and_marks_its_field_in_the_form_and_the_old_advice_goes():
    advisor = Driver("knock-advisor").submit(pile="7C 1X")
    assert advisor.status.startswith("Your discards in the pile: ")
    assert [n.attributes["name"] for n in advisor.find(aria_invalid="true")] == ["pile"]
    assert advisor.find("form")[0].children[-1].attributes["role"] == "status"
    assert not advisor.find("table")
    assert not advisor.submit(pile="7C").find(aria_invalid="true")
    assert advisor.find("table")


def test_advice_is_shown_only_while_the_form_holds_its_position():
    advisor = Driver("knock-advisor")
    before = advisor.text
    assert "when you are ready" in advisor.type(stock="4").status
    assert not advisor.find("table")
    assert advisor.type(stock="20").text == before


def test_house_rules_are_offered_as_soon_as_they_are_agreed():
    host = Host()
    advisor = Driver("knock-advisor", host)
    card = Driver("house-rules", host)
    card.use(card.find("select", data_do=do("choose", "knock_limit"))[0], "5")
    assert "over the limit of 5" in advisor.submit(rules=key_of(advisor, "House rules")).status


def test_rules_of_ones_own_stay_on_the_menu():
    advisor = Driver("knock-advisor", rules=Rules(knock_limit=3))
    advisor.submit(rules="modern")
    assert "limit of 3" in advisor.submit(rules=key_of(advisor, "House rules")).status


def test_a_position_outlives_a_reload_whether_it_was_sent_or_is_half_typed():
    advisor = Driver("knock-advisor").submit(cards=f"{MELDS} AD KS", rules="modern", pile="2C")
    assert Driver("knock-advisor", advisor.host).text == advisor.text
    again = Driver("knock-advisor", advisor.type(cards="4H 5").host)
    assert again.find("input", name="cards", value="4H 5", aria_invalid="false")
    assert "when you are ready" in again.status
    assert again.press("Back to the example").status == Driver("knock-advisor").status
    assert again.press("Back to what you typed").find("input", name="cards", value="4H 5")
