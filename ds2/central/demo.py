"""A key's whole life on simulated boards, with its figures."""

from argparse import Namespace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dilithium_lowmem.firmware.build import Config

from . import keys, programs, shares, signing, simulation
from .boards import SimulatedBoard
from .commands import figures_table, tell, warn
from .errors import InvalidSignature
from .link import LOSSLESS
from .native import Library
from .party import connect

MESSAGE, CONTEXT = b"Signed by all, or not at all.\n", b"demo"


def run(args: Namespace) -> None:
    """make a key, sign and verify on simulated boards, and print the figures"""
    tell("DS2 is experimental, and its signatures are not ML-DSA's. All cycles are modelled.")
    config = Config(build_dir=args.build_dir)
    library = Library(programs.library(config))
    board = partial(SimulatedBoard, programs.firmware(args.set, config))
    with (
        TemporaryDirectory(prefix="ds2-demo-") as directory,
        simulation.running(Path(directory), args.boards, board) as ports,
        connect(list(map(str, ports)), LOSSLESS, warn) as parties,
    ):
        tell(f"\nKey generation on {args.boards} simulated STM32F4 Discovery boards")
        group_file, key_file = Path(directory, "demo.group"), Path(directory, "demo.pub")
        key = shares.generate(parties, args.set, group_file, key_file, library)
        spent = parties[0].link.traffic
        tell(f"  {key}")
        tell(f"  Party 1: {spent.cycles:,} cycles, {spent.sent:,} bytes sent")
        shares.confirm(parties, keys.load_public_key(key_file), lambda _: None)
        tell("  The owner has confirmed the fingerprint on every board")

        tell(f"\nSigning {len(MESSAGE)} bytes")
        signed = signing.sign(parties, keys.load_group(group_file), CONTEXT, [MESSAGE], library)
        tell(f"  A signature of {len(signed.signature):,} bytes, at attempt {signed.attempts}")

        tell("\nVerification")
        if not library.verify(key, CONTEXT, [MESSAGE], signed.signature):
            raise InvalidSignature("the host refuses the signature")
        if library.verify(key, CONTEXT, [MESSAGE + b"!"], signed.signature):
            raise InvalidSignature("the host accepts the signature for another message")
        tell("  On the host: valid, and not valid for another message")
        before = parties[0].link.traffic
        if not signing.verify_on(parties[0], key, CONTEXT, [MESSAGE], signed.signature):
            raise InvalidSignature("the board refuses the signature")
        tell(f"  On board 1: valid, in {(parties[0].link.traffic - before).cycles:,} cycles")
        tell(f"\n{figures_table(parties, signed)}")
