"""Puts a length and a signature before an image. Usage: sign_image.py KEY IMAGE OUTPUT"""

import sys
import tempfile
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

HEADER_BYTES = 4096


def is_no_signed_image(data: bytes) -> bool:
    return len(data) not in (0, HEADER_BYTES + int.from_bytes(data[:4], "little"))


key_path, image_path, output = map(Path, sys.argv[1:])
key = load_pem_private_key(key_path.read_bytes(), password=None)
if not isinstance(key, MLDSA65PrivateKey):
    sys.exit("error: the key is not for ML-DSA-65")
if output.exists() and (output.samefile(key_path) or output.samefile(image_path)):
    sys.exit(f"error: {output} is an input, so it cannot be the output")
if output.exists() and is_no_signed_image(output.read_bytes()):
    sys.exit(f"error: {output} exists, and is no signed image; choose another name")
image = image_path.read_bytes()
header = len(image).to_bytes(4, "little") + key.sign(image, context=b"boot image")
# The output is whole, or as it was.
with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
    draft = Path(scratch, output.name)
    draft.write_bytes(header.ljust(HEADER_BYTES, b"\xff") + image)
    draft.replace(output)
