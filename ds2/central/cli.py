"""DS2's central element: n-out-of-n signatures by secure elements on serial ports.

Experimental: the published proof does not cover this variant, and its signatures are not ML-DSA's.
"""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from dilithium_lowmem import sim
from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.base.paths import BUILD_DIR
from dilithium_lowmem.commands import cli, running

from . import commands, demo
from .errors import InvalidSignature, PartyError
from .keys import MAX_CONTEXT_BYTES, MAX_PARTIES, MIN_PARTIES, SETS
from .link import Patience

EXIT_INVALID, EXIT_INPUT, EXIT_PARTY = 1, 2, 3
EXIT_CODES = f"""exit status:
  0  done, or the signature is valid
  {EXIT_INVALID}  the signature is not valid
  {EXIT_INPUT}  bad arguments or files
  {EXIT_PARTY}  a board or its line failed; the message names it"""

Parser = argparse.ArgumentParser
Handler = Callable[[argparse.Namespace], None]


def _number(low: int, high: int, text: str) -> int:
    if not text.isdecimal() or not low <= int(text) <= high:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {low} to {high}")
    return int(text)


def _parameter_set(text: str) -> int:
    number = text.lower().removeprefix("ds2").lstrip("-_")
    if number not in map(str, SETS):
        raise argparse.ArgumentTypeError(f"'{text}' is not 44, 65 or 87")
    return int(number)


def _context(decode: Callable[[str], bytes], text: str) -> bytes:
    try:
        context = decode(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not pairs of hexadecimal digits") from None
    if len(context) > MAX_CONTEXT_BYTES:
        raise argparse.ArgumentTypeError(f"{len(context)} bytes are over {MAX_CONTEXT_BYTES}")
    return context


def _add_line(parser: Parser) -> None:
    parser.add_argument(
        "--timeout",
        type=partial(_number, 1, cli.MAX_TIMEOUT),
        metavar="SECONDS",
        help=f"for each reply (default: {Patience.hello_timeout:g} for the first, "
        f"then {Patience.timeout:g})",
    )
    parser.add_argument(
        "--retries",
        type=partial(_number, 0, 100),
        default=Patience.retries,
        metavar="N",
        help="damaged frames to bear in one exchange (default: %(default)s); with 0, any lost, "
        "damaged or repeated frame is an error",
    )


def _add_ports(parser: Parser) -> None:
    parser.add_argument("ports", nargs="+", metavar="PORT", help="a device or a pyserial URL")
    _add_line(parser)


def _add_message(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="of any size; - is standard input")
    add = parser.add_mutually_exclusive_group().add_argument
    text, digits = partial(_context, os.fsencode), partial(_context, bytes.fromhex)
    add("--context", type=text, metavar="TEXT", help=f"up to {MAX_CONTEXT_BYTES} bytes")
    add("--context-hex", type=digits, dest="context", metavar="HEX", help="the same, as bytes")
    parser.set_defaults(context=None)


def _add_set(parser: Parser) -> None:
    add = parser.add_argument
    add("--set", type=_parameter_set, default=44, metavar="44|65|87", help="default: 44")


def _simulate(parser: Parser) -> None:
    add = parser.add_argument
    add("directory", type=Path, metavar="DIRECTORY", help="for boardNN.flash and boardNN.port")
    count = partial(_number, 1, MAX_PARTIES)
    add("-n", "--boards", type=count, metavar="N", help="default: as many as before, or 3")
    add(
        "--set",
        type=_parameter_set,
        default=max(SETS),
        metavar="44|65|87",
        help="the firmware, which serves this set and the smaller ones (default: 87)",
    )
    add("--background", action="store_true", help="return once the boards are ready")
    add("--stop", action="store_true", help="switch off the boards in DIRECTORY")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--no-button", action="store_true", help="release the blue buttons, which are else held")
    add("--native", action="store_true", help="compile for this machine: quick, but no figures")


def _keygen(parser: Parser) -> None:
    parser.add_argument("key", type=Path, metavar="KEY", help="writes KEY.group and KEY.pub")
    _add_ports(parser)
    _add_set(parser)


def _confirm(parser: Parser) -> None:
    parser.add_argument("key", type=Path, metavar="KEY[.pub]", help="the key to be published")
    _add_ports(parser)


def _sign(parser: Parser) -> None:
    add = parser.add_argument
    add("key", type=Path, metavar="KEY[.group]")
    _add_message(parser)
    _add_ports(parser)
    add("-o", "--output", type=Path, metavar="SIGNATURE", help="default: FILE.ds2sig")
    add("-f", "--force", action="store_true", help="replace an earlier signature")
    add("--figures", action="store_true", help="print each board's cycles, RAM and bytes")


def _verify(parser: Parser) -> None:
    add = parser.add_argument
    add("key", type=Path, metavar="KEY[.pub]")
    _add_message(parser)
    add("signature", type=Path, nargs="?", metavar="SIGNATURE", help="default: FILE.ds2sig")
    add("--board", metavar="PORT", help="verify on this board, which needs no share")
    _add_line(parser)


def _demo(parser: Parser) -> None:
    count = partial(_number, MIN_PARTIES, MAX_PARTIES)
    parser.add_argument("-n", "--boards", type=count, default=3, metavar="N", help="default: 3")
    _add_set(parser)


COMMANDS: dict[str, tuple[Callable[[Parser], None], Handler]] = {
    "simulate": (_simulate, commands.simulate),
    "keygen": (_keygen, commands.keygen),
    "confirm": (_confirm, commands.confirm),
    "status": (_add_ports, commands.status),
    "sign": (_sign, commands.sign),
    "verify": (_verify, commands.verify),
    "discard": (_add_ports, commands.discard),
    "demo": (_demo, demo.run),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    listing = [f"  {name:10}{handler.__doc__}" for name, (_, handler) in COMMANDS.items()]
    parser = Parser(
        prog="ds2",
        usage="%(prog)s COMMAND [--help] ...",
        description=__doc__,
        epilog="\n".join(["commands:", *listing, "", EXIT_CODES]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="see below")
    name = parser.parse_args(words[:1]).command
    describe, handler = COMMANDS[name]
    parser = Parser(prog=f"ds2 {name}", description=handler.__doc__, allow_abbrev=False)
    describe(parser)
    add = parser.add_argument
    add("--build-dir", type=Path, default=BUILD_DIR, metavar="DIR", help="where to build")
    return running.execute(parser, partial(_run, handler), words[1:])


def _run(handler: Handler, args: argparse.Namespace) -> int:
    try:
        handler(args)
    except InvalidSignature as error:
        return _fail(str(error), EXIT_INVALID)
    except PartyError as error:
        return _fail(str(error), EXIT_PARTY)
    except (HarnessError, sim.SimulationError) as error:
        return _fail(str(error), EXIT_INPUT)
    except OSError as error:
        text = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        return _fail(text, EXIT_INPUT)
    return 0


def _fail(message: str, status: int) -> int:
    sys.stdout.flush()
    print("error:", message.replace("\n", "\n       "), file=sys.stderr)
    return status
