// ---- Conveniences: graphics libs ----

// A cell of a frame in one of the cell views.
static inline ArcadeCell arcade_cell(const ArcadeFrame *frame, uint32_t column, uint32_t row) {
    ArcadeCell cell;
    ARCADE_READ(cell, frame->cells, (size_t)row * frame->width + column);
    return cell;
}

// Writes a cell's glyph as terminated UTF-8, and returns `text`. Zero gives the empty string.
static inline const char *arcade_utf8(uint32_t glyph, char text[5]) {
    static const uint8_t marks[] = {0x00, 0xc0, 0xe0, 0xf0};
    int last = (glyph >= 0x80) + (glyph >= 0x800) + (glyph >= 0x10000);
    text[last + 1] = 0;
    for (int index = last; index > 0; index--, glyph >>= 6) text[index] = (char)(0x80 | (glyph & 0x3f));
    text[0] = (char)(marks[last] | glyph);
    return text;
}

// An event with every other field at zero.
static inline ArcadeEvent arcade_event(ArcadeEventKind kind, uint32_t code, ArcadeEventFlags flags) {
    ArcadeEvent event;
    memset(&event, 0, sizeof event);
    event.kind = kind;
    event.code = code;
    event.flags = flags;
    return event;
}

static inline void arcade_push(const ArcadeEventSink *sink, ArcadeEvent event) {
    ArcadeArrayEvent events = {&event, 1, sizeof event};
    sink->push(sink->context, events);
}
