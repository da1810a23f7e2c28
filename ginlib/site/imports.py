"""Which modules a module imports, read from its text.

Not from its syntax tree: the browser's Python is newer than the one that builds, which cannot parse
its library. A module that is missed here is fetched when it is first imported.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import filter as matching

_LONG_STRING = rb'''"""(?:[^"\\]+|\\.|"(?!""))*+"""'''
_DOCSTRING = re.compile(rb"((?:\A|:\n)\s*)r?(%b)(?=\n)" % _LONG_STRING, re.DOTALL)
_STRING_OR_COMMENT = re.compile(
    _LONG_STRING + rb"""|\'\'\'(?:[^'\\]+|\\.|'(?!''))*+\'\'\'"""
    rb"""|"(?:[^"\\\n]+|\\.)*+"|'(?:[^'\\\n]+|\\.)*+'|(?P<comment>\#[^\n]*)""",
    re.DOTALL,
)
_LINE = re.compile(r"^( *)(from [\w.]+ import \([^)]*\)|[^\s)].*)", re.MULTILINE)
_IMPORT = re.compile(r"(?:from (\.*)([\w.]*) )?import (.*)", re.DOTALL)
_NEVER_RUN = re.compile(r"if (__name__ ==|(\w+\.)?TYPE_CHECKING|False)")
_RUN_LATER = re.compile(r"(async )?def |except\b")


def module_name(path: str) -> str:
    """
    >>> module_name("json/__init__.py"), module_name("json/decoder.py")
    ('json', 'json.decoder')
    """
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def without_comments(source: bytes) -> bytes:
    r"""Every line keeps its number.

    >>> without_comments(b'a = "#"# why\nb = 1')
    b'a = "#"\nb = 1'
    """
    return _STRING_OR_COMMENT.sub(lambda found: b"" if found["comment"] else found[0], source)


def without_docstrings(source: bytes) -> bytes:
    r'''Each is left blank, and every line keeps its number.

    >>> without_docstrings(b'class A:\n  """Why\nso."""\n')
    b'class A:\n  """\n"""\n'
    '''
    return _DOCSTRING.sub(
        lambda found: found[1] + b'"""%b"""' % (b"\n" * found[2].count(b"\n")), source
    )


def imported_by(path: str, source: bytes, *, in_functions: bool) -> Iterator[str]:
    """Also names that are no modules, since `from a import b` does not tell."""
    code = _STRING_OR_COMMENT.sub(b"", source).decode("latin-1").replace("\\\n", "")
    skipped = None  # the indentation of the block that is being passed over
    for indent, line in _LINE.findall(code):
        if skipped is not None and len(indent) > skipped:
            continue
        passed = _NEVER_RUN.match(line) or (not in_functions and _RUN_LATER.match(line))
        skipped = len(indent) if passed else None
        if statement := _IMPORT.match(line):
            dots, module, listed = statement.groups(default="")
            start = [*(path.split("/")[: -len(dots)] if dots else ()), module]
            for name in re.findall(r"([\w.]+|\*)(?: as \w+)?", listed):
                yield ".".join(filter(None, [*start, name]))


def required_by(source: bytes) -> set[str]:
    r"""The packages that it cannot do without.

    >>> required_by(b"from a.b import c\nfrom . import d\ntry:\n    import e\nfinally: pass")
    {'a'}
    """
    code = _STRING_OR_COMMENT.sub(b"", source).decode("latin-1")
    return set(re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE))


class Modules:
    """Python files, by their paths, and what they need of each other."""

    def __init__(self, files: Mapping[str, bytes], unseen: Mapping[str, Iterable[str]]) -> None:
        """`unseen` has what a module imports by other means than a statement; `*` is a wildcard."""
        self.paths = {module_name(path): path for path in files if path.endswith(".py")}
        self._files, self._unseen = files, unseen

    def needed_by(self, modules: Iterable[str], but: Iterable[str] = ()) -> set[str]:
        """The paths of these and of all that they import, stopping at the packages in `but`."""
        found, waiting, stops = set(), list(modules), set(but)
        while waiting:
            name = waiting.pop()
            if package := name.rpartition(".")[0]:
                waiting.append(package)
            path, top = self.paths.get(name), name.partition(".")[0]
            if path and path not in found and name not in stops and top not in stops:
                found.add(path)
                ours = top == "ginlib"  # no move of a learner's should wait for a file
                waiting += imported_by(path, self._files[path], in_functions=ours)
                for pattern in self._unseen.get(name, ()):
                    waiting += matching(self.paths, pattern)
        return found
