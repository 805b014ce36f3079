// @TITLE@: a graphics lib that draws in a terminal.
//
// The arcade turns each frame into the view that the lib asks for, so a lib knows nothing of games or
// sprites. It shows frames and reports keys. sdk/arcade.h explains the rest.
#define _DEFAULT_SOURCE
#include "arcade.h"
#include "platform.h"

#include <ctype.h>

typedef struct {
    Tty tty;
    TtySize room; // As the arcade last heard it.
    uint32_t width, height;
} Terminal;

// What a terminal sends for the keys that type nothing.
static const struct {
    const char *bytes;
    ArcadeKey key;
} KEYS[] = {
    {"\x1b[A", ARCADE_KEY_UP},       {"\x1b[B", ARCADE_KEY_DOWN},     {"\x1b[C", ARCADE_KEY_RIGHT},
    {"\x1b[D", ARCADE_KEY_LEFT},     {"\x1bOP", ARCADE_KEY_F1},       {"\x1bOQ", ARCADE_KEY_F1 + 1},
    {"\x1bOR", ARCADE_KEY_F1 + 2},   {"\x1bOS", ARCADE_KEY_F1 + 3},   {"\x1b[15~", ARCADE_KEY_F1 + 4},
    {"\x1b[17~", ARCADE_KEY_F1 + 5}, {"\x1b[18~", ARCADE_KEY_F1 + 6}, {"\x1b[19~", ARCADE_KEY_F1 + 7},
    {"\x1b[20~", ARCADE_KEY_F1 + 8}, {"\x7f", ARCADE_KEY_BACKSPACE},
};

// Takes the terminal. On failure the player sees the message, and the arcade tries another lib.
static ArcadeStatus open_lib(const ArcadeRequest *request, ArcadeSurface *surface, void **lib) {
    (void)request;
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) return arcade_failure("there is not enough memory");
    if (!tty_take(&terminal->tty)) {
        free(terminal);
        return arcade_failure("there is no terminal");
    }
    fputs("\x1b[?1049h\x1b[?25l\x1b[?7l", stdout); // The alternate screen, no cursor, no wrapping.
    surface->view = ARCADE_VIEW_CELLS;             // A lib with a window asks for ARCADE_VIEW_PIXELS.
    *lib = terminal;
    return arcade_ok();
}

// The key that `*typed` starts with, or zero for an unknown one. It moves `*typed` on.
static ArcadeKey take_key(const char **typed) {
    for (size_t index = 0; index < sizeof KEYS / sizeof *KEYS; index++) {
        size_t length = strlen(KEYS[index].bytes);
        if (strncmp(*typed, KEYS[index].bytes, length) != 0) continue;
        *typed += length;
        return KEYS[index].key;
    }
    unsigned char first = (unsigned char)*(*typed)++;
    if (first != ARCADE_KEY_ESCAPE || !**typed) return first < 128 ? first : 0;
    *typed += strcspn(*typed, "\x1b");
    return 0;
}

static ArcadeStatus poll_lib(void *lib, uint32_t wait_ms, const ArcadeEventSink *sink) {
    Terminal *terminal = lib;
    TtySize room = tty_size();
    if (room.columns != terminal->room.columns || room.rows != terminal->room.rows) {
        ArcadeEvent resize = {.kind = ARCADE_EVENT_KIND_RESIZE, .x = room.columns, .y = room.rows};
        terminal->room = room;
        arcade_push(sink, resize);
        arcade_push(sink, arcade_event(ARCADE_EVENT_KIND_REDRAW, 0, 0));
    }

    char typed[1024] = {0};
    // The terminal is gone, or that was Ctrl+C.
    if (!tty_read(typed, sizeof typed - 1, wait_ms) || strchr(typed, '\x03'))
        arcade_push(sink, arcade_event(ARCADE_EVENT_KIND_QUIT, 0, 0));
    for (const char *rest = typed; *rest;) {
        ArcadeKey key = take_key(&rest);
        bool is_text = key >= ' ' && key <= '~';
        ArcadeKey lower = is_text ? (ArcadeKey)tolower((int)key) : key;
        // A terminal never says that a key came up, so the arcade has to guess.
        if (key) arcade_push(sink, arcade_event(ARCADE_EVENT_KIND_KEY_DOWN, lower, ARCADE_EVENT_FLAGS_NO_RELEASE));
        if (is_text) arcade_push(sink, arcade_event(ARCADE_EVENT_KIND_TEXT, key, 0));
    }
    return arcade_ok();
}

// Called only when the picture has changed.
static ArcadeStatus present(void *lib, const ArcadeFrame *frame) {
    Terminal *terminal = lib;
    if (frame->width != terminal->width || frame->height != terminal->height) fputs("\x1b[0m\x1b[2J", stdout);
    terminal->width = frame->width;
    terminal->height = frame->height;
    ArcadeColor pen[2] = {{0}};
    for (uint32_t row = 0; row < frame->height; row++) {
        printf("\x1b[%uH", row + 1);
        for (uint32_t column = 0; column < frame->width; column++) {
            ArcadeCell cell = arcade_cell(frame, column, row);
            ArcadeColor colors[2] = {cell.color, cell.background};
            if (memcmp(pen, colors, sizeof pen) != 0)
                printf("\x1b[38;2;%d;%d;%d;48;2;%d;%d;%dm", cell.color.r, cell.color.g, cell.color.b,
                       cell.background.r, cell.background.g, cell.background.b);
            memcpy(pen, colors, sizeof pen);
            char text[5];
            fputs(arcade_utf8(cell.glyph, text), stdout);
        }
    }
    return fflush(stdout) == 0 ? arcade_ok() : arcade_failure("the terminal is gone");
}

// Gives back all that `open_lib` took.
static void close_lib(void *lib) {
    Terminal *terminal = lib;
    fputs("\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l", stdout);
    fflush(stdout);
    tty_give_back(&terminal->tty);
    free(terminal);
}

ARCADE_EXPORT_LIB(open_lib, poll_lib, present, close_lib,
                  .info.id = ARCADE_STR("@ID@"),
                  .info.name = ARCADE_STR("@TITLE@"),
                  .info.description = ARCADE_STR("Text in colour"),
                  .info.version = ARCADE_STR("0.1.0"));
