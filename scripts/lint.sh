#!/usr/bin/env bash
# Every formatter, linter and type checker, with warnings denied.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo=${CARGO:-cargo}
tools=$(realpath -m "${CARGO_TARGET_DIR:-target}/lint-tools")

if ! "$cargo" fmt --version >/dev/null 2>&1 || ! "$cargo" clippy --version >/dev/null 2>&1; then
    rustup component add rustfmt clippy
fi
if ! cmp -s scripts/lint-tools.txt "$tools/installed.txt"; then
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check -r scripts/lint-tools.txt
    cp scripts/lint-tools.txt "$tools/installed.txt"
fi
if ! cmp -s gfx-libs/web/package-lock.json gfx-libs/web/node_modules/installed.json; then
    npm ci --prefix gfx-libs/web --silent --ignore-scripts
    cp gfx-libs/web/package-lock.json gfx-libs/web/node_modules/installed.json
fi
# Few distributions package Lua's type checker.
PATH=$PATH:$tools/lua/bin
if ! command -v lua-language-server >/dev/null; then
    command -v micromamba >/dev/null || { echo "Install lua-language-server, or micromamba to fetch it." >&2; exit 1; }
    micromamba create --quiet --yes --prefix "$tools/lua" --channel conda-forge lua-language-server=3.17
fi

set -x
"$cargo" fmt --all --check
rustfmt --check --edition 2024 arcade-core/templates/*/src/*.rs
# `cargo fmt` does not find a module that `cfg_select!` declares.
find arcade-* games gfx-libs -path '*/src/platform/*.rs' -exec rustfmt --check --edition 2024 {} +
# With `fuzzing`, the core has the readers that the targets in fuzz/ call.
"$cargo" clippy --workspace --all-targets --locked -- -D warnings --cfg fuzzing
# It needs Wine, so it is not among the tests that --all-targets names.
"$cargo" clippy --workspace --test windows --locked -- -D warnings --cfg fuzzing
"$cargo" fmt --manifest-path arcade-core/install/Cargo.toml --check
"$cargo" clippy --manifest-path arcade-core/install/Cargo.toml --target-dir "$tools/install" --locked -- -D warnings
clang-tidy --quiet games/epitech/src/bridge/*.cpp tests/fixtures/epitech/*.cpp -- -std=c++17 -Wall -Wextra
clang-tidy --quiet tests/fixtures/note_adapter.c -- -std=c99 -Wall -Wextra -I arcade-api/include
clang-tidy --quiet tests/fixtures/{hoarder,sampler}.c -- --target=wasm32-wasi -std=c11 -Wall -Wextra -I arcade-api/include
make -s -C interpreters/lua lint
luacheck --quiet arcade-api/lua arcade-core/templates interpreters/lua/modules tests/fixtures
lua-language-server --check . --checklevel Warning --logpath "$tools/lua-log" --metapath "$tools/lua-meta"
npm run --prefix gfx-libs/web --silent lint
shellcheck .ci/run scripts/*.sh scripts/packaging/*.sh tests/fixtures/*.sh
"$tools/bin/ruff" format --no-cache --check scripts
"$tools/bin/ruff" check --no-cache scripts
"$tools/bin/mypy" --strict --cache-dir "$tools/mypy-cache" scripts
