#!/usr/bin/env bash
# Makes a Wine prefix in the folder named, in which the arcade can run. It does nothing if the folder exists.
set -euo pipefail

PREFIX=$(realpath -m "$1")
readonly PREFIX
[[ ! -d $PREFIX ]] || exit 0

export WINEPREFIX=$PREFIX-draft WINEDEBUG=-all
# A new prefix would offer to download .NET and a browser, and would add to the user's menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset DISPLAY WAYLAND_DISPLAY
rm -rf "$WINEPREFIX"
mkdir -p "$WINEPREFIX"
wine wineboot --init
wineserver --wait

# Wine links a user's documents and desktop to the real ones.
find "$WINEPREFIX/drive_c/users" -type l -delete
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -f $library ]]; then
    x86_64-w64-mingw32-gcc -shared -o "$library" "$(dirname "$0")/../tests/fixtures/bcryptprimitives.c" -ladvapi32
fi
mv "$WINEPREFIX" "$PREFIX"
