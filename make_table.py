#!/usr/bin/env python3
"""Expands a key into a table for faster signing or verification. See --help."""

from mupq.launch import launch

if __name__ == "__main__":
    launch("dilithium_lowmem.commands.table")
