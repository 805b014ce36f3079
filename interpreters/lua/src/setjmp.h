// Lua includes this header, which WASI lacks. config.h does without it.
