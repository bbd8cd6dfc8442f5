"""How deep the stack can get, and whether the wipe covers it: computed from a linked image."""
