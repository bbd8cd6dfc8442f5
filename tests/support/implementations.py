"""The implementations under test, and the places where they run."""

from dataclasses import dataclass, replace

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.firmware import build
from dilithium_lowmem.firmware.build import Config
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.firmware.select import Implementation, discover
from dilithium_lowmem.run import make_runner
from dilithium_lowmem.vectors import reference
from dilithium_lowmem.vectors.checks import Server
from dilithium_lowmem.vectors.target import Target
from tests.support import compiler
from tests.support.commands import transcript

QEMU = Config(platform="mps2-an386")
SIMULATOR = Config(platform="stm32f4discovery")
SANITISED = replace(
    QEMU,
    opt="size",
    cflags=(*compiler.SANITISERS, "-DVECTORSERVER_ASAN"),
)

ALL = discover()
ML_DSA = [each for each in ALL if "ml-dsa" in each.name]
PORTABLE = [each for each in ALL if each.impl == "opt"]
# `make test` builds these for the Cortex-M4: each setting, each level of ML-DSA, round 3.1 and AES.
SAMPLED = (
    *(f"ml-dsa-44-lowmem/{setting}" for setting in ("opt", "asm", "tiny")),
    "m4-asm-ntt/ml-dsa-44",
    "ml-dsa-65-lowmem/tiny",
    "ml-dsa-87-lowmem/asm",
    "dilithium2-lowmem/asm",
    "dilithium2aes-lowmem/asm",
)


def each_of(implementations, by_default=ALL):
    """Run a test on each implementation; those not in `by_default` are marked long."""
    parameters = [
        pytest.param(each, id=each.name, marks=() if each in by_default else pytest.mark.long)
        for each in implementations
    ]
    return pytest.mark.parametrize("implementation", parameters)


def algorithm_of(implementation):
    return named(implementation.algorithm)


def expected_rounds(implementation):
    """What its testvectors program must print."""
    return reference.testvectors(algorithm_of(implementation))


def setting_of(implementation):
    if "aes" in implementation.scheme:
        return "AES"
    own_scheme = implementation.scheme.endswith("-lowmem")
    return implementation.impl if own_scheme else implementation.scheme


def sample(turn):
    """One implementation of each setting (opt, asm, ...); the algorithms move on with `turn`."""
    settings = {}
    for each in ALL:
        settings.setdefault(setting_of(each), []).append(each)
    return [group[(turn + 3 * i) % len(group)] for i, group in enumerate(settings.values())]


def on_qemu_if_alike(config):
    """QEMU's Cortex-M4 board compiles as the Discovery does, and the vector tests build every
    implementation for it. A test that only reads the code saves a build by reading that one."""
    assert PLATFORMS[QEMU.platform].arch_flags == PLATFORMS[SIMULATOR.platform].arch_flags
    return (
        replace(config, platform=QEMU.platform) if config.platform == SIMULATOR.platform else config
    )


def arm(implementation, config=QEMU):
    return Target(implementation, config, make_runner(config.platform))


def build_host(implementation, kind, config):
    """Builds a program for this machine; its UART is standard input and output."""
    target = f"bin-host/{implementation.target}_{kind}"
    with build._making(config, "host", ["obj/host/**/*"], target):
        build._make(config, target, **build._link_scheme(implementation, config))
    return config.directory / target


@dataclass(frozen=True)
class Host:
    """Like Target, for this machine."""

    implementation: Implementation
    config: Config = QEMU

    def testvectors(self):
        return transcript(build_host(self.implementation, "testvectors", self.config))

    def server(self):
        program = build_host(self.implementation, "vectorserver", self.config)
        return Server(lambda stdin: transcript(program, stdin))
