#ifdef _WIN32
#define ARCADE_ENTRY __declspec(dllexport)
#else
#define ARCADE_ENTRY __attribute__((visibility("default")))
#endif

#ifdef __wasm__
#define ARCADE_WASM_EXPORT(name) __attribute__((export_name(name)))
#else
#define ARCADE_WASM_EXPORT(name)
#endif

// The entry points. A library defines `getGame` and `Play`, or else `getLib`.
ARCADE_ENTRY ARCADE_WASM_EXPORT("getGame") const ArcadeGameTable *getGame(void);
ARCADE_ENTRY void Play(void);
ARCADE_ENTRY const ArcadeLibTable *getLib(void);

// ---- Conveniences: strings, arrays, colours and statuses ----

// Initialises an `ArcadeStr` from a string literal.
#define ARCADE_STR(literal) {"" literal, sizeof(literal) - 1}
// Initialises any of the `ArcadeArray` types from a C array.
#define ARCADE_ARRAY(items) {(items), sizeof(items) / sizeof *(items), sizeof *(items)}
// Initialises an opaque `ArcadeColor` from 0xRRGGBB, such as `ARCADE_COLOR_RED`.
#define ARCADE_RGB(rgb) {(uint8_t)((rgb) >> 16), (uint8_t)((rgb) >> 8 & 255), (uint8_t)((rgb) & 255), 255}
// Whether the struct at `pointer` has `field`. Ask before using one that a later minor version added.
#define ARCADE_HAS(Type, pointer, field) ((pointer)->size >= offsetof(Type, field) + sizeof (pointer)->field)
// Copies element `index` of `array` into the variable `item`, whatever the array's stride.
#define ARCADE_READ(item, array, index) arcade_read(&(item), sizeof(item), (array).ptr, (array).stride, (index))

static inline void arcade_read(void *item, size_t size, const void *first, size_t stride, size_t index) {
    memset(item, 0, size);
    memcpy(item, (const char *)first + index * stride, size < stride ? size : stride);
}

// Borrows a C string; null is empty.
static inline ArcadeStr arcade_str(const char *text) {
    ArcadeStr str = {text, text ? strlen(text) : 0};
    return str;
}

// Returns whether `str`, which has no terminator, is `text`.
static inline bool arcade_str_is(ArcadeStr str, const char *text) {
    return str.len == strlen(text) && (str.len == 0 || memcmp(str.ptr, text, str.len) == 0);
}

// Returns an opaque colour from 0xRRGGBB.
static inline ArcadeColor arcade_rgb(uint32_t rgb) {
    ArcadeColor color = ARCADE_RGB(rgb);
    return color;
}

static inline ArcadeStatus arcade_ok(void) {
    ArcadeStatus status = {0, {NULL, 0}};
    return status;
}

// `message` must outlive the call that returns it, as a literal does.
static inline ArcadeStatus arcade_failure(const char *message) {
    ArcadeStatus status = {1, arcade_str(message)};
    return status;
}

// Returns a number from 0 up to but not including `bound` (SplitMix64). Keep `state` in the game, and start
// it at the seed.
static inline int32_t arcade_random(uint64_t *state, int32_t bound) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bound > 0 ? (int32_t)(((bits ^ bits >> 31) >> 32) * (uint64_t)bound >> 32) : 0;
}
