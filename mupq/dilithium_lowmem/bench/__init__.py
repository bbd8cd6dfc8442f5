"""Measurements of cycles, stack and size, and the inputs that they sign."""
