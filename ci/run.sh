#!/usr/bin/env bash
# The merge gate, on any Debian or Ubuntu machine. Arguments go to `cargo xtask verify`.
set -euo pipefail
cd "$(dirname "$0")/.."

# Nothing is built twice here, so keeping incremental state would only cost time.
export CARGO_INCREMENTAL=0

# The other tools are fetched while the gate compiles. A failed build shows again below.
bash ci/setup.sh rust
cargo build --quiet --locked --workspace --bin xtask --bin fourmen --bin fourmen-judge 2>/dev/null &
trap wait EXIT
bash ci/setup.sh
tier=(--ci)
case " $* " in
*" --full "*) tier=() && bash ci/setup.sh systems firefox ;;
*" --quick "* | *" --ci "*) tier=() ;;
esac
wait

cargo xtask verify "${tier[@]}" --strict --gaviota /usr/share/gaviotatb/gtb4 "$@"
