#!/bin/sh
# Installs conda-forge's OpenSSL into .venv/openssl, unless one that has ML-DSA is there already.
set -eu
cd "$(dirname "$0")/.."
prefix=$PWD/.venv/openssl

for openssl in openssl "$prefix/bin/openssl"; do
    "$openssl" genpkey -algorithm ML-DSA-44 >/dev/null 2>&1 && exit 0
done
for installer in micromamba mamba conda; do
    command -v $installer >/dev/null || continue
    echo "Installing OpenSSL into .venv/openssl with $installer"
    rm -rf "$prefix" # what an interrupted attempt has left
    exec $installer create --quiet --yes --prefix "$prefix" --override-channels \
        --channel conda-forge 'openssl>=3.5'
done
echo "error: there is no OpenSSL 3.5 or later, and no micromamba, mamba or conda to install it" >&2
exit 1
