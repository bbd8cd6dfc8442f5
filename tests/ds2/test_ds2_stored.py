"""What format 1 stored still opens: two boards' flash, their key's files and a signature.

stored_format_1.json holds a test key, in base64. Never make it again: a new format gets a new file.
"""

import json
from base64 import b64decode
from pathlib import Path

from ds2.central import keys
from ds2.central.boards import FLASH_BYTES
from tests.support.ds2.desk import CONTEXT, MESSAGE, stored_shares

STORED = json.loads(Path(__file__).with_name("stored_format_1.json").read_bytes())


def write_files(desk):
    for name, contents in STORED["files"].items():
        (desk.directory / name).write_bytes(b64decode(contents))


def test_a_stored_signature_verifies(desk):
    write_files(desk)
    key = keys.load_public_key(desk.key_file)
    signature = keys.load_signature(desk.directory / "key.ds2sig", key)
    assert desk.library.verify(key, CONTEXT, [MESSAGE], signature)


def test_stored_shares_sign_and_stay_as_they_are(desk):
    write_files(desk)
    for sectors in STORED["flash"]:
        flash = bytearray(b"\xff" * FLASH_BYTES)
        for offset, contents in sectors.items():
            start, data = int(offset, 16), b64decode(contents)
            flash[start : start + len(data)] = data
        desk.add(flash=flash)
    before = [stored_shares(party) for party in desk.parties]
    desk.sign()
    assert desk.warnings == [] and [stored_shares(party) for party in desk.parties] == before
