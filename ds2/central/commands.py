"""What the commands do with their arguments. Each docstring is a line of the help."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.paths import BUILD_DIR
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.report import terminal

from . import keys, programs, shares, signing, simulation
from .boards import Board, NativeBoard, SimulatedBoard
from .errors import InvalidSignature, PartyError
from .keys import MAX_PARTIES, MIN_PARTIES
from .link import Patience
from .native import Library, Size
from .party import Party, Report, connect, fail_with, together
from .protocol import ShareState

GROUP_SUFFIX, KEY_SUFFIX, SIGNATURE_SUFFIX = ".group", ".pub", ".ds2sig"
STANDARD_INPUT = Path("-")
PIECE_BYTES = 1 << 14
SLOW_FILE_BYTES = 1 << 20
LINE_BYTES_PER_SECOND = 3500  # of a message, at 38400 baud with its frames and replies

_STATES = {
    ShareState.NONE: "no share",
    ShareState.UNSAVED: "a share in RAM only, from an interrupted key generation",
    ShareState.UNCONFIRMED: "an unconfirmed share",
    ShareState.CONFIRMED: "a confirmed share",
    ShareState.NEWER: "a share in a format of later firmware",
    **shares.LEFTOVERS,
}

tell = partial(print, flush=True)


def warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def simulate(args: Namespace) -> None:
    """start simulated boards, and print their ports"""
    if args.stop:
        simulation.stop(args.directory)
        return
    config = Config(build_dir=args.build_dir)
    program = (
        programs.native_element(config) if args.native else programs.firmware(args.set, config)
    )

    def make(flash: Path) -> Board:
        if args.native:
            return NativeBoard(program, flash)
        board = SimulatedBoard(program, flash)
        board.button_held = not args.no_button
        return board

    count = args.boards or simulation.board_count(args.directory)
    on_ready = partial(print, "Running; Ctrl-C switches them off.", file=sys.stderr)
    release = simulation.detach(args.directory) if args.background else on_ready
    simulation.serve(args.directory, count, make, release)


def keygen(args: Namespace) -> None:
    """make a key with 2 to 16 boards, numbered in the order given"""
    if not MIN_PARTIES <= len(args.ports) <= MAX_PARTIES:
        raise HarnessError(
            f"a key needs {MIN_PARTIES} to {MAX_PARTIES} ports, not {len(args.ports)}"
        )
    group_file, key_file = _sibling(args.key, GROUP_SUFFIX), _sibling(args.key, KEY_SUFFIX)
    _require_writable(group_file)
    library = _library(args)
    with _connect(args, args.ports) as parties:
        key = shares.generate(parties, args.set, group_file, key_file, library)
    tell(f"Made a key: {key}")
    tell(f"Publish {key_file}. Back up {group_file}: it is no secret, but signing needs it.")
    tell("The boards sign once their owner has run `ds2 confirm`, on a machine that they trust.")


def confirm(args: Namespace) -> None:
    """as the owner, let boards sign under this public key"""
    key = keys.load_public_key(_find(args.key, KEY_SUFFIX))
    tell(f"Key: {key}")
    with _connect(args, args.ports) as parties:
        shares.confirm(parties, key, tell)


def status(args: Namespace) -> None:
    """show what each board holds"""

    def ask(party: Party) -> Report | PartyError:
        try:
            return party.hello()
        except PartyError as error:
            return error

    with _connect(args, args.ports) as parties:
        answers = together(parties, ask)
    for party, report in zip(parties, answers, strict=True):
        if isinstance(report, Report):
            tell(f"{party}: firmware up to DS2-{report.largest_set}, {_STATES[report.state]}")
            if report.has_share:
                tell(f"  DS2-{report.set}, {report.parties} parties, ", end="")
                tell(f"{report.copies} of 2 copies, fingerprint {keys.fingerprint(report.tr)}")
    fail_with([str(answer) for answer in answers if isinstance(answer, PartyError)])


def discard(args: Namespace) -> None:
    """erase the shares of a key that was never confirmed"""
    with _connect(args, args.ports) as parties:
        shares.discard(parties, tell)


def sign(args: Namespace) -> None:
    """sign a file with all of a key's boards, in any order"""
    group = keys.load_group(_find(args.key, GROUP_SUFFIX))
    output = args.output or _signature_of(args.file)
    _require_writable(output)
    if output.exists():
        if not keys.is_signature(output) or (args.file.exists() and output.samefile(args.file)):
            raise HarnessError(f"{output} exists, and only an earlier signature is ever replaced")
        if not args.force:
            raise HarnessError(f"{output} exists; --force replaces it")
    library = _library(args)
    with _message(args.file, on_line=True) as message, _connect(args, args.ports) as boards:
        parties = shares.assemble(boards, group.key, warn)
        signed = signing.sign(parties, group, args.context or b"", message, library)
        keys.save_signature(output, group.key, signed.signature, replace=args.force)
        tell(f"Signed at attempt {signed.attempts}: {output}")
        if args.figures:
            tell(figures_table(parties, signed))
            tell("Cycles are those that each board counts; a simulated board's are modelled.")


