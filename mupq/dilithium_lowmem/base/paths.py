"""Where sources are read and outputs are written, in a checkout and in an installed package."""

import hashlib
import json
import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent.parent
DATA = PACKAGE / "data"

# Only a wheel has this file, which mupq/build_hook.py writes.
_STAMP = PACKAGE / "source" / "stamp.json"
INSTALLED = _STAMP.exists()
STAMP: dict[str, str] = json.loads(_STAMP.read_bytes()) if INSTALLED else {}

# SOURCE_ROOT holds Makefile, common/ and crypto_sign/.
if INSTALLED:
    SOURCE_ROOT = _STAMP.parent
    # Not every installer gives files a new time, so make alone would not notice an upgrade.
    BUILD_DIR = user_cache_path("dilithium-lowmem") / "builds" / STAMP["digest"]
    RESULTS_DIR = Path("benchmarks")
else:
    SOURCE_ROOT = PACKAGE.parent.parent
    BUILD_DIR = SOURCE_ROOT / "obj" / "builds"
    RESULTS_DIR = SOURCE_ROOT / "benchmarks"
    if not os.access(SOURCE_ROOT, os.W_OK):  # A read-only checkout behaves as an installed one.
        _name = hashlib.sha256(bytes(SOURCE_ROOT)).hexdigest()[:16]
        BUILD_DIR = user_cache_path("dilithium-lowmem") / "builds" / _name
        RESULTS_DIR = Path("benchmarks")
