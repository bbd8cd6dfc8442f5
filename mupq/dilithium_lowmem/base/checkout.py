"""Asks git about a checkout. The wheel's build runs this file alone, so it imports no other."""

import subprocess
from pathlib import Path


def describe(root: Path) -> str | None:
    """The commit, with -dirty if tracked files have changed.

    None outside a checkout, even if `root` lies within someone else's repository.
    """
    if not (root / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"]
    try:
        done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    except FileNotFoundError:
        return None
    return done.stdout.strip() or None
