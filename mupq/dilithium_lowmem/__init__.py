"""Builds, runs and measures the firmware: select -> build -> run -> parse -> store -> report.

The packages are layers. Each imports only from those below it in this list:

    commands  the command lines, and what joins the other layers for them
    export    the export to a pqm4 tree
    report    tables, documents and plots
    results   stored figures: ours, a baseline's and the peers'
    bench     measurements, and the inputs that they sign
    stack     worst-case stack, computed from a linked image
    keys      key files and tables of A
    vectors   comparison with known answers
    run       runners: a board, QEMU or the simulator
    sim       the simulated boards
    firmware  the platforms, finding and building implementations, and reading what they print
    base      errors, paths, the algorithms' sizes and parallel work
"""

import sys
from typing import TYPE_CHECKING

from .renamed import OldNames, old_attribute

sys.meta_path.append(OldNames())

if not TYPE_CHECKING:  # a type checker would take it to mean that every name exists
    __getattr__ = old_attribute
