"""Stands in for OpenOCD when it serves semihosting. The simulator is its board."""

import os
import re
import sys
from pathlib import Path

from dilithium_lowmem import sim

if __name__ == "__main__":
    platform = os.environ["BOARD"]
    image, address = re.match(r"program (\S+) (\S+) verify; ", sys.argv[-1]).groups()
    print("Info : OpenOCD logs to its standard error", file=sys.stderr)
    line = sim.Serial(lambda byte: os.write(1, byte), lambda: os.read(0, 1))
    waits = sim.BOARDS[platform].prices_wait_states
    elf = Path.cwd().with_suffix("")  # the simulator needs its symbols
    board = sim.Machine(elf, platform, line=line, wait_states=waits, debugger=True)
    board.write(int(address, 16), Path(image).read_bytes())
    try:
        board.run_main()
    except sim.SimulationError as error:
        sys.exit(f"target halted: {error}")
