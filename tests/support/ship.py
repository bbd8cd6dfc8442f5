"""What the tests need to build a user's program outside the checkout."""

import shutil

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.platforms import PLATFORMS
from dilithium_lowmem.keys import keyfile
from dilithium_lowmem.run.qemu import Qemu
from dilithium_lowmem.vectors import reference
from tests.support import commands
from tests.support.firmware import link_flags, without_fpu

# The emulated platform of each core.
BOARDS = {"cortex-m4": "mps2-an386", "cortex-m3": "mps2-an385", "cortex-m0plus": "microbit"}
CORE_FLAGS = dict(zip(BOARDS, map(without_fpu, ("m4", "m3", "m0")), strict=True))


def attempt(*command, cwd=None):
    """With the errors among the output, as a user sees them."""
    return commands.attempt(*command, cwd=cwd, stderr=commands.STDOUT)


def run(*command, cwd=None):
    return commands.run(*command, cwd=cwd, stderr=commands.STDOUT)


def make_dist(directory):
    run("make", "-C", SOURCE_ROOT, "dist", f"BUILD_DIR={directory}")
    return directory / "dist"


def write_consumer(directory):
    """consumer.c, with the signature that dilithium-py makes."""
    algorithm = named("ML-DSA-44")
    _, sk = reference.keypair(algorithm, bytes(32))
    signature = reference.signature(algorithm, sk, b"hi", bytes(32))
    (directory / "expected.h").write_text(keyfile.c_array("expected", signature, "The signature."))
    shutil.copy(SOURCE_ROOT / "tests/ship/consumer.c", directory)


def firmware_arguments(core):
    """What turns objects into an image for the core's platform."""
    hal = [path for path in PLATFORMS[BOARDS[core]].hal_sources if path.parent.name == "hal"]
    return [*hal, "-Wl,--gc-sections", *link_flags(BOARDS[core])]


def emulate(core, image):
    """Raises an error unless main returns 0."""
    Qemu(BOARDS[core]).run(image)
