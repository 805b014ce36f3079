# Builds the game as one file that plays on every system.

WASM_CXX ?= clang++

.PHONY: wasm

wasm: arcade_@ID@.wasm

arcade_@ID@.wasm: $(INPUTS)
	$(call warn_of_loose_assets,$(SOURCES) $(wildcard *.h *.hpp))
	$(WASM_CXX) $(WASM_FLAGS) -std=c++17 -ffp-contract=off -Isdk $(CPPFLAGS) $(CXXFLAGS) $(SOURCES) -o $@.new
	@$(call move,$@.new,$@)
