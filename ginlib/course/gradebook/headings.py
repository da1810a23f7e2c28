"""The headings of a roster that are understood without asking."""

import re
from functools import lru_cache
from unicodedata import normalize

from ginlib.course.gradebook import names


@lru_cache(4096)
def heading(cell: str) -> str:
    """The same for "Last name", "LastName" and "LAST_NAME"."""
    return "".join(map(names.loose, re.findall(r"[^\W_]+", normalize("NFC", cell[:60]))))


def _either(text: str) -> frozenset[str]:
    return frozenset(map(heading, text.split(",")))


WHOLE = _either(
    "student, pupil, name, full name, student name, pupil name, ime i prezime, prezime i ime, "
    "puno ime, ucenik, ime i prezime ucenika, prezime i ime ucenika"
)
GIVEN = _either("first name, given name, forename, ime, ime ucenika")
FAMILY = _either("last name, surname, family name, prezime, prezime ucenika")
IDS = _either(
    "id, sis user id, sis login id, integration id, id number, id broj, student id, pupil id, "
    "username, korisnicko ime, identifier, identifikator, email, email address, "
    "adresa e-poste, e-posta, imejl, school number, student number, login, redni broj"
)
PERSON = WHOLE | GIVEN | FAMILY | IDS
DOWNLOADED = _either("last downloaded from this course")
NOT_MARKS = DOWNLOADED | _either(
    "section, root account, institution, department, group, class, status, notes, odeljenje, "
    "grupa, institucija, course total real"
)

# Of Moodle's grading worksheet
GRADE, MAXIMUM = _either("grade, ocena"), _either("maximum grade, maksimalna ocena")
SCALE, CHANGEABLE = _either("scale, skala"), _either("grade can be changed")
YES = _either("yes, da, ja, oui, si, sim, tak, ano, igen, kylla, evet")
NO = _either("no, ne, nein, non, nao, nee, nej, nei, nie, nem, net, ei, hayır")
