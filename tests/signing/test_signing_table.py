"""Signing with A from a table: the script, the firmware, and every way a table can be wrong."""

import hashlib
import zlib

import pytest

from dilithium_lowmem.base.algorithms import ALGORITHMS, named
from dilithium_lowmem.commands import bench
from dilithium_lowmem.commands import table as command
from dilithium_lowmem.keys import keyfile, table
from dilithium_lowmem.vectors import reference
from tests.support import compiler
from tests.support.commands import run
from tests.support.signer import FREE_FLASH, SEED, Signer

FUNCTIONS = [f"crypto_sign_{name}_table" for name in ("expand", "check", "signature")]
PRIVATE = "-DDILITHIUM_PRIVATE_SIGNATURE_BUFFER"
BUILDS = [
    ("ml-dsa-44-lowmem/asm",),
    ("dilithium3-lowmem/tiny",),
    ("ml-dsa-44-lowmem/tiny", PRIVATE),
    ("m4-asm-ntt/ml-dsa-87",),
]


class TableSigner(Signer):
    def __init__(self, name, *cflags):
        super().__init__(name, "-DDILITHIUM_MATRIX_TABLE", *cflags, keep=FUNCTIONS)
        self.level = keyfile.LEVELS[len(self.pk)]

    def table(self, entries=None):
        return table.expand(self.pk[:32], self.level, entries)

    def sign_with(self, data, address=FREE_FLASH):
        self.machine.write(address, data)
        return self.sign("crypto_sign_signature_table", 0, 0, "sk", address, len(data))

    def checks(self, data):
        self.machine.write(FREE_FLASH, data)
        return self.machine.call("crypto_sign_check_table", FREE_FLASH, len(data), "sk").r0 == 0

    def refuses(self, data):
        call, length, signature = self.sign_with(data)
        return call.r0 != 0 and length == 0 and not any(signature)


@pytest.fixture(scope="module")
def signer():
    return TableSigner(*BUILDS[0])


def flipped(data, at, mask=1):
    return data[:at] + bytes([data[at] ^ mask]) + data[at + 1 :]


def resealed(data, *, digest=True):
    """What a forger makes: a table whose CRC, and digest, suit its wrong contents."""
    body = (hashlib.shake_256(data[44:]).digest(32) if digest else data[12:44]) + data[44:]
    return data[:8] + zlib.crc32(body).to_bytes(4, "little") + body


@pytest.mark.parametrize("build", BUILDS, ids=" ".join)
@pytest.mark.sample("ml-dsa-44-lowmem/asm")
def test_a_whole_or_partial_table_gives_the_same_signature_sooner(build):
    signer = TableSigner(*build)
    cycles = []
    for entries, address in (1, FREE_FLASH), (7, FREE_FLASH + 1), (None, FREE_FLASH):
        call, length, signature = signer.sign_with(signer.table(entries), address)
        assert (call.r0, length, signature) == (0, len(signature), signer.expected)
        cycles.append(call.cycles)
    assert cycles == sorted(cycles, reverse=True)
    assert signer.checks(signer.table())


def test_the_firmware_expands_the_scripts_table_into_ram(signer):
    expected = signer.table()
    ram = signer.machine.allocate(len(expected) + 1)
    assert signer.machine.call("crypto_sign_expand_table", ram, len(expected), "sk").r0 == 0
    assert signer.machine.read(ram, len(expected) + 1) == expected + b"\0"
    assert signer.sign_with(expected, ram)[2] == signer.expected
    for length in 0, 7, 76, len(expected) - 1:
        assert signer.machine.call("crypto_sign_expand_table", ram, length, "sk").r0 != 0
        assert not any(signer.machine.read(ram, length))


def test_signing_refuses_another_keys_table_and_a_damaged_one(signer):
    good = signer.table(3)
    wrong = {
        "another key": table.expand(bytes(32), 2, 3),
        "another level": table.expand(signer.pk[:32], 3, 3),
        "empty": b"",
        "cut": good[:-1],
        "an entry short": good[:-768],
        "too long": signer.table() + good[-768:],
        **{f"byte {at}": flipped(good, at) for at in (*range(13), 44, 76, len(good) - 1)},
    }
    assert [name for name, data in wrong.items() if not signer.refuses(data)] == []
    assert [name for name, data in wrong.items() if signer.checks(data)] == []


