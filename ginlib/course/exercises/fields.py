"""Reads an exercise's fields, and names the field when one is wrong."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ginlib.rules.cards import Card, Cards
from ginlib.rules.notation import parse_card, parse_cards
from ginlib.text.catalogue import Phrase, Series, say, say_n
from ginlib.text.errors import GinError, Unreadable, excerpt

LONGEST_TEXT = 1000
LONGEST_LIST = 200


class BadField(Unreadable):
    def __init__(self, field: str, cause: Phrase) -> None:
        super().__init__(say('Field "{field}": {cause}', field=field, cause=cause))
        self.field, self.cause = field, cause


class Fields:
    """Each method reads one field. `stored` collects what was read, tidied, as JSON."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self._given = given
        self._asked: dict[str, None] = {}
        self.stored: dict[str, Any] = {}
        self.shown: dict[str, object] = {}  # what a prompt's placeholders may name

    def has(self, name: str) -> bool:
        self._asked[name] = None
        return self._given.get(name) is not None

    @contextmanager
    def blame(self, name: str) -> Iterator[None]:
        """Any bad input inside is this field's fault."""
        try:
            yield
        except BadField:
            raise
        except GinError as error:
            raise BadField(name, error.phrase) from None

    def raw(self, name: str) -> Any:
        """The field as written. A kind that reads one so must put it into `stored` itself."""
        if not self.has(name):
            raise BadField(name, say("It is missing. Add it."))
        return self._given[name]

    def cards(self, name: str, least: int, most: int | None = None) -> Cards:
        """Exactly `least` cards, or from `least` to `most`."""
        typed = self.raw(name)
        with self.blame(name):
            cards = parse_cards(str(typed) if isinstance(typed, Mapping) else typed)
        if not least <= len(cards) <= (most or least):
            raise BadField(
                name,
                say_n(
                    "It has {n} card, and needs {wanted}.",
                    "It has {n} cards, and needs {wanted}.",
                    len(cards),
                    wanted=f"{least}–{most}" if most else least,
                ),
            )
        self.stored[name], self.shown[name] = str(cards), cards
        return cards

    def card(self, name: str) -> Card:
        with self.blame(name):
            card = parse_card(self.raw(name))
        self.stored[name], self.shown[name] = str(card), card
        return card

    def number(self, name: str, low: int, high: int) -> int:
        number = self.raw(name)
        if isinstance(number, str) and number.strip().isdecimal() and len(number) < 10:
            number = int(number)
        if isinstance(number, float) and number.is_integer():
            number = int(number)
        if type(number) is not int or not low <= number <= high:
            raise BadField(
                name, say("Give a whole number from {low} to {high}.", low=low, high=high)
            )
        self.stored[name] = self.shown[name] = number
        return number

    def flag(self, name: str) -> bool:
        """False unless it is given."""
        if not self.has(name) or self.raw(name) is False:
            return False
        if self.raw(name) is not True:
            raise BadField(name, say("Write true or false, without quotes."))
        self.stored[name] = True
        return True

    def word(self, name: str, choices: Collection[str]) -> str:
        typed = str(self.raw(name)).strip().casefold()
        for word in choices:
            if word.casefold() == typed:
                self.stored[name] = word
                return word
        raise BadField(
            name,
            say(
                'It cannot be "{typed}". Choose one of: {choices}.',
                typed=excerpt(self.raw(name)),
                choices=Series(tuple(choices)),
            ),
        )

    def text(self, name: str) -> str:
        self.stored[name] = text = _text(name, self.raw(name))
        return text

    def texts(self, name: str) -> list[str]:
        given = self.raw(name)
        if not isinstance(given, list | tuple) or len(given) > LONGEST_LIST:
            raise BadField(
                name, say('Give a list of at most {most}, as ["…", "…"].', most=LONGEST_LIST)
            )
        self.stored[name] = texts = [_text(name, text) for text in given]
        return texts

    def apart(self, name: str, cards: Collection[Card], others: Collection[Card]) -> None:
        """Refuse this field's cards if they also lie elsewhere."""
        if twice := [card for card in cards if card in others]:
            raise BadField(
                name, say("The deck has one of each card, and {cards} is used twice.", cards=twice)
            )

    def refuse_others(self) -> None:
        """A field that nothing read is a slip of the pen, and must not pass unnoticed."""
        for name in self._given:
            if name not in self._asked:
                raise BadField(
                    excerpt(name),
                    say(
                        "This kind has no such field. It has: {known}.",
                        known=Series(tuple(self._asked)),
                    ),
                )


def _text(name: str, text: object) -> str:
    if not isinstance(text, str) or not text.strip() or len(text) > LONGEST_TEXT:
        raise BadField(
            name, say("Give text in quotes, of 1 to {most} characters.", most=LONGEST_TEXT)
        )
    return " ".join(text.split())
