# Builds the game as one file that plays on every system.

WASM := wasm32-unknown-unknown

.PHONY: wasm

# It needs this once: rustup target add wasm32-unknown-unknown
# A call costs an interpreter far more than it does a processor, so link-time optimisation counts.
wasm:
	$(CARGO) build --release --config profile.release.lto=true --target $(WASM) --target-dir "$(TARGET)"
	@$(call copy,$(TARGET)/$(WASM)/release/@CRATE@.wasm,arcade_@ID@.wasm.new)
	@$(call move,arcade_@ID@.wasm.new,arcade_@ID@.wasm)
