name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: bash ci/setup.sh cluster
      # The workflow's checks run in namespaces, which Ubuntu otherwise keeps for root.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash ci/run.sh --full --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: verify-${{ matrix.shard }}
          path: target/verify.json

  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # macos-15 runs on Arm.
        system: [macos-15, windows-2025]
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --no-self-update --profile minimal
      - run: cargo xtask verify --quick --strict
      - run: cargo test --locked --workspace --exclude xtask

  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: bash ci/setup.sh rust
      - run: cargo xtask fuzz --seconds 600
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: fuzz-findings
          path: target/fuzz/findings
