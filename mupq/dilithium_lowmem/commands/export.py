"""Writes the ML-DSA implementations into a pqm4 checkout, or any directory laid out like one."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from ..base import origin, prerequisites
from ..base.errors import HarnessError
from ..base.paths import PACKAGE, SOURCE_ROOT
from ..export import layout, skiplist, tree
from . import running

ONLY_HELP = "this variant, or our Keccak in place of pqm4's (repeatable; default: all variants)"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("destination", metavar="DIR", help="the root of the checkout")
    add("--only", choices=layout.PARTS, type=str.lower, action="append", help=ONLY_HELP)
    add("--no-skiplist", action="store_true", help="skip measuring, which needs QEMU")
    return running.execute(parser, _export, argv)


def _export(args: argparse.Namespace) -> int:
    root = _destination(args.destination)
    # Files are shared, so what an earlier export wrote is brought up to date too.
    parts = {*(args.only or layout.VARIANTS), *layout.parts_in(root, tree.recorded(root))}
    changes = tree.install(root, layout.entries(parts), origin.commit())
    print(f"{root}: {changes.written} files and links written, {changes.removed} removed")
    for variant, (parent, _) in layout.VARIANTS.items():
        if variant in parts:
            print(f"  {parent}/{{{','.join(layout.SCHEMES)}}}/{variant}", flush=True)
    if layout.KECCAK in parts:
        has_theirs = (root / tree.THEIR_KECCAK).exists()
        print(f"  {tree.KECCAK_PATH}" + (f"; pqm4's is {tree.THEIR_KECCAK}" if has_theirs else ""))
    directories = [root / each.path for each in layout.DIRECTORIES if each.variant in parts]
    if args.no_skiplist or not directories:
        return 0
    try:
        prerequisites.check_toolchain()
        lines = skiplist.lines(directories)
    except HarnessError as error:
        cause = running.explain(error)
        raise HarnessError(f"the files are written, but not measured: {cause}") from None
    print("Add these to skip_list in skiplist.py:", *lines, sep="\n")
    return 0


def _destination(text: str) -> Path:
    if not text:
        raise HarnessError("name the directory to export to, as in `make export DEST=../pqm4`")
    root = Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for an unknown user)
    if root.resolve() == SOURCE_ROOT or root.resolve().is_relative_to(PACKAGE):
        raise HarnessError(f"{root} is dilithium-lowmem itself; name a pqm4 checkout")
    # git refuses to clone a submodule into a directory that holds anything.
    mupq = root / "mupq"
    if (root / ".gitmodules").exists() and mupq.is_dir() and not any(mupq.iterdir()):
        raise HarnessError(f"{mupq} is empty; run `git submodule update --init --recursive` first")
    return root
