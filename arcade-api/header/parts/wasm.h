// ---- Conveniences: WebAssembly ----
//
// A game needs none of this by name. It lets the same source build as a module.

#ifdef __wasm__

#define ARCADE_WASM_IMPORT(name) __attribute__((import_module(ARCADE_WASM_IMPORTS), import_name(name)))

// Ends the core's call at once, as though it had returned a failure with this message.
ARCADE_WASM_IMPORT("fail") __attribute__((noreturn)) void arcade_wasm_fail(const char *message, size_t len);
// Calls `body`, and returns 1 if `arcade_wasm_throw` has ended that, and otherwise 0.
ARCADE_WASM_IMPORT("try") int32_t arcade_wasm_try(void (*body)(void *, void *), void *first, void *second);
// Goes back to the innermost `arcade_wasm_try`, whose caller must put the stack pointer back.
ARCADE_WASM_IMPORT("throw") __attribute__((noreturn)) void arcade_wasm_throw(void);
// Copies up to `room` bytes of a script to `out`. Returns its whole length, or -1 if there is none of this name.
ARCADE_WASM_IMPORT("script") int32_t arcade_wasm_script(const char *name, size_t len, void *out, size_t room);

// These are weak, since every source file that includes this header defines them.
// NOLINTBEGIN(misc-definitions-in-headers, bugprone-reserved-identifier)
ARCADE_WASM_EXPORT(ARCADE_WASM_ALLOCATOR) void *arcade_allocate(size_t size);
__attribute__((weak)) void *arcade_allocate(size_t size) { return malloc(size); }

#ifdef __cplusplus
extern "C++" {
#include <exception>
#include <typeinfo>
}

// The C++ library for WebAssembly cannot unwind. So a `throw` fails the core's call, and no `catch` runs.
__attribute__((weak)) void *__cxa_allocate_exception(size_t size) noexcept { return malloc(size); }
__attribute__((weak)) void __cxa_throw(void *thrown, std::type_info *type, void (*)(void *)) {
    // The Itanium ABI puts a class's only base after the `type_info` of the class.
    const std::type_info *base = type;
    while (typeid(*base) == typeid(typeid(std::bad_exception)))
        base = *reinterpret_cast<const std::type_info *const *>(base + 1);
    const char *message = *base == typeid(std::exception) ? static_cast<std::exception *>(thrown)->what()
                                                          : "it threw something that is no std::exception";
    arcade_wasm_fail(message, strlen(message));
}
#endif
// NOLINTEND(misc-definitions-in-headers, bugprone-reserved-identifier)

#endif
