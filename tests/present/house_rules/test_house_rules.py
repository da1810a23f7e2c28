import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from ginlib import PRESETS, SOURCES, Rules
from ginlib.course.house_rules import agreed_rules
from ginlib.present.core import links
from ginlib.present.core.presenter import Host, do
from ginlib.present.house_rules import presenter as house_rules
from ginlib.present.house_rules import view as rules_card
from ginlib.rules.fields import FIELDS
from ginlib.storage.store import FolderStore
from tests.present.driver import Driver, text_of

DATA = Path(__file__).parents[2] / "data"  # as the first release wrote them: they must always open


class Card(Driver):
    def __init__(self, host=None):
        super().__init__("house-rules", host)

    def answer(self, field, words):
        if typed := self.find("input", name=field):
            return self.use(typed[0], words)
        (menu,) = self.find("select", data_do=do("choose", field))
        (option,) = [option for option in menu.children if text_of(option) == words]
        return self.use(menu, option.attributes["value"])

    @property
    def card(self):
        return " ".join(text_of(self.find(class_="gin-rules-card")[0]).split())

    @property
    def link(self):
        return dict(parse_qsl(self.press("Copy link").effects[0]["text"].partition("#")[2]))


def test_every_rule_is_asked_about_once_and_is_on_the_card():
    card = Card().choose("Oklahoma")
    card.use(card.find("select", data_do=do("big_gin"))[0], "yes")
    for name, field in FIELDS.items():
        assert card.text.count(str(field.question)) == 1
        assert str(field.label) in card.card or name == "upcard_sets_limit"


def test_a_tie_that_scores_nothing_reaches_the_card_and_its_link():
    card = Card().answer("tie_undercuts", "Nobody scores")
    assert "Equal deadwood Nobody scores" in card.card
    assert "We assume that a tie counts like a void deal" in card.card
    assert agreed_rules(card.host.store) == Rules(tie_undercuts=False)
    assert Card(Host(link=card.link)).card == card.card


def test_answers_reach_the_card_the_links_and_the_next_visit():
    card = Card().choose("Modern").answer("gin_bonus", " 30 ").answer("knock_limit", "7 or less")
    assert "House rules" in card.card
    assert "Gin bonus 30 points" in Card(card.host).card
    code = links.write_rules(replace(PRESETS["modern"], gin_bonus=30, knock_limit=7))
    assert [a.attributes["href"] for a in card.find("a")] == [
        f"score-sheet.html#v=1&rules={code}",
        f"play.html#v=1&rules={code}",
    ]
    assert Card(Host(link=card.link)).card == card.card


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_shows_just_its_assumed_values_as_assumed(name):
    card = Card().choose(str(house_rules.TITLES[name]))
    assumed = [
        field
        for field, source in SOURCES[name].items()
        if source.assumed and rules_card.applies(PRESETS[name], field)
    ]
    assert card.card.count("(assumed)") == card.text.count("Assumed. ") == len(assumed)


def test_an_assumed_value_stays_marked_until_it_is_itself_changed():
    card = Card().choose("GRA").answer("gin_bonus", "20")
    for shown in (card.card, Card(Host(link=card.link)).card):
        assert "Gin bonus 20 points Undercut bonus 25 points (assumed)" in shown
        assert "we do not know what it is" in shown


@pytest.mark.parametrize("typed", ["", "lots", "-5", "2.5", "1001", "9" * 5000])
def test_a_number_that_cannot_be_used_is_refused_beside_its_field(typed):
    card = Card().answer("gin_bonus", typed)
    assert card.text.count("cannot be used") == 1
    card.answer("target", "150")
    assert "so the card still says: 20 points" in card.text
    assert "cannot be used" not in card.answer("gin_bonus", "25").text


def test_answers_that_contradict_each_other_are_refused():
    card = (
        Card().choose("Oklahoma").answer("eleven_card_deal", "11 to the non-dealer, and no upcard")
    )
    assert "Choose one or the other" in card.status
    assert card.card.startswith("Oklahoma")


