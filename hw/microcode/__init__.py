"""The accelerator's microprogram and its assembler. `python -m hw.microcode` rewrites the ROMs."""

import sys
from pathlib import Path

# That command uses the project's package, which a checkout does not install.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "mupq"))
