ARCADE ?= arcade
CFLAGS ?= -O2 -g -Wall -Wextra -pedantic
# Not every mingw has a cc.
ifeq ($(OS) $(origin CC),Windows_NT default)
  CC := gcc
endif
MACHINE := $(shell $(CC) -dumpmachine)
include platform.mk

PLUGIN := arcade_@ID@.$(DLL)
SOURCES := $(filter-out test.c,$(wildcard *.c))
INPUTS := $(SOURCES) $(wildcard *.h sdk/*) $(call tree,assets) Makefile platform.mk
# Fusing a product with a sum would round differently on Arm, and replays would not carry over.
COMPILE = $(CC) -std=c99 -ffp-contract=off -Isdk $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(RUNTIME)

.PHONY: all test run check install clean

all: $(PLUGIN)

# Renamed into place, so that a running arcade never sees half a file.
$(PLUGIN): $(INPUTS)
	$(call warn_of_loose_assets,$(SOURCES) $(wildcard *.h))
	$(COMPILE) $(SHARED) $(SOURCES) -o $@.new $(LDLIBS) -lm
	@$(call move,$@.new,$@)

# The test includes @SOURCE@, to see inside it.
test:
	$(COMPILE) test.c $(filter-out @SOURCE@,$(SOURCES)) -o run-tests$(EXE) $(LDLIBS) -lm
	$(RUNNER) $(HERE)run-tests$(EXE)

run: all
	$(RUNNER) "$(ARCADE)" @PLAY@

check: all
	$(RUNNER) "$(ARCADE)" check ./$(PLUGIN)

install: all
	$(RUNNER) "$(ARCADE)" install ./$(PLUGIN)

clean:
	$(call remove,$(PLUGIN) arcade_@ID@.wasm run-tests$(EXE))

# Only a game has this file.
-include wasm.mk
