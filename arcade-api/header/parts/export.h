// ---- Conveniences: saved states and exporting ----

// How much longer a packed state is than the struct in it: a version and a hash.
#define ARCADE_PACK_EXTRA 8

// Padding holds whatever was there before, and would give two equal states different bytes. After an array of
// structs, GCC clears data in its place (its bug 115527), except in a union. There it writes a store for each gap,
// which is too much to optimise, and above 4 MiB too much to compile.
#if defined(__has_builtin) && !defined(__clang__)
#if __has_builtin(__builtin_clear_padding)
#define ARCADE_UNOPTIMIZED __attribute__((noinline, optimize("O0")))
#define ARCADE_CLEAR_PADDING(pointer) \
    do { \
        union ArcadeWhole { \
            __typeof__(*(pointer)) arcade_all; \
            char arcade_kept[sizeof *(pointer) > (4 << 20) ? sizeof *(pointer) : 1]; \
        }; \
        __builtin_clear_padding((union ArcadeWhole *)(pointer)); \
    } while (0)
#endif
#endif
#ifndef ARCADE_CLEAR_PADDING
#define ARCADE_UNOPTIMIZED
#define ARCADE_CLEAR_PADDING(pointer) (void)(pointer)
#endif

static inline uint32_t arcade_hash(const void *bytes, size_t size) {
    uint32_t hash = 2166136261u;
    for (size_t index = 0; index < size; index++) hash = (hash ^ ((const uint8_t *)bytes)[index]) * 16777619u;
    return hash;
}

// Saves a struct with no pointers into `size + ARCADE_PACK_EXTRA` bytes at `packed`.
static inline ArcadeBytes arcade_pack(uint8_t *packed, uint32_t version, const void *state, size_t size) {
    const uint32_t start[2] = {version, arcade_hash(state, size)};
    ArcadeBytes bytes = {packed, size + ARCADE_PACK_EXTRA};
    memcpy(packed, start, sizeof start);
    memcpy(packed + sizeof start, state, size);
    return bytes;
}

// Takes on what `arcade_pack` made, or fails and changes nothing.
static inline ArcadeStatus arcade_unpack(ArcadeBytes packed, uint32_t version, void *state, size_t size) {
    uint32_t start[2];
    if (packed.len != size + sizeof start) return arcade_failure("the state has another size than the game's");
    memcpy(start, packed.ptr, sizeof start);
    if (start[0] != version) return arcade_failure("the state has another version than the game's");
    if (start[1] != arcade_hash(packed.ptr + sizeof start, size)) return arcade_failure("the state is damaged");
    memcpy(state, packed.ptr + sizeof start, size);
    return arcade_ok();
}

// Initialises the `ArcadeHeader` of a table.
#define ARCADE_HEADER(magic, Table) {(magic), ARCADE_ABI_MAJOR, ARCADE_ABI_MINOR, sizeof(Table)}

// C++ has macros of these names in arcade.hpp.
#ifndef __cplusplus

// What `ARCADE_EXPORT_GAME` is told about a game.
typedef struct {
    ArcadeGameInfo info;
    // Not zero: the state is saved as the struct's bytes, so it must hold no pointers. Change the
    // number whenever those bytes change their meaning.
    uint32_t state_version;
    // As in `ArcadeGameTable`, for any further extensions, whose `game` is the state. May be left out.
    const void *(*extension)(ArcadeStr name);
    // As in `ArcadeWatchExtension`: reads edited files again under `--watch`. `game` is the state, and a failure
    // in `cx->status` is shown while the game plays on. May be left out.
    void (*files_changed)(void *game, ArcadeContext *cx, ArcadeArrayStr files);
} ArcadeGameDescription;

