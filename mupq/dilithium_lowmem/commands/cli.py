"""pqm4's command-line flags, which all the scripts share, and their way of failing."""

import argparse
import difflib
import math
import os
import re
import shlex
import signal
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from pathlib import Path

from ..base.errors import HarnessError, RunError, printable
from ..base.paths import BUILD_DIR, RESULTS_DIR
from ..firmware.build import OPTIMISATIONS, Config, Keccak
from ..firmware.platforms import DEFAULT_PLATFORM, PLATFORMS
from ..firmware.select import Implementation, select
from ..run import DEFAULT_TIMEOUT, Recorder, Runner, Simulator, make_runner

MAX_TIMEOUT = 86_400


@dataclass(frozen=True)
class Options:
    """What the shared flags ask for."""

    implementations: list[Implementation]
    config: Config
    runner: Runner
    jobs: int


def positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 1000000")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0.001 <= seconds <= MAX_TIMEOUT:
        raise argparse.ArgumentTypeError(f"'{text}' is not from 0.001 to {MAX_TIMEOUT} seconds")
    return seconds


def _platform(text: str) -> str:
    if text not in PLATFORMS and (hint := _nearest(text, PLATFORMS)):
        raise argparse.ArgumentTypeError(f"unknown platform '{text}'; {hint}")
    return text


def _nearest(word: str, known: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(word.lower(), list(known), n=1)
    return f"did you mean '{matches[0]}'?" if matches else None


def make_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, allow_abbrev=False)
    add = parser.add_argument
    add("schemes", nargs="*", metavar="SCHEME[/IMPLEMENTATION]", help="default: all")
    add("--exclude", action="store_true", help="take all but the named ones")
    add(
        "--scheme-dir",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="also take this directory with pqm4's API (repeatable)",
    )
    add(
        "--keccak-dir",
        type=Path,
        metavar="PATH",
        help="link every scheme with the pqm4-style Keccak in this directory",
    )
    add(
        "-p",
        "--platform",
        type=_platform,
        choices=PLATFORMS,
        default=DEFAULT_PLATFORM,
        help="the board",
    )
    add("--run", choices=("sim", "qemu", "board"), help="what runs the board's image")
    add("-u", "--uart", metavar="PORT", help="run on the real board at this serial port")
    add("--semihosting", action="store_true", help="run on a real board, by its ST-LINK alone")
    add("--flasher", choices=("st-flash", "openocd"), help="what flashes a real board")
    add(
        "--timeout",
        type=_seconds,
        metavar="SECONDS",
        help=f"give up after so much silence (default: {DEFAULT_TIMEOUT:g})",
    )
    add("-v", "--verbose", action="store_true", help="echo the UART, one run at a time")
    add("-o", "--opt", choices=OPTIMISATIONS, default="speed", help="-O3 (default), -Os or -O0")
    add("-l", "--lto", action="store_true", help="link-time optimisation")
    add("--no-aio", action="store_true", help="no effect: sources are always compiled one by one")
    add("-i", "--iterations", type=positive, metavar="N", help="executions of speed and hashing")
    add("--cflags", type=shlex.split, default=[], help="more compiler flags, as --cflags='-DX -DY'")
    add("-j", "--jobs", type=positive, metavar="N", help="parallel runs (default: all cores)")
    add("--build-dir", type=Path, default=BUILD_DIR, metavar="DIR", help="where to build")
    add(
        "--results-dir",
        type=Path,
        default=RESULTS_DIR,
        metavar="DIR",
        help="where to keep results and transcripts",
    )
    return parser


def implementations(args: argparse.Namespace) -> list[Implementation]:
    return select(
        args.schemes, exclude=args.exclude, scheme_dirs=args.scheme_dir, cflags=args.cflags
    )


def config(args: argparse.Namespace, clock: str = "benchmark") -> Config:
    keccak = Keccak.at(args.keccak_dir) if args.keccak_dir else None
    cflags = tuple(args.cflags)
    return Config(
        args.platform, args.opt, args.lto, cflags, args.build_dir, keccak, clock, args.semihosting
    )


def jobs(args: argparse.Namespace) -> int:
    return args.jobs or os.cpu_count() or 1


def options(
    args: argparse.Namespace, clock: str = "benchmark", listed: str | None = None
) -> Options:
    """Also checks that a real board's flasher and port are there."""
    chosen = implementations(args)
    on_board = args.uart is not None or args.semihosting or args.run == "board"
    runner = make_runner(
        args.platform,
        args.run,
        port=args.uart,
        flasher=args.flasher,
        semihosting=args.semihosting,
        timeout=args.timeout if on_board else args.timeout or DEFAULT_TIMEOUT,
    )
    if clock == "fast" and isinstance(runner, Simulator):
        if not runner.can_price_wait_states:
            raise HarnessError(
                f"the simulator does not model the flash wait states of {args.platform};"
                f" --clock fast needs -p {DEFAULT_PLATFORM}, or a real board"
            )
        runner = replace(runner, wait_states=True)
    if isinstance(runner, Simulator):
        runner = replace(runner, listed=listed)
    transcripts = args.results_dir / "transcripts" / f"{datetime.now(timezone.utc):%Y%m%d%H%M%S}"
    return Options(
        implementations=chosen,
        config=config(args, clock),
        runner=Recorder(runner, transcripts, args.verbose),
        jobs=1 if on_board or args.verbose else jobs(args),
    )


def mention_transcripts(options: Options) -> None:
    """For the end of a run that failed."""
    if isinstance(options.runner, Recorder) and options.runner.directory.exists():
        print(f"The transcripts are in {options.runner.directory}", file=sys.stderr)


def end(options: Options, failed: Collection[str]) -> None:
    """Raises HarnessError if anything has failed."""
    if failed:
        mention_transcripts(options)
        raise HarnessError(f"failed: {', '.join(sorted(failed))}")


def explain(error: HarnessError) -> str:
    """The error's text and, for a run, the last of what the firmware printed."""
    if not isinstance(error, RunError) or not error.output:
        return str(error)
    lines = printable(error.output[-4096:]).splitlines()[-8:]
    return "\n".join([str(error), "last output:", *(f"  {line[:200]}" for line in lines)])


def execute(
    parser: argparse.ArgumentParser,
    command: Callable[[argparse.Namespace], int],
    argv: Sequence[str] | None = None,
) -> int:
    """Runs a command and returns its exit status; a foreseen failure becomes a message."""
    # A closed terminal or a `kill` must stop the children too, as Ctrl-C does.
    handlers = {
        number: signal.signal(number, signal.default_int_handler)
        for number in (signal.SIGTERM, signal.SIGHUP)
        if signal.getsignal(number) == signal.SIG_DFL
    }
    try:
        return command(_parse(parser, argv))
    except HarnessError as error:
        print(f"error: {explain(error)}", file=sys.stderr)
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
    except UnicodeEncodeError as error:
        print(f"error: {error}; set PYTHONUTF8=1, or use a UTF-8 locale", file=sys.stderr)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return 1


def _parse(parser: argparse.ArgumentParser, argv: Sequence[str] | None) -> argparse.Namespace:
    args, unknown = parser.parse_known_intermixed_args(argv)
    if unknown:
        word = next((each for each in unknown if each.startswith("-")), unknown[0]).split("=")[0]
        flags = re.findall(r"(?:^  |, )(--[a-z][\w-]*)", parser.format_help(), re.MULTILINE)
        hint = _nearest(word, flags) or "--help lists the known ones"
        kind = "flag" if word.startswith("-") else "argument"
        parser.exit(2, f"error: unknown {kind} '{word}'; {hint}\n")
    return args
