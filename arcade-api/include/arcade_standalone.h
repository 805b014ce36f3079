// A stand-in for the core, for the tests of a game in C or C++. It plays the game through its table,
// drops its sounds, and reads data resources from those that ARCADE_EMBED carries.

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

static inline ArcadeStatus arcade_standalone_load(void *context, ArcadeStr name, ArcadeBytes *json) {
    const ArcadeArrayFile files = arcade_embedded_files();
    (void)context;
    for (size_t index = 0; index < files.len; index++) {
        ArcadeFile file;
        ARCADE_READ(file, files, index);
        if (file.path.len != name.len || memcmp(file.path.ptr, name.ptr, name.len) != 0) continue;
        *json = file.data;
        return arcade_ok();
    }
    return arcade_failure("the game embeds no such file");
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
    run.host.load = arcade_standalone_load;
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
