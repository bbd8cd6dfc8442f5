"""A public key's table, on the host under the sanitisers; and tables of format 1 from a release.

stored_format_1.json holds what the first release's make_table.py wrote for the keys of the seed
00 01 ... 1f. Never make it again: a new format gets a new file.
"""

import hashlib
import json
import struct
import zlib
from base64 import b64decode
from pathlib import Path

import pytest

from dilithium_lowmem.base.algorithms import named
from dilithium_lowmem.commands import table as command
from dilithium_lowmem.keys import keyfile, table
from dilithium_lowmem.vectors import library, reference
from tests.support import compiler, forgery
from tests.support.commands import attempt, run
from tests.support.faults import Fault
from tests.support.library import SANITISED, on_host

HERE = Path(__file__).parent
STORED = json.loads((HERE / "stored_format_1.json").read_bytes())
LEVELS = 44, 65, 87
PROMISES = "own_key", "other_keys", "other_lengths", "half_programmed", "damage"
OK, SIGNATURE, ALGORITHM, TABLE = "0", "-1", "-2", "-8"  # the statuses of dilithium.h
HEADER, ENTRY = 76, 768


def with_table(*arguments, flags=(), **options):
    return run(on_host((*SANITISED, *flags), HERE / "with_table.c"), *arguments, **options)


def use(algorithm, data):
    """What the secret key's check, signing and the public key's check make of a table."""
    return with_table("use", algorithm, stdin=data, text=False).decode().split()


def public_key(name):
    return reference.keypair(named(name), bytes(range(32)))[0]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("promise", PROMISES)
@pytest.mark.sample("*-44", "own_key-*")
def test_promise(promise, level):
    run(on_host(SANITISED, HERE / "public_table.c"), promise, level)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("flags", [(), ("-DDILITHIUM_NARROW_MULTIPLY",)], ids=["wide", "narrow"])
@pytest.mark.sample("wide-44")
def test_a_table_changes_no_verdict_on_the_extremes_and_the_forgeries(level, flags):
    vectors = forgery.forged_vectors(named(f"ML-DSA-{level}"))
    assert len(vectors) > 20
    for vector in vectors:
        inputs = [each.data.hex() for each in vector.call.arguments if hasattr(each, "data")]
        signature, message, *context, pk = inputs
        found = with_table("verify", level, pk, signature, message, "".join(context), flags=flags)
        assert found.split() == [OK if vector.succeeds else SIGNATURE] * 5, vector.name


@pytest.mark.parametrize("level", LEVELS)
def test_the_script_writes_the_table_that_the_library_does(level, tmp_path):
    real = public_key(f"ML-DSA-{level}")
    for pk in real, bytes(len(real)), b"\xff" * len(real):
        (tmp_path / "key").write_text(pk.hex())
        assert command.main([f"{tmp_path}/key", f"{tmp_path}/out", "--public"]) == 0
        assert (tmp_path / "out").read_bytes() == with_table("expand", level, pk.hex(), text=False)


def forged(data, at, mask):
    """Changes a byte, and then the sum, the digest and the CRC to suit it."""
    body = bytearray(data[44:-4])
    body[at - 44] ^= mask
    body += struct.pack("<I", sum(word for (word,) in struct.iter_unpack("<I", body)) % 2**32)
    body = hashlib.shake_256(body).digest(32) + body
    return data[:8] + struct.pack("<I", zlib.crc32(body)) + body


def test_both_checks_see_through_a_forged_table():
    good = table.expand_public(public_key("ML-DSA-44"))
    assert forged(good, HEADER, 0) == good and use(44, good) == [OK, "right", OK]
    tr = HEADER + 20 * ENTRY
    changes = {
        "the first entry of A": (HEADER, 1),
        "the unused bit of a coefficient": (HEADER + 2, 0x80),
        "the last entry of A": (tr - ENTRY - 3, 1),
        "the first transform of t1": (HEADER + 4 * ENTRY, 1),
        "the last transform of t1": (tr - 3, 1),
        "tr": (tr + 63, 1),
        "the copy of t1": (len(good) - 5, 1),
    }
    for name, change in changes.items():
        assert use(44, forged(good, *change))[::2] == [TABLE, TABLE], name


def test_round_3_has_no_such_table():
    assert use(2, table.expand_public(public_key("Dilithium2"))) == [TABLE, "refused", ALGORITHM]


@pytest.mark.parametrize("name", STORED)
def test_a_stored_table_of_format_1_still_signs(name):
    algorithm, pk = library.identifier(named(name)), public_key(name)
    whole = table.expand(pk[:32], keyfile.LEVELS[len(pk)])
    assert hashlib.sha256(whole).hexdigest() == STORED[name]["SHA-256 of the whole table"]
    for data in whole, b64decode(STORED[name]["one entry"]):
        assert use(algorithm, data)[:2] == [OK, "right"]


# A promise, and a condition of mldsa/table.h without which it must fail.
DEFENCES = {
    "t1": ("other_keys", "!words_differ(table + table_t1(p), pk + pk_t1(0), t1_bytes(p))"),
    "tr": ("other_keys", "!words_differ(table + table_tr(p), tr, MAX_TR_BYTES)"),
    "sum": ("half_programmed", "== table_sum(status, table, length)"),
}


@pytest.mark.long
@pytest.mark.parametrize("defence", DEFENCES)
def test_a_defence_that_is_taken_out_is_missed(defence):
    promise, condition = DEFENCES[defence]
    fault = Fault("mldsa/table.h", condition, "!= 0" if defence == "sum" else "true")
    source = compiler.tree_with(fault) / "common/dilithium/dilithium.c"
    done = attempt(compiler.host_program(HERE / "public_table.c", source, fault=fault), promise, 44)
    assert done.returncode == 1 and "_with(" in done.stderr
