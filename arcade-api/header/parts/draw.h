// ---- Conveniences: drawing ----
//
// Make a command, set any other field that you like (`layer`, `flags`, `color`), and queue it:
//
//     arcade_draw(canvas, arcade_sprite(x, y, "arcade:hero.spr", "left"));
//
// A command borrows its strings and bytes until it is queued.

static inline void arcade_draw(const ArcadeCanvas *canvas, ArcadeCommand command) {
    ArcadeArrayCommand commands = {&command, 1, sizeof command};
    canvas->queue(canvas->context, commands);
}

// Returns a command with every other field at its default.
static inline ArcadeCommand arcade_command(ArcadeCommandKind kind, double x, double y) {
    ArcadeCommand command;
    memset(&command, 0, sizeof command);
    command.kind = kind;
    command.x = (float)x;
    command.y = (float)y;
    return command;
}

// "ball.spr" is in the game's `sprites` folder. A null `state` is the sprite's first.
static inline ArcadeCommand arcade_sprite(double x, double y, const char *name, const char *state) {
    ArcadeCommand command = arcade_command(ARCADE_COMMAND_KIND_SPRITE, x, y);
    command.name = arcade_str(name);
    command.text = arcade_str(state);
    return command;
}

// Leaves of a sprite only this rectangle of its picture.
static inline ArcadeCommand arcade_region(ArcadeCommand sprite, int x, int y, int width, int height) {
    // In a command, no width and no height would mean the whole picture.
    const int sides[4] = {x, y, width, width > 0 || height > 0 ? height : 1};
    sprite.kind = ARCADE_COMMAND_KIND_SPRITE_REGION;
    for (int index = 0; index < 4; index++)
        sprite.region[index] = (uint16_t)(sides[index] < 0 ? 0 : sides[index] > 0xffff ? 0xffff : sides[index]);
    return sprite;
}

// Stretches a sprite, or a region of one, over a rectangle of so many pixels.
static inline ArcadeCommand arcade_stretched(ArcadeCommand sprite, double width, double height) {
    sprite.kind = ARCADE_COMMAND_KIND_SPRITE_REGION;
    // In a command, no width and no height would mean its own.
    sprite.width = width <= 0 ? -1 : (float)width;
    sprite.height = (float)height;
    return sprite;
}

// Returns a command for one line of text, which is UTF-8.
static inline ArcadeCommand arcade_text(double x, double y, uint32_t rgb, const char *text) {
    ArcadeCommand command = arcade_command(ARCADE_COMMAND_KIND_TEXT, x, y);
    command.color = arcade_rgb(rgb);
    command.text = arcade_str(text);
    return command;
}

static inline ArcadeCommand arcade_rect(double x, double y, double width, double height, uint32_t rgb) {
    ArcadeCommand command = arcade_command(ARCADE_COMMAND_KIND_RECT, x, y);
    command.width = (float)width;
    command.height = (float)height;
    command.color = arcade_rgb(rgb);
    return command;
}

// `x`, `y` is its middle.
static inline ArcadeCommand arcade_circle(double x, double y, double radius, uint32_t rgb) {
    ArcadeCommand command = arcade_rect(x - radius, y - radius, 2 * radius, 2 * radius, rgb);
    command.kind = ARCADE_COMMAND_KIND_ELLIPSE;
    return command;
}

// Returns a command for a line between two pixels, both included.
static inline ArcadeCommand arcade_line(double x, double y, double to_x, double to_y, uint32_t rgb) {
    ArcadeCommand command = arcade_rect(x, y, to_x - x, to_y - y, rgb);
    command.kind = ARCADE_COMMAND_KIND_LINE;
    return command;
}

// Leaves of a rectangle or a circle only so many pixels inside its edge, or makes a line that thick.
static inline ArcadeCommand arcade_outline(ArcadeCommand shape, double thickness) {
    // In a command, no thickness would mean filled.
    shape.thickness = thickness > 0 ? (float)thickness : -1;
    return shape;
}

// Returns a command that shows an off-screen target, with what has been queued onto it so far.
static inline ArcadeCommand arcade_target(double x, double y, ArcadeTargetId target) {
    ArcadeCommand command = arcade_command(ARCADE_COMMAND_KIND_TARGET, x, y);
    command.source = target;
    return command;
}

// Returns a command for a grid with a byte for each tile: 0 is empty, and n is the sprite `name` in the nth
// of `states`.
static inline ArcadeCommand arcade_tiles(double x, double y, const char *name, ArcadeArrayStr states,
                                         const uint8_t *tiles, size_t columns, size_t rows) {
    ArcadeCommand command = arcade_command(ARCADE_COMMAND_KIND_TILES, x, y);
    command.name = arcade_str(name);
    command.states = states;
    command.width = (float)columns;
    command.data.ptr = tiles;
    command.data.len = columns * rows;
    return command;
}

// Works as `arcade_tiles` does, with up to 65,535 kinds. With no states, n is the cell n - 1 of a sheet.
static inline ArcadeCommand arcade_wide_tiles(double x, double y, const char *name, ArcadeArrayStr states,
                                              const uint16_t *tiles, size_t columns, size_t rows) {
    ArcadeCommand command = arcade_tiles(x, y, name, states, (const uint8_t *)tiles, columns, rows);
    command.kind = ARCADE_COMMAND_KIND_TILE_GRID;
    command.flags = ARCADE_DRAW_FLAGS_WIDE_TILES;
    command.data.len *= sizeof *tiles;
    return command;
}

// Puts the tiles of a grid so many pixels apart, in place of 16. Their pictures keep their own size.
static inline ArcadeCommand arcade_tile_size(ArcadeCommand tiles, uint16_t width, uint16_t height) {
    tiles.kind = ARCADE_COMMAND_KIND_TILE_GRID;
    tiles.region[2] = width;
    tiles.region[3] = height;
    return tiles;
}

// Returns a command for a picture that the game makes itself, row by row from the top.
static inline ArcadeCommand arcade_pixels(double x, double y, const ArcadeColor *pixels, size_t width,
                                          size_t height) {
    ArcadeCommand command = arcade_command(ARCADE_COMMAND_KIND_PIXELS, x, y);
    command.width = (float)width;
    command.data.ptr = (const uint8_t *)pixels;
    command.data.len = width * height * sizeof *pixels;
    return command;
}

// The compiler checks the values against the format, by the rules of the `printf` that is in use.
#if defined(__MINGW_PRINTF_FORMAT)
#define ARCADE_PRINTS(text, values) __attribute__((format(__MINGW_PRINTF_FORMAT, text, values)))
#elif defined(__GNUC__) || defined(__clang__)
#define ARCADE_PRINTS(text, values) __attribute__((format(printf, text, values)))
#else
#define ARCADE_PRINTS(text, values)
#endif

// Queues a line of the HUD, formatted as by `printf` and cut after 511 bytes. `flags` is 0,
// `ARCADE_DRAW_FLAGS_CENTER` or `ARCADE_DRAW_FLAGS_RIGHT`.
ARCADE_PRINTS(6, 7) static inline void
arcade_print(const ArcadeCanvas *canvas, double x, double y, uint32_t rgb, ArcadeDrawFlags flags,
             const char *format, ...) {
    char line[512];
    va_list values;
    va_start(values, format);
    if (vsnprintf(line, sizeof line, format, values) < 0) line[0] = 0;
    va_end(values);
    ArcadeCommand command = arcade_text(x, y, rgb, line);
    command.flags = flags | ARCADE_DRAW_FLAGS_HUD;
    arcade_draw(canvas, command);
}
