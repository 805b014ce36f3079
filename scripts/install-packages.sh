#!/usr/bin/env bash
# Installs the system packages that are missing for each purpose named: play, test, wasm, lint, bench, cross or wine.
# It fails, naming them, if it cannot or if NO_INSTALL is set.
set -euo pipefail

# The script stops waiting for apt's locks this many seconds after it starts.
readonly LOCK_TIMEOUT=${APT_LOCK_TIMEOUT:-600}

# The columns are the purpose, a command that succeeds if the package is there, and its name in apt, dnf and pacman.
readonly NEEDS='
play  | command -v cc                       | build-essential   | gcc                  | base-devel
play  | command -v pkg-config               | pkg-config        | pkgconf-pkg-config   | pkgconf
play  | pkg-config --exists sdl2            | libsdl2-dev       | SDL2-devel           | sdl2
test  | command -v Xvfb                     | xvfb              | xorg-x11-server-Xvfb | xorg-server-xvfb
test  | command -v xdotool                  | xdotool           | xdotool              | xdotool
test  | command -v setxkbmap                | x11-xkb-utils     | setxkbmap            | xorg-setxkbmap
test  | command -v openbox                  | openbox           | openbox              | openbox
test  | command -v weston                   | weston            | weston               | weston
test  | command -v g++                      | g++               | gcc-c++              | gcc
test  | command -v python3                  | python3           | python3              | python
test  | command -v bwrap                    | bubblewrap        | bubblewrap           | bubblewrap
test  | command -v dpkg                     | dpkg              | dpkg                 | dpkg
test  | command -v desktop-file-validate    | desktop-file-utils | desktop-file-utils  | desktop-file-utils
test  | command -v git                      | git               | git                  | git
test  | command -v groff                    | groff-base        | groff-base           | groff
test  | command -v xterm                    | xterm             | xterm                | xterm
test  | command -v xclip                    | xclip             | xclip                | xclip
test  | command -v tmux                     | tmux              | tmux                 | tmux
test  | command -v kitty                    | kitty             | kitty                | kitty
test  | has_chromium                        | chromium          | chromium             | chromium
test  | command -v zbarimg                  | zbar-tools        | zbar                 | zbar
test  | command -v zip                      | zip               | zip                  | zip
test  | command -v 7z                       | p7zip-full        | p7zip-plugins        | 7zip
test  | has_core gambatte                   | libretro-gambatte | libretro-gambatte    | libretro-gambatte
test  | has_core mgba                       | libretro-mgba     | libretro-mgba        | libretro-mgba
test  | has_core nestopia                   | libretro-nestopia | libretro-nestopia    | libretro-nestopia
wasm  | command -v clang                    | clang             | clang                | clang
wasm  | command -v wasm-ld                  | lld               | lld                  | lld
wasm  | has_wasi libc.a                     | wasi-libc         | wasi-libc-devel      | wasi-libc
wasm  | has_wasm_builtins                   | libclang-rt-dev-wasm32 | compiler-rt     | wasi-compiler-rt
test  | has_wasi libc++.a                   | libc++-dev-wasm32 | wasi-libc-devel      | wasi-libc++
test  | has_wasi libc++abi.a                | libc++abi-dev-wasm32 | wasi-libc-devel   | wasi-libc++abi
lint  | command -v shellcheck               | shellcheck        | ShellCheck           | shellcheck
lint  | command -v clang-tidy               | clang-tidy        | clang-tools-extra    | clang
lint  | command -v luacheck                 | lua-check         | luacheck             | luacheck
lint  | command -v npm                      | npm               | npm                  | npm
lint  | command -v g++                      | g++               | gcc-c++              | gcc
lint  | python3 -m ensurepip --version      | python3-venv      | python3              | python
cross | command -v x86_64-w64-mingw32-gcc   | gcc-mingw-w64-x86-64-win32 | mingw64-gcc | mingw-w64-gcc
cross | command -v x86_64-w64-mingw32-g++   | g++-mingw-w64-x86-64-win32 | mingw64-gcc-c++ | mingw-w64-gcc
cross | command -v cmake                    | cmake             | cmake                | cmake
cross | command -v zip                      | zip               | zip                  | zip
wine  | command -v wine                     | wine              | wine                 | wine
wine  | wineserver --version                | wine64            | wine                 | wine
wine  | command -v unzip                    | unzip             | unzip                | unzip
bench | command -v retroarch                | retroarch         | retroarch            | retroarch
bench | command -v chafa                    | chafa             | chafa                | chafa
bench | test -x /usr/games/nsnake           | nsnake            | nsnake               | nsnake
bench | test -x /usr/games/pacman4console   | pacman4console    | pacman4console       | pacman4console
'

