"""Rewrite the committed files."""

from tools.aes.generate import files

for path, text in files().items():
    path.write_text(text)
