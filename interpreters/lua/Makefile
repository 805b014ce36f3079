# Builds the interpreter for games in Lua, as a WebAssembly module. To put it elsewhere, set OUT and use -B.

CARGO ?= cargo
WASM_CC ?= clang
MODULE := ../../lib/interpreters/lua.wasm
# It comes through the environment, where no character needs quoting.
export OUT ?= $(MODULE)
# Another release of Lua may order a table's keys differently, and replays would then not verify.
VERSION := 5.4.9
INCLUDE := ../../arcade-api/include
SOURCES := $(wildcard src/*.c)

# This is evaluated only when a recipe needs it, since it may download the crate.
CRATE = $(shell $(CARGO) metadata --locked --format-version 1 | sed -n 's|.*"manifest_path":"\([^"]*/lua-src-[^"]*\)/Cargo.toml".*|\1|p')
WASI_SYSROOT ?= $(firstword $(wildcard /usr/share/wasi-sysroot /usr/wasm32-wasi))
FLAGS = --target=wasm32-wasi $(WASI_SYSROOT:%=--sysroot=%) -std=c11 -Wall -Wextra -D_WASI_EMULATED_SIGNAL -include src/config.h \
  -I src -I $(INCLUDE) -isystem "$(CRATE)/lua-$(VERSION)"
# With the stack first, its overflow is a fault and does not overwrite the data.
LINK := -mexec-model=reactor -Wl,--stack-first,-z,stack-size=262144,--strip-debug

.PHONY: lint licence

# Renamed into place, so that a running arcade never sees half a file.
$(MODULE): $(SOURCES) $(wildcard src/*.h modules/*.lua) $(INCLUDE)/arcade.h Makefile Cargo.lock
	@mkdir -p "$$(dirname "$$OUT")"
	@echo "Building the Lua interpreter."
	@$(WASM_CC) $(FLAGS) -O2 $(LINK) $(SOURCES) -o "$$OUT.new"
	@chmod 644 "$$OUT.new" && mv "$$OUT.new" "$$OUT"

lint:
	clang-tidy --quiet $(filter-out src/lua_core.c,$(SOURCES)) -- $(FLAGS)

# Lua's notice is at the end of its header.
licence:
	@sed -n '/^\* Copyright (C)/,/^\* SOFTWARE OR/s/^\* \{0,1\}//p' "$(CRATE)/lua-$(VERSION)/lua.h"
