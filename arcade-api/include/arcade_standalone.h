// A stand-in for the core, for the tests of a game in C or C++. It plays the game through its table,
// drops its sounds, and reads data resources from those that ARCADE_EMBED carries, by their whole
// paths and just as they are written. It has no table of measures, so every sprite is a tile here.
// It reads no Tiled files: every map is the one that the test puts in `arcade_standalone_map()`.

#ifndef ARCADE_STANDALONE_H
#define ARCADE_STANDALONE_H

#include "arcade.h"

typedef struct {
    const ArcadeGameTable *table;
    // The instance. With ARCADE_EXPORT_GAME it points to the game's own struct or class.
    void *game;
    // The score and the outcome so far.
    ArcadeProgress progress;
    ArcadeInput input;
    ArcadeHost host;
} ArcadeStandalone;

// Ends the test with the message of a status that is a failure.
static inline void arcade_standalone_expect(ArcadeStatus status) {
    if (status.code == 0) return;
    fprintf(stderr, "the game failed: %.*s\n", (int)status.message.len, status.message.ptr);
    exit(EXIT_FAILURE);
}

static inline void arcade_standalone_cue(void *context, ArcadeArrayCue cues) { (void)context, (void)cues; }

static inline ArcadeStatus arcade_standalone_find(ArcadeStr name, ArcadeBytes *json) {
    const ArcadeArrayFile files = arcade_embedded_files();
    for (size_t index = 0; index < files.len; index++) {
        ArcadeFile file;
        ARCADE_READ(file, files, index);
        if (file.path.len != name.len || memcmp(file.path.ptr, name.ptr, name.len) != 0) continue;
        *json = file.data;
        return arcade_ok();
    }
    return arcade_failure("the game embeds no such file");
}

static inline ArcadeStatus arcade_standalone_get(void *context, const ArcadeReference *reference,
                                                 ArcadeResolved *out) {
    (void)context;
    out->path = reference->name;
    out->kind = reference->kind;
    if (out->path.len > 0 && *out->path.ptr == '@') out->path.ptr++, out->path.len--;
    return arcade_standalone_find(out->path, &out->json);
}

static inline ArcadeStatus arcade_standalone_bytes(void *context, ArcadeStr path, ArcadeBytes *out) {
    (void)context;
    if (path.len > 0 && *path.ptr == '@') path.ptr++, path.len--;
    return arcade_standalone_find(path, out);
}

static inline ArcadeStatus arcade_standalone_list(void *context, const ArcadeReference *folder,
                                                  ArcadeArrayStr *names) {
    (void)context, (void)folder, (void)names;
    return arcade_failure("only the arcade lists folders; test this with `arcade run`");
}

static inline void arcade_standalone_queue(void *context, const ArcadeReference *reference) {
    (void)context, (void)reference;
}

static inline void arcade_standalone_release(void *context, ArcadeStr batch) { (void)context, (void)batch; }

static inline void arcade_standalone_count(void *context, ArcadeCounterAction action, ArcadeStr name) {
    (void)context, (void)action, (void)name;
}

static inline void arcade_standalone_warn(void *context, ArcadeStr path, ArcadeStr field, ArcadeStr fault) {
    (void)context;
    fprintf(stderr, "%.*s: %.*s: %.*s\n", (int)path.len, path.ptr, (int)field.len, field.ptr, (int)fault.len,
            fault.ptr);
}

static inline ArcadeStatus arcade_standalone_blame(void *context, ArcadeStr path, ArcadeStr field,
                                                   ArcadeStr fault) {
    arcade_standalone_warn(context, path, field, fault);
    return arcade_failure("a data file is wrong");
}

// Nothing is shown or heard here, so there is nothing to keep.
static inline ArcadeStatus arcade_standalone_add(void *context, ArcadeStr path, ArcadeBytes data) {
    (void)context, (void)path, (void)data;
    return arcade_ok();
}

static inline const ArcadeResourceTable *arcade_standalone_resources(void) {
    static const ArcadeResourceTable resources = {
        sizeof resources,        NULL,
        arcade_standalone_get,   arcade_standalone_get,
        arcade_standalone_list,  arcade_standalone_queue,
        arcade_standalone_release, arcade_standalone_count,
        arcade_standalone_blame, arcade_standalone_warn,
        arcade_standalone_bytes, arcade_standalone_add};
    return &resources;
}

typedef struct {
    char name[ARCADE_MAX_PROFILE_NAME_BYTES + 1];
    uint8_t *bytes;
    size_t size;
} ArcadeStandaloneValue;

// All the runs of a test share these values, as a player's runs do. A slot with no bytes is free.
static inline ArcadeStandaloneValue *arcade_standalone_values(void) {
    static ArcadeStandaloneValue values[ARCADE_MAX_PROFILE_VALUES];
    return values;
}

// Empties the profile.
static inline void arcade_standalone_clear_profile(void) {
    ArcadeStandaloneValue *values = arcade_standalone_values();
    for (size_t index = 0; index < ARCADE_MAX_PROFILE_VALUES; index++) free(values[index].bytes);
    memset(values, 0, ARCADE_MAX_PROFILE_VALUES * sizeof *values);
}

