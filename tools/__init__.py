"""Generators of the committed assembly and tables: `python -m tools.NAME`."""

import sys
from pathlib import Path

# The generators use the package beside them, which a checkout does not install.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "mupq"))
