"""Checks that the wipe of the stack reaches below every frame, for your compiler and flags."""

import argparse
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..base.errors import HarnessError
from ..stack.graph import WIPE, CallGraph
from ..stack.probe import LIBRARY, Probe
from . import running

# A multiple of the stack's alignment on both architectures, so the wipe's frame has no padding.
STEP = 16


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--cc", type=shlex.split, default="arm-none-eabi-gcc", help="default: %(default)s")
    add("--cflags", type=shlex.split, default="", help="as in --cflags='-mcpu=cortex-m4 -Os'")
    add("--objdump", help="GNU objdump for the target, if it has an unusual name")
    subject = parser.add_mutually_exclusive_group().add_argument
    subject("--scheme", default=LIBRARY, help="a scheme's directory, or ds2 (default: the library)")
    subject("--elf", type=Path, help="your linked firmware; nothing is compiled")
    return running.execute(parser, _check, argv)


def _check(args: argparse.Namespace) -> int:
    if not args.cc:
        raise HarnessError("name a compiler, such as arm-none-eabi-gcc")
    with tempfile.TemporaryDirectory() as scratch:
        elf = args.elf or Probe(tuple(args.cc), tuple(args.cflags), args.scheme).link(Path(scratch))
        graph = CallGraph(elf, objdump=args.objdump)
    wipes = graph.wipes()
    if not wipes:
        raise HarnessError(
            f"no call of {WIPE} is found: the image only verifies, or has lost its local symbols"
        )
    entries = {name: graph.chain(name) for name in graph.entry_points()}
    print("Whole stack of each entry point, in bytes:")
    for name, chain in entries.items():
        print(f"{chain.depth:8}  {name}")

    worst = min(wipes, key=lambda wipe: wipe.margin)
    print(f"Deepest chain of frames below {worst.caller}:")
    for frame in worst.chain.frames:
        print(f"{frame.size:8}  {frame.name}")
    chains = [*entries.values(), *(wipe.chain for wipe in wipes)]
    if callers := sorted({name for chain in chains for name in chain.pointer_callers}):
        print(f"Not counted: what is called through a pointer by {', '.join(callers)}.")
    print(f"chain {worst.chain.depth}, wipe {worst.depth}, margin {worst.margin}", flush=True)

    if worst.margin < 0:
        needed = max(wipe.needs for wipe in wipes)
        raise HarnessError(
            f"{-worst.margin} bytes of stack stay unwiped; "
            f"build with -DDILITHIUM_STACK_WIPE_BYTES={needed + -needed % STEP}"
        )
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
