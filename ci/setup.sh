#!/usr/bin/env bash
# Installs what the gate needs on Debian or Ubuntu, and nothing that is already there.
# Usage: ci/setup.sh [debian] [rust] [wasm] [python] [npm] [systems] [firefox] [cluster]
# (default: all but the last three, which are for the full tier)
# Expects rustup, a C compiler, python3 and Node.js.
set -euo pipefail
cd "$(dirname "$0")/.."

# Ubuntu has its browsers only as snaps, which cannot read the tests' temporary folders. There they
# come from their makers.
CHROME=https://dl.google.com/linux/direct/google-chrome-stable_current_amd64.deb
FIREFOX='https://download.mozilla.org/?product=firefox-esr-latest-ssl&os=linux64&lang=en-US'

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
    for package in gaviotatb libgaviotatb-dev libfathom-dev stockfish; do
        is_installed "$package" || missing+=("$package")
    done
    python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
    if ! has_browser ${FOURMEN_CHROMIUM:+"$FOURMEN_CHROMIUM"} google-chrome chromium chromium-browser; then
        if is_ubuntu; then
            download "$CHROME" chrome.deb
            missing+=("$PWD/target/tools/chrome.deb")
        else
            missing+=(chromium)
        fi
    fi
    ((${#missing[@]})) || return 0
    apt_install "${missing[@]}"
}

setup_rust() {
    has rustup || fail "rustup is missing: see https://rustup.rs"
    # With no name, rustup installs what rust-toolchain.toml pins.
    RUSTUP_AUTO_INSTALL=0 cargo clippy --version >/dev/null 2>&1 ||
        rustup toolchain install --no-self-update --profile minimal
    cargo fetch --locked --quiet
}

setup_wasm() { add_targets wasm32-unknown-unknown; }

# For `cargo check` in the full tier.
setup_systems() { add_targets aarch64-apple-darwin x86_64-pc-windows-msvc; }

setup_firefox() {
    ! has_browser ${FOURMEN_FIREFOX:+"$FOURMEN_FIREFOX"} firefox-esr firefox || return 0
    if ! is_ubuntu; then
        apt_install firefox-esr
        return
    fi
    apt_install libasound2-dev libgtk-3-dev libx11-xcb1
    download "$FIREFOX" firefox.tar.xz
    as_root mkdir -p /opt/firefox-esr
    as_root tar --extract --strip-components=1 --file target/tools/firefox.tar.xz --directory /opt/firefox-esr
    as_root ln -sf /opt/firefox-esr/firefox /usr/local/bin/firefox-esr
}

# Gives the second toolchain the standard libraries of these targets.
add_targets() {
    local pin target missing=() action=install prefix=${FOURMEN_WASM_TOOLCHAIN:-$PWD/target/tools/wasm}
    pin=$(<ci/wasm-toolchain.txt)
    [[ $("$prefix/bin/rustc" --version 2>/dev/null) == "rustc $pin "* ]] || action=create
    for target; do
        [[ $action == install && -d $prefix/lib/rustlib/$target ]] || missing+=("$target")
    done
    ((${#missing[@]})) || return 0
    [[ -z ${FOURMEN_WASM_TOOLCHAIN:-} ]] ||
        fail "FOURMEN_WASM_TOOLCHAIN does not hold Rust $pin with ${missing[*]}"
    [[ $action == install ]] || rm -rf target/tools/wasm
    if has micromamba; then
        missing=("${missing[@]/#/rust-std-}")
        micromamba "$action" --yes --quiet --prefix "$prefix" \
            --channel conda-forge "rust=$pin" "${missing[@]/%/=$pin}"
    else
        rustup toolchain install "$pin" --no-self-update --profile minimal "${missing[@]/#/--target=}"
    fi
}

setup_python() { pip_install python ci/requirements.txt; }

# For the workflow's checks in the full tier, which start a Slurm of their own.
setup_cluster() {
    is_installed iproute2 || apt_install iproute2
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    is_installed slurm-wlm || install_slurm
    pip_install snakemake workflow/requirements.txt
}

# Its packages would start their services, now and at each boot.
install_slurm() (
    local policy=/usr/sbin/policy-rc.d services=()
    for service in munge slurmctld slurmd; do
        is_installed "$service" || services+=("$service")
    done
    if [[ ! -e $policy ]]; then
        trap 'as_root rm -f /usr/sbin/policy-rc.d' EXIT
        printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$policy"
    fi
    apt_install slurm-wlm
    if ((${#services[@]})) && [[ -d /run/systemd/system ]]; then
        as_root systemctl disable --quiet --now "${services[@]}"
    fi
)

setup_npm() {
    has npm || fail "npm is missing: install Node.js 20.19 or later"
    (cd web && npm ci --no-audit --no-fund --loglevel=error)
}

pip_install() {
    [[ -x target/tools/$1/bin/pip ]] || python3 -m venv "target/tools/$1"
    "target/tools/$1/bin/pip" install --quiet --no-compile --requirement "$2"
}

apt_install() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "$@" >/dev/null
}

is_installed() {
    dpkg-query --show --showformat='${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
}

has() { command -v "$1" >/dev/null; }

# Whether one of these is installed, and is neither a snap nor the script that starts one.
has_browser() {
    local name path
    for name; do
        path=$(command -v "$name") || continue
        [[ $path == */snap/* ]] || grep -qsI /snap/bin/ "$path" || return 0
    done
    return 1
}

is_ubuntu() { grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; }

download() { curl --fail --silent --show-error --location --create-dirs --output "target/tools/$2" "$1"; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

fail() {
    echo "ci/setup.sh: $1" >&2
    exit 1
}

main "$@"
