// ---- Conveniences: resources ----
//
// Sprites and sounds need none of this: they load when they are first drawn or played. A map is
// loaded ahead, and let go of, like so:
//
//     arcade_release(cx, "map");
//     arcade_count(cx, ARCADE_COUNTER_ACTION_START, "loading");
//     arcade_queue(cx, arcade_reference("Cave", "map", "map"));
//     arcade_count(cx, ARCADE_COUNTER_ACTION_WAIT, "loading");

// A null `kind` leaves it to the name. With a null `batch`, what is loaded is permanent.
static inline ArcadeReference arcade_reference(const char *name, const char *kind, const char *batch) {
    ArcadeReference reference;
    memset(&reference, 0, sizeof reference);
    reference.size = sizeof reference;
    reference.name = arcade_str(name);
    reference.kind = arcade_str(kind);
    reference.batch = arcade_str(batch);
    return reference;
}

// Finds a resource's path and kind, which last until the next call to the core.
static inline ArcadeStatus arcade_resolve(const ArcadeContext *cx, ArcadeReference reference, ArcadeResolved *out) {
    out->size = sizeof *out;
    return cx->host->resources->resolve(cx->host->resources->context, &reference, out);
}

// Loads a resource now. Its JSON, if it is data, lasts until the next call to the core.
static inline ArcadeStatus arcade_get(const ArcadeContext *cx, ArcadeReference reference, ArcadeResolved *out) {
    out->size = sizeof *out;
    return cx->host->resources->get(cx->host->resources->context, &reference, out);
}

// Reads any file just as it is, by its path from the game's root. The bytes last until the next call to the
// core, so copy what you keep.
static inline ArcadeStatus arcade_read_bytes(const ArcadeContext *cx, const char *path, ArcadeBytes *out) {
    const ArcadeResourceTable *table = cx->host->resources;
    if (!ARCADE_HAS(ArcadeResourceTable, table, bytes)) return arcade_failure("this arcade reads no raw files");
    return table->bytes(table->context, arcade_str(path), out);
}

// Lists a folder, sorted. The names last until the next call to the core.
static inline ArcadeStatus arcade_list(const ArcadeContext *cx, ArcadeReference folder, ArcadeArrayStr *names) {
    return cx->host->resources->list(cx->host->resources->context, &folder, names);
}

// Loads a resource, and what it refers to, in the background.
static inline void arcade_queue(const ArcadeContext *cx, ArcadeReference reference) {
    cx->host->resources->queue(cx->host->resources->context, &reference);
}

// Unloads whatever is in this batch and in no other.
static inline void arcade_release(const ArcadeContext *cx, const char *batch) {
    cx->host->resources->release(cx->host->resources->context, arcade_str(batch));
}

// Starts, stops or waits for a load counter.
static inline void arcade_count(const ArcadeContext *cx, ArcadeCounterAction action, const char *counter) {
    cx->host->resources->count(cx->host->resources->context, action, arcade_str(counter));
}

// Returns how far a load counter has got, from 0 to 1; 0 for one that was not started.
static inline float arcade_load_progress(const ArcadeCanvas *canvas, const char *counter) {
    for (size_t index = 0; index < canvas->counters.len; index++) {
        ArcadeCounter known;
        ARCADE_READ(known, canvas->counters, index);
        if (arcade_str_is(known.name, counter)) return known.progress;
    }
    return 0;
}
