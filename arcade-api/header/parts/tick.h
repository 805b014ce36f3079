// ---- Conveniences: a game's start and its ticks ----

// All that a game is given when it starts or ticks. It expires on return.
typedef struct {
    // The setup is there when the game starts, and null in a tick.
    const ArcadeSetup *setup;
    // The input is there in a tick, and null when the game starts.
    const ArcadeInput *input;
    // This is player one's pad, which is at rest when the game starts.
    ArcadePad pad;
    // Write the score and the outcome here, in a tick.
    ArcadeProgress *progress;
    const ArcadeHost *host;
    // Set it to `arcade_failure(...)` to end the run with a message.
    ArcadeStatus status;
} ArcadeContext;

static inline ArcadeContext arcade_context(const ArcadeSetup *setup, const ArcadeInput *input,
                                           const ArcadeHost *host, ArcadeProgress *progress) {
    ArcadeContext cx;
    memset(&cx, 0, sizeof cx);
    cx.setup = setup;
    cx.input = input;
    cx.progress = progress;
    cx.host = host;
    if (input) cx.pad = input->pads[0];
    return cx;
}

// Returns whether any of `buttons` was down at some time in this tick, however briefly.
static inline bool arcade_is_down(ArcadePad pad, ArcadeButtons buttons) {
    return ((pad.held | pad.pressed) & buttons) != 0;
}

// Returns whether any of `buttons` went down in this tick.
static inline bool arcade_was_pressed(ArcadePad pad, ArcadeButtons buttons) {
    return (pad.pressed & buttons) != 0;
}

// Returns -1 for left, 1 for right, else 0.
static inline int arcade_axis_x(ArcadePad pad) {
    return arcade_is_down(pad, ARCADE_BUTTONS_RIGHT) - arcade_is_down(pad, ARCADE_BUTTONS_LEFT);
}

// Returns -1 for up, 1 for down, else 0.
static inline int arcade_axis_y(ArcadePad pad) {
    return arcade_is_down(pad, ARCADE_BUTTONS_DOWN) - arcade_is_down(pad, ARCADE_BUTTONS_UP);
}

// Returns the value of the user's last `--option KEY=VALUE` with this key. Its `ptr` is null if there is
// none.
static inline ArcadeStr arcade_option(const ArcadeSetup *setup, const char *key) {
    ArcadeStr value = {NULL, 0};
    for (size_t index = 0; index < setup->options.len; index++) {
        ArcadeSetting option;
        ARCADE_READ(option, setup->options, index);
        if (arcade_str_is(option.key, key)) value = option.value;
    }
    return value;
}

// Gives the table of the host's extension with this name, such as ARCADE_RESOURCES_EXTENSION, or null if
// this host has none. The table expires with `cx`.
static inline const void *arcade_host_extension(const ArcadeContext *cx, const char *name) {
    if (!ARCADE_HAS(ArcadeHost, cx->host, extension) || !cx->host->extension) return NULL;
    return cx->host->extension(cx->host->context, arcade_str(name));
}

// Ends the run and goes straight back to the menu. The score is kept.
static inline void arcade_quit_to_menu(const ArcadeContext *cx) { cx->progress->outcome = ARCADE_OUTCOME_QUIT; }

// Plays, loops, pauses, resumes or stops a sound. A volume or pitch of zero means 1, and the pan goes from -1 on
// the left to 1 on the right.
static inline void arcade_cue_panned(const ArcadeContext *cx, ArcadeCueAction action, const char *name, float volume,
                                     float pitch, float pan) {
    ArcadeCue cue;
    ArcadeArrayCue cues = {&cue, 1, sizeof cue};
    memset(&cue, 0, sizeof cue);
    cue.action = action;
    cue.volume = volume;
    cue.pitch = pitch;
    cue.name = arcade_str(name);
    cue.pan = pan;
    cx->host->cue(cx->host->context, cues);
}

// Does the same for a sound in the centre.
static inline void arcade_cue(const ArcadeContext *cx, ArcadeCueAction action, const char *name, float volume,
                              float pitch) {
    arcade_cue_panned(cx, action, name, volume, pitch, 0);
}

// Plays a sound once, from -1 on the left to 1 on the right.
static inline void arcade_play_panned(const ArcadeContext *cx, const char *name, float pan) {
    arcade_cue_panned(cx, ARCADE_CUE_ACTION_PLAY, name, 0, 0, pan);
}

// Plays a sound once: "eat.wav" is the game's own, "arcade:coin.wav" is from the shared set.
static inline void arcade_play(const ArcadeContext *cx, const char *name) {
    arcade_cue(cx, ARCADE_CUE_ACTION_PLAY, name, 0, 0);
}