// Exports a game whose whole state is one struct, which starts as zeroes and owns nothing:
//
//     static void start(State *game, ArcadeContext *cx);
//     static void tick(State *game, ArcadeContext *cx);
//     static void draw(const State *game, const ArcadeCanvas *canvas);
//
//     ARCADE_EXPORT_GAME(State, start, tick, draw, .info.id = ARCADE_STR("mine"), .state_version = 1);
//
// The arguments after `draw` are fields of `ArcadeGameDescription`. `Play` is empty.
#define ARCADE_EXPORT_GAME(State, on_start, on_tick, on_draw, ...) \
    static const ArcadeGameDescription arcade_game = {.info.size = sizeof(ArcadeGameInfo), __VA_ARGS__}; \
    static const ArcadeGameInfo *arcade_game_info(void) { return &arcade_game.info; } \
    static ArcadeStatus arcade_game_create(const ArcadeSetup *setup, const ArcadeHost *host, void **game) { \
        ArcadeProgress unread = {.size = sizeof unread}; \
        ArcadeContext cx = arcade_context(setup, NULL, host, &unread); \
        /* The packed state follows the state. */ \
        State *state = calloc(1, 2 * sizeof(State) + ARCADE_PACK_EXTRA); \
        if (!state) return arcade_failure("there is not enough memory"); \
        on_start(state, &cx); \
        if (cx.status.code == 0) *game = state; \
        else free(state); \
        return cx.status; \
    } \
    static ArcadeStatus arcade_game_tick(void *game, const ArcadeInput *input, const ArcadeHost *host, \
                                         ArcadeProgress *progress) { \
        ArcadeContext cx = arcade_context(NULL, input, host, progress); \
        on_tick((State *)game, &cx); \
        return cx.status; \
    } \
    static ArcadeStatus arcade_game_draw(void *game, const ArcadeCanvas *canvas) { \
        on_draw((const State *)game, canvas); \
        return arcade_ok(); \
    } \
    ARCADE_UNOPTIMIZED static void arcade_game_clear_padding(State *game) { ARCADE_CLEAR_PADDING(game); } \
    static ArcadeStatus arcade_game_save(void *game, ArcadeBytes *state) { \
        arcade_game_clear_padding((State *)game); \
        *state = arcade_pack((uint8_t *)game + sizeof(State), arcade_game.state_version, game, sizeof(State)); \
        return arcade_ok(); \
    } \
    static ArcadeStatus arcade_game_load(void *game, ArcadeBytes state) { \
        return arcade_unpack(state, arcade_game.state_version, game, sizeof(State)); \
    } \
    static ArcadeStatus arcade_game_files_changed(void *game, ArcadeArrayStr files, const ArcadeHost *host) { \
        ArcadeProgress unread = {.size = sizeof unread}; \
        ArcadeContext cx = arcade_context(NULL, NULL, host, &unread); \
        if (arcade_game.files_changed) arcade_game.files_changed(game, &cx, files); \
        return cx.status; \
    } \
    static const void *arcade_game_extension(ArcadeStr name) { \
        static const ArcadeWatchExtension watch = {.size = sizeof watch, .files_changed = arcade_game_files_changed}; \
        if (arcade_str_is(name, ARCADE_WATCH_EXTENSION) && arcade_game.files_changed) return &watch; \
        static const ArcadeStateExtension state = { \
            .size = sizeof state, .save = arcade_game_save, .load = arcade_game_load}; \
        if (arcade_str_is(name, ARCADE_STATE_EXTENSION) && arcade_game.state_version) return &state; \
        if (arcade_str_is(name, ARCADE_FILES_EXTENSION)) return arcade_files_extension(); \
        return arcade_game.extension ? arcade_game.extension(name) : NULL; \
    } \
    const ArcadeGameTable *getGame(void) { \
        static const ArcadeGameTable table = { \
            .header = ARCADE_HEADER(ARCADE_GAME_MAGIC, ArcadeGameTable), .info = arcade_game_info, \
            .create = arcade_game_create, .tick = arcade_game_tick, .draw = arcade_game_draw, \
            .destroy = free, .extension = arcade_game_extension}; \
        return &table; \
    } \
    void Play(void) {} \
    struct ArcadeWantsSemicolon

// What `ARCADE_EXPORT_LIB` is told about a lib.
typedef struct {
    ArcadeLibInfo info;
    // As in `ArcadeLibTable`; may be left out.
    const void *(*extension)(ArcadeStr name);
    // Set this if the lib never reads, writes or configures the terminal.
    bool no_terminal;
} ArcadeLibDescription;

// Exports a graphics lib from four functions that are as `ArcadeLibTable` describes them:
//
//     ARCADE_EXPORT_LIB(open_lib, poll_lib, present, close_lib, .info.id = ARCADE_STR("mine"));
//
// The arguments after those are fields of `ArcadeLibDescription`.
#define ARCADE_EXPORT_LIB(on_open, on_poll, on_present, on_close, ...) \
    static const ArcadeLibDescription arcade_lib = {.info.size = sizeof(ArcadeLibInfo), __VA_ARGS__}; \
    static const ArcadeLibInfo *arcade_lib_info(void) { return &arcade_lib.info; } \
    static const void *arcade_lib_extension(ArcadeStr name) { \
        static const ArcadeTerminalExtension terminal = {.size = sizeof terminal, .no_terminal = 1}; \
        if (arcade_lib.no_terminal && arcade_str_is(name, ARCADE_TERMINAL_EXTENSION)) return &terminal; \
        return arcade_lib.extension ? arcade_lib.extension(name) : NULL; \
    } \
    const ArcadeLibTable *getLib(void) { \
        static const ArcadeLibTable table = { \
            .header = ARCADE_HEADER(ARCADE_LIB_MAGIC, ArcadeLibTable), .info = arcade_lib_info, \
            .open = on_open, .poll = on_poll, .present = on_present, .close = on_close, \
            .extension = arcade_lib_extension}; \
        return &table; \
    } \
    struct ArcadeWantsSemicolon

#endif
