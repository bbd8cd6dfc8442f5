"""The limits that the project promises, the figures last measured, and their place in the manual.

stored.py         tests/budgets/budgets.json, which holds the limits and the figures
schemes.py        the builds of crypto_sign/, and how one is measured
jobs.py           the same for the curve, a public key's table and the whole job
recording.py      measures all of those, and stores their figures
pages.py          the tables and the plot that the stored figures give
signing_curve.py  the README's picture
"""

from .schemes import builds
from .stored import BUDGETS, compiler

__all__ = ["BUDGETS", "builds", "compiler"]
