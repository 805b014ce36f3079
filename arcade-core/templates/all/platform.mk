# All that the Makefile does differently on Linux, Windows and macOS. MACHINE names the system that the
# compiler builds for.

ifneq ($(findstring -mingw,$(MACHINE))$(findstring -windows-,$(MACHINE)),)
  DLL := dll
  EXE := .exe
  # A player has none of the compiler's own DLLs, so they go into the library.
  RUNTIME := -static
  SHARED := -shared
  ifneq ($(OS),Windows_NT)
    RUNNER ?= wine
  endif
else ifneq ($(findstring -apple-,$(MACHINE)),)
  DLL := dylib
  SHARED := -dynamiclib -fvisibility=hidden
else
  DLL := so
  SHARED := -shared -fPIC -fvisibility=hidden -Wl,--no-undefined
endif

# `make wasm` needs clang, lld and wasi-libc. With the stack first, its overflow is a fault and not a silent one.
WASI_SYSROOT ?= $(firstword $(wildcard /usr/share/wasi-sysroot /usr/wasm32-wasi))
WASM_FLAGS := --target=wasm32-wasi $(WASI_SYSROOT:%=--sysroot=%) -mexec-model=reactor \
  -Wl,--stack-first,-z,stack-size=1048576,--strip-debug

# Where there is no sh, make runs cmd.exe, whose echo keeps the quotes.
ifeq ($(shell echo "sh"),"sh")
  HERE := .\$(strip )
  copy = copy /y "$(subst /,\,$1)" $2 >nul
  move = move /y $1 $2 >nul
  show = type $1 2>nul
  remove = $(if $(wildcard $1),del $(wildcard $1))
  remove_folder = $(if $(wildcard $1),rmdir /s /q $1)
else
  HERE := ./
  copy = cp -p "$1" $2
  move = mv $1 $2
  show = cat $1
  remove = rm -f $1
  remove_folder = rm -rf $1
endif

# Gives patterns for a folder and all that is in it. Unlike a list of names, they allow spaces.
tree = $(if $(wildcard $1),$1 $(call tree,$1/*))

# Warns of each file in assets that none of the given sources embeds. It plays under `make run`, and nowhere else.
warn_of_loose_assets = $(call warn_unless_named,$(shell $(call show,$1)))
asset_files = $(foreach file,$(wildcard $(call tree,assets)),$(if $(suffix $(file)),$(wildcard $(file))))
warn_unless_named = $(foreach name,$(patsubst assets/%,%,$(filter assets/%,$(asset_files))),$(if \
  $(findstring "$(name)",$1)$(findstring .tiled-,$(name)),,$(warning assets/$(name) is left out; add ARCADE_EMBED("$(name)");)))
