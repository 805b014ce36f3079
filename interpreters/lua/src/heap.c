#include "heap.h"

#include "errors.h"

#include <stdbool.h>
#include <stdlib.h>

// With this much in use, a state still fits within the core's limit on one.
enum { MAX_HEAP_BYTES = 48 << 20 };

// This lies before each block.
typedef union {
    unsigned serial;
    double alignment;
} Prefix;

static size_t used;
static unsigned next_serial;
static bool has_refused;

void *reallocate(void *unused, void *block, size_t old_size, size_t new_size) {
    (void)unused;
    Prefix *prefix = block ? (Prefix *)block - 1 : NULL;
    const size_t others = used - (block ? old_size : 0);
    if (new_size == 0) {
        used = others;
        free(prefix);
        return NULL;
    }
    if (new_size > MAX_HEAP_BYTES - others) {
        // Lua collects all its garbage after a refusal, and then asks again.
        if (has_refused) fail_here("its values are over the limit of 48 MiB");
        has_refused = true;
        return NULL;
    }
    prefix = realloc(prefix, sizeof *prefix + new_size);
    if (!prefix) return NULL;
    // For a new block, `old_size` is the type of the value.
    if (!block && old_size >= LUA_TTABLE && old_size <= LUA_TTHREAD) prefix->serial = next_serial++;
    used = others + new_size;
    has_refused = false;
    return prefix + 1;
}

unsigned serial_number(const void *block) { return ((const Prefix *)block - 1)->serial; }

void restart_serial_numbers(void) { next_serial = 1U << 16U; }
