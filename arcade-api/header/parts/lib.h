// ---- Conveniences: graphics libs ----

// Returns a cell of a frame in one of the cell views.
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

// Returns an event with every other field at zero.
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

// Returns the host of a request, or null under an arcade that has none. The two functions below take null.
static inline const ArcadeLibHost *arcade_lib_host(const ArcadeRequest *request) {
    return ARCADE_HAS(ArcadeRequest, request, host) ? request->host : NULL;
}

// Returns the value of `--lib-option KEY=VALUE`. Its pointer is null if the user gave none.
static inline ArcadeStr arcade_lib_option(const ArcadeLibHost *host, const char *key) {
    const void *table = host ? host->extension(host->context, arcade_str(ARCADE_OPTIONS_EXTENSION)) : NULL;
    return table ? ((const ArcadeOptionsExtension *)table)->get(host->context, arcade_str(key)) : arcade_str(NULL);
}

// Shows the player a sentence for a few seconds, if this lib is the display.
static inline void arcade_lib_notify(const ArcadeLibHost *host, const char *text) {
    const void *table = host ? host->extension(host->context, arcade_str(ARCADE_NOTICES_EXTENSION)) : NULL;
    if (table) ((const ArcadeNoticesExtension *)table)->post(host->context, arcade_str(text));
}

// Returns where the last window was, or null if there has been none.
static inline const ArcadeWindowPlace *arcade_last_place(const ArcadeRequest *request) {
    return ARCADE_HAS(ArcadeRequest, request, place) ? request->place : NULL;
}

// Says where the window is, so that the next lib can open its own there. `host` may be null.
static inline void arcade_lib_report_place(const ArcadeLibHost *host, ArcadeWindowPlace place) {
    const void *table = host ? host->extension(host->context, arcade_str(ARCADE_PLACE_EXTENSION)) : NULL;
    place.size = sizeof place;
    if (table) ((const ArcadePlaceExtension *)table)->report(host->context, &place);
}

// Says in `open` who applies the effects of a scene. An arcade before ABI 1.1 leaves them to the lib in any case.
static inline void arcade_set_effects_by(ArcadeSurface *surface, ArcadeEffectsBy who) {
    if (ARCADE_HAS(ArcadeSurface, surface, effects_by)) surface->effects_by = who;
}

// Returns how many ids a scene releases. An arcade before ABI 1.1 releases none.
static inline size_t arcade_released_count(const ArcadeScene *scene) {
    return ARCADE_HAS(ArcadeScene, scene, released) ? scene->released.len : 0;
}

// Returns one of those ids. Free all that is cached by it.
static inline uint64_t arcade_released_id(const ArcadeScene *scene, size_t index) {
    ArcadeRelease release;
    ARCADE_READ(release, scene->released, index);
    return release.id;
}

// Returns the mesh that may be shown in place of a piece's form. Its id is zero if the piece has none.
static inline ArcadeSceneMesh arcade_mesh_of(const ArcadeScene *scene, const ArcadePiece *piece) {
    ArcadeSceneMesh mesh;
    memset(&mesh, 0, sizeof mesh);
    if (ARCADE_HAS(ArcadeScene, scene, meshes) && piece->mesh) ARCADE_READ(mesh, scene->meshes, piece->mesh - 1);
    return mesh;
}

// Returns one of a mesh's `triangles.len` triangles.
static inline ArcadeTriangle arcade_triangle(const ArcadeSceneMesh *mesh, size_t index) {
    ArcadeTriangle triangle;
    ARCADE_READ(triangle, mesh->triangles, index);
    return triangle;
}