manager=$(basename "$(command -v apt-get || command -v dnf || command -v pacman || echo none)")

# shellcheck disable=SC2317  # The table above calls it.
has_core() {
    compgen -G "/usr/lib*/libretro/$1_libretro.so" || compgen -G "/usr/lib/*/libretro/$1_libretro.so"
}

# shellcheck disable=SC2317  # The table above calls it.
has_chromium() {
    command -v chromium || command -v chromium-browser || command -v google-chrome
}

# shellcheck disable=SC2317  # The table above calls it.
has_wasi() {
    compgen -G "/usr/lib/wasm32-wasi/$1" || compgen -G "/usr/*/wasi-sysroot/lib/wasm32-wasi/$1" ||
        compgen -G "/usr/wasm32-wasi/lib/wasm32-wasi/$1"
}

# shellcheck disable=SC2317  # The table above calls it.
has_wasm_builtins() {
    [[ -f $(clang --target=wasm32-wasi -print-libgcc-file-name) ]]
}

missing=()
while IFS='|' read -r purpose probe apt dnf pacman; do
    read -ra probe <<<"$probe"
    if [[ -n $purpose && " $* " == *" ${purpose// /} "* ]] && ! "${probe[@]}" >/dev/null 2>&1 </dev/null; then
        case $manager in
        dnf) missing+=("${dnf// /}") ;;
        pacman) missing+=("${pacman// /}") ;;
        *) missing+=("${apt// /}") ;;
        esac
    fi
done <<<"$NEEDS"

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif [[ -t 0 ]]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

# Runs apt-get, and tries again for as long as another program holds one of its locks. The option
# DPkg::Lock::Timeout covers only dpkg's locks, and not those on the package lists and the downloads.
apt_get() {
    local errors has_said_so=''
    # The C locale keeps apt's message in English.
    until { errors=$(as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" 2>&1 >&3); } 3>&1; do
        if ! is_locked "$errors" || ((SECONDS >= LOCK_TIMEOUT)); then
            echo "$errors" >&2
            return 1
        fi
        [[ -n $has_said_so ]] || echo "Waiting for another program to finish with apt: ${errors%%$'\n'*}"
        has_said_so=yes
        sleep 1
    done
    [[ -z $errors ]] || echo "$errors" >&2
}

# A lock that the user may not open is reported in other words, and waiting would not help.
is_locked() {
    [[ $1 == *"Could not get lock"* ]]
}

install_missing() {
    echo "Installing with $manager: ${missing[*]}"
    case $manager in
    apt-get)
        # One dead source fails the update, and the others may still have what is needed.
        apt_get update || true
        apt_get install -y --no-install-recommends "${missing[@]}"
        ;;
    dnf) as_root dnf install -y "${missing[@]}" ;;
    pacman) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
    esac
}

if ! command -v "${CARGO:-cargo}" >/dev/null; then
    echo "Rust is missing: install it from https://rustup.rs, then try again." >&2
    exit 1
fi
if ((${#missing[@]} > 0)) && ! { [[ -z ${NO_INSTALL:-} && $manager != none ]] && install_missing; }; then
    echo "These packages are missing, and were not installed: ${missing[*]}" >&2
    exit 1
fi
