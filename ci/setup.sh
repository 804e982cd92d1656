#!/usr/bin/env bash
# Installs what the gate needs on Debian or Ubuntu, and nothing that is already there.
# Usage: ci/setup.sh [debian] [rust] [wasm] [python] [npm]   (default: all)
# Expects rustup, a C compiler, python3 and Node.js.
set -euo pipefail
cd "$(dirname "$0")/.."

main() {
    (($#)) || set -- debian rust wasm python npm
    for part in "$@"; do
        declare -F "setup_$part" >/dev/null || fail "unknown part: $part"
        echo "Setting up $part"
        "setup_$part"
    done
}

setup_debian() {
    local missing=()
    for package in gaviotatb libgaviotatb-dev; do
        dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null |
            grep -q 'ok installed' || missing+=("$package")
    done
    has "${FOURMEN_CHROMIUM:-chromium}" || has chromium-browser || has google-chrome ||
        missing+=(chromium)
    python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
    ((${#missing[@]})) || return 0
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

setup_rust() {
    has rustup || fail "rustup is missing: see https://rustup.rs"
    # With no name, rustup installs what rust-toolchain.toml pins.
    RUSTUP_AUTO_INSTALL=0 cargo clippy --version >/dev/null 2>&1 ||
        rustup toolchain install --no-self-update --profile minimal
    cargo fetch --locked --quiet
}

setup_wasm() {
    local pin target=wasm32-unknown-unknown prefix=${FOURMEN_WASM_TOOLCHAIN:-target/tools/wasm}
    pin=$(<ci/wasm-toolchain.txt)
    if [[ $("$prefix/bin/rustc" --version 2>/dev/null) == "rustc $pin "* ]]; then
        return
    elif [[ -n ${FOURMEN_WASM_TOOLCHAIN:-} ]]; then
        fail "FOURMEN_WASM_TOOLCHAIN does not hold Rust $pin"
    fi
    rm -rf target/tools/wasm
    if has micromamba; then
        micromamba create --yes --quiet --prefix "$PWD/target/tools/wasm" \
            --channel conda-forge "rust=$pin" "rust-std-$target=$pin"
    else
        rustup toolchain install "$pin" --no-self-update --profile minimal --target "$target"
    fi
}

setup_python() {
    [[ -x target/tools/python/bin/pip ]] || python3 -m venv target/tools/python
    target/tools/python/bin/pip install --quiet --requirement ci/requirements.txt
}

setup_npm() {
    has npm || fail "npm is missing: install Node.js 20.19 or later"
    (cd web && npm ci --no-audit --no-fund --loglevel=error)
}

has() { command -v "$1" >/dev/null; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

fail() {
    echo "ci/setup.sh: $1" >&2
    exit 1
}

main "$@"
