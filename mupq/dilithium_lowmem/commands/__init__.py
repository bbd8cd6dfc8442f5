"""The commands behind the top-level scripts. Each has `main(argv) -> exit status`.

`cli` holds the flags that they share. `kernels` and `aes_bench` are parts of `bench`.
"""
