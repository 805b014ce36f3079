#!/usr/bin/env bash
# install.sh install BUILT | uninstall: puts the arcade under $DESTDIR$PREFIX, or takes it away.
set -euo pipefail

fail() {
    echo "$1" >&2
    exit 1
}

# Some shells leave the tilde in `make PREFIX=~/.local` alone.
prefix=${PREFIX?}
prefix=${prefix/#\~\//"$HOME"/}
[[ $prefix == /* ]] || fail "PREFIX is \"$prefix\"; give a path that starts with /."
prefix=${prefix%/}
root=${DESTDIR:-}
root=${root/#\~\//"$HOME"/}$prefix

# Only listed files are ever removed: under ~/.local, share/arcade also holds the user's scores.
readonly LIST=lib/arcade/installed-files

# Removes the files named on stdin, and those of the arcade's own folders that this empties.
remove() {
    local file
    while IFS= read -r file; do
        rm -f -- "$root/$file"
        while file=$(dirname "$file") && [[ $file/ == */arcade/* && -d $root/$file ]]; do
            rmdir --ignore-fail-on-non-empty -- "$root/$file"
        done
    done
}

require_writable() {
    local folder=$root/lib/arcade
    until [[ -e $folder ]]; do folder=$(dirname -- "$folder"); done
    [[ -d $folder && -w $folder ]] || fail "Cannot write to $folder: use sudo, or another PREFIX, such as ~/.local."
}

install_from() {
    local file files mode
    require_writable
    tree=$(mktemp -d)
    trap 'rm -rf "$tree"' EXIT
    "$(dirname "$0")/lay-out.sh" "$1" "$tree" "$prefix/bin/arcade"
    files=$(find "$tree" -type f -printf '%P\n' | sort)

    # What an earlier version had and this one has not.
    if [[ -f $root/$LIST ]]; then
        sort "$root/$LIST" | comm -23 - <(echo "$files") | remove
    fi
    # The list goes first, so that an installation that fails half way can be undone too.
    echo "$files" >"$tree/$LIST"
    # `install` makes a new file, so an arcade that is running keeps the old one.
    while IFS= read -r file; do
        [[ $file == bin/* ]] && mode=755 || mode=644
        install -D -m $mode -- "$tree/$file" "$root/$file"
    done <<<"$LIST"$'\n'"$files"

    echo "Installed $root/bin/arcade"
    if [[ -z ${DESTDIR:-} && :$PATH: != *":$prefix/bin:"* ]]; then
        echo "To start it as \`arcade\`, add $prefix/bin to your PATH."
    fi
}

uninstall() {
    [[ -f $root/$LIST ]] || fail "No arcade was installed in $root; give the PREFIX that \`make install\` had."
    require_writable
    remove <"$root/$LIST"
    remove <<<"$LIST"
    echo "Removed the arcade from $root. Scores and settings are kept."
}

case $1 in
install) install_from "$2" ;;
uninstall) uninstall ;;
*) fail "Usage: install.sh install BUILT | uninstall" ;;
esac
