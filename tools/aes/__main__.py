"""Rewrite the committed files."""

from dilithium_lowmem.base.files import write
from tools.aes.generate import files

for path, text in files().items():
    write(path, text.encode())
