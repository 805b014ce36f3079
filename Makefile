# `make run` plays and `make test` tests. Both install the system packages that they miss,
# unless NO_INSTALL=1.

CARGO ?= cargo
# Cargo.toml explains the profiles. `make PROFILE=release` builds what the packages have.
PROFILE := quick
BUILT = $(or $(CARGO_TARGET_DIR),target)/$(PROFILE)
GAMES := $(filter-out kit,$(notdir $(wildcard games/*)))
libs-whose-manifest-has = $(patsubst gfx-libs/%/Cargo.toml,%,$(shell grep -l $(1) gfx-libs/*/Cargo.toml))
LIBS := $(call libs-whose-manifest-has,cdylib)
SDL_LIBS := $(filter $(LIBS),$(call libs-whose-manifest-has,^sdl2))
# The adapter plays Linux libraries, and has a part in C++.
ADAPTER := epitech
PORTABLE_GAMES := $(filter-out $(ADAPTER),$(GAMES))
# `retro` opens files and loads emulators, which only a native game can.
WASM_GAMES := $(filter-out retro,$(PORTABLE_GAMES))
# These are evaluated when a recipe starts, which is after the packages have been installed.
BUILDABLE_LIBS = $(if $(shell pkg-config --exists sdl2 2>/dev/null && echo yes),$(LIBS),$(filter-out $(SDL_LIBS),$(LIBS)))
BUILDABLE_GAMES = $(if $(shell [ "$$(uname)" = Linux ] && command -v $(firstword $(CXX))),$(GAMES),$(PORTABLE_GAMES))
WITHOUT_ADAPTER = The adapter for Epitech's C++ games is left out: it needs Linux and a C++ compiler.
WITHOUT_SDL = SDL2 is missing: there will be no sound, and these libs are left out: $(SDL_LIBS)

# Builds the packages arcade-$(1) and puts them in place. `install` makes a new file, since writing
# over a library that is loaded would crash its worker.
define build
	$(CARGO) build --profile $(PROFILE) --locked $(addprefix -p arcade-,$(1))
	@$(if $(filter core,$(1)),install -C $(BUILT)/arcade arcade)
	@for id in $(filter-out core,$(1)); do install -CD $(BUILT)/libarcade_$$(echo $$id | tr - _).so lib/arcade_$$id.so || exit; done
	@$(if $(and $(filter minifb,$(1)),$(filter-out $(1),sdl2)),echo "$(WITHOUT_SDL)" >&2)
	@$(if $(and $(filter snake,$(1)),$(filter-out $(1),$(ADAPTER))),echo "$(WITHOUT_ADAPTER)" >&2)
endef

.PHONY: all core games graphicals run test lint soak fuzz bench clean fclean re play-packages test-packages

all: play-packages
	$(call build,core $(BUILDABLE_GAMES) $(BUILDABLE_LIBS))

core:
	$(call build,core)

games:
	$(call build,$(BUILDABLE_GAMES))

graphicals: play-packages
	$(call build,$(BUILDABLE_LIBS))

.PHONY: lua wasm wasm-packages

WASM := wasm32-unknown-unknown

# It needs clang, so `make` and `make run` leave it out.
lua: wasm-packages
	@$(MAKE) --no-print-directory -C interpreters/lua

# The built-in games ship native. These builds are for the tests, the bench, and other systems.
wasm:
	scripts/cross-env.sh $(WASM) $(CARGO) build --target $(WASM) --profile wasm --locked $(addprefix -p arcade-,$(WASM_GAMES))
	@for id in $(WASM_GAMES); do install -CD -m 644 $(or $(CARGO_TARGET_DIR),target)/$(WASM)/wasm/arcade_$$id.wasm dist/wasm/arcade_$$id.wasm || exit; done

wasm-packages:
	@scripts/install-packages.sh wasm

# From a terminal it starts there, so that F3 has somewhere new to go. LIB and ARGS say otherwise.
run: all
	@./arcade $(or $(LIB),$$([ -t 0 ] && [ -t 2 ] && echo terminal)) $(ARGS)

# It builds everything again from nothing, so `make soak` runs it and `make test` does not.
LONG_TEST := cargo_installs

# The system tests spend half of their time waiting for games that play in real time.
test: export RUST_TEST_THREADS ?= $(shell expr 2 '*' $$(nproc))
test: test-packages lua
	$(CARGO) test --workspace --locked --no-fail-fast -- --skip $(LONG_TEST)
	python3 -B scripts/test_play_bot.py

lint: play-packages
	@scripts/install-packages.sh lint wasm
	scripts/lint.sh

soak: all test-packages
	$(CARGO) run --locked -p arcade-tests --bin soak
	$(CARGO) test --workspace --locked --test installed $(LONG_TEST)

# ARGS names the targets, and FUZZ_SECONDS says how long each runs. It needs a C++ compiler, for libFuzzer.
fuzz:
	scripts/fuzz.sh $(ARGS)

# The bench is optimised, unlike the tests, since the time that it takes to see a picture is part of each figure.
bench: all lua wasm test-packages
	@scripts/install-packages.sh bench
	$(CARGO) run --config profile.dev.package.arcade-tests.opt-level=2 --locked -p arcade-tests --bin bench -- $(ARGS)

# Run it after any change to the contract; a test fails until then.
.PHONY: header
header:
	$(CARGO) run --quiet --locked --bin arcade-header

.PHONY: install uninstall dist schemas

PREFIX ?= /usr/local
DIST := dist
# The scripts get paths through the environment, where no character needs quoting.
export PREFIX DESTDIR DIST FROM
# FROM names a folder that already has `arcade` and `lib/`. Under sudo nothing is built either, since
# root seldom has Rust and would leave files of its own in the checkout.
UNLESS_BUILT := $(if $(FROM)$(SUDO_USER)$(DOAS_USER),,all lua)

install dist: PROFILE := release

install: $(UNLESS_BUILT)
	@scripts/packaging/install.sh install "$${FROM:-.}"

uninstall:
	@scripts/packaging/install.sh uninstall

dist: $(UNLESS_BUILT)
	@scripts/packaging/dist.sh "$${FROM:-.}" "$$DIST"

.PHONY: dist-windows test-windows lint-cross cross-packages

WINDOWS := x86_64-pc-windows-gnu
MACOS := aarch64-apple-darwin
WINDOWS_BUILT = $(or $(CARGO_TARGET_DIR),target)/$(WINDOWS)/$(PROFILE)
WINDOWS_BUILD = scripts/cross-env.sh $(WINDOWS) $(CARGO) build --target $(WINDOWS) --profile $(PROFILE) --locked
WINDOWS_FIXTURES := witness tally flaky

dist-windows test-windows: PROFILE := release

dist-windows: cross-packages lua
	$(WINDOWS_BUILD) $(addprefix -p arcade-,core $(PORTABLE_GAMES) $(LIBS))
	@scripts/cross-env.sh $(WINDOWS) scripts/packaging/dist-windows.sh $(WINDOWS_BUILT) "$$DIST" $(PORTABLE_GAMES) $(LIBS)

# ARGS names the tests to run. `PROFILE=quick` builds the zip in half the time.
test-windows: dist-windows test-packages
	@scripts/install-packages.sh wine
	$(WINDOWS_BUILD) -p arcade-tests $(addprefix --example arcade_,$(WINDOWS_FIXTURES))
	scripts/test-windows.sh "$$DIST" $(WINDOWS_BUILT)/examples $(ARGS)

# The system tests run on Linux alone, so for Windows only their fixtures are linted.
lint-cross: cross-packages
	scripts/cross-env.sh $(WINDOWS) $(CARGO) clippy --target $(WINDOWS) --locked --workspace --exclude arcade-tests --all-targets -- -D warnings
	scripts/cross-env.sh $(WINDOWS) $(CARGO) clippy --target $(WINDOWS) --locked -p arcade-tests --examples -- -D warnings
	scripts/cross-env.sh $(MACOS) $(CARGO) clippy --target $(MACOS) --locked --workspace --all-targets -- -D warnings

cross-packages:
	@scripts/install-packages.sh cross

schemas:
	WRITE_SCHEMAS=1 $(CARGO) test --workspace --locked --lib schemas::the_files_are_up_to_date

clean:
	$(CARGO) clean

fclean: clean
	rm -rf arcade lib dist

re: fclean
	$(MAKE) all

# What cannot be installed is named, and the rest is built without it.
play-packages:
	@scripts/install-packages.sh play || true

test-packages:
	@scripts/install-packages.sh play test wasm
