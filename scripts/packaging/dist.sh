#!/usr/bin/env bash
# dist.sh BUILT OUT: packs the arcade in BUILT as a tarball and a .deb, in the folder OUT.
set -euo pipefail
umask 022

built=$1 out=$2
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tree=$work/tree
"$here/lay-out.sh" "$built" "$tree" arcade
strip --strip-unneeded --remove-section=.comment "$tree/bin/arcade" "$tree"/lib/arcade/*.so
version=$("$built/arcade" --version)
version=${version#arcade }
mkdir -p -- "$out"

"$here/notices.sh" >"$tree/share/doc/arcade/THIRD-PARTY"

pack_tarball() {
    local name
    name=arcade-$version-linux-$(uname -m)
    cp -R "$tree" "$work/$name"
    ln -s bin/arcade "$work/$name/arcade"
    tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner -C "$work" "$name" >"$work/$name.tar.gz"
    publish "$name.tar.gz"
}

pack_deb() {
    local root=$work/deb architecture glibc name
    architecture=$(dpkg --print-architecture)
    glibc=$(objdump -p "$tree/bin/arcade" "$tree"/lib/arcade/*.so | grep -o 'GLIBC_[0-9][0-9.]*' | sort -V | tail -n 1)
    mkdir -p "$root/DEBIAN"
    cp -R "$tree" "$root/usr"
    # Debian has its own names for these.
    mv "$root"/usr/share/zsh/{site-functions,vendor-completions}
    mv "$root"/usr/share/doc/arcade/{LICENSE,copyright}
    gzip -9n "$root"/usr/share/man/man1/*
    (cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)
    # The terminal needs no window system, and only the adapter needs C++, so those libraries are only recommended.
    cat >"$root/DEBIAN/control" <<CONTROL
Package: arcade
Version: ${version/-/\~}
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The arcade authors} <${DEBEMAIL:-arcade@example.org}>
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f 1)
Depends: libc6 (>= ${glibc#GLIBC_}), libgcc-s1
Recommends: libsdl2-2.0-0, libgl1, libx11-6, libxcursor1, libstdc++6
Section: games
Priority: optional
Description: modular game cabinet for terminals and windows
 Each game is one small shared library that runs on every screen, and one key
 carries the game being played from one screen to the next.
CONTROL
    name=arcade_${version}_$architecture.deb
    dpkg-deb --root-owner-group --build "$root" "$work/$name" >/dev/null
    publish "$name"
}

publish() {
    mv -- "$work/$1" "$out/$1"
    echo "Made $out/$1"
}

pack_tarball
if command -v dpkg-deb >/dev/null; then
    pack_deb
else
    echo "dpkg-deb is missing, so there is no .deb; it comes with the package dpkg." >&2
fi