def test_neither_a_link_nor_a_preset_loses_the_players_own_answers():
    own = Card().answer("target", "250")
    linked = Card(replace(own.host, link=Card().choose("Straight").link))
    assert "Gin only" in linked.card
    assert "250" in own.card
    assert "250" in linked.answer("gin_bonus", "5").press("Back to my earlier").card
    assert "250" in own.choose("GRA").choose("Modern").press("Back to my earlier").card


def test_replaced_answers_can_be_brought_back_after_a_reload_and_so_can_their_successors():
    card = Card().answer("target", "250").choose("GRA").answer("target", "300")
    assert "250" in Card(card.host).press("Back to my earlier").card
    assert "300" in Card(card.host).press("Back to my earlier").card


@pytest.mark.parametrize(
    "choice",
    [
        lambda card: card.answer("gin_bonus", "5"),
        lambda card: card.choose("GRA"),
        lambda card: card.press("Back to my earlier"),
    ],
)
def test_a_later_choice_takes_the_link_out_of_the_address(choice):
    own = Card().answer("target", "250")
    linked = Card(replace(own.host, link=Card().choose("Straight").link))
    assert not linked.effects
    assert {"kind": "forget link"} in choice(linked).effects


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        ('{"version": 1, "ru', "is damaged"),
        ('{"version": 1, "start": "pagat", "rules": [1]}', "is damaged"),
        ('{"version": 2, "start": "pagat", "rules": {}}', "newer edition"),
    ],
)
def test_answers_that_cannot_be_read_are_reported_and_never_overwritten(stored, said):
    host = Host()
    host.store.write("house-rules", stored)
    assert agreed_rules(host.store) is None
    assert said in Card(host).answer("target", "50").text
    assert host.store.read("house-rules") == stored
    assert agreed_rules(host.store) == Rules(target=50)


def test_a_device_that_saves_nothing_says_how_to_keep_the_answers():
    card = Card()
    card.host.store.trouble = "Storage is full."
    assert "not saving your answers. Copy the link" in card.answer("target", "50").text


def test_version_1_answers_open_whole():
    saved = (DATA / "house-rules/version-1.json").read_text("utf-8")
    host = Host()
    host.store.write("house-rules", saved)
    assert agreed_rules(host.store).values() == json.loads(saved)["rules"]
    assert "Gin bonus 25 points (assumed) Undercut bonus 15 points Equal" in Card(host).card
    Card(host).answer("undercut_bonus", "16").answer("undercut_bonus", "15")
    assert host.store.read("house-rules") == saved.strip()


def test_version_1_links_open_whole():
    samples = json.loads((DATA / "rules-links/version-1.json").read_text("utf-8"))
    for link, values in samples.items():
        host = Host(link=dict(parse_qsl(link.partition("#")[2])))
        rules = links.read_rules(links.linked(host, "rules")["rules"])
        assert list(rules.values().items()) == list(values.items())  # the order is the format
        assert links.write_rules(rules) == host.link["rules"]


def test_changed_answers_can_go_back_to_their_own_preset():
    card = Card().answer("target", "250")
    assert text_of(card.find("option", value="")[0]) == "Pagat, with changes"
    assert card.choose("Pagat").card == Card().card
    assert "with changes" not in card.text


def test_a_link_is_called_copied_only_once_the_browser_has_taken_it():
    card = Card()
    assert "Link copied" in card.press("Copy link").status
    card.clipboard_works = False
    assert "Link copied" not in card.press("Copy link").status
    assert "house-rules.html#v=1" in card.status


def test_an_unpublished_notebook_gives_python_that_opens_the_same_rules(tmp_path):
    card = Card(Host(FolderStore(tmp_path))).choose("Modern").answer("big_gin_bonus", "50")
    assert not card.find("a")
    names = {}
    exec(text_of(card.find("pre")[0]), names)
    assert names["rules"] == replace(PRESETS["modern"], big_gin_bonus=50)
