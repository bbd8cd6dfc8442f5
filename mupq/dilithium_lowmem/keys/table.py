"""The table of A. common/dilithium/mldsa/table.h gives its format."""

import hashlib
import zlib

from ..base.errors import HarnessError

Q = 2**23 - 2**13 + 1
SHAPES = {2: (4, 4), 3: (6, 5), 5: (8, 7)}  # rows and columns, by level
FORMAT = 1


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


def seal(body: bytes, level: int) -> bytes:
    """Puts the header before rho and the entries."""
    entries = len(body) // 768
    body = hashlib.shake_256(body).digest(32) + body
    label = b"DLMA" + bytes([FORMAT, level, entries, 0])
    return label + zlib.crc32(body).to_bytes(4, "little") + body
