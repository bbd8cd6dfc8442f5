"""What the commands on keys and signatures share: their flags, notes and exit statuses."""

import argparse
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

from cryptography.exceptions import UnsupportedAlgorithm

from ..base import outputs, streams
from ..base.algorithms import KNOWN
from ..keys import keyfile, mcuboot, signing
from . import running

BAD_INPUT = 2


def one_of(names: Iterable[str]) -> Callable[[str], str]:
    """A type for argparse that ignores case and punctuation, so that mldsa65 is ML-DSA-65."""

    def plain(name: str) -> str:
        return re.sub(r"(?<=sha)2[-_]|[-_/ ]", "", name.lower())  # SHA2-256 is sha256 too.

    known = {plain(name): name for name in names}

    def choose(text: str) -> str:
        if plain(text) not in known:
            raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(known.values())}")
        return known[plain(text)]

    return choose


def add_key(parser: argparse.ArgumentParser, what: str) -> None:
    forms = "PEM, DER, JWK, COSE_Key, or raw bytes or their text"
    parser.add_argument("key", type=streams.path, help=f"{what}: {forms}")
    parser.epilog = "Wherever a file is named, - is the standard input or output."
    parser.add_argument("--algorithm", type=one_of(KNOWN), help="of a bare seed, as ML-DSA-65")


def load_key(args: argparse.Namespace, *inputs: Path | None) -> keyfile.Key:
    """`inputs` are the other files that the command will read."""
    streams.check_inputs(args.key, *inputs)
    return keyfile.load(args.key, KNOWN.get(args.algorithm))


def add_mode(parser: argparse.ArgumentParser, with_mcuboot: str) -> None:
    context = parser.add_mutually_exclusive_group().add_argument
    context("--context", type=os.fsencode, metavar="TEXT", help="what the signature is for")
    context("--context-hex", type=_hexadecimal, metavar="HEX", help="the same, in hexadecimal")
    add = parser.add_argument
    hashes = f"HashML-DSA, with one of {', '.join(signing.HASHES)}"
    add("--prehash", type=one_of(signing.HASHES), metavar="HASH", help=hashes)
    add("--mcuboot", action="store_true", help=with_mcuboot)


def _hexadecimal(text: str) -> bytes:
    try:
        return bytes.fromhex(text.lower().removeprefix("0x").replace(":", " "))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not bytes in hexadecimal") from None


def mode(args: argparse.Namespace, key: keyfile.Key) -> signing.Mode:
    """Only the flags decide. A key's label that suggests something else gets a note."""
    if key.label.startswith("Hash") and args.prehash != "sha512":
        note("the key is labelled HashML-DSA with SHA-512; for that, give --prehash sha512")
    if key.label.endswith("-ipd"):
        note("the key is labelled with the draft of FIPS 204, whose signatures differ from these")
    contexts = args.context, args.context_hex, mcuboot.CONTEXT if args.mcuboot else b""
    return signing.Mode(next(each for each in contexts if each is not None), args.prehash)


def writing(
    args: argparse.Namespace,
    is_earlier: Callable[[bytes], bool],
    *inputs: Path | None,
    private: bool = False,
) -> AbstractContextManager[BinaryIO]:
    """The command's output, which is neither its key nor any of its other `inputs`."""
    kept = args.key, *inputs
    return outputs.writing(args.output, is_earlier, force=args.force, inputs=kept, private=private)


def add_array(parser: argparse.ArgumentParser, default_names: str) -> None:
    """The arguments of `save`."""
    add = parser.add_argument
    add("output", type=streams.path, help="C source if it ends in .c or .h, else raw bytes")
    add("--name", help=f"of the C array (default: {default_names}); with it, - is C source too")
    outputs.add_force(parser)


def save(
    args: argparse.Namespace,
    data: bytes,
    name: str,
    comment: str,
    is_same_kind: Callable[[str, bytes], bool],
    private: bool = False,
) -> None:
    """Writes bytes for firmware. `is_same_kind` judges the comment and bytes of an old output."""
    is_c = args.output.suffix.lower() in (".c", ".h")
    is_c |= args.output == streams.STANDARD and args.name is not None
    name = name if args.name is None else args.name
    contents = keyfile.c_array(name, data, comment).encode() if is_c else data

    def is_earlier(old: bytes) -> bool:
        held = keyfile.read_c_array(old) if is_c else ("", old)
        return held is not None and (held[1] == data or is_same_kind(*held))

    with writing(args, is_earlier, private=private) as file:
        file.write(contents)


def note(text: str) -> None:
    streams.say(f"note: {text}", sys.stderr)


def report(output: Path, what: str, *others: Path | None) -> None:
    """Says what was written, and keeps that out of any of the command's outputs that is piped."""
    is_piped = any(streams.is_stream(each) for each in (output, *others) if each)
    streams.say(f"{output}: {what}", sys.stderr if is_piped else sys.stdout)


def execute(
    parser: argparse.ArgumentParser,
    command: Callable[[argparse.Namespace], int],
    argv: Sequence[str] | None,
    failure: int = BAD_INPUT,
) -> int:
    """Even an unforeseen error is `failure`: Python's own status, 1, would mean "not valid"."""
    try:
        return running.execute(parser, command, argv, failure)
    except (ImportError, UnsupportedAlgorithm) as error:
        streams.say(f"error: {error}; {running.REINSTALL}", sys.stderr)
    except Exception as error:  # Its text is left out, since that may quote a key.
        where = "".join(traceback.format_tb(error.__traceback__))
        streams.say(f"{where}error: an unforeseen {type(error).__name__}", sys.stderr)
    return failure
