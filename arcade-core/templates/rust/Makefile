ARCADE ?= arcade
CARGO ?= cargo
# To build for another system, name it: make CARGO_BUILD_TARGET=x86_64-pc-windows-gnu
MACHINE := $(or $(CARGO_BUILD_TARGET),$(shell $(CARGO) -vV))
include platform.mk

PLUGIN := arcade_@ID@.$(DLL)
# Not a shared CARGO_TARGET_DIR, where Cargo would take another project's sdk/ for this one's.
TARGET := target
BUILT := $(TARGET)$(CARGO_BUILD_TARGET:%=/%)/release/$(if $(EXE),,lib)@CRATE@.$(DLL)
ifdef RUNNER
  export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER ?= $(RUNNER)
endif

.PHONY: all test run check install clean

# Renamed into place, so that a running arcade never sees half a file.
all:
	$(CARGO) build --release --target-dir "$(TARGET)"
	@$(call copy,$(BUILT),$(PLUGIN).new)
	@$(call move,$(PLUGIN).new,$(PLUGIN))

test:
	$(CARGO) test --release --target-dir "$(TARGET)"

run: all
	$(RUNNER) "$(ARCADE)" @PLAY@

check: all
	$(RUNNER) "$(ARCADE)" check ./$(PLUGIN)

install: all
	$(RUNNER) "$(ARCADE)" install ./$(PLUGIN)

clean:
	$(call remove,$(PLUGIN) arcade_@ID@.wasm)
	$(call remove_folder,target)

# Only a game has this file.
-include wasm.mk
