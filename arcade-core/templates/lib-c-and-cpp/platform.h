// The terminal, on Windows and on Unix. Once it is taken, both speak UTF-8 and the same escape sequences.
//
//     bool tty_take(Tty *tty)                  Has keys come at once and unechoed. False if there is no terminal.
//     void tty_give_back(const Tty *tty)       Undoes that.
//     TtySize tty_size(void)                   Its columns and rows, or zeroes.
//     bool tty_read(char *typed, size_t size, uint32_t wait_ms)
//                                              Stores what has been typed, if anything, at the start of `typed`.
//                                              False if the terminal is gone.
#ifndef PLATFORM_H
#define PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    int32_t columns, rows;
} TtySize;

#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

// The settings from before it was taken.
typedef struct {
    DWORD input_mode, output_mode;
    UINT code_page;
} Tty;

static inline bool tty_take(Tty *tty) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE), output = GetStdHandle(STD_OUTPUT_HANDLE);
    if (!GetConsoleMode(input, &tty->input_mode) || !GetConsoleMode(output, &tty->output_mode)) return false;
    if (!SetConsoleMode(output, ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING)) return false;
    SetConsoleMode(input, ENABLE_VIRTUAL_TERMINAL_INPUT);
    tty->code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    setvbuf(stdout, NULL, _IOFBF, 1 << 16); // A console would otherwise get each byte by itself.
    return true;
}

static inline void tty_give_back(const Tty *tty) {
    FlushConsoleInputBuffer(GetStdHandle(STD_INPUT_HANDLE));
    SetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), tty->input_mode);
    SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), tty->output_mode);
    SetConsoleOutputCP(tty->code_page);
}

static inline TtySize tty_size(void) {
    CONSOLE_SCREEN_BUFFER_INFO info;
    TtySize size = {0, 0};
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &info)) return size;
    size.columns = info.srWindow.Right - info.srWindow.Left + 1;
    size.rows = info.srWindow.Bottom - info.srWindow.Top + 1;
    return size;
}

static inline bool tty_read(char *typed, size_t size, uint32_t wait_ms) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    INPUT_RECORD records[256];
    DWORD count;
    if (WaitForSingleObject(input, wait_ms) == WAIT_TIMEOUT) return true;
    // ReadFile would wait on when all that has come is a release or a change of focus.
    if (!ReadConsoleInputW(input, records, size < 256 ? (DWORD)size : 256, &count)) return false;
    for (DWORD index = 0; index < count; index++) {
        const KEY_EVENT_RECORD *key = &records[index].Event.KeyEvent;
        if (records[index].EventType != KEY_EVENT || !key->bKeyDown) continue;
        if (key->uChar.UnicodeChar > 0 && key->uChar.UnicodeChar < 128) *typed++ = (char)key->uChar.UnicodeChar;
    }
    return true;
}

#else

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

// The settings from before it was taken.
typedef struct termios Tty;

static inline bool tty_take(Tty *tty) {
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, tty) != 0) return false;
    Tty raw = *tty;
    cfmakeraw(&raw);
    return tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
}

static inline void tty_give_back(const Tty *tty) { tcsetattr(STDIN_FILENO, TCSAFLUSH, tty); }

static inline TtySize tty_size(void) {
    struct winsize room = {0, 0, 0, 0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &room);
    TtySize size = {room.ws_col, room.ws_row};
    return size;
}

static inline bool tty_read(char *typed, size_t size, uint32_t wait_ms) {
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, (int)wait_ms) <= 0 || read(STDIN_FILENO, typed, size) > 0;
}

#endif

#endif
