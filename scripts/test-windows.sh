#!/usr/bin/env bash
# test-windows.sh DIST FIXTURES [FILTER...]: tests the newest zip for Windows in the folder DIST under Wine.
# FIXTURES is the folder with the tests' own plugins.
set -euo pipefail
cd "$(dirname "$0")/.."

newest=''
for zip in "$1"/arcade-*-windows-x86_64.zip; do
    [[ $newest -nt $zip ]] || newest=$zip
done
WINDOWS_TEST_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}/windows-tests")
export WINDOWS_TEST_DIR

scripts/wine-prefix.sh "$WINDOWS_TEST_DIR/prefix"
rm -rf "$WINDOWS_TEST_DIR"/{package,fixtures}
unzip -q "$newest" -d "$WINDOWS_TEST_DIR"
mv "$WINDOWS_TEST_DIR/$(basename "$newest" .zip)" "$WINDOWS_TEST_DIR/package"
ln -s "$(realpath "$2")" "$WINDOWS_TEST_DIR/fixtures"
"${CARGO:-cargo}" test --workspace --locked --test windows -- "${@:3}"
