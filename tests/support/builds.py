"""Builds the library as a firmware engineer does, with either compiler, and runs it on QEMU."""

from dilithium_lowmem.base.paths import SOURCE_ROOT
from tests.support import compiler
from tests.support.commands import attempt

PROGRAMS = SOURCE_ROOT / "tests/builds"
LIBRARY = SOURCE_ROOT / "common/dilithium"
C_FILE, ASSEMBLY_FILE = LIBRARY / "dilithium.c", LIBRARY / "dilithium_asm.S"
AES_FILE = LIBRARY / "backend/aes_kernels.S"
INCLUDES = f"-I{LIBRARY}/include", f"-I{SOURCE_ROOT}/common/keccak"
ONE_ALGORITHM = "-DDILITHIUM_ONLY_ALGORITHM=DILITHIUM_ML_DSA_44"


def arm_compiler(name):
    return (*compiler.arm_clang(), "-mthumb") if name == "clang" else (compiler.ARM_GCC, "-mthumb")


def status_on_qemu(name, core, flags, *, library=(), assembly=None, program="roundtrip.c"):
    """Returns 0 for right results and 99 for a fault. `library` has flags for the library alone,
    and `assembly`, if given, all of the assembler's."""
    shared = f"-mcpu=cortex-{core}", "-Os", *flags, *INCLUDES
    own = *arm_compiler(name), *shared, *library
    objects = compiler.objects(*own, ONE_ALGORITHM, C_FILE)
    assembler = own if assembly is None else (*arm_compiler(name), *assembly)
    objects += compiler.objects(*assembler, ASSEMBLY_FILE)
    image = compiler.program(
        *arm_compiler("gcc"),
        *shared,
        "-nostartfiles",
        "--specs=nano.specs",
        "-Wl,--gc-sections,--no-warn-mismatch",
        f"-T{PROGRAMS}/qemu.ld",
        PROGRAMS / program,
        PROGRAMS / "qemu_main.c",
        *objects,
    )
    # The M55 runs the code of every ARMv8-M core, and the M4 that of the older ones.
    board = "mps3-an547" if core.startswith(("m23", "m33", "m55")) else "mps2-an386"
    qemu = "qemu-system-arm", "-M", board, "-nographic", "-semihosting", "-kernel", image
    return attempt(*qemu, timeout=120).returncode
