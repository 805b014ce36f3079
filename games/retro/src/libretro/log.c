// A core logs through printf itself, or through a function like it, which stable Rust cannot define.

#include <stdarg.h>
#include <stdio.h>

void arcade_retro_logged(int level, const char *line);

void arcade_retro_log(int level, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    if (format && vsnprintf(line, sizeof line, format, arguments) >= 0) arcade_retro_logged(level, line);
    va_end(arguments);
}
