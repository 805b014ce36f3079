// This turns what a core prints into lines of its log. The descriptor is left alone, as a lib may be drawing on it.

#define _GNU_SOURCE

#include <stdbool.h>
#include <stdio.h>

// Only these C libraries let a program replace the stream.
#if defined __GLIBC__ || defined __APPLE__
enum { INFO = 1 };

void arcade_retro_log(int level, const char *format, ...);

#ifdef __GLIBC__
typedef size_t Count;
typedef ssize_t Written;
#define OPEN_STREAM(writer) fopencookie(NULL, "w", (cookie_io_functions_t){.write = writer})
#else
typedef int Count, Written;
#define OPEN_STREAM(writer) funopen(NULL, NULL, writer, NULL, NULL)
#endif

static Written log_printed(void *cookie, const char *bytes, Count count) {
    (void)cookie;
    arcade_retro_log(INFO, "%.*s", (int)count, bytes);
    return (Written)count;
}

void arcade_retro_catch_stdout(bool catches) {
    // The stream is never closed, since C++ keeps the one that it first finds.
    static FILE *catcher, *usual;
    if (!catcher && (catcher = OPEN_STREAM(log_printed))) {
        setlinebuf(catcher);
        usual = stdout;
    }
    if (!catcher) return;
    fflush(catcher);
    stdout = catches ? catcher : usual;
}
#else
void arcade_retro_catch_stdout(bool catches) { (void)catches; }
#endif
