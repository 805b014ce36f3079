// @TITLE@: a graphics lib that draws in a terminal.
//
// The arcade turns each frame into the view that the lib asks for, so a lib knows nothing of games or
// sprites. It shows frames and reports keys. sdk/arcade.hpp explains the rest.
#include "arcade.hpp"
#include "platform.h"

#include <algorithm>
#include <cctype>

// What a terminal sends for the keys that type nothing.
constexpr std::pair<std::string_view, ArcadeKey> KEYS[] = {
    {"\x1b[A", ARCADE_KEY_UP},       {"\x1b[B", ARCADE_KEY_DOWN},     {"\x1b[C", ARCADE_KEY_RIGHT},
    {"\x1b[D", ARCADE_KEY_LEFT},     {"\x1bOP", ARCADE_KEY_F1},       {"\x1bOQ", ARCADE_KEY_F1 + 1},
    {"\x1bOR", ARCADE_KEY_F1 + 2},   {"\x1bOS", ARCADE_KEY_F1 + 3},   {"\x1b[15~", ARCADE_KEY_F1 + 4},
    {"\x1b[17~", ARCADE_KEY_F1 + 5}, {"\x1b[18~", ARCADE_KEY_F1 + 6}, {"\x1b[19~", ARCADE_KEY_F1 + 7},
    {"\x1b[20~", ARCADE_KEY_F1 + 8}, {"\x7f", ARCADE_KEY_BACKSPACE},
};

// Takes the first key from `typed`; zero for an unknown one.
static ArcadeKey takeKey(std::string_view &typed) {
    for (const auto &[bytes, key] : KEYS) {
        if (typed.substr(0, bytes.size()) != bytes) continue;
        typed.remove_prefix(bytes.size());
        return key;
    }
    const auto first = static_cast<unsigned char>(typed.front());
    typed.remove_prefix(1);
    if (first != ARCADE_KEY_ESCAPE || typed.empty()) return first < 128 ? first : 0;
    typed.remove_prefix(std::min(typed.find('\x1b'), typed.size()));
    return 0;
}

static bool show(const std::string &text) { return fputs(text.c_str(), stdout) >= 0 && fflush(stdout) == 0; }

static std::string rgb(ArcadeColor color) {
    return std::to_string(color.r) + ';' + std::to_string(color.g) + ';' + std::to_string(color.b);
}

class Terminal : public arcade::IGfxLib {
public:
    static void describe(ArcadeLibInfo &info) {
        info.id = ARCADE_STR("@ID@");
        info.name = ARCADE_STR("@TITLE@");
        info.description = ARCADE_STR("Text in colour");
        info.version = ARCADE_STR("0.1.0");
    }

    // Takes the terminal. If it throws, the player sees the message, and the arcade tries another lib.
    explicit Terminal(const ArcadeRequest &) {
        if (!tty_take(&tty)) throw std::runtime_error("there is no terminal");
        show("\x1b[?1049h\x1b[?25l\x1b[?7l"); // The alternate screen, no cursor, no wrapping.
    }

    ~Terminal() override {
        show("\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l");
        tty_give_back(&tty);
    }

    // A lib with a window asks for ARCADE_VIEW_PIXELS.
    ArcadeView view() const override { return ARCADE_VIEW_CELLS; }

    void poll(std::chrono::milliseconds wait, std::vector<ArcadeEvent> &events) override {
        const TtySize now = tty_size();
        if (now.columns != room.columns || now.rows != room.rows) {
            room = now;
            ArcadeEvent resize = arcade_event(ARCADE_EVENT_KIND_RESIZE, 0, 0);
            resize.x = room.columns;
            resize.y = room.rows;
            events.insert(events.end(), {resize, arcade_event(ARCADE_EVENT_KIND_REDRAW, 0, 0)});
        }

        char bytes[1024] = {};
        // The terminal is gone, or that was Ctrl+C.
        if (!tty_read(bytes, sizeof bytes - 1, static_cast<uint32_t>(wait.count())) || strchr(bytes, '\x03'))
            events.push_back(arcade_event(ARCADE_EVENT_KIND_QUIT, 0, 0));
        for (std::string_view typed = bytes; !typed.empty();) {
            const ArcadeKey key = takeKey(typed);
            const bool isText = key >= ' ' && key <= '~';
            const ArcadeKey lower = isText ? static_cast<ArcadeKey>(std::tolower(static_cast<int>(key))) : key;
            // A terminal never says that a key came up, so the arcade has to guess.
            if (key) events.push_back(arcade_event(ARCADE_EVENT_KIND_KEY_DOWN, lower, ARCADE_EVENT_FLAGS_NO_RELEASE));
            if (isText) events.push_back(arcade_event(ARCADE_EVENT_KIND_TEXT, key, 0));
        }
    }

    // Called only when the picture has changed.
    void present(const ArcadeFrame &frame) override {
        std::string output = size == std::pair(frame.width, frame.height) ? "" : "\x1b[0m\x1b[2J", pen;
        size = {frame.width, frame.height};
        for (uint32_t row = 0; row < frame.height; row++) {
            output += "\x1b[" + std::to_string(row + 1) + 'H';
            for (uint32_t column = 0; column < frame.width; column++) {
                const ArcadeCell cell = arcade_cell(&frame, column, row);
                const std::string colors = "\x1b[38;2;" + rgb(cell.color) + ";48;2;" + rgb(cell.background) + 'm';
                if (colors != pen) output += pen = colors;
                char text[5];
                output += arcade_utf8(cell.glyph, text);
            }
        }
        if (!show(output)) throw std::runtime_error("the terminal is gone");
    }

private:
    Tty tty{};
    TtySize room{};                     // As the arcade last heard it.
    std::pair<uint32_t, uint32_t> size; // Of the last frame.
};

ARCADE_EXPORT_LIB(Terminal);
