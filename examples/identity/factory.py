"""Plays the factory: certifies a device's request. Usage: factory.py ROOT_KEY DIRECTORY

From request.hex and token.hex it writes request.der, token.cose, and the chain, external_flash.bin.
"""

import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey, MLDSA65PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, load_pem_private_key

ROOT, FACTORY = (x509.Name.from_rfc4514_string(name) for name in ("CN=root", "CN=factory"))


def certificate(
    subject: x509.Name, key: MLDSA65PublicKey, issuer: x509.Name, signer: MLDSA65PrivateKey
) -> bytes:
    now = datetime.now(timezone.utc)
    builder = x509.CertificateBuilder(
        issuer, subject, key, x509.random_serial_number(), now, now + timedelta(days=365)
    )
    constraints = x509.BasicConstraints(ca=issuer == ROOT, path_length=None)
    return builder.add_extension(constraints, True).sign(signer, None).public_bytes(Encoding.DER)


root_file, directory = map(Path, sys.argv[1:])
for name in "request.der", "token.cose":
    path = directory / name
    path.write_bytes(bytes.fromhex(path.with_suffix(".hex").read_text()))

root, factory = load_pem_private_key(root_file.read_bytes(), None), MLDSA65PrivateKey.generate()
request = x509.load_der_x509_csr((directory / "request.der").read_bytes())
device = request.public_key()
if not isinstance(root, MLDSA65PrivateKey) or not isinstance(device, MLDSA65PublicKey):
    sys.exit("error: a key is not for ML-DSA-65")
if not request.is_signature_valid:
    sys.exit("error: the request's signature is not valid")
(directory / "external_flash.bin").write_bytes(
    certificate(ROOT, root.public_key(), ROOT, root)
    + certificate(FACTORY, factory.public_key(), ROOT, root)
    + certificate(request.subject, device, FACTORY, factory)
)
print(f"identity: the request of {request.subject.rfc4514_string()} is valid")
