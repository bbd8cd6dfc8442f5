"""The platforms, finding and building implementations, and reading what their images print."""
