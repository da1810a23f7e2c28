from urllib.parse import unquote
from xml.etree import ElementTree

from ginlib import Card
from ginlib.rules.cards import DECK
from ginlib.text import drawing
from ginlib.text.courts import face_address
from ginlib.text.markup import to_html, walk
from ginlib.widgets.picture import picture


def test_only_the_courts_have_a_face_and_it_is_less_markup_than_a_suit():
    for card in DECK:
        face = "".join(map(to_html, drawing.face(card.code)))
        assert ("gin-court" in face) == (card.code[0] in "JQK")
        assert len(face) <= len("".join(map(to_html, drawing.face(f"T{card.suit}"))))
        assert "gin-court" not in to_html(drawing.inline_card(card))


def test_the_stylesheet_holds_three_different_drawings_once_each():
    addresses = set(map(face_address, "JQK"))
    assert [drawing.card_stylesheet().count(each) for each in addresses] == [1, 1, 1]
    for address in addresses:
        assert ElementTree.fromstring(unquote(address.partition(",")[2])).tag.endswith("svg")


def test_a_still_picture_carries_the_face_itself_robed_in_the_suits_colour():
    (image,) = (node for node in walk(picture(drawing.card(Card("QH")))) if node.tag == "img")
    assert image.attributes["src"] == face_address("Q", "#c4161c")
