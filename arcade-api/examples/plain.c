// The smallest graphics lib, plain ASCII in a Unix terminal:
// cc -shared -fPIC -I../include plain.c -o arcade_plain.so
#define _DEFAULT_SOURCE
#include "arcade.h"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

static ArcadeStatus open_lib(const ArcadeRequest *request, ArcadeSurface *surface, void **lib) {
    struct termios raw, *before = malloc(sizeof *before);
    (void)request;
    if (!before || !isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, before) != 0) {
        free(before);
        return arcade_failure("there is no terminal");
    }
    raw = *before;
    cfmakeraw(&raw);
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    fputs("\x1b[?1049h\x1b[?25l\x1b[?7l", stdout); // The alternate screen, no cursor, no wrapping.
    surface->view = ARCADE_VIEW_ASCII_CELLS;
    *lib = before;
    return arcade_ok();
}

static ArcadeStatus poll_lib(void *lib, uint32_t wait_ms, const ArcadeEventSink *sink) {
    static const ArcadeKey arrows[] = {ARCADE_KEY_UP, ARCADE_KEY_DOWN, ARCADE_KEY_RIGHT, ARCADE_KEY_LEFT};
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    char typed[256] = {0};
    (void)lib;
    if (poll(&input, 1, (int)wait_ms) <= 0) return arcade_ok();
    if (read(STDIN_FILENO, typed, sizeof typed - 1) <= 0 || strchr(typed, 'C' - '@'))
        arcade_push(sink, arcade_event(ARCADE_EVENT_KIND_QUIT, 0, 0));
    for (const char *at = typed; *at; at++) {
        ArcadeKey key = (unsigned char)*at;
        if (at[0] == '\x1b' && at[1] == '[' && at[2] >= 'A' && at[2] <= 'D') key = arrows[*(at += 2) - 'A'];
        else if (at[0] == '\x1b' && at[1]) break; // A key that this lib does not know.
        arcade_push(sink, arcade_event(ARCADE_EVENT_KIND_KEY_DOWN, key, ARCADE_EVENT_FLAGS_NO_RELEASE));
    }
    return arcade_ok();
}

static ArcadeStatus present(void *lib, const ArcadeFrame *frame) {
    (void)lib;
    for (uint32_t row = 0; row < frame->height; row++) {
        printf("\x1b[%uH", row + 1);
        for (uint32_t column = 0; column < frame->width; column++)
            putchar((int)arcade_cell(frame, column, row).glyph);
    }
    return fflush(stdout) == 0 ? arcade_ok() : arcade_failure("the terminal is gone");
}

static void close_lib(void *lib) {
    fputs("\x1b[?7h\x1b[?25h\x1b[?1049l", stdout);
    fflush(stdout);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, lib);
    free(lib);
}

ARCADE_EXPORT_LIB(open_lib, poll_lib, present, close_lib, .info.id = ARCADE_STR("plain"));
