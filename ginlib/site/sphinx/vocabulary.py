"""What search knows of a language: filler, synonyms, and other ways to ask (docs/search.md)."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from ginlib.languages.language import ENGLISH, Language
from ginlib.rules.spelling import Mention, mentions
from ginlib.settings import BookError, read_text
from ginlib.text.content import SHIPPED
from ginlib.text.errors import Unreadable

FILE = "search.toml"


@dataclass
class Vocabulary:
    """As `search/words.js` reads it."""

    endings: list[str]
    filler: list[str] = field(default_factory=list)
    question_words: list[str] = field(default_factory=list)
    specialised: list[str] = field(default_factory=list)
    synonyms: list[list[str]] = field(default_factory=list)
    asked: dict[str, list[str]] = field(default_factory=dict)
    typed_cards: str = ""
    ranks: dict[str, str] = field(default_factory=dict)
    suits: list[str] = field(default_factory=list)


def vocabulary(root: Path, language: Language) -> Vocabulary:
    """A course's own file, and then ginlib's: of two meanings, the first wins."""
    folder = "book" if language == ENGLISH else f"translations/{language.code}/book"
    known = Vocabulary(list(language.endings))
    for path in dict.fromkeys(top / folder / FILE for top in (root, SHIPPED)):
        if path.is_file():
            try:
                _add(known, tomllib.loads(read_text(path)))
            except (tomllib.TOMLDecodeError, TypeError) as error:
                raise BookError(f"{path}: {error}. See docs/search.md.") from None
    for word in dict.fromkeys(word for group in known.synonyms for word in group):
        if not word.isdigit() and (card := _one_card(f"{word} of hearts")):
            known.ranks[word] = card.rank
        elif _one_card(f"2 of {word}"):
            known.suits.append(word)
    return known


def _add(known: Vocabulary, values: dict[str, object]) -> None:
    for name, value in values.items():
        match name, value:
            case "endings" | "filler" | "question_words" | "specialised", _:
                _extend(getattr(known, name), _phrases(name, value))
            case "typed_cards", _:
                known.typed_cards = known.typed_cards or " ".join(_phrases(name, value))
            case "synonyms", dict(table):
                groups = [_phrases(word, word) + _phrases(word, table[word]) for word in table]
                known.synonyms += [
                    group for group in groups if group and group not in known.synonyms
                ]
            case "asked", dict(table):
                for place, ways in table.items():
                    _extend(known.asked.setdefault(place, []), _phrases(place, ways))
            case _:
                raise TypeError(f'"{name}" is not a setting, [synonyms] or [asked]')


def _phrases(name: str, value: object) -> list[str]:
    if not isinstance(value, str):
        raise TypeError(f'"{name}" must be text in quotes, with commas between its phrases')
    return [" ".join(each.split()) for each in value.split(",") if any(map(str.isalnum, each))]


def _extend(phrases: list[str], more: list[str]) -> None:
    phrases[:] = dict.fromkeys([*phrases, *more])


def _one_card(text: str) -> Mention | None:
    """Only what the hand builder can read is taken for a card."""
    try:
        read = mentions(text)
    except Unreadable:
        return None
    return read[0] if len(read) == 1 and read[0].suit else None
