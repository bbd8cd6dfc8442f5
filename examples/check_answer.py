"""Checks an answer with another implementation. Usage: check_answer.py KEY CHALLENGE ANSWER"""

import sys
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA87PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

pem, challenge, answer = (Path(name).read_bytes() for name in sys.argv[1:])
key = load_pem_private_key(pem, password=None)
if not isinstance(key, MLDSA87PrivateKey):
    sys.exit("error: the key is not for ML-DSA-87")
signature = bytes.fromhex(answer.decode())
try:
    key.public_key().verify(signature, challenge, context=b"challenge")
except InvalidSignature:
    sys.exit("error: the device's signature is not valid")
print(f"{Path(sys.argv[3]).stem}: the device's signature of {len(signature)} bytes is valid")
