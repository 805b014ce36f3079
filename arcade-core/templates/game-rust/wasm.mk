# Builds the game as one file that plays on every system.

WASM := wasm32-unknown-unknown

.PHONY: wasm

# It needs this once: rustup target add wasm32-unknown-unknown
wasm:
	$(CARGO) build --release --target $(WASM) --target-dir "$(TARGET)"
	@$(call copy,$(TARGET)/$(WASM)/release/@CRATE@.wasm,arcade_@ID@.wasm.new)
	@$(call move,arcade_@ID@.wasm.new,arcade_@ID@.wasm)
