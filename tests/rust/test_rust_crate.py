"""The crate: its own tests, its use from outside the checkout, and its stack on a Cortex-M4."""

import os
import re
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.run.qemu import Qemu
from dilithium_lowmem.vectors import reference
from tests.support import firmware, tools
from tests.support.commands import STDOUT, attempt, run

CRATE, FIRMWARE = SOURCE_ROOT / "rust", Path(__file__).with_name("firmware")
BUILD = SOURCE_ROOT / "obj/rust"  # It outlives a run, since cargo knows what is out of date.
PLATFORM, TARGET = "mps2-an386", "thumbv7em-none-eabihf"
LIMITS = {"from_seed": 4608, "sign_into": 4608, "from_seed+sign_into": 4608}
LIMITS["verify_with_context"] = 2816
PROGRAM = """
use dilithium_lowmem::{signature::*, *};
fn main() {
    let key = SigningKey::<MlDsa44>::from_seed(&[0; 32]);
    let signature = key.sign(b"hi");
    key.verifying_key().verify(b"hi", &signature).unwrap();
    signature.as_ref().iter().for_each(|byte| print!("{byte:02x}"));
}
"""


def rust(program, *arguments, cwd=CRATE, runner=run, **more):
    path = f"{SOURCE_ROOT / '.venv/rust/bin'}{os.pathsep}{os.environ['PATH']}"
    if not shutil.which(program, path=path):
        tools.lacking(f"{program}, which rust/setup.sh installs")
    env = os.environ | {"PATH": path, "CARGO_TARGET_DIR": str(BUILD), **more}
    return runner(program, *arguments, cwd=cwd, env=env, stderr=STDOUT)


def test_cargo_test():
    output = rust("cargo", "test", "--frozen")
    assert all(f"test ml_dsa_{level} ... ok" in output for level in (44, 65, 87))
    assert re.search(r"test src/.*\(line \d+\) \.\.\. ok", output), (
        "the manual's example was not compiled"
    )
    assert "warning" not in output


def test_unsafe_lies_in_one_module():
    sources = [CRATE / "build.rs", *(CRATE / "src").glob("*.rs")]
    assert [path.name for path in sources if re.search(r"\bunsafe\b", path.read_text())] == [
        "ffi.rs"
    ]


def from_package(directory):
    rust("cargo", "package", "--frozen", "--allow-dirty", "--no-verify", "--target-dir", directory)
    [crate] = directory.glob("package/*.crate")
    with tarfile.open(crate) as archive:
        assert all(member.isfile() for member in archive)
    run("tar", "xf", crate, cwd=directory)
    return f'path = "{directory / crate.stem}"'


def from_git(directory):
    for name in "common", "rust":
        ignored = shutil.ignore_patterns("target")
        shutil.copytree(SOURCE_ROOT / name, directory / name, symlinks=True, ignore=ignored)
    shutil.copy(SOURCE_ROOT / "LICENSE", directory)
    run("git", "init", "-q", directory)
    run("git", "add", ".", cwd=directory)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "test", cwd=directory)
    return f'git = "{directory.as_uri()}"'


@pytest.mark.long
@pytest.mark.parametrize("source", [from_package, from_git])
def test_it_builds_outside_the_checkout(source, tmp_path):
    """With one level and one setting, as firmware would take it."""
    origin, user = tmp_path / "origin", tmp_path / "user"
    (user / "src").mkdir(parents=True)
    (user / "src/main.rs").write_text(PROGRAM)
    (user / "Cargo.toml").write_text(
        '[package]\nname = "user"\nedition = "2024"\n[dependencies.dilithium-lowmem]\n'
        f'{source(origin)}\ndefault-features = false\nfeatures = ["ml-dsa-44", "small-code"]\n'
    )
    shutil.copy(FIRMWARE / "Cargo.lock", user)  # for the versions of the other crates
    algorithm = named("ML-DSA-44")
    expected = reference.signature(
        algorithm, reference.keypair(algorithm, bytes(32))[1], b"hi", bytes(32)
    )
    assert rust("cargo", "run", "--quiet", cwd=user) == expected.hex()


@pytest.fixture(scope="module")
def image():
    sysroot = Path(rust("rustc", "--print", "sysroot").strip())
    if not (sysroot / "lib/rustlib/src/rust/library/core").is_dir():
        tools.lacking("rust-src, which `rust/setup.sh cortex-m` installs")
    # -Z is for nightly compilers, and this variable lets a stable one take it.
    options = "--frozen", "--release", "--target", TARGET, "-Zbuild-std=core"
    rust("cargo", "build", *options, cwd=FIRMWARE, RUSTC_BOOTSTRAP="1")
    library = BUILD / TARGET / "release/libfirmware.a"
    return firmware.link(PLATFORM, "-Wl,--gc-sections,-u,main,-z,noexecstack", library)


@pytest.mark.long
def test_on_a_cortex_m4(image):
    output = Qemu(PLATFORM).run(image).output.decode()
    stack = {name: int(used) for name, used in re.findall(r"stack (\S+) (\d+)", output)}
    print(stack)
    algorithm = named("ML-DSA-65")
    pk, sk = reference.keypair(algorithm, b"\1" * 32)
    signature = reference.signature(algorithm, sk, b"message", b"\7" * 32, b"context")
    assert bytes(map(int, re.findall(r"byte (\d+)", output))) == pk + signature
    assert b"dilithium_armv7em" in image.read_bytes(), "the assembly is not used"
    assert {
        name: stack[name] for name, limit in LIMITS.items() if not 1500 < stack[name] <= limit
    } == {}

    stated = re.findall(r"^\| `(\w+)`.* \| ([\d,]+) \|$", (CRATE / "README.md").read_text(), re.M)
    assert len(stated) == 5
    for name, figure in stated:
        assert stack[name] == pytest.approx(int(figure.replace(",", "")), rel=0.05), name


@pytest.mark.long
def test_the_wipe_covers_the_c_with_rusts_memcpy(image):
    command = sys.executable, "-m", "dilithium_lowmem.commands.check_wipe", f"--elf={image}"
    done = attempt(*command, cwd=SOURCE_ROOT / "mupq", stderr=STDOUT)
    print(done.stdout)
    assert done.returncode == 0, done.stdout
