"""Figures that are kept: our stored runs, a baseline to compare with, and those of the peers."""
