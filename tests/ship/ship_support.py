"""What the tests need to build a user's program outside the checkout."""

import os
import shutil
import subprocess
from pathlib import Path

from sim_firmware import settings_of

from dilithium_lowmem import keyfile
from dilithium_lowmem.paths import SOURCE_ROOT
from dilithium_lowmem.run.qemu import Qemu
from dilithium_lowmem.vectors import reference
from dilithium_lowmem.vectors.algorithms import named

CROSS = os.environ.get("CROSS_PREFIX", "arm-none-eabi")

# The emulated platform of each core.
BOARDS = {"cortex-m4": "mps2-an386", "cortex-m3": "mps2-an385", "cortex-m0plus": "microbit"}

# A make that started the tests must not hand its flags to those that the tests start.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k not in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS")}


def attempt(*command, cwd=None):
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def run(*command, cwd=None):
    done = attempt(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout
    return done.stdout


def make_dist(directory):
    run("make", "-C", SOURCE_ROOT, "dist", f"BUILD_DIR={directory}")
    return directory / "dist"


def write_consumer(directory):
    """consumer.c, with the signature that dilithium-py makes."""
    algorithm = named("ML-DSA-44")
    _, sk = reference.keypair(algorithm, bytes(32))
    signature = reference.signature(algorithm, sk, b"hi", bytes(32))
    (directory / "expected.h").write_text(keyfile.c_array("expected", signature, "The signature."))
    shutil.copy(Path(__file__).with_name("consumer.c"), directory)


def firmware_arguments(core):
    """What turns objects into an image for the core's platform."""
    settings = settings_of(BOARDS[core])
    hal = [SOURCE_ROOT / name for name in settings["HAL_SOURCES"] if name.startswith("common/hal/")]
    script = SOURCE_ROOT / settings["LDSCRIPT"][0]
    return [*hal, "-nostartfiles", "-Wl,--gc-sections", f"-L{SOURCE_ROOT}", f"-T{script}"]


def emulate(core, image):
    """Raises an error unless main returns 0."""
    Qemu(BOARDS[core]).run(image)
