# Builds the game as one file that plays on every system.

WASM_CC ?= clang

.PHONY: wasm

wasm: arcade_@ID@.wasm

arcade_@ID@.wasm: $(INPUTS)
	$(call warn_of_loose_assets,$(SOURCES) $(wildcard *.h))
	$(WASM_CC) $(WASM_FLAGS) -std=c99 -ffp-contract=off -Isdk $(CPPFLAGS) $(CFLAGS) $(SOURCES) -o $@.new
	@$(call move,$@.new,$@)
