#!/bin/sh
# Installs conda-forge's Rust into .venv/rust, unless the system's has all that is needed, and fetches
# the crates. `setup.sh cortex-m` also asks for the source of `core`, from which the long tests build it.
set -eu
cd "$(dirname "$0")/.."
prefix=$PWD/.venv/rust
PATH=$prefix/bin:$PATH

is_complete() {
    minor=$(rustc --version | cut -d . -f 2)
    [ "${minor:-0}" -ge 87 ] && cargo clippy --version && cargo fmt --version &&
        { [ -z "$1" ] || [ -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library/core" ]; }
}

if ! is_complete "${1:-}" >/dev/null 2>&1; then
    if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
        echo "error: Rust 1.87 or later is needed, with clippy, rustfmt and rust-src. Install them" \
            "with rustup, or install micromamba, mamba or conda" >&2
        exit 1
    fi
    echo "Installing Rust into .venv/rust"
    rm -rf "$prefix" # what an interrupted attempt has left
    "$installer" create --quiet --yes --prefix "$prefix" --override-channels \
        --channel conda-forge rust=1.95.0 rust-src=1.95.0
    hash -r
fi
for crate in rust tests/rust/firmware; do
    cargo fetch --quiet --locked --manifest-path $crate/Cargo.toml
done
if [ -n "${1:-}" ]; then
    RUSTC_BOOTSTRAP=1 cargo fetch --quiet --locked --manifest-path tests/rust/firmware/Cargo.toml \
        -Zbuild-std=core --target thumbv7em-none-eabihf
fi
