"""When two names are the same, and when they only look alike."""

import re
from unicodedata import category, normalize

from ginlib.text.errors import excerpt
from ginlib.text.typed import plainly

_LATIN = "a b v g d d e z z i j k l lj m n nj o p r s t c u f h c c dz s d l o"
_PLAIN = str.maketrans(dict(zip("абвгдђежзијклљмнњопрстћуфхцчџшđłø", _LATIN.split(), strict=True)))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s,.]+", plainly(name).replace("’", "'"))


def exact(name: str) -> str:
    """The same words, whatever their case and order.

    >>> exact("PETROVIĆ, Đorđe") == exact(" Đorđe Petrović") != exact("Djordje Petrovic")
    True
    """
    return " ".join(sorted(_words(name)))


def loose(name: str) -> str:
    """The same however it is spelt. This is ground for a question, never for a match.

    >>> {loose(name) for name in ("Đorđe Ilić", "Ilic Djordje", "Dorde Ilic", "Ђорђе Илић")}
    {'dorde ilic'}
    """
    letters = normalize("NFD", " ".join(_words(name)))
    bare = "".join(letter for letter in letters if category(letter) != "Mn")
    return " ".join(sorted(bare.translate(_PLAIN).replace("dj", "d").replace("-", " ").split()))


def agree(one: str, other: str) -> bool:
    """Whether the words of one are all in the other, however they are spelt.

    >>> agree("Djordje", "Ilić, Đorđe"), agree("Ana Ilić", "Ilić, Đorđe")
    (True, False)
    """
    ours, theirs = set(loose(one).split()), set(loose(other).split())
    return ours <= theirs or theirs <= ours


def shown(text: str, length: int = 80) -> str:
    """On one line, and with no control character that could act on a terminal."""
    return excerpt(" ".join(normalize("NFC", text).split()), length)
