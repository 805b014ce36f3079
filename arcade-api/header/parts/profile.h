// ---- Conveniences: lasting progress, with ARCADE_GAME_FLAGS_HAS_PROFILE ----
//
// Read when the game starts or ticks, and write in a tick. No load or rewind takes a value back, so base a
// write on a read in the same tick:
//
//     if (level > arcade_profile_number(cx, "unlocked")) arcade_set_profile_number(cx, "unlocked", level);

// Returns the bytes of a value, which are empty if there is none. They last until the next call to the core.
static inline ArcadeBytes arcade_profile(const ArcadeContext *cx, const char *name) {
    const ArcadeProfileExtension *profile =
        (const ArcadeProfileExtension *)arcade_host_extension(cx, ARCADE_PROFILE_EXTENSION);
    const ArcadeBytes none = {NULL, 0};
    return profile ? profile->get(cx->host->context, arcade_str(name)) : none;
}

// Sets a value, or removes it if `size` is zero.
static inline void arcade_set_profile(const ArcadeContext *cx, const char *name, const void *value, size_t size) {
    const ArcadeProfileExtension *profile =
        (const ArcadeProfileExtension *)arcade_host_extension(cx, ARCADE_PROFILE_EXTENSION);
    const ArcadeBytes bytes = {(const uint8_t *)value, size};
    if (profile) profile->set(cx->host->context, arcade_str(name), bytes);
}

// Says that the game cannot read a value. The player is told, and it stays among the saves.
static inline void arcade_profile_unreadable(const ArcadeContext *cx, const char *name, const char *reason) {
    const ArcadeProfileExtension *profile =
        (const ArcadeProfileExtension *)arcade_host_extension(cx, ARCADE_PROFILE_EXTENSION);
    if (profile) profile->unreadable(cx->host->context, arcade_str(name), arcade_str(reason));
}

// Copies a value of exactly `size` bytes to `out`. Returns false, and changes nothing, if there is none such.
static inline bool arcade_read_profile(const ArcadeContext *cx, const char *name, void *out, size_t size) {
    const ArcadeBytes value = arcade_profile(cx, name);
    if (value.len == 0) return false;
    if (value.len == size) memcpy(out, value.ptr, size);
    else arcade_profile_unreadable(cx, name, "it has another size");
    return value.len == size;
}

// Returns a whole number, or 0 if there is none.
static inline int64_t arcade_profile_number(const ArcadeContext *cx, const char *name) {
    const ArcadeBytes value = arcade_profile(cx, name);
    char text[24] = "", again[24];
    if (value.len == 0) return 0;
    if (value.len < sizeof text) memcpy(text, value.ptr, value.len);
    const long long number = strtoll(text, NULL, 10);
    if ((size_t)snprintf(again, sizeof again, "%lld", number) == value.len && strcmp(text, again) == 0) return number;
    arcade_profile_unreadable(cx, name, "it is no whole number");
    return 0;
}

// Sets a whole number. It is kept in decimal digits, as the Rust SDK keeps one.
static inline void arcade_set_profile_number(const ArcadeContext *cx, const char *name, int64_t number) {
    char text[24];
    arcade_set_profile(cx, name, text, (size_t)snprintf(text, sizeof text, "%lld", (long long)number));
}
