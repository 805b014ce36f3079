// ---- Conveniences: keys, the captured mouse and sticks ----

// A tilt or a motion, to the right and down.
typedef struct {
    int32_t x, y;
} ArcadeMotion;

// Finds the tick's first event of this kind, code and device that has none of the flags `without`.
static inline bool arcade_find_event(const ArcadeContext *cx, ArcadeEventKind kind, uint32_t code, uint32_t device,
                                     ArcadeEventFlags without, ArcadeEvent *event) {
    for (size_t index = 0; cx->input && index < cx->input->events.len; index++) {
        ARCADE_READ(*event, cx->input->events, index);
        if (event->kind == kind && event->code == code && event->device == device && !(event->flags & without))
            return true;
    }
    memset(event, 0, sizeof *event);
    return false;
}

// Returns whether `key` was down at some time in this tick, however briefly. It is a lower-case character or one such
// as ARCADE_KEY_SHIFT. The game must declare ARCADE_GAME_FLAGS_READS_KEYS or ARCADE_GAME_FLAGS_CLAIMS_KEYBOARD.
static inline bool arcade_is_key_down(const ArcadeContext *cx, ArcadeKey key) {
    ArcadeEvent event;
    return arcade_find_event(cx, ARCADE_EVENT_KIND_KEY_HELD, key, 0, 0, &event) ||
           arcade_find_event(cx, ARCADE_EVENT_KIND_KEY_DOWN, key, 0, 0, &event);
}

// Returns whether `key` went down in this tick. The keyboard's repeats do not count.
static inline bool arcade_was_key_pressed(const ArcadeContext *cx, ArcadeKey key) {
    ArcadeEvent event;
    return arcade_find_event(cx, ARCADE_EVENT_KIND_KEY_DOWN, key, 0, ARCADE_EVENT_FLAGS_REPEAT, &event);
}

// Hides the pointer until the next tick, which gets `arcade_mouse_delta` in its place. Call it in each tick of play,
// and leave it out in the game's own menus.
static inline void arcade_capture_mouse(const ArcadeContext *cx) {
    if (ARCADE_HAS(ArcadeProgress, cx->progress, mouse)) cx->progress->mouse = ARCADE_MOUSE_MODE_CAPTURED;
}

// Returns how far the captured mouse has moved in this tick.
static inline ArcadeMotion arcade_mouse_delta(const ArcadeContext *cx) {
    ArcadeEvent event;
    ArcadeMotion delta;
    arcade_find_event(cx, ARCADE_EVENT_KIND_MOUSE_DELTA, 0, 0, 0, &event);
    delta.x = event.x;
    delta.y = event.y;
    return delta;
}

// Returns the position of a player's stick, or in `x` of a trigger, up to ARCADE_AXIS_MAX. Players count from 0. The
// game must declare ARCADE_GAME_FLAGS_READS_STICKS. While the left stick rests, the pad's directions stand in for it.
static inline ArcadeMotion arcade_stick(const ArcadeContext *cx, uint32_t player, ArcadeGamepadAxis axis) {
    ArcadeEvent event;
    ArcadeMotion tilt;
    const bool is_moved = arcade_find_event(cx, ARCADE_EVENT_KIND_AXIS_HELD, axis, player + 1, 0, &event);
    tilt.x = event.x;
    tilt.y = event.y;
    if (!is_moved && axis == ARCADE_GAMEPAD_AXIS_LEFT_STICK && cx->input && player < ARCADE_MAX_PLAYERS) {
        const int x = arcade_axis_x(cx->input->pads[player]), y = arcade_axis_y(cx->input->pads[player]);
        // A diagonal is no further from the middle than any other full tilt.
        const int32_t full = x && y ? 23170 : ARCADE_AXIS_MAX;
        tilt.x = x * full;
        tilt.y = y * full;
    }
    return tilt;
}
