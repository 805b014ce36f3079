#!/usr/bin/env bash
# dist-windows.sh BUILT OUT ID...: zips arcade.exe and the plugins named, from Cargo's folder BUILT, into the folder
# OUT. It runs under cross-env.sh, which says where SDL2 is.
set -euo pipefail
shopt -s nullglob
umask 022

built=$1 out=$2
shift 2
here=$(dirname "$0")
project=$here/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$("${CARGO:-cargo}" pkgid --manifest-path "$project/Cargo.toml" arcade-core)
name=arcade-${version##*[#@]}-windows-x86_64
tree=$work/$name

install -D -t "$tree" -- "$built/arcade.exe" "$SDL_PREFIX/bin/SDL2.dll"
for id in "$@"; do
    install -D -- "$built/arcade_${id//-/_}.dll" "$tree/lib/arcade_$id.dll"
done
install -D -m 644 -t "$tree/lib/interpreters" -- "$project/lib/interpreters/lua.wasm"
x86_64-w64-mingw32-strip --strip-unneeded "$tree/arcade.exe" "$tree"/lib/*.dll
cp -R --no-preserve=mode -t "$tree" -- "$project"/{docs,arcade-api/{include,schemas},CHANGELOG.md,LICENSE,NOTICE.md,README.md}
cp -- "$here/START.txt" "$tree"
{
    "$here/notices.sh" --target x86_64-pc-windows-gnu
    printf '\n======== From SDL2\n\n'
    cat "$SDL_PREFIX/LICENSE.txt"
    printf '\n======== From the runtime of mingw-w64, https://www.mingw-w64.org\n\n'
    cat /dev/null /usr/share/doc/mingw-w64-commo[n]/copyright /usr/share/licenses/mingw*-crt/*
} >"$tree/THIRD-PARTY.txt"

(cd "$work" && zip --quiet --recurse-paths -X "$name.zip" "$name")
mkdir -p -- "$out"
mv -- "$work/$name.zip" "$out/$name.zip"
echo "Made $out/$name.zip"
