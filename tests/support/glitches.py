"""Runs tests/glitches/signer.c on a board that can skip an instruction."""

import random
import struct
from collections import Counter
from dataclasses import dataclass
from functools import cache

from dilithium_py import ml_dsa

from dilithium_lowmem import sim
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import NOWHERE, PLATFORMS, Region
from tests.support import compiler
from tests.support.faults import Fault, tree_with
from tests.support.fips204 import shake
from tests.support.firmware import CORES, M3, link_flags
from tests.support.keys import SEED

STORED, SEEDED, CHECKED = WAYS = (
    "dilithium_sign_mu",
    "dilithium_seed_sign",
    "dilithium_sign_checked",
)
GIVEN, UNTOUCHED = 0x80000, 0xEE  # of signer.c
GAP_BYTES, RAM_BYTES = 16384, 65536
PERMUTATION = "dilithium_keccak_permute"
RND = shake(b"fresh bytes", 32)
SIGNATURE_BYTES = {44: 2420, 65: 3309, 87: 4627}


@cache
def key_pair(level, seed=SEED):
    return getattr(ml_dsa, f"ML_DSA_{level}").key_derive(seed)


def mu_of(level, message):
    return shake(shake(key_pair(level)[0], 64) + bytes(2) + message, 64)


@dataclass(frozen=True)
class Signer:
    """The library with its assembly. The code of either core runs in the memory of the M3's board,
    where a null pointer reads flash and does not crash."""

    way: str = CHECKED
    core: str = "m4"
    setting: str = "TINY"
    level: int = 44
    fault: Fault | None = None

    @property
    def flags(self):
        """Two builds that differ as much as users' do."""
        alone = f"-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_{self.level}"
        return ("-O2",) if self.core == "m4" else ("-Os", alone)


def library(signer):
    return _library(signer.core, signer.flags, signer.fault)


@cache
def _library(core, flags, fault):
    common = tree_with(fault) / "common"
    sources = common / "dilithium/dilithium.c", common / "dilithium/dilithium_asm.S"
    gcc = compiler.ARM_GCC, *CORES[core], *flags, "-g1", "-ffunction-sections"
    return compiler.objects(*gcc, "-DDILITHIUM_ASSEMBLY", f"-I{common}/keccak", *sources)


@cache
def elf(signer):
    macro = {STORED: "SIGN", SEEDED: "SEED", CHECKED: "SIGN_CHECKED"}[signer.way]
    gcc = compiler.ARM_GCC, *CORES[signer.core], "-O2", "-Icommon", "-Icommon/hal"
    objects = compiler.objects(
        *gcc,
        "-Icommon/dilithium/include",
        f"-DGAP_BYTES={GAP_BYTES}",
        f"-DALGORITHM=DILITHIUM_ML_DSA_{signer.level}",
        f"-DWORKSPACE_BYTES=DILITHIUM_{macro}_WORKSPACE_BYTES(ALGORITHM,DILITHIUM_{signer.setting})",
        SOURCE_ROOT / "tests/glitches/signer.c",
    )
    objects += library(signer)
    objects += compiler.objects(*gcc, *PLATFORMS[M3].hal_sources)
    ram = f"-Wl,--gc-sections,--defsym=__ram_size={RAM_BYTES}"
    return compiler.program(*gcc, "--specs=nano.specs", *link_flags(M3), ram, *objects)


class Call(sim.Skipper):
    """One call of a signer, which begins at position `start`. The run ends after it, or on entering
    the function `until`. An `rnd` of None is deterministic."""

    def __init__(
        self, signer, mu, rnd, *, limit, until=None, seed=SEED, secret_key=None, old_workspace=b""
    ):
        public, secret = key_pair(signer.level)
        given = struct.pack("<II", WAYS.index(signer.way), rnd is not None)
        given += mu + (rnd or bytes(32)) + seed + (secret_key or secret) + public
        goal = Region(_image(signer).address(until), 2) if until else NOWHERE
        flash = {GIVEN: given + old_workspace.ljust(RAM_BYTES, b"\0")}
        super().__init__(elf(signer), M3, flash=flash, goal=goal, limit=limit)
        assert self.ending == (sim.Ending.GOAL if until else sim.Ending.EXIT)
        self.signer, self.start = signer, self.entry_of(signer.way)
        self.buffer = Region(
            self.image.address("memory") + GAP_BYTES, SIGNATURE_BYTES[signer.level]
        )

    def entry_of(self, function, start=0):
        return self.trace.index(self.image.address(function), start)

    def signature(self):
        return self.read(*self.buffer)

    def has_written_to_a_gap(self):
        gaps = self.buffer.start - GAP_BYTES, self.buffer.end
        return any(self.read(gap, GAP_BYTES) != bytes(GAP_BYTES) for gap in gaps)

    def workspace(self):
        start = self.buffer.end + GAP_BYTES + 7 & -8
        return self.read(start, self.image.address("__stack_limit") - start)

    def outcome(self, ending):
        if ending != sim.Ending.EXIT:
            return ending.name
        return "OK" if self.register(0) == 0 else "ERROR"

    def function_at(self, position):
        return self.image.functions[self.image.function_index(self.trace[position])].name

    def is_in_permutation(self, position):
        return self.function_at(position) == PERMUTATION

    def sample_of_permutation(self, end, count):
        chance, sample = random.Random(0), set()
        while len(sample) < count:
            if self.is_in_permutation(position := chance.randrange(self.start, end)):
                sample.add(position)
        return sample

    def describe(self, position):
        return f"{self.image.describe(self.trace[position])} at {position}"


@cache
def _image(signer):
    return sim.image.Image(elf(signer))


def report(outcomes):
    """Prints the counts of docs/glitches.md."""
    print(len(outcomes), "skips:", dict(sorted(Counter(outcomes).items())))