// Returns the slot of this name, or else a free one, or else null.
static inline ArcadeStandaloneValue *arcade_standalone_slot(ArcadeStr name) {
    ArcadeStandaloneValue *values = arcade_standalone_values(), *unused = NULL;
    for (size_t index = 0; index < ARCADE_MAX_PROFILE_VALUES; index++) {
        if (values[index].bytes && arcade_str_is(name, values[index].name)) return &values[index];
        if (!values[index].bytes && !unused) unused = &values[index];
    }
    return unused;
}

static inline ArcadeBytes arcade_standalone_value(void *context, ArcadeStr name) {
    const ArcadeStandaloneValue *slot = arcade_standalone_slot(name);
    const ArcadeBytes value = {slot ? slot->bytes : NULL, slot ? slot->size : 0};
    (void)context;
    return value;
}

static inline void arcade_standalone_set_value(void *context, ArcadeStr name, ArcadeBytes value) {
    ArcadeStandaloneValue *slot = arcade_standalone_slot(name);
    uint8_t *copy = value.len ? (uint8_t *)malloc(value.len) : NULL;
    (void)context;
    if (!slot || name.len == 0 || name.len >= sizeof slot->name || (value.len && !copy)) {
        free(copy);
        arcade_standalone_expect(arcade_failure("its profile is over a limit"));
        return;
    }
    if (copy) memcpy(copy, value.ptr, value.len);
    free(slot->bytes);
    memcpy(slot->name, name.ptr, name.len);
    slot->name[name.len] = 0;
    slot->bytes = copy;
    slot->size = value.len;
}

static inline void arcade_standalone_unreadable(void *context, ArcadeStr name, ArcadeStr reason) {
    arcade_standalone_warn(context, arcade_str("the profile"), name, reason);
}

static inline ArcadeTileMap *arcade_standalone_map(void) {
    static ArcadeTileMap map;
    return &map;
}

static inline ArcadeStatus arcade_standalone_get_map(void *context, const ArcadeReference *reference,
                                                     ArcadeTileMap *out) {
    (void)context, (void)reference;
    *out = *arcade_standalone_map();
    out->size = sizeof *out;
    return out->layers.len ? arcade_ok() : arcade_failure("the test has put no map in arcade_standalone_map()");
}

static inline const void *arcade_standalone_extension(void *context, ArcadeStr name) {
    static const ArcadeProfileExtension profile = {sizeof profile, arcade_standalone_value,
                                                   arcade_standalone_set_value, arcade_standalone_unreadable};
    static const ArcadeTileMapsExtension maps = {sizeof maps, NULL, arcade_standalone_get_map};
    (void)context;
    if (arcade_str_is(name, ARCADE_PROFILE_EXTENSION)) return &profile;
    if (arcade_str_is(name, ARCADE_TILE_MAPS_EXTENSION)) return &maps;
    return arcade_str_is(name, ARCADE_RESOURCES_EXTENSION) ? arcade_standalone_resources() : NULL;
}

// Begins a run in the mode with this id; a game that names no modes has "classic".
static inline ArcadeStandalone arcade_standalone_begin(const ArcadeGameTable *table, uint64_t seed,
                                                       const char *mode) {
    ArcadeStandalone run;
    ArcadeSetup setup;
    memset(&run, 0, sizeof run);
    memset(&setup, 0, sizeof setup);
    run.table = table;
    run.progress.size = sizeof run.progress;
    run.input.size = sizeof run.input;
    run.host.size = sizeof run.host;
    run.host.cue = arcade_standalone_cue;
    run.host.resources = arcade_standalone_resources();
    run.host.extension = arcade_standalone_extension;
    setup.size = sizeof setup;
    setup.seed = seed;
    setup.mode = arcade_str(mode);
    arcade_standalone_expect(table->create(&setup, &run.host, &run.game));
    return run;
}

// Runs `ticks` ticks, or fewer if the run ends, with player one holding `buttons`.
static inline void arcade_standalone_run(ArcadeStandalone *run, int ticks, ArcadeButtons buttons) {
    ArcadePad *pad = &run->input.pads[0];
    for (; ticks > 0 && run->progress.outcome == ARCADE_OUTCOME_PLAYING; ticks--, run->input.tick++) {
        pad->pressed = (ArcadeButtons)(buttons & ~pad->held);
        pad->released = (ArcadeButtons)(pad->held & ~buttons);
        pad->held = buttons;
        for (unsigned slot = 0, rest = pad->pressed; slot < ARCADE_MAX_PRESSES; slot++, rest &= rest - 1)
            pad->presses[slot] = (ArcadeButtons)(rest & ~(rest - 1));
        arcade_standalone_expect(run->table->tick(run->game, &run->input, &run->host, &run->progress));
    }
}

static inline void arcade_standalone_end(ArcadeStandalone *run) { run->table->destroy(run->game); }

#endif
