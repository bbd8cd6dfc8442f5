"""The builds of crypto_sign/ that have a budget, and how their figures are measured."""

from dataclasses import dataclass, replace
from typing import Any

from dilithium_lowmem.bench import inputs
from dilithium_lowmem.bench.measure import Task, measure
from dilithium_lowmem.firmware.build import Config, Keccak
from dilithium_lowmem.firmware.select import Implementation, discover, select
from dilithium_lowmem.report import figures
from dilithium_lowmem.results import peers
from dilithium_lowmem.results.timing import DISCOVERY, Timing
from dilithium_lowmem.run import Simulator, make_runner

from .stored import FAST, WITH_PQM4

PRIVATE = "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER"
ENGINE = "engine"
SMALL_CORES = {"Cortex-M3": "mps2-an385", "Cortex-M0+": "microbit"}


@dataclass(frozen=True)
class Build:
    implementation: Implementation
    variant: str = ""  # "private buffer", ENGINE, or one of SMALL_CORES

    @property
    def name(self) -> str:
        return ", ".join(filter(None, (self.implementation.name, self.variant)))

    @property
    def setting(self) -> str:
        """Its key among the limits."""
        each = self.implementation
        plain = each.impl if each.scheme.endswith("-lowmem") else each.scheme
        return ", ".join(filter(None, ("AES" if self.is_aes else plain, self.variant)))

    @property
    def is_aes(self) -> bool:
        return "aes" in self.implementation.scheme

    @property
    def has_second_ratio(self) -> bool:
        """Round 3.1 does the same work, so it is not simulated twice."""
        return self.implementation.algorithm.startswith("ML-DSA") and not self.variant

    @property
    def is_headline(self) -> bool:
        return self.has_second_ratio and self.level == 0

    @property
    def config(self) -> Config:
        if self.variant in SMALL_CORES:
            return Config(SMALL_CORES[self.variant])
        if self.variant == ENGINE:
            return Config("nucleo-wb55")
        return Config(cflags=(PRIVATE,) if self.variant else ())

    @property
    def level(self) -> int:
        """0, 1 or 2."""
        algorithm = self.implementation.algorithm.removesuffix("-AES")
        return next(i for i, names in enumerate(peers.LEVELS) if algorithm in names)

    def peer(self, name: str, cycles: str, timing: Timing = DISCOVERY) -> peers.Peer:
        """The ML-DSA figures of that level: round 3.1 does the same work."""
        wanted = (peers.LEVELS[self.level][0], name, cycles)
        return next(
            each
            for each in peers.load(timing=timing)
            if (each.algorithm, each.implementation, each.source.cycles) == wanted
        )


def builds() -> list[Build]:
    found = discover()
    tiny = [each for each in found if each.impl == "tiny" and each.scheme.startswith("ml-dsa")]
    [small] = select(["ml-dsa-44-lowmem/asm"])
    return [
        *(Build(each) for each in found),
        *(Build(each, "private buffer") for each in tiny),
        *(Build(small, core) for core in SMALL_CORES),
        *(Build(each, ENGINE) for each in found if Build(each).is_aes),
    ]


def figures_of(build: Build) -> dict[str, Any]:
    each, config = build.implementation, build.config
    runner = make_runner(config.platform, "sim")
    fixed = tuple(inputs.load(inputs.DEFAULT_INPUTS, each.algorithm))
    records = {
        kind: measure(Task(each, kind, config, runner, used)).records[kind]
        for kind, used in (("speed", fixed), ("stack", fixed[:1]), ("size", ()))
    }
    text, data, bss, _ = figures.maxima("size", records["size"])
    cycles = figures.cycles(records["speed"])
    return {
        "cycles": [mean for mean, _, _ in cycles],
        **({"one round": cycles[1][1]} if build.is_aes else {}),
        "stack": figures.maxima("stack", records["stack"]),
        "code": text,
        "static": data + bss,
    }


def mean_cycles(build: Build, config: Config) -> list[int]:
    runner = Simulator(config.platform, wait_states=config.clock == "fast")
    fixed = tuple(inputs.load(inputs.DEFAULT_INPUTS, build.implementation.algorithm))
    records = measure(Task(build.implementation, "speed", config, runner, fixed)).records["speed"]
    return [mean for mean, _, _ in figures.cycles(records)]


def fast_cycles(build: Build) -> list[int]:
    return mean_cycles(build, replace(build.config, clock="fast"))


def all_figures_of(keccak: Keccak | None, build: Build) -> dict[str, Any]:
    found = figures_of(build)
    if build.is_headline:
        found[FAST] = fast_cycles(build)
    if keccak and build.has_second_ratio:
        found[WITH_PQM4] = mean_cycles(build, replace(build.config, keccak=keccak))
    return found
