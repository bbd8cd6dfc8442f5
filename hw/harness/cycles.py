"""Cycles of the core and of its bus, on the inputs of the software's benchmarks."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from statistics import mean
from typing import NamedTuple, TypeVar

from dilithium_lowmem.base.errors import RunError
from dilithium_lowmem.bench import inputs

from .driver import Driver, Message
from .registers import Register

KEYGEN = "Key generation"
ONE_ROUND = "Signature, one round"
SIGNATURE = "Signature, mean"
VERIFICATION = "Verification"

T = TypeVar("T")


class Sample(NamedTuple):
    core: int
    """From the write of the command until the driver sees its end."""
    bus: int
    """In every access but the polls of STATUS."""
    call: int
    """From the driver's first access to its last."""


class Measurement(NamedTuple):
    samples: dict[str, list[Sample]]
    rounds: list[int]

    def mean(self, operation: str) -> Sample:
        return Sample(*(round(mean(each)) for each in zip(*self.samples[operation], strict=True)))

    def worst(self, operation: str) -> int:
        return max(sample.core for sample in self.samples[operation])


def measure(driver: Driver) -> Measurement:
    """Signs with rnd = 0, as the benchmarks do, but sends it as a hedged signature would."""
    model, rounds = driver.model, []
    samples: dict[str, list[Sample]] = defaultdict(list)

    def timed(operation: str, function: Callable[[], T]) -> T:
        before = model.counters
        result = function()
        after = model.counters
        bus = after.transfer_cycles - before.transfer_cycles
        samples[operation].append(Sample(after.command_cycles, bus, after.cycles - before.cycles))
        return result

    for each in inputs.load(inputs.DEFAULT_INPUTS, "ML-DSA-87"):
        message = Message(each.message)
        pk, sk = timed(KEYGEN, partial(driver.keygen, each.seed))
        signature = timed(SIGNATURE, partial(driver.sign, sk, message, bytes(32)))
        rounds.append(model.read(Register.ROUNDS))
        if rounds[-1] == 1:
            samples[ONE_ROUND].append(samples[SIGNATURE][-1])
        if not timed(VERIFICATION, partial(driver.verify, pk, message, signature)):
            raise RunError(f"the core refuses its own signature for the seed {each.seed.hex()}")
    return Measurement(dict(samples), rounds)
