#!/usr/bin/env bash
# lay-out.sh BUILT TREE PROGRAM: fills the folder TREE with all that belongs under a prefix.
# BUILT holds `arcade` and `lib/`. PROGRAM is what the desktop entry will start.
set -euo pipefail
shopt -s nullglob
umask 022

built=$1 tree=$2 program=$3
here=$(dirname "$0")
project=$here/../..

plugins=("$built"/lib/*.so)
if [[ ! -x $built/arcade || ${#plugins[@]} == 0 ]]; then
    echo "There is no built arcade in $built: run \`make\` first." >&2
    exit 1
fi

# put FOLDER FILE...
put() {
    (($# == 1)) || install -D -m 644 -t "$tree/$1" -- "${@:2}"
}

# A desktop entry has two layers of escapes: an argument's, and then any string's.
desktop_argument() {
    if [[ $1 =~ ^[A-Za-z0-9/._-]+$ ]]; then
        echo "$1"
    else
        printf '%s\n' "$1" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g' -e 's/.*/"&"/'
    fi
}

install -D -m 755 -- "$built/arcade" "$tree/bin/arcade"
put lib/arcade "${plugins[@]}"
if [[ -f $built/lib/interpreters/lua.wasm ]]; then
    put lib/arcade/interpreters "$built/lib/interpreters/lua.wasm"
else
    echo "Games in Lua will not play, since $built has no interpreter. To add it, run \`make lua\` first." >&2
fi
put share/arcade/lua "$project/arcade-api/lua/arcade.lua"
put include "$project"/arcade-api/include/*
put share/arcade/schemas "$project"/arcade-api/schemas/*
put share/icons/hicolor/scalable/apps "$here/arcade.svg"
put share/doc/arcade "$project"/{CHANGELOG.md,LICENSE,NOTICE.md,README.md}
cp -R --no-preserve=mode -- "$project/docs" "$tree/share/doc/arcade"

mkdir -p "$tree"/share/{applications,bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}
{ cat "$here/arcade.desktop" && printf 'Exec=%s\n' "$(desktop_argument "$program")"; } \
    >"$tree/share/applications/arcade.desktop"
"$built/arcade" completions bash >"$tree/share/bash-completion/completions/arcade"
"$built/arcade" completions zsh >"$tree/share/zsh/site-functions/_arcade"
"$built/arcade" completions fish >"$tree/share/fish/vendor_completions.d/arcade.fish"
"$built/arcade" manual "$tree/share/man/man1"
