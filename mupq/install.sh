# The functions of the set-up scripts, which source this file from the project's root.
# shellcheck shell=sh

python=${PYTHON:-python3}
missing=

# need PACKAGE COMMAND...: the package is missing if the command fails. Asking the tools, not dpkg,
# accepts a toolchain from any source.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

give_up() {
    echo "error: $1. Install these Debian packages, or your system's equivalents:" >&2
    echo " $missing" >&2
    exit 1
}

# Installs the Debian packages that `need` found missing.
install_missing() {
    [ -n "$missing" ] || return 0
    command -v apt-get >/dev/null || give_up "tools are missing, and there is no apt-get"
    sudo=
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo >/dev/null || give_up "tools are missing, and there is no sudo"
        sudo=sudo
    fi
    echo "Installing with apt-get:$missing"
    # Its output is shown only if it fails. One unreachable third-party source fails the update, yet
    # need not stop the installation.
    # shellcheck disable=SC2086 # one word for each package
    if ! said=$(
        exec 2>&1
        $sudo apt-get update -qq || true
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            $missing
    ); then
        printf '%s\n' "$said"
        give_up "apt-get failed"
    fi
}

# install_python LIST [NAME]: installs a list of Python packages into .venv. A copy of the list
# there, under NAME, shows that this has been done.
install_python() {
    copy=.venv/${2:-$1}
    cmp -s "$1" "$copy" && .venv/bin/python -c '' 2>/dev/null && return 0
    "$python" -c 'import sys; sys.version_info >= (3, 10) or sys.exit("error: Python 3.10 or later is needed; name one with PYTHON=")'
    echo "Installing the Python packages of $1 into .venv"
    .venv/bin/python -c 'import pip' 2>/dev/null || "$python" -m venv --clear .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check -r "$1"
    cp "$1" "$copy"
}
