"""Builds, tests and benchmarks low-memory Dilithium and ML-DSA, and signs releases."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import NamedTuple

from .base.errors import HarnessError
from .base.streams import say
from .commands import running

PROGRAM = "dilithium-lowmem"


class Command(NamedTuple):
    module: str  # has main(argv) -> exit status
    summary: str
    builds: bool = False  # always needs the cross toolchain


COMMANDS = {
    "bench": Command("commands.bench", "measure cycles, stack and code size", builds=True),
    "test": Command("commands.test", "sign, verify and reject what was altered", builds=True),
    "vectors": Command("commands.vectors", "compare with known answers", builds=True),
    "check-board": Command("commands.check_board", "check the model on a board", builds=True),
    "report": Command("commands.convert", "print stored results"),
    "export": Command("commands.export", "write the implementations into a pqm4 checkout"),
    "table": Command("commands.table", "expand a key for faster signing or verification"),
    "key": Command("commands.key", "turn a key into a C array, a public PEM, a seed or a hash"),
    "keygen": Command("commands.keygen", "make an ML-DSA private key"),
    "sign": Command("commands.sign", "sign a file or an MCUboot image"),
    "mu": Command("commands.mu", "write what an HSM or a KMS is to sign"),
    "verify": Command("commands.verify", "verify a signature"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _parser(_version() if words[:1] == ["--version"] else "")
    name, arguments = parser.parse_args(words[:1]).command, words[1:]
    if name not in COMMANDS:
        hint = running.nearest(name, COMMANDS) or f"choose from: {', '.join(COMMANDS)}"
        parser.error(f"unknown command {name!r}; {hint}")
    command = COMMANDS[name]
    sys.argv[0] = f"{PROGRAM} {name}"  # the command's parser takes its name from here
    try:
        if command.builds and not {"-h", "--help"} & set(arguments):
            from .base import prerequisites

            prerequisites.check_toolchain()
        status: int = importlib.import_module(f"{__package__}.{command.module}").main(arguments)
    except HarnessError as error:
        say(f"error: {error}", sys.stderr)
        return 1
    except ImportError as error:  # For `verify`, 1 would mean that the signature is not valid.
        say(f"error: {error}; {running.REINSTALL}", sys.stderr)
        return 2
    except KeyboardInterrupt:
        say("interrupted", sys.stderr)
        return 130
    return status


def _version() -> str:
    # Imports within functions keep the harness and its packages away from the commands that sign.
    from .base import origin
    from .base.paths import INSTALLED

    release = origin.version() if INSTALLED else f"{origin.version()} checkout"
    return f"{PROGRAM} {release}, commit {origin.commit() or 'unknown'}"


def _parser(version: str) -> argparse.ArgumentParser:
    listing = [f"  {name:13}{command.summary}" for name, command in COMMANDS.items()]
    parser = running.Parser(
        prog=PROGRAM,
        usage="%(prog)s [--version] COMMAND [--help] ...",
        description=__doc__,
        epilog="\n".join(["commands:", *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=version)
    parser.add_argument("command", metavar="COMMAND", help=f"one of {', '.join(COMMANDS)}")
    return parser


if __name__ == "__main__":
    sys.exit(main())
