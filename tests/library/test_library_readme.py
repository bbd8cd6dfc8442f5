"""The C on the README's first screen makes a valid signature, in the RAM that the README states."""

import re

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.sim import Machine
from dilithium_lowmem.vectors import reference
from tests.support.commands import run
from tests.support.firmware import DISCOVERY
from tests.support.library import LIBRARY, PROGRAMS, SANITISED, on_board, on_host

README = (SOURCE_ROOT / "README.md").read_text("utf-8")
[EXAMPLE] = re.findall(r"^```c\n(.*?)^```", README, re.MULTILINE | re.DOTALL)
KERNELS = {"C": (), "asm": ("-DDILITHIUM_ASSEMBLY", LIBRARY / "dilithium_asm.S")}


def test_the_example_signs(tmp_path):
    (tmp_path / "example.h").write_text(EXAMPLE)
    run(on_host(SANITISED, "-Werror", "-pedantic", f"-I{tmp_path}", PROGRAMS / "readme.c"))


@pytest.mark.parametrize("kernels", KERNELS)
@pytest.mark.parametrize("level", ["-Os", "-O2"])
@pytest.mark.sample("-Os-C")
def test_the_example_takes_the_stated_ram(tmp_path, level, kernels):
    """That is its workspace, and the stack from the example's own frame down."""
    source = tmp_path / "example.c"
    source.write_text(f"{EXAMPLE}\nunsigned workspace_bytes(void) {{ return sizeof workspace; }}\n")
    sources = *KERNELS[kernels], PROGRAMS / "idle.c", source, LIBRARY / "dilithium.c"
    machine = Machine(on_board(DISCOVERY, level, "-Wl,-u,sign,-u,workspace_bytes", *sources))
    algorithm = named("ML-DSA-44")
    sk = machine.allocate(reference.keypair(algorithm, bytes(32))[1])
    signature, rnd = machine.allocate(algorithm.signature_bytes), machine.allocate(bytes(32))

    call = machine.call("sign", signature, sk, rnd, 32, rnd)
    ram = machine.call("workspace_bytes").r0 + call.stack
    print(ram)
    [stated] = re.findall(r"at\s+most\s+([\d,]+)\s+bytes\s+of\s+RAM", README)
    assert call.r0 == 0
    assert 0 <= int(stated.replace(",", "")) - ram < 128
