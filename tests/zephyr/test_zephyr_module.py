"""The module's Kconfig under Zephyr's own parser, and its CMake under a stand-in for Zephyr."""

import json
import re
import sys
from pathlib import Path

import kconfiglib
import pytest
import yaml
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA44PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support.boot import MCUBOOT_HEADERS
from tests.support.compiler import ARM_GCC
from tests.support.ship import attempt, emulate, firmware_arguments, run, write_consumer

MODULE = yaml.safe_load((SOURCE_ROOT / "zephyr/module.yml").read_text())["build"]
# What the module reads of Zephyr's and MCUboot's options.
THEIRS = "CPU_CORTEX_M FPU FPU_SHARING MULTITHREADING NO_OPTIMIZATIONS TRAP_UNALIGNED_ACCESS"
THEIRS += " RISCV 64BIT MCUBOOT BOOT_IMAGE_ACCESS_HOOKS"
KEYS = [MLDSA44PrivateKey.from_seed_bytes(bytes([n]) * 32).public_key() for n in range(2)]
HOOK = {"MCUBOOT": "y", "DILITHIUM_MCUBOOT": "y", "DILITHIUM_MCUBOOT_KEY_FILES": "key 0.pem"}


def kconfig(directory, options):
    theirs = "".join(f'config {name}\n\tbool "{name}"\n' for name in THEIRS.split())
    (directory / "Kconfig").write_text(f'source "{SOURCE_ROOT / MODULE["kconfig"]}"\n{theirs}')
    parsed = kconfiglib.Kconfig(str(directory / "Kconfig"), warn_to_stderr=False)
    for name, value in options.items():
        parsed.syms[name].set_value(value)
    parsed.write_config(str(directory / ".config"))
    parsed.write_autoconf(str(directory / "autoconf.h"))
    assert parsed.warnings == []
    return parsed


def configure(directory, **options):
    kconfig(directory, {"CPU_CORTEX_M": "y", **options})
    for number, key in enumerate(KEYS):
        pem = key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
        (directory / f"key {number}.pem").write_bytes(pem)
    for header in (directory / "mcuboot" / name for name in MCUBOOT_HEADERS):
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text(f'#include "{SOURCE_ROOT}/tests/boot/mcuboot.h"\n')
    write_consumer(directory)
    (directory / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\nproject(application C ASM)\n"
        f'include("{Path(__file__).with_name("stand_in.cmake")}")\n'
        f'add_subdirectory("{SOURCE_ROOT / MODULE["cmake"]}" module)\n'
        "add_library(app STATIC consumer.c)\ntarget_link_libraries(app zephyr_interface)\n"
    )
    variables = {
        "CMAKE_SYSTEM_NAME": "Generic",
        "CMAKE_C_COMPILER": ARM_GCC,
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "CMAKE_EXPORT_COMPILE_COMMANDS": "ON",
        "PYTHON_EXECUTABLE": sys.executable,
    }
    definitions = (f"-D{name}={value}" for name, value in variables.items())
    return attempt("cmake", "-S", directory, "-B", directory / "build", *definitions)


def commands(directory, **options):
    """The compiler's command for each source file."""
    done = configure(directory, **options)
    assert done.returncode == 0, done.stdout
    listed = json.loads((directory / "build/compile_commands.json").read_text())
    return {Path(each["file"]).name: each["command"] for each in listed}


def macros(command):
    return set(re.findall(r"-DDILITHIUM_(\S+)", command))


def test_the_kconfig_selects_what_it_needs(tmp_path):
    def chosen(**options):
        symbols = kconfig(tmp_path, options).unique_defined_syms
        return {each.name for each in symbols if each.str_value == "y"} - set(options)

    assert chosen() == chosen(FPU="y", MULTITHREADING="y") == set()
    assert "DILITHIUM" not in chosen(DILITHIUM_MCUBOOT="y"), "the hook is only for MCUboot"
    assert {"DILITHIUM", "BOOT_IMAGE_ACCESS_HOOKS", "DILITHIUM_ONLY_TINY"} <= chosen(**HOOK)
    assert chosen(DILITHIUM="y") == {"DILITHIUM_ALL_ALGORITHMS", "DILITHIUM_ALL_SETTINGS"}
    assert "DILITHIUM_ASSEMBLY" in chosen(DILITHIUM="y", RISCV="y")
    assert "DILITHIUM_ASSEMBLY" not in chosen(DILITHIUM="y", RISCV="y", **{"64BIT": "y"})
    assert "FPU_SHARING" in chosen(DILITHIUM="y", FPU="y", MULTITHREADING="y")


def test_unless_it_is_asked_for_it_adds_nothing(tmp_path):
    [(name, command)] = commands(tmp_path).items()
    assert name == "consumer.c" and "common/dilithium" not in command


