"""Entries as numbered lines, so that a translator need never retype the English.

A number comes from the English itself. So it stays when other entries come and go, and a
translation cannot land on an entry that has changed since it was listed.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping

from babel.messages.catalog import Message

from ginlib.languages.faults import ROLE, forms
from ginlib.languages.files import PoFile
from ginlib.text.errors import excerpt

_BETWEEN_FORMS = " || "
_SAME = "="
_NUMBERED_ROLE = re.compile(r"\{(\d+)(?::[^{}]*)?\}")


def numbered(file: PoFile) -> dict[str, Message]:
    codes = [f"{zlib.crc32(repr((e.context, forms(e.id))).encode()):010}" for e in file.entries]
    uses = Counter(code[-4:] for code in codes)
    return {
        code[-4:] if uses[code[-4:]] == 1 else code: entry
        for code, entry in zip(codes, file.entries, strict=True)
    }


def dump(file: PoFile, *, everything: bool = False) -> Iterator[str]:
    listed = {n: entry for n, entry in numbered(file).items() if everything or file.fault(entry)}
    if listed:
        yield f"[{file.name}]"
    places = ""
    for number, entry in listed.items():
        names = [place.removeprefix("ginlib/") for place, _ in entry.locations]
        if (here := " ".join(names)) != places and "paragraph" not in entry.flags:
            yield f"# {(places := here)}"
        remarks = "".join(f"  # {each}" for each in (entry.context, *entry.auto_comments) if each)
        yield f"{number} {_line(entry.id, entry)}{remarks}"
        if (fault := file.fault(entry)) != "missing":
            yield f"#  {fault or 'now'}: {_line(entry.string, entry)}"


def _roles(entry: Message) -> list[str]:
    return ROLE.findall(str(entry.id)) if "paragraph" in entry.flags else []


def _line(text: object, entry: Message) -> str:
    line = _BETWEEN_FORMS.join(forms(text)).replace("\n", "\\n")
    return _numbering(line, _roles(entry))


def _numbering(line: str, roles: list[str]) -> str:
    """Each of these roles and formulas as its number, with a reminder of what it holds."""

    def number(found: re.Match[str]) -> str:
        if found[0] not in roles:
            return found[0]
        content = found[0][1:-1] if found[0][0] == "$" else found[0].partition("`")[2].strip("`")
        return f"{{{roles.index(found[0]) + 1}:{content.replace('{', '(').replace('}', ')')}}}"

    return ROLE.sub(number, line)


def load(text: str, files: Mapping[str, PoFile]) -> tuple[int, list[str]]:
    """Save each sound line. Gives how many there were, and why each other was refused."""
    file, entries, changed, refused = None, {}, [], []
    for line in map(str.strip, text.splitlines()):
        number, _, words = line.replace("\t", " ").partition(" ")
        if not line or line.startswith("#"):
            continue
        if header := re.fullmatch(r"\[(\S+)\]", line):
            file = files.get(header[1])
            entries = numbered(file) if file else {}
        elif file is None:
            refused.append(f"{excerpt(line)}: no line such as [book/melds] names its file")
        elif (entry := entries.get(number.rstrip(".:").zfill(4))) is None:
            refused.append(f"{file.name} {excerpt(line)}: no such number; has the English changed?")
        elif why := _set(entry, words.strip(), file):
            refused.append(f"{file.name} {number}: {why}")
        else:
            changed.append(file.name)
    for name, each in files.items():
        # A translation that has moved is in memory only, until its new file is saved too.
        if name in changed or (changed and each.behind):
            each.save()
    return len(changed), refused


def _set(entry: Message, words: str, file: PoFile) -> str:
    english, roles = forms(entry.id)[-1], dict(enumerate(_roles(entry), start=1))
    # A formula that was typed in full may hold a {1} or a \n of its own.
    words = _line(english, entry) if words == _SAME else re.sub(r"  # .*", "", words)
    words = _numbering(words, _roles(entry)).replace("\\n", "\n")
    words = _NUMBERED_ROLE.sub(lambda found: roles.get(int(found[1]), found[0]), words)
    if not words:
        return "it is empty"
    # Spaces at the ends cannot be seen in a line, so they are the English's.
    texts = [english.replace(english.strip(), each.strip()) for each in words.split(_BETWEEN_FORMS)]
    if entry.pluralizable and len(texts) == 1:
        texts *= file.language.plural_forms
    trial = entry.clone()
    trial.string = tuple(texts) if len(texts) > 1 or entry.pluralizable else texts[0]
    if not (why := file.language.damage(trial)):
        entry.string = trial.string
        entry.flags.discard("fuzzy")
    return why
