#!/usr/bin/env bash
# The merge gate, on any Debian or Ubuntu machine. Arguments go to `cargo xtask verify`.
set -euo pipefail
cd "$(dirname "$0")/.."

# Nothing is built twice here, so keeping incremental state would only cost time.
export CARGO_INCREMENTAL=0

# The other tools are fetched while the gate compiles. A failed build shows again below.
bash ci/setup.sh rust
cargo build --quiet --locked --package xtask 2>/dev/null &
trap wait EXIT
bash ci/setup.sh
[[ " $* " != *" --full "* ]] || bash ci/setup.sh systems firefox
wait

cargo xtask verify --strict --gaviota /usr/share/gaviotatb/gtb4 "$@"
