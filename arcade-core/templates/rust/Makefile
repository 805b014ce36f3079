ARCADE ?= arcade
CARGO ?= cargo
PLUGIN := arcade_@ID@.so
# Not a shared CARGO_TARGET_DIR, where Cargo would take another project's sdk/ for this one's.
TARGET := target

.PHONY: all test run check install clean

# Renamed into place, so that a running arcade never sees half a file.
all:
	$(CARGO) build --release --target-dir "$(TARGET)"
	@cp -p "$(TARGET)/release/libarcade_@KIND@_@SYMBOL@.so" $(PLUGIN).new && mv $(PLUGIN).new $(PLUGIN)

test:
	$(CARGO) test --release --target-dir "$(TARGET)"

run: all
	$(ARCADE) @PLAY@

check: all
	$(ARCADE) check ./$(PLUGIN)

install: all
	$(ARCADE) install ./$(PLUGIN)

clean:
	rm -rf $(PLUGIN) target
