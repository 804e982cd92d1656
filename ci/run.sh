#!/usr/bin/env bash
# The merge gate, on any Debian or Ubuntu machine. Arguments go to `cargo xtask verify`.
set -euo pipefail
cd "$(dirname "$0")/.."

bash ci/setup.sh
[[ " $* " != *" --full "* ]] || bash ci/setup.sh systems
# Nothing is built twice here, so keeping incremental state would only cost time.
export CARGO_INCREMENTAL=0
cargo xtask verify --strict --gaviota /usr/share/gaviotatb/gtb4 "$@"
