"""The commands behind the top-level scripts. Each has `main(argv) -> exit status`.

`running` runs each, and `cli` holds the harness's shared flags.
The other modules without a `main` are parts of the commands that import them.
"""
