// ---- Conveniences: measuring and wrapping ----
//
//     const ArcadeExtent hero = arcade_sprite_size(arcade_measure(cx), "hero.spr", "left");
//     arcade_pen_draw_wrapped(arcade_pen(canvas), arcade_text(8, 8, ARCADE_COLOR_WHITE, story), 300);
//
// A null `font` is the arcade's own. A host that cannot measure gives a null table: every sprite is then a
// tile, every character a cell, and only a newline starts a line.

// Gives the table for a game that starts or ticks. It expires with `cx`.
static inline const ArcadeMeasureTable *arcade_measure(const ArcadeContext *cx) {
    return (const ArcadeMeasureTable *)arcade_host_extension(cx, ARCADE_MEASURE_EXTENSION);
}

// Gives the table for a game that draws. It expires with `canvas`.
static inline const ArcadeMeasureTable *arcade_canvas_measure(const ArcadeCanvas *canvas) {
    return ARCADE_HAS(ArcadeCanvas, canvas, measure) ? canvas->measure : NULL;
}

// Returns the size of the first frame of a state. A null `state` is the sprite's first.
static inline ArcadeExtent arcade_sprite_size(const ArcadeMeasureTable *measure, const char *name,
                                              const char *state) {
    const ArcadeExtent tile = {ARCADE_TILE, ARCADE_TILE};
    return measure ? measure->sprite(measure->context, arcade_str(name), arcade_str(state)) : tile;
}

// As `arcade_text_size`, for texts with a length.
static inline ArcadeExtent arcade_str_size(const ArcadeMeasureTable *measure, ArcadeStr font, ArcadeStr text) {
    ArcadeExtent size = {0, ARCADE_CELL_HEIGHT};
    int32_t x = 0;
    if (measure) return measure->text(measure->context, font, text);
    for (size_t index = 0; index < text.len; index++) {
        if (text.ptr[index] == '\n') x = 0, size.height += ARCADE_CELL_HEIGHT;
        else if ((text.ptr[index] & 0xc0) != 0x80) x += ARCADE_CELL_WIDTH;
        if (x > size.width) size.width = x;
    }
    return size;
}

// Returns the width of the widest line, and the height of all lines.
static inline ArcadeExtent arcade_text_size(const ArcadeMeasureTable *measure, const char *font, const char *text) {
    return arcade_str_size(measure, arcade_str(font), arcade_str(text));
}

// As `arcade_wrap`, for texts with a length.
static inline size_t arcade_wrap_str(const ArcadeMeasureTable *measure, ArcadeStr font, ArcadeStr text,
                                     int32_t width, ArcadeStr *lines, size_t room) {
    size_t count = 0;
    if (measure) return measure->wrap(measure->context, font, text, width, lines, room);
    for (size_t start = 0, end = 0; end <= text.len; end++) {
        if (end < text.len && text.ptr[end] != '\n') continue;
        if (count < room) lines[count].ptr = text.ptr + start, lines[count].len = end - start;
        count++, start = end + 1;
    }
    return count;
}

// Breaks `text` into lines of at most `width` pixels, and returns how many there are. The first `room` of them
// are written to `lines`, and point into `text`.
static inline size_t arcade_wrap(const ArcadeMeasureTable *measure, const char *font, const char *text,
                                 int32_t width, ArcadeStr *lines, size_t room) {
    return arcade_wrap_str(measure, arcade_str(font), arcade_str(text), width, lines, room);
}

// Queues a command from `arcade_text` as lines of at most `width` pixels, each aligned by itself.
static inline void arcade_pen_draw_wrapped(ArcadePen pen, ArcadeCommand text, int32_t width) {
    const ArcadeMeasureTable *measure = arcade_canvas_measure(pen.canvas);
    const int32_t line_height = arcade_str_size(measure, text.name, arcade_str("")).height;
    ArcadeStr usual[64], *lines = usual;
    const size_t count = arcade_wrap_str(measure, text.name, text.text, width, usual, 64);
    if (count > 64) {
        lines = (ArcadeStr *)malloc(count * sizeof *lines);
        if (!lines) return;
        arcade_wrap_str(measure, text.name, text.text, width, lines, count);
    }
    for (size_t index = 0; index < count; index++, text.y += (float)line_height) {
        text.text = lines[index];
        arcade_pen_draw(pen, text);
    }
    if (lines != usual) free(lines);
}
