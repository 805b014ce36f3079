// Plays the game with a stand-in for the arcade.
#include "game.c"

#include "test_level.h"
#include <assert.h>

int main(void) {
    lend_test_level();
    ArcadeStandalone run = arcade_standalone_begin(getGame(), 1, "classic");
    Platformer *game = run.game;

    // Only the first level is open at first. Its coin counts once, and its flag leads on.
    arcade_standalone_run(&run, 1, ARCADE_BUTTONS_RIGHT);
    arcade_standalone_run(&run, 1, ARCADE_BUTTONS_START);
    assert(game->level == 0);
    arcade_standalone_run(&run, 30, ARCADE_BUTTONS_RIGHT);
    assert(game->level == 1 && run.progress.score == 110);
    arcade_standalone_end(&run);

    // The next run can begin there.
    run = arcade_standalone_begin(getGame(), 2, "classic");
    game = run.game;
    arcade_standalone_run(&run, 1, ARCADE_BUTTONS_RIGHT);
    assert(game->on_title && game->level == 1);

    arcade_standalone_end(&run);
    puts("test result: ok");
}
