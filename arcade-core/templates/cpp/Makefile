ARCADE ?= arcade
CXXFLAGS ?= -O2 -g -Wall -Wextra -pedantic
MACHINE := $(shell $(CXX) -dumpmachine)
include platform.mk

PLUGIN := arcade_@ID@.$(DLL)
SOURCES := $(filter-out test.cpp,$(wildcard *.cpp))
INPUTS := $(SOURCES) $(wildcard *.h *.hpp sdk/*) $(call tree,assets) Makefile platform.mk
# Fusing a product with a sum would round differently on Arm, and replays would not carry over.
COMPILE = $(CXX) -std=c++17 -ffp-contract=off -Isdk $(CPPFLAGS) $(CXXFLAGS) $(LDFLAGS) $(RUNTIME)

.PHONY: all test run check install clean

all: $(PLUGIN)

# Renamed into place, so that a running arcade never sees half a file.
$(PLUGIN): $(INPUTS)
	$(call warn_of_loose_assets,$(SOURCES) $(wildcard *.h *.hpp))
	$(COMPILE) $(SHARED) $(SOURCES) -o $@.new $(LDLIBS) -lm
	@$(call move,$@.new,$@)

# The test includes @SOURCE@, to see inside it.
test:
	$(COMPILE) test.cpp $(filter-out @SOURCE@,$(SOURCES)) -o run-tests$(EXE) $(LDLIBS) -lm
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