def figures_table(parties: Sequence[Party], signed: signing.Signed) -> str:
    header = [
        ["", "last attempt:", "bytes", "bytes", "RAM in bytes:", "", ""],
        ["party", "cycles", "sent", "received", "static", "stack", "total"],
    ]
    rows = []
    for report, spent in zip(together(parties, Party.hello), signed.last_attempt, strict=True):
        ram = (report.static_bytes, report.stack_bytes, report.ram_bytes)
        numbers = (report.party, spent.cycles, spent.sent, spent.received, *ram)
        rows.append([f"{number:,}" if number else "-" for number in numbers])
    return terminal.table(header, rows, text_columns=1)


def verify(args: Namespace) -> None:
    """verify a signature, here or on a board"""
    key = keys.load_public_key(_find(args.key, KEY_SUFFIX))
    path, context = args.signature or _signature_of(args.file), args.context or b""
    library = _library(args)
    with _message(args.file, on_line=args.board is not None) as message:
        signature = keys.load_signature(path, key)
        if len(signature) != (size := library.size(Size.SIGNATURE, key.set, key.parties)):
            raise InvalidSignature(
                f"{path} is not valid: it holds {len(signature):,} bytes, and this key's "
                f"signatures have {size:,}"
            )
        if args.board is None:
            valid = library.verify(key, context, message, signature)
        else:
            with _connect(args, [args.board]) as (board,):
                valid = signing.verify_on(board, key, context, message, signature)
    if not valid:
        raise InvalidSignature(f"{path} is not valid for this file, context and key")
    tell(f"Valid: {key}")


def _library(args: Namespace) -> Library:
    try:
        return Library(programs.library(Config(build_dir=args.build_dir)))
    except OSError:
        if args.build_dir != BUILD_DIR:
            raise
    # The checkout and the user's cache are both read-only, as in some containers.
    with TemporaryDirectory() as scratch:
        return Library(programs.library(Config(build_dir=Path(scratch))))


def _connect(args: Namespace, ports: Sequence[str]) -> AbstractContextManager[list[Party]]:
    patience = Patience(retries=args.retries)
    if args.timeout:
        patience = replace(patience, timeout=args.timeout, hello_timeout=args.timeout)
    return connect(ports, patience, warn)


def _sibling(key: Path, suffix: str) -> Path:
    return Path(
        f"{key.with_suffix('') if key.suffix in (GROUP_SUFFIX, KEY_SUFFIX) else key}{suffix}"
    )


def _find(key: Path, suffix: str) -> Path:
    """A key's file, from its name or from that of its other file."""
    sibling = _sibling(key, suffix)
    if not key.is_file():
        return key if key.suffix in (GROUP_SUFFIX, KEY_SUFFIX) else sibling
    needs_group = suffix == GROUP_SUFFIX and key.suffix == KEY_SUFFIX
    return sibling if needs_group and sibling.is_file() else key


def _signature_of(file: Path) -> Path:
    if file == STANDARD_INPUT:
        raise HarnessError("for standard input, name the signature's file")
    return Path(f"{file}{SIGNATURE_SUFFIX}")


def _require_writable(path: Path) -> None:
    """Fails now, and not after the boards have done their work."""
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise HarnessError(f"cannot write {path}: {path.parent} is no directory that you may write")


@contextmanager
def _message(path: Path, *, on_line: bool) -> Iterator[Iterator[bytes]]:
    if path.is_char_device() and not path.samefile(os.devnull):
        raise HarnessError(f"{path} is a serial port or another device, where FILE is needed")
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        if on_line and size > SLOW_FILE_BYTES:
            warn(
                f"a board hashes all {size:,} bytes itself, which at 38400 baud takes about "
                f"{size / LINE_BYTES_PER_SECOND / 60:,.0f} minutes; a file of digests is quicker"
            )

        def pieces() -> Iterator[bytes]:
            with tqdm(total=size, unit="B", unit_scale=True, delay=2, disable=None) as progress:
                while piece := file.read(PIECE_BYTES):
                    yield piece
                    progress.update(len(piece))

        yield pieces()
