#!/usr/bin/env bash
# Runs the fuzz targets that are named, or all of them, for FUZZ_SECONDS each. Finds go to fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo=${CARGO:-cargo}
tools=${CARGO_TARGET_DIR:-target}/fuzz-tools
PATH=$PATH:$(realpath -m "$tools")/bin
if ! "$cargo" fuzz --version >/dev/null 2>&1; then
    "$cargo" install --debug --locked --root "$tools" cargo-fuzz
fi

# The targets get the versions of the dependencies that the arcade ships with.
cp Cargo.lock fuzz/Cargo.lock
(($# > 0)) || mapfile -t all < <("$cargo" fuzz list)

for target in "$@" "${all[@]}"; do
    # The readers are safe Rust, so they need no sanitizer, and so no nightly compiler.
    "$cargo" fuzz run --sanitizer none --release --debug-assertions --codegen-units 16 "$target" -- \
        -max_total_time="${FUZZ_SECONDS:-600}" -max_len=8192 -timeout=20 -rss_limit_mb=2048 -print_final_stats=1
done
