"""pqm4's command-line flags, which all the scripts share."""

import argparse
import math
import os
import shlex
import sys
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from pathlib import Path

from ..base.errors import HarnessError
from ..base.paths import BUILD_DIR, RESULTS_DIR
from ..firmware.build import OPTIMISATIONS, Config, Keccak
from ..firmware.platforms import DEFAULT_PLATFORM, PLATFORMS
from ..firmware.select import Implementation, select
from ..run import DEFAULT_TIMEOUT, Recorder, Runner, Simulator, make_runner
from . import running

MAX_TIMEOUT = 86_400


@dataclass(frozen=True)
class Options:
    """What the shared flags ask for."""

    implementations: list[Implementation]
    config: Config
    runner: Runner
    jobs: int


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0.001 <= seconds <= MAX_TIMEOUT:
        raise argparse.ArgumentTypeError(f"'{text}' is not from 0.001 to {MAX_TIMEOUT} seconds")
    return seconds


def _platform(text: str) -> str:
    if text not in PLATFORMS and (hint := running.nearest(text, PLATFORMS)):
        raise argparse.ArgumentTypeError(f"unknown platform '{text}'; {hint}")
    return text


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
    add(
        "-i",
        "--iterations",
        type=running.positive,
        metavar="N",
        help="executions of speed and hashing",
    )
    add("--cflags", type=shlex.split, default=[], help="more compiler flags, as --cflags='-DX -DY'")
    add(
        "-j",
        "--jobs",
        type=running.positive,
        metavar="N",
        help="parallel runs (default: all cores)",
    )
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
