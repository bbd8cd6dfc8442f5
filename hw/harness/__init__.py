"""Runs the accelerator's RTL and its driver in simulation, and measures them."""
