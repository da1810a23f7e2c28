"""The `ginlib` command.

Each public module here is one command, named as the module is. Its docstring is the help, and it
has `add_arguments(parser)` and `run(args)`. All of them are imported at every start, so a command
imports whatever is slow inside `run`.
"""

import argparse
import codecs
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ginlib.text.catalogue import say
from ginlib.text.content import CONTENT_VARIABLE, enclosing_course
from ginlib.text.errors import GinError

BAD_INPUT = 2
# What a shell reports for a program ended by SIGINT or SIGPIPE.
INTERRUPTED = 130
BROKEN_PIPE = 141

_STAND_INS = str.maketrans(dict(zip("−–—×‘’“”♠♥♣♦", "---x''\"\"SHCD", strict=True)) | {"…": "..."})


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status."""
    _survive_any_encoding()
    try:
        _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("", say("Stopped."), sep="\n", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except OSError as error:
        print(_describe(error), file=sys.stderr)
        return BAD_INPUT
    except GinError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    return 0


def _run(argv: Sequence[str]) -> None:
    parser, commands = parsers()
    if argv and argv[0] in commands:
        # Only a command's own parser lets options stand between its files.
        args = commands[argv[0]].parse_intermixed_args(argv[1:])
        with _in_this_course():
            importlib.import_module(f"{__name__}.{argv[0]}").run(args)
    else:
        parser.parse_args(argv)
        parser.print_help()


@contextmanager
def _in_this_course() -> Iterator[None]:
    """Name the course that we are in, for the processes and cells that work in other folders."""
    course = None if os.environ.get(CONTENT_VARIABLE) else enclosing_course()
    if course:
        os.environ[CONTENT_VARIABLE] = str(course)
    try:
        yield
    finally:
        if course:
            del os.environ[CONTENT_VARIABLE]


def parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """That of `ginlib` itself, and each command's."""
    parser = argparse.ArgumentParser(
        prog="ginlib",
        description="Learn Gin Rummy: read the book, open its notebooks, or have a hand explained.",
        epilog="`ginlib COMMAND --help` says more about one command.",
    )
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        if not found.name.startswith("_"):
            module = importlib.import_module(f"{__name__}.{found.name}")
            doc = module.__doc__ or ""
            command = commands.add_parser(
                found.name,
                help=doc.partition("\n")[0],
                description=doc,
                formatter_class=argparse.RawDescriptionHelpFormatter,
            )
            module.add_arguments(command)
    return parser, commands.choices


def _survive_any_encoding() -> None:
    """Let a console that lacks some sign, as many on Windows do, show the nearest that it has."""
    codecs.register_error("ginlib", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ginlib", line_buffering=True)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_STAND_INS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _describe(error: OSError) -> object:
    if error.filename is None:
        return error.strerror or error
    return say(
        'Cannot use "{path}": {cause}. Put that right, or choose another place.',
        path=error.filename,
        cause=error.strerror,
    )