@pytest.mark.long
def test_the_aes_variant_takes_its_own_table_and_not_shakes_of_the_same_rho():
    signer = TableSigner("dilithium2aes-lowmem/asm")
    other = signer.table()
    assert signer.refuses(other) and not signer.checks(other)
    ram = signer.machine.allocate(len(other))
    assert signer.machine.call("crypto_sign_expand_table", ram, len(other), "sk").r0 == 0
    own = signer.machine.read(ram, len(other))
    assert signer.checks(own) and signer.sign_with(own)[2] == signer.expected
    assert TableSigner("dilithium2-lowmem/asm").refuses(own)


def test_the_check_sees_through_a_resealed_table(signer):
    good = signer.table(3)
    assert signer.checks(resealed(good))
    assert not signer.checks(resealed(flipped(good, len(good) - 3)))
    assert not signer.checks(resealed(flipped(good, 78, 0x80)))
    assert not signer.checks(resealed(flipped(good, 12), digest=False))


@pytest.mark.parametrize("build", BUILDS, ids=" ".join)
@pytest.mark.sample("ml-dsa-44-lowmem/asm")
def test_a_coefficient_out_of_range_stops_the_signature(build):
    signer = TableSigner(*build)
    _, columns = table.SHAPES[signer.level]
    for entries in 3, columns, None:
        assert signer.refuses(resealed(signer.table(entries)[:-3] + b"\xff\xff\x7f"))


@pytest.mark.parametrize("build", BUILDS, ids=" ".join)
@pytest.mark.sample("ml-dsa-44-lowmem/asm")
def test_a_table_does_not_hide_a_damaged_key(build):
    """Not even one that was made after the damage, and so has the same wrong rho."""
    signer = TableSigner(*build)
    for at in 0, 31, 128:  # in rho, and in s1
        damaged = flipped(signer.sk, at)
        signer.machine.write("sk", damaged)
        assert signer.refuses(table.expand(damaged[:32], signer.level))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_script_takes_either_key_raw_or_in_hexadecimal(algorithm, tmp_path):
    pk, sk = reference.keypair(named(algorithm), SEED)
    forms = [pk, sk, pk.hex().encode(), sk.hex(" ", 16).upper().encode() + b"\r\n"]
    for form in forms:
        (tmp_path / "key").write_bytes(form)
        assert command.main([f"{tmp_path}/key", f"{tmp_path}/out", "--entries", "2"]) == 0
        assert (tmp_path / "out").read_bytes() == table.expand(pk[:32], keyfile.LEVELS[len(pk)], 2)


def test_the_scripts_c_source_holds_the_table(tmp_path):
    (tmp_path / "key").write_bytes(bytes(1312))
    assert command.main([f"{tmp_path}/key", f"{tmp_path}/a.c", "--name", "a"]) == 0
    (tmp_path / "main.c").write_text(
        '#include <stdio.h>\n#include "a.c"\n'
        "int main(void) { return !fwrite(a, sizeof a, 1, stdout); }"
    )
    assert run(compiler.program("cc", tmp_path / "main.c"), text=False) == table.expand(
        bytes(32), 2
    )


@pytest.mark.parametrize(
    ("key", "arguments", "message"),
    [
        (bytes(1311), ["out"], "1311 bytes"),
        (b"abc", ["out"], "odd number"),
        (bytes(70000), ["out"], "too large"),
        (bytes(1312), ["out", "--entries", "17"], "1 to 16 entries"),
        (bytes(1312), ["out.c", "--name", "a;b"], "not a C identifier"),
        (bytes(1312), ["key"], "is an input"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_script_names_what_is_wrong(key, arguments, message, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key").write_bytes(key)
    assert command.main(["key", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("key", key)]


@pytest.mark.long
def test_the_benchmark_takes_a_table(tmp_path, capsys):
    def signing(*flags):
        arguments = ["ml-dsa-44-lowmem/asm", "-i1", "--results-dir", str(tmp_path), *flags]
        assert bench.main(arguments) == 0
        [line] = [x for x in capsys.readouterr().out.splitlines() if x.split()[:1] == ["sign"]]
        return int(line.split()[1].replace(",", ""))

    assert signing("--table", "all") < 0.6 * signing()
