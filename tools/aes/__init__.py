"""Generators of the software AES's table and S-box."""
