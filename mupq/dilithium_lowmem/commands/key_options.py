"""What the commands on keys and signatures share: their flags, notes and exit statuses."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..base import files
from ..base.algorithms import KNOWN
from ..base.errors import HarnessError
from ..keys import keyfile, mcuboot, signing
from . import cli

BAD_INPUT = 2


def one_of(names: Iterable[str]) -> Callable[[str], str]:
    """A type for argparse that ignores case and punctuation, so that mldsa65 is ML-DSA-65."""

    def plain(name: str) -> str:
        return re.sub(r"(?<=sha)2[-_]|[-_/ ]", "", name.lower())  # SHA2-256 is sha256 too.

    known = {plain(name): name for name in names}

    def choose(text: str) -> str:
        if plain(text) not in known:
            raise argparse.ArgumentTypeError(f"'{text}' is not one of {', '.join(known.values())}")
        return known[plain(text)]

    return choose


def add_key(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("key", type=Path, help=f"{what}: PEM, DER, JWK, or raw bytes or their text")
    parser.add_argument("--algorithm", type=one_of(KNOWN), help="of a bare seed, as ML-DSA-65")


def load_key(args: argparse.Namespace) -> keyfile.Key:
    return keyfile.load(args.key, KNOWN.get(args.algorithm))


def add_mode(parser: argparse.ArgumentParser) -> None:
    context = parser.add_mutually_exclusive_group().add_argument
    context("--context", type=os.fsencode, metavar="TEXT", help="what the signature is for")
    context("--context-hex", type=_hexadecimal, metavar="HEX", help="the same, in hexadecimal")
    add = parser.add_argument
    hashes = f"HashML-DSA, with one of {', '.join(signing.HASHES)}"
    add("--prehash", type=one_of(signing.HASHES), metavar="HASH", help=hashes)
    add("--mcuboot", action="store_true", help="the file is imgtool's, and holds the signature")


def _hexadecimal(text: str) -> bytes:
    try:
        return bytes.fromhex(text.lower().removeprefix("0x").replace(":", " "))
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not bytes in hexadecimal") from None


def mode(args: argparse.Namespace, key: keyfile.Key) -> signing.Mode:
    """Only the flags decide. A key's label that suggests something else gets a note."""
    if key.label.startswith("Hash") and args.prehash != "sha512":
        note("the key is labelled HashML-DSA with SHA-512; for that, give --prehash sha512")
    if key.label.endswith("-ipd"):
        note("the key is labelled with the draft of FIPS 204, whose signatures differ from these")
    contexts = args.context, args.context_hex, mcuboot.CONTEXT if args.mcuboot else b""
    return signing.Mode(next(each for each in contexts if each is not None), args.prehash)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A file to sign or verify, where - is the standard input."""
    if path == Path("-"):
        yield sys.stdin.buffer
    else:
        with path.open("rb") as file:
            yield file


def keep_apart(output: Path, **inputs: Path) -> None:
    for name, path in inputs.items():
        if files.same(output, path) and not files.is_stream(output):
            raise HarnessError(f"the output would overwrite the {name}")


def note(text: str) -> None:
    print(f"note: {text}", file=sys.stderr)


def report(output: Path, what: str) -> None:
    """Says what was written, and keeps that out of an output that is itself piped."""
    print(f"{output}: {what}", file=sys.stderr if files.is_stream(output) else sys.stdout)


def execute(
    parser: argparse.ArgumentParser,
    command: Callable[[argparse.Namespace], int],
    argv: Sequence[str] | None,
) -> int:
    """As cli.execute, but an error is BAD_INPUT, since 1 means that a signature is not valid."""
    finished = False

    def run(args: argparse.Namespace) -> int:
        nonlocal finished
        status = command(args)
        finished = True
        return status

    status = cli.execute(parser, run, argv)
    return BAD_INPUT if status == 1 and not finished else status
