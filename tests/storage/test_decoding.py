import subprocess
import sys

import pytest

from ginlib.storage.decoding import decode, decode_any
from ginlib.text.errors import Unreadable

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
TEXTS = [
    "Name\nУрош Попов",  # so short, or so full of signs, that a detector may take it for noise
    'letters = "čćđšžČĆĐŠŽ"\n',
    '[[exercise]]\nid = "first"\nkind = "count-deadwood"\ncards = "A♠2♠3♠4♠ K♥K♦K♣"\n',
    '# coding: cp1250\nname = "Đorđe"\n',
    "ID3,Name\n1,Ana Ilić\n",
]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", TEXTS)
def test_unicode_is_read_as_it_was_written(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


def test_one_late_letter_is_enough_to_tell_a_code_page():
    text = "Name\n" + "Ana Popov\n" * 30_000 + "Miloš Popov\n"
    assert decode_any(text.encode("cp1250")).text == text


@pytest.mark.parametrize(
    "data", ["Đorđe Ilić".encode("cp1250"), "Name".encode("utf-16")[:-1], b"\xff\xd8\xff\xe0\0JFIF"]
)
def test_a_guess_is_refused_where_it_would_not_be_shown(data):
    with pytest.raises(Unreadable, match="Save it as UTF-8"):
        decode(data)


def test_text_needs_no_detector():
    program = (
        "import sys, ginlib; from ginlib.storage.formats import DRAFT\n"
        "DRAFT.read(DRAFT.write({})); print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
