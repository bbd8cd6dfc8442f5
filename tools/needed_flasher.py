"""Takes a script's arguments, and prints the flasher that they need and its Debian package.

It prints nothing for a run without a board, nor for arguments that the script will refuse and
explain. mupq/setup-flasher.sh installs what it names.
"""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout

from dilithium_lowmem.base.errors import HarnessError
from dilithium_lowmem.commands import cli
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.run.flash import DEBIAN_PACKAGES, flasher_name


def needed_flasher(argv: Sequence[str]) -> str | None:
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            args, _ = cli.make_parser(None).parse_known_args(argv)
    except SystemExit:  # after --help too
        return None
    is_alone = args.uart is None and args.run is None
    if args.semihosting and is_alone:  # `make check-board` gives that flag first, even beside -u
        return "openocd" if PLATFORMS[args.platform].hardware else None
    on_board = args.run == "board" or (args.run is None and args.uart is not None)
    hardware = PLATFORMS[args.platform].hardware
    if not on_board or hardware is None:
        return None
    try:
        return flasher_name(hardware, args.flasher)
    except HarnessError:
        return None


if __name__ == "__main__" and (flasher := needed_flasher(sys.argv[1:])):
    print(flasher, DEBIAN_PACKAGES[flasher])
