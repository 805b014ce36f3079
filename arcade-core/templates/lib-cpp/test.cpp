// Tests the part of the lib that needs no terminal.
#include "lib.cpp"

#include <cassert>

int main() {
    std::vector<ArcadeKey> keys;
    for (std::string_view typed = "\x1b[Ax\x1b[99~\x1b"; !typed.empty();) keys.push_back(takeKey(typed));
    assert((keys == std::vector<ArcadeKey>{ARCADE_KEY_UP, 'x', 0, ARCADE_KEY_ESCAPE}));
    puts("test result: ok");
}
