"""`make examples` passes, and copies with a planted fault do not."""

import re
import shutil
import sys

import pytest
from cryptography import x509

from dilithium_lowmem.base.paths import SOURCE_ROOT
from dilithium_lowmem.firmware.toolchain import cross_tool
from tests.support.identity import verified_claims
from tests.support.ship import attempt, make_dist, run

MEASURING_MAIN = """
int main(void)
{
    hal_spraystack();
    int status = example();
    size_t used = hal_checkstack() + 8; /* with this frame */
    char text[] = "stack 0000";
    for (int i = 9; used > 0; used /= 10)
        text[i--] = (char)('0' + used % 10);
    hal_send_str(text);
    return status + 1;
}
"""


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """The dist, and a build directory whose keys the copies share."""
    directory = tmp_path_factory.mktemp("examples")
    make_dist(directory)
    return directory


@pytest.fixture
def altered(workshop, tmp_path):
    def make(name, old, new, appended=""):
        copy = shutil.copytree(SOURCE_ROOT / "examples", tmp_path / "examples")
        text = (copy / name).read_text()
        assert text.count(old) == 1
        (copy / name).write_text(text.replace(old, new) + appended)
        for image in workshop.glob("*.elf"):
            image.unlink()
        settings = [f"ROOT={SOURCE_ROOT}", f"LIBRARY={workshop}/dist", f"BUILD={workshop}"]
        target = name.split("/")[0]
        return attempt("make", "-sC", copy, target, f"VENV_PYTHON={sys.executable}", *settings)

    return make


def test_make_examples(tmp_path):
    # -o: set-up has run, and a test installs nothing.
    output = run("make", "-C", SOURCE_ROOT, "-o", "setup", "examples", f"BUILD_DIR={tmp_path}")
    for signer in "sign_8k", "sign_4k":
        assert f"{signer}: the device's signature of 4627 bytes is valid" in output
    for loader in "secure_boot", "external_boot":
        assert f"{loader}, signed.bin: the application runs" in output
        assert f"{loader}, flipped.bin: the image is refused" in output
    assert "identity: the request of CN=sensor 0001 is valid" in output
    assert "identity: the chain certifies this device" in output
    answers = tmp_path / "obj/examples/identity"
    key = x509.load_der_x509_csr((answers / "request.der").read_bytes()).public_key()
    claims = verified_claims((answers / "token.cose").read_bytes(), key)
    assert claims == {2: "sensor 0001", 10: (answers / "nonce").read_bytes()}
    assert "warning" not in output
    for name in (
        "ML-DSA-87.pem",
        "ML-DSA-65.pem",
        "secret_key.h",
        "seed.h",
        "sign.elf",
        "sign_4k.elf",
        "device.pem",
        "device_seed.h",
        "root.pem",
        "identity.elf",
    ):
        assert (tmp_path / "obj/examples" / name).stat().st_mode & 0o077 == 0


FAULTS = {
    "signature": (
        "sign_8k/main.c",
        "    send_hex(sig",
        "signature[9] ^= 1; send_hex(sig",
        "is not valid",
    ),
    "8k": ("sign_8k/main.c", "TINY) / 8", "TINY) / 8 + 128", "not fit"),
    "seed-context": ("sign_4k/main.c", '"challenge"', '"other"', "is not valid"),
    "seed-4k": ("sign_4k/main.c", "TINY) / 8", "TINY) / 8 + 32", "not fit"),
    "unchecked": (
        "secure_boot/boot.c",
        "check_slot(), check_slot()",
        "check_slot() & 0, check_slot() & 0",
        "flipped.bin: the application runs",
    ),
    "4k": ("secure_boot/boot.c", "DILITHIUM_TINY", "DILITHIUM_FAST", "overflowed"),
    "context": ("secure_boot/boot.c", '"boot image"', '"other"', "signed.bin: the image is ref"),
    "uncopied": (
        "external_boot/boot.c",
        "    copy_image();",
        "    (void)copy_image;",
        "signed.bin: the image is ref",
    ),
    "external-4k": ("external_boot/boot.c", "TINY) / 8", "TINY) / 8 + 32", "not fit"),
    "identity-6k": (
        "identity/identity.h",
        "uint64_t signing[",
        "uint64_t signing[128 + ",
        "not fit",
    ),
    "identity-root": ("identity/main.c", "LENGTH, root_hash", "LENGTH, device.key_hash", "refused"),
}
RESERVES = {
    "sign_8k": ("main.c", "example.mk"),
    "sign_4k": ("main.c", "part.ld"),
    "secure_boot": ("boot.c", "boot.ld"),
    "external_boot": ("boot.c", "boot.ld"),
}


@pytest.mark.long
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_fails_the_run(altered, fault):
    *change, symptom = FAULTS[fault]
    done = altered(*change)
    assert done.returncode != 0 and symptom in done.stdout, done.stdout


@pytest.mark.parametrize("example", RESERVES)
@pytest.mark.sample("sign_4k")
def test_the_stack_stays_within_what_the_link_reserves(altered, workshop, example):
    """The link keeps the static data out of the reserve, so the stack never reaches them."""
    source, link = (f"{example}/{name}" for name in RESERVES[example])
    reserve = re.search(r"__stack_reserve ?= ?(\d+)", (SOURCE_ROOT / "examples" / link).read_text())
    done = altered(source, "int main(", "__attribute__((noinline)) int example(", MEASURING_MAIN)
    used = re.search(r"stack (\d{4})", done.stdout)
    assert used, done.stdout
    print(example, used[0], run(cross_tool("size"), *workshop.glob("*.elf")))
    assert 200 < int(used[1]) <= int(reserve[1])


@pytest.mark.long
def test_the_identitys_stack_stays_within_its_reserve(altered, workshop):
    """It runs once for each command, and every run must succeed for the next to follow."""
    main = MEASURING_MAIN.replace("status + 1", "status").replace("hal_send_str(text)", "LOG(text)")
    log = '#include "qemu.h"\n#define LOG(text) semihost(4, (void *)text) /* to stderr */'
    done = altered(
        "identity/main.c", "int main(", "__attribute__((noinline)) int example(", log + main
    )
    used = [int(each) for each in re.findall(r"stack (\d{4})", done.stdout)]
    link = (SOURCE_ROOT / "examples/identity/part.ld").read_text()
    assert done.returncode == 0 and len(used) == 3, done.stdout
    print("identity", used, run(cross_tool("size"), *workshop.glob("*.elf")))
    assert 200 < min(used) <= max(used) <= int(re.search(r"__stack_reserve = (\d+)", link)[1])
