"""What the runs that held have read. A run that would read the very same holds too."""

import hashlib
import json
from collections.abc import Set
from pathlib import Path

from .builds import Program
from .catalogue import PROOFS, Proof

# These decide how a proof is run and judged, beyond the program that Eva reads.
HERE = Path(__file__).parent
RULES = (
    *(HERE / "frama_c.py", HERE / "exhaustion.py"),
    *(PROOFS / "exhaustive.c", PROOFS / "scalar_bounds.h", PROOFS / "invariants.txt"),
)


def digest(proof: Proof, entered: Set[str], program: Program) -> str:
    replaced = entered & proof.trusted()
    read = [*program.as_read(entered - replaced, replaced), *(x.read_text("utf-8") for x in RULES)]
    return hashlib.sha256(json.dumps(read).encode()).hexdigest()


class Record:
    """A line for each run that held. It starts empty unless `resume` is given."""

    def __init__(self, path: Path, resume: bool) -> None:
        self.path = path
        kept = path.read_text("utf-8") if resume and path.exists() else ""
        path.write_text(kept, "utf-8")
        self.runs = [json.loads(line) for line in kept.splitlines()]

    def add(self, proof: Proof, entered: Set[str], program: Program) -> None:
        run = [proof.name, sorted(entered), digest(proof, entered, program)]
        self.runs.append(run)
        with self.path.open("a", encoding="utf-8") as file:
            print(json.dumps(run), file=file)

    def covers(self, proof: Proof, program: Program) -> bool:
        return any(
            name == proof.name and read == digest(proof, set(entered), program)
            for name, entered, read in self.runs
        )
