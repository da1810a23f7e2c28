"""Check or write a translation of the course.

  check   count what is missing, stale or damaged in each file; exit with 2 if anything is
  update  bring the .po files up to date with the English
  dump    list the entries that need work, as numbered lines
  load    read such lines back, translated, from these files or from standard input

A FILE of the first three is a name or a pattern, such as book/melds or "library/*".
docs/translating.md has the details.
"""

import argparse
import sys
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ginlib.languages.files import PoFile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANGUAGE", help="such as sr")
    parser.add_argument("action", choices=["check", "update", "dump", "load"])
    parser.add_argument("files", metavar="FILE", nargs="*", help="default: all of them")
    parser.add_argument("--all", action="store_true", help="dump finished entries too")


def run(args: argparse.Namespace) -> None:
    from ginlib.languages import worksheet
    from ginlib.languages.files import po_files
    from ginlib.languages.language import ENGLISH, language_named
    from ginlib.settings import BookError, read_text
    from ginlib.storage.decoding import decode

    language = language_named(args.language)
    if language == ENGLISH:
        raise BookError("English is the original. Name the language of a translation, such as sr.")
    files = po_files(language)
    if args.action == "load":
        texts = [read_text(Path(name)) for name in args.files] or [decode(sys.stdin.buffer.read())]
        count, refused = worksheet.load("\n".join(texts), files)
        print(f"Saved {count}.")
        if refused:
            raise BookError("\n".join([f"Refused {len(refused)}:", *refused]))
        return
    chosen = _chosen(files, args.files or ["*"])
    for file in chosen:
        if args.action == "update":
            file.save()
        elif args.action == "dump":
            sys.stdout.writelines(f"{line}\n" for line in worksheet.dump(file, everything=args.all))
    if args.action != "dump" and _report(chosen) and args.action == "check":
        raise BookError(f"`ginlib translate {language.code} dump FILE` lists what needs work.")


def _chosen(files: "dict[str, PoFile]", patterns: list[str]) -> "list[PoFile]":
    from ginlib.settings import BookError

    chosen: dict[str, PoFile] = {}
    for typed in patterns:
        pattern = typed.removesuffix(".po").removesuffix(".md").removesuffix(".toml").rstrip("/")
        found = [n for n in files if fnmatchcase(n, pattern) or n.startswith(f"{pattern}/")]
        if not found:
            raise BookError(f'No file is called "{typed}". There are: {", ".join(files)}.')
        chosen |= {name: files[name] for name in found}
    return list(chosen.values())


def _report(files: "list[PoFile]") -> bool:
    """Print each file that needs work, and say whether any does."""
    unfinished = 0
    for file in files:
        faulty = [(fault, entry) for entry in file.entries if (fault := file.fault(entry))]
        kinds = Counter(fault.partition(":")[0] for fault, _ in faulty)
        notes = [f"{count} {kind}" for kind, count in sorted(kinds.items())]
        if faulty:
            notes[-1] += f" ({sum(len(str(entry.id).split()) for _, entry in faulty)} words)"
        if notes := notes + ["needs `update`"] * file.behind:
            unfinished += 1
            print(f"{file.name}: {', '.join(notes)}")
    entries = sum(len(file.entries) for file in files)
    print(f"{len(files) - unfinished} of {len(files)} files are complete; {entries} entries.")
    return unfinished > 0
