"""Records the figures after a change that was meant to move them, and redraws the manual's.

The second ratio needs pqm4's Keccak, which this project does not hold: give `--keccak-dir`. Without
it, a build whose figures have moved loses that ratio, so that no stale one is published.
"""

import argparse
import sys
from pathlib import Path

from dilithium_lowmem.base import files
from dilithium_lowmem.base.errors import HarnessError

from . import pages, signing_curve, stored
from .recording import pqm4_keccak, record


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.budgets", description=__doc__, allow_abbrev=False
    )
    add = parser.add_argument
    add("--redraw", action="store_true", help="use the recorded figures")
    add("--keccak-dir", type=Path, metavar="PATH", help="pqm4's common/, for the second ratio")
    add("--only", default="", metavar="TEXT[|TEXT...]", help="the builds whose names contain one")
    args = parser.parse_args()
    if args.redraw and (args.keccak_dir or args.only):
        parser.error("--redraw measures nothing, so it takes no --keccak-dir or --only")
    budgets = stored.load()
    if not args.redraw:
        try:
            record(budgets, pqm4_keccak(args.keccak_dir) if args.keccak_dir else None, args.only)
        except HarnessError as error:
            sys.exit(str(error))
    for path, page in pages.texts(budgets).items():
        files.write(path, page.encode())
    files.write(pages.PICTURE, pages.plot(budgets).as_svg().encode())
    files.write(pages.CURVE_PICTURE, signing_curve.as_svg(budgets).encode())


if __name__ == "__main__":
    main()
