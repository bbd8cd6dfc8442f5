"""Runs the proofs, and prints one line for each. docs/proofs.md says what they show."""

import argparse
import re
import sys
from pathlib import Path

from . import catalogue
from .catalogue import ROOT
from .frama_c import ParseError
from .hints import HintError
from .runner import Outcome, prove

SHOWN_OF_EACH = 5


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tools.prove", description=__doc__)
    parser.add_argument("--part", action="store_true", help="only the part that CI runs")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the names that match")
    parser.add_argument(
        "--changed", action="store_true", help="skip what has held, if all that it read is the same"
    )
    parser.add_argument("--list", action="store_true", help="print the names, and prove nothing")
    parser.add_argument("--common", type=Path, default=ROOT / "common", help="the sources to prove")
    parser.add_argument("--out", type=Path, default=ROOT / "obj", help="where proof-logs/ goes")
    return parser.parse_args()


def report(outcome: Outcome) -> None:
    proof, findings, runs, seconds = outcome
    how = f"{proof.method.value}, {runs} run{'s' * (runs != 1)}, {seconds:.0f} s"
    shown = list(dict.fromkeys(findings))[:SHOWN_OF_EACH]
    line = f"{'FAILED' if findings else 'proved'}  {proof.name}  ({how})"
    print(line, *shown, sep="\n        ", flush=True)


def main() -> int:
    options = arguments()
    try:
        pattern = re.compile(options.only)
    except re.error as error:
        sys.exit(f"error: --only: {error}")
    offered = catalogue.part() if options.part else catalogue.everything()
    proofs = [proof for proof in offered if pattern.search(proof.name)]
    if not proofs:
        sys.exit("error: no proof has such a name; --list shows them")
    if options.list:
        print("\n".join(proof.name for proof in proofs))
        return 0

    work, failed = options.out.resolve() / "proof-logs", 0
    try:
        for outcome in prove(proofs, options.common, work, options.changed):
            report(outcome)
            failed += bool(outcome.findings)
    except (HintError, ParseError, OSError) as error:
        sys.exit(f"error: {error}")
    print(f"{len(proofs) - failed} of {len(proofs)} proofs hold. Their logs are in {work}.")
    if len(proofs) < len(catalogue.everything()):
        print("That was a part, which relies on contracts that it has not proved.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
