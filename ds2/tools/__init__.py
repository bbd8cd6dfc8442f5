"""Derives DS2's parameters and tables: `python -m ds2.tools.NAME`."""

import sys
from pathlib import Path

# These use the project's package, which a checkout does not install.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "mupq"))
