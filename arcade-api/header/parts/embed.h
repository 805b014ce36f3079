// ---- Conveniences: files inside the library ----
//
// Write either macro outside any function, in any of the game's source files. The export macros hand the
// files to the core.
//
//     ARCADE_EMBED("sprites/ball.spr");
//
//     static const unsigned char rules[] = {'[', '3', ']'};
//     ARCADE_EMBED_BYTES("rules.json", rules);
//
// `ARCADE_EMBED` has the assembler read the file, which every compiler but Microsoft's can do. Both macros
// append an `ArcadeFile` to a section, and the linker joins those of all the source files.

// The folder that `ARCADE_EMBED` reads, from where the compiler runs.
#ifndef ARCADE_ASSETS
#define ARCADE_ASSETS "assets"
#endif

// An `ArcadeFile` in the section takes this many bytes.
#define ARCADE_FILE_STRIDE (4 * sizeof(void *))

#define ARCADE_ASM_CONTENT(path) "1: .ascii \"" path "\"\n2: .incbin \"" ARCADE_ASSETS "/" path "\"\n3:\n"
#define ARCADE_ASM_FILE ".balign 8\n4: .dc.a 1b, 2b - 1b, 2b, 3b - 2b\n"

#define ARCADE_FILE_OF(path, array) {ARCADE_STR(path), {(const uint8_t *)(array), sizeof(array)}}

// `array` is the name of an array, which no other of these macros has.
#ifdef __wasm__
#define ARCADE_EMBED_BYTES(path, array) \
    __attribute__((constructor)) static void arcade_file_##array(void) { \
        const ArcadeFile file = ARCADE_FILE_OF(path, array); \
        arcade_keep_file(&file); \
    } \
    struct ArcadeWantsSemicolon
#else
#define ARCADE_EMBED_BYTES(path, array) ARCADE_KEPT_FILE(arcade_file_##array) = ARCADE_FILE_OF(path, array)
#endif

#ifdef _WIN32

#if defined(__GNUC__) || defined(__clang__)
#define ARCADE_IN_SECTION(name) __attribute__((used, section(name)))
#define ARCADE_KEPT_FILE(name) ARCADE_IN_SECTION(".arcade$m") static ArcadeFile name
#define ARCADE_JOIN(first, second) first##second
#define ARCADE_NUMBERED(name, number) ARCADE_JOIN(name, number)
// The assembler has no `.popsection` here, so the text stands in a function whose section is known.
// The line in `.xdata` keeps `--gc-sections` from dropping the file.
#define ARCADE_EMBED(path) \
    ARCADE_IN_SECTION(".text$arcade") static void ARCADE_NUMBERED(arcade_embed_, __COUNTER__)(void) { \
        __asm__(".section .rdata, \"dr\"\n" ARCADE_ASM_CONTENT(path) \
                ".section .arcade$m, \"dw\"\n" ARCADE_ASM_FILE \
                ".section .xdata$files, \"dr\"\n.balign 8\n.dc.a 4b\n" \
                ".section .text$arcade, \"xr\""); \
    } \
    struct ArcadeWantsSemicolon
