"""Writes a new private key as PEM. Usage: new_key.py ML-DSA-65|ML-DSA-87 KEY"""

import os
import sys
import tempfile
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey, MLDSA87PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

algorithm, path = sys.argv[1:]
if algorithm not in ("ML-DSA-65", "ML-DSA-87"):
    sys.exit(__doc__)
key = MLDSA65PrivateKey.generate() if algorithm == "ML-DSA-65" else MLDSA87PrivateKey.generate()
# The draft has mode 0600. It gets its name only when it is whole, and only if that name is free.
with tempfile.NamedTemporaryFile(dir=Path(path).parent) as draft:
    draft.write(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    draft.flush()
    os.link(draft.name, path)
