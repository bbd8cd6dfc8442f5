"""The table of A, and a public key's table. common/dilithium/mldsa/table.h gives the formats."""

import hashlib
import struct
import zlib

from dilithium_py.polynomials.polynomials import PolynomialRing

from ..base.errors import HarnessError

Q = 2**23 - 2**13 + 1
SHAPES = {2: (4, 4), 3: (6, 5), 5: (8, 7)}  # rows and columns, by level
MAGIC = b"DLMA"
FORMAT = 1
PUBLIC_FORMAT = 2
D = 13
T1_BYTES = 320  # of one polynomial


def entry(rho: bytes, row: int, column: int) -> bytes:
    """RejNTTPoly of FIPS 204. 512 candidates fall short with a chance below 2^-2000."""
    stream = hashlib.shake_128(rho + bytes([column, row])).digest(3 * 512)
    candidates = (int.from_bytes(stream[at : at + 3], "little") % 2**23 for at in range(0, 1536, 3))
    return b"".join(each.to_bytes(3, "little") for each in candidates if each < Q)[: 3 * 256]


def expand(rho: bytes, level: int, entries: int | None = None) -> bytes:
    """The first `entries` entries of A, or all of them."""
    rows, columns = SHAPES[level]
    if entries is None:
        entries = rows * columns
    if not 1 <= entries <= rows * columns:
        raise HarnessError(f"at level {level} a table has 1 to {rows * columns} entries")
    body = b"".join(entry(rho, *divmod(index, columns)) for index in range(entries))
    return seal(rho + body, level)


def expand_public(public_key: bytes) -> bytes:
    """The table that dilithium_public_table_expand makes of an ML-DSA public key."""
    levels = {32 + rows * T1_BYTES: level for level, (rows, _) in SHAPES.items()}
    if len(public_key) not in levels:
        raise HarnessError(f"no ML-DSA public key has {len(public_key)} bytes")
    level = levels[len(public_key)]
    rows, columns = SHAPES[level]
    rho, t1 = public_key[:32], public_key[32:]
    body = rho
    for row in range(rows):
        body += b"".join(entry(rho, row, column) for column in range(columns))
        body += _minus_ntt_of_t1(t1[row * T1_BYTES : (row + 1) * T1_BYTES])
    body += hashlib.shake_256(public_key).digest(64) + t1
    total = sum(word for (word,) in struct.iter_unpack("<I", body)) % 2**32
    return _with_header(body + total.to_bytes(4, "little"), PUBLIC_FORMAT, level, rows * columns)


def _minus_ntt_of_t1(packed: bytes) -> bytes:
    """-NTT(t1 2^d) of algorithm 8 line 9, for one row, in the form of an entry."""
    transformed = PolynomialRing().bit_unpack_t1(packed).to_ntt().coeffs
    return b"".join((-each * 2**D % Q).to_bytes(3, "little") for each in transformed)


def seal(body: bytes, level: int) -> bytes:
    """Puts the header before rho and the entries of a table of A."""
    return _with_header(body, FORMAT, level, len(body) // 768)


def is_table(data: bytes) -> bool:
    """Whether this is a whole table of either format."""
    return data.startswith(MAGIC) and data[8:12] == zlib.crc32(data[12:]).to_bytes(4, "little")


def _with_header(body: bytes, table_format: int, level: int, entries: int) -> bytes:
    body = hashlib.shake_256(body).digest(32) + body
    label = MAGIC + bytes([table_format, level, entries, 0])
    return label + zlib.crc32(body).to_bytes(4, "little") + body
