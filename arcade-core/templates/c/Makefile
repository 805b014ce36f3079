ARCADE ?= arcade
CFLAGS ?= -O2 -g -Wall -Wextra -pedantic
PLUGIN := arcade_@ID@.so
SOURCES := $(filter-out test.c,$(wildcard *.c))
INPUTS := $(SOURCES) $(wildcard *.h sdk/*) $(shell find assets 2>/dev/null | sed 's/ /\\ /g') Makefile
COMPILE = $(CC) -std=c99 -Isdk $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)

.PHONY: all test run check install clean

all: $(PLUGIN)

# Renamed into place, so that a running arcade never sees half a file.
$(PLUGIN): $(INPUTS)
	$(COMPILE) -shared -fPIC -fvisibility=hidden -Wl,--no-undefined $(SOURCES) -o $@.new $(LDLIBS) -lm
	@mv $@.new $@

# The test includes @SOURCE@, to see inside it.
test:
	$(COMPILE) test.c $(filter-out @SOURCE@,$(SOURCES)) -o run-tests $(LDLIBS) -lm
	./run-tests

run: all
	$(ARCADE) @PLAY@

check: all
	$(ARCADE) check ./$(PLUGIN)

install: all
	$(ARCADE) install ./$(PLUGIN)

clean:
	rm -f $(PLUGIN) run-tests