def test_every_option_becomes_a_macro_that_the_sources_read(tmp_path):
    options = {**HOOK, "DILITHIUM_ONLY_ML_DSA_87": "y", "DILITHIUM_MCUBOOT_PREHASH_SHA2_384": "y"}
    expected = {"ONLY_ALGORITHM=DILITHIUM_ML_DSA_87", "ONLY_SETTING=DILITHIUM_TINY"}
    expected.add("MCUBOOT_PREHASH=DILITHIUM_SHA2_384")
    samples = {kconfiglib.BOOL: "y", kconfiglib.INT: "800", kconfiglib.STRING: "name"}
    for symbol in kconfig(tmp_path, options).unique_defined_syms:
        name = re.fullmatch(r"DILITHIUM_(?!MCUBOOT(?:$|_KEY_|_CONTEXT))(\w+)", symbol.name)
        if name and not symbol.choice:
            value = options[symbol.name] = samples[symbol.orig_type]
            expected.add(name[1] if value == "y" else f"{name[1]}={value}")

    found = commands(tmp_path, **options, TRAP_UNALIGNED_ACCESS="y")
    assert macros(found["consumer.c"]) == expected
    for source in "dilithium.c", "dilithium_asm.S", "mcuboot_hook.c":
        assert macros(found[source]) >= expected and "-mno-unaligned-access" in found[source]
    text = "".join(path.read_text() for path in (SOURCE_ROOT / "common").rglob("*.[chS]"))
    names = (f"DILITHIUM_{each.split('=')[0]}" for each in macros(found["mcuboot_hook.c"]))
    assert [name for name in names if not re.search(rf"\b{name}\b", text)] == []


def test_an_application_signs_and_verifies(tmp_path):
    found = commands(tmp_path, DILITHIUM="y", NO_OPTIMIZATIONS="y")
    assert macros(found["dilithium.c"]) == {"ASSEMBLY"}
    assert re.findall(r" -O(\w)", found["dilithium.c"])[-1] == "s"
    run("cmake", "--build", tmp_path / "build")
    archives = (tmp_path / "build" / name for name in ("libapp.a", "module/libdilithium.a"))
    image, core = tmp_path / "image", ("-mcpu=cortex-m3", "-mthumb")
    run(ARM_GCC, *core, *firmware_arguments("cortex-m3"), *archives, "-o", image)
    emulate("cortex-m3", image)
    assert b"dilithium_armv7m" in image.read_bytes()


def test_the_hook_holds_the_keys_and_the_context(tmp_path):
    options = {
        "DILITHIUM_ONLY_ML_DSA_44": "y",
        "DILITHIUM_MCUBOOT_KEY_FILES": "key 0.pem, ${APPLICATION_CONFIG_DIR}/key 1.pem",
        "DILITHIUM_MCUBOOT_KEY_IMAGES": "0x1, 3",
        "DILITHIUM_MCUBOOT_CONTEXT": 'a "b" \\ c',
        "DILITHIUM_MCUBOOT_IS_REVOKED": "is_revoked",
    }
    commands(tmp_path, **HOOK | options)
    archive = tmp_path / "build/module/libdilithium.a"
    run("cmake", "--build", tmp_path / "build")
    header = (tmp_path / "build/module/keys/mldsa_keys.h").read_text()
    assert "KEY(mldsa_key_0, 0x1) KEY(mldsa_key_1, 3)" in header
    for data in *(key.public_bytes_raw() for key in KEYS), b'a "b" \\ c':
        assert data in archive.read_bytes()
    symbols = run(cross_tool("nm"), archive)
    assert "T boot_image_check_hook" in symbols and "U is_revoked" in symbols

    # A key that has been replaced must not stay in the boot loader.
    (tmp_path / "key 0.pem").write_bytes((tmp_path / "key 1.pem").read_bytes())
    run("cmake", "--build", tmp_path / "build")
    assert KEYS[0].public_bytes_raw() not in archive.read_bytes()


MISTAKES = {
    "no key": ({"KEY_FILES": ""}, "Set CONFIG_DILITHIUM_MCUBOOT_KEY_FILES"),
    "missing file": ({"KEY_FILES": "absent.pem"}, "absent.pem"),
    "not a key": ({"KEY_FILES": "Kconfig"}, "Cannot read a key"),
    "two masks": ({"KEY_IMAGES": "1,2"}, "one mask for each key"),
    "not a mask": ({"KEY_IMAGES": "all"}, "'all' is not a mask"),
}


@pytest.mark.parametrize("name", MISTAKES)
@pytest.mark.sample("no key", "not a key")
def test_a_mistake_stops_the_build_and_is_named(tmp_path, name):
    options, words = MISTAKES[name]
    options = {f"DILITHIUM_MCUBOOT_{option}": value for option, value in options.items()}
    done = configure(tmp_path, **HOOK | options)
    assert done.returncode and words in " ".join(done.stdout.split())


def test_the_page_names_only_options_that_exist(tmp_path):
    named = re.findall(r"CONFIG_(DILITHIUM\w*)", (SOURCE_ROOT / "zephyr/README.md").read_text())
    assert named and set(named) <= {each.name for each in kconfig(tmp_path, {}).unique_defined_syms}
