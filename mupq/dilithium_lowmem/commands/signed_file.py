"""What `sign` and `mu` share: the file to sign, which is plain or else an MCUboot image to be."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base import files, outputs, streams
from ..base.errors import HarnessError
from ..keys import imgtool, keyfile, mcuboot, signing
from . import key_options


class Subject(NamedTuple):
    mu: bytes
    draft: imgtool.Draft | None  # with --mcuboot


def add_arguments(parser: argparse.ArgumentParser, output: str) -> None:
    add = parser.add_argument
    add("file", type=streams.path, help="what to sign")
    add("-o", "--output", type=streams.path, required=True, metavar="FILE", help=output)
    outputs.add_force(parser)
    key_options.add_mode(parser, "make an MCUboot image; what follows -- goes to `imgtool sign`")
    # They are known only so that the error can say where they belong.
    add("--slot-size", "--trailer-size", dest="misplaced", help=argparse.SUPPRESS)


def execute(
    parser: argparse.ArgumentParser,
    command: Callable[[argparse.Namespace], int],
    argv: Sequence[str] | None,
) -> int:
    """As key_options.execute. After --mcuboot, what follows -- becomes `args.imgtool`."""
    words = list(sys.argv[1:] if argv is None else argv)
    end = words.index("--") if "--" in words else len(words)
    if "--mcuboot" not in words[:end]:
        end = len(words)
    parser.set_defaults(imgtool=words[end + 1 :])
    return key_options.execute(parser, command, words[:end])


def inputs(args: argparse.Namespace) -> list[Path]:
    """The file, and any that imgtool's options name, as in -k FILE, -kFILE or --key=FILE."""
    names = (name for word in args.imgtool for name in (word, word[2:], word.partition("=")[2]))
    # Unlike Path's, this test takes a word that is too long for a name.
    return [args.file, *(Path(name) for name in names if os.path.isfile(name))]  # noqa: PTH113


def read(args: argparse.Namespace, key: keyfile.Key) -> Subject:
    algorithm, mode = keyfile.algorithm_of(key), key_options.mode(args, key)
    needed = signing.FULL_STRENGTH_DIGEST_BYTES[key.level]
    if mode.prehash and signing.HASHES[mode.prehash].digest_bytes < needed:
        weaker = f"{mode.prehash} is weaker than {algorithm.name}"
        key_options.note(f"{weaker}, which needs {8 * needed} bits")
    if args.misplaced is not None:
        raise HarnessError(f"the sizes of the slot and its trailer are imgtool's; {imgtool.ADVICE}")
    if not args.mcuboot:
        with streams.opened(args.file) as file:
            return Subject(signing.mu_of(key, files.pieces(file), mode), None)
    firmware = files.read_bounded(args.file, mcuboot.MAX_FILE_BYTES, "firmware")
    request = imgtool.Request(firmware, args.imgtool, keyfile.key_hash(key))
    draft = imgtool.draft(request, algorithm.signature_bytes, mode.prehash)
    return Subject(signing.mu_of(key, [draft.message], mode), draft)
