// Tests the part of the lib that needs no terminal.
#include "lib.c"

#include <assert.h>

int main(void) {
    const char *typed = "\x1b[Ax\x1b[99~\x1b";
    const ArcadeKey expected[] = {ARCADE_KEY_UP, 'x', 0, ARCADE_KEY_ESCAPE};
    for (int index = 0; index < 4; index++) assert(take_key(&typed) == expected[index]);
    assert(*typed == 0);
    puts("test result: ok");
}
