#!/bin/sh
# Installs Renode, which only the long tests run, into .venv/renode. Debian has no package for it,
# so it comes from conda-forge, with the .NET that it runs on: about 1 GB in all.
set -eu
cd "$(dirname "$0")/.."

prefix=$PWD/.venv/renode
[ ! -x "$prefix/bin/renode" ] || exit 0

if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "error: Renode comes from conda-forge, and there is no micromamba, mamba or conda" >&2
    exit 1
fi

echo "Installing Renode into .venv/renode"
# An interrupted installation may have left a part.
rm -rf "$prefix"
if ! "$installer" create --quiet --yes --prefix "$prefix" --override-channels \
    --channel conda-forge renode-cli=1.16.1; then
    rm -rf "$prefix"
    echo "error: $installer could not install Renode" >&2
    exit 1
fi
