#!/usr/bin/env bash
# Prints the crates that are built into the binaries, and the notices that their licences ask for.
# The arguments go to `cargo tree`, and may name a target.
set -euo pipefail
shopt -s nullglob nocaseglob

project=$(dirname "$0")/../..
crates=$("${CARGO:-cargo}" tree --quiet --locked --manifest-path "$project/Cargo.toml" --workspace "$@" \
    --exclude arcade-tests --exclude arcade-header --edges normal,no-proc-macro --prefix none --format '{p}: {l}, {r}' |
    sed -e '/^arcade-/d' -e '/^$/d' -e 's/ (\*)$//' -e 's/, $//' | sort -u)

printf '%s\n\n%s\n' "The arcade is built with these crates, unchanged. Their source is on crates.io." "$crates"

# Many crates carry the very same text, which is then printed once.
declare -A owners files
while read -r name version _; do
    version=${version%:}
    for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/{licen[cs]e,copying,copyright,notice}*; do
        [[ -f $file ]] || continue
        sum=$(md5sum <"$file")
        owners[${sum%% *}]+=" $name" files[${sum%% *}]=$file
    done
done <<<"$crates"

if ((${#files[@]} == 0)); then
    echo "The crates' sources are not in cargo's registry folder: run \`cargo fetch\` first." >&2
    exit 1
fi
for sum in $(printf '%s\n' "${!files[@]}" | sort); do
    printf '\n======== From%s\n\n' "${owners[$sum]}"
    cat "${files[$sum]}"
done

printf '\n======== From Lua, https://www.lua.org\n\n'
make --silent --no-print-directory -C "$project/interpreters/lua" licence
