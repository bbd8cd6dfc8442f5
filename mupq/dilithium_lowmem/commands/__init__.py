"""The commands behind the top-level scripts. Each has `main(argv) -> exit status`.

`running` runs each, and `cli` holds the harness's shared flags.
`kernels` and `aes_bench` are parts of `bench`.
"""
