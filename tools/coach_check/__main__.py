"""Tests what the coach says in seeded decisions. Exits with 1 if any sentence is false."""

import argparse

from tools.coach_check.claims import CLAIMS
from tools.coach_check.survey import survey


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.coach_check", description=__doc__)
    parser.add_argument("--decisions", type=int, default=5000)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    findings = survey(args.decisions, args.seed)
    print("  Said  False")
    for sentence in sorted(
        {*CLAIMS, *findings.false}, key=lambda each: (-findings.said[each], each)
    ):
        print(f"{findings.said[sentence]:6} {findings.false[sentence]:6}  {sentence}")
    print(f"{findings.said.total():6} {findings.false.total():6}  in {args.decisions} decisions")
    for fault, example in findings.examples.items():
        print(f"\n{fault}\n  {example}")
    return int(bool(findings.false))


if __name__ == "__main__":
    raise SystemExit(main())
