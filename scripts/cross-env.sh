#!/usr/bin/env bash
# Runs a command in which `cargo --target TARGET` works, and first builds what that lacks.
# Usage: scripts/cross-env.sh TARGET COMMAND...
set -euo pipefail

readonly TARGET=$1
shift
ROOT=$(cd "$(dirname "$0")/.." && pwd)
# What is built here takes minutes and seldom changes, so several checkouts may share it.
KEPT=$(realpath -m "${CROSS_DIR:-${CARGO_TARGET_DIR:-$ROOT/target}/cross}")
RUST_VERSION=$(rustc --version | cut -d' ' -f2)
readonly ROOT KEPT RUST_VERSION
readonly SYSROOT=$KEPT/rust-$RUST_VERSION
readonly CARGO=${CARGO:-cargo}
read -ra flags <<<"${RUSTFLAGS:-}"

has_target() {
    [[ -d $(rustc --print target-libdir --target "$TARGET") ]]
}

# Puts the source of the standard library where Cargo looks for it.
find_rust_source() {
    local own
    own=$(rustc --print sysroot)/lib/rustlib/src
    if [[ -d $own ]]; then
        ln -sfn "$own" "$SYSROOT/lib/rustlib/src"
    elif [[ -z ${NO_INSTALL:-} ]] && command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$SYSROOT/source" --channel conda-forge "rust-src=$RUST_VERSION"
        ln -sfn "$SYSROOT/source/lib/rustlib/src" "$SYSROOT/lib/rustlib/src"
    else
        echo "Rust's standard library for $TARGET is missing. Run: rustup target add $TARGET" >&2
        return 1
    fi
}

# Builds the standard library into a sysroot of our own, for a machine where rustup cannot download it.
build_std() {
    local host work=$SYSROOT/work-$TARGET
    host=$(rustc --print host-tuple)
    mkdir -p "$SYSROOT/lib/rustlib/$TARGET" "$work/src" "$work/lib"
    [[ -d $SYSROOT/lib/rustlib/src ]] || find_rust_source
    echo "Building Rust's standard library for $TARGET, once." >&2
    ln -sfn "$(rustc --print sysroot)/lib/rustlib/$host" "$SYSROOT/lib/rustlib/$host"
    printf '#!/usr/bin/env bash\nexec rustc --sysroot %q "$@"\n' "$SYSROOT" >"$work/rustc"
    chmod +x "$work/rustc"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$work/Cargo.toml"
    : >"$work/src/lib.rs"
    # Nothing is linked for macOS, so its types are enough.
    local verb=build kind=rlib
    [[ $TARGET != *-apple-* ]] || verb=check kind=rmeta
    local crates=std,panic_abort,panic_unwind,test
    [[ $TARGET != wasm* ]] || crates=std,panic_abort
    # Link-time optimisation needs the bitcode.
    RUSTC=$work/rustc RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes "$CARGO" "$verb" --quiet --release \
        --manifest-path "$work/Cargo.toml" --target-dir "$work/target" --target "$TARGET" \
        -Zbuild-std=$crates
    find "$work/target/$TARGET" -name "*.$kind" ! -name 'libempty*' -exec cp -t "$work/lib" {} +
    mv "$work/lib" "$SYSROOT/lib/rustlib/$TARGET/lib"
    rm -r "$work"
}

# Builds SDL2.dll from the source that the sdl2-sys crate carries. That crate's own `bundled` feature would build
# it again for each profile, and for clippy.
build_sdl() {
    local source work=$SDL_PREFIX-work
    source=$("$CARGO" metadata --manifest-path "$ROOT/Cargo.toml" --locked --format-version 1 --filter-platform "$TARGET" |
        grep -o '"manifest_path":"[^"]*/sdl2-sys-[^"]*' | cut -d'"' -f4)
    source=$(dirname "$source")/SDL
    echo "Building SDL2 for $TARGET, once." >&2
    mkdir -p "$work"
    {
        cmake -S "$source" -B "$work" -DCMAKE_INSTALL_PREFIX="$work/installed" -DCMAKE_SYSTEM_NAME=Windows \
            -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ \
            -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DSDL_STATIC=OFF -DSDL_TEST=OFF -DSDL2_DISABLE_SDL2MAIN=ON &&
            cmake --build "$work" --parallel "$(nproc)" && cmake --install "$work" --strip
    } >"$work/log" 2>&1 || { tail -n 40 "$work/log" >&2 && return 1; }
    cp "$source/LICENSE.txt" "$work/installed"
    mv "$work/installed" "$SDL_PREFIX"
    rm -r "$work"
}

add_target() {
    [[ -z ${NO_INSTALL:-} ]] && command -v rustup >/dev/null && rustup target add "$TARGET" && has_target
}

if ! has_target && { [[ -d $SYSROOT/lib/rustlib/$TARGET/lib ]] || ! add_target; }; then
    [[ -d $SYSROOT/lib/rustlib/$TARGET/lib ]] || build_std
    flags+=("--sysroot=$SYSROOT")
fi

case $TARGET in
*-windows-gnu)
    SDL_PREFIX=$KEPT/sdl2-sys-$(grep -A1 '^name = "sdl2-sys"' "$ROOT/Cargo.lock" | tail -n 1 | cut -d'"' -f2)
    export SDL_PREFIX
    [[ -d $SDL_PREFIX ]] || build_sdl
    flags+=("-Lnative=$SDL_PREFIX/lib")
    ;;
*-apple-*)
    # A type check needs none of the C that the build scripts compile.
    export "CC_${TARGET//-/_}=true" "AR_${TARGET//-/_}=true"
    ;;
esac

# This form of RUSTFLAGS allows spaces in paths. With `--target`, build scripts and macros do not get it.
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}")
export CARGO_ENCODED_RUSTFLAGS
exec "$@"