#else
#pragma section(".arcade$a", read, write)
#pragma section(".arcade$m", read, write)
#pragma section(".arcade$z", read, write)
#define ARCADE_IN_SECTION(name) __declspec(allocate(name))
#ifdef __cplusplus
#define ARCADE_C_NAME extern "C"
#else
#define ARCADE_C_NAME
#endif
// Nothing refers to the variable, so the linker is told to keep it.
#define ARCADE_KEPT_FILE(name) \
    __pragma(comment(linker, "/include:" #name)) ARCADE_C_NAME ARCADE_IN_SECTION(".arcade$m") ArcadeFile name
#define ARCADE_EMBED(path) \
    static_assert(0, "cl.exe cannot read " path "; use ARCADE_EMBED_BYTES, or compile with clang-cl")
#endif

// The linker sorts the parts of a section by what follows the `$`, and may put zeroes between them.
static inline ArcadeArrayFile arcade_embedded_files(void) {
    ARCADE_IN_SECTION(".arcade$a") static void *before = NULL;
    ARCADE_IN_SECTION(".arcade$z") static void *after = NULL;
    static ArcadeArrayFile files = {NULL, 0, ARCADE_FILE_STRIDE};
    // The compiler must not know where these point, since the files lie outside both variables.
    const char *volatile start = (const char *)&before, *volatile stop = (const char *)&after;
    char *gathered = files.ptr ? NULL : (char *)malloc((size_t)(stop - start));
    if (!gathered) return files;
    for (const char *at = start; at < stop;) {
        const char *path;
        memcpy(&path, at, sizeof path);
        if (path) memcpy(gathered + files.len++ * files.stride, at, files.stride);
        at += path ? files.stride : sizeof path;
    }
    files.ptr = (const ArcadeFile *)(void *)gathered;
    return files;
}

#elif defined(__wasm__)

// The core reads this section itself, so the files take none of the game's memory.
#define ARCADE_EMBED(path) \
    __asm__(".section .custom_section." ARCADE_WASM_FILES_SECTION ", \"\", @\n" \
            ".int32 2f - 1f\n.int32 3f - 2f\n" ARCADE_ASM_CONTENT(path) ".text")

// This linker does not mark the ends of a section, so each array joins one list as the module starts.
__attribute__((weak)) ArcadeArrayFile arcade_kept_files = {NULL, 0, ARCADE_FILE_STRIDE};

static inline void arcade_keep_file(const ArcadeFile *file) {
    ArcadeArrayFile *files = &arcade_kept_files;
    char *grown = (char *)realloc((void *)(uintptr_t)files->ptr, (files->len + 1) * files->stride);
    if (!grown) abort();
    memcpy(grown + files->len++ * files->stride, file, files->stride);
    files->ptr = (const ArcadeFile *)(void *)grown;
}

static inline ArcadeArrayFile arcade_embedded_files(void) { return arcade_kept_files; }

#else

#ifdef __APPLE__
#define ARCADE_CONTENT_SECTION "__TEXT,__arcade_content"
#define ARCADE_FILES_SECTION "__DATA,__arcade_files,regular,no_dead_strip"
#define ARCADE_KEPT_FILE(name) __attribute__((used, aligned(8), section(ARCADE_FILES_SECTION))) static ArcadeFile name
extern const char __start_arcade_files[] __asm__("section$start$__DATA$__arcade_files");
extern const char __stop_arcade_files[] __asm__("section$end$__DATA$__arcade_files");
#else
#define ARCADE_CONTENT_SECTION ".rodata"
#define ARCADE_FILES_SECTION "arcade_files, \"aw\""
#define ARCADE_KEPT_FILE(name) __attribute__((used, aligned(8), section("arcade_files"))) static ArcadeFile name
extern const char __start_arcade_files[] __attribute__((weak, visibility("hidden")));
extern const char __stop_arcade_files[] __attribute__((weak, visibility("hidden")));
#endif

#define ARCADE_EMBED(path) \
    __asm__(".pushsection " ARCADE_CONTENT_SECTION "\n" ARCADE_ASM_CONTENT(path) ".popsection\n" \
            ".pushsection " ARCADE_FILES_SECTION "\n" ARCADE_ASM_FILE ".popsection")

static inline ArcadeArrayFile arcade_embedded_files(void) {
    const uintptr_t start = (uintptr_t)__start_arcade_files, stop = (uintptr_t)__stop_arcade_files;
    ArcadeArrayFile files = {(const ArcadeFile *)start, (stop - start) / ARCADE_FILE_STRIDE, ARCADE_FILE_STRIDE};
    return files;
}

#endif

// Returns the extension for the embedded files, for a game that writes its table itself.
static inline const ArcadeFilesExtension *arcade_files_extension(void) {
    static ArcadeFilesExtension extension;
    extension.size = sizeof extension;
    extension.files = arcade_embedded_files;
    return &extension;
}
