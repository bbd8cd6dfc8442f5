"""How every command parses its words and fails. It needs neither the harness nor Unix.

People give a key where its file's name belongs, so no message repeats a word that could be one.
"""

import argparse
import difflib
import os
import re
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from ..base.errors import HarnessError, RunError, printable
from ..base.streams import say

REINSTALL = "install the package again with pip, or run `make setup` in a checkout"
_SECRET_LENGTH = 32  # No spelling of a seed or a key is shorter.
_HIDDEN = "(a long word, not shown in case it is a key)"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        quoted = rf"""(?<= )(['"])(?:\\.|(?!\1)[^\\]){{{_SECRET_LENGTH},}}\1"""
        super().error(re.sub(quoted, _HIDDEN, message))


def positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1000000")
    return int(text)


def nearest(word: str, known: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(word.lower(), list(known), n=1)
    return f"did you mean '{matches[0]}'?" if matches else None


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
    failure: int = 1,
) -> int:
    """Runs a command and returns its exit status; a foreseen failure becomes a message."""
    # A closed terminal or a `kill` must stop the children too, as Ctrl-C does.
    handlers = {
        number: signal.signal(number, signal.default_int_handler)
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL
    }
    try:
        return command(_parse(parser, argv))
    except HarnessError as error:
        say(f"error: {explain(error)}", sys.stderr)
    except OSError as error:
        if isinstance(error.filename, str | Path) and _may_be_a_key(Path(error.filename)):
            say(f"error: {error.strerror}: {_HIDDEN}; give the name of a file", sys.stderr)
        else:
            say(f"error: {error}", sys.stderr)
    except UnicodeEncodeError as error:
        say(f"error: {error}; set PYTHONUTF8=1, or use a UTF-8 locale", sys.stderr)
    except KeyboardInterrupt:
        say("interrupted", sys.stderr)
        return 130
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return failure


def _may_be_a_key(name: Path) -> bool:
    """Whether much of a name is not on the disk, and it lacks an ending such as .pem."""
    known = next((each for each in (name, *name.parents) if os.path.lexists(each)), Path())
    unknown = str(name).removeprefix(str(known))
    return len(unknown) >= _SECRET_LENGTH and not re.fullmatch(r"[^\n]*\.\w{1,8}", unknown)


def _parse(parser: argparse.ArgumentParser, argv: Sequence[str] | None) -> argparse.Namespace:
    args, unknown = parser.parse_known_intermixed_args(argv)
    for word in unknown:
        if flag := re.match(r"--?[A-Za-z][\w-]{0,28}(?==|\Z)", word):
            flags = re.findall(r"(?:^  |, )(--[a-z][\w-]*)", parser.format_help(), re.MULTILINE)
            hint = nearest(flag[0], flags) or "--help lists the known ones"
            parser.exit(2, f"error: unknown flag '{flag[0]}'; {hint}\n")
    if unknown:
        parser.exit(2, "error: too many arguments; --help lists them\n")
    return args
