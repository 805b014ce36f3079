// Plays the game with a stand-in for the arcade.
#include "game.cpp"

#include "test_level.h"
#include <cassert>

int main() {
    lend_test_level();
    ArcadeStandalone run = arcade_standalone_begin(getGame(), 1, "classic");
    const auto state = [&] { return static_cast<Platformer *>(run.game)->state; };

    // Only the first level is open at first. Its coin counts once, and its flag leads on.
    arcade_standalone_run(&run, 1, ARCADE_BUTTONS_RIGHT);
    arcade_standalone_run(&run, 1, ARCADE_BUTTONS_START);
    assert(state().level == 0);
    arcade_standalone_run(&run, 30, ARCADE_BUTTONS_RIGHT);
    assert(state().level == 1 && run.progress.score == 110);
    arcade_standalone_end(&run);

    // The next run can begin there.
    run = arcade_standalone_begin(getGame(), 2, "classic");
    arcade_standalone_run(&run, 1, ARCADE_BUTTONS_RIGHT);
    assert(state().onTitle && state().level == 1);

    arcade_standalone_end(&run);
    puts("test result: ok");
}
